#pragma once

#include <span>
#include <string>
#include <vector>

#include "compute/run/scene.h"
#include "compute/scan/survey.h"

namespace fluxarium {

/// Every solver in the program.
std::span<const Solver* const> solvers();

/// Those of every solver.
std::vector<ScanUse> scanUses();

struct BuiltInScene {
  std::string name;
  std::string title;
  std::string description;
  const Solver* solver = nullptr;
};

/// The built-in scene that a bare `fluxarium` opens.
inline constexpr std::string_view kFirstScene = "line_source";

/// In the order in which to show them, from kFirstScene on.
std::vector<BuiltInScene> builtInScenes();
/// Whether `input` names a built-in scene, and no file.
bool isBuiltInScene(const std::string& input);

/// Hands a document to the solver that it names. Throws InputError.
ScenePtr readScene(Document document);

/// Reads a scene file, a built-in scene, a screenshot or a solver's own kind of input, with "KEY=VALUE" `assignments`
/// on top. Only the first gives a document with a folder, and may be overwritten by saving the scene. Throws
/// InputError.
ScenePtr openScene(const std::string& input, const std::vector<std::string>& assignments = {});

}  // namespace fluxarium
