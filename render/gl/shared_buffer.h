#pragma once

#include <memory>

#include "compute/run/frame_channel.h"
#include "render/gl/objects.h"

namespace fluxarium::render {

/// An OpenGL buffer that the solver's device can write. It may be destroyed while mapped.
class SharedBuffer {
public:
  explicit SharedBuffer(std::size_t bytes);
  virtual ~SharedBuffer() = default;

  GLuint name() const { return buffer_.name(); }
  std::size_t bytes() const { return bytes_; }

  /// On return OpenGL has finished with the buffer, and any thread may write it. Its contents are lost.
  virtual LentMemory map() = 0;
  /// Gives it back to OpenGL. The writer has waited for its own work.
  virtual void unmap() = 0;

private:
  GlObject buffer_{GlObject::Kind::Buffer};
  std::size_t bytes_;
};

/// Registers a new buffer with the first CUDA device. Throws if this context, or this build, cannot.
std::unique_ptr<SharedBuffer> shareWithCuda(std::size_t bytes);

/// What is likely to let the current context share buffers with CUDA, given that it could not.
std::string interopCure();

}  // namespace fluxarium::render
