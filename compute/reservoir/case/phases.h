#pragma once

#include <array>

namespace fluxarium::reservoir {

// A phase in the reservoir, or the component that it is at the surface.
inline constexpr int kWater = 0;
inline constexpr int kOil = 1;
inline constexpr int kGas = 2;
inline constexpr int kPhases = 3;

template <class T>
using PerPhase = std::array<T, kPhases>;

/// What a deck's fluids consist of. At least two phases are present.
struct Phases {
  PerPhase<bool> has{};
  bool dissolvedGas = false;
  bool vaporisedOil = false;
};

inline constexpr double kGravity = 9.80665;  // m/s^2
inline constexpr double kDay = 86400;        // s
inline constexpr double kBar = 1e5;          // Pa

}  // namespace fluxarium::reservoir
