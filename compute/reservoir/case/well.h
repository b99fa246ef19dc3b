#pragma once

#include <glm/vec2.hpp>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "compute/reservoir/case/phases.h"

namespace fluxarium::reservoir {

inline constexpr double kNoLimit = std::numeric_limits<double>::infinity();

struct Connection {
  int cell = 0;
  double factor = 0;  ///< m^3, as a transmissibility.
  double depth = 0;
  bool open = true;

  bool operator==(const Connection&) const = default;
};

/// What a well is told to do. It flows as fast as the tightest of its limits lets it.
struct Well {
  enum class Status {
    Absent,   ///< Not drilled yet.
    Shut,     ///< Closed at every connection.
    Stopped,  ///< Closed at the surface; layers may still flow into each other.
    Open,
  };

  std::string name;
  glm::ivec2 head{0};  ///< I and J, from 0.
  Status status = Status::Absent;
  bool isInjector = false;
  int phase = kOil;  ///< That it injects, or that a producer is meant for.
  bool crossFlow = true;
  double referenceDepth = 0;            ///< At which its pressure is given.
  double efficiency = 1;                ///< The share of the time that it works.
  std::vector<Connection> connections;  ///< From the top of the bore down; one at most for a cell.

  // Limits in m^3/s, none negative. An injector heeds its own phase's rate and the reservoir rate.
  PerPhase<double> rate{kNoLimit, kNoLimit, kNoLimit};
  double liquidRate = kNoLimit;
  double reservoirRate = kNoLimit;
  double pressureLimit = 0;  ///< A producer's least, an injector's greatest. Finite.
  /// Rates from a history, at the surface. With `matchesVoidage`, their volume in the reservoir is a limit.
  std::optional<PerPhase<double>> observed;
  bool matchesVoidage = false;

  bool operator==(const Well&) const = default;
};

/// How fast Rs or Rv may rise (DRSDT, DRVDT).
struct RiseLimit {
  double rate = kNoLimit;  ///< 1/s
  bool everywhere = true;  ///< Otherwise only in cells that hold both oil and gas.

  bool operator==(const RiseLimit&) const = default;
};

/// What holds for the length of a time step.
struct Conditions {
  /// Every well of the deck, drilled or not, always in the same order; then any others, likewise.
  std::vector<Well> wells;
  std::vector<RiseLimit> rsRise;  ///< For each PVT region, or empty.
  std::vector<RiseLimit> rvRise;

  bool operator==(const Conditions&) const = default;
};

}  // namespace fluxarium::reservoir
