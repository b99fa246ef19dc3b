#pragma once

#include <epoxy/gl.h>

#include <glm/vec4.hpp>
#include <span>
#include <string_view>

#include "render/canvas.h"

namespace fluxarium::render {

/// Throws std::runtime_error, naming what we were `doing`, if OpenGL has recorded an error.
void checkGl(std::string_view doing);

/// Forgets errors that other users of the context have left.
void clearGlErrors();

/// The longest side of a texture or a picture in the current context.
int largestGlSide();

/// Owns the name of an OpenGL object. Its context is current whenever it is made, used or destroyed.
class GlObject {
public:
  enum class Kind { Buffer, Texture, VertexArray, Framebuffer, Program };

  explicit GlObject(Kind kind);
  ~GlObject();
  GlObject(const GlObject&) = delete;
  GlObject& operator=(const GlObject&) = delete;

  GLuint name() const { return name_; }

private:
  Kind kind_;
  GLuint name_ = 0;
};

class Texture {
public:
  Texture(GLint format, GLint filter);

  GLuint name() const { return object_.name(); }
  void bind(int unit = 0) const;
  /// Binds it to unit 0 and gives it this size. The contents are lost if the size changes.
  void resize(int width, int height);

private:
  GlObject object_{GlObject::Kind::Texture};
  GLint format_;
  int width_ = 0;
  int height_ = 0;
};

/// A fragment shader from resources/shaders, for drawing Rectangles.
class Program {
public:
  explicit Program(std::string_view fragmentShader);

  void use(const Canvas& canvas) const;
  void set(const char* uniform, int value) const;
  void set(const char* uniform, double value) const;
  void set(const char* uniform, glm::dvec2 value) const;

private:
  GlObject object_{GlObject::Kind::Program};
};

/// Rectangles of pixels, each as left, top, right and bottom.
class Rectangles {
public:
  Rectangles();

  void assign(std::span<const glm::vec4> rectangles);
  void draw() const;

private:
  GlObject array_{GlObject::Kind::VertexArray};
  GlObject buffer_{GlObject::Kind::Buffer};
  GLsizei count_ = 0;
};

}  // namespace fluxarium::render
