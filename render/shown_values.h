#pragma once

#include "compute/run/cell_layer.h"
#include "compute/run/frame.h"
#include "render/voxel_colors.h"

namespace fluxarium::render {

/// Whether the picture is coloured by the frame's values. A liquid in 3-D has a colour of its own.
inline bool showsValues(const Frame& frame) {
  return frame.field || (frame.voxels && hasValues(*frame.voxels)) || (frame.cells && !frame.cells->mixture) ||
         (frame.particles && (!frame.space || frame.particles->style != ParticleLayer::Style::Liquid));
}

}  // namespace fluxarium::render
