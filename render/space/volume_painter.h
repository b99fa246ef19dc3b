#pragma once

#include <array>

#include "compute/run/volume_layer.h"
#include "render/gl/color_table.h"
#include "render/space/space_view.h"

namespace fluxarium::render {

/// Draws a field's slices and its haze in one walk along each line of sight, so that they show through each other.
class VolumePainter {
public:
  /// From the OpenGL `buffer`, or from `hostData` if that is 0.
  void load(const VolumeLayer& layer, GLuint buffer, std::span<const std::byte> hostData);
  /// Over what is opaque, into a target with no depth buffer.
  void draw(const SpaceView& view, const ColorTable& colors, const ColorScale& scale, const Texture& solidDepth);

private:
  Program program_{"volume.frag"};
  Rectangles area_;
  std::array<VolumeLayer::Lattice, 4> lattices_;  ///< The slice across each axis, and the haze. Any may be empty.
  std::array<GlObject, 4> textures_{GlObject{GlObject::Kind::Texture}, GlObject{GlObject::Kind::Texture},
                                    GlObject{GlObject::Kind::Texture}, GlObject{GlObject::Kind::Texture}};
  double opacity_ = 0;
};

}  // namespace fluxarium::render
