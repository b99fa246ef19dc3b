#include "compute/scene/voxel_solid.h"

namespace fluxarium {
namespace {

glm::ivec3 along(int axis) {
  glm::ivec3 unit{0};
  unit[axis % 3] = 1;
  return unit;
}

/// Gathers the faces that look one way, each into the largest rectangle that starts from it.
class FaceMerger {
public:
  FaceMerger(const VoxelMask& mask, int axis, bool isUpper)
      : left_{mask.voxelSize, mask.begin, mask.end},
        lift_{isUpper ? along(axis) : glm::ivec3{0}},
        // With these as its sides, a rectangle runs anticlockwise from outside.
        first_{along(axis + (isUpper ? 1 : 2))},
        second_{along(axis + (isUpper ? 2 : 1))} {
    const glm::ivec3 outwards = isUpper ? along(axis) : -along(axis);
    forEachVoxel(mask.begin, mask.end, [&](glm::ivec3 voxel) {
      left_[voxel] = mask.at(voxel) != 0 && mask.at(voxel + outwards) == 0 ? 1 : 0;
    });
  }

  void addTo(TriangleMesh& mesh) {
    forEachVoxel(left_.begin, left_.end, [&](glm::ivec3 voxel) {
      if (left_[voxel] != 0) {
        addRectangle(voxel, mesh);
      }
    });
  }

private:
  int runFrom(glm::ivec3 voxel, int most) const {
    int length = 0;
    while (length < most && left_.at(voxel + length * first_) != 0) {
      ++length;
    }
    return length;
  }

  void addRectangle(glm::ivec3 from, TriangleMesh& mesh) {
    const int width = runFrom(from, std::numeric_limits<int>::max());
    int height = 0;
    for (; runFrom(from + height * second_, width) == width; ++height) {
      for (int step = 0; step < width; ++step) {
        left_[from + height * second_ + step * first_] = 0;
      }
    }
    const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::ivec3 corner :
         {glm::ivec3{0}, width * first_, width * first_ + height * second_, height * second_}) {
      mesh.vertices.push_back(glm::dvec3{from + lift_ + corner} * left_.voxelSize);
    }
    mesh.triangles.push_back({base, base + 1, base + 2});
    mesh.triangles.push_back({base, base + 2, base + 3});
  }

  VoxelMask left_;  ///< The voxels whose face has yet to be added.
  glm::ivec3 lift_;
  glm::ivec3 first_;
  glm::ivec3 second_;
};

}  // namespace

TriangleMesh facesOf(const VoxelMask& mask) {
  TriangleMesh mesh;
  for (int face = 0; face < 6; ++face) {
    FaceMerger{mask, face / 2, face % 2 == 1}.addTo(mesh);
  }
  return mesh;
}

}  // namespace fluxarium
