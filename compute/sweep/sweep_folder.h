#pragma once

#include "compute/sweep/case_record.h"
#include "compute/sweep/grid.h"

namespace fluxarium::sweep {

/// A sweep's files. Any number of processes may share them.
class SweepFolder {
public:
  /// `folder` must exist. `command` is for people to read, and `fingerprint` covers all that the results depend on.
  /// Throws InputError if the folder holds another sweep.
  SweepFolder(std::filesystem::path folder, Grid grid, const std::vector<std::string>& command,
              std::string fingerprint);

  const Grid& grid() const { return grid_; }
  std::filesystem::path tablePath() const;
  /// It may not exist yet.
  std::filesystem::path folderOf(std::size_t index) const;

  /// As the disk has it now.
  const std::optional<CaseRecord>& recordOf(std::size_t index);
  /// Notes the end of a case that this process has run, which failed if there is an `error`.
  const CaseRecord& record(std::size_t index, std::string error);
  /// As of the last writeTable, with this process's own since.
  std::size_t doneCount() const;
  std::size_t failedCount() const;

  /// Writes results.csv and units.csv from every record.
  void writeTable();

private:
  std::filesystem::path folder_;
  Grid grid_;
  std::string fingerprint_;
  std::vector<std::optional<CaseRecord>> records_;
};

/// On the clock of CaseRecord::endedAt.
double secondsSince1970();

}  // namespace fluxarium::sweep
