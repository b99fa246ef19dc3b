#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/fdtd/wave_model.h"
#include "compute/run/arranging_kit.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

using Gesture = Addable::Gesture;

constexpr double kHalfDegree = std::numbers::pi / 360;

Keys metal() {
  return {{"material", word("metal")}};
}

Keys vacuum() {
  return {{"material", word("vacuum")}};
}

Keys glass() {
  return {{"material.permittivity", Value{2.25}}};
}

Movable movableOf(const Drafter& drafter, const Object& object) {
  const std::string_view other = object.material.hole ? "Vacuum" : "Dielectric";
  const Box domain{glm::dvec2{drafter.bounds().min}, glm::dvec2{drafter.bounds().max}};
  const Box own = boundsOf(object.shape);
  return movableOf(drafter,
                   {.path = "object." + object.name,
                    .kind = fmt::format("{} {}", object.material.metal ? "Metal" : other, nounOf(object.shape)),
                    .icon = "object",
                    .isLive = true,
                    .yields = own.contains(domain.min) && own.contains(domain.max)},
                   object.shape, true);
}

/// A grip out along the beam, on the side of the array that faces the middle of the domain.
void addSteeringGrip(const Drafter& drafter, const Source& source, Movable& movable) {
  const glm::dvec3 middle{0.5 * (source.from + source.to), 0};
  const glm::dvec3 along{glm::normalize(source.to - source.from), 0};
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

Movable movableOf(const Drafter& drafter, const Source& source) {
  constexpr std::array kKinds{"Point source", "Line source", "Phased array"};
  const Piece piece{.path = "source." + source.name,
                    .kind = kKinds.at(static_cast<std::size_t>(source.kind)),
                    .icon = "source",
                    .isLive = true};
  if (source.kind == Source::Kind::Point) {
    return movablePoint(drafter, piece, {source.from, 0});
  }
  Movable movable = movableLine(drafter, piece, {source.from, 0}, {source.to, 0});
  if (source.kind == Source::Kind::PhasedArray) {
    addSteeringGrip(drafter, source, movable);
  }
  return movable;
}

/// A new source is in tune with the first, or else has twenty cells to a wavelength.
double frequencyFor(const Setup& setup) {
  return setup.sources.empty() ? parseQuantity(formatQuantity(kSpeedOfLight / (20 * setup.domain.cell), "Hz", 2), "Hz")
                               : setup.sources.front().frequency;
}

Value hertz(double frequency) {
  return Value{formatQuantity(frequency, "Hz", 9)};
}

/// A third of a ring, which faces the centre from where the drag ended.
Keys dishKeys(const Drafter& drafter, const Drawn& drawn) {
  const Circle circle = drawnCircle(drafter, drawn);
  const glm::dvec3 way = drawn.points.back() - drawn.points.front();
  const double middle = 5 * std::round(std::atan2(way.y, way.x) * 36 / std::numbers::pi);
  return {{"shape", word("arc")},
          {"center", drafter.point({circle.center, 0})},
          {"radius", drafter.length(circle.radius)},
          {"width", drafter.length(3 * drafter.step())},
          {"angles", Value{Value::List{word(fmt::format("{}°", middle - 60)), word(fmt::format("{}°", middle + 60))}}}};
}

Keys prismKeys(const Drafter& drafter, const Drawn& drawn) {
  const Box3 box = drawnBox(drafter, drawn);
  const std::vector<glm::dvec2> corners{box.corner(0), box.corner(1), {drafter.rounded(box.center().x), box.max.y}};
  return {{"shape", word("polygon")}, {"points", drafter.points(corners)}};
}

void addObjects(const Drafter& drafter, std::vector<Recipe>& recipes) {
  const auto box = [=](const Drawn& drawn) { return boxKeys(drafter, drawnBox(drafter, drawn)); };
  const auto disc = [=](const Drawn& drawn) {
    const Circle circle = drawnCircle(drafter, drawn);
    return sphereKeys(drafter, {circle.center, 0}, circle.radius);
  };
  const auto add = [&](Addable addable, std::string_view stem, const std::function<Keys(const Drawn&)>& shape,
                       const Keys& material) {
    recipes.push_back({std::move(addable),
                       [=](const Drawn& drawn) { return drafter.item("object", stem, shape(drawn) + material); }});
  };
  add(
      {"wall", "Wall", "piece_wall", "Draw a metal wall with the pointer.", Gesture::Stroke}, "wall",
      [=](const Drawn& drawn) { return strokeKeys(drafter, drawn, 3 * drafter.step()); }, metal());
  add({"metal_box", "Metal box", "piece_box", "Drag from corner to corner.", Gesture::Box}, "box", box, metal());
  add({"metal_disc", "Metal disc", "piece_disc", "Drag from the centre to the rim.", Gesture::Circle}, "disc", disc,
      metal());
  add(
      {"mirror", "Curved mirror", "piece_arc", "Drag from the centre of the curve to the mirror.", Gesture::Circle},
      "mirror", [=](const Drawn& drawn) { return dishKeys(drafter, drawn); }, metal());
  add({"glass_box", "Glass box", "piece_box", "Drag from corner to corner.", Gesture::Box}, "slab", box, glass());
  add({"glass_disc", "Glass disc", "piece_disc", "Drag from the centre to the rim.", Gesture::Circle}, "lens", disc,
      glass());
  add(
      {"prism", "Glass prism", "piece_prism", "Drag a box, in which the prism stands.", Gesture::Box}, "prism",
      [=](const Drawn& drawn) { return prismKeys(drafter, drawn); }, glass());
  add({"opening", "Opening", "piece_hole", "Drag a box to cut it out of what is there.", Gesture::Box}, "opening", box,
      vacuum());
  recipes.push_back({{"mesh", "Mesh", "piece_mesh", "Choose a mesh, whose cross-section becomes metal.", Gesture::File},
                     [=](const Drawn& drawn) { return drawnMesh(drafter, drawn, metal(), vacuum()); }});
}

void addInstruments(const Drafter& drafter, double frequency, std::vector<Recipe>& recipes) {
  const auto at = [=](const Drawn& drawn) { return Keys{{"at", drafter.point(drafter.inside(drawn.points.back()))}}; };
  const auto line = [=](const Drawn& drawn, bool isArray) {
    const auto [from, to] = drawnLine(drafter, drawn);
    Keys keys{{"kind", word(isArray ? "phased_array" : "line")},
              {"from", drafter.point(from)},
              {"to", drafter.point(to)},
              {"frequency", hertz(frequency)}};
    if (isArray) {
      // No more than half a wavelength apart, so that there is one beam.
      const double gaps = std::ceil(2 * glm::distance(from, to) * frequency / kSpeedOfLight);
      keys.push_back({"elements", Value{std::clamp(gaps + 1, 2.0, 1024.0)}});
    }
    return drafter.item("source", isArray ? "array" : "line", keys);
  };
  const Keys pulse{{"waveform", word("pulse")},
                   {"band", Value{Value::List{hertz(0.5 * frequency), hertz(1.5 * frequency)}}}};
  recipes.push_back(
      {{"source", "Point source", "source", "Click where it is to radiate from."}, [=](const Drawn& drawn) {
         return drafter.item("source", "source", at(drawn) + Keys{{"frequency", hertz(frequency)}});
       }});
  recipes.push_back({{"pulse", "Pulse", "piece_pulse", "Click to send out one pulse from there."},
                     [=](const Drawn& drawn) { return drafter.item("source", "pulse", at(drawn) + pulse); }});
  recipes.push_back({{"line", "Line source", "piece_line", "Drag from end to end.", Gesture::Line},
                     [=](const Drawn& drawn) { return line(drawn, false); }});
  recipes.push_back({{"array", "Phased array", "piece_array", "Drag from end to end.", Gesture::Line},
                     [=](const Drawn& drawn) { return line(drawn, true); }});
  recipes.push_back({{"probe", "Probe", "probe", "Click where the field is to be read."},
                     [=](const Drawn& drawn) { return drafter.item("probe", "probe", at(drawn)); }});
}

}  // namespace

Arrangement WaveModel::arrangement(const Scene& scene) const {
  const Box bounds = setup_.domain.bounds();
  const Drafter drafter{scene, {{bounds.min, 0}, {bounds.max, 0}}, 2, setup_.domain.cell, -1};
  Arrangement arrangement{.nudge = drafter.step()};
  addObjects(drafter, arrangement.recipes);
  addInstruments(drafter, frequencyFor(setup_), arrangement.recipes);
  for (Recipe& recipe : arrangement.recipes) {
    recipe.addable.isLive = true;
  }
  for (const Object& object : setup_.objects) {
    arrangement.movables.push_back(movableOf(drafter, object));
  }
  for (const Source& source : setup_.sources) {
    arrangement.movables.push_back(movableOf(drafter, source));
  }
  for (const Probe& probe : setup_.probes) {
    arrangement.movables.push_back(movablePoint(
        drafter, {.path = "probe." + probe.name, .kind = "Probe", .icon = "probe", .isLive = true}, {probe.at, 0}));
  }
  return arrangement;
}

}  // namespace fluxarium::fdtd
