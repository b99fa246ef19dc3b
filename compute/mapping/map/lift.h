#pragma once

#include "compute/device/buffer.h"
#include "compute/mapping/map/image.h"

namespace fluxarium::mapping {

/// Takes images and lists to where an executor's kernels can read them. On the way to a GPU they pass through pinned
/// memory, so that the host need not wait for the work that is queued before them. A CPU reads them where they are.
/// The executor must have finished with one load before the next is taken.
class Lift {
public:
  /// What a GPU reads only once, it reads sooner across the bus than from a copy.
  enum class Reads { Often, Once };

  /// Has room for `bytes` from the start, since to make it takes as long as many frames.
  Lift(Executor& executor, std::size_t bytes, Reads reads = Reads::Often);

  template <class Item>
  Item* take(std::span<Item> items) {
    void* there = send(items.data(), items.size_bytes());
    return there != nullptr ? static_cast<Item*>(there) : items.data();
  }

  template <class Pixel>
  ImageView<Pixel> take(ImageView<Pixel> image) {
    if (image.empty()) {
      return {};
    }
    return {image.width, image.height, take(std::span{image.pixels, std::size_t{1} * image.width * image.height})};
  }

private:
  void reserve(std::size_t bytes);
  /// Null if they stay where they are.
  void* send(const void* data, std::size_t bytes);

  Executor* executor_;
  Reads reads_;
  std::size_t room_ = 0;
  Buffer<std::byte> device_;
  std::shared_ptr<std::byte> pinned_;
};

}  // namespace fluxarium::mapping
