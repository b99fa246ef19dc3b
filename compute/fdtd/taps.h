#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// A share of something that falls to one cell.
struct Tap {
  int i = 0;
  int j = 0;
  double weight = 0;
};

/// Bilinear weights of the cells whose `component` surrounds `point`. Zero weights, and the walls on `max`, where the
/// field is zero, are left out.
std::vector<Tap> interpolate(const Domain& domain, glm::dvec2 point, Component component = Component::Ez);

/// Where one element of an array lies; a point source is its own element 0.
glm::dvec2 elementPosition(const Source& source, int element);

/// The nodes that one element of a source acts on, each once. For a unit amplitude, a weight is the current through
/// the node's cell in A, or for a hard source Ez in V/m.
std::vector<Tap> sourceTaps(const Domain& domain, const Source& source, int element);

}  // namespace fluxarium::fdtd
