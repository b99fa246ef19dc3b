#pragma once

#include <mutex>
#include <optional>

#include "compute/scene/triangle_tree.h"
#include "compute/scene/voxel_grid.h"

namespace fluxarium {

/// The faces between filled and empty voxels, merged into rectangles.
TriangleMesh facesOf(const VoxelMask& mask);

/// The union of some voxels, of which there is at least one.
class VoxelSolid {
public:
  explicit VoxelSolid(const VoxelMask& mask);

  const Box3& bounds() const { return bounds_; }
  double volume() const { return volume_; }
  const TriangleMesh& surface() const { return skin().mesh; }

  bool contains(glm::dvec3 point) const;
  /// The share of `window` that it fills.
  double cover(const Box3& window) const;
  double signedDistance(glm::dvec3 point) const;
  /// That, within a voxel of the surface. Farther off it errs towards zero, and is much quicker.
  double leastDistance(glm::dvec3 point) const;
  glm::dvec3 outwardNormal(glm::dvec3 point) const;

private:
  struct Skin {
    TriangleMesh mesh;
    TriangleTree tree;
  };

  const Skin& skin() const;
  glm::ivec3 voxelAt(glm::dvec3 point) const;

  VoxelMask mask_;                      ///< With an empty layer all round.
  VoxelGrid<unsigned char> clearance_;  ///< Layers of voxels round each that are all in its own state.
  Box3 bounds_;
  double volume_ = 0;
  mutable std::once_flag skinOnce_;
  mutable std::optional<Skin> skin_;
};

}  // namespace fluxarium
