#include "compute/reservoir/results/snapshot.h"

#include <algorithm>

namespace fluxarium::reservoir {

void forEachBatch(const CellSource& cells, int count,
                  const std::function<void(int first, const std::vector<CellReport>&)>& visit) {
  constexpr int kBatch = 1 << 15;
  for (int first = 0; first < count; first += kBatch) {
    visit(first, cells(first, std::min(kBatch, count - first)));
  }
}

}  // namespace fluxarium::reservoir
