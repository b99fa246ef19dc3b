#pragma once

#include <memory>

#include "compute/run/scene.h"

namespace fluxarium {

class Hdf5File;
class Hdf5Reader;

/// A file as it was when a run read it.
struct InputFile {
  std::filesystem::path path;  ///< Absolute, with no link among its folders.
  std::uintmax_t bytes = 0;
  std::string sha256;                       ///< Empty if it had changed before it could be noted.
  std::shared_ptr<const std::string> copy;  ///< Null for a large input.
};

/// A key that names a file or a folder, and all that is read on its account.
struct Input {
  std::string key;
  std::filesystem::path path;      ///< Like a file's.
  std::filesystem::path relative;  ///< From the saved run's folder. Only reading sets it.
  bool mayGrow = false;            ///< See StreamedFiles.
  std::vector<InputFile> files;
};

/// The files that `scene` reads, by key, with nothing but their paths.
std::vector<Input> listInputs(const Scene& scene);
/// With the rest. A file is read once, however often this is asked.
std::vector<Input> describeInputs(const Scene& scene);

/// Writes /inputs, for a saved run in `folder`.
void addInputs(Hdf5File& file, const std::vector<Input>& inputs, const std::filesystem::path& folder);
std::vector<Input> readInputs(const Hdf5Reader& file);

/// Absolute, with the links among its folders followed. A link keeps its own name, as its target's may differ.
std::filesystem::path settled(const std::filesystem::path& path);

}  // namespace fluxarium
