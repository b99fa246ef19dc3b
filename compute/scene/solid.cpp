#include "compute/scene/solid.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/scene/closed_mesh.h"
#include "compute/scene/coverage.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/voxel_solid.h"

namespace fluxarium {
namespace {

using MeshPtr = std::shared_ptr<const ClosedMesh>;

constexpr double kPi = std::numbers::pi;

double distanceTo(const Shape& shape, glm::dvec3 point) {
  return signedDistance(shape, glm::dvec2{point});
}

double distanceTo(const Box3& box, glm::dvec3 point) {
  const glm::dvec3 beyond = glm::max(box.min - point, point - box.max);
  return glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0);
}

double distanceTo(const Sphere& sphere, glm::dvec3 point) {
  return glm::distance(point, sphere.center) - sphere.radius;
}

/// A plane through the axis cuts a cylinder in a rectangle.
double distanceTo(const Cylinder& cylinder, glm::dvec3 point) {
  const double length = glm::distance(cylinder.from, cylinder.to);
  const glm::dvec3 axis = (cylinder.to - cylinder.from) / length;
  const double along = glm::dot(point - cylinder.from, axis);
  const double across = glm::length(point - cylinder.from - along * axis);
  return distanceTo(Shape{Box{{0, -cylinder.radius}, {length, cylinder.radius}}}, {along, across, 0});
}

template <class Body>
double distanceTo(const std::shared_ptr<const Body>& body, glm::dvec3 point) {
  return body->signedDistance(point);
}

Box3 bounds(const Shape& shape) {
  const Box box = boundsOf(shape);
  return {{box.min, 0}, {box.max, 0}};
}

Box3 bounds(const Box3& box) {
  return box;
}

Box3 bounds(const Sphere& sphere) {
  return {sphere.center - sphere.radius, sphere.center + sphere.radius};
}

Box3 bounds(const Cylinder& cylinder) {
  const glm::dvec3 axis = glm::normalize(cylinder.to - cylinder.from);
  const glm::dvec3 reach =
      cylinder.radius * glm::dvec3{std::hypot(axis.y, axis.z), std::hypot(axis.z, axis.x), std::hypot(axis.x, axis.y)};
  return {glm::min(cylinder.from, cylinder.to) - reach, glm::max(cylinder.from, cylinder.to) + reach};
}

template <class Body>
Box3 bounds(const std::shared_ptr<const Body>& body) {
  return body->bounds();
}

double volume(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    return areaOf(*polygon);
  }
  const Box box = boundsOf(shape);
  return coverage(shape, box) * box.size().x * box.size().y;
}

double volume(const Box3& box) {
  return box.size().x * box.size().y * box.size().z;
}

double volume(const Sphere& sphere) {
  return 4 * kPi / 3 * std::pow(sphere.radius, 3);
}

double volume(const Cylinder& cylinder) {
  return kPi * cylinder.radius * cylinder.radius * glm::distance(cylinder.from, cylinder.to);
}

template <class Body>
double volume(const std::shared_ptr<const Body>& body) {
  return body->volume();
}

}  // namespace

double signedDistance(const Solid& solid, glm::dvec3 point) {
  return std::visit([&](const auto& figure) { return distanceTo(figure, point); }, solid);
}

glm::dvec3 outwardNormal(const Solid& solid, glm::dvec3 point) {
  if (const auto* mesh = std::get_if<MeshPtr>(&solid)) {
    return (*mesh)->outwardNormal(point);
  }
  if (const auto* voxels = std::get_if<VoxelsPtr>(&solid)) {
    return (*voxels)->outwardNormal(point);
  }
  // Central differences give the mean of the normals of faces that are equally near. Midway between opposite faces
  // that mean is zero, so the second try is from just beside the point.
  const double step = 1e-7 * longestSide(boundsOf(solid));
  for (const glm::dvec3 at : {point, point + step * glm::dvec3{16, 8, 4}}) {
    glm::dvec3 slope{0};
    for (int axis = 0; axis < 3; ++axis) {
      glm::dvec3 along{0};
      along[axis] = step;
      slope[axis] = (signedDistance(solid, at + along) - signedDistance(solid, at - along)) / (2 * step);
    }
    if (glm::length(slope) > 0.01) {
      return glm::normalize(slope);
    }
  }
  return {1, 0, 0};
}

bool contains(const Solid& solid, glm::dvec3 point) {
  if (const auto* voxels = std::get_if<VoxelsPtr>(&solid)) {
    return (*voxels)->contains(point);
  }
  const auto* mesh = std::get_if<MeshPtr>(&solid);
  return mesh != nullptr ? (*mesh)->contains(point) : signedDistance(solid, point) < 0;
}

Box3 boundsOf(const Solid& solid) {
  return std::visit([](const auto& figure) { return bounds(figure); }, solid);
}

double volumeOf(const Solid& solid) {
  return std::visit([](const auto& figure) { return volume(figure); }, solid);
}

bool isBox(const Solid& solid) {
  const auto* shape = std::get_if<Shape>(&solid);
  return shape != nullptr ? std::holds_alternative<Box>(*shape) : std::holds_alternative<Box3>(solid);
}

}  // namespace fluxarium
