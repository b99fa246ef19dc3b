#include "compute/fdtd/media.h"

#include <algorithm>
#include <cmath>

namespace fluxarium::fdtd {
namespace {

constexpr int kSamplesPerSide = 8;
/// In cells: an edge further than this from a node misses the cell round it.
constexpr double kReach = 0.71;
/// In cells. Metal is grown by almost half the samples' spacing, so that no sheet slips between them, and takes a node
/// if it holds a sample within kMetalRadius: together, just under half a cell.
constexpr double kMetalGrowth = 0.499 / kSamplesPerSide;
constexpr double kMetalRadius = 0.45;

Medium mediumOf(const Material& material, const Domain& domain) {
  if (material.metal) {
    return {};
  }
  // The loss acts on the mean of Ez before and after the step, which is stable for any conductivity.
  const double permittivity = kEpsilon0 * material.permittivity;
  const double loss = material.conductivity * domain.timeStep() / (2 * permittivity);
  return {.keep = static_cast<float>((1 - loss) / (1 + loss)),
          .drive = static_cast<float>(domain.timeStep() / (permittivity * domain.cell * (1 + loss))),
          .refractiveIndex = static_cast<float>(std::sqrt(material.permittivity))};
}

/// What lies round a node.
struct Surroundings {
  std::vector<const Object*> edges;  ///< Objects whose edge crosses its cell, topmost first.
  Material beneath;                  ///< What fills the cell where none of those does.
  double clearCells = 0;             ///< If there are no edges: how far away all this still holds.
};

void survey(const std::vector<const Object*>& topmostFirst, glm::dvec2 node, const Domain& domain,
            Surroundings& found) {
  found.edges.clear();
  found.beneath = {};
  found.clearCells = domain.cells.x;
  for (const Object* object : topmostFirst) {
    const double distanceCells = signedDistance(object->shape, node) / domain.cell;
    found.clearCells = std::min(found.clearCells, std::abs(distanceCells) - kReach);
    if (distanceCells <= -kReach) {
      found.beneath = object->material;
      return;
    }
    if (distanceCells < kReach) {
      found.edges.push_back(object);
    }
  }
}

Material blend(const Surroundings& surroundings, glm::dvec2 node, double cell) {
  Material sum{.permittivity = 0};
  double total = 0;
  bool metal = false;
  for (int sample = 0; sample < kSamplesPerSide * kSamplesPerSide && !metal; ++sample) {
    const glm::ivec2 place{sample % kSamplesPerSide, sample / kSamplesPerSide};
    const glm::dvec2 offset = (glm::dvec2{place} + 0.5) / double{kSamplesPerSide} - 0.5;
    // Objects share out a sample's square from the top down, so two that abut leave no seam of what lies beneath.
    double left = 1;
    const auto take = [&](const Material& material, double cover) {
      const double share = std::clamp(cover, 0.0, left);
      if (material.metal) {
        metal = metal || (share >= 0.5 && std::hypot(offset.x, offset.y) <= kMetalRadius);
      } else {
        sum.permittivity += share * material.permittivity;
        sum.conductivity += share * material.conductivity;
        total += share;
      }
      left -= share;
    };
    for (const Object* object : surroundings.edges) {
      const double distanceCells = signedDistance(object->shape, node + offset * cell) / cell;
      const double metalCover = distanceCells <= kMetalGrowth ? 1 : 0;
      take(object->material, object->material.metal ? metalCover : 0.5 - distanceCells * kSamplesPerSide);
    }
    take(surroundings.beneath, 1);
  }
  if (metal) {
    return {.metal = true};
  }
  return {.permittivity = sum.permittivity / total, .conductivity = sum.conductivity / total};
}

void appendRow(const std::vector<const Object*>& topmostFirst, int j, const Domain& domain, std::vector<Run>& runs) {
  runs.push_back({.end = 1});  // The wall on `min`.
  Surroundings surroundings;
  for (int i = 1; i < domain.cells.x; i = runs.back().end) {
    const glm::dvec2 node = domain.origin + glm::dvec2{i, j} * domain.cell;
    survey(topmostFirst, node, domain, surroundings);
    const bool mixed = !surroundings.edges.empty();
    const Run run{.end = mixed ? i + 1 : std::min(domain.cells.x, i + 1 + static_cast<int>(surroundings.clearCells)),
                  .medium = mediumOf(mixed ? blend(surroundings, node, domain.cell) : surroundings.beneath, domain)};
    if (run.medium == runs.back().medium) {
      runs.back() = run;
    } else {
      runs.push_back(run);
    }
  }
}

}  // namespace

Media rasterize(const Domain& domain, const std::vector<Object>& objects) {
  std::vector<Box> bounds;
  bounds.reserve(objects.size());
  for (const Object& object : objects) {
    bounds.push_back(boundsOf(object.shape));
  }

  Media media{.firstRun = {0, 1}, .runs = {{.end = domain.cells.x}}};  // Row 0 is wall.
  std::vector<const Object*> topmostFirst;
  for (int j = 1; j < domain.cells.y; ++j) {
    const double y = domain.origin.y + j * domain.cell;
    topmostFirst.clear();
    for (std::size_t index = objects.size(); index-- > 0;) {
      if (y + domain.cell > bounds[index].min.y && y - domain.cell < bounds[index].max.y) {
        topmostFirst.push_back(&objects[index]);
      }
    }
    appendRow(topmostFirst, j, domain, media.runs);
    media.firstRun.push_back(static_cast<int>(media.runs.size()));
  }
  return media;
}

}  // namespace fluxarium::fdtd
