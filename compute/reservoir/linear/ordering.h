#pragma once

#include <vector>

#include "compute/reservoir/linear/block_matrix.h"
#include "compute/reservoir/linear/sweep_view.h"

namespace fluxarium::reservoir {

/// A Pattern's rows, sorted into colours: no two rows of a colour are tied, so they can be swept at once. The wells are
/// the last colour, which may be empty.
struct Ordering {
  std::vector<int> colorStart;  ///< One more than there are colours.
  std::vector<int> placeOfRow;
  std::vector<int> slotOfEntry;  ///< For each of Pattern::columns.
  std::vector<Slots> lower;      ///< As in SweepView.
  std::vector<Slots> upper;
  std::vector<int> columns;
};

/// Colours follow the pattern's own order in waves, and repeat after `period`. A long period carries news further in
/// one sweep; a period of 1 gives the fewest colours.
Ordering orderByColor(const Pattern& pattern, int period, Backend backend);

}  // namespace fluxarium::reservoir
