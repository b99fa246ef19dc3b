#pragma once

#include <memory>

#include "compute/run/cell_layer.h"
#include "render/gl/texel_buffer.h"

namespace fluxarium::render {

/// The cells' faces of the latest frame, for cell_face.vert.
class CellBuffer {
public:
  /// Copies them from the OpenGL `buffer`, or from `hostData` if that is 0. `layer` may be null.
  void load(std::shared_ptr<const CellLayer> layer, GLuint buffer, std::span<const std::byte> hostData) {
    layer_.reset();
    if (layer) {
      texels_.load({{layer->offset, layer->count * sizeof(CellFace)}}, buffer, hostData);
      layer_ = std::move(layer);
    }
  }

  /// Null if there is none.
  const CellLayer* layer() const { return layer_.get(); }
  /// `program` is in use.
  void bind(const Program& program) const { texels_.bind(program); }

private:
  static constexpr int kTexelsInFace = 4;
  static_assert(sizeof(CellFace) == kTexelsInFace * TexelBuffer::kTexelBytes);

  std::shared_ptr<const CellLayer> layer_;
  TexelBuffer texels_{"faces", kTexelsInFace};
};

}  // namespace fluxarium::render
