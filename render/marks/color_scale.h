#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "render/colormap.h"

namespace fluxarium::render {

struct Swatch {
  std::string label;
  Rgb color;

  bool operator==(const Swatch&) const = default;
};

/// Colours that have names, not values.
struct Key {
  std::string label;
  std::vector<Swatch> swatches;
  bool hasMore = false;

  bool operator==(const Key&) const = default;
};

/// What the colours of a field mean.
struct ColorScale {
  std::string label;
  std::string unit;
  bool isSi = true;  ///< Otherwise the unit takes no prefix.
  bool isSigned = false;
  bool isPower = false;
  double base = 0;  ///< The value at the bottom of a scale with no sign. `top` and decibels count from it.
  double top = 1;
  double decibels = 0;     ///< The depth of a scale in decibels; zero for a linear one.
  bool inDecades = false;  ///< Whether `base` and `top` are in the values' logarithms to base ten.
  bool hasBar = true;
  std::optional<std::array<std::string, 3>> mixture;  ///< As CellLayer's. It is shown as a triangle.
  std::vector<Key> keys;                              ///< Under the bar.

  bool operator==(const ColorScale&) const = default;
};

}  // namespace fluxarium::render
