#include "render/gl/shared_buffer.h"

#include <fmt/core.h>

#include <filesystem>

#include "render/diagnostics.h"

namespace fluxarium::render {

SharedBuffer::SharedBuffer(std::size_t bytes) : bytes_{bytes} {
  glBindBuffer(GL_ARRAY_BUFFER, name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, 0);
  checkGl("making a buffer to share with CUDA");
}

std::string interopCure() {
  std::error_code ignored;
  if (std::filesystem::exists("/dev/dxg", ignored)) {
    return "WSL2 runs CUDA but cannot share memory with OpenGL; only a native Linux can";
  }
  const GlInfo gl = describeGl();
  if (gl.isSoftware) {
    return fmt::format(
        "OpenGL is drawing in software ({}); use a local display, and install the NVIDIA driver's OpenGL libraries "
        "(Debian: libglx-nvidia0 and libegl-nvidia0; in a container, NVIDIA_DRIVER_CAPABILITIES=all)",
        gl.renderer);
  }
  if (gl.vendor.find("NVIDIA") == std::string::npos) {
    return fmt::format(
        "OpenGL is on another GPU ({}); on a hybrid laptop set __NV_PRIME_RENDER_OFFLOAD=1 "
        "__GLX_VENDOR_LIBRARY_NAME=nvidia, and on a desktop plug the monitor into the NVIDIA card",
        gl.renderer);
  }
  return fmt::format("check that the card that draws ({}) has free memory and is the first in CUDA_VISIBLE_DEVICES",
                     gl.renderer);
}

}  // namespace fluxarium::render
