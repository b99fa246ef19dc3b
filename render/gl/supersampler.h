#pragma once

#include <array>

#include "render/gl/render_target.h"

namespace fluxarium::render {

/// A picture with several times the pixels each way, and their average.
class Supersampler {
public:
  /// The framebuffer to draw into.
  GLuint begin(const Canvas& fine) {
    fine_.begin(fine);
    return fine_.name();
  }

  /// Covers `canvas` in `framebuffer`.
  void resolve(GLuint framebuffer, const Canvas& canvas) {
    drawInto(framebuffer, canvas);
    whole_.assign(std::array{glm::vec4{0, 0, canvas.width, canvas.height}});
    program_.use(canvas);
    program_.set("fine", fine_.color(), 0);
    program_.set("samples", fine_.color().size().x / canvas.width);
    whole_.draw();
  }

private:
  RenderTarget fine_{GL_RGBA8, GL_NEAREST};
  Program program_{"average.frag"};
  Rectangles whole_;
};

}  // namespace fluxarium::render
