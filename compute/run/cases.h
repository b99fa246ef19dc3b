#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// What a solver offers to `fluxarium validate` and `fluxarium bench`.
namespace fluxarium {

class Executor;
struct Timing;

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

/// Our curve beside the reference's. The first column is the abscissa that they share.
struct Chart {
  std::string name;  ///< Part of a file's name.
  std::vector<std::string> header;
  std::vector<std::vector<double>> columns;
};

struct Findings {
  std::vector<Check> checks;
  std::vector<Chart> charts;
};

/// How a validation case is to be run.
struct Trial {
  Executor& executor;
  bool coarse = false;
  std::filesystem::path dataFolder;
  std::vector<std::string> assignments;  ///< "KEY=VALUE", on top of the case's scene.
};

struct ValidationCase {
  std::string name;
  std::string description;
  /// Throws InputError for an assignment that the scene refuses; anything else that it throws is a failure.
  std::function<Findings(const Trial&)> run;
  std::string coarseDescription;  ///< Of the version that suits a CPU. Empty if there is only one.
  bool needsData = false;
  bool takesAssignments = false;
};

/// So many steps, from the first to reach a time.
struct Stretch {
  double from = 0;  ///< s
  std::int64_t steps = 0;
};

struct BenchCase {
  std::string name;
  std::string description;
  std::string scene;  ///< TOML
  /// What to time, where the cost of a step changes as the run goes on. Without it, any steps after a warm-up will do.
  std::optional<Stretch> stretch;
  /// In place of a scene, for a case that times itself on the reference data in `dataFolder`.
  std::function<Timing(Executor& executor, const std::filesystem::path& dataFolder)> timeOnData;
  /// For a scene: the bytes that one pass over memory cannot avoid reading and writing, for each unit of work.
  double trafficPerWork = 0;
  /// Whether it is also timed in a window.
  bool isWatched = false;
  /// For that, in place of a scene: writes the case's input into `folder`, and returns its path.
  std::function<std::filesystem::path(const std::filesystem::path& folder)> writeInput;
};

}  // namespace fluxarium
