#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "compute/io/series.h"
#include "compute/scene/parameter.h"
#include "gui/plots/pyramid.h"

namespace fluxarium::gui {

/// Rows of values in order of x, which is a time, a frequency or a distance. Every column that it has ever had keeps
/// its track. A copy is cheap, and may go to another thread.
class SampleStore {
public:
  /// A store of one column.
  static std::shared_ptr<const SampleStore> of(const Samples& samples);

  /// The columns of the samples to come. Any other reads NaN until it comes back.
  void setColumns(const std::vector<Column>& columns);
  /// Rows that it already has are skipped.
  void append(const Samples& samples);
  /// Drops the rows after `x`.
  void truncate(double x);
  /// Drops the oldest rows, until the rest take about `most` bytes.
  void limit(std::size_t most);

  Rows rows() const { return {first_, xs_.size()}; }
  bool empty() const { return rows().size() == 0; }
  bool hasLostRows() const { return first_ > 0; }
  std::size_t bytes() const { return rows().size() * bytesInRow(); }
  double x(std::size_t row) const { return xs_[row]; }
  /// Zero if it is empty.
  double lastX() const { return empty() ? 0 : xs_[xs_.size() - 1]; }
  /// The first of `among` that lies beyond `x`, or their end.
  std::size_t rowAfter(double x, Rows among) const;
  Rows rowsWithin(Range range, Rows among) const;

  /// A column for each track.
  const std::vector<Column>& columns() const { return columns_; }
  /// The track of each column that was last set.
  const std::vector<std::size_t>& present() const { return present_; }
  std::optional<std::size_t> find(const Column& column) const;
  const Pyramid& track(std::size_t index) const { return tracks_[index]; }
  /// From the first to the last in which that column was present.
  Rows rowsOf(std::size_t track) const;
  bool wasPresent(std::size_t track, std::size_t row) const;

private:
  std::size_t bytesInRow() const { return sizeof(double) + tracks_.size() * (sizeof(float) + 1); }

  Chunked<double> xs_;
  std::size_t first_ = 0;
  std::vector<Column> columns_;
  std::vector<Pyramid> tracks_;
  std::vector<std::size_t> ends_;  ///< For each track, the row after its last reading.
  std::vector<std::size_t> present_;
};

}  // namespace fluxarium::gui
