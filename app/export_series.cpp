#include "app/export_series.h"

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/common.h"
#include "compute/io/atomic_file.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// An index is written whole, so not after each of a flurry of files.
constexpr std::chrono::seconds kBetweenIndexes{1};
/// Of an interval: a time so little short of a multiple is at it.
constexpr double kRounding = 1e-9;

fs::path indexOf(const fs::path& path) {
  return path.string() + ".series";
}

fs::path numbered(const fs::path& path, std::size_t number) {
  return path.parent_path() / fmt::format("{}_{:05}{}", path.stem().string(), number, path.extension().string());
}

/// The first multiple of `interval` after `time`.
double multipleAfter(double time, double interval) {
  return (std::floor(time / interval + kRounding) + 1) * interval;
}

}  // namespace

ExportSeries::ExportSeries(std::vector<fs::path> exports, double interval, const Solver& solver)
    : interval_{interval}, secondsInUnit_{unitInSi(solver.timeUnit)} {
  for (fs::path& path : exports) {
    if (isStream(path)) {
      throw InputError(fmt::format("--export-every writes numbered files, and {} is not a file", path.string()));
    }
    requireWritable(indexOf(path));
    requireWritable(numbered(path, 0));
    series_.push_back({std::move(path)});
  }
}

void ExportSeries::takeUp(Series& series, double time) const {
  try {
    const nlohmann::json index = nlohmann::json::parse(std::ifstream{indexOf(series.path)});
    for (const nlohmann::json& file : index.at("files")) {
      if (file.at("time").get<double>() > time / secondsInUnit_ ||
          !fs::exists(numbered(series.path, series.times.size()))) {
        break;
      }
      series.times.push_back(file.at("time"));
    }
  } catch (const nlohmann::json::exception&) {
    // There is none, or it is not ours.
  }
}

bool ExportSeries::isDue(const Series& series, const Simulation& simulation) const {
  if (series.times.empty()) {
    return true;
  }
  // An input may end between two files, and the series must still show what came of it.
  return simulation.time() / secondsInUnit_ > series.times.back() &&
         (simulation.hasEnded() || simulation.hasReached(due_));
}

void ExportSeries::writeIfDue(const Simulation& simulation) {
  const double time = simulation.time();
  for (Series& series : series_) {
    if (!indexedAt_ && simulation.step() > 0) {
      takeUp(series, time);
    }
    if (isDue(series, simulation)) {
      simulation.exportTo(numbered(series.path, series.times.size()));
      series.times.push_back(time / secondsInUnit_);
    }
  }
  due_ = multipleAfter(time, interval_);
  if (simulation.hasReached(due_)) {
    due_ += interval_;
  }
  // An interval that is lost in the rounding of the time gets a file for each step.
  eachStep_ = simulation.hasReached(due_);
  if (!indexedAt_ || Clock::now() - *indexedAt_ > kBetweenIndexes) {
    writeIndexes();
  }
}

void ExportSeries::writeIndexes() {
  indexedAt_ = Clock::now();
  for (const Series& series : series_) {
    auto files = nlohmann::ordered_json::array();
    for (const double time : series.times) {
      files.push_back({{"name", numbered(series.path, files.size()).filename().string()}, {"time", time}});
    }
    const nlohmann::ordered_json index{{"file-series-version", "1.0"}, {"files", files}};
    writeAtomically(indexOf(series.path), index.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
  }
}

void ExportSeries::finish() {
  if (!indexedAt_) {
    return;
  }
  writeIndexes();
  for (const Series& series : series_) {
    fmt::print(stderr, "Exported {} file{}, listed in {}\n", series.times.size(), series.times.size() == 1 ? "" : "s",
               indexOf(series.path).string());
    if (const fs::path stale = numbered(series.path, series.times.size()); fs::exists(stale)) {
      fmt::print(stderr, "warning: the files from {} on are left from an earlier run\n", stale.string());
    }
  }
}

}  // namespace fluxarium
