#pragma once

#include <optional>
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

  /// Which of it is wanted. The margins shrink round what is not, and with none the picture is Bare.
  struct Marks {
    bool title = true;
    bool legend = true;
    bool axes = true;
    bool time = true;
    bool scaleBar = true;

    bool operator==(const Marks&) const = default;
  };

  int width = 1280;
  int height = 720;
  double scale = 1;  ///< Device pixels to a unit of text and line width: devicePixelRatio, in a window.
  Marks marks;
  int grain = 1;             ///< Pixels, each way, that will be averaged into one. Straight edges keep to those.
  std::optional<int> matte;  ///< A grey level in place of the background's colour; see render/matte.h.

  bool operator==(const Canvas&) const = default;

  /// A canvas whose furniture grows with it. Throws InputError if a side is out of range.
  static Canvas forCapture(int width, int height);
  /// The same from "1920x1080". Throws InputError with the cause alone; the caller says where the text came from.
  static Canvas parse(std::string_view size);

  /// The same picture on `factor` times the pixels each way.
  Canvas finer(int factor) const;

  Detail detail() const;
  /// The whole pixels that the world may cover: the picture less the margins that hold the furniture.
  Box plotArea() const;
};

}  // namespace fluxarium::render
