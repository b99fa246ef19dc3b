#pragma once

#include <map>

#include "compute/run/frame.h"
#include "render/space/space_view.h"

namespace fluxarium::render {

/// Draws the opaque meshes of a Space.
class MeshPainter {
public:
  /// Uploads those that it has not seen, and forgets those that have gone. Returns the box round each in the world.
  std::vector<Box3> load(std::span<const MeshLayer> meshes);
  /// Those that were loaded.
  void draw(const SpaceView& view, std::span<const MeshLayer> meshes) const;
  /// Those that can be seen through, into a target with no depth buffer.
  void drawClear(const SpaceView& view, std::span<const MeshLayer> meshes, const Texture& solidDepth);

private:
  struct Shape {
    explicit Shape(const TriangleMesh& mesh);

    Box3 bounds;
    Triangles triangles;  ///< From the middle of the bounds, so that a mesh far from the origin keeps its detail.
  };

  Program program_{"mesh.vert", "mesh.frag"};
  std::optional<Program> clear_;
  std::map<std::shared_ptr<const TriangleMesh>, Shape> shapes_;
};

}  // namespace fluxarium::render
