#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// A share of something that falls to one cell.
struct Tap {
  glm::ivec3 cell{0};
  double weight = 0;
};

/// Linear weights of the cells whose `component` surrounds `point`, with images replaced by what they are images of.
/// Zero weights, and the metal walls on `max`, where the field is zero, are left out.
std::vector<Tap> interpolate(const Domain& domain, glm::dvec3 point, Component component);

/// Where one element of an array lies; a point source is its own element 0.
glm::dvec3 elementPosition(const Source& source, int element);

/// The cells in which one element of a current or a port drives `component`, each once. For a unit amplitude, a weight
/// is the current density times a cell's area or volume, or for a hard source E in V/m.
std::vector<Tap> sourceTaps(const Domain& domain, const Source& source, int element, Component component);

}  // namespace fluxarium::fdtd
