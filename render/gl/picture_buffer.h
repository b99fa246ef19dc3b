#pragma once

#include <QImage>

#include "render/gl/objects.h"

namespace fluxarium::render {

/// A framebuffer whose pixels can be read back.
class PictureBuffer {
public:
  explicit PictureBuffer(const Canvas& canvas);

  GLuint name() const { return framebuffer_.name(); }
  QImage read() const;

private:
  Canvas canvas_;
  Texture pixels_{GL_RGBA8, GL_NEAREST};
  GlObject framebuffer_{GlObject::Kind::Framebuffer};
};

/// An uninitialised image. Throws std::runtime_error where QImage would be null for want of memory.
QImage allocateImage(QSize size, QImage::Format format);

}  // namespace fluxarium::render
