#pragma once

#include <cstddef>
#include <vector>

#include "compute/device/buffer.h"
#include "compute/device/host_device.h"

namespace fluxarium::reservoir {

/// Where a matrix has blocks. It is symmetric in shape. The rows of cells come first, and then those of wells, which
/// are few, may be long, and are joined to cells alone.
struct Pattern {
  int cells = 0;
  std::vector<int> rowStart;  ///< One more than there are rows.
  std::vector<int> columns;   ///< A row's diagonal is its first.
  /// For each block off the diagonal, how strongly the two pressures are tied: the transmissibility.
  std::vector<float> strengths;

  int rows() const { return static_cast<int>(rowStart.size()) - 1; }
};

/// The three unknowns, or the three equations, of a row.
struct Triple {
  double at[3] = {0, 0, 0};
};

/// `at[equation][unknown]`
struct Block {
  double at[3][3] = {};
};

/// A matrix of blocks, for kernels. Rows are stored in slices, within which the same entry of consecutive rows is
/// adjacent: 32 rows on a GPU, and one on a CPU. A slot is the place of a block.
struct MatrixView {
  int rows = 0;
  int laneBits = 0;                 ///< A slice has 2^laneBits rows.
  const int* sliceStart = nullptr;  ///< In slots.
  const int* lengths = nullptr;     ///< Of each row.
  const int* columns = nullptr;     ///< Of each slot.
  double* values = nullptr;

  HOST_DEVICE int laneOf(int index) const { return index & ((1 << laneBits) - 1); }
  /// Of the block that is `k`th in its row of the Pattern.
  HOST_DEVICE int slot(int row, int k) const { return sliceStart[row >> laneBits] + (k << laneBits) + laneOf(row); }
  HOST_DEVICE double& entry(int slot, int equation, int unknown) const {
    const int lane = laneOf(slot);
    return values[9 * static_cast<std::size_t>(slot - lane) + ((3 * equation + unknown) << laneBits) + lane];
  }

  HOST_DEVICE Block load(int slot) const {
    Block block;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        block.at[i][j] = entry(slot, i, j);
      }
    }
    return block;
  }

  HOST_DEVICE void store(int slot, const Block& block) const {
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        entry(slot, i, j) = block.at[i][j];
      }
    }
  }
};

/// Owns what a MatrixView points to. Its values start as zeros.
class BlockMatrix {
public:
  BlockMatrix(Executor& executor, const Pattern& pattern);

  const MatrixView& view() const { return view_; }
  int slotCount() const { return static_cast<int>(columns_.size()); }
  /// As MatrixView::slot, on the host.
  int slot(int row, int k) const {
    return hostSliceStart_[row >> view_.laneBits] + (k << view_.laneBits) + view_.laneOf(row);
  }

private:
  std::vector<int> hostSliceStart_;
  Buffer<int> sliceStart_;
  Buffer<int> lengths_;
  Buffer<int> columns_;
  Buffer<double> values_;
  MatrixView view_;
};

}  // namespace fluxarium::reservoir
