#include "render/gl/voxel_buffer.h"

#include <cstring>

namespace fluxarium::render {

static_assert(sizeof(VoxelRecord) == TexelBuffer::kTexelBytes && sizeof(SliceTile) == 2 * TexelBuffer::kTexelBytes);

void VoxelBuffer::load(std::shared_ptr<const VoxelLayer> layer, GLuint buffer, std::span<const std::byte> hostData) {
  layer_.reset();
  hostCopy_.clear();
  if (!layer) {
    return;
  }
  const VoxelLayer::Slice slice = layer->slice.value_or(VoxelLayer::Slice{});
  texels_.load({{layer->offset, layer->count * sizeof(VoxelRecord)}, {slice.offset, slice.count * sizeof(SliceTile)}},
               buffer, hostData);

  hostCopy_.resize(buffer == 0 ? layer->count : 0);
  for (std::size_t i = 0; i < hostCopy_.size(); ++i) {
    VoxelRecord record;
    std::memcpy(&record, &hostData[layer->offset + i * sizeof record], sizeof record);
    hostCopy_[i] = record.around;
  }
  layer_ = std::move(layer);
}

}  // namespace fluxarium::render
