#include "render/canvas.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compute/scene/input_error.h"

namespace fluxarium::render {
namespace {

bool readWholeNumber(std::string_view text, int& number) {
  const char* const end = std::to_address(text.end());
  const auto result = std::from_chars(std::to_address(text.begin()), end, number);
  return result.ec == std::errc{} && result.ptr == end;
}

}  // namespace

Canvas Canvas::forCapture(int width, int height) {
  if (std::min(width, height) < kSmallestSide || std::max(width, height) > kLargestSide) {
    throw InputError(fmt::format("each side of a picture must be from {} to {} pixels, got {}x{}", kSmallestSide,
                                 kLargestSide, width, height));
  }
  constexpr double kSmallestLegibleScale = 0.85;
  return {width, height, std::max(kSmallestLegibleScale, std::min(width / 900.0, height / 720.0))};
}

Canvas Canvas::parse(std::string_view size) {
  const std::size_t cross = size.find_first_of("xX");
  int width = 0;
  int height = 0;
  if (cross == std::string_view::npos || !readWholeNumber(size.substr(0, cross), width) ||
      !readWholeNumber(size.substr(cross + 1), height)) {
    throw InputError(fmt::format("expected a size in pixels such as 1920x1080, got \"{}\"", size));
  }
  return forCapture(width, height);
}

Canvas Canvas::finer(int factor) const {
  return {width * factor, height * factor, scale * factor, marks, grain * factor, matte};
}

Canvas::Detail Canvas::detail() const {
  if (!(marks.title || marks.legend || marks.axes || marks.time || marks.scaleBar)) {
    return Detail::Bare;
  }
  const auto holds = [&](double across, double down) { return width >= across * scale && height >= down * scale; };
  if (holds(460, 320)) {
    return Detail::Full;
  }
  return holds(170, 120) ? Detail::Compact : Detail::Bare;
}

Box Canvas::plotArea() const {
  const auto pixels = [&](double size) { return grain * std::round(size * (scale / grain)); };
  const auto within = [&](double left, double top, double right, double bottom) {
    return Box{{pixels(left), pixels(top)},
               {std::max(1.0, width - pixels(right)), std::max(1.0, height - pixels(bottom))}};
  };
  switch (detail()) {
    case Detail::Full:
      return within(marks.axes ? 72 : 20, marks.title ? 40 : 16, marks.legend ? 104 : 20, marks.axes ? 56 : 32);
    case Detail::Compact:
      return within(6, 6, marks.legend ? 68 : 6, 22);
    case Detail::Bare:
      break;
  }
  return within(0, 0, 0, 0);
}

}  // namespace fluxarium::render
