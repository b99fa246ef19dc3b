#pragma once

#include "compute/fdtd/grid/physics.h"
#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// An edge in a dispersive material.
struct PoleEdge {
  Place place = 0;
  Place firstState = 0;  ///< Its E of the step before, and then P and J of each pole.
  int firstPole = 0;
  int poles = 0;
  float gain = 0;  ///< V/m lost for each that the polarization gains.
};

/// An edge at a slanted interface.
struct CoupledEdge {
  Place index = 0;
  int axis = 0;
  /// With the next axis and then with the one after it, at the edge's start and at its end.
  float couplings[2][2] = {};
};

/// A setup's materials on its stored cells, in host memory.
struct Media {
  std::vector<RowRuns> rows;
  std::vector<Run> runs;
  int rowsInPlane = 0;
  std::vector<PoleEdge> poleEdges;
  std::vector<PoleStep> poleSteps;
  Place poleStates = 0;
  std::vector<CoupledEdge> coupledEdges;

  MediumMap map() const { return {rows.data(), runs.data(), rowsInPlane}; }
};

Media rasterize(const Setup& setup, int threads = 1);

/// About how much memory the poles of a setup take.
double poleBytesOf(const Setup& setup);

}  // namespace fluxarium::fdtd
