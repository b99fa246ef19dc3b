#pragma once

#include <QByteArray>

#include <filesystem>

#include "compute/run/scene.h"

namespace fluxarium::gui {

/// Where a scene came from and what has been saved of it, which all its edited versions share.
class SceneOrigin {
public:
  /// `file` is empty for a built-in scene. `started` is the version that counts as unmodified.
  SceneOrigin(const std::filesystem::path& file, ScenePtr opened, ScenePtr started);

  const std::filesystem::path& file() const { return file_; }
  bool isSceneFile() const { return isSceneFile_; }
  const ScenePtr& asOpened() const { return asOpened_; }

  /// Throws if the file cannot be written, or is a solver's own kind of input.
  void save(const ScenePtr& scene, const std::filesystem::path& file);
  bool differsFromSaved(const Scene& scene) const;
  bool hasChangedOnDisk() const;

private:
  std::filesystem::path file_;
  bool isSceneFile_;
  ScenePtr asOpened_;
  ScenePtr asSaved_;
  QByteArray bytesOnDisk_;
};

}  // namespace fluxarium::gui
