#include "compute/fdtd/read/places.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/fdtd/drive/launch.h"
#include "compute/fdtd/matter/filling.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

/// Positions this many cells outside a box are on its edge, but for rounding.
constexpr double kSlackCells = 1e-6;

bool reaches(const Box3& box, glm::dvec3 point, const Domain& domain) {
  return Box3{box.min - kSlackCells * domain.cell, box.max + kSlackCells * domain.cell}.contains(point);
}

std::string pointText(glm::dvec3 point, const Domain& domain) {
  const auto along = [&](int axis) { return formatQuantity(point[axis], "m", 6); };
  return fmt::format("({}, {}{})", along(0), along(1), domain.isFlat() ? "" : ", " + along(2));
}

[[noreturn]] void failOutside(const Section& section, const Declaration& key, glm::dvec3 point, const Domain& domain) {
  section.fail(key, fmt::format("{} is outside the domain, which runs from {} to {}", pointText(point, domain),
                                pointText(domain.bounds().min, domain), pointText(domain.bounds().max, domain)));
}

}  // namespace

glm::dvec3 readPosition(const Section& section, const Declaration& key, const Domain& domain) {
  const Box3 bounds = domain.bounds();
  const glm::dvec3 point =
      section.vector(key, domain.dimensions(), {.slider = travelOver(bounds, domain.dimensions())});
  if (!reaches(bounds, point, domain) && !domain.asked.contains(point)) {
    failOutside(section, key, point, domain);
  }
  return glm::clamp(point, bounds.min, bounds.max);
}

Block readBlock(const Section& section, const Declaration& min, const Declaration& max, const Domain& domain,
                const std::optional<Block>& fallback) {
  const int dimensions = domain.dimensions();
  const Box3 bounds = domain.bounds();
  const auto corner = [&](const Declaration& key, glm::ivec3 Block::*own) {
    return section.vector(
        key, dimensions,
        {.initial = fallback ? std::optional{valueOf(domain.worldFromCells(*fallback.*own), dimensions)} : std::nullopt,
         .slider = travelOver(bounds, dimensions)});
  };
  const Box3 box{corner(min, &Block::low), corner(max, &Block::high)};
  for (int axis = 0; axis < dimensions; ++axis) {
    if (box.min[axis] > box.max[axis]) {
      section.fail(max, fmt::format("must not be below min, but along {} they are {} and {}", "xyz"[axis],
                                    formatQuantity(box.max[axis], "m", 6), formatQuantity(box.min[axis], "m", 6)));
    }
  }
  if (!reaches(bounds, glm::clamp(bounds.center(), box.min, box.max), domain)) {
    failOutside(section, min, box.center(), domain);
  }
  const auto nodeOf = [&](glm::dvec3 point) { return domain.nearestNode(glm::clamp(point, bounds.min, bounds.max)); };
  return {nodeOf(box.min), nodeOf(box.max)};
}

Component componentNamed(std::string_view name) {
  return static_cast<Component>(std::ranges::find(kComponentNames, name) - kComponentNames.begin());
}

bool inAbsorber(const Domain& domain, glm::dvec3 point) {
  return !reaches(domain.interior(), point, domain);
}

double clearIndexAt(const Section& section, const Setup& setup, glm::dvec3 point, std::string_view what) {
  const Filling filling{setup};
  const Object* object = filling.objectAt(point);
  if (object != nullptr && !object->material.isClear()) {
    section.fail(fmt::format("{} must lie in vacuum or in a dielectric with no loss and no poles, but lies in \"{}\"",
                             what, object->name));
  }
  return object != nullptr ? std::sqrt(object->material.permittivity) : 1;
}

void warnIfCrossed(const Section& section, const Declaration& key, const Setup& setup, const Block& block,
                   std::string_view consequence) {
  const Domain& domain = setup.domain;
  const Box3 box = domain.boxOf(block);
  for (const Object& object : setup.objects) {
    const Box3 own = object.figure.bounds();
    if (own.contains(domain.interior().min) && own.contains(domain.interior().max)) {
      continue;
    }
    for (int axis = 0; axis < domain.dimensions(); ++axis) {
      if ((hasFace(domain, block, axis, -1) && own.min[axis] <= box.min[axis]) ||
          (hasFace(domain, block, axis, 1) && own.max[axis] >= box.max[axis])) {
        section.warn(key, fmt::format("the object \"{}\" reaches out of this box, {}", object.name, consequence));
        return;
      }
    }
  }
}

}  // namespace fluxarium::fdtd
