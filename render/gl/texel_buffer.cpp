#include "render/gl/texel_buffer.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace fluxarium::render {
namespace {

std::size_t mostTexels() {
  constexpr int kMostVerticesEach = 12;
  GLint texels = 0;
  glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &texels);
  return std::min(texels, std::numeric_limits<GLsizei>::max() / kMostVerticesEach);
}

}  // namespace

void TexelBuffer::load(std::initializer_list<Part> parts, GLuint buffer, std::span<const std::byte> hostData) {
  std::size_t bytes = 0;
  for (const Part& part : parts) {
    bytes += part.bytes;
  }
  glBindBuffer(GL_COPY_WRITE_BUFFER, buffer_.name());
  makeRoom(bytes);
  for (std::size_t to = 0; const Part& part : parts) {
    copyIn(to, part, buffer, hostData);
    to += part.bytes;
  }
  glBindBuffer(GL_COPY_WRITE_BUFFER, 0);
  checkGl(fmt::format("loading {}", things_));
}

void TexelBuffer::makeRoom(std::size_t bytes) {
  if (bytes <= capacity_) {
    return;
  }
  if (bytes > mostTexels() * kTexelBytes) {
    throw std::runtime_error(fmt::format("cannot draw {} {}: this OpenGL driver allows at most {}",
                                         bytes / kTexelBytes / texelsEach_, things_, mostTexels() / texelsEach_));
  }
  const std::size_t capacity = std::min(bytes / kTexelBytes * 3 / 2, mostTexels()) * kTexelBytes;
  capacity_ = 0;
  glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(capacity), nullptr, GL_DYNAMIC_DRAW);
  checkGl(fmt::format("making room for {}", things_));
  capacity_ = capacity;
}

void TexelBuffer::copyIn(std::size_t to, const Part& part, GLuint buffer, std::span<const std::byte> hostData) const {
  if (part.bytes == 0) {
    return;
  }
  if (buffer != 0) {
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(part.offset),
                        static_cast<GLintptr>(to), static_cast<GLsizeiptr>(part.bytes));
    glBindBuffer(GL_COPY_READ_BUFFER, 0);
  } else if (part.offset + part.bytes <= hostData.size()) {
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(to), static_cast<GLsizeiptr>(part.bytes),
                    &hostData[part.offset]);
  } else {
    throw std::runtime_error(fmt::format("a frame holds less data than its {} need", things_));
  }
}

void TexelBuffer::bind(const Program& program) const {
  program.set("records", 0);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_BUFFER, texture_.name());
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer_.name());
}

}  // namespace fluxarium::render
