#include "compute/fdtd/media.h"

#include <algorithm>
#include <cmath>

#include "compute/fdtd/node_material.h"

namespace fluxarium::fdtd {
namespace {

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

/// A wire thinner than a cell could lie between the nodes, out of the reach of all. It moves to the nearest.
std::vector<Object> withWiresOnNodes(const Domain& domain, std::vector<Object> objects) {
  for (Object& object : objects) {
    const Box bounds = boundsOf(object.shape);
    if (object.material.metal && std::max(bounds.size().x, bounds.size().y) < 0.99 * domain.cell) {
      object.shape = Circle{domain.nearestNode(bounds.center()), 0.25 * domain.cell};
    }
  }
  return objects;
}

void appendRow(const std::vector<const Object*>& topmostFirst, int j, const Domain& domain, std::vector<Run>& runs) {
  runs.push_back({.end = 1});  // The wall on `min`.
  for (int i = 1; i < domain.cells.x; i = runs.back().end) {
    const glm::dvec2 node = domain.origin + glm::dvec2{i, j} * domain.cell;
    const Surroundings surroundings = survey(topmostFirst, node, domain);
    const bool mixed = !surroundings.edges.empty();
    const Run run{.end = mixed ? i + 1 : std::min(domain.cells.x, i + 1 + static_cast<int>(surroundings.clearCells)),
                  .medium = mediumOf(materialAt(surroundings, node, domain.cell), domain)};
    if (run.medium == runs.back().medium) {
      runs.back() = run;
    } else {
      runs.push_back(run);
    }
  }
}

}  // namespace

MetalFinder::MetalFinder(const Domain& domain, const std::vector<Object>& objects)
    : domain_{domain}, objects_{withWiresOnNodes(domain, objects)} {
  for (std::size_t index = objects_.size(); index-- > 0;) {
    topmostFirst_.push_back(&objects_[index]);
  }
}

bool MetalFinder::isMetal(int i, int j) const {
  const glm::dvec2 node = domain_.origin + glm::dvec2{i, j} * domain_.cell;
  return i == 0 || j == 0 || materialAt(survey(topmostFirst_, node, domain_), node, domain_.cell).metal;
}

Media rasterize(const Domain& domain, const std::vector<Object>& sceneObjects) {
  const std::vector<Object> objects = withWiresOnNodes(domain, sceneObjects);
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
