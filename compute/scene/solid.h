#pragma once

#include <memory>
#include <variant>

#include "compute/scene/shape.h"
#include "compute/scene/triangle_mesh.h"

namespace fluxarium {

struct Sphere {
  glm::dvec3 center{0};
  double radius = 0;
};

/// `from` and `to` are the centres of its flat ends.
struct Cylinder {
  glm::dvec3 from{0};
  glm::dvec3 to{0};
  double radius = 0;
};

/// A watertight mesh with a search tree over it.
class ClosedMesh;
class VoxelSolid;
using VoxelsPtr = std::shared_ptr<const VoxelSolid>;

/// A region of a scene of two or three dimensions. A Shape, which is flat, pays no heed to z. Boxes are Box3 in 3-D
/// and a Shape's Box in 2-D.
using Solid = std::variant<Shape, Box3, Sphere, Cylinder, std::shared_ptr<const ClosedMesh>, VoxelsPtr>;

/// The distance from `point` to the surface, negative inside.
double signedDistance(const Solid& solid, glm::dvec3 point);
/// The unit vector along which that distance grows.
glm::dvec3 outwardNormal(const Solid& solid, glm::dvec3 point);
/// The same as a negative distance, but faster for a mesh or voxels.
bool contains(const Solid& solid, glm::dvec3 point);
Box3 boundsOf(const Solid& solid);
/// For a Shape, its area.
double volumeOf(const Solid& solid);
bool isBox(const Solid& solid);
/// The surface, fine enough to draw. Null for a Shape.
std::shared_ptr<const TriangleMesh> surfaceOf(const Solid& solid);

/// The keys that readSolid reads.
std::span<const Declaration* const> solidKeys();
/// Reads an object's shape. `resolution` is the least length that the solver can tell, against which, and against
/// `domain`, a mesh's scale is judged.
Solid readSolid(const Section& section, const Box3& domain, int dimensions, double resolution);

}  // namespace fluxarium
