#include "render/diagnostics.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include "render/gl/shared_buffer.h"

namespace fluxarium::render {
namespace {

std::string glText(GLenum name) {
  const GLubyte* const text = glGetString(name);
  return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
}

/// The way a frame goes: from CUDA into the lent buffer, and from there into a texture.
void sendPatterns(Executor& cuda) {
  constexpr int kWidth = 257;
  constexpr int kHeight = 129;
  std::vector<float> pattern(std::size_t{kWidth} * kHeight);
  const std::size_t bytes = pattern.size() * sizeof(float);
  const std::unique_ptr<SharedBuffer> buffer = shareWithCuda(bytes);
  Texture texture{GL_R32F, GL_NEAREST};
  texture.resize(kWidth, kHeight);

  // The second shows that the buffer can be lent again, and is not stale.
  for (const float first : {1.0F, -70000.0F}) {
    std::iota(pattern.begin(), pattern.end(), first);
    cuda.upload(buffer->map().data, pattern.data(), bytes);
    cuda.synchronize();
    buffer->unmap();

    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer->name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kWidth, kHeight, GL_RED, GL_FLOAT, nullptr);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    std::vector<float> seen(pattern.size());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, seen.data());
    checkGl("reading a shared buffer");
    if (seen != pattern) {
      throw std::runtime_error("OpenGL read other values than CUDA wrote");
    }
  }
}

}  // namespace

GlInfo describeGl() {
  GlInfo info{.vendor = glText(GL_VENDOR), .renderer = glText(GL_RENDERER), .version = glText(GL_VERSION)};
  info.isSoftware =
      std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
                          [&](const char* name) { return info.renderer.find(name) != std::string::npos; });
  info.largestSide = largestGlSide();
  return info;
}

InteropReport testInterop(Executor& cuda) {
  if (cuda.backend() != Backend::Cuda) {
    return {.cause = "the solver runs on the CPU", .cure = "interop needs the CUDA back end"};
  }
  try {
    clearGlErrors();
    sendPatterns(cuda);
    return {.works = true};
  } catch (const std::runtime_error& error) {
    return {.cause = error.what(), .cure = interopCure()};
  }
}

}  // namespace fluxarium::render
