#include "compute/device/executor.h"
#include "render/gl/shared_buffer.h"

namespace fluxarium::render {

std::unique_ptr<SharedBuffer> shareWithCuda(std::size_t /*bytes*/) {
  throw DeviceError("this build has no CUDA");
}

}  // namespace fluxarium::render
