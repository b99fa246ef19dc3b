#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace fluxarium {

/// Gives the same object for the same key, for as long as anyone holds it. A scene is read again at every edit, and
/// must not make anew what is costly and has not changed.
template <class Key, class T>
class Memo {
public:
  template <class Make>
  std::shared_ptr<const T> get(const Key& key, const Make& make) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(held_, [](const auto& each) { return each.second.expired(); });
    for (const auto& [known, weak] : held_) {
      if (auto object = known == key ? weak.lock() : nullptr) {
        return object;
      }
    }
    std::shared_ptr<const T> object = make();
    held_.emplace_back(key, object);
    return object;
  }

private:
  std::mutex mutex_;
  std::vector<std::pair<Key, std::weak_ptr<const T>>> held_;
};

}  // namespace fluxarium
