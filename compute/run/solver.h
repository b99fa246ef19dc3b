#pragma once

#include <functional>

#include "compute/run/scene.h"
#include "compute/run/simulation.h"
#include "compute/scene/reader.h"

namespace fluxarium {

/// What a solver makes of a scene.
struct Reading {
  std::shared_ptr<const Model> model;
  Detail detail;
  double speed = 0;       ///< A playback speed that suits the scene, for when it names none.
  std::string fieldUnit;  ///< Of the field in view.
};

/// One comparison with a known answer.
struct Check {
  enum class Rule { Within, AtMost };

  std::string name;
  std::string unit;
  double expected = 0;
  double got = 0;
  double tolerance = 0;  ///< Absolute, in `unit`.
  Rule rule = Rule::Within;

  /// False for NaN.
  bool passed() const { return got <= expected + tolerance && (rule == Rule::AtMost || got >= expected - tolerance); }
};

struct ValidationCase {
  std::string name;
  std::string description;
  std::function<std::vector<Check>(Executor&)> run;
};

struct BenchCase {
  std::string name;
  std::string description;
  std::string scene;  ///< TOML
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
};

}  // namespace fluxarium
