#include "compute/saved/saved_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "compute/io/atomic_file.h"
#include "compute/io/hdf5_file.h"
#include "compute/io/hdf5_reader.h"
#include "compute/run/scene_changes.h"
#include "compute/run/solver.h"
#include "compute/saved/input_finder.h"
#include "compute/saved/seal.h"
#include "compute/saved/stored_course.h"
#include "compute/scene/progress.h"
#include "compute/scene/units.h"
#include "compute/solvers.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

/// Deflating more would take seconds, and gains little on fields of floats.
constexpr std::size_t kMostCompressedBytes = std::size_t{1} << 24U;

constexpr std::array kColumnTexts{std::pair{"/series/name", &Column::name},
                                  std::pair{"/series/quantity", &Column::quantity},
                                  std::pair{"/series/unit", &Column::unit}, std::pair{"/series/group", &Column::group}};
constexpr std::array kColumnFlags{std::pair{"/series/is_si", &Column::isSi},
                                  std::pair{"/series/plotted", &Column::plotted}};

void addSeries(Hdf5File& file, SeriesTable series) {
  const std::vector<Column> columns = series.allColumns();
  file.addGroup("/series");
  for (const auto& [dataset, member] : kColumnTexts) {
    std::vector<std::string> texts(columns.size());
    std::ranges::transform(columns, texts.begin(), member);
    file.addTexts(dataset, texts);
  }
  for (const auto& [dataset, member] : kColumnFlags) {
    std::vector<std::uint8_t> flags(columns.size());
    std::ranges::transform(columns, flags.begin(), member);
    file.addDataset(dataset, flags);
  }
  series.setColumns(columns);
  const Samples samples = series.samples();
  file.setCompressed(samples.times.size() * (columns.size() + 2) * sizeof(float) <= kMostCompressedBytes);
  file.addDataset("/series/time", samples.times);
  file.addDataset("/series/values", samples.values, std::max<std::size_t>(columns.size(), 1));
  const std::optional<double> thinned = series.thinnedUntil();
  file.addDataset("/series/thinned_until", thinned ? std::vector{*thinned} : std::vector<double>{});
}

SeriesTable readSeries(const Hdf5Reader& file) {
  std::vector<Column> columns(file.texts("/series/name").size());
  for (const auto& [dataset, member] : kColumnTexts) {
    const std::vector<std::string> texts = file.texts(dataset, columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
      columns[index].*member = texts[index];
    }
  }
  for (const auto& [dataset, member] : kColumnFlags) {
    const auto flags = file.numbers<std::int64_t>(dataset, columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
      columns[index].*member = flags[index] != 0;
    }
  }
  Samples samples{.times = file.numbers<double>("/series/time")};
  samples.values = file.numbers<float>("/series/values", samples.times.size() * columns.size());
  SeriesTable series;
  series.setColumns(columns);
  series.append(samples);
  for (const double time : file.numbers<double>("/series/thinned_until")) {
    series.markThinned(time);
  }
  return series;
}

void addState(Hdf5File& file, const State& state) {
  std::vector<std::string> names;
  std::size_t bytes = 0;
  for (const auto& [name, array] : state) {
    names.push_back(name);
    bytes += array.size();
  }
  file.addTexts("/run/arrays", names);
  file.addGroup("/state");
  file.setCompressed(bytes <= kMostCompressedBytes);
  std::set<std::string> groups;
  for (const auto& [name, array] : state) {
    for (std::size_t end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
      if (groups.insert(name.substr(0, end)).second) {
        file.addGroup("/state/" + name.substr(0, end));
      }
    }
    file.addDataset("/state/" + name, std::span{reinterpret_cast<const std::uint8_t*>(array.data()), array.size()});
  }
}

void addPlace(Hdf5File& file, const SavedRun& run) {
  const Checkpoint& checkpoint = run.checkpoint;
  file.addGroup("/run");
  file.addDataset("/run/step", std::array{checkpoint.at.step, checkpoint.course.end.step});
  file.addDataset("/run/time", std::array{checkpoint.at.time, checkpoint.course.end.time});
  file.addDataset("/run/changes_made", std::array{static_cast<std::int64_t>(checkpoint.made)});
  file.addDataset("/run/sampled", checkpoint.sampled ? std::vector{*checkpoint.sampled} : std::vector<std::int64_t>{});
  std::vector<std::string> names;
  std::vector<std::string> values;
  for (const auto& [name, value] : run.labels) {
    names.push_back(name);
    values.push_back(value);
  }
  file.addTexts("/run/label_names", names);
  file.addTexts("/run/label_values", values);
}

void readPlace(const Hdf5Reader& file, SavedRun& run) {
  const auto steps = file.numbers<std::int64_t>("/run/step", 2);
  const auto times = file.numbers<double>("/run/time", 2);
  run.checkpoint.at = {steps[0], times[0]};
  run.checkpoint.course.end = {steps[1], times[1]};
  run.checkpoint.made = static_cast<std::size_t>(file.numbers<std::int64_t>("/run/changes_made", 1).front());
  for (const std::int64_t step : file.numbers<std::int64_t>("/run/sampled")) {
    run.checkpoint.sampled = step;
  }
  const std::vector<std::string> names = file.texts("/run/label_names");
  const std::vector<std::string> values = file.texts("/run/label_values", names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    run.labels[names[index]] = values[index];
  }
}

std::string imageOf(const SavedRun& run, const fs::path& path) {
  const Scene& start = *run.checkpoint.course.start;
  const std::vector<Input> inputs = describeInputs(start);
  const fs::path folder = fs::weakly_canonical(fs::absolute(path)).parent_path();
  Hdf5File file{path};
  file.addAttribute("/", "format", std::array<std::int64_t, 1>{kSavedRunFormat});
  file.addAttribute("/", "solver", start.solver->name);
  file.setCompressed(true);
  addPlace(file, run);
  addScene(file, "/scene", start, folder);
  addScene(file, "/run/scene", *run.checkpoint.scene, folder);
  addLog(file, run.checkpoint.course);
  addInputs(file, inputs, folder);
  addSeries(file, run.series);
  addState(file, run.checkpoint.state);
  return file.image();
}

ScenePtr sceneOf(const Document& document, const fs::path& path) {
  try {
    return readScene(document);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: its scene cannot be read: {}", path.string(), error.what()));
  }
}

}  // namespace

bool isSavedRun(const fs::path& path) {
  return lowerCaseExtension(path) == ".flux";
}

void requireSavable(const fs::path& path) {
  if (!isSavedRun(path)) {
    throw InputError(fmt::format("cannot save a run as {}: the name must end in .flux", path.string()));
  }
  requireWritable(path);
}

void rememberInputs(const Scene& scene) {
  try {
    describeInputs(scene);
  } catch (const std::exception&) {
    // Saving tries again, and tells.
  }
}

void writeSavedRun(const fs::path& path, const SavedRun& run) {
  writeSealed(path, imageOf(run, path));
}

SavedRun readSavedRun(const fs::path& path) {
  reportProgress("Reading " + path.filename().string());
  SavedRun run;
  Course& course = run.checkpoint.course;
  Document start;
  Document present;
  std::vector<Input> inputs;
  {
    const Hdf5Reader file{readSealed(path), path.string()};
    readPlace(file, run);
    start = readDocument(file, "/scene");
    present = readDocument(file, "/run/scene");
    course.changes = readLog(file, start);
    inputs = readInputs(file);
    run.series = readSeries(file);
    for (const std::string& name : file.texts("/run/arrays")) {
      run.checkpoint.state[name] = file.numbers<std::byte>("/state/" + name);
    }
  }

  const InputFinder finder{inputs, path, start};
  finder.redirect(start);
  finder.redirect(present);
  for (Change& change : course.changes) {
    if (change.document) {
      finder.redirect(*change.document);
    }
  }
  course.start = sceneOf(start, path);
  finder.requireChecked(*course.start);
  run.checkpoint.scene = changedKeys(start, present).empty() ? course.start : sceneOf(present, path);
  run.warnings = finder.warnings();
  if (const std::optional<double> thinned = run.series.thinnedUntil()) {
    run.warnings.push_back(fmt::format("{} holds only some of the samples up to {}; a replay takes them all again",
                                       path.string(), formatQuantity(*thinned, "s")));
  }
  return run;
}

}  // namespace fluxarium
