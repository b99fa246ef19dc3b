#pragma once

#include <span>

#include "compute/sweep/case_record.h"
#include "compute/sweep/grid.h"

// results.csv, and units.csv beside it.
namespace fluxarium::sweep {

inline constexpr const char* kManifestName = "sweep.json";
inline constexpr const char* kTableName = "results.csv";

/// A case with no record is pending.
void writeSweepTable(const std::filesystem::path& folder, const Grid& grid,
                     std::span<const std::optional<CaseRecord>> records);

struct SweepColumn {
  std::string name;
  std::string unit;
  std::vector<std::string> texts;  ///< For each case.
  std::vector<double> numbers;     ///< Likewise; NaN where the text is none.
};

struct SweepTable {
  std::vector<SweepColumn> keys;  ///< `case`, and then those that were varied.
  std::vector<std::string> statuses;
  std::vector<SweepColumn> results;
};

/// The table that `input` is, or holds if it is a sweep's folder. Empty for anything else.
std::optional<std::filesystem::path> sweepTableOf(const std::filesystem::path& input);
/// Also as a spreadsheet saves it. Throws InputError.
SweepTable readSweepTable(const std::filesystem::path& path);

}  // namespace fluxarium::sweep
