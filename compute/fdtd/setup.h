#pragma once

#include <glm/common.hpp>
#include <string>
#include <vector>

#include "compute/fdtd/constants.h"
#include "compute/fdtd/view_field.h"
#include "compute/scene/shape.h"

namespace fluxarium::fdtd {

/// Ez node (i, j) lies at origin + (i, j) * cell. The nodes on all four edges are metal.
struct Domain {
  glm::dvec2 origin{0};
  double cell = 0;
  glm::ivec2 cells{0};
  glm::ivec2 absorberCells{0};  ///< At each end of each axis; 0 leaves the metal wall bare.
  double courant = 0;
  Box asked;  ///< The scene's bounds, before they were rounded to whole cells.

  double timeStep() const { return courant * cell / kSpeedOfLight; }
  double cellCount() const { return static_cast<double>(cells.x) * cells.y; }
  Box bounds() const { return {origin, origin + glm::dvec2{cells} * cell}; }
  /// What the absorber leaves of the bounds.
  Box interior() const {
    return {origin + glm::dvec2{absorberCells} * cell, origin + glm::dvec2{cells - absorberCells} * cell};
  }
  glm::dvec2 cellsFromWorld(glm::dvec2 point) const { return (point - origin) / cell; }
  /// Ties go up, whichever way rounding error leans.
  glm::dvec2 nearestNode(glm::dvec2 point) const {
    return origin + glm::floor(cellsFromWorld(point) + 0.500001) * cell;
  }
};

struct Material {
  bool metal = false;
  double permittivity = 1;  ///< Relative.
  double conductivity = 0;  ///< S/m
  bool hole = false;        ///< Vacuum by name, which is drawn as the absence of an object.

  bool operator==(const Material&) const = default;
};

struct Object {
  std::string name;
  Shape shape;
  Material material;

  bool operator==(const Object&) const = default;
};

struct Source {
  enum class Kind { Point, Line, PhasedArray };
  enum class Waveform { Sine, Pulse };

  std::string name;
  Kind kind = Kind::Point;
  glm::dvec2 from{0};  ///< A point source lies here.
  glm::dvec2 to{0};
  bool tapered = false;  ///< Half a cosine along a line or an array.
  int elements = 1;      ///< Each has a signal of its own. A line counts as one.
  double steer = 0;      ///< rad, from broadside towards `to`.

  Waveform waveform = Waveform::Sine;
  double frequency = 0;  ///< Hz; the centre of a pulse's band.
  double bandwidth = 0;  ///< Hz, between the points where a pulse's spectrum is down to a tenth.
  double phase = 0;
  double rampPeriods = 0;
  double amplitude = 0;  ///< A, A/m on a line, or V/m if hard.
  bool hard = false;

  bool operator==(const Source&) const = default;
};

enum class Component { Ez, Hx, Hy };

struct Probe {
  std::string name;
  Component component = Component::Ez;
  glm::dvec2 at{0};
};

/// Everything that a scene says about the waves.
struct Setup {
  Domain domain;
  std::vector<Object> objects;
  std::vector<Source> sources;
  std::vector<Probe> probes;
  ViewField field = ViewField::Ez;
  double averagingTime = 0;  ///< s
};

}  // namespace fluxarium::fdtd
