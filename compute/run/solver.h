#pragma once

#include "compute/run/cases.h"
#include "compute/run/scene.h"
#include "compute/run/simulation.h"
#include "compute/scene/reader.h"

namespace fluxarium {

struct ScanUse;

/// What a solver makes of a scene.
struct Reading {
  std::shared_ptr<const Model> model;
  Detail detail;
  double speed = 0;        ///< A playback speed that suits the scene, for when it names none.
  std::string fieldUnit;   ///< Of the field in view.
  std::string legendUnit;  ///< Empty if the legend shows `fieldUnit`.
  bool inSpace = false;    ///< Whether its frames are 3-D.
  bool follows = false;    ///< Whether the eye travels with a sensor.
};

/// A kind of simulation, as the rest of the program knows it.
struct Solver {
  std::string_view name;
  std::string_view workUnit;  ///< What its speed is counted in: "cell".
  /// Its own tables. One named like a common table ([run], [view]) adds keys to that.
  std::span<const SectionDeclaration> (*sections)();
  Reading (*read)(Reader& reader);
  std::vector<ValidationCase> (*validationCases)();
  std::vector<BenchCase> (*benchCases)();
  std::string_view title;  ///< Heads its scenes in the gallery: "Waves".
  /// The declarations' keys, separated by '|', that the window gathers on its first page wherever they are live.
  std::string_view featured;
  /// The scene that runs an input of its own kind, such as a recording; empty for any other path. May be null. Throws
  /// InputError.
  std::optional<Document> (*documentFor)(const std::filesystem::path& input) = nullptr;
  /// What heads the first column of its series, and the unit in which that and every display gives the time.
  std::string_view timeColumn = "time";
  std::string_view timeUnit = "s";
  /// The scenes that it can make of a scan. May be null.
  std::vector<ScanUse> (*scanUses)() = nullptr;
};

}  // namespace fluxarium
