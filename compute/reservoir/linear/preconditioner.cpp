#include "compute/reservoir/linear/preconditioner.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kColorPeriod = 8;
/// Floats after each column of the blocks: one is needed, and a whole slice keeps the next aligned.
constexpr int kPadding = 32;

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
      blocks_{executor, 3 * (3 * ordering.columns.size() + kPadding)},
      inverses_{executor, ordering.placeOfRow.size()},
      pressureSums_{executor, ordering.placeOfRow.size()},
      smoothed_{executor, ordering.placeOfRow.size()},
      partImage_{executor, ordering.placeOfRow.size()},
      setUp_{executor},
      apply_{executor} {
  placeOfRow_.assign(ordering.placeOfRow);
  slotOf_.assign(slotMap(pattern, matrix, ordering));
  const PressureMatrix pressure = multigrid_.matrix();
  smoother_ = {pressure.shape, {blocks_.data(), blocks_.size() / 3}, inverses_.data(), pressureSums_.data()};
  ports_ = {smoothed_.data(), multigrid_.rightSide(), multigrid_.solution(), partImage_.data()};

  setUp_.add(0, pattern.rows(),
             CopyRow{matrix.view(), slotOf_.data(), smoother_.blocks, pressureSums_.data(), pressure.values,
                     pressure.inverseDiagonal});
  multigrid_.addSetUp(setUp_);
  multigrid_.addCycle(apply_);
  const std::vector<int>& start = ordering.colorStart;
  for (std::size_t color = 0; color + 1 < start.size(); ++color) {
    setUp_.add(start[color], start[color + 1], FactorRow{smoother_});
    apply_.add(start[color], start[color + 1], SweepForward{smoother_, ports_});
  }
  // The wells, being last, have nothing to wait for.
  for (std::size_t color = start.size() - 2; color > 0; --color) {
    apply_.add(start[color - 1], start[color], SweepBack{smoother_, ports_});
  }
}

}  // namespace fluxarium::reservoir
