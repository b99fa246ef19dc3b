#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "compute/reservoir/case/grid.h"
#include "compute/reservoir/case/tables.h"
#include "compute/reservoir/case/units.h"
#include "compute/reservoir/case/well.h"

namespace fluxarium::reservoir {

/// The time from one report to the next.
struct Period {
  double end = 0;                                ///< s from the start; later than the period before.
  std::shared_ptr<const Conditions> conditions;  ///< Shared with the period before, if nothing has changed.
  bool writesRestart = false;                    ///< Whether the deck asks for the cells at its end.
};

/// A vector that the SUMMARY section asks for.
struct SummaryRequest {
  std::string keyword;  ///< "WBHP"
  std::string well;     ///< For a well's vector.
  int place = -1;       ///< For a block's.
};

/// All that a deck says, checked and in SI units.
struct Case {
  std::string name;  ///< That its result files take: "SPE9_CP".
  std::string title;
  UnitSystem units = UnitSystem::Metric;
  std::chrono::sys_seconds start;
  std::vector<std::filesystem::path> files;  ///< The deck and all that it includes.
  std::vector<std::string> warnings;

  Grid grid;
  std::vector<Face> faces;  ///< At most one for a pair of cells, and none that is sealed.
  FluidTables fluids;
  std::vector<InitialCell> initial;  ///< For each cell.
  std::vector<Period> schedule;      ///< Not empty.
  std::vector<SummaryRequest> summary;
};

}  // namespace fluxarium::reservoir
