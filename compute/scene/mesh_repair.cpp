#include "compute/scene/mesh_repair.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <iterator>
#include <map>
#include <span>

#include "compute/scene/input_error.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/mesh_weld.h"
#include "compute/scene/triangle_tree.h"

namespace fluxarium {
namespace {

using Triangle = std::array<std::uint32_t, 3>;

/// One triangle's use of an edge.
struct Side {
  std::pair<std::uint32_t, std::uint32_t> ends;  ///< The lower index first.
  std::uint32_t triangle = 0;
  bool forwards = false;
};

/// Calls `visit` with the sides of each edge.
template <typename Visit>
void forEachEdge(const TriangleMesh& mesh, const Visit& visit) {
  std::vector<Side> sides;
  sides.reserve(3 * mesh.triangles.size());
  for (std::uint32_t t = 0; t < mesh.triangles.size(); ++t) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = mesh.triangles[t][i];
      const std::uint32_t to = mesh.triangles[t][(i + 1) % 3];
      sides.push_back({std::minmax(from, to), t, from < to});
    }
  }
  std::ranges::sort(sides, {}, &Side::ends);
  for (auto first = sides.begin(); first != sides.end();) {
    const auto last = std::find_if(first, sides.end(), [&](const Side& side) { return side.ends != first->ends; });
    visit(std::span<const Side>{first, last});
    first = last;
  }
}

bool isOpen(std::span<const Side> edge) {
  return edge.size() % 2 == 1;
}

/// Whether more triangles run along the edge one way than the other.
bool isUnbalanced(std::span<const Side> edge) {
  return 2 * std::ranges::count(edge, true, &Side::forwards) != std::ssize(edge);
}

struct Faults {
  std::size_t count = 0;
  glm::dvec3 from{0};  ///< The ends of one of them.
  glm::dvec3 to{0};

  std::string where() const {
    return fmt::format("from ({:.6g}, {:.6g}, {:.6g}) to ({:.6g}, {:.6g}, {:.6g}) in the file's coordinates", from.x,
                       from.y, from.z, to.x, to.y, to.z);
  }
};

Faults faultyEdges(const TriangleMesh& mesh, bool (*isFaulty)(std::span<const Side>)) {
  Faults faults;
  forEachEdge(mesh, [&](std::span<const Side> edge) {
    if (isFaulty(edge)) {
      faults = {faults.count + 1, mesh.vertices[edge[0].ends.first], mesh.vertices[edge[0].ends.second]};
    }
  });
  return faults;
}

void flip(Triangle& triangle) {
  std::swap(triangle[1], triangle[2]);
}

void flip(TriangleMesh& mesh) {
  for (Triangle& triangle : mesh.triangles) {
    flip(triangle);
  }
}

/// With one of each set of triangles that have the same corners.
TriangleMesh withoutRepeats(TriangleMesh mesh) {
  for (Triangle& triangle : mesh.triangles) {
    std::ranges::sort(triangle);
  }
  std::ranges::sort(mesh.triangles);
  mesh.triangles.erase(std::unique(mesh.triangles.begin(), mesh.triangles.end()), mesh.triangles.end());
  return mesh;
}

/// Closes each hole that is under a tenth of the mesh's size with a fan of triangles, wound either way.
TriangleMesh withoutSmallHoles(TriangleMesh mesh) {
  std::multimap<std::uint32_t, std::uint32_t> rims;
  forEachEdge(mesh, [&](std::span<const Side> edge) {
    if (const auto [from, to] = edge[0].ends; isOpen(edge)) {
      rims.insert({{from, to}, {to, from}});
    }
  });
  const double widest = rims.empty() ? 0 : 0.1 * longestSide(boundsOf(mesh));
  while (!rims.empty()) {
    // Every vertex has an even number of open edges, so the walk can only end where it began.
    std::vector<std::uint32_t> rim{rims.begin()->first};
    Box3 box{mesh.vertices[rim[0]], mesh.vertices[rim[0]]};
    glm::dvec3 sum{0};
    do {
      const std::uint32_t to = rims.extract(rims.find(rim.back())).mapped();
      const auto [first, last] = rims.equal_range(to);
      rims.erase(std::find_if(first, last, [&](const auto& back) { return back.second == rim.back(); }));
      rim.push_back(to);
      box = including(box, mesh.vertices[to]);
      sum += mesh.vertices[to];
    } while (rim.back() != rim.front());
    if (longestSide(box) <= widest) {
      for (std::size_t corner = 1; corner < rim.size(); ++corner) {
        mesh.triangles.push_back({rim[corner - 1], rim[corner], static_cast<std::uint32_t>(mesh.vertices.size())});
      }
      mesh.vertices.push_back(sum / static_cast<double>(rim.size() - 1));
    }
  }
  return mesh;
}

/// Splits a mesh at the edges where more than two triangles meet, and winds each patch one way.
std::vector<std::vector<Triangle>> patchesOf(const TriangleMesh& mesh) {
  struct Neighbour {
    std::uint32_t triangle;
    bool opposed;
  };
  std::vector<std::vector<Neighbour>> neighbours(mesh.triangles.size());
  forEachEdge(mesh, [&](std::span<const Side> edge) {
    if (edge.size() == 2) {
      neighbours[edge[0].triangle].push_back({edge[1].triangle, isUnbalanced(edge)});
      neighbours[edge[1].triangle].push_back({edge[0].triangle, isUnbalanced(edge)});
    }
  });

  std::vector<std::vector<Triangle>> patches;
  std::vector<bool> reached(mesh.triangles.size());
  for (std::uint32_t seed = 0; seed < mesh.triangles.size(); ++seed) {
    if (reached[seed]) {
      continue;
    }
    reached[seed] = true;
    std::vector<Triangle>& patch = patches.emplace_back();
    for (std::vector<Neighbour> pending{{seed, false}}; !pending.empty();) {
      const Neighbour current = pending.back();
      pending.pop_back();
      patch.push_back(mesh.triangles[current.triangle]);
      if (current.opposed) {
        flip(patch.back());
      }
      for (const Neighbour next : neighbours[current.triangle]) {
        if (!reached[next.triangle]) {
          reached[next.triangle] = true;
          pending.push_back({next.triangle, next.opposed != current.opposed});
        }
      }
    }
  }
  return patches;
}

/// One shell from patches that are closed only together. A patch with solid on both sides, or on neither, is dropped.
TriangleMesh joined(const std::vector<glm::dvec3>& vertices, const std::vector<std::vector<Triangle>>& patches) {
  std::vector<Triangle> all;
  for (const std::vector<Triangle>& patch : patches) {
    all.insert(all.end(), patch.begin(), patch.end());
  }
  const TriangleTree tree{{vertices, all}};
  const double step = 1e-6 * longestSide(tree.bounds());
  const auto normalOf = [&](const Triangle& t) {
    return glm::cross(vertices[t[1]] - vertices[t[0]], vertices[t[2]] - vertices[t[0]]);
  };
  all.clear();
  for (const std::vector<Triangle>& patch : patches) {
    const Triangle largest = std::ranges::max(patch, {}, [&](const Triangle& t) { return glm::length(normalOf(t)); });
    const glm::dvec3 middle = (vertices[largest[0]] + vertices[largest[1]] + vertices[largest[2]]) / 3.0;
    const glm::dvec3 ahead = step * glm::normalize(normalOf(largest));
    const bool solidAhead = tree.windingNumber(middle + ahead) % 2 != 0;
    const bool solidBehind = tree.windingNumber(middle - ahead) % 2 != 0;
    if (solidAhead == solidBehind) {
      continue;
    }
    for (const Triangle& triangle : patch) {
      all.push_back(triangle);
      if (solidAhead) {
        flip(all.back());
      }
    }
  }
  return compacted(vertices, std::move(all));
}

std::vector<TriangleMesh> shellsOf(const TriangleMesh& mesh) {
  std::vector<TriangleMesh> shells;
  std::vector<std::vector<Triangle>> unclosed;
  for (std::vector<Triangle>& patch : patchesOf(mesh)) {
    if (TriangleMesh shell = compacted(mesh.vertices, patch); faultyEdges(shell, isOpen).count == 0) {
      shells.push_back(std::move(shell));
    } else {
      unclosed.push_back(std::move(patch));
    }
  }
  if (!unclosed.empty()) {
    shells.push_back(joined(mesh.vertices, unclosed));
  }
  for (const TriangleMesh& shell : shells) {
    if (const Faults faults = faultyEdges(shell, isUnbalanced); faults.count > 0) {
      throw InputError(
          fmt::format("its inside cannot be told from its outside at the edge {}; merge its parts in a "
                      "mesh editor",
                      faults.where()));
    }
  }
  std::erase_if(shells, [](const TriangleMesh& shell) {
    return shell.triangles.empty() ||
           std::abs(signedVolume(shell)) <= 1e-12 * std::pow(longestSide(boundsOf(shell)), 3);
  });
  return shells;
}

bool isStrictlyInside(const Box3& inner, const Box3& outer) {
  return glm::all(glm::lessThan(outer.min, inner.min)) && glm::all(glm::lessThan(inner.max, outer.max));
}

bool encloses(const TriangleTree& outer, const TriangleMesh& inner) {
  const auto inside = [&](glm::dvec3 point) { return outer.windingNumber(point) != 0; };
  return std::ranges::all_of(inner.vertices, inside) && std::ranges::all_of(inner.triangles, [&](const Triangle& t) {
           return inside((inner.vertices[t[0]] + inner.vertices[t[1]] + inner.vertices[t[2]]) / 3.0);
         });
}

/// Turns each shell outwards, or inwards if an odd number of others are around it.
void orient(std::vector<TriangleMesh>& shells) {
  std::vector<Box3> bounds(shells.size());
  std::ranges::transform(shells, bounds.begin(), boundsOf);
  std::vector<bool> cavity(shells.size());
  for (std::size_t outer = 0; outer < shells.size(); ++outer) {
    std::optional<TriangleTree> tree;
    for (std::size_t inner = 0; inner < shells.size(); ++inner) {
      if (isStrictlyInside(bounds[inner], bounds[outer]) &&
          encloses(tree ? *tree : tree.emplace(shells[outer]), shells[inner])) {
        cavity[inner].flip();
      }
    }
  }
  for (std::size_t i = 0; i < shells.size(); ++i) {
    if ((signedVolume(shells[i]) < 0) != cavity[i]) {
      flip(shells[i]);
    }
  }
}

}  // namespace

std::vector<TriangleMesh> closedShells(const TriangleMesh& loose) {
  const TriangleMesh mesh = welded(loose);
  const Faults open = faultyEdges(mesh, isOpen);
  std::vector<TriangleMesh> shells = open.count == 0 ? shellsOf(mesh) : std::vector<TriangleMesh>{};
  if (shells.empty()) {
    // Exporters repeat some triangles, or all of them to make the faces two-sided.
    const TriangleMesh single = withoutSmallHoles(withoutRepeats(mesh));
    if (const Faults left = faultyEdges(single, isOpen); left.count > 0) {
      const Faults& faults = open.count > 0 && open.count < left.count ? open : left;
      throw InputError(
          fmt::format("it is not watertight: {} edges are open, one of them {}; close the holes in a mesh "
                      "editor",
                      faults.count, faults.where()));
    }
    shells = shellsOf(single);
  }
  if (shells.empty()) {
    throw InputError("it encloses no volume");
  }
  orient(shells);
  return shells;
}

}  // namespace fluxarium
