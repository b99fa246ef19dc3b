#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

#include "compute/scene/closed_mesh.h"
#include "compute/scene/solid.h"
#include "compute/scene/voxel_solid.h"

namespace fluxarium {
namespace {

using SurfacePtr = std::shared_ptr<const TriangleMesh>;

constexpr double kPi = std::numbers::pi;
constexpr std::uint32_t kSectors = 64;

struct Ring {
  glm::dvec3 center;
  double radius;
};

/// The surface from the pole `first`, through rings about the line to the pole `last`.
SurfacePtr lathed(glm::dvec3 first, const std::vector<Ring>& rings, glm::dvec3 last) {
  const glm::dvec3 axis = glm::normalize(last - first);
  const glm::dvec3 u =
      glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0}));
  const glm::dvec3 v = glm::cross(axis, u);
  TriangleMesh mesh{.vertices = {first, last}};
  for (const Ring& ring : rings) {
    for (std::uint32_t sector = 0; sector < kSectors; ++sector) {
      const double angle = 2 * kPi * sector / kSectors;
      mesh.vertices.push_back(ring.center + ring.radius * (std::cos(angle) * u + std::sin(angle) * v));
    }
  }
  const auto at = [](std::uint32_t ring, std::uint32_t sector) { return 2 + ring * kSectors + sector % kSectors; };
  const auto top = static_cast<std::uint32_t>(rings.size() - 1);
  for (std::uint32_t sector = 0; sector < kSectors; ++sector) {
    mesh.triangles.push_back({0, at(0, sector + 1), at(0, sector)});
    mesh.triangles.push_back({1, at(top, sector), at(top, sector + 1)});
    for (std::uint32_t ring = 0; ring < top; ++ring) {
      mesh.triangles.push_back({at(ring, sector), at(ring, sector + 1), at(ring + 1, sector + 1)});
      mesh.triangles.push_back({at(ring, sector), at(ring + 1, sector + 1), at(ring + 1, sector)});
    }
  }
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

SurfacePtr surface(const Shape& /*flat*/) {
  return nullptr;
}

SurfacePtr surface(const Box3& box) {
  constexpr std::array<std::array<std::uint32_t, 4>, 6> kFaces{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  TriangleMesh mesh;
  for (int corner = 0; corner < 8; ++corner) {
    mesh.vertices.push_back(box.corner(corner));
  }
  for (const auto& [a, b, c, d] : kFaces) {
    mesh.triangles.push_back({a, b, c});
    mesh.triangles.push_back({a, c, d});
  }
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

SurfacePtr surface(const Sphere& sphere) {
  const glm::dvec3 up{0, 0, sphere.radius};
  std::vector<Ring> rings;
  for (std::uint32_t ring = 1; ring < kSectors / 2; ++ring) {
    const double angle = 2 * kPi * ring / kSectors;
    rings.push_back({sphere.center - std::cos(angle) * up, sphere.radius * std::sin(angle)});
  }
  return lathed(sphere.center - up, rings, sphere.center + up);
}

SurfacePtr surface(const Cylinder& cylinder) {
  return lathed(cylinder.from, {{cylinder.from, cylinder.radius}, {cylinder.to, cylinder.radius}}, cylinder.to);
}

template <class Body>
SurfacePtr surface(const std::shared_ptr<const Body>& body) {
  return {body, &body->surface()};
}

}  // namespace

std::shared_ptr<const TriangleMesh> surfaceOf(const Solid& solid) {
  return std::visit([](const auto& figure) { return surface(figure); }, solid);
}

}  // namespace fluxarium
