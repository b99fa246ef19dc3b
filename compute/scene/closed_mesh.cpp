#include "compute/scene/closed_mesh.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "compute/scene/file_stamp.h"
#include "compute/scene/input_error.h"
#include "compute/scene/mesh_file.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/mesh_repair.h"
#include "compute/scene/progress.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

void turn(std::vector<glm::dvec3>& points, int axis, double angle) {
  // Quarter turns are exact, so faces stay square to the axes.
  const auto snapped = [](double value) { return std::abs(value) < 1e-14 ? 0 : value; };
  const double cosine = snapped(std::cos(angle));
  const double sine = snapped(std::sin(angle));
  for (glm::dvec3& point : points) {
    const double u = point[(axis + 1) % 3];
    const double v = point[(axis + 2) % 3];
    point[(axis + 1) % 3] = cosine * u - sine * v;
    point[(axis + 2) % 3] = sine * u + cosine * v;
  }
}

TriangleMesh placed(const std::vector<TriangleMesh>& shells, const Placement& placement) {
  TriangleMesh mesh;
  for (const TriangleMesh& shell : shells) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), shell.vertices.begin(), shell.vertices.end());
    for (const auto& [a, b, c] : shell.triangles) {
      mesh.triangles.push_back({first + a, first + b, first + c});
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    turn(mesh.vertices, axis, placement.angles[axis]);
  }
  for (glm::dvec3& vertex : mesh.vertices) {
    vertex = placement.scale * vertex + placement.offset;
  }
  return mesh;
}

/// The volume that signedVolume counts more than once, found along a lattice of lines.
double overlapOfParts(const TriangleTree& tree) {
  constexpr int kLines = 256;
  const glm::dvec3 size = tree.bounds().size();
  double length = 0;
  for (int j = 0; j < kLines; ++j) {
    for (int k = 0; k < kLines; ++k) {
      auto crossings =
          tree.crossings(tree.bounds().min + size * glm::dvec3{-1, (j + 0.5) / kLines, (k + 0.5) / kLines});
      std::ranges::sort(crossings, {}, &TriangleTree::Crossing::x);
      int winding = 0;
      for (std::size_t i = 1; i < crossings.size(); ++i) {
        winding -= crossings[i - 1].leaves;
        length += std::max(winding - 1, 0) * (crossings[i].x - crossings[i - 1].x);
      }
    }
  }
  return length * size.y * size.z / (kLines * kLines);
}

ClosedMesh::Shells readShells(const fs::path& path) {
  const TriangleMesh loose = readMeshFile(path);
  reportProgress("Checking " + path.filename().string());
  try {
    return std::make_shared<const std::vector<TriangleMesh>>(closedShells(loose));
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot use {}: {}", path.string(), error.what()));
  }
}

struct Loaded {
  FileStamp file;
  Placement placement;
  std::weak_ptr<const ClosedMesh> mesh;
};

}  // namespace

std::shared_ptr<const ClosedMesh> ClosedMesh::load(const fs::path& path, const Placement& placement) {
  static std::mutex mutex;
  static std::vector<Loaded> cache;

  const FileStamp file = stampOf(path);  // If it is not there, reading it names the cause.
  const std::scoped_lock lock{mutex};
  std::erase_if(cache, [](const Loaded& loaded) { return loaded.mesh.expired(); });
  Shells shells;
  for (const Loaded& loaded : cache) {
    if (auto mesh = loaded.file == file ? loaded.mesh.lock() : nullptr) {
      if (loaded.placement == placement) {
        return mesh;
      }
      shells = mesh->shells_;
    }
  }
  shells = shells != nullptr ? shells : readShells(path);
  reportProgress("Placing " + path.filename().string());
  auto mesh = std::make_shared<const ClosedMesh>(shells, placement);
  cache.push_back({file, placement, mesh});
  return mesh;
}

ClosedMesh::ClosedMesh(Shells shells, const Placement& placement)
    : shells_{std::move(shells)},
      surface_{placed(*shells_, placement)},
      tree_{surface_},
      volume_{signedVolume(surface_) - (shells_->size() > 1 ? overlapOfParts(tree_) : 0)} {}

double ClosedMesh::signedDistance(glm::dvec3 point) const {
  const double distance = glm::distance(point, tree_.nearest(point).point);
  return contains(point) ? -std::max(distance, std::numeric_limits<double>::min()) : distance;
}

glm::dvec3 ClosedMesh::outwardNormal(glm::dvec3 point) const {
  const TriangleTree::Nearest nearest = tree_.nearest(point);
  const glm::dvec3 away = point - nearest.point;
  if (glm::length(away) <= 1e-8 * longestSide(bounds())) {
    return nearest.normal;
  }
  return glm::normalize(contains(point) ? -away : away);
}

}  // namespace fluxarium
