#include "compute/fdtd/wave_recipes.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

using Gesture = Addable::Gesture;

Keys metal() {
  return {{"material", word("metal")}};
}

Keys vacuum() {
  return {{"material", word("vacuum")}};
}

Keys glass() {
  return {{"material.permittivity", Value{2.25}}};
}

/// A new source is in tune with the first, or else has twenty cells to a wavelength.
double frequencyFor(const Setup& setup) {
  return setup.sources.empty() ? parseQuantity(formatQuantity(kSpeedOfLight / (20 * setup.domain.cell), "Hz", 2), "Hz")
                               : setup.sources.front().frequency;
}

Value hertz(double frequency) {
  return Value{formatQuantity(frequency, "Hz", 9)};
}

/// Monitors need all sources to be of one waveform.
Keys signalFor(const Setup& setup) {
  if (setup.monitors.empty() || !setup.isPulsed()) {
    return {{"frequency", hertz(frequencyFor(setup))}};
  }
  const Source& first = setup.sources.front();
  return {{"waveform", word("pulse")},
          {"band", Value{Value::List{hertz(first.frequency - first.bandwidth / 2),
                                     hertz(first.frequency + first.bandwidth / 2)}}}};
}

/// Clear of absorbers and walls.
Block clearBlockOf(const Domain& domain) {
  const glm::ivec3 inset = glm::min(2 * domain.axes(), (domain.inner().high - domain.inner().low) / 2);
  return {domain.inner().low + inset, domain.inner().high - inset};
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

void addFlatObjects(const Drafter& drafter, std::vector<Recipe>& recipes) {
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

/// They stand on the plane that they are drawn on, about as high as they are wide.
void addSolids(const Drafter& drafter, std::vector<Recipe>& recipes) {
  const auto box = [=](const Drawn& drawn, bool isFlat) {
    Box3 block = drawnBox(drafter, drawn);
    block.max.z += isFlat ? 0 : std::min(block.size().x, block.size().y);
    return boxKeys(drafter, block);
  };
  const auto ball = [=](const Drawn& drawn) {
    return sphereKeys(drafter, drafter.inside(drawn.points.front()), drawnCircle(drafter, drawn).radius);
  };
  for (const auto& [name, material] : {std::pair{std::string{"Metal"}, metal()}, {"Glass", glass()}}) {
    const std::string id = name == "Metal" ? "metal" : "glass";
    recipes.push_back(
        {{id + "_box", name + " box", "piece_box", "Drag from corner to corner.", Gesture::Box},
         [=, keys = material](const Drawn& drawn) { return drafter.item("object", "box", box(drawn, false) + keys); }});
    recipes.push_back(
        {{id + "_ball", name + " ball", "piece_disc", "Drag from the centre to the rim.", Gesture::Circle},
         [=, keys = material](const Drawn& drawn) { return drafter.item("object", "ball", ball(drawn) + keys); }});
  }
  recipes.push_back({{"sheet", "Metal sheet", "piece_baffle", "Drag from corner to corner.", Gesture::Box},
                     [=](const Drawn& drawn) { return drafter.item("object", "sheet", box(drawn, true) + metal()); }});
  recipes.push_back(
      {{"wire", "Wire", "piece_wall", "Drag from end to end.", Gesture::Line}, [=](const Drawn& drawn) {
         const auto [from, to] = drawnLine(drafter, drawn);
         const Keys ends{{"shape", word("wire")}, {"from", drafter.point(from)}, {"to", drafter.point(to)}};
         return drafter.item("object", "wire", ends + metal());
       }});
  recipes.push_back({{"mesh", "Mesh", "piece_mesh", "Choose a mesh, which becomes metal.", Gesture::File},
                     [=](const Drawn& drawn) { return drawnMesh(drafter, drawn, metal(), vacuum()); }});
}

void addInstruments(const Drafter& drafter, const Setup& setup, std::vector<Recipe>& recipes) {
  const double frequency = frequencyFor(setup);
  const Keys signal = signalFor(setup);
  const auto at = [=](const Drawn& drawn) { return Keys{{"at", drafter.point(drafter.inside(drawn.points.back()))}}; };
  const auto line = [=](const Drawn& drawn, bool isArray) {
    const auto [from, to] = drawnLine(drafter, drawn);
    Keys keys{
        {"kind", word(isArray ? "phased_array" : "line")}, {"from", drafter.point(from)}, {"to", drafter.point(to)}};
    if (isArray) {
      // No more than half a wavelength apart, so that there is one beam.
      const double gaps = std::ceil(2 * glm::distance(from, to) * frequency / kSpeedOfLight);
      keys.push_back({"elements", Value{std::clamp(gaps + 1, 2.0, 1024.0)}});
    }
    return drafter.item("source", isArray ? "array" : "line", keys + signal);
  };
  const Box3 room = setup.domain.boxOf(clearBlockOf(setup.domain));
  const Keys pulse{{"waveform", word("pulse")},
                   {"band", Value{Value::List{hertz(0.5 * frequency), hertz(1.5 * frequency)}}}};
  recipes.push_back({{"source", "Point source", "source", "Click where it is to radiate from."},
                     [=](const Drawn& drawn) { return drafter.item("source", "source", at(drawn) + signal); }});
  if (setup.monitors.empty()) {
    recipes.push_back({{"pulse", "Pulse", "piece_pulse", "Click to send out one pulse from there."},
                       [=](const Drawn& drawn) { return drafter.item("source", "pulse", at(drawn) + pulse); }});
  }
  recipes.push_back({{"line", "Line source", "piece_line", "Drag from end to end.", Gesture::Line},
                     [=](const Drawn& drawn) { return line(drawn, false); }});
  recipes.push_back({{"array", "Phased array", "piece_array", "Drag from end to end.", Gesture::Line},
                     [=](const Drawn& drawn) { return line(drawn, true); }});
  recipes.push_back(
      {{"beam", "Gaussian beam", "piece_beam", "Drag from where it starts to where it is narrowest.", Gesture::Line},
       [=](const Drawn& drawn) {
         const auto [from, to] = drawnLine(drafter, drawn);
         const glm::dvec3 way = glm::round(1000.0 * glm::normalize(to - from)) / 1000.0;
         return drafter.item("source", "beam",
                             Keys{{"kind", word("gaussian_beam")},
                                  {"at", drafter.point(glm::clamp(from, room.min, room.max))},
                                  {"direction", valueOf(way, drafter.dimensions())},
                                  {"waist", drafter.length(drafter.rounded(1.5 * kSpeedOfLight / frequency))},
                                  {"focus", drafter.length(drafter.rounded(glm::distance(from, to)))}} +
                                 signal);
       }});
  recipes.push_back({{"probe", "Probe", "probe", "Click where the field is to be read."},
                     [=](const Drawn& drawn) { return drafter.item("probe", "probe", at(drawn)); }});
}

void addMonitors(const Drafter& drafter, const Setup& setup, std::vector<Recipe>& recipes) {
  const Box3 room = setup.domain.boxOf(clearBlockOf(setup.domain));
  // In 3-D a line stands for the upright rectangle over it.
  const auto across = [=](const Drawn& drawn, const char* kind) {
    auto [from, to] = drawnLine(drafter, drawn);
    const int flatAxis = std::abs(to.x - from.x) < std::abs(to.y - from.y) ? 0 : 1;
    Box3 box{glm::min(from, to), glm::max(from, to)};
    box.min[flatAxis] = box.max[flatAxis] =
        std::clamp(drafter.rounded(box.center()[flatAxis]), room.min[flatAxis], room.max[flatAxis]);
    box.min.z = room.min.z;
    box.max.z = room.max.z;
    return drafter.item("monitor", kind,
                        {{"kind", word(kind)}, {"min", drafter.point(box.min)}, {"max", drafter.point(box.max)}});
  };
  for (const auto& [kind, label] :
       {std::pair{"flux", "Power through a line"}, {"reflection", "Reflection"}, {"transmission", "Transmission"}}) {
    recipes.push_back({{kind, label, "monitor", "Drag a line across the wave's way.", Gesture::Line},
                       [=, kind = kind](const Drawn& drawn) { return across(drawn, kind); }});
  }
  const auto addWhole = [&](const char* kind, const char* label) {
    recipes.push_back({{kind, label, "monitor", "Click anywhere; it takes in the whole scene."}, [=](const Drawn&) {
                         return drafter.item("monitor", kind, {{"kind", word(kind)}});
                       }});
  };
  addWhole("field", "Amplitude and phase");
  if (setup.domain.absorberCells * setup.domain.axes() == setup.domain.absorberCells.x * setup.domain.axes() &&
      setup.domain.absorberCells.x > 0) {
    addWhole("far_field", "Far field");
    if (setup.solePlaneWave() != nullptr) {
      addWhole("cross_section", "Cross-section");
    }
  }
  if (setup.isPulsed()) {
    recipes.push_back({{"resonances", "Resonances", "monitor", "Click where the ringing is to be listened to."},
                       [=](const Drawn& drawn) {
                         return drafter.item("monitor", "modes",
                                             {{"kind", word("resonances")},
                                              {"at", drafter.point(drafter.inside(drawn.points.back()))}});
                       }});
  }
}

}  // namespace

std::vector<Recipe> recipesFor(const Drafter& drafter, const Setup& setup) {
  std::vector<Recipe> recipes;
  (setup.domain.isFlat() ? addFlatObjects : addSolids)(drafter, recipes);
  addInstruments(drafter, setup, recipes);
  if (!setup.sources.empty()) {
    addMonitors(drafter, setup, recipes);
  }
  for (Recipe& recipe : recipes) {
    recipe.addable.planeZ = drafter.rounded(setup.domain.interior().center().z);
  }
  return recipes;
}

}  // namespace fluxarium::fdtd
