#include "compute/reservoir/linear/preconditioner.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kColorPeriod = 8;

std::vector<int> slotMap(const Pattern& pattern, const BlockMatrix& matrix, const Ordering& ordering) {
  std::vector<int> slotOf(matrix.slotCount());
  for (int row = 0; row < pattern.rows(); ++row) {
    for (int entry = pattern.rowStart[row]; entry < pattern.rowStart[row + 1]; ++entry) {
      slotOf[matrix.slot(row, entry - pattern.rowStart[row])] = ordering.slotOfEntry[entry];
    }
  }
  return slotOf;
}

}  // namespace

Preconditioner::Preconditioner(Executor& executor, const Pattern& pattern, const BlockMatrix& matrix)
    : Preconditioner{executor, pattern, matrix, orderByColor(pattern, kColorPeriod, executor.backend())} {}

Preconditioner::Preconditioner(Executor& executor, const Pattern& pattern, const BlockMatrix& matrix,
                               const Ordering& ordering)
    : multigrid_{executor, pattern, ordering},
      placeOfRow_{executor},
      slotOf_{executor},
      blocks_{executor, 9 * ordering.columns.size()},
      pressureSums_{executor, ordering.placeOfRow.size()},
      smoothed_{executor, ordering.placeOfRow.size()},
      setUp_{executor},
      apply_{executor} {
  placeOfRow_.assign(ordering.placeOfRow);
  slotOf_.assign(slotMap(pattern, matrix, ordering));
  ports_ = {placeOfRow_.data(), smoothed_.data(), multigrid_.rightSide(), multigrid_.solution()};

  const PressureMatrix pressure = multigrid_.matrix();
  const SingleBlocks blocks{blocks_.data()};
  setUp_.add(
      0, pattern.rows(),
      CopyRow{matrix.view(), slotOf_.data(), blocks, pressureSums_.data(), pressure.values, pressure.inverseDiagonal});
  multigrid_.addSetUp(setUp_);
  multigrid_.addCycle(apply_);
  const std::vector<int>& start = ordering.colorStart;
  for (std::size_t color = 0; color + 1 < start.size(); ++color) {
    setUp_.add(start[color], start[color + 1], FactorRow{pressure.shape, blocks});
    apply_.add(start[color], start[color + 1],
               SweepForward{pressure.shape, blocks, pressureSums_.data(), ports_.pressures, ports_.smoothed});
  }
  // The wells, being last, have nothing to wait for.
  for (std::size_t color = start.size() - 2; color > 0; --color) {
    apply_.add(start[color - 1], start[color], SweepBack{pressure.shape, blocks, ports_.smoothed});
  }
}

}  // namespace fluxarium::reservoir
