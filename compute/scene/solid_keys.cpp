#include <fmt/core.h>

#include <array>

#include "compute/scene/input_error.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/mesh_scale.h"
#include "compute/scene/shape_keys.h"
#include "compute/scene/solid.h"

namespace fluxarium {
namespace {

using shape_key::kCoordinates;
using shape_key::kTurn;

/// A flat shape's key as a solid has it. Without `help`, it keeps its own.
constexpr Declaration restarting(Declaration key, std::string_view help = {}) {
  key.takesEffect = TakesEffect::AfterRestart;
  key.help = help.empty() ? key.help : help;
  return key;
}

constexpr Declaration place(std::string_view key, std::string_view label, std::string_view help,
                            std::string_view initial = {}) {
  return restarting(
      {.key = key, .label = label, .kind = Kind::Point, .unit = "m", .initial = initial, .range = kCoordinates}, help);
}

constexpr Declaration kShape{
    .key = "shape",
    .label = "Shape",
    .kind = Kind::Choice,
    .choices = "box|sphere|cylinder|mesh|circle|polygon|arc|path",
    .takesEffect = TakesEffect::AfterRestart,
    .help =
        "A box needs min and max; a sphere, center and radius; a cylinder, from, to and radius; a mesh, file. A 2-D "
        "scene has boxes, circles (or spheres), polygons (points), arcs (center, radius, width and angles) and "
        "paths (points and width). Whatever reaches past the domain is clipped.",
};
constexpr Declaration kMin = restarting(shape_key::kMin, "The corner of a box with the lowest coordinates.");
constexpr Declaration kMax = restarting(shape_key::kMax, "The corner of a box with the highest coordinates.");
constexpr Declaration kCenter = restarting(shape_key::kCenter, "The centre of a sphere, a circle or an arc.");
constexpr Declaration kRadius =
    restarting(shape_key::kRadius, "The radius of a sphere, a cylinder, a circle or an arc's centre line.");
constexpr Declaration kFrom = place("from", "One end", "The centre of one flat end of a cylinder.");
constexpr Declaration kTo = place("to", "Other end", "The centre of its other end.");
constexpr Declaration kFile{
    .key = "file",
    .label = "Mesh file",
    .kind = Kind::Text,
    .takesEffect = TakesEffect::AfterRestart,
    .help = "A watertight STL, OBJ or PLY mesh. The path starts from the scene file's folder.",
};
constexpr Declaration kScale{
    .key = "scale",
    .label = "Scale",
    .initial = "1",
    .range = {1e-9, 1e9},
    .scale = Scale::Logarithmic,
    .takesEffect = TakesEffect::AfterRestart,
    .help = "Metres for each unit of the mesh file: 0.001 for millimetres.",
};
constexpr Declaration kRotate{
    .key = "rotate",
    .label = "Rotation",
    .kind = Kind::Point,
    .unit = "rad",
    .initial = "[0, 0, 0]",
    .range = {-kTurn, kTurn},
    .takesEffect = TakesEffect::AfterRestart,
    .help = "Turns a mesh about its file's origin: anticlockwise about x, then about y, then about z.",
};
constexpr Declaration kOffset =
    place("offset", "Offset", "Where the mesh file's origin lies in the scene.", "[0, 0, 0]");
constexpr Declaration kPoints = restarting(shape_key::kPoints);
constexpr Declaration kWidth = restarting(shape_key::kWidth);
constexpr Declaration kAngles = restarting(shape_key::kAngles);

constexpr std::array kSolidKeys{&kShape, &kMin,   &kMax,    &kCenter, &kRadius, &kFrom,  &kTo,
                                &kFile,  &kScale, &kRotate, &kOffset, &kPoints, &kWidth, &kAngles};

constexpr FigureKeys kFigureKeys{&kMin, &kMax, &kCenter, &kRadius, &kPoints, &kWidth, &kAngles};

Cylinder readCylinder(const Section& section, const Box3& domain) {
  const ReadOptions inDomain{.slider = travelOver(domain, 3)};
  const Cylinder cylinder{section.vector(kFrom, 3, inDomain), section.vector(kTo, 3, inDomain),
                          section.number(kRadius, lengthWithin(domain))};
  if (longestSide(including({cylinder.from, cylinder.from}, cylinder.to)) < shape_key::kLengths.min) {
    section.fail(kTo, "the cylinder has no length: from and to are the same point");
  }
  return cylinder;
}

Solid readMesh(const Section& section, const Box3& domain, double resolution) {
  const std::filesystem::path path = section.file(kFile);
  const double scale = section.number(kScale);
  const glm::dvec3 angles = section.vector(kRotate, 3, {.slider = {{-kTurn / 2, kTurn / 2}}});
  const Placement placement{scale, angles, section.vector(kOffset, 3, {.slider = travelOver(domain, 3)})};
  std::shared_ptr<const ClosedMesh> mesh;
  try {
    mesh = ClosedMesh::load(path, placement);
  } catch (const InputError& error) {
    section.fail(kFile, error.what());
  }
  if (const ScaleFault fault = judgeScale(*mesh, placement, section.has(kScale), domain, resolution);
      !fault.message.empty()) {
    const std::string message = fmt::format("{}: {}", path.filename().string(), fault.message);
    if (fault.fatal) {
      section.fail(kFile, message);
    }
    section.warn(kFile, message);
  }
  // Read again for a slider that suits the mesh.
  const double filling = scale * longestSide(domain) / longestSide(mesh->bounds());
  section.number(kScale, {.slider = {{filling / 100, filling * 2}}});
  return mesh;
}

}  // namespace

std::span<const Declaration* const> solidKeys() {
  return kSolidKeys;
}

Solid readSolid(const Section& section, const Box3& domain, int dimensions, double resolution) {
  const std::string shape = section.text(kShape, {.shown = false});
  if (dimensions == 2) {
    if (shape == "cylinder" || shape == "mesh") {
      section.fail(kShape, fmt::format(R"(a {} needs a 3-D scene, but this one is 2-D: use "{}", or give the domain )"
                                       "three coordinates",
                                       shape, shape == "mesh" ? "polygon" : "circle"));
    }
    return readFigure(section, shape == "sphere" ? "circle" : shape, kFigureKeys, domain, 2);
  }
  if (shape == "box") {
    return readBox(section, kFigureKeys, domain, 3);
  }
  if (shape == "sphere") {
    return Sphere{section.vector(kCenter, 3, {.slider = travelOver(domain, 3)}),
                  section.number(kRadius, lengthWithin(domain))};
  }
  if (shape == "cylinder") {
    return readCylinder(section, domain);
  }
  if (shape == "mesh") {
    return readMesh(section, domain, resolution);
  }
  section.fail(kShape,
               fmt::format(R"("{}" is flat, but the scene is 3-D: use "box", "sphere", "cylinder" or "mesh")", shape));
}

}  // namespace fluxarium
