#pragma once

#include "compute/scene/triangle_mesh.h"

namespace fluxarium {

/// The closed shells of a mesh as a file holds it, each welded and facing out of the solid, whatever the file's
/// winding. A shell that lies wholly inside another bounds a cavity. Faces between parts that share their corners are
/// dropped, and small holes closed. Throws InputError, with the cause alone, if the mesh is open or encloses nothing.
std::vector<TriangleMesh> closedShells(const TriangleMesh& loose);

}  // namespace fluxarium
