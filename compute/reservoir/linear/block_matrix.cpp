#include "compute/reservoir/linear/block_matrix.h"

#include <algorithm>

#include "compute/reservoir/linear/sweep_view.h"

namespace fluxarium::reservoir {

BlockMatrix::BlockMatrix(Executor& executor, const Pattern& pattern)
    : sliceStart_{executor}, lengths_{executor}, columns_{executor}, values_{executor} {
  const int rows = pattern.rows();
  view_.rows = rows;
  view_.laneBits = laneBitsOn(executor.backend());
  const int lanes = 1 << view_.laneBits;

  std::vector<int> lengths(rows);
  for (int row = 0; row < rows; ++row) {
    lengths[row] = pattern.rowStart[row + 1] - pattern.rowStart[row];
  }
  hostSliceStart_.push_back(0);
  for (int first = 0; first < rows; first += lanes) {
    const int longest = *std::max_element(lengths.begin() + first, lengths.begin() + std::min(first + lanes, rows));
    hostSliceStart_.push_back(hostSliceStart_.back() + longest * lanes);
  }
  std::vector<int> columns(hostSliceStart_.back());
  for (int row = 0; row < rows; ++row) {
    for (int k = 0; k < lengths[row]; ++k) {
      columns[slot(row, k)] = pattern.columns[pattern.rowStart[row] + k];
    }
  }

  sliceStart_.assign(hostSliceStart_);
  lengths_.assign(lengths);
  columns_.assign(columns);
  values_.reset(9 * columns.size());
  view_.sliceStart = sliceStart_.data();
  view_.lengths = lengths_.data();
  view_.columns = columns_.data();
  view_.values = values_.data();
}

}  // namespace fluxarium::reservoir
