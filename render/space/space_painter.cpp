#include "render/space/space_painter.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "render/palette.h"

namespace fluxarium::render {
namespace {

void copyPixels(GLuint from, GLuint to, const Canvas& canvas) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, canvas.width, canvas.height, 0, 0, canvas.width, canvas.height, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}

}  // namespace

void SpacePainter::draw(GLuint framebuffer, const SpaceView& view, const Space& space, const ParticleBuffer& particles,
                        const VoxelBuffer& voxels, const CellBuffer& cells, VolumePainter* volume,
                        const ColorTable& colors, const ColorScale& scale) {
  const ParticleLayer& layer = particles.layer();
  const bool asSpheres = layer.count > 0 && layer.style == ParticleLayer::Style::Particles;
  const bool asLiquid = layer.count > 0 && layer.style == ParticleLayer::Style::Liquid;
  const std::vector<Box3> solids = meshes_.load(space.meshes);
  glass_.arrange(view, space.meshes, asSpheres ? 3 * layer.radius : 0);
  if (asLiquid) {
    liquid_.buildSurface(view, particles);
  }

  scene_.begin(view.canvas);
  scene_.clear(channelsOf(paletteOf(view.theme, view.canvas).background));
  floor_.draw(view, solids);
  Coverage opaque{view.wholePicture()};
  {
    const Enabled depthTest{GL_DEPTH_TEST};
    glDepthFunc(GL_LESS);
    meshes_.draw(view, space.meshes);
    for (const Box3& solid : solids) {
      opaque.add(view.pixelsOf(solid));
    }
    if (asSpheres) {
      spheres_.draw(view, particles, colors, scale);
      coverSpheres(opaque, view, particles, SpherePainter::kRadius, 3);
    }
    if (voxels.layer() != nullptr) {
      (voxels_ ? *voxels_ : voxels_.emplace()).draw(view, voxels, colors, scale, opaque);
    }
    if (cells.layer() != nullptr) {
      (cells_ ? *cells_ : cells_.emplace()).draw(view, cells, colors, scale);
      opaque.add(view.pixelsOf(space.bounds));
    }
    glass_.drawBack(view);
  }

  copyPixels(scene_.name(), framebuffer, view.canvas);
  if (asLiquid) {
    drawInto(framebuffer, view.canvas);
    liquid_.draw(view, particles, space.meshes, scene_);
    if (!solids.empty()) {
      copyPixels(framebuffer, scene_.name(), view.canvas);
    }
  }
  drawInto(framebuffer, view.canvas);
  opaque_.assign(opaque.rectangles());
  // It finds edges by their contrast, so it would smooth the two halves of a matte differently.
  if (!view.canvas.matte) {
    edges_.use(view.canvas);
    edges_.set("scene", scene_.color(), 0);
    opaque_.draw();
  }
  if (asSpheres) {
    darkenHollows(view, layer.radius);
  } else if (voxels.layer() != nullptr) {
    // Cubes show their own shape at a smaller size than spheres do.
    darkenHollows(view, 1.6 * voxels.layer()->side);
  }
  if (volume != nullptr) {
    volume->draw(view, colors, scale, scene_.depth());
  }
  meshes_.drawClear(view, space.meshes, scene_.depth());
  glass_.drawFront(view, scene_.depth());
  if (!space.lines.empty() || cells.layer() != nullptr) {
    const LinePainter& lines = lines_ ? *lines_ : lines_.emplace();
    if (cells.layer() != nullptr) {
      drawCellLines(lines, view, *cells.layer(), scene_.depth());
    }
    lines.draw(view, space.lines, scene_.depth());
  }
}

void SpacePainter::darkenHollows(const SpaceView& view, double radius) const {
  const double pixels = view.pixelsPer(radius) / view.canvas.scale;
  const double strength = 0.55 * (1 - glm::smoothstep(3.0, 5.0, pixels));
  if (strength <= 0) {
    return;
  }
  const Blending over{Blending::Mode::Over};
  view.use(hollows_);
  hollows_.set("scene", scene_.color(), 0);
  hollows_.set("solidDepth", scene_.depth(), 1);
  hollows_.set("reach", std::max(4 * radius, 0.02 * glm::length(view.bounds.size())));
  hollows_.set("roughness", 0.7 * radius);
  hollows_.set("strength", strength);
  opaque_.draw();
}

}  // namespace fluxarium::render
