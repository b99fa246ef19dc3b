#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>

namespace fluxarium {

/// Finds a map's floor, the lowest large surface that faces up: a desk may be larger, and stray points lower.
class FloorFinder {
public:
  /// Counts an occupied voxel that lies under a free one.
  void addTop(int layer) { ++tops_[layer]; }

  /// The layer just over the floor. Noise spreads a surface over layers, so it lies at the first peak that reaches a
  /// quarter of the highest.
  std::optional<int> layer() const {
    std::int64_t largest = 0;
    for (const auto& [layer, count] : tops_) {
      largest = std::max(largest, count);
    }
    for (const auto& [layer, count] : tops_) {
      const auto above = tops_.find(layer + 1);
      if (4 * count >= largest && (above == tops_.end() || above->second < count)) {
        return layer + 1;
      }
    }
    return std::nullopt;
  }

private:
  std::map<int, std::int64_t> tops_;
};

}  // namespace fluxarium
