#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>

#include "compute/mapping/solver/map_model.h"
#include "compute/run/arranging_kit.h"

namespace fluxarium::mapping {
namespace {

using Gesture = Addable::Gesture;

// Above the floor, in metres.
constexpr double kTableHeight = 0.75;
constexpr double kEyeHeight = 1.4;

Movable movableOf(const Drafter& drafter, const RoomObject& object) {
  std::string kind{nounOf(object.solid)};
  kind.front() = static_cast<char>(std::toupper(kind.front()));
  return movableOf(drafter, {.path = "object." + object.name, .kind = kind, .icon = "object"}, object.solid, false,
                   {"motion.center"});
}

/// Its grip is what it looks at.
Movable movableOf(const Drafter& drafter, const std::string& name, const Waypoint& waypoint) {
  Movable movable = movablePoint(
      drafter, {.path = "waypoint." + name, .kind = "Waypoint", .icon = "waypoint", .isLive = true}, waypoint.at);
  const glm::dvec3 ahead = drafter.handy() / 2 * glm::normalize(waypoint.lookAt - waypoint.at);
  movable.piece.wires.push_back({waypoint.at, waypoint.at + ahead});
  movable.keepsCopyNext = true;
  movable.addGrip(waypoint.lookAt, drafter.axes(), [=](glm::dvec3 to) {
    return Keys{{"look_at", drafter.point(drafter.inside(to))}};
  });
  return movable;
}

std::vector<Recipe> recipesFor(const Drafter& drafter) {
  const Box3 room = drafter.bounds();
  const double floor = room.min.z;
  const double table = floor + std::min(kTableHeight, room.size().z / 2);
  const double eye = floor + std::min(kEyeHeight, 0.8 * room.size().z);
  const auto box = [=](const Drawn& drawn) {
    Box3 drawnOut = drawnBox(drafter, drawn);
    drawnOut.min.z = floor;
    drawnOut.max.z = table;
    return drafter.item("object", "box", boxKeys(drafter, drawnOut));
  };
  const auto partition = [=](const Drawn& drawn) {
    const auto [from, to] = drawnLine(drafter, drawn);
    const int across = std::abs(to.x - from.x) < std::abs(to.y - from.y) ? 0 : 1;
    Box3 slab{{glm::min(glm::dvec2{from}, glm::dvec2{to}), floor}, {glm::max(glm::dvec2{from}, glm::dvec2{to}), eye}};
    slab.min[across] = drafter.rounded(slab.center()[across]) - drafter.step();
    slab.max[across] = slab.min[across] + 2 * drafter.step();
    return drafter.item("object", "screen", boxKeys(drafter, slab));
  };
  const auto column = [=](const Drawn& drawn) {
    return drafter.item("object", "column", pillarKeys(drafter, drawnCircle(drafter, drawn), {floor, room.max.z}));
  };
  const auto ball = [=](const Drawn& drawn) {
    const Circle circle = drawnCircle(drafter, drawn);
    return drafter.item("object", "ball", sphereKeys(drafter, {circle.center, floor + circle.radius}, circle.radius));
  };
  const auto waypoint = [=](const Drawn& drawn) {
    const glm::dvec3 at{glm::dvec2{drafter.inside(drawn.points.front())}, eye};
    const glm::dvec3 end = drafter.inside(drawn.points.back());
    const bool isClick = glm::distance(glm::dvec2{at}, glm::dvec2{end}) < 1.5 * drafter.step();
    const glm::dvec3 target{glm::dvec2{isClick ? drafter.inside(room.center()) : end}, table};
    return drafter.item("waypoint", "waypoint", {{"at", drafter.point(at)}, {"look_at", drafter.point(target)}});
  };
  const std::string rim = "Drag from the centre to the rim, on the floor.";
  return {
      {{"box", "Box", "piece_box", "Drag out its base on the floor.", Gesture::Box, floor}, box},
      {{"screen", "Screen", "piece_baffle", "Drag along the floor from end to end.", Gesture::Line, floor}, partition},
      {{"column", "Column", "piece_pillar", rim, Gesture::Circle, floor}, column},
      {{"ball", "Ball", "piece_disc", rim, Gesture::Circle, floor}, ball},
      {{"mesh", "Mesh", "piece_mesh", "Choose a mesh to stand on the floor.", Gesture::File, floor},
       [=](const Drawn& drawn) { return drawnMesh(drafter, drawn, {}, {}); }},
      {{"waypoint", "Waypoint", "waypoint", "Drag on the floor from where the camera stands to where it looks.",
        Gesture::Line, floor},
       waypoint}};
}

}  // namespace

Arrangement MapModel::arrangement(const Scene& scene) const {
  if (!setup_.room) {
    return {.refusal = fmt::format("{} shows what a camera saw, so there is nothing in it to add to or move.",
                                   setup_.recording ? "A recording" : "A stored map")};
  }
  if (setup_.view.up != glm::ivec3{0, 0, 1}) {
    return {.refusal = "The room is on its side. Set map.up to auto to arrange it."};
  }
  const RoomSetup& room = *setup_.room;
  const Drafter drafter{scene, room.bounds, 3, setup_.map.voxelSize, 2};
  Arrangement arrangement{.nudge = drafter.step(), .recipes = recipesFor(drafter)};
  for (const RoomObject& object : std::span{room.objects}.last(itemNames(scene.document.entries(), "object").size())) {
    arrangement.movables.push_back(movableOf(drafter, object));
  }
  const std::vector<std::string> stops = itemNames(scene.document.entries(), "waypoint");
  for (std::size_t index = 0; index < stops.size(); ++index) {
    arrangement.movables.push_back(movableOf(drafter, stops[index], room.tour[index]));
  }
  return arrangement;
}

}  // namespace fluxarium::mapping
