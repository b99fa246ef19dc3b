#pragma once

#include <glm/vector_relational.hpp>

#include <vector>

#include "compute/scene/box.h"

namespace fluxarium {

/// Calls `visit` with every index from `begin` up to but not including `end`, x fastest.
template <class Visit>
void forEachVoxel(glm::ivec3 begin, glm::ivec3 end, const Visit& visit) {
  for (int z = begin.z; z < end.z; ++z) {
    for (int y = begin.y; y < end.y; ++y) {
      for (int x = begin.x; x < end.x; ++x) {
        visit(glm::ivec3{x, y, z});
      }
    }
  }
}

/// A value for each voxel of a block. Voxel i spans [i, i + 1) times `voxelSize`.
template <class T>
struct VoxelGrid {
  VoxelGrid(double size, glm::ivec3 first, glm::ivec3 past)
      : voxelSize{size}, begin{first}, end{past}, values(stride(2) * (past.z - first.z)) {}

  bool has(glm::ivec3 voxel) const {
    return glm::all(glm::greaterThanEqual(voxel, begin)) && glm::all(glm::lessThan(voxel, end));
  }
  /// Between the values of two neighbours along `axis`.
  std::size_t stride(int axis) const {
    return static_cast<std::size_t>(axis > 0 ? end.x - begin.x : 1) * (axis > 1 ? end.y - begin.y : 1);
  }
  std::size_t placeOf(glm::ivec3 voxel) const {
    return (voxel.x - begin.x) + (voxel.y - begin.y) * stride(1) + (voxel.z - begin.z) * stride(2);
  }
  T& operator[](glm::ivec3 voxel) { return values[placeOf(voxel)]; }
  /// Zero beyond the block.
  T at(glm::ivec3 voxel) const { return has(voxel) ? values[placeOf(voxel)] : T{}; }
  Box3 bounds() const { return {glm::dvec3{begin} * voxelSize, glm::dvec3{end} * voxelSize}; }

  double voxelSize;
  glm::ivec3 begin;
  glm::ivec3 end;
  std::vector<T> values;
};

/// 1 where there is matter.
using VoxelMask = VoxelGrid<unsigned char>;

}  // namespace fluxarium
