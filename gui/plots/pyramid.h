#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "gui/plots/chunked.h"

namespace fluxarium::gui {

/// From `begin` up to, but not including, `end`.
struct Rows {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end > begin ? end - begin : 0; }
};

/// The lowest and the highest finite value of some rows, and which rows hold them.
struct Extremes {
  float low = std::numeric_limits<float>::infinity();
  float high = -std::numeric_limits<float>::infinity();
  std::size_t lowRow = 0;
  std::size_t highRow = 0;

  bool empty() const { return low > high; }
  void include(const Extremes& other);
};

/// One column's values, under a pyramid of their extremes, so that those of any rows cost the logarithm of their
/// number.
class Pyramid {
public:
  explicit Pyramid(std::size_t firstRow = 0) : start_{firstRow} {}

  Rows rows() const { return {start_, start_ + values_.size()}; }
  float operator[](std::size_t row) const { return values_[row - start_]; }
  /// `rows` must be among its own.
  Extremes extremes(Rows rows) const;

  void push(float value) {
    values_.push(value);
    if (values_.size() % kFan == 0) {
      summarize();
    }
  }
  void truncate(std::size_t endRow);
  /// The rows before `row` will not be read again.
  void release(std::size_t row);

private:
  static constexpr std::size_t kFan = 16;
  static constexpr std::size_t kMostLevels = 7;

  /// Extremes, with rows counted from the first that it covers.
  struct Node {
    float low;
    float high;
    std::uint32_t lowAt;
    std::uint32_t highAt;
  };

  /// Level 0 is the values, and an entry of each later one covers kFan of the one before.
  Extremes entry(std::size_t level, std::size_t index) const;
  void summarize();

  std::size_t start_;
  Chunked<float> values_;
  std::vector<Chunked<Node>> levels_;  ///< From level 1 on. Only whole groups have a node.
};

}  // namespace fluxarium::gui
