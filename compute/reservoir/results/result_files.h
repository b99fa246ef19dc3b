#pragma once

#include <filesystem>
#include <memory>

#include "compute/reservoir/case/case.h"
#include "compute/reservoir/results/snapshot.h"

namespace fluxarium::reservoir {

/// A run's ECLIPSE files: NAME.EGRID, INIT, SMSPEC, UNSMRY and UNRST. One that cannot be written costs neither the run
/// nor the others; `finish` tells of it.
class ResultFiles {
public:
  /// Writes the grid and the rock, and records `start`. Throws InputError if there can be no such files in `folder`.
  /// If those that are there end just where `start` is, as they do for a run that is resumed, it goes on with them.
  ResultFiles(const std::filesystem::path& folder, std::shared_ptr<const Case> deck, const Snapshot& start);
  /// Without `finish`, puts in place what it has been given.
  ~ResultFiles();

  /// The run has reached the end of `period`, an index into Case::schedule.
  void addReport(int period, const Snapshot& snapshot);

  /// Adds `last`, unless that has been done, and puts the files in place. Throws std::runtime_error if any was lost.
  void finish(const Snapshot& last);

private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::reservoir
