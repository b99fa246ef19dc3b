#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "compute/run/course.h"
#include "compute/saved/series_table.h"

// .flux files, whose format is in docs/saved-runs.md. Any thread may call these; all but the first two take a while.
namespace fluxarium {

struct SavedRun {
  Checkpoint checkpoint;
  SeriesTable series;                         ///< Up to the end of the course.
  std::map<std::string, std::string> labels;  ///< Whatever else its writer wants back.
  /// Filled by reading: that an input's stored copy stands in for it, or that the oldest samples were thinned.
  std::vector<std::string> warnings;
};

/// Whether `path` ends in .flux, in any case. The file need not exist.
bool isSavedRun(const std::filesystem::path& path);

/// Throws InputError unless a run could be saved at `path`.
void requireSavable(const std::filesystem::path& path);

/// Takes note of the files that `scene` reads, as they are now, so that a run of it is saved with those even if they
/// change meanwhile. Never throws.
void rememberInputs(const Scene& scene);

/// Replaces the file atomically, or throws.
void writeSavedRun(const std::filesystem::path& path, const SavedRun& run);

/// The scenes that it gives have no folder, and name their inputs by absolute paths. Throws InputError if the file is
/// cut, altered or of a newer format, or if an input that it holds no copy of is missing or has changed.
SavedRun readSavedRun(const std::filesystem::path& path);

/// `checkpoint`'s scene with "KEY=VALUE" `assignments` made, for Runner::edit once it has been resumed. Throws
/// InputError, naming the key, if one of them would start the run again.
ScenePtr withLiveAssignments(const Checkpoint& checkpoint, const std::vector<std::string>& assignments);

/// `course` with `assignments` in force from its start, each until a change of its own key. Throws InputError.
Course withAssignments(Course course, const std::vector<std::string>& assignments);

}  // namespace fluxarium
