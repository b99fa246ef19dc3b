#pragma once

#include <glm/vec3.hpp>

#include "render/colormap.h"

namespace fluxarium::render {

/// A colour in the Oklab space is (lightness, a, b). One outside sRGB keeps its lightness and hue and loses chroma.
Rgb rgbFromOklab(glm::dvec3 color);

/// Oklab's lightness, from 0 to 1.
double lightnessOf(Rgb color);

}  // namespace fluxarium::render
