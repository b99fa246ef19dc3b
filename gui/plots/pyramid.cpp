#include "gui/plots/pyramid.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fluxarium::gui {

void Extremes::include(const Extremes& other) {
  if (other.low < low) {
    low = other.low;
    lowRow = other.lowRow;
  }
  if (other.high > high) {
    high = other.high;
    highRow = other.highRow;
  }
}

inline Extremes Pyramid::entry(std::size_t level, std::size_t index) const {
  if (level == 0) {
    const float value = values_[index];
    return std::isfinite(value) ? Extremes{value, value, index, index} : Extremes{};
  }
  const Node& node = levels_[level - 1][index];
  const std::size_t first = index << (level * std::countr_zero(kFan));
  return {node.low, node.high, first + node.lowAt, first + node.highAt};
}

void Pyramid::summarize() {
  std::size_t covered = kFan;
  for (std::size_t level = 0, count = values_.size(); level < kMostLevels && count % kFan == 0; ++level) {
    Extremes group;
    for (std::size_t index = count - kFan; index < count; ++index) {
      group.include(entry(level, index));
    }
    if (level == levels_.size()) {
      levels_.emplace_back();
    }
    const std::size_t first = values_.size() - covered;
    levels_[level].push({group.low, group.high, static_cast<std::uint32_t>(group.lowRow - first),
                         static_cast<std::uint32_t>(group.highRow - first)});
    count /= kFan;
    covered *= kFan;
  }
}

Extremes Pyramid::extremes(Rows rows) const {
  Extremes found;
  std::size_t begin = rows.begin - start_;
  std::size_t end = rows.end - start_;
  for (std::size_t level = 0; begin < end; ++level, begin /= kFan, end /= kFan) {
    while (begin < end && (begin % kFan != 0 || level == kMostLevels)) {
      found.include(entry(level, begin++));
    }
    while (begin < end && end % kFan != 0) {
      found.include(entry(level, --end));
    }
  }
  found.lowRow += start_;
  found.highRow += start_;
  return found;
}

void Pyramid::truncate(std::size_t endRow) {
  if (endRow <= start_) {
    *this = Pyramid{endRow};
    return;
  }
  std::size_t count = std::min(endRow - start_, values_.size());
  values_.truncate(count);
  for (Chunked<Node>& level : levels_) {
    count /= kFan;
    level.truncate(count);
  }
}

void Pyramid::release(std::size_t row) {
  std::size_t index = row - std::min(row, start_);
  values_.release(index);
  for (Chunked<Node>& level : levels_) {
    index /= kFan;
    level.release(index);
  }
}

}  // namespace fluxarium::gui
