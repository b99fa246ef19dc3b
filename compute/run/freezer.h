#pragma once

#include "compute/device/buffer.h"
#include "compute/run/state.h"

namespace fluxarium {

/// Throws InputError unless the array of that name `isSound`.
inline void requireSound(bool isSound, const std::string& name) {
  if (!isSound) {
    throw InputError("the saved state is damaged: \"" + name + "\" holds an impossible value");
  }
}

/// Gathers a state whose large arrays lie in an executor's memory. They must stay as they are until it has been taken
/// or frozen, which is done once.
class Freezer {
public:
  /// The part of an array that is saved, in bytes: `count` rows of `length`, the first at `offset`.
  struct Rows {
    std::size_t length = 0;
    std::size_t count = 1;
    std::size_t pitch = 0;
    std::size_t offset = 0;

    std::size_t extent() const { return offset + (count - 1) * pitch + length; }
  };

  explicit Freezer(Executor& executor) : executor_{&executor} {}

  /// For the arrays that are on the host already.
  State& state() { return state_; }

  void add(std::string name, const void* device, const Rows& rows);
  /// The first `count` elements.
  template <class T>
  void add(std::string name, const Buffer<T>& buffer, std::size_t count) {
    add(std::move(name), buffer.data(), {.length = count * sizeof(T)});
  }

  State take();
  /// Copies the arrays within the executor's memory. The result fetches them by a queue of its own, and frees the copy.
  /// Throws DeviceError if there is no room.
  FrozenState stage();
  /// Stages them on a GPU that has room, and otherwise takes them.
  FrozenState freeze();

private:
  struct Array {
    std::string name;
    const std::byte* data = nullptr;
    Rows rows;
  };

  std::size_t extent() const;

  Executor* executor_;
  State state_;
  std::vector<Array> arrays_;
};

}  // namespace fluxarium
