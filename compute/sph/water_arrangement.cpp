#include <fmt/core.h>

#include <algorithm>

#include "compute/sph/read/keys.h"
#include "compute/sph/water_model.h"
#include "compute/sph/water_recipes.h"

namespace fluxarium::sph {
namespace {

Movable movableOf(const Drafter& drafter, const Object& object) {
  using Material = Object::Material;
  constexpr std::array kAdjectives{"Liquid", "Solid", "Floating", "Empty"};
  constexpr std::array kIcons{"fluid", "object", "floating", "piece_hole"};
  const auto material = static_cast<std::size_t>(object.material);
  Movable movable = movableOf(drafter,
                              {.path = "object." + object.name,
                               .kind = fmt::format("{} {}", kAdjectives.at(material), nounOf(object.solid)),
                               .icon = kIcons.at(material),
                               .yields = object.material == Material::Fluid},
                              object.solid, object.material == Material::Solid || object.material == Material::Empty,
                              {"center_of_mass", "motion.pivot"});
  // Coming last, it would wash away the solids that it meets.
  movable.keepsCopyNext = object.material == Material::Fluid;
  return movable;
}

/// Null for one that has no place of its own.
const char* kindOf(const Probe& probe) {
  switch (probe.quantity) {
    case Probe::Quantity::Pressure:
      return "Pressure probe";
    case Probe::Quantity::Velocity:
      return "Velocity probe";
    case Probe::Quantity::Depth:
      return "Depth gauge";
    default:
      return nullptr;
  }
}

}  // namespace

Arrangement WaterModel::arrangement(const Scene& scene) const {
  const Domain& domain = setup_.domain;
  const Drafter drafter{scene, domain.bounds, domain.dimensions, domain.spacing, domain.up()};
  Arrangement arrangement{.nudge = drafter.step(), .recipes = recipesFor(drafter, setup_)};
  for (const Object& object : setup_.objects) {
    arrangement.movables.push_back(movableOf(drafter, object));
  }
  for (const Opening& opening : setup_.openings) {
    const std::string section = opening.isInlet ? "inlet" : "outlet";
    arrangement.movables.push_back(movablePatch(
        drafter,
        {.path = joinPath(section, opening.name), .kind = opening.isInlet ? "Inlet" : "Outlet", .icon = section},
        opening.patch));
  }
  for (const Probe& probe : setup_.probes) {
    if (const char* kind = kindOf(probe)) {
      arrangement.movables.push_back(movablePoint(
          drafter, {.path = "probe." + probe.name, .kind = kind, .icon = "probe", .isLive = true}, probe.at));
    }
  }
  return arrangement;
}

std::vector<Link> WaterModel::links() const {
  std::vector<Link> links;
  for (const Probe& probe : setup_.probes) {
    if (!probe.bodies.empty() && probe.bodies.front() >= kFaces) {
      links.push_back({joinPath("probe." + probe.name, key::kObject.key),
                       "object." + setup_.objects[probe.bodies.front() - kFaces].name});
    }
  }
  return links;
}

}  // namespace fluxarium::sph
