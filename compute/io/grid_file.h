#pragma once

#include <glm/vec3.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace fluxarium {

/// One quantity on a regular grid; value (i, j, k) lies at origin + (i, j, k) * spacing.
struct ScalarGrid {
  std::string name;
  int width = 0;
  int height = 0;
  glm::dvec3 origin{0};
  double spacing = 0;
  std::vector<float> values;  ///< x runs fastest.
  int depth = 0;              ///< Zero if it is flat.
  /// Further quantities, by name, which only .vtkhdf holds.
  std::vector<std::pair<std::string, std::vector<float>>> others;

  int rows() const { return height * (depth > 0 ? depth : 1); }
};

/// Throws InputError unless writeGrid knows the extension.
void requireGridFormat(const std::filesystem::path& path);

/// By extension: .txt has a line per y, lowest first; .npy is float32 of shape (height, width); .csv has the columns
/// x, y and the grid's name; .vtkhdf is an image. Text reads back to the same bits, but that -0 is written as 0.
/// In 3-D the layers follow each other, and .npy and .csv gain a first dimension and a column z.
/// A stream with no extension, such as /dev/stdout, gets the .txt form.
void writeGrid(const std::filesystem::path& path, const ScalarGrid& grid);

}  // namespace fluxarium
