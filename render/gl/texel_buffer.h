#pragma once

#include "render/gl/objects.h"

namespace fluxarium::render {

/// A copy of part of a frame's data, which shaders read as `records`, in texels of four unsigned words. It takes
/// texture unit 0.
class TexelBuffer {
public:
  static constexpr std::size_t kTexelBytes = 16;

  /// Bytes of the frame's data.
  struct Part {
    std::size_t offset = 0;
    std::size_t bytes = 0;
  };

  /// `things` names the records in errors; each takes `texelsEach`.
  TexelBuffer(const char* things, int texelsEach) : things_{things}, texelsEach_{texelsEach} {}

  /// Copies the parts, end to end, from the OpenGL `buffer`, or from `hostData` if that is 0.
  void load(std::initializer_list<Part> parts, GLuint buffer, std::span<const std::byte> hostData);
  /// `program` is in use.
  void bind(const Program& program) const;

private:
  void makeRoom(std::size_t bytes);
  void copyIn(std::size_t to, const Part& part, GLuint buffer, std::span<const std::byte> hostData) const;

  const char* things_;
  int texelsEach_;
  std::size_t capacity_ = 0;
  GlObject buffer_{GlObject::Kind::Buffer};
  GlObject texture_{GlObject::Kind::Texture};
};

}  // namespace fluxarium::render
