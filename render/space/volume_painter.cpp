#include "render/space/volume_painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <stdexcept>
#include <utility>

namespace fluxarium::render {
namespace {

constexpr int kFirstUnit = 2;

void upload(const VolumeLayer::Lattice& lattice, GLuint buffer, std::span<const std::byte> hostData) {
  if (buffer == 0 && lattice.offset + sizeof(float) * lattice.count() > hostData.size()) {
    throw std::runtime_error("a frame holds less data than its volume needs");
  }
  for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
    glTexParameteri(GL_TEXTURE_3D, filter, GL_LINEAR);
  }
  for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    glTexParameteri(GL_TEXTURE_3D, wrap, GL_CLAMP_TO_EDGE);
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a bound buffer as a pointer.
  const void* const source = buffer != 0 ? reinterpret_cast<const void*>(lattice.offset) : &hostData[lattice.offset];
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
  glTexSubImage3D(GL_TEXTURE_3D, 0, 0, 0, 0, lattice.size.x, lattice.size.y, lattice.size.z, GL_RED, GL_FLOAT, source);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

}  // namespace

void VolumePainter::load(const VolumeLayer& layer, GLuint buffer, std::span<const std::byte> hostData) {
  const auto before = std::exchange(lattices_, {{{}, {}, {}, layer.haze}});
  for (const VolumeLayer::Lattice& slice : layer.slices) {
    const std::array sizes{slice.size.x, slice.size.y, slice.size.z};
    lattices_.at(std::ranges::min_element(sizes) - sizes.begin()) = slice;
  }
  opacity_ = layer.opacity;
  glActiveTexture(GL_TEXTURE0);
  for (std::size_t index = 0; index < lattices_.size(); ++index) {
    if (const VolumeLayer::Lattice& lattice = lattices_.at(index); lattice.count() > 0) {
      glBindTexture(GL_TEXTURE_3D, textures_.at(index).name());
      if (const glm::ivec3 size = lattice.size; size != before.at(index).size) {
        glTexImage3D(GL_TEXTURE_3D, 0, GL_R32F, size.x, size.y, size.z, 0, GL_RED, GL_FLOAT, nullptr);
      }
      upload(lattice, buffer, hostData);
    }
  }
  glBindTexture(GL_TEXTURE_3D, 0);
  checkGl("loading a volume");
}

void VolumePainter::draw(const SpaceView& view, const ColorTable& colors, const ColorScale& scale,
                         const Texture& solidDepth) {
  const Box pixels = view.pixelsOf(view.bounds);
  area_.assign(std::array{glm::vec4{pixels.min, pixels.max}});
  const Blending over{Blending::Mode::Over};
  view.use(program_);
  colors.apply(program_, scale);
  program_.set("solidDepth", solidDepth, 0);

  // The shader's lengths count from the corner of the bounds, in their diagonals.
  const double diagonal = glm::length(view.bounds.size());
  const auto own = [&](glm::dvec3 point) { return (point - view.bounds.min) / diagonal; };
  const glm::dmat4 worldFromView = glm::inverse(view.viewFromWorld());
  program_.set("eye", own(worldFromView[3]));
  program_.set("worldFromView", worldFromView);
  program_.set("diagonal", diagonal);
  program_.set("corner", own(view.bounds.max));
  program_.set("isSigned", scale.isSigned && scale.decibels == 0 ? 1 : 0);
  glm::dvec3 planes{-1};
  for (int index = 0; index < 4; ++index) {
    const VolumeLayer::Lattice& lattice = lattices_.at(index);
    glActiveTexture(GL_TEXTURE0 + kFirstUnit + index);
    glBindTexture(GL_TEXTURE_3D, lattice.count() > 0 ? textures_.at(index).name() : 0);
    program_.set(std::array{"acrossX", "acrossY", "acrossZ", "haze"}.at(index), kFirstUnit + index);
    const glm::dvec3 size = glm::max(lattice.size, 1);
    const glm::dvec3 slope = (size - 1.0) / size / glm::max(lattice.extent.size() / diagonal, 1e-9);
    program_.set(fmt::format("slopes[{}]", index).c_str(), slope);
    program_.set(fmt::format("offsets[{}]", index).c_str(), 0.5 / size - slope * own(lattice.extent.min));
    if (index < 3 && lattice.count() > 0) {
      planes[index] = own(lattice.extent.min)[index];
    }
  }
  glActiveTexture(GL_TEXTURE0);
  program_.set("planes", planes);
  const VolumeLayer::Lattice& haze = lattices_.back();
  const double voxel = glm::length(haze.extent.size()) / std::max(1.0, glm::length(glm::dvec3{haze.size - 1}));
  program_.set("stride", std::max(1.25 * voxel / diagonal, 1.0 / 400));
  program_.set("density", haze.count() > 0 ? 60 * opacity_ * opacity_ : 0.0);
  area_.draw();
}

}  // namespace fluxarium::render
