#pragma once

#include "gui/files/input.h"

namespace fluxarium::gui {

/// Whether they differ in more than how the run is shown: its view, its speed and the settings of its pictures.
bool differsInSubstance(const Scene& a, const Scene& b);

/// Where a scene came from and what has been saved of it, which all its edited versions share.
class SceneOrigin {
public:
  explicit SceneOrigin(const Input& input);

  const Source& source() const { return source_; }
  const ScenePtr& asOpened() const { return asOpened_; }

  /// Throws if the file cannot be written, or has the name of something other than a scene.
  void save(const ScenePtr& scene, const std::filesystem::path& file);
  /// Notes that a saved run holds `scene`.
  void keep(ScenePtr scene) { asKept_ = std::move(scene); }
  bool differsFromSaved(const Scene& scene) const;
  /// Whether `scene` has edits of substance that no file holds.
  bool lacks(const Scene& scene) const;
  bool hasChangedOnDisk() const;

private:
  Source source_;
  ScenePtr asOpened_;
  ScenePtr asSaved_;
  ScenePtr asKept_;
};

}  // namespace fluxarium::gui
