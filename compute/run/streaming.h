#pragma once

#include <filesystem>
#include <vector>

namespace fluxarium {

struct StreamedFiles {
  std::vector<std::filesystem::path> paths;
  bool mayGrow = false;  ///< They are still being written: they may get longer, and others may join them.
};

/// A second base for a Model whose simulations read files as they go, which Scene::files therefore lacks.
class Streaming {
public:
  virtual ~Streaming() = default;

  /// Those that there are now. Throws InputError.
  virtual StreamedFiles streamedFiles() const = 0;
};

}  // namespace fluxarium
