#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "compute/run/arranging_kit.h"
#include "compute/scene/closed_mesh.h"
#include "compute/scene/coverage.h"
#include "compute/scene/cross_section.h"
#include "compute/scene/input_error.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/polyline.h"

namespace fluxarium {
namespace {

bool isClick(const Drafter& drafter, const Drawn& drawn) {
  return glm::distance(drafter.inside(drawn.points.front()), drafter.inside(drawn.points.back())) <
         1.5 * drafter.step();
}

/// A box of that size about `center`, moved as little as brings it within the bounds.
Box3 fitted(const Drafter& drafter, glm::dvec3 center, glm::dvec3 size) {
  const Box3& bounds = drafter.bounds();
  size = glm::min(size, bounds.size());
  const glm::dvec3 low = glm::max(glm::min(drafter.rounded(center - size / 2.0), bounds.max - size), bounds.min);
  return {low, low + size};
}

/// How a mesh is brought into a scene.
struct Fit {
  double scale = 1;
  glm::dvec3 offset{0};
  std::string note;
};

/// It keeps its size if some usual unit makes that a sensible one.
Fit fitOf(const Drafter& drafter, const Drawn& drawn, const Box3& own) {
  const Box3& bounds = drafter.bounds();
  double most = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < drafter.dimensions(); ++axis) {
    most = std::min(most, bounds.size()[axis] / own.size()[axis]);
  }
  Fit fit{.scale = tidyBelow(0.6 * most), .note = "scaled to fit"};
  for (const auto& [scale, unit] : {std::pair{1.0, "metres"}, {0.001, "millimetres"}, {0.01, "centimetres"}}) {
    if (scale <= most && scale * longestSide(own) >= std::max(6 * drafter.step(), longestSide(bounds) / 50)) {
      fit = {.scale = scale, .note = fmt::format("taken to be in {}", unit)};
      break;
    }
  }
  glm::dvec3 center = drawn.points.empty() ? bounds.center() : drawn.points.front();
  if (drafter.up() >= 0) {
    center[drafter.up()] = bounds.min[drafter.up()];
  }
  fit.offset = fitted(drafter, center, fit.scale * own.size()).min - fit.scale * own.min;
  return fit;
}

std::string stemOf(const std::filesystem::path& file) {
  std::string stem = file.stem().string();
  std::ranges::replace_if(
      stem, [](unsigned char c) { return c > 127 || (std::isalnum(c) == 0 && c != '-'); }, '_');
  return stem.empty() ? "mesh" : stem;
}

/// Finer than the step, so that a curve stays smooth.
glm::dvec2 finelyRounded(const Drafter& drafter, glm::dvec2 point) {
  return glm::dvec2{drafter.rounded({10.0 * point, 0})} / 10.0;
}

Alteration crossSectionOf(const Drafter& drafter, const Drawn& drawn, const ClosedMesh& mesh, const Keys& material,
                          const Keys& hole) {
  constexpr std::size_t kMostContours = 64;
  const std::string file = drawn.file.filename().string();
  const glm::dvec3 size = mesh.bounds().size();
  const int across = std::ranges::min({2, 1, 0}, {}, [&](int axis) { return size[axis]; });
  const std::vector<Contour> contours = crossSection(mesh.surface(), across, mesh.bounds().center()[across]);
  Polygon all;
  for (const Contour& contour : contours) {
    all.points.insert(all.points.end(), contour.polygon.points.begin(), contour.polygon.points.end());
  }
  if (boundsOf(Shape{all}).empty()) {
    throw InputError(fmt::format("A 2-D scene takes the cut through a mesh's middle, where {} has nothing.", file));
  }
  const Fit fit = fitOf(drafter, drawn, boundsOf(Solid{Shape{all}}));
  Alteration result;
  std::size_t count = 0;
  for (const Contour& contour : contours) {
    std::vector<glm::dvec2> loop = contour.polygon.points;
    for (glm::dvec2& point : loop) {
      point = finelyRounded(drafter, fit.scale * point + glm::dvec2{fit.offset});
    }
    // From a corner, which the simplified loop needs in any case.
    std::ranges::rotate(loop, std::ranges::min_element(loop, {}, [](glm::dvec2 p) { return std::pair{p.x, p.y}; }));
    loop.push_back(loop.front());
    loop = simplified(loop, drafter.step() / 5);
    loop.pop_back();
    if (loop.size() < 3 || areaOf(Polygon{loop}) < drafter.step() * drafter.step() / 4) {
      continue;
    }
    if (++count > kMostContours) {
      throw InputError(fmt::format("The cut through {} has more than {} parts and holes.", file, kMostContours));
    }
    const std::string stem = stemOf(drawn.file) + (contour.isHole ? "_hole" : "");
    const std::string path = freePath(drafter.scene(), "object", stem, result.edits);
    const Keys shape{{"shape", word("polygon")}, {"points", drafter.points(loop)}};
    result.edits = std::move(result.edits) + editsOf(path, shape + (contour.isHole ? hole : material));
    result.path = result.path.empty() ? path : result.path;
  }
  if (count == 0) {
    throw InputError(fmt::format("The cut through {} is too fine for this scene to resolve.", file));
  }
  result.note = fmt::format("This is the cut through the middle of {}, across {}, {}.", file, "xyz"[across], fit.note);
  return result;
}

}  // namespace

Box3 drawnBox(const Drafter& drafter, const Drawn& drawn) {
  const glm::dvec3 first = drafter.flush(drawn.points.front());
  const Box3 box = including({first, first}, drafter.flush(drawn.points.back()));
  const glm::dvec2 size = glm::max(glm::dvec2{box.size()}, 2 * drafter.step());
  if (isClick(drafter, drawn)) {
    return fitted(drafter, first, {drafter.handy(), drafter.handy(), 0});
  }
  const glm::dvec3 low = glm::min(box.min, drafter.bounds().max - glm::dvec3{size, 0});
  return {low, low + glm::dvec3{size, 0}};
}

Circle drawnCircle(const Drafter& drafter, const Drawn& drawn) {
  const glm::dvec2 center{drafter.inside(drawn.points.front())};
  const double radius = drafter.rounded(glm::distance(center, glm::dvec2{drawn.points.back()}));
  return {center, isClick(drafter, drawn) ? drafter.handy() / 2 : std::max(radius, drafter.step())};
}

std::array<glm::dvec3, 2> drawnLine(const Drafter& drafter, const Drawn& drawn) {
  if (isClick(drafter, drawn)) {
    const Box3 box = fitted(drafter, drawn.points.front(), {0, 2 * drafter.handy(), 0});
    return {box.min, box.max};
  }
  const glm::dvec3 from = drafter.flush(drawn.points.front());
  glm::dvec3 to = drafter.flush(drawn.points.back());
  // A hand is not quite level or plumb when it means to be.
  constexpr double kSlip = 0.04;
  const glm::dvec3 span = glm::abs(to - from);
  to = glm::mix(to, from, glm::lessThan(span, glm::dvec3{kSlip * glm::length(span)}));
  return to == from ? drawnLine(drafter, {.points = {from}}) : std::array{from, to};
}

Keys boxKeys(const Drafter& drafter, const Box3& box) {
  return {{"shape", word("box")}, {"min", drafter.point(box.min)}, {"max", drafter.point(box.max)}};
}

Keys sphereKeys(const Drafter& drafter, glm::dvec3 center, double radius) {
  return {{"shape", word(drafter.dimensions() == 2 ? "circle" : "sphere")},
          {"center", drafter.point(center)},
          {"radius", drafter.length(radius)}};
}

Keys pillarKeys(const Drafter& drafter, const Circle& foot, Range heights) {
  return {{"shape", word("cylinder")},
          {"from", drafter.point({foot.center, heights.min})},
          {"to", drafter.point({foot.center, heights.max})},
          {"radius", drafter.length(foot.radius)}};
}

Keys strokeKeys(const Drafter& drafter, const Drawn& drawn, double width) {
  std::vector<glm::dvec2> points{drawn.points.begin(), drawn.points.end()};
  points = simplified(points, drafter.step());
  for (glm::dvec2& point : points) {
    point = glm::dvec2{drafter.flush({point, 0})};
  }
  points.erase(std::unique(points.begin(), points.end()), points.end());
  points.resize(std::max<std::size_t>(points.size(), 2), glm::dvec2{points.front()});
  return {{"shape", word("path")}, {"points", drafter.points(points)}, {"width", drafter.length(width)}};
}

Alteration drawnMesh(const Drafter& drafter, const Drawn& drawn, const Keys& material, const Keys& hole) {
  if (drawn.file.empty()) {
    throw InputError("Choose a mesh file: STL, OBJ or PLY.");
  }
  const std::filesystem::path file = std::filesystem::absolute(drawn.file);
  const std::shared_ptr<const ClosedMesh> mesh = ClosedMesh::load(file, {});
  if (drafter.dimensions() == 2) {
    return crossSectionOf(drafter, drawn, *mesh, material, hole);
  }
  const Fit fit = fitOf(drafter, drawn, mesh->bounds());
  const Keys shape{{"shape", word("mesh")},
                   {"file", word(file.string())},
                   {"scale", parseValue(fmt::format("{:.3g}", fit.scale))},
                   {"offset", drafter.point(drafter.rounded(100.0 * fit.offset) / 100.0)}};
  Alteration result = drafter.item("object", stemOf(file), shape + material);
  result.note = fmt::format("{} is {}.", file.filename().string(), fit.note);
  return result;
}

}  // namespace fluxarium
