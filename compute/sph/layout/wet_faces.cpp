#include "compute/sph/layout/wet_faces.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "compute/scene/voxel_solid.h"

namespace fluxarium::sph {
namespace {

/// A gap of fewer spacings than this counts as closed.
constexpr double kNarrowestGap = 0.45;
/// Lengths that differ by fewer spacings than this count as the same.
constexpr double kSame = 0.01;

std::vector<glm::ivec3> offsetsWithin(const Lattice& lattice, double radius) {
  const glm::ivec3 most{alongAxes(radius, lattice.dimensions) / lattice.pitch};
  const auto lengthOf = [&](glm::ivec3 offset) { return glm::length(glm::dvec3{offset} * lattice.pitch); };
  std::vector<glm::ivec3> offsets;
  forEachSite({-most, most + 1}, [&](glm::ivec3 offset) {
    if (lengthOf(offset) <= radius) {
      offsets.push_back(offset);
    }
  });
  std::ranges::stable_sort(offsets, {}, lengthOf);
  return offsets;
}

}  // namespace

double quickDistance(const Solid& solid, glm::dvec3 point) {
  const auto* voxels = std::get_if<VoxelsPtr>(&solid);
  return voxels != nullptr ? (*voxels)->leastDistance(point) : signedDistance(solid, point);
}

WetFaces::WetFaces(const Space& space, int object, double reach)
    : space_{&space},
      object_{object},
      reach_{reach},
      offsets_{offsetsWithin(space.lattice(), reach + 1.5 * space.domain().spacing)} {
  if (object == kNoObject) {
    return;
  }
  for (int later = object + 1; later < std::ssize(space.setup().objects); ++later) {
    const bool merges = space.isFixed(object) && space.isFixed(later);
    if (!merges &&
        !isEmpty(intersection(space.objectBounds(object), space.objectBounds(later)), space.domain().dimensions)) {
      carvers_.push_back(later);
    }
  }
}

void WetFaces::listWaysOutOfObject(glm::dvec3 point) {
  const Solid& own = space_->solidOf(object_);
  ways_.push_back({outwardNormal(own, point), std::max(0.0, -signedDistance(own, point))});
  for (const int carver : carvers_) {
    const Solid& solid = space_->solidOf(carver);
    ways_.push_back({-outwardNormal(solid, point), std::max(0.0, signedDistance(solid, point))});
  }
  // What is cut off by a periodic face has a surface there, unless it goes on from the opposite one.
  const Domain& domain = space_->domain();
  for (int axis = 0; axis < domain.dimensions; ++axis) {
    if (domain.isPeriodic(axis)) {
      const double below = point[axis] - domain.bounds.min[axis];
      const double above = domain.bounds.max[axis] - point[axis];
      WayOut way{.depth = std::min(below, above)};
      way.normal[axis] = below < above ? -1 : 1;
      ways_.push_back(way);
    }
  }
}

void WetFaces::listWaysOutOfTank(glm::dvec3 point) {
  const auto addWayTo = [&](const Box3& box) {
    const glm::dvec3 way = glm::clamp(point, box.min, box.max) - point;
    if (const double depth = glm::length(way); depth > 0) {
      ways_.push_back({way / depth, depth});
    }
  };
  addWayTo(space_->domain().bounds);
  std::ranges::for_each(space_->ducts(), addWayTo);
}

void WetFaces::listWays(glm::dvec3 point) {
  if (!ways_.empty() && point == listedFrom_) {
    return;
  }
  listedFrom_ = point;
  ways_.clear();
  if (object_ == kNoObject) {
    listWaysOutOfTank(point);
  } else {
    listWaysOutOfObject(point);
  }
  if (ways_.size() > 1) {
    std::ranges::stable_sort(ways_, {}, &WayOut::depth);
  }
}

double WetFaces::leastDepth(glm::dvec3 point) {
  const Domain& domain = space_->domain();
  const bool isWhole = object_ != kNoObject && carvers_.empty() && !domain.isPeriodic(0) && !domain.isPeriodic(1) &&
                       !domain.isPeriodic(2);
  if (const double depth = isWhole ? -quickDistance(space_->solidOf(object_), point) : 0; depth > reach_) {
    return depth;
  }
  listWays(point);
  return ways_.front().depth;
}

bool WetFaces::isWet(glm::dvec3 point, const WayOut& way) const {
  const Domain& domain = space_->domain();
  const double gap = kNarrowestGap * domain.spacing;
  glm::dvec3 beyond = point + (way.depth + gap) * way.normal;
  // A wall particle may lie level with an edge of the domain.
  if (const glm::dvec3 slack = alongAxes(kSame * domain.spacing, domain.dimensions);
      object_ == kNoObject && widened(domain.bounds, slack).contains(beyond)) {
    beyond = glm::clamp(beyond, domain.bounds.min + slack, domain.bounds.max - slack);
  }
  return space_->isOpenTo(object_, beyond);
}

bool WetFaces::isOpen(glm::ivec3 site) {
  const std::array key{site.x >> kTileBits, site.y >> kTileBits, site.z >> kTileBits};
  auto& [heldKey, tile] = nearTiles_[(key[0] & 3) | (key[1] & 3) << 2 | (key[2] & 3) << 4];
  if (tile == nullptr || key != heldKey) {
    tile = &tiles_[key];
    heldKey = key;
  }
  const glm::ivec3 within = site & ((1 << kTileBits) - 1);
  Openness& known = (*tile)[within.x | (within.y << kTileBits) | (within.z << (2 * kTileBits))];
  if (known == Openness::Unknown) {
    known = space_->isOpenTo(object_, space_->lattice().at(site)) ? Openness::Open : Openness::Closed;
  }
  return known == Openness::Open;
}

/// Moves an open point towards `point`, an axis at a time, for as long as it stays open.
glm::dvec3 WetFaces::approach(glm::dvec3 open, glm::dvec3 point) const {
  constexpr int kBisections = 16;
  const double stride = 1.5 * space_->domain().spacing;
  for (int axis = 0; axis < space_->domain().dimensions; ++axis) {
    glm::dvec3 closed = open;
    closed[axis] = std::clamp(point[axis], open[axis] - stride, open[axis] + stride);
    if (space_->isOpenTo(object_, closed)) {
      open = closed;
      continue;
    }
    for (int bisection = 0; bisection < kBisections; ++bisection) {
      const glm::dvec3 middle = 0.5 * (open + closed);
      (space_->isOpenTo(object_, middle) ? open : closed) = middle;
    }
  }
  return open;
}

/// A way that ends on an object's surface is shortest if it meets it squarely.
WayOut WetFaces::squared(glm::dvec3 point, WayOut way) const {
  const Domain& domain = space_->domain();
  const double same = kSame * domain.spacing;
  const glm::dvec3 end = point + way.depth * way.normal;
  for (int object = 0; object < std::ssize(space_->setup().objects); ++object) {
    const Solid& solid = space_->solidOf(object);
    if (!widened(space_->objectBounds(object), alongAxes(same, domain.dimensions)).contains(end) ||
        std::abs(signedDistance(solid, end)) > same) {
      continue;
    }
    const glm::dvec3 outward = outwardNormal(solid, end);
    const double along = glm::dot(end - point, outward) - signedDistance(solid, end);
    const WayOut square{along > 0 ? outward : -outward, std::abs(along)};
    if (square.depth < way.depth + same && isWet(point, square)) {
      way = square;
    }
  }
  return way;
}

std::optional<WayOut> WetFaces::search(glm::dvec3 point) {
  const Lattice& lattice = space_->lattice();
  const glm::ivec3 home = lattice.siteAt(point);
  const auto found = std::ranges::find_if(offsets_, [&](glm::ivec3 offset) { return isOpen(home + offset); });
  if (found == offsets_.end()) {
    return std::nullopt;
  }
  const glm::dvec3 site = lattice.at(home + *found);
  const glm::dvec3 way = approach(site, point) - point;
  const double depth = glm::length(way);
  const glm::dvec3 towards = depth > kSame * space_->domain().spacing ? way : site - point;
  if (towards == glm::dvec3{0}) {
    return std::nullopt;
  }
  return squared(point, {glm::normalize(towards), depth});
}

std::optional<WayOut> WetFaces::wayOut(glm::dvec3 point) {
  listWays(point);
  const auto wet = std::ranges::find_if(ways_, [&](const WayOut& way) { return isWet(point, way); });
  if (wet == ways_.end()) {
    return search(point);
  }
  if (wet == ways_.begin()) {
    return *wet;
  }
  const std::optional<WayOut> found = search(point);
  return found && found->depth < wet->depth - kSame * space_->domain().spacing ? *found : *wet;
}

}  // namespace fluxarium::sph
