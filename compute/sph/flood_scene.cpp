#include "compute/sph/flood_scene.h"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "compute/scene/units.h"
#include "compute/scene/value.h"

namespace fluxarium::sph {
namespace {

constexpr std::string_view kScene = R"(format = 1
solver = "sph"
title = {title}
description = "Orbit round the room as the wave meets the furniture."

[domain]
min = {min}
max = {max}
spacing = {spacing:g}

[run]
until = "6 s"

[view]
style = "liquid"
elevation = "55 deg"

[[object]]
name = "flood"
shape = "box"
min = {min}
max = {brim}
material = "fluid"

# It comes after the water, which therefore fills round it.
[[object]]
name = "room"
shape = "map"
file = {file}
{unseen}
material = "solid"

[[probe]]
name = "gauge"
quantity = "depth"
at = {gauge}
)";

std::string floodScene(const Survey& survey) {
  constexpr double kParticlesAcross = 64;
  constexpr double kFewestRows = 6;
  constexpr double kMostlySeen = 0.6;
  const glm::dvec3 size = survey.bounds.size();
  const double depth = survey.open.z - survey.floor;
  const double spacing = parseQuantity(
      formatQuantity(std::min(std::sqrt(size.x * size.y) / kParticlesAcross, depth / kFewestRows), "m", 1), "m");
  const glm::dvec3 corner{glm::dvec2{survey.bounds.min}, survey.floor};
  // A whole number of spacings from the corner.
  const auto point = [&](glm::dvec2 place, double height) {
    const glm::dvec3 at = corner + spacing * glm::ceil((glm::dvec3{place, survey.floor + height} - corner) / spacing);
    return fmt::format("[{:g}, {:g}, {:g}]", at.x, at.y, at.z);
  };
  // A scan of part of a room would otherwise leave the water only a cave.
  const std::string unseen = survey.freeShare > kMostlySeen
                                 ? "unseen = \"solid\""
                                 : fmt::format("unseen = \"empty\"\ndepth = {:g}", 2 * spacing);
  return fmt::format(kScene, fmt::arg("unseen", unseen), fmt::arg("title", toToml(Value{"A flood in " + survey.title})),
                     fmt::arg("min", point(corner, 0)), fmt::arg("max", point(survey.bounds.max, 1.4 * depth)),
                     fmt::arg("spacing", spacing), fmt::arg("brim", point(survey.end.max, depth - spacing)),
                     fmt::arg("file", toToml(Value{survey.file})), fmt::arg("gauge", point(survey.open, 0)));
}

}  // namespace

std::vector<ScanUse> scanUses() {
  return {{"flood", "Flood", floodScene}};
}

}  // namespace fluxarium::sph
