#pragma once

#include <numbers>

#include "compute/scene/parameter.h"

namespace fluxarium {

// The keys of [view] that every solver has for its 3-D scenes.

/// With no `initial`, the solver works one out.
constexpr Declaration eyeAzimuthKey(std::string_view initial = {}) {
  return {.key = "azimuth",
          .label = "Azimuth",
          .unit = "rad",
          .initial = initial,
          .initialNote = initial.empty() ? "suits the grid" : "",
          .range = {-2 * std::numbers::pi, 2 * std::numbers::pi},
          .help = "In 3-D, where the eye starts: its angle round the upright axis, from +x towards +y."};
}

constexpr Declaration eyeElevationKey(std::string_view initial = {}) {
  Declaration key = eyeAzimuthKey(initial);
  key.key = "elevation";
  key.label = "Elevation";
  key.range = {-std::numbers::pi / 2, std::numbers::pi / 2};
  key.help = "The eye's angle above the horizon.";
  return key;
}

}  // namespace fluxarium
