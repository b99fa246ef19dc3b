#pragma once

#include <string_view>

#include "compute/scene/box.h"

namespace fluxarium::render {

enum class Theme { Dark, Light };

/// The pixels of one picture. Pixel coordinates are device pixels from its top left corner, y downwards.
struct Canvas {
  static constexpr int kSmallestSide = 16;
  static constexpr int kLargestSide = 16384;

  /// How much furniture there is room for.
  enum class Detail {
    Bare,     ///< The field and the outlines.
    Compact,  ///< Also a slim legend and the time.
    Full,     ///< Also the title, axes, names and scale bar.
  };

  int width = 1280;
  int height = 720;
  double scale = 1;  ///< Device pixels to a unit of text and line width: devicePixelRatio, in a window.

  bool operator==(const Canvas&) const = default;

  /// A canvas whose furniture grows with it. Throws InputError if a side is out of range.
  static Canvas forCapture(int width, int height);
  /// The same from "1920x1080". Throws InputError with the cause alone; the caller says where the text came from.
  static Canvas parse(std::string_view size);

  Detail detail() const;
  /// The whole pixels that the world may cover: the picture less the margins that hold the furniture.
  Box plotArea() const;
};

}  // namespace fluxarium::render
