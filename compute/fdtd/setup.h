#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/fdtd/grid/domain.h"
#include "compute/fdtd/matter/figure.h"
#include "compute/fdtd/matter/material.h"
#include "compute/fdtd/view/view_field.h"

namespace fluxarium::fdtd {

struct Object {
  std::string name;
  Figure figure;
  Material material;
  bool isBackground = false;  ///< It stays in the run that reflection and transmission are measured against.

  bool operator==(const Object&) const = default;
};

struct Source {
  enum class Kind { Point, Line, PhasedArray, PlaneWave, Beam, Mode, Port };
  enum class Waveform { Sine, Pulse };

  std::string name;
  Kind kind = Kind::Point;
  std::vector<Component> components{Component::Ez};  ///< Those that a current drives.
  glm::dvec3 from{0};                                ///< A point source lies here, and a beam sets out from here.
  glm::dvec3 to{0};
  bool tapered = false;  ///< Half a cosine along a line or an array.
  int elements = 1;      ///< Each has a signal of its own. A line counts as one.
  double steer = 0;      ///< rad, from broadside towards `to`.

  /// The nodes that hold a plane wave, the face that a beam or a mode sets out from, or the edges of a port.
  Block block;
  glm::dvec3 direction{1, 0, 0};     ///< Of unit length: that of a wave, or of a port from `from` to `to`.
  glm::dvec3 polarization{0, 0, 1};  ///< Of a wave's E, likewise.
  double refractiveIndex = 1;        ///< Of what a plane wave or a beam sets out in.
  double waist = 0;                  ///< Where a beam's amplitude is down to 1/e.
  double focus = 0;                  ///< From `from` to the waist.
  int mode = 1;
  double resistance = 0;

  Waveform waveform = Waveform::Sine;
  double frequency = 0;  ///< Hz; the centre of a pulse's band.
  double bandwidth = 0;  ///< Hz, between the points where a pulse's spectrum is down to a tenth.
  double phase = 0;
  double rampPeriods = 0;
  double amplitude = 0;
  bool hard = false;

  bool operator==(const Source&) const = default;

  bool isCurrent() const { return kind <= Kind::PhasedArray; }
  /// The axis that `direction` is nearest to.
  int axis() const {
    const glm::dvec3 size = glm::abs(direction);
    if (size.x >= size.y && size.x >= size.z) {
      return 0;
    }
    return size.y >= size.z ? 1 : 2;
  }
  /// +1 or -1 along that.
  int heading() const { return direction[axis()] > 0 ? 1 : -1; }
};

struct Probe {
  std::string name;
  Component component = Component::Ez;
  glm::dvec3 at{0};

  bool operator==(const Probe&) const = default;
};

struct Monitor {
  enum class Kind { Flux, Reflection, Transmission, CrossSection, FarField, Field, Resonances, SParameters };

  std::string name;
  Kind kind = Kind::Flux;
  Block block;
  std::vector<double> frequencies;
  Component component = Component::Ez;  ///< Of a field.
  double angleStep = 0;                 ///< Of a far field, rad.
  double refractiveIndex = 1;           ///< Of what lies round a far field.
  int mode = 0;                         ///< The guided mode whose share is wanted too, if any.
  glm::dvec3 at{0};                     ///< Of resonances.
  Range band;

  bool operator==(const Monitor&) const = default;
};

/// A plane of a 3-D grid that is drawn.
struct Slice {
  double at = 0;
  bool isShown = false;
};

struct View {
  ViewField field;
  double averagingTime = 0;  ///< s
  std::array<Slice, 3> slices;
  double haze = 0;  ///< How opaque the volume is drawn, from 0 to 1.
  double azimuth = 0;
  double elevation = 0;
};

/// A plane of nodes.
struct Cut {
  int axis = 0;
  int node = 0;

  bool operator==(const Cut&) const = default;
};

/// Everything that a scene says about the waves.
struct Setup {
  Domain domain;
  std::vector<Object> objects;
  std::vector<Source> sources;
  std::vector<Probe> probes;
  std::vector<Monitor> monitors;
  View view;
  std::optional<double> decay;  ///< The share of its peak energy at which the run ends.
  /// Makes a straight guide of a flat scene: all of it is filled as this cut is.
  std::optional<Cut> straightened;

  /// The source, if it is a plane wave and there is no other.
  const Source* solePlaneWave() const {
    return sources.size() == 1 && sources.front().kind == Source::Kind::PlaneWave ? &sources.front() : nullptr;
  }
  bool isPulsed() const { return !sources.empty() && sources.front().waveform == Source::Waveform::Pulse; }
  /// That of the first source, or else one with twenty cells to a wavelength.
  double frequency() const { return sources.empty() ? kSpeedOfLight / (20 * domain.cell) : sources.front().frequency; }
};

}  // namespace fluxarium::fdtd
