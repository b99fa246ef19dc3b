#pragma once

#include <cstdint>
#include <vector>

namespace fluxarium {

struct Rgb {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;

  bool operator==(const Rgb&) const = default;
};

/// Someone else's pixels, row after row from the top, with no gap between rows.
template <class Pixel>
struct ImageView {
  int width = 0;
  int height = 0;
  const Pixel* pixels = nullptr;

  bool empty() const { return pixels == nullptr || width <= 0 || height <= 0; }
};

template <class Pixel>
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;

  ImageView<Pixel> view() const { return {width, height, pixels.data()}; }
};

}  // namespace fluxarium
