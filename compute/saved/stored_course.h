#pragma once

#include "compute/run/course.h"

namespace fluxarium {

class Hdf5File;
class Hdf5Reader;

/// A Course whose first scene is yet to be read, and whose end is kept elsewhere.
struct StoredCourse {
  Document start;
  std::vector<Change> changes;
};

/// Writes /scene and /log. Each document is kept as what it changed in the one before. The paths in the scene's text
/// suit `folder`.
void addCourse(Hdf5File& file, const Course& course, const std::filesystem::path& folder);
StoredCourse readCourse(const Hdf5Reader& file);

}  // namespace fluxarium
