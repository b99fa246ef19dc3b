#include "render/gl/particle_buffer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <stdexcept>

namespace fluxarium::render {
namespace {

constexpr std::size_t kBytesEach = sizeof(glm::vec4);

std::size_t mostParticles() {
  GLint texels = 0;
  glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
  return std::min(texels, std::numeric_limits<GLsizei>::max() / 3);
}

}  // namespace

void ParticleBuffer::load(const ParticleLayer& layer, GLuint buffer, std::span<const std::byte> hostData) {
  layer_ = layer;
  layer_.count = 0;
  hostCopy_.clear();
  if (layer.count == 0) {
    return;
  }
  const std::size_t bytes = layer.count * kBytesEach;
  if (buffer == 0 && layer.offset + bytes > hostData.size()) {
    throw std::runtime_error("a frame holds less data than its particles need");
  }

  glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
  if (layer.count > capacity_) {
    if (layer.count > mostParticles()) {
      throw std::runtime_error(
          fmt::format("cannot draw {} particles: this OpenGL driver allows at most {}", layer.count, mostParticles()));
    }
    const std::size_t capacity = std::min(layer.count + layer.count / 2, mostParticles());
    capacity_ = 0;
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity * kBytesEach), nullptr, GL_DYNAMIC_DRAW);
    checkGl("making room for particles");
    capacity_ = capacity;
  }
  if (buffer != 0) {
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(layer.offset), 0,
                        static_cast<GLsizeiptr>(bytes));
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
  } else {
    glBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(bytes), &hostData[layer.offset]);
    hostCopy_.resize(layer.count);
    std::memcpy(hostCopy_.data(), &hostData[layer.offset], bytes);
  }
  glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
  checkGl("loading particles");
  layer_.count = layer.count;
}

void ParticleBuffer::draw(const Program& program, GLenum shape) const {
  if (layer_.count == 0) {
    return;
  }
  program.set("particles", 0);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, buffer_.name());
  glBindVertexArray(array_.name());
  glDrawArrays(shape, 0, static_cast<GLsizei>((shape == GL_POINTS ? 1 : 3) * layer_.count));
  glBindVertexArray(0);
}

}  // namespace fluxarium::render
