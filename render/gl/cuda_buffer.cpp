#include "render/gl/shared_buffer.h"

// After libepoxy, which must come before any other OpenGL header.
#include <cuda_gl_interop.h>

#include "compute/device/cuda_check.h"

namespace fluxarium::render {
namespace {

/// CUDA also keeps a failure as the thread's last error, where the next launch would be blamed for it.
void checkAndForget(cudaError_t status, std::string_view doing) {
  if (status != cudaSuccess) {
    static_cast<void>(cudaGetLastError());
  }
  check(status, doing);
}

struct DestroyStream {
  void operator()(cudaStream_t stream) const { logIfFailed(cudaStreamDestroy(stream), "closing the display's stream"); }
};

class CudaBuffer final : public SharedBuffer {
public:
  explicit CudaBuffer(std::size_t size) : SharedBuffer{size} {
    cudaStream_t stream = nullptr;
    checkAndForget(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "opening the display's stream");
    stream_.reset(stream);
    checkAndForget(cudaGraphicsGLRegisterBuffer(&resource_, name(), cudaGraphicsRegisterFlagsWriteDiscard),
                   "sharing a display buffer with CUDA");
  }

  ~CudaBuffer() override {
    if (mapped_) {
      logIfFailed(cudaGraphicsUnmapResources(1, &resource_, stream_.get()), "unmapping a display buffer");
    }
    logIfFailed(cudaStreamSynchronize(stream_.get()), "waiting for the display's stream");
    logIfFailed(cudaGraphicsUnregisterResource(resource_), "releasing a display buffer");
  }

  CudaBuffer(const CudaBuffer&) = delete;
  CudaBuffer& operator=(const CudaBuffer&) = delete;

  LentMemory map() override {
    checkAndForget(cudaGraphicsMapResources(1, &resource_, stream_.get()), "mapping a display buffer");
    mapped_ = true;
    LentMemory memory;
    checkAndForget(cudaGraphicsResourceGetMappedPointer(&memory.data, &memory.bytes, resource_),
                   "locating a display buffer");
    // Mapping orders OpenGL's reads before this stream only, and the worker writes through another.
    checkAndForget(cudaStreamSynchronize(stream_.get()), "waiting for a display buffer");
    return memory;
  }

  void unmap() override {
    mapped_ = false;
    checkAndForget(cudaGraphicsUnmapResources(1, &resource_, stream_.get()), "unmapping a display buffer");
  }

private:
  std::unique_ptr<CUstream_st, DestroyStream> stream_;
  cudaGraphicsResource_t resource_ = nullptr;
  bool mapped_ = false;
};

}  // namespace

std::unique_ptr<SharedBuffer> shareWithCuda(std::size_t bytes) {
  return std::make_unique<CudaBuffer>(bytes);
}

}  // namespace fluxarium::render
