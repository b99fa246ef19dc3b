#pragma once

#include "compute/run/course.h"

namespace fluxarium {

class Hdf5File;
class Hdf5Reader;

/// Keeps the scene's document exactly, and its text for people, with paths that suit `folder`.
void addScene(Hdf5File& file, const std::string& group, const Scene& scene, const std::filesystem::path& folder);
Document readDocument(const Hdf5Reader& file, const std::string& group);

/// Writes /log, in which each document is kept as what it changed in the one before.
void addLog(Hdf5File& file, const Course& course);
std::vector<Change> readLog(const Hdf5Reader& file, const Document& start);

}  // namespace fluxarium
