#pragma once

#include <memory>
#include <utility>
#include <vector>

namespace fluxarium::gui {

/// An array that grows without moving, and whose copies share all but its last few thousand elements. What is shared
/// never changes, so a copy may go to another thread.
template <class T>
class Chunked {
public:
  std::size_t size() const { return full_.size() * kLength + tail_.size(); }
  const T& operator[](std::size_t index) const {
    return (index / kLength < full_.size() ? *full_[index / kLength] : tail_)[index % kLength];
  }

  void push(const T& value) {
    tail_.push_back(value);
    if (tail_.size() == kLength) {
      full_.push_back(std::make_shared<const std::vector<T>>(std::exchange(tail_, {})));
      tail_.reserve(kLength);
    }
  }

  /// To no more than it has, and no fewer than were released.
  void truncate(std::size_t count) {
    if (count / kLength < full_.size()) {
      tail_ = *full_[count / kLength];
      full_.resize(count / kLength);
    }
    tail_.resize(count % kLength);
  }

  /// The elements before `index` will not be read again. The others keep their indices.
  void release(std::size_t index) {
    for (; released_ < index / kLength && released_ < full_.size(); ++released_) {
      full_[released_].reset();
    }
  }

private:
  static constexpr std::size_t kLength = 4096;

  std::vector<std::shared_ptr<const std::vector<T>>> full_;
  std::vector<T> tail_;
  std::size_t released_ = 0;
};

}  // namespace fluxarium::gui
