#include "compute/fdtd/matter/figure.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "compute/scene/coverage.h"
#include "compute/scene/voxel_solid.h"

namespace fluxarium::fdtd {
namespace {

constexpr double kEndless = 1e30;

bool same(const Sphere& a, const Sphere& b) {
  return a.center == b.center && a.radius == b.radius;
}

bool same(const Cylinder& a, const Cylinder& b) {
  return a.from == b.from && a.to == b.to && a.radius == b.radius;
}

template <class T>
bool same(const T& a, const T& b) {
  return a == b;
}

double overlap(Range a, Range window) {
  return std::max(0.0, std::min(a.max, window.max) - std::max(a.min, window.min)) / (window.max - window.min);
}

double stencilCover(const Figure& figure, const Box& window) {
  const Box& frame = std::get<Box>(*figure.shape());
  const glm::dvec2 scale = glm::dvec2{figure.stencil->size()} / frame.size();
  return figure.stencil->cover({(window.min - frame.min) * scale, (window.max - frame.min) * scale});
}

/// Half the side of a square round the point that is all dark or all light.
double stencilDistance(const Figure& figure, glm::dvec2 point, double resolution) {
  constexpr int kMostDoublings = 8;
  double clear = 0;
  double first = 0;
  for (int doubling = 0; doubling < kMostDoublings; ++doubling) {
    const double half = std::ldexp(resolution, doubling);
    const double share = stencilCover(figure, {point - half, point + half});
    first = doubling == 0 ? share : first;
    if (share != first || share != std::round(share)) {
      break;
    }
    clear = half;
  }
  return first == 0 ? clear : -clear;
}

}  // namespace

bool Figure::operator==(const Figure& other) const {
  return heights == other.heights && stencil == other.stencil && solid.index() == other.solid.index() &&
         std::visit([&]<class T>(const T& own) { return same(own, std::get<T>(other.solid)); }, solid);
}

std::optional<Box3> Figure::asBox() const {
  return isBox(solid) && !stencil ? std::optional{bounds()} : std::nullopt;
}

Box3 Figure::bounds() const {
  Box3 box = boundsOf(solid);
  if (shape() != nullptr) {
    box.min.z = heights ? heights->min : -kEndless;
    box.max.z = heights ? heights->max : kEndless;
  }
  return box;
}

double Figure::thickness() const {
  const glm::dvec3 size = bounds().size();
  const double least = std::min({size.x, size.y, size.z});
  if (const auto* cylinder = std::get_if<Cylinder>(&solid)) {
    return std::min(2 * cylinder->radius, glm::distance(cylinder->from, cylinder->to));
  }
  if (const auto* arc = std::get_if<Arc>(shape())) {
    return std::min(least, arc->width);
  }
  if (const auto* ribbon = std::get_if<Ribbon>(shape())) {
    return std::min(least, ribbon->width);
  }
  if (const auto* polygon = std::get_if<Polygon>(shape())) {
    // A slanted strip is as thick as its area over its length; the factor spares triangles and squares.
    return std::min(least, 3 * areaOf(*polygon) / std::hypot(size.x, size.y));
  }
  return least;
}

double Figure::distance(glm::dvec3 point, double resolution) const {
  if (stencil) {
    return stencilDistance(*this, point, resolution);
  }
  if (voxels() != nullptr) {
    return voxels()->leastDistance(point);
  }
  const double across = signedDistance(solid, point);
  if (!heights) {
    return across;
  }
  const glm::dvec2 beyond{across, std::max(heights->min - point.z, point.z - heights->max)};
  return glm::length(glm::max(beyond, 0.0)) + std::min(std::max(beyond.x, beyond.y), 0.0);
}

double Figure::cover(const Box3& window) const {
  const auto along = [&window](int axis, Range own) { return overlap(own, {window.min[axis], window.max[axis]}); };
  if (const auto* box = std::get_if<Box3>(&solid)) {
    return along(0, {box->min.x, box->max.x}) * along(1, {box->min.y, box->max.y}) * along(2, {box->min.z, box->max.z});
  }
  if (voxels() != nullptr) {
    return voxels()->cover(window);
  }
  if (shape() == nullptr) {
    const glm::dvec3 size = window.size();
    return std::clamp(0.5 - signedDistance(solid, window.center()) / std::max({size.x, size.y, size.z}), 0.0, 1.0);
  }
  const double layer = heights ? along(2, *heights) : 1;
  const Box across{window.min, window.max};
  if (layer == 0) {
    return 0;
  }
  return layer * (stencil ? stencilCover(*this, across) : coverage(*shape(), across));
}

glm::dvec3 Figure::normal(const Box3& window) const {
  constexpr double kSkin = 1e-3;
  if (!isExact()) {
    return outwardNormal(solid, window.center());
  }
  // By the divergence theorem, the surface's mean normal is what the window's own faces leave unbalanced.
  glm::dvec3 sum{0};
  for (int axis = 0; axis < 3; ++axis) {
    Box3 low = window;
    Box3 high = window;
    low.max[axis] = window.min[axis] + kSkin * window.size()[axis];
    high.min[axis] = window.max[axis] - kSkin * window.size()[axis];
    sum[axis] = (cover(low) - cover(high)) * window.size().x / window.size()[axis];
  }
  if (glm::length(sum) > 1e-4) {
    return glm::normalize(sum);
  }
  // A sheet passes through without meeting two opposite faces unequally.
  const glm::dvec3 beside = window.center() + 1e-4 * glm::dvec3{1, 0.7, 0.4} * window.size();
  return isGridded() ? glm::dvec3{0} : slope(beside, 1e-7 * window.size().x);
}

glm::dvec3 Figure::slope(glm::dvec3 point, double step) const {
  glm::dvec3 rise{0};
  for (int axis = 0; axis < 3; ++axis) {
    glm::dvec3 along{0};
    along[axis] = step;
    rise[axis] = distance(point + along, step) - distance(point - along, step);
  }
  return glm::length(rise) < 1e-3 * step ? glm::dvec3{0} : glm::normalize(rise);
}

}  // namespace fluxarium::fdtd
