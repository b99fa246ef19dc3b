#include "compute/run/freezer.h"

#include <numeric>

#include "compute/device/reachable_memory.h"

namespace fluxarium {
namespace {

/// Of a GPU's memory, left for the run to grow into and for the drawing side.
constexpr std::size_t kSpareBytes = std::size_t{512} << 20;

std::vector<std::byte> gather(Executor& executor, const std::byte* data, const Freezer::Rows& rows) {
  std::vector<std::byte> bytes;
  if (executor.backend() == Backend::Cpu) {
    bytes.reserve(rows.count * rows.length);
    for (std::size_t row = 0; row < rows.count; ++row) {
      const std::byte* first = data + rows.offset + row * rows.pitch;
      bytes.insert(bytes.end(), first, first + rows.length);
    }
    return bytes;
  }
  bytes.resize(rows.extent() - rows.offset);
  executor.download(bytes.data(), data + rows.offset, bytes.size());
  for (std::size_t row = 1; row < rows.count; ++row) {
    std::memmove(&bytes[row * rows.length], &bytes[row * rows.pitch], rows.length);
  }
  bytes.resize(rows.count * rows.length);
  return bytes;
}

}  // namespace

void Freezer::add(std::string name, const void* device, const Rows& rows) {
  if (rows.length == 0 || rows.count == 0) {
    state_[name].clear();
  } else {
    arrays_.push_back({std::move(name), static_cast<const std::byte*>(device), rows});
  }
}

std::size_t Freezer::extent() const {
  return std::accumulate(arrays_.begin(), arrays_.end(), std::size_t{0},
                         [](std::size_t sum, const Array& array) { return sum + array.rows.extent(); });
}

State Freezer::take() {
  for (const Array& array : arrays_) {
    state_[array.name] = gather(*executor_, array.data, array.rows);
  }
  return std::move(state_);
}

FrozenState Freezer::stage() {
  const std::shared_ptr<Executor> side = makeSideExecutor(executor_->backend());
  const std::size_t bytes = extent();
  std::shared_ptr<std::byte> copy{static_cast<std::byte*>(side->allocate(bytes)),
                                  [side, bytes](std::byte* memory) { side->release(memory, bytes); }};
  Freezer later{*side};
  std::byte* next = copy.get();
  for (const Array& array : arrays_) {
    executor_->copy(next, array.data, array.rows.extent());
    later.add(array.name, next, array.rows);
    next += array.rows.extent();
  }
  executor_->synchronize();
  later.state_ = std::move(state_);
  return [later = std::move(later), copy = std::move(copy)]() mutable {
    State state = later.take();
    copy.reset();
    return state;
  };
}

FrozenState Freezer::freeze() {
  if (executor_->backend() == Backend::Cuda && executor_->freeBytes() >= extent() + kSpareBytes) {
    return stage();
  }
  return [state = take()]() mutable { return std::move(state); };
}

}  // namespace fluxarium
