#include "compute/fdtd/view/scenery.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/fdtd/drive/launch.h"
#include "compute/fdtd/drive/taps.h"
#include "compute/scene/prism.h"

namespace fluxarium::fdtd {
namespace {

using Style = Outline::Style;
using Line = std::array<glm::dvec3, 2>;

std::vector<Line> edgesOf(const Box3& box) {
  std::vector<Line> edges;
  for (int corner = 0; corner < 8; ++corner) {
    for (const int bit : {1, 2, 4}) {
      const Line edge{box.corner(corner), box.corner(corner | bit)};
      if (edge[0] != edge[1] && std::ranges::find(edges, edge) == edges.end()) {
        edges.push_back(edge);
      }
    }
  }
  return edges;
}

/// A plane wave shows as the face that most of it comes in by.
std::vector<Line> linesOf(const Domain& domain, const Source& source) {
  if (source.kind == Source::Kind::PlaneWave) {
    const Box3 face = domain.boxOf(faceOf(source.block, source.axis(), -source.heading()));
    const Box3 seen = domain.interior();
    return edgesOf({glm::max(face.min, seen.min), glm::min(face.max, seen.max)});
  }
  if (source.kind == Source::Kind::Beam) {
    const glm::dvec3 across =
        source.waist * (domain.isFlat() ? glm::cross(source.direction, {0, 0, 1}) : source.polarization);
    return {{source.from - across, source.from + across}};
  }
  return source.kind == Source::Kind::Point || source.kind == Source::Kind::PhasedArray
             ? std::vector<Line>{}
             : std::vector<Line>{{source.from, source.to}};
}

bool hasPlace(const Domain& domain, const Monitor& monitor) {
  return monitor.kind != Monitor::Kind::SParameters && monitor.block != domain.inner();
}

/// Where a monitor is a single point.
std::optional<glm::dvec3> pointOf(const Domain& domain, const Monitor& monitor) {
  if (monitor.kind == Monitor::Kind::Resonances) {
    return monitor.at;
  }
  return monitor.block.low == monitor.block.high ? std::optional{domain.worldFromCells(monitor.block.low)}
                                                 : std::nullopt;
}

void addObject(const Object& object, std::vector<Outline>& outlines) {
  const Style clear = object.material.hole ? Style::Hole : Style::Translucent;
  const Style style = object.material.metal ? Style::Opaque : clear;
  const Figure& figure = object.figure;
  if (!figure.stencil) {
    outlines.push_back({object.name, style, outlineOf(*figure.shape())});
    return;
  }
  const Box frame = flat(figure.bounds());
  for (const Contour& contour : figure.stencil->contours()) {
    // More would take longer to draw than a frame may.
    constexpr std::size_t kMostOutlines = 400;
    if (outlines.size() < kMostOutlines) {
      Outline& outline =
          outlines.emplace_back(Outline{object.name, contour.isHole ? Style::Hole : style, contour.polygon.points});
      for (glm::dvec2& point : outline.points) {
        point = frame.min + point / glm::dvec2{figure.stencil->size()} * frame.size();
      }
    }
  }
}

void addAbsorber(const Domain& domain, std::vector<Outline>& outlines) {
  const auto [low, high] = flat(domain.interior());
  if (domain.absorberCells.x > 0) {
    outlines.push_back({.style = Style::Boundary, .points = {low, {low.x, high.y}}});
    outlines.push_back({.style = Style::Boundary, .points = {{high.x, low.y}, high}});
  }
  if (domain.absorberCells.y > 0) {
    outlines.push_back({.style = Style::Boundary, .points = {low, {high.x, low.y}}});
    outlines.push_back({.style = Style::Boundary, .points = {{low.x, high.y}, high}});
  }
}

Outline outlineOf(const Domain& domain, const Source& source) {
  if (const std::vector<Line> lines = linesOf(domain, source); !lines.empty()) {
    return {source.name, Style::SourceLine, {lines.front()[0], lines.front()[1]}};
  }
  Outline outline{source.name, Style::Source};
  for (int element = 0; element < source.elements; ++element) {
    outline.points.emplace_back(elementPosition(source, element));
  }
  return outline;
}

Outline outlineOf(const Domain& domain, const Monitor& monitor) {
  if (const std::optional<glm::dvec3> point = pointOf(domain, monitor)) {
    return {monitor.name, Style::Probe, {*point}};
  }
  const Box3 box = domain.boxOf(monitor.block);
  if (flatAxisOf(domain, monitor.block) >= 0) {
    return {monitor.name, Style::Monitor, {box.min, box.max}};
  }
  return {monitor.name, Style::Monitor, {box.corner(2), box.corner(0), box.corner(1), box.corner(3), box.corner(2)}};
}

/// A wire or a sheet is thickened until it shows, also where a slice runs through it. Null if nothing of it is in
/// sight.
std::shared_ptr<const TriangleMesh> meshOf(const Figure& figure, const Domain& domain) {
  const double least = std::max(0.25 * domain.cell, 0.002 * glm::length(domain.interior().size()));
  const auto thickened = [&](Range range) {
    const double lack = std::max(0.0, 0.5 * (0.5 * least - range.max + range.min));
    return Range{range.min - lack, range.max + lack};
  };
  if (figure.heights) {
    return std::make_shared<const TriangleMesh>(
        prismOf(fluxarium::outlineOf(*figure.shape()), thickened(*figure.heights)));
  }
  if (const auto* cylinder = std::get_if<Cylinder>(&figure.solid)) {
    return surfaceOf(Solid{Cylinder{cylinder->from, cylinder->to, std::max(cylinder->radius, least)}});
  }
  std::optional<Box3> box = figure.asBox();
  for (int axis = 0; box && axis < 3; ++axis) {
    const Range own = thickened({box->min[axis], box->max[axis]});
    box->min[axis] = std::max(own.min, domain.interior().min[axis]);
    box->max[axis] = std::min(own.max, domain.interior().max[axis]);
    if (box->min[axis] >= box->max[axis]) {
      return nullptr;
    }
  }
  return surfaceOf(box ? Solid{*box} : figure.solid);
}

}  // namespace

std::vector<Outline> outlinesOf(const Setup& setup) {
  const Domain& domain = setup.domain;
  std::vector<Outline> outlines;
  for (const Object& object : setup.objects) {
    addObject(object, outlines);
  }
  addAbsorber(domain, outlines);
  for (const Monitor& monitor : setup.monitors) {
    if (hasPlace(domain, monitor)) {
      outlines.push_back(outlineOf(domain, monitor));
    }
  }
  for (const Source& source : setup.sources) {
    outlines.push_back(outlineOf(domain, source));
  }
  for (const Probe& probe : setup.probes) {
    outlines.push_back({probe.name, Style::Probe, {probe.at}});
  }
  return outlines;
}

Space spaceOf(const Setup& setup) {
  const Domain& domain = setup.domain;
  Space space{.bounds = domain.interior()};
  space.meshes.push_back({.style = MeshLayer::Style::Glass, .mesh = surfaceOf(Solid{space.bounds})});
  for (const Object& object : setup.objects) {
    const bool isSolid = object.material.metal || object.material.permittivityAt(setup.frequency()).real() < 0;
    if (auto mesh = meshOf(object.figure, domain)) {
      space.meshes.push_back(
          {object.name, isSolid ? MeshLayer::Style::Fixed : MeshLayer::Style::Clear, std::move(mesh)});
    }
  }
  const auto addLines = [&](LineLayer::Style style, const std::vector<Line>& lines) {
    LineLayer& layer = space.lines.emplace_back(LineLayer{style});
    for (const Line& line : lines) {
      layer.ends.insert(layer.ends.end(), {line[0], line[1]});
    }
  };
  for (const Source& source : setup.sources) {
    addLines(LineLayer::Style::Source, linesOf(domain, source));
    if (source.kind != Source::Kind::PlaneWave) {
      space.markers.push_back({source.name, 0.5 * (source.from + source.to)});
    }
  }
  for (const Monitor& monitor : setup.monitors) {
    if (const std::optional<glm::dvec3> point = pointOf(domain, monitor); point && hasPlace(domain, monitor)) {
      space.markers.push_back({monitor.name, *point});
    } else if (hasPlace(domain, monitor)) {
      addLines(LineLayer::Style::Monitor, edgesOf(domain.boxOf(monitor.block)));
    }
  }
  for (const Probe& probe : setup.probes) {
    space.markers.push_back({probe.name, probe.at});
  }
  return space;
}

}  // namespace fluxarium::fdtd
