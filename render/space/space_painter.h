#pragma once

#include "render/space/cell_painter.h"
#include "render/space/floor_painter.h"
#include "render/space/glass_painter.h"
#include "render/space/line_painter.h"
#include "render/space/liquid_painter.h"
#include "render/space/mesh_painter.h"
#include "render/space/sphere_painter.h"
#include "render/space/volume_painter.h"
#include "render/space/voxel_painter.h"

namespace fluxarium::render {

/// The 3-D pass. It calls a painter for each kind of layer: what is opaque or behind goes into a picture with depth,
/// that is copied out, what can be seen through is laid on top, and the edges of what is opaque are smoothed.
/// A painter of opaque things writes an alpha under a half, and adds the pixels that it may cover to those to be
/// smoothed.
class SpacePainter {
public:
  /// Covers the view's canvas in `framebuffer`. There may be no particles, voxels, cells or volume.
  void draw(GLuint framebuffer, const SpaceView& view, const Space& space, const ParticleBuffer& particles,
            const VoxelBuffer& voxels, const CellBuffer& cells, VolumePainter* volume, const ColorTable& colors,
            const ColorScale& scale);

private:
  /// Shows the shape of a mass of particles or voxels that are too small to show it themselves.
  void darkenHollows(const SpaceView& view, double radius) const;

  RenderTarget scene_{GL_RGBA8, GL_LINEAR, RenderTarget::Depth::With};
  Program edges_{"edges.frag"};
  Program hollows_{"hollows.frag"};
  Rectangles opaque_;
  FloorPainter floor_;
  MeshPainter meshes_;
  SpherePainter spheres_;
  std::optional<VoxelPainter> voxels_;
  std::optional<CellPainter> cells_;
  LiquidPainter liquid_;
  GlassPainter glass_;
  std::optional<LinePainter> lines_;
};

}  // namespace fluxarium::render
