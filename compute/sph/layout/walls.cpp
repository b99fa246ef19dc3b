#include "compute/sph/layout/walls.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "compute/sph/layout/wet_faces.h"

namespace fluxarium::sph {
namespace {

bool repels(const Space& space) {
  return space.setup().scheme.walls == WallKind::LennardJones;
}

/// The volume of a repelling particle: half a pitch along the face, and a whole one deep.
double repellingVolume(int dimensions) {
  return dimensions == 3 ? 0.25 : 0.5;
}

/// No particle of a solid lies deeper than this.
double reachOf(const Space& space, const Lattice& lattice) {
  const Setup& setup = space.setup();
  if (setup.scheme.walls == WallKind::Adami) {
    return setup.support();
  }
  return repels(space) ? setup.domain.spacing : glm::length(lattice.pitch * alongAxes(1, lattice.dimensions));
}

/// Whether a site is near enough to the surface to be part of the wall.
bool isInShell(const Space& space, const Lattice& lattice, const WayOut& way) {
  // A single layer is closed if it holds every site with an open neighbour, the diagonal ones included.
  const double thickness = space.setup().scheme.walls == WallKind::Dynamic
                               ? glm::dot(glm::abs(way.normal), lattice.pitch)
                               : reachOf(space, lattice);
  return way.depth < thickness * (1 - kNudge);
}

/// Where the tank's particles lie along one axis: below the domain, within it and above it.
class Ruler {
public:
  Ruler() = default;
  Ruler(const Space& space, int axis)
      : low_{space.domain().bounds.min[axis]},
        high_{space.domain().bounds.max[axis]},
        pitch_{space.lattice().pitch[axis]},
        step_{pitch_},
        first_{low_ + pitch_ / 2},
        within_{space.lattice().sitesIn(space.domain().bounds).end[axis]} {
    const Domain& domain = space.domain();
    const int layers = space.setup().scheme.walls == WallKind::Adami ? layersFor(space.setup().support(), pitch_) : 1;
    below_ = domain.hasWall(2 * axis) ? layers : 0;
    above_ = domain.hasWall(2 * axis + 1) ? layers : 0;
    if (repels(space)) {
      const int steps = static_cast<int>(std::round(2 * (high_ - low_) / pitch_));
      step_ = (high_ - low_) / steps;
      first_ = low_;
      within_ = domain.isPeriodic(axis) ? steps : steps + 1;
      pitch_ = domain.spacing;
    }
  }

  int begin() const { return -below_; }
  int within() const { return within_; }
  int end() const { return within_ + above_; }
  double at(int index) const {
    if (index < 0) {
      return low_ + (index + 0.5) * pitch_;
    }
    return index < within_ ? first_ + index * step_ : high_ + (index - within_ + 0.5) * pitch_;
  }

private:
  double low_ = 0;
  double high_ = 0;
  double pitch_ = 0;  ///< Across a wall.
  double step_ = 0;   ///< Along one.
  double first_ = 0;
  int within_ = 1;
  int below_ = 0;
  int above_ = 0;
};

std::array<Ruler, 3> rulersOf(const Space& space) {
  return {Ruler{space, 0}, Ruler{space, 1}, space.domain().dimensions == 3 ? Ruler{space, 2} : Ruler{}};
}

/// Edges and corners belong to the face of the first axis that has them.
Sites sitesOfFace(const std::array<Ruler, 3>& rulers, int face) {
  Sites sites;
  for (int axis = 0; axis < 3; ++axis) {
    const Ruler& ruler = rulers[axis];
    const bool lower = axis > face / 2 || face == 2 * axis;
    const bool upper = axis > face / 2 || face == 2 * axis + 1;
    sites.begin[axis] = lower ? ruler.begin() : 0;
    sites.end[axis] = upper ? ruler.end() : ruler.within();
  }
  const int across = face / 2;
  if (face % 2 == 0) {
    sites.end[across] = 0;
  } else {
    sites.begin[across] = rulers[across].within();
  }
  return sites;
}

/// WallSeed::partner of the particle of `face` at `point`.
int partnerOf(const Space& space, int face, glm::dvec3 point) {
  const Domain& domain = space.domain();
  const glm::dvec3 halfPitch = space.lattice().pitch * alongAxes(0.5, domain.dimensions);
  const Box3 inner = widened(domain.bounds, -halfPitch);
  if (const int owner = space.ownerAt(glm::clamp(point, inner.min, inner.max)); space.isFixed(owner)) {
    return bodyOfObject(owner);
  }
  const Box3 tank = widened(domain.bounds, kNudge * halfPitch);
  for (int axis = domain.up(); axis > face / 2; --axis) {
    const int other = 2 * axis + (point[axis] > tank.max[axis] ? 1 : 0);
    if (domain.hasWall(other) && (point[axis] < tank.min[axis] || point[axis] > tank.max[axis])) {
      return other;
    }
  }
  return face;
}

struct Mould {
  Lattice lattice;
  Sites sites;
  double volume = 1;
};

/// The lattice from which an object's particles are taken.
Mould mouldOf(const Space& space, int object) {
  const int dimensions = space.domain().dimensions;
  const bool boxy = isBox(space.setup().objects[object].solid);
  Box3 extent = space.extentOf(object);
  Mould mould{.lattice = space.lattice()};
  if (repels(space)) {
    mould.lattice.pitch -= alongAxes(0.5, dimensions) * mould.lattice.pitch;
    mould.volume = repellingVolume(dimensions);
  }
  if ((boxy && (repels(space) || !space.isRounded(object))) || !space.isFixed(object)) {
    // This inset puts a box's outermost repelling particles half a spacing deep.
    for (int axis = 0; axis < dimensions && boxy && repels(space); ++axis) {
      const double inset = std::min(space.domain().spacing, extent.size()[axis]) / 4;
      const bool cut = space.domain().isPeriodic(axis) && extent.size()[axis] >= space.domain().bounds.size()[axis];
      extent.min[axis] += cut ? 0 : inset;
      extent.max[axis] -= cut ? 0 : inset;
    }
    const glm::dvec3 wanted = mould.lattice.pitch;
    mould.lattice = latticeOver(extent, wanted, dimensions);
    for (int axis = 0; axis < dimensions; ++axis) {
      // A plate of one layer weighs as a whole one, or it would leak.
      mould.volume *=
          std::max(mould.lattice.pitch[axis], extent.size()[axis] < wanted[axis] ? wanted[axis] : 0) / wanted[axis];
    }
  }
  mould.sites = mould.lattice.sitesIn(extent);
  return mould;
}

/// Keeps one site in each row that crosses the surface, and moves it to half a spacing behind that.
bool settleRepelling(const Space& space, int object, const Lattice& lattice, WallSeed& seed) {
  const double wanted = space.domain().spacing / 2;
  const glm::dvec3 rises = glm::abs(seed.normal) * lattice.pitch;
  const double band = std::max({rises.x, rises.y, rises.z}) / 2;
  const double excess = seed.depth - wanted + kNudge * wanted;
  if (excess >= band) {
    return false;
  }
  if (excess < -band) {
    // A part too thin to have sites at the right depth makes do with the shallower ones.
    return space.isOpenTo(object, seed.position + (seed.depth - 2 * (wanted - band)) * seed.normal);
  }
  seed.position += (seed.depth - wanted) * seed.normal;
  seed.depth = wanted;
  return true;
}

}  // namespace

double wallParticlesPerArea(const Space& space) {
  const Setup& setup = space.setup();
  const double layer = std::pow(setup.domain.spacing, 1 - setup.domain.dimensions);
  if (setup.scheme.walls == WallKind::Adami) {
    return layer * setup.support() / setup.domain.spacing;
  }
  return repels(space) ? layer / repellingVolume(setup.domain.dimensions) : layer;
}

double wallParticlesOf(const Space& space, int face) {
  return sitesOfFace(rulersOf(space), face).count();
}

void addTankWalls(const Space& space, std::vector<WallSeed>& walls) {
  const Domain& domain = space.domain();
  const std::array<Ruler, 3> rulers = rulersOf(space);
  const double volume = repels(space) ? repellingVolume(domain.dimensions) : 1;
  const glm::dvec3 slack = alongAxes(kNudge * domain.spacing, domain.dimensions);
  WetFaces faces{space, kNoObject, reachOf(space, space.lattice())};
  for (int face = 0; face < 2 * domain.dimensions; ++face) {
    forEachSite(sitesOfFace(rulers, face), [&](glm::ivec3 site) {
      const glm::dvec3 point{rulers[0].at(site.x), rulers[1].at(site.y), rulers[2].at(site.z)};
      if (std::ranges::any_of(space.ducts(), [&](const Box3& duct) { return widened(duct, slack).contains(point); })) {
        return;
      }
      const std::optional<WayOut> way = faces.wayOut(point);
      if (way && (isInShell(space, space.lattice(), *way) || way->depth <= faces.leastDepth(point))) {
        walls.push_back({point, way->normal, way->depth, volume, face, partnerOf(space, face, point)});
      }
    });
  }
}

void addShell(const Space& space, int object, std::vector<WallSeed>& walls) {
  if (isEmpty(space.extentOf(object), space.domain().dimensions)) {
    return;
  }
  const Solid& solid = space.solidOf(object);
  const Mould mould = mouldOf(space, object);
  const Lattice& lattice = mould.lattice;
  const double reach = reachOf(space, lattice);
  WetFaces faces{space, object, reach};

  // Returns a distance within which there is no other particle.
  const auto visit = [&](glm::dvec3 point) {
    if (space.ownerAt(point) != object) {
      return quickDistance(solid, point);
    }
    if (const double beyond = faces.leastDepth(point) - reach; beyond > 0) {
      return beyond;
    }
    if (const std::optional<WayOut> way = faces.wayOut(point); way && isInShell(space, lattice, *way)) {
      WallSeed seed{point, way->normal, way->depth, mould.volume, bodyOfObject(object)};
      if (!repels(space) || settleRepelling(space, object, lattice, seed)) {
        walls.push_back(seed);
      }
    }
    return 0.0;
  };
  Sites rows = mould.sites;
  rows.end.x = rows.begin.x + 1;
  forEachSite(rows, [&](glm::ivec3 site) {
    while (site.x < mould.sites.end.x) {
      site.x += std::max(1, static_cast<int>(std::min(visit(lattice.at(site)) / lattice.pitch.x, 1e9)));
    }
  });
}

Bulk bulkOf(const Space& space, int object) {
  const int dimensions = space.domain().dimensions;
  const Box3 extent = space.extentOf(object);
  if (isEmpty(extent, dimensions)) {
    return {};
  }
  const Lattice lattice = latticeOver(extent, space.lattice().pitch, dimensions);
  double count = 0;
  glm::dvec3 sum{0};
  glm::dmat3 products{0};
  forEachSite(lattice.sitesIn(extent), [&](glm::ivec3 site) {
    if (space.ownerAt(lattice.at(site)) == object) {
      const glm::dvec3 arm = lattice.at(site) - extent.center();
      count += 1;
      sum += arm;
      products += glm::outerProduct(arm, arm);
    }
  });
  if (count == 0) {
    return {};
  }
  const glm::dvec3 mean = sum / count;
  glm::dmat3 spread = products / count - glm::outerProduct(mean, mean);
  for (int axis = 0; axis < dimensions; ++axis) {
    spread[axis][axis] += lattice.pitch[axis] * lattice.pitch[axis] / 12;  // Within each cell.
  }
  const double volume = count * lattice.cellVolume();
  const glm::dmat3 trace{spread[0][0] + spread[1][1] + spread[2][2]};
  return {volume, extent.center() + mean, volume * (trace - spread)};
}

}  // namespace fluxarium::sph
