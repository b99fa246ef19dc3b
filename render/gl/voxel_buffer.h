#pragma once

#include <memory>

#include "compute/run/voxel_layer.h"
#include "render/gl/texel_buffer.h"

namespace fluxarium::render {

/// The voxels of the latest frame, for shaders that include voxel_grid.glsl: a texel for each record, then two for each
/// tile of the slice. It takes texture unit 0.
class VoxelBuffer {
public:
  /// Copies them from the OpenGL `buffer`, or from `hostData` if that is 0. `layer` may be null.
  void load(std::shared_ptr<const VoxelLayer> layer, GLuint buffer, std::span<const std::byte> hostData);

  /// Null if there is none.
  const VoxelLayer* layer() const { return layer_.get(); }
  /// Each record's VoxelRecord::around. Empty unless they came through host memory, which is where drawing is slow.
  const std::vector<std::uint32_t>& hostCopy() const { return hostCopy_; }

  /// `program` is in use.
  void bind(const Program& program) const { texels_.bind(program); }

private:
  std::shared_ptr<const VoxelLayer> layer_;
  std::vector<std::uint32_t> hostCopy_;
  TexelBuffer texels_{"voxels", 1};
};

}  // namespace fluxarium::render
