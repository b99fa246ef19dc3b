#pragma once

namespace fluxarium::fdtd {

inline constexpr double kSpeedOfLight = 299792458.0;                             // m/s
inline constexpr double kMu0 = 1.25663706212e-6;                                 // H/m
inline constexpr double kEpsilon0 = 1 / (kMu0 * kSpeedOfLight * kSpeedOfLight);  // F/m
inline constexpr double kImpedance0 = kMu0 * kSpeedOfLight;                      // ohm

}  // namespace fluxarium::fdtd
