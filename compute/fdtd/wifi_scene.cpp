#include "compute/fdtd/wifi_scene.h"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "compute/fdtd/grid/constants.h"
#include "compute/scene/value.h"

namespace fluxarium::fdtd {
namespace {

constexpr std::string_view kHead = R"(format = 1
solver = "fdtd"
title = {title}
description = "Drag the router and watch the dead spots move."

[domain]
min = {min}
max = {max}
cell = "{cell} mm"

[run]
until = "{until:.0f} ns"

[view]
field = "intensity"
range = "dB"
decibels = {decibels}
{eye})";

constexpr std::string_view kObject = R"(
[[object]]
name = "{name}"
shape = "map"
file = {file}
{height}{ids}material = "{material}"
)";

constexpr std::string_view kLevelSlice = R"(
[[slice]]
name = "y"
shown = false

[[slice]]
name = "z"
at = {:g}
)";

constexpr std::string_view kTail = R"(
[[source]]
name = "router"
at = {router}
frequency = "2.44 GHz"

[[probe]]
name = "laptop"
at = {laptop}
)";

std::string coverageScene(const Survey& survey, int dimensions) {
  // In 2-D that is ten cells to a wavelength in concrete. In 3-D a room would then take some 50 GB, so it is ten in
  // air.
  const double cell = dimensions == 2 ? 0.005 : 0.012;
  constexpr double kMargin = 0.3;  // For the walls' depth and the absorber.
  constexpr double kCrossings = 3;
  const auto point = [&](glm::dvec3 at) {
    at = glm::round(at / cell) * cell + 0.0;
    return dimensions == 2 ? fmt::format("[{:g}, {:g}]", at.x, at.y)
                           : fmt::format("[{:g}, {:g}, {:g}]", at.x, at.y, at.z);
  };
  std::string text = fmt::format(
      kHead, fmt::arg("title", toToml(Value{"Wi-Fi in " + survey.title})),
      fmt::arg("min", point(survey.bounds.min - kMargin)), fmt::arg("max", point(survey.bounds.max + kMargin)),
      fmt::arg("cell", 1000 * cell), fmt::arg("decibels", dimensions == 2 ? 45 : 70),
      fmt::arg("eye", dimensions == 2 ? "" : "elevation = \"60 deg\"\n"),
      fmt::arg("until", std::ceil(1e9 * kCrossings * glm::length(survey.bounds.size()) / kSpeedOfLight)));
  const bool isSorted = dimensions == 2 ? survey.cutsBuilding && survey.cutsFurniture
                                        : !survey.buildingIds.empty() && !survey.furnitureIds.empty();
  const auto addObject = [&](std::string_view name, const std::vector<VoxelState>& ids, std::string_view material) {
    text += fmt::format(kObject, fmt::arg("name", name), fmt::arg("file", toToml(Value{survey.file})),
                        fmt::arg("height", dimensions == 2 ? fmt::format("height = {:g}\n", survey.open.z) : ""),
                        fmt::arg("ids", isSorted ? fmt::format("ids = [{}]\n", fmt::join(ids, ", ")) : ""),
                        fmt::arg("material", material));
  };
  addObject("building", survey.buildingIds, "concrete");
  if (isSorted) {
    addObject("furniture", survey.furnitureIds, "wood");
  }
  if (dimensions == 3) {
    text += fmt::format(kLevelSlice, survey.open.z);
  }
  return text + fmt::format(kTail, fmt::arg("router", point(survey.open)), fmt::arg("laptop", point(survey.distant)));
}

}  // namespace

std::vector<ScanUse> scanUses() {
  return {{"wifi", "Wi-Fi Coverage in a Slice", [](const Survey& survey) { return coverageScene(survey, 2); }},
          {"wifi-3d", "Wi-Fi Coverage in 3-D", [](const Survey& survey) { return coverageScene(survey, 3); }}};
}

}  // namespace fluxarium::fdtd
