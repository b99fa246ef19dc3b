#include "compute/fdtd/node_material.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "compute/scene/coverage.h"

namespace fluxarium::fdtd {
namespace {

// Lengths here are in cells.
constexpr double kReach = 0.71;  ///< An edge further than this from a node misses the cell round it.
constexpr double kHair = 1e-7;   ///< Far above rounding error and far below any real thickness.
constexpr int kPartsPerSide = 8;

using Objects = std::span<const Object* const>;

/// The centre of one of the `perSide` by `perSide` parts of a cell, from its node.
glm::dvec2 partOffset(int part, int perSide) {
  return (glm::dvec2{glm::ivec2{part % perSide, part / perSide}} + 0.5) / static_cast<double>(perSide) - 0.5;
}

bool holds(const Object& object, glm::dvec2 point, double cell) {
  return signedDistance(object.shape, point) <= 0.01 * kHair * cell;
}

/// Finds sheets and wires of any thinness, by looking just inside each metal's nearest face.
bool metalFaceIsNear(Objects edges, glm::dvec2 node, double cell) {
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const Shape& shape = edges[index]->shape;
    const double distance = edges[index]->material.metal ? signedDistance(shape, node) : cell;
    if (distance >= (0.5 - kHair) * cell) {
      continue;
    }
    const auto slope = [&](glm::dvec2 step) {
      return signedDistance(shape, node + step) - signedDistance(shape, node - step);
    };
    const glm::dvec2 outwards{slope({kHair * cell, 0}), slope({0, kHair * cell})};
    const double depth = std::max(distance + kHair * cell, 0.0);
    const glm::dvec2 inside = outwards == glm::dvec2{0} ? node : node - depth * glm::normalize(outwards);
    if (std::ranges::none_of(edges.first(index), [&](const Object* above) { return holds(*above, inside, cell); })) {
      return true;
    }
  }
  return false;
}

/// Finds the faces that later objects have cut into a metal.
bool metalShowsThrough(const Surroundings& surroundings, glm::dvec2 node, double cell) {
  for (int part = 0; part < kPartsPerSide * kPartsPerSide; ++part) {
    const glm::dvec2 offset = partOffset(part, kPartsPerSide);
    if (glm::length(offset) < 0.5) {
      const auto top = std::ranges::find_if(
          surroundings.edges, [&](const Object* object) { return holds(*object, node + offset * cell, cell); });
      if ((top == surroundings.edges.end() ? surroundings.beneath : (*top)->material).metal) {
        return true;
      }
    }
  }
  return false;
}

/// Objects share out each part of the cell from the top down, so two that abut leave no seam of what lies beneath.
Material meanOver(const Surroundings& surroundings, glm::dvec2 node, double cell) {
  const int perSide = surroundings.edges.size() > 1 ? kPartsPerSide : 1;
  Material sum{.permittivity = 0};
  double total = 0;
  for (int part = 0; part < perSide * perSide; ++part) {
    const glm::dvec2 center = node + partOffset(part, perSide) * cell;
    const Box window{center - 0.5 * cell / perSide, center + 0.5 * cell / perSide};
    double left = 1;
    const auto take = [&](const Material& material, double cover) {
      const double share = std::min(cover, left);
      left -= share;
      if (!material.metal) {
        sum.permittivity += share * material.permittivity;
        sum.conductivity += share * material.conductivity;
        total += share;
      }
    };
    for (const Object* object : surroundings.edges) {
      take(object->material, coverage(object->shape, window));
    }
    take(surroundings.beneath, 1);
  }
  return {.permittivity = sum.permittivity / total, .conductivity = sum.conductivity / total};
}

}  // namespace

Surroundings survey(const std::vector<const Object*>& topmostFirst, glm::dvec2 node, const Domain& domain) {
  Surroundings found{.clearCells = static_cast<double>(domain.cells.x)};
  for (const Object* object : topmostFirst) {
    const double distance = signedDistance(object->shape, node) / domain.cell;
    found.clearCells = std::min(found.clearCells, std::abs(distance) - kReach);
    if (distance <= -kReach) {
      found.beneath = object->material;
      break;
    }
    if (distance < kReach) {
      found.edges.push_back(object);
    }
  }
  return found;
}

Material materialAt(const Surroundings& surroundings, glm::dvec2 node, double cell) {
  if (surroundings.edges.empty()) {
    return surroundings.beneath;
  }
  const bool anyMetal = surroundings.beneath.metal || std::ranges::any_of(surroundings.edges, [](const Object* object) {
                          return object->material.metal;
                        });
  if (anyMetal && (metalFaceIsNear(surroundings.edges, node, cell) || metalShowsThrough(surroundings, node, cell))) {
    return {.metal = true};
  }
  return meanOver(surroundings, node, cell);
}

}  // namespace fluxarium::fdtd
