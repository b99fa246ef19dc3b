#include "render/cell_colors.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "render/oklab.h"

namespace fluxarium::render {
namespace {

using RangeMode = ViewSettings::RangeMode;

glm::dvec3 oklab(double lightness, double chroma, double hueDegrees) {
  return {lightness, chroma * std::cos(glm::radians(hueDegrees)), chroma * std::sin(glm::radians(hueDegrees))};
}

void setRange(const CellLayer& layer, const ViewSettings& view, ColorScale& scale) {
  double low = layer.low;
  double high = layer.high;
  scale.inDecades = layer.logarithmic || view.range == RangeMode::Decibels;
  if (view.range == RangeMode::Fixed) {
    high = view.limit;
    low = layer.fixedLow.value_or(low);
    if (!(low < high) || (scale.inDecades && low <= 0)) {
      low = scale.inDecades ? high * layer.low / layer.high : 0;
    }
  } else if (view.range == RangeMode::Decibels) {
    low = std::max(low, high * std::pow(10.0, -view.decibels / 20));
  }
  scale.base = scale.inDecades ? std::log10(low) : low;
  scale.top = (scale.inDecades ? std::log10(high) : high) - scale.base;
}

}  // namespace

Rgb mixtureColor(glm::dvec3 shares) {
  shares = glm::max(shares, 0.0);
  // The greatest part is favoured, or mixtures would all be pale. Red, which is most often a small share, is held back
  // least.
  shares = glm::normalize(shares * glm::dvec3{shares.x, shares.y, std::sqrt(shares.z)});
  glm::dvec3 sum{0};
  for (int part = 0; part < 3; ++part) {
    const Rgb hue = kHues.at(part);
    sum += shares[part] * glm::dvec3{hue.red, hue.green, hue.blue};
  }
  const glm::vec<3, std::uint8_t> bytes{glm::min(sum + 0.5, 255.0)};
  return {bytes.x, bytes.y, bytes.z};
}

std::vector<Rgb> hueColors(CellLayer::Hue hue, int count) {
  const std::array middles{oklab(0.68, 0.125, 226), oklab(0.68, 0.16, 138), oklab(0.68, 0.165, 48)};
  const std::array ends{oklab(0.45, 0.18, 263), oklab(0.45, 0.11, 160), oklab(0.45, 0.18, 22)};
  const glm::dvec3 rock = oklab(0.91, 0.04, 92);
  const glm::dvec3 middle = middles.at(static_cast<std::size_t>(hue));
  const glm::dvec3 end = ends.at(static_cast<std::size_t>(hue));
  std::vector<Rgb> colors(count);
  for (int i = 0; i < count; ++i) {
    const double place = 2.0 * i / (count - 1);
    colors[i] = rgbFromOklab(place < 1 ? glm::mix(rock, middle, place) : glm::mix(middle, end, place - 1));
  }
  return colors;
}

Rgb boreColor(Bore::Style style) {
  switch (style) {
    case Bore::Style::Outflow:
      return {62, 200, 96};
    case Bore::Style::LiquidInflow:
      return {66, 158, 255};
    case Bore::Style::GasInflow:
      return {255, 92, 76};
    case Bore::Style::Closed:
      break;
  }
  return {158, 164, 176};
}

ColorScale colorScaleOf(const CellLayer& layer, const ViewSettings& view) {
  ColorScale scale{
      .label = layer.label, .unit = layer.unit, .isSi = false, .hasBar = !layer.mixture, .mixture = layer.mixture};
  if (scale.hasBar) {
    setRange(layer, view, scale);
  }
  if (!layer.boreKinds.empty()) {
    Key& key = scale.keys.emplace_back(Key{.label = layer.boresLabel});
    for (const auto& [style, kind] : layer.boreKinds) {
      key.swatches.push_back({kind, boreColor(style)});
    }
  }
  return scale;
}

}  // namespace fluxarium::render
