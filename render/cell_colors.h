#pragma once

#include "compute/run/cell_layer.h"
#include "render/marks/color_scale.h"

namespace fluxarium::render {

/// For each CellLayer::Hue.
inline constexpr std::array<Rgb, 3> kHues{{{28, 92, 226}, {40, 164, 66}, {230, 48, 36}}};

/// `shares` are those of each hue, and add up to one. Mixtures are as bright as pure parts, so that a front stands out.
Rgb mixtureColor(glm::dvec3 shares);

/// From bare rock to a deep shade of the hue. Neither end is lost against a dark or a light background.
std::vector<Rgb> hueColors(CellLayer::Hue hue, int count);

Rgb boreColor(Bore::Style style);

/// What the layer's colours mean, those of its bores included.
ColorScale colorScaleOf(const CellLayer& layer, const ViewSettings& view);

}  // namespace fluxarium::render
