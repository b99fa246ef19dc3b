#pragma once

#include "compute/fdtd/setup.h"

// What fills the space round a point. Lengths that are called reaches are in cells.
namespace fluxarium::fdtd {

/// Topmost first.
using Objects = std::vector<const Object*>;

struct Surroundings {
  Objects edges;                    ///< Those whose surface may lie within reach.
  const Object* beneath = nullptr;  ///< What fills all that is within reach where none of those does; null for vacuum.
  double clearCells = 0;            ///< If there are no edges: how far away all this still holds.

  const Material& ground() const;
};

Surroundings survey(const Objects& objects, glm::dvec3 point, double reach, const Domain& domain);

/// Whether the E along `axis` whose middle is at `point` is shorted. In TM it is if metal that later objects leave in
/// sight lies within half a cell; otherwise, if such metal meets the square through the point that the edge pierces.
/// Either moves a face to the nearest nodes, and leaves no gap in a sheet or a wire, however thin.
bool isShorted(const Surroundings& surroundings, glm::dvec3 point, int axis, const Domain& domain);

/// The materials in some space, metal aside.
struct Mixture {
  std::vector<std::pair<const Material*, double>> shares;  ///< In cells.
  glm::dvec3 normal{0};                                    ///< Of the interface between them, if they differ.

  /// Takes in what fills `window`.
  void add(const Surroundings& surroundings, const Box3& window, const Domain& domain);
};

}  // namespace fluxarium::fdtd
