#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "compute/run/scene.h"

namespace fluxarium {
struct SavedRun;
}

namespace fluxarium::gui {

struct Resumption;

/// Where a scene came from.
struct Source {
  std::filesystem::path file;      ///< Empty for a built-in scene.
  bool isSceneFile = false;        ///< Whether that holds the scene's text, so that Save may write to it.
  std::string text;                ///< If so, what it held.
  bool lacksEdits = false;         ///< The scene was recovered with edits that had not been saved.
  std::filesystem::path autosave;  ///< The record that it was recovered from, if it was.
};

/// What the window has read, and is to start or take up.
struct Input {
  ScenePtr asRead;
  ScenePtr toRun;  ///< That, or an edited version of it. With a `run`, the edits are made where that is taken up.
  Source source;
  std::shared_ptr<Resumption> run;  ///< Used up by the session that opens it.
};

/// `file` is empty for a built-in scene.
Input inputOf(const ScenePtr& scene, const std::filesystem::path& file);
/// To be resumed, or else replayed from its start. May take a while.
Input inputOf(SavedRun run, const std::filesystem::path& file, bool replays = false);

/// Reads all that openScene does, a saved run or an autosave. Throws InputError.
Input readInput(const std::string& name);
/// Reads the scene file of `known` again. Keys that were set on top of `edited` stay set, unless the file has changed
/// them. Throws InputError.
Input rereadInput(const Source& known, const Scene& edited);

/// Empty unless it is an ordinary file, no larger than a scene may be, that can be read.
std::string textOf(const std::filesystem::path& path);

}  // namespace fluxarium::gui
