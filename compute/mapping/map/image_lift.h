#pragma once

#include "compute/device/buffer.h"
#include "compute/mapping/map/image.h"

namespace fluxarium::mapping {

/// Takes images to where an executor's kernels can read them. On the way to a GPU they pass through pinned memory, so
/// that the host need not wait for the work that is queued before them.
class ImageLift {
public:
  /// Has room for `bytes` from the start, since to make it takes as long as many frames.
  ImageLift(Executor& executor, std::size_t bytes);

  /// The executor must have finished with the image before. The result may be read once `send` has been called.
  template <class Pixel>
  ImageView<Pixel> take(ImageView<Pixel> image) {
    const std::size_t bytes = image.empty() ? 0 : sizeof(Pixel) * image.width * image.height;
    const auto* pixels = static_cast<const Pixel*>(stage(image.pixels, bytes));
    return image.empty() ? ImageView<Pixel>{} : ImageView<Pixel>{image.width, image.height, pixels};
  }
  void send();

private:
  void reserve(std::size_t bytes);
  const void* stage(const void* pixels, std::size_t bytes);

  Executor* executor_;
  Buffer<std::byte> device_;
  std::shared_ptr<std::byte> pinned_;
  std::size_t unsent_ = 0;
};

}  // namespace fluxarium::mapping
