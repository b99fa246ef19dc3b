#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/run/arranging_kit.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

using MeshPtr = std::shared_ptr<const ClosedMesh>;

constexpr double kPi = std::numbers::pi;

glm::dvec3 unitAlong(int axis) {
  glm::dvec3 unit{0};
  unit[axis] = 1;
  return unit;
}

glm::bvec3 only(int axis) {
  return glm::bvec3{unitAlong(axis)};
}

std::vector<glm::dvec3> ring(glm::dvec3 center, glm::dvec3 u, glm::dvec3 v) {
  constexpr int kChords = 48;
  std::vector<glm::dvec3> points;
  for (int chord = 0; chord <= kChords; ++chord) {
    const double angle = 2 * kPi * (chord % kChords) / kChords;
    points.push_back(center + std::cos(angle) * u + std::sin(angle) * v);
  }
  return points;
}

Wires edgesOf(const Box3& box) {
  Wires wires;
  for (int corner = 0; corner < 8; ++corner) {
    for (const int bit : {1, 2, 4}) {
      const std::vector edge{box.corner(corner), box.corner(corner | bit)};
      if (edge[0] != edge[1] && std::ranges::find(wires, edge) == wires.end()) {
        wires.push_back(edge);
      }
    }
  }
  return wires;
}

Movable shifting(const Drafter& drafter, Piece piece, const Box3& bounds, std::vector<std::string_view> keys,
                 bool mayJut, glm::bvec3 movesAlong) {
  piece.bounds = bounds;
  piece.movesAlong = movesAlong;
  const auto move = [=, path = piece.path, keys = std::move(keys)](glm::dvec3 by) {
    return drafter.shifted(path, keys, drafter.confined(bounds, by * glm::dvec3{movesAlong}, mayJut));
  };
  return {.piece = std::move(piece), .move = move, .aside = drafter.asideOf(bounds, movesAlong)};
}

/// `side` is -1, 0 or 1 along each axis: which faces the grip moves. It lies on the part of the box that is in sight.
void addBoxGrip(const Drafter& drafter, const Box3& box, glm::ivec3 side, Movable& movable) {
  const Box3& bounds = drafter.bounds();
  const Box3 seen{glm::clamp(box.min, bounds.min, bounds.max), glm::clamp(box.max, bounds.min, bounds.max)};
  movable.addGrip(seen.center() + 0.5 * glm::dvec3{side} * seen.size(), glm::bvec3{side}, [=](glm::dvec3 to) {
    Box3 pulled = box;
    to = drafter.inside(to);
    for (int axis = 0; axis < 3; ++axis) {
      if (side[axis] < 0 && to[axis] != seen.min[axis]) {
        pulled.min[axis] = std::min(to[axis], seen.max[axis] - drafter.step());
      } else if (side[axis] > 0 && to[axis] != seen.max[axis]) {
        pulled.max[axis] = std::max(to[axis], seen.min[axis] + drafter.step());
      }
    }
    return Keys{{"min", drafter.point(pulled.min)}, {"max", drafter.point(pulled.max)}};
  });
}

void addFaceGrips(const Drafter& drafter, const Box3& box, Movable& movable) {
  for (int axis = 0; axis < drafter.dimensions(); ++axis) {
    for (const double sign : {-1, 1}) {
      if (box.size()[axis] > 0) {
        addBoxGrip(drafter, box, glm::ivec3{sign * unitAlong(axis)}, movable);
      }
    }
  }
}

Value atLeastAStep(const Drafter& drafter, double length) {
  return drafter.length(std::max(drafter.rounded(length), drafter.step()));
}

void addRadiusGrip(const Drafter& drafter, glm::dvec3 center, glm::dvec3 outwards, double radius, Movable& movable) {
  movable.addGrip(center + radius * outwards, glm::greaterThan(glm::abs(outwards), glm::dvec3{1e-9}),
                  [=](glm::dvec3 to) {
                    return Keys{{"radius", atLeastAStep(drafter, glm::dot(to - center, outwards))}};
                  });
}

/// A grip at each point if they are few, and otherwise at each corner of the box round them.
void addPointGrips(const Drafter& drafter, const std::vector<glm::dvec2>& points, Movable& movable) {
  constexpr std::size_t kMostGrips = 12;
  if (points.size() <= kMostGrips) {
    for (std::size_t index = 0; index < points.size(); ++index) {
      movable.addGrip({points[index], 0}, drafter.axes(), [=](glm::dvec3 to) {
        std::vector<glm::dvec2> pulled = points;
        pulled[index] = glm::dvec2{drafter.flush(to)};
        return Keys{{"points", drafter.points(pulled)}};
      });
    }
    return;
  }
  const Box3 box = boundsOf(Solid{Shape{Polygon{points}}});
  for (int corner = 0; corner < 4; ++corner) {
    movable.addGrip(box.corner(corner), drafter.axes(), [=](glm::dvec3 to) {
      const glm::dvec3 anchor = box.corner(3 - corner);
      std::vector<glm::dvec2> pulled = points;
      for (int axis = 0; axis < 2; ++axis) {
        const double span = box.corner(corner)[axis] - anchor[axis];
        const double shift = drafter.rounded(to[axis] - box.corner(corner)[axis]);
        if (span == 0 || shift == 0) {
          continue;
        }
        const double factor = std::max(1 + shift / span, drafter.step() / std::abs(span));
        for (glm::dvec2& point : pulled) {
          point[axis] = drafter.rounded(10 * (anchor[axis] + factor * (point[axis] - anchor[axis]))) / 10;
        }
      }
      return Keys{{"points", drafter.points(pulled)}};
    });
  }
}

void equip(const Drafter& drafter, const Box& flat, Movable& movable) {
  const Box3 box{{flat.min, 0}, {flat.max, 0}};
  for (const glm::ivec3 side : {glm::ivec3{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}}) {
    addBoxGrip(drafter, box, side, movable);
  }
  addFaceGrips(drafter, box, movable);
}

void equip(const Drafter& drafter, const Circle& circle, Movable& movable) {
  for (const glm::dvec3 outwards : {unitAlong(0), unitAlong(1), -unitAlong(0), -unitAlong(1)}) {
    addRadiusGrip(drafter, {circle.center, 0}, outwards, circle.radius, movable);
  }
}

void equip(const Drafter& drafter, const Polygon& polygon, Movable& movable) {
  addPointGrips(drafter, polygon.points, movable);
}

void equip(const Drafter& drafter, const Ribbon& ribbon, Movable& movable) {
  addPointGrips(drafter, ribbon.points, movable);
}

void equip(const Drafter& drafter, const Arc& arc, Movable& movable) {
  constexpr double kDegree = kPi / 180;
  const glm::dvec3 center{arc.center, 0};
  const auto towards = [](double angle) { return glm::dvec3{std::cos(angle), std::sin(angle), 0}; };
  addRadiusGrip(drafter, center, towards((arc.angles.min + arc.angles.max) / 2), arc.radius, movable);
  for (const bool isStart : {true, false}) {
    const glm::dvec3 end = center + arc.radius * towards(isStart ? arc.angles.min : arc.angles.max);
    movable.addGrip(end, drafter.axes(), [=](glm::dvec3 to) {
      const double angle = kDegree * std::round(std::atan2(to.y - center.y, to.x - center.x) / kDegree);
      const double turned = isStart ? arc.angles.max - angle : angle - arc.angles.min;
      const double span = turned - 2 * kPi * std::floor((turned - kDegree / 2) / (2 * kPi));
      double start = isStart ? arc.angles.max - span : arc.angles.min;
      start -= std::abs(start) > kPi ? 2 * kPi * std::round(start / (2 * kPi)) : 0;
      const auto written = [](double radians) {
        return Value{formatQuantity(std::abs(radians) < 1e-9 ? 0 : radians, "rad", 9)};
      };
      return Keys{{"angles", Value{Value::List{written(start), written(start + std::min(span, 2 * kPi))}}}};
    });
  }
}

void equip(const Drafter& drafter, const Shape& shape, Movable& movable) {
  std::vector<glm::dvec3>& wire = movable.piece.wires.emplace_back();
  for (const glm::dvec2 point : outlineOf(shape)) {
    wire.emplace_back(point, 0);
  }
  wire.push_back(wire.front());
  std::visit([&](const auto& figure) { equip(drafter, figure, movable); }, shape);
}

void equip(const Drafter& drafter, const Box3& box, Movable& movable) {
  movable.piece.wires = edgesOf(box);
  addFaceGrips(drafter, box, movable);
}

void equip(const Drafter& drafter, const Sphere& sphere, Movable& movable) {
  for (int axis = 0; axis < 3; ++axis) {
    movable.piece.wires.push_back(
        ring(sphere.center, sphere.radius * unitAlong(axis), sphere.radius * unitAlong((axis + 1) % 3)));
    addRadiusGrip(drafter, sphere.center, unitAlong(axis), sphere.radius, movable);
  }
}

void equip(const Drafter& drafter, const Cylinder& cylinder, Movable& movable) {
  const glm::dvec3 axis = glm::normalize(cylinder.to - cylinder.from);
  const glm::dvec3 v = glm::normalize(glm::cross(axis, unitAlong(std::abs(axis.x) < 0.5 ? 0 : 1)));
  const glm::dvec3 u = glm::cross(v, axis);
  Wires& wires = movable.piece.wires;
  for (const glm::dvec3 side : {u, v, -u, -v}) {
    wires.push_back({cylinder.from + cylinder.radius * side, cylinder.to + cylinder.radius * side});
  }
  const glm::bvec3 along = glm::greaterThan(glm::abs(axis), glm::dvec3{1e-9});
  for (const bool isFrom : {true, false}) {
    const glm::dvec3 end = isFrom ? cylinder.from : cylinder.to;
    const glm::dvec3 other = isFrom ? cylinder.to : cylinder.from;
    wires.push_back(ring(end, cylinder.radius * u, cylinder.radius * v));
    movable.addGrip(end, along, [=](glm::dvec3 to) {
      const glm::dvec3 pulled = glm::mix(end, drafter.inside(to), along);
      const glm::dvec3 outwards = glm::normalize(end - other);
      const bool isLongEnough = glm::dot(pulled - other, outwards) >= drafter.step();
      return Keys{{isFrom ? "from" : "to", drafter.point(isLongEnough ? pulled : other + drafter.step() * outwards)}};
    });
  }
  addRadiusGrip(drafter, (cylinder.from + cylinder.to) / 2.0, u, cylinder.radius, movable);
}

/// It grows about the middle of its base.
void equip(const Drafter& drafter, const MeshPtr& /*mesh*/, Movable& movable) {
  const Box3 box = movable.piece.bounds;
  const glm::dvec3 base{glm::dvec2{box.center()}, box.min.z};
  const double scale = drafter.scene().find(joinPath(movable.piece.path, "scale"))->value.number();
  const Value::List& given = drafter.scene().find(joinPath(movable.piece.path, "offset"))->value.list();
  const glm::dvec3 offset{given[0].number(), given[1].number(), given[2].number()};
  movable.piece.wires = edgesOf(box);
  movable.addGrip({base.x, base.y, box.max.z}, only(2), [=](glm::dvec3 to) {
    const double rise = drafter.rounded(to.z - box.max.z);
    if (rise == 0) {
      return Keys{};
    }
    const double factor = std::max(1 + rise / box.size().z, 2 * drafter.step() / longestSide(box));
    const double pulled = parseQuantity(formatQuantity(scale * factor, "", 3), "");
    const glm::dvec3 moved = base + pulled / scale * (offset - base);
    return Keys{{"scale", Value{pulled}}, {"offset", drafter.point(drafter.rounded(100.0 * moved) / 100.0)}};
  });
}

/// A scan keeps its own coordinates.
void equip(const Drafter& /*drafter*/, const VoxelsPtr& /*voxels*/, Movable& movable) {
  movable.piece.wires = edgesOf(movable.piece.bounds);
  movable.piece.movesAlong = glm::bvec3{false};
  movable.piece.yields = true;
  movable.move = {};
}

}  // namespace

Movable movableOf(const Drafter& drafter, Piece piece, const Solid& solid, bool mayJut,
                  const std::vector<std::string_view>& carried) {
  std::vector<std::string_view> keys{"min", "max", "center", "points", "from", "to", "offset"};
  keys.insert(keys.end(), carried.begin(), carried.end());
  piece.distance = [solid](glm::dvec3 point) { return signedDistance(solid, point); };
  Movable movable = shifting(drafter, std::move(piece), boundsOf(solid), std::move(keys), mayJut, drafter.axes());
  std::visit([&](const auto& figure) { equip(drafter, figure, movable); }, solid);
  return movable;
}

Movable movablePoint(const Drafter& drafter, Piece piece, glm::dvec3 at) {
  piece.wires = {{at}};
  return shifting(drafter, std::move(piece), {at, at}, {"at"}, false, drafter.axes());
}

Movable movableLine(const Drafter& drafter, Piece piece, glm::dvec3 from, glm::dvec3 to) {
  piece.wires = {{from, to}};
  Movable movable =
      shifting(drafter, std::move(piece), including({from, from}, to), {"from", "to"}, false, drafter.axes());
  for (const bool isFrom : {true, false}) {
    movable.addGrip(isFrom ? from : to, drafter.axes(), [=](glm::dvec3 place) {
      const glm::dvec3 end = drafter.inside(place);
      const bool isLongEnough = glm::distance(end, isFrom ? to : from) > drafter.step() / 2;
      return isLongEnough ? Keys{{isFrom ? "from" : "to", drafter.point(end)}} : Keys{};
    });
  }
  return movable;
}

Movable movablePatch(const Drafter& drafter, Piece piece, const Box3& patch) {
  const glm::bvec3 along = glm::greaterThan(patch.size(), glm::dvec3{0});
  piece.wires = edgesOf(patch);
  piece.distance = [patch](glm::dvec3 point) { return signedDistance(Solid{patch}, point); };
  Movable movable = shifting(drafter, std::move(piece), patch, {}, false, along);
  // Either corner may have been left to its default.
  movable.move = [=](glm::dvec3 by) {
    by = drafter.confined(patch, by * glm::dvec3{along}, false);
    return Keys{{"min", drafter.point(patch.min + by)}, {"max", drafter.point(patch.max + by)}};
  };
  addFaceGrips(drafter, patch, movable);
  return movable;
}

std::string_view nounOf(const Solid& solid) {
  constexpr std::array<std::string_view, std::variant_size_v<Shape>> kShapes{"box", "disc", "polygon", "arc", "wall"};
  constexpr std::array<std::string_view, std::variant_size_v<Solid>> kSolids{"",         "box",  "ball",
                                                                             "cylinder", "mesh", "scan"};
  const auto* shape = std::get_if<Shape>(&solid);
  return shape != nullptr ? kShapes.at(shape->index()) : kSolids.at(solid.index());
}

}  // namespace fluxarium
