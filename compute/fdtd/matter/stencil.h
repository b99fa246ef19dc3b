#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "compute/scene/cross_section.h"

namespace fluxarium::fdtd {

/// The dark pixels of a picture, such as the walls of a floor plan. Places are in pixels from its lower left corner.
class Stencil {
public:
  /// Pixels that are darker than `threshold`, from 0 to 1, count. While a result is held, the same unchanged file gives
  /// the same object. Throws InputError, naming the file.
  static std::shared_ptr<const Stencil> load(const std::filesystem::path& path, double threshold);

  /// `dark` has a value for each pixel, lowest row first.
  Stencil(glm::ivec2 size, const std::vector<bool>& dark);

  glm::ivec2 size() const { return size_; }
  /// The share of `window` that is dark. Beyond the picture nothing is.
  double cover(const Box& window) const;
  /// The edges between dark and light, the longest first.
  const std::vector<Contour>& contours() const { return contours_; }

private:
  /// The dark area below and to the left of `point`.
  double areaBefore(glm::dvec2 point) const;

  glm::ivec2 size_;
  std::vector<std::uint32_t> sums_;  ///< areaBefore at each corner of a pixel.
  std::vector<Contour> contours_;
};

}  // namespace fluxarium::fdtd
