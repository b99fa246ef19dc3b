#pragma once

#include <glm/vec2.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace fluxarium {

/// One quantity on a regular grid; value (i, j) lies at origin + (i, j) * spacing.
struct ScalarGrid {
  std::string name;
  int width = 0;
  int height = 0;
  glm::dvec2 origin{0};
  double spacing = 0;
  std::vector<float> values;  ///< x runs fastest.
};

/// Throws InputError unless writeGrid knows the extension.
void requireGridFormat(const std::filesystem::path& path);

/// By extension: .txt has a line per y, lowest first; .npy is float32 of shape (height, width); .csv has the columns
/// x, y and the grid's name; .vtkhdf is an image. Text reads back to the same bits, but that -0 is written as 0.
/// A stream with no extension, such as /dev/stdout, gets the .txt form.
void writeGrid(const std::filesystem::path& path, const ScalarGrid& grid);

}  // namespace fluxarium
