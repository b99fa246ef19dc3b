#include "compute/fdtd/read/read_wave.h"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "compute/fdtd/drive/guided_mode.h"
#include "compute/fdtd/drive/launch.h"
#include "compute/fdtd/read/places.h"
#include "compute/fdtd/read/source_keys.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

constexpr double kSquare = 1e-9;  ///< A unit vector with less than this along an axis is square to it.

glm::dvec3 readUnitVector(const Section& section, const Declaration& key, const Domain& domain, glm::dvec3 initial,
                          bool shown = true) {
  const glm::dvec3 vector =
      section.vector(key, domain.dimensions(),
                     {.initial = valueOf(initial, domain.dimensions()), .slider = {{-1, 1}}, .shown = shown});
  if (glm::length(vector) < 1e-30) {
    section.fail(key, "points nowhere: all its coordinates are zero");
  }
  return glm::normalize(vector);
}

void readHeading(const Section& section, const Domain& domain, Source& source) {
  source.direction = readUnitVector(section, key::kDirection, domain, {1, 0, 0});
  const glm::dvec3 up{0, 0, 1};
  if (domain.isFlat()) {
    source.polarization = domain.polarization == Polarization::TM ? up : glm::cross(up, source.direction);
    return;
  }
  const bool isUpright = glm::length(glm::cross(up, source.direction)) < 1e-6;
  const glm::dvec3 given =
      readUnitVector(section, key::kWavePolarization, domain, isUpright ? glm::dvec3{1, 0, 0} : up);
  const glm::dvec3 across = given - glm::dot(given, source.direction) * source.direction;
  if (glm::length(across) < 1e-6) {
    section.fail(key::kWavePolarization, "lies along the direction, but E must point across the wave's way");
  }
  source.polarization = glm::normalize(across);
}

/// Beside a wall a plane wave must be its own image.
void requireFitsWalls(const Section& section, const Domain& domain, const Source& source, int axis) {
  const char name = "xyz"[axis];
  if (std::abs(source.direction[axis]) > kSquare) {
    section.fail(key::kDirection,
                 fmt::format("must be square to {0}, whose ends are no absorber; or set domain.boundary.{0} "
                             "to \"pml\"",
                             name));
  }
  const double across = std::abs(source.polarization[axis]);
  const Wall wall = domain.walls.at(axis);
  if ((wall == Wall::Metal && across < 1 - kSquare) || (wall == Wall::Magnetic && across > kSquare)) {
    section.fail(
        fmt::format("a plane wave cannot run between {} walls unless its {} is square to them; make "
                    "domain.boundary.{} \"periodic\"",
                    wall == Wall::Metal ? "metal" : "magnetic", wall == Wall::Metal ? "E" : "H", name));
  }
}

/// The nodes of an axis-aligned line between two points.
Block readLine(const Section& section, const Domain& domain, Source& source, std::string_view what) {
  const glm::ivec3 from = domain.nearestNode(readPosition(section, key::kFrom, domain));
  const glm::ivec3 to = domain.nearestNode(readPosition(section, key::kTo, domain));
  const glm::ivec3 differ = glm::notEqual(from, to);
  if (differ.x + differ.y + differ.z != 1) {
    section.fail(key::kTo, fmt::format(from == to ? fmt::runtime("{} must be at least a cell long")
                                                  : fmt::runtime("{} must lie along an axis"),
                                       what));
  }
  source.from = domain.worldFromCells(from);
  source.to = domain.worldFromCells(to);
  return {glm::min(from, to), glm::max(from, to)};
}

void requireRoom(const Section& section, const Declaration& key, const Domain& domain, const Source& source) {
  const int axis = source.axis();
  const int node = source.block.low[axis];
  if (node <= domain.absorberCells[axis] || node >= domain.cells[axis] - domain.absorberCells[axis]) {
    section.fail(key, fmt::format("the wave must set out at least a cell from the {} along {}",
                                  domain.absorberCells[axis] > 0 ? "absorber" : "wall", "xyz"[axis]));
  }
}

}  // namespace

void readPlaneWave(const Section& section, const Setup& setup, Source& source) {
  const Domain& domain = setup.domain;
  readHeading(section, domain, source);
  const int main = source.axis();
  const bool isAlongAxis = std::abs(source.direction[main]) > 1 - kSquare;
  if (domain.walls.at(main) == Wall::Periodic) {
    section.fail(key::kDirection, fmt::format("a plane wave cannot travel along {}, which is periodic", "xyz"[main]));
  }
  Block most = domain.inner(1);
  Block usual = domain.inner(2);
  bool isChannel = isAlongAxis;
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    if (domain.absorberCells[axis] > 0) {
      isChannel = isChannel && axis == main;
    } else if (axis != main || !isAlongAxis) {
      requireFitsWalls(section, domain, source, axis);
    } else {
      most.low[axis] += 1;
      most.high[axis] -= 1;
      usual.low[axis] += 2;
      usual.high[axis] -= 2;
    }
  }
  source.block = readBlock(section, key::kWaveMin, key::kWaveMax, domain, usual);
  source.block = {glm::max(source.block.low, most.low), glm::min(source.block.high, most.high)};
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    if (domain.absorberCells[axis] == 0 && axis != main) {
      source.block.low[axis] = 0;
      source.block.high[axis] = domain.cells[axis];
    } else if (source.block.low[axis] >= source.block.high[axis]) {
      section.fail(key::kWaveMax,
                   fmt::format("the wave's box has no room along {} clear of the absorber", "xyz"[axis]));
    }
  }
  const Box3 entry = domain.boxOf(faceOf(source.block, main, -source.heading()));
  source.from = source.to = entry.center();
  // With walls on all sides, it may run on into whatever ends the channel: a substrate, or a mirror.
  if (isChannel && !section.has(source.heading() > 0 ? key::kWaveMax : key::kWaveMin)) {
    (source.heading() > 0 ? source.block.high : source.block.low)[main] = source.heading() > 0 ? domain.cells[main] : 0;
  }
  source.refractiveIndex = clearIndexAt(section, setup, source.from, "the face that a plane wave comes in by");
  warnIfCrossed(section, key::kKind, setup, source.block, "where the plane wave does not light it as it should");
}

void readBeam(const Section& section, const Setup& setup, Source& source) {
  const Domain& domain = setup.domain;
  source.from = source.to = readPosition(section, key::kAt, domain);
  readHeading(section, domain, source);
  source.refractiveIndex = clearIndexAt(section, setup, source.from, "the start of a beam");
  const double size = glm::length(domain.bounds().size());
  const double wavelength = kSpeedOfLight / (source.frequency * source.refractiveIndex);
  source.waist = section.number(key::kWaist, {.slider = {{wavelength / 2, std::max(size / 4, wavelength)}}});
  source.focus = section.number(key::kFocus, {.slider = {{-size / 4, size}}});
  if (source.waist < 0.999 * wavelength) {
    section.warn(key::kWaist,
                 fmt::format("is under a wavelength of {}; the beam will be wider than that, and some of it "
                             "will go backwards",
                             formatQuantity(wavelength, "m", 3)));
  }
  source.block = domain.whole();
  source.block.low[source.axis()] = source.block.high[source.axis()] = domain.nearestNode(source.from)[source.axis()];
  requireRoom(section, key::kAt, domain, source);
}

void readMode(const Section& section, const Setup& setup, Source& source) {
  const Domain& domain = setup.domain;
  if (!domain.isFlat()) {
    section.fail(key::kKind, R"(a guided mode needs a 2-D scene; in 3-D, feed the guide with a "port" or a "point")");
  }
  source.block = readLine(section, domain, source, "the line across a guide");
  glm::dvec3 along{0};
  along[flatAxisOf(domain, source.block)] = 1;
  source.direction = readUnitVector(section, key::kDirection, domain, along, false);
  if (std::abs(glm::dot(source.direction, along)) < 1 - kSquare) {
    section.fail(key::kDirection, "must be square to the line across the guide");
  }
  requireRoom(section, key::kFrom, domain, source);
  source.mode = section.integer(key::kMode, {.slider = {{1, 6}}});
  if (!GuideSection{Filling{setup}, domain, launchSheetsOf(domain, source).front()}.mode(source.frequency,
                                                                                         source.mode)) {
    section.fail(
        source.mode > 1 ? key::kMode : key::kFrom,
        fmt::format("at {} nothing across this line guides a mode {}; it must cross a core and reach well into what "
                    "lies on both sides",
                    formatQuantity(source.frequency, "Hz"), source.mode));
  }
}

void readPort(const Section& section, const Setup& setup, Source& source) {
  const Domain& domain = setup.domain;
  if (domain.isFlat()) {
    section.fail(key::kKind, "a port needs a 3-D scene, but the domain has two coordinates");
  }
  source.block = readLine(section, domain, source, "a port");
  source.direction = glm::normalize(source.to - source.from);
  source.components = {electric(source.axis())};
  source.resistance = section.number(key::kResistance, {.slider = {{5, 1000}}});
  for (const int axis : {(source.axis() + 1) % 3, (source.axis() + 2) % 3}) {
    if (source.block.low[axis] % domain.cells[axis] == 0) {
      section.fail(key::kFrom, "a port cannot lie in a face of the domain");
    }
  }
  for (const Source& other : setup.sources) {
    const glm::ivec3 shared =
        glm::min(other.block.high, source.block.high) - glm::max(other.block.low, source.block.low);
    if (other.kind == Source::Kind::Port && shared == glm::abs(shared) && shared != glm::ivec3{0}) {
      section.fail(key::kFrom, fmt::format("overlaps the port \"{}\"", other.name));
    }
  }
}

}  // namespace fluxarium::fdtd
