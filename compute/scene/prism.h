#pragma once

#include "compute/scene/box.h"
#include "compute/scene/parameter.h"
#include "compute/scene/triangle_mesh.h"

namespace fluxarium {

/// A closed outline drawn out along z, for drawing. Where the outline crosses itself, its ends are only roughly filled.
TriangleMesh prismOf(std::vector<glm::dvec2> outline, Range heights);

}  // namespace fluxarium
