#pragma once

#include "compute/run/frame.h"
#include "render/gl/objects.h"

namespace fluxarium::render {

/// The particles of the latest frame, for vertex shaders that include particles.glsl. It takes texture unit 0.
class ParticleBuffer {
public:
  /// Copies them from the OpenGL `buffer`, or from `hostData` if that is 0.
  void load(const ParticleLayer& layer, GLuint buffer, std::span<const std::byte> hostData);

  const ParticleLayer& layer() const { return layer_; }
  /// As in the frame's data. Empty unless they came through host memory, which is where drawing is slow.
  const std::vector<glm::vec4>& hostCopy() const { return hostCopy_; }

  /// `program` is in use. Each particle is one of `shape`: GL_TRIANGLES or GL_POINTS.
  void draw(const Program& program, GLenum shape = GL_TRIANGLES) const;

private:
  ParticleLayer layer_;
  std::vector<glm::vec4> hostCopy_;
  std::size_t capacity_ = 0;
  GlObject buffer_{GlObject::Kind::Buffer};
  GlObject texture_{GlObject::Kind::Texture};
  GlObject array_{GlObject::Kind::VertexArray};
};

}  // namespace fluxarium::render
