#include "render/oklab.h"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace fluxarium::render {
namespace {

// The two matrices that define Oklab, written by rows; a vector goes on their left.
constexpr glm::dmat3 kConesFromLinear{{0.4122214708, 0.5363325363, 0.0514459929},
                                      {0.2119034982, 0.6806995451, 0.1073969566},
                                      {0.0883024619, 0.2817188376, 0.6299787005}};
constexpr glm::dmat3 kOklabFromRoots{{0.2104542553, 0.7936177850, -0.0040720468},
                                     {1.9779984951, -2.4285922050, 0.4505937099},
                                     {0.0259040371, 0.7827717662, -0.8086757660}};

glm::dvec3 linearFromOklab(glm::dvec3 color) {
  const glm::dvec3 roots = color * glm::inverse(kOklabFromRoots);
  return (roots * roots * roots) * glm::inverse(kConesFromLinear);
}

bool isInGamut(glm::dvec3 linear) {
  constexpr double kSlack = 1e-4;
  return glm::clamp(linear, -kSlack, 1 + kSlack) == linear;
}

}  // namespace

Rgb rgbFromOklab(glm::dvec3 color) {
  glm::dvec3 linear = linearFromOklab(color);
  for (int tries = 0; tries < 100 && !isInGamut(linear); ++tries) {
    color *= glm::dvec3{1, 0.99, 0.99};
    linear = linearFromOklab(color);
  }
  const glm::dvec3 bytes = glm::round(255.0 * glm::convertLinearToSRGB(linear, 2.4));
  return {static_cast<std::uint8_t>(bytes.x), static_cast<std::uint8_t>(bytes.y), static_cast<std::uint8_t>(bytes.z)};
}

double lightnessOf(Rgb color) {
  const glm::dvec3 linear = glm::convertSRGBToLinear(glm::dvec3{color.red, color.green, color.blue} / 255.0);
  return (glm::pow(linear * kConesFromLinear, glm::dvec3{1.0 / 3}) * kOklabFromRoots).x;
}

}  // namespace fluxarium::render
