#pragma once

#include "compute/scene/shape.h"
#include "compute/scene/triangle_mesh.h"

namespace fluxarium {

struct Contour {
  Polygon polygon;
  bool isHole = false;
};

/// Where a watertight mesh meets the plane square to `axis` at `level`, along the other two axes in their order. The
/// largest comes first, so that each covers those that it lies in.
std::vector<Contour> crossSection(const TriangleMesh& mesh, int axis, double level);

}  // namespace fluxarium
