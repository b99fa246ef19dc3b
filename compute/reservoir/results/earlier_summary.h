#pragma once

#include <optional>

#include "compute/reservoir/results/vectors.h"

namespace fluxarium::reservoir {

struct SummaryRow {
  double time = 0;
  std::vector<float> values;  ///< Fewer than there are vectors, if a well came later.
};

/// The rows at reports in STEM.UNSMRY, laid out for `vectors`, if that file is the earlier part of a run which is now
/// at `present`: its last row has that time and the same values for the field. Otherwise, and at time zero, nothing.
std::optional<std::vector<SummaryRow>> readEarlierSummary(const std::string& stem, const Case& deck,
                                                          const std::vector<SummaryVector>& vectors,
                                                          const SummaryRow& present);

}  // namespace fluxarium::reservoir
