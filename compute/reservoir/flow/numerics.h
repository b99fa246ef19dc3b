#pragma once

#include "compute/reservoir/case/phases.h"

namespace fluxarium::reservoir {

/// Where the Rs and Rv that cross a face come from.
enum class FaceRatios {
  Upwind,
  Mean,  ///< Of its two cells, weighted by their bulk volumes.
};

struct Numerics {
  double firstStep = kDay;  ///< s
  double longestStep = 365 * kDay;
  double shortestStep = 1e-6 * kDay;  ///< A step that fails at this length ends the run.
  /// The most that a cell's equations may be out at the end of a step, as a share of its pore volume.
  double tolerance = 1e-2;
  int mostIterations = 16;  ///< Of Newton's method, before a step is cut.
  FaceRatios faceRatios = FaceRatios::Upwind;

  bool operator==(const Numerics&) const = default;
};

}  // namespace fluxarium::reservoir
