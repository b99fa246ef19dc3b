#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/fdtd/monitor/plan.h"
#include "compute/fdtd/wave_model.h"
#include "compute/fdtd/wave_recipes.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

constexpr double kHalfDegree = std::numbers::pi / 360;

/// It can be picked, but only its controls change it.
Movable fixedOf(const Drafter& drafter, const Piece& piece, const Box3& box) {
  Movable movable{.piece = movablePatch(drafter, piece, box).piece};
  movable.piece.movesAlong = glm::bvec3{false};
  movable.piece.grips.clear();
  return movable;
}

Movable movableOf(const Drafter& drafter, const Object& object, bool isLive) {
  const Figure& figure = object.figure;
  const std::string_view other = object.material.hole ? "Vacuum" : "Dielectric";
  const Box3 own = figure.bounds();
  const std::string& shape = drafter.scene().find("object." + object.name + ".shape")->value.text();
  const std::string_view gridded = shape == "map" ? "scan" : "image";
  const Piece piece{
      .path = "object." + object.name,
      .kind = fmt::format("{} {}", object.material.metal ? "Metal" : other,
                          figure.isGridded() ? gridded : nounOf(figure.solid)),
      .icon = "object",
      .isLive = isLive,
      .yields = figure.isGridded() || (own.contains(drafter.bounds().min) && own.contains(drafter.bounds().max))};
  if (figure.heights || shape == "map") {
    Movable fixed = fixedOf(drafter, piece, figure.stencil ? boundsOf(figure.solid) : own);
    fixed.piece.distance = [figure, step = drafter.step()](glm::dvec3 point) { return figure.distance(point, step); };
    return fixed;
  }
  if (shape == "wire") {
    const auto& wire = std::get<Cylinder>(figure.solid);
    return movableLine(drafter, piece, wire.from, wire.to);
  }
  // A sheet keeps its lack of thickness.
  Solid solid = figure.solid;
  if (auto* box = std::get_if<Box3>(&solid)) {
    box->max = glm::mix(box->max, box->min, glm::lessThan(box->size(), glm::dvec3{1e-4 * drafter.step()}));
  }
  return movableOf(drafter, piece, solid, true);
}

/// A grip out along the beam, on the side of the array that faces the middle of the domain.
void addSteeringGrip(const Drafter& drafter, const Source& source, Movable& movable) {
  const glm::dvec3 middle = 0.5 * (source.from + source.to);
  const glm::dvec3 along = glm::normalize(source.to - source.from);
  glm::dvec3 ahead{along.y, -along.x, 0};
  ahead *= glm::dot(drafter.bounds().center() - middle, ahead) < 0 ? -1 : 1;
  const double reach = std::max(glm::distance(source.from, source.to) / 2, drafter.handy());
  const glm::dvec3 tip = middle + reach * (std::cos(source.steer) * ahead + std::sin(source.steer) * along);
  movable.piece.wires.push_back({middle, tip});
  movable.addGrip(tip, drafter.axes(), [=](glm::dvec3 to) {
    const double angle = std::atan2(glm::dot(to - middle, along), std::abs(glm::dot(to - middle, ahead)));
    return Keys{{"steer", Value{formatQuantity(std::round(angle / kHalfDegree) * kHalfDegree, "rad")}}};
  });
}

/// A grip out along a wave's direction, which turns it in whole degrees about z.
void addAimingGrip(const Drafter& drafter, const Source& source, Movable& movable) {
  const glm::dvec3 tip = source.from + 1.5 * drafter.handy() * source.direction;
  movable.piece.wires.push_back({source.from, tip});
  movable.addGrip(tip, {true, true, false}, [=](glm::dvec3 to) {
    const double angle =
        2 * kHalfDegree * std::round(std::atan2(to.y - source.from.y, to.x - source.from.x) / (2 * kHalfDegree));
    const glm::dvec3 way = glm::round(1e4 * glm::dvec3{std::cos(angle), std::sin(angle), 0}) / 1e4 + 0.0;
    return Keys{{"direction", valueOf(way, drafter.dimensions())}};
  });
}

Movable movableOf(const Drafter& drafter, const Source& source, bool isLive) {
  using Kind = Source::Kind;
  constexpr std::array kKinds{"Point source",  "Line source", "Phased array", "Plane wave",
                              "Gaussian beam", "Guided mode", "Port"};
  const Piece piece{.path = "source." + source.name,
                    .kind = kKinds.at(static_cast<std::size_t>(source.kind)),
                    .icon = "source",
                    .isLive = isLive};
  const bool isPoint = source.kind == Kind::Point || source.kind == Kind::PlaneWave || source.kind == Kind::Beam;
  Movable movable =
      isPoint ? movablePoint(drafter, piece, source.from) : movableLine(drafter, piece, source.from, source.to);
  if (source.kind == Kind::PlaneWave) {
    movable.move = {};
    movable.piece.movesAlong = glm::bvec3{false};
  }
  if (source.kind == Kind::PhasedArray && drafter.dimensions() == 2) {
    addSteeringGrip(drafter, source, movable);
  } else if (isPoint && source.kind != Kind::Point) {
    addAimingGrip(drafter, source, movable);
  }
  return movable;
}

/// The faces through which a monitor measures power keep a cell clear of the absorbers and the walls.
Box3 roomOf(const Domain& domain, const Monitor& monitor) {
  const int normal = flatAxisOf(domain, monitor.block);
  Block room = domain.whole();
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    if (monitor.kind != Monitor::Kind::Field && (normal < 0 || axis == normal)) {
      room.low[axis] += domain.absorberCells[axis] + 1;
      room.high[axis] -= domain.absorberCells[axis] + 1;
    }
  }
  return domain.boxOf(room);
}

Movable movableOf(const Drafter& anywhere, const Domain& domain, const Monitor& monitor, bool isLive) {
  const Piece piece{.path = "monitor." + monitor.name, .kind = "Monitor", .icon = "monitor", .isLive = isLive};
  if (monitor.kind == Monitor::Kind::Resonances) {
    return movablePoint(anywhere, piece, monitor.at);
  }
  const Drafter drafter = anywhere.within(roomOf(domain, monitor));
  const Box3 box = domain.boxOf(monitor.block);
  Movable movable = movablePatch(drafter, piece, box);
  movable.piece.distance = {};
  movable.piece.movesAlong = drafter.axes();
  movable.move = [=](glm::dvec3 by) {
    by = drafter.confined(box, by, false);
    return Keys{{"min", drafter.point(box.min + by)}, {"max", drafter.point(box.max + by)}};
  };
  return movable;
}

Movable sliceOf(const Drafter& drafter, const Setup& setup, int axis) {
  const Box3 seen = setup.domain.interior();
  const double at = setup.view.slices.at(axis).at;
  Box3 plane = seen;
  plane.min[axis] = plane.max[axis] = at;
  Movable movable = fixedOf(
      drafter,
      {.path = fmt::format("slice.{}", "xyz"[axis]), .kind = "Slice", .icon = "slice", .isLive = true, .yields = true},
      plane);
  movable.piece.movesAlong[axis] = true;
  const auto keysAt = [=](double place) {
    return Keys{{"at", drafter.length(std::clamp(drafter.rounded(place), seen.min[axis], seen.max[axis]))}};
  };
  movable.move = [=](glm::dvec3 by) { return keysAt(at + by[axis]); };
  movable.addGrip(plane.max, movable.piece.movesAlong, [=](glm::dvec3 to) { return keysAt(to[axis]); });
  return movable;
}

}  // namespace

Arrangement WaveModel::arrangement(const Scene& scene) const {
  const Domain& domain = setup_.domain;
  const Drafter drafter{scene, domain.bounds(), domain.dimensions(), domain.cell, -1};
  Arrangement arrangement{.nudge = drafter.step(), .recipes = recipesFor(drafter, setup_)};
  for (Recipe& recipe : arrangement.recipes) {
    const std::string& icon = recipe.addable.icon;
    const bool needsEmptyRun = (recipe.addable.id == "reflection" || recipe.addable.id == "transmission") &&
                               setup_.solePlaneWave() == nullptr && runsOf(setup_).size() == 1;
    recipe.addable.isLive =
        icon == "probe" || (!hasFixedObjects() && !needsEmptyRun && (icon != "monitor" || !setup_.isPulsed()));
  }
  std::vector<Movable>& movables = arrangement.movables;
  for (int axis = 0; axis < 3; ++axis) {
    if (setup_.view.slices.at(axis).isShown) {
      movables.push_back(sliceOf(drafter, setup_, axis));
    }
  }
  for (const Object& object : setup_.objects) {
    movables.push_back(movableOf(drafter, object, domain.isFlat() && !hasFixedObjects()));
  }
  for (const Monitor& monitor : setup_.monitors) {
    if (monitor.kind != Monitor::Kind::SParameters) {
      movables.push_back(movableOf(drafter, domain, monitor, !measuresPulse()));
    }
  }
  for (const Source& source : setup_.sources) {
    movables.push_back(movableOf(drafter, source, !measuresPulse()));
  }
  for (const Probe& probe : setup_.probes) {
    movables.push_back(movablePoint(
        drafter, {.path = "probe." + probe.name, .kind = "Probe", .icon = "probe", .isLive = true}, probe.at));
  }
  return arrangement;
}

}  // namespace fluxarium::fdtd
