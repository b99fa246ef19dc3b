#include "app/window_bench.h"

#include <QProcess>
#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "app/commands.h"
#include "app/common.h"
#include "compute/io/atomic_file.h"
#include "compute/run/timing.h"
#include "gui/bench/responsiveness.h"
#include "gui/bench/watching.h"

namespace fluxarium {
namespace {

using Clock = std::chrono::steady_clock;
using Json = nlohmann::ordered_json;

/// Tells a process that it is the one being timed, and when it was launched, in ticks of the clock.
constexpr const char* kLaunchedAt = "FLUXARIUM_BENCH_LAUNCHED_AT";

std::string caseName(const std::string& scene) {
  return fmt::format("{}-{}", kWindowCases, scene);
}

Json measurePromptness(const Options& options, Clock::time_point launched) {
  Options ofWindow = options;
  ofWindow.input = options.input.substr(caseName("").size());
  const gui::LaunchOptions launch = launchOptionsFor(ofWindow);
  gui::Responsiveness found = gui::measureResponsiveness(launch, launched);
  Json entry{{"name", options.input},
             {"backend", backendName(launch.executor->backend())},
             {"device", launch.executor->deviceName()},
             {"first_frame_seconds", found.firstFrame},
             {"longest_stall_milliseconds", 1e3 * found.longestStall}};
  if (!found.latencies.empty()) {
    std::ranges::sort(found.latencies);
    entry["slider"] = found.slider;
    entry["moves"] = found.latencies.size();
    entry["median_latency_milliseconds"] = 1e3 * found.latencies[found.latencies.size() / 2];
    entry["longest_latency_milliseconds"] = 1e3 * found.latencies.back();
  }
  return entry;
}

double medianOf(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

std::filesystem::path writeInput(const BenchCase& each, const std::filesystem::path& folder) {
  if (each.writeInput) {
    return each.writeInput(folder);
  }
  const std::filesystem::path path = folder / (each.name + ".toml");
  writeAtomically(path, each.scene);
  return path;
}

Json measureWatched(const Options& options, const BenchCase& each) {
  constexpr int kRepeats = 3;
  constexpr Patience kOneRepeat{.toTime = Seconds{2}};
  constexpr double kFluentFramesPerSecond = 30;
  const QTemporaryDir folder;
  Options ofWindow = options;
  ofWindow.input = writeInput(each, folder.path().toStdString()).string();
  const gui::LaunchOptions launch = launchOptionsFor(ofWindow);
  const Timing first = timeFirstSteps(*launch.scene, *launch.executor, Goal{}.steps, kOneRepeat);
  std::vector<double> alone{first.seconds()};
  while (std::ssize(alone) < kRepeats) {
    alone.push_back(timeFirstSteps(*launch.scene, *launch.executor, first.steps, {}).seconds());
  }
  const bool drags = first.secondsPerStep * kFluentFramesPerSecond > 1;
  std::vector<double> watched;
  std::vector<double> rates;
  for (const gui::WatchedRun& run : gui::measureWatching(launch, first.steps, drags, kRepeats)) {
    watched.push_back(run.seconds);
    rates.push_back(run.framesPerSecond);
  }
  return {{"name", options.input},
          {"backend", backendName(launch.executor->backend())},
          {"device", launch.executor->deviceName()},
          {"steps", first.steps},
          {"repeats", kRepeats},
          {"seconds_alone", medianOf(alone)},
          {"seconds_watched", medianOf(watched)},
          {"share_of_rate", medianOf(alone) / medianOf(watched)},
          {"frames_per_second", medianOf(rates)},
          {"dragged", drags}};
}

Json measureInChild(const Options& options, const std::string& name) {
  QStringList arguments{"bench", QString::fromStdString(name)};
  if (options.backend) {
    arguments << "--backend" << QString::fromStdString(std::string{backendName(*options.backend)});
  }
  if (options.threads > 0) {
    arguments << "--threads" << QString::number(options.threads);
  }
  // The user's layout must not sway the figures, nor the benchmark leave recent files and autosaves.
  const QTemporaryDir home;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"}) {
    environment.insert(folder, home.path());
  }
  environment.insert(kLaunchedAt, QString::number(Clock::now().time_since_epoch().count()));
  QProcess child;
  child.setProcessEnvironment(environment);
  child.start(QString::fromStdString(std::filesystem::read_symlink("/proc/self/exe").string()), arguments);
  if (!child.waitForFinished(-1) || child.exitStatus() != QProcess::NormalExit || child.exitCode() != kExitDone) {
    throw std::runtime_error{fmt::format("{} failed:\n{}", name, child.readAllStandardError().trimmed().toStdString())};
  }
  return Json::parse(child.readAllStandardOutput().toStdString());
}

void printPromptness(const Json& entry) {
  fmt::print("{:<25} first frame {:>5.2f} s  longest stall {:>4.0f} ms", entry["name"].get<std::string>(),
             entry["first_frame_seconds"].get<double>(), entry["longest_stall_milliseconds"].get<double>());
  if (entry.contains("slider")) {
    fmt::print("  slider to picture {:>4.0f} ms, at most {:>4.0f}  {}",
               entry["median_latency_milliseconds"].get<double>(), entry["longest_latency_milliseconds"].get<double>(),
               entry["slider"].get<std::string>());
  }
  fmt::print("\n");
  std::fflush(stdout);
}

void printWatched(const Json& entry) {
  fmt::print("{:<25} {:>5.1f} frames/s, at {:>3.0f} % of the rate with no window  {} steps{}\n",
             entry["name"].get<std::string>(), entry["frames_per_second"].get<double>(),
             100 * entry["share_of_rate"].get<double>(), entry["steps"].get<std::int64_t>(),
             entry["dragged"].get<bool>() ? ", while the view is dragged" : "");
  std::fflush(stdout);
}

/// Measures each of `names` that begins as the options say, in a process of its own. False if there is none.
bool reportOn(const Options& options, const std::vector<std::string>& names, void (*printRow)(const Json&)) {
  Json report;
  for (const std::string& name : names) {
    if (!name.starts_with(options.input)) {
      continue;
    }
    Json entry = measureInChild(options, name);
    if (report.empty() && !options.json) {
      fmt::print("{}\n", entry["device"].get<std::string>());
    }
    for (const char* shared : {"backend", "device"}) {
      report[shared] = entry[shared];
      entry.erase(shared);
    }
    if (!options.json) {
      printRow(entry);
    }
    report["cases"].push_back(std::move(entry));
  }
  if (options.json && !report.empty()) {
    fmt::print("{}\n", report.dump(2));
  }
  return !report.empty();
}

}  // namespace

int benchWindow(const Options& options) {
  if (qEnvironmentVariableIsSet(kLaunchedAt)) {
    const Clock::time_point launched{Clock::duration{qgetenv(kLaunchedAt).toLongLong()}};
    fmt::print("{}\n", measurePromptness(options, launched).dump());
    return kExitDone;
  }
  std::vector<std::string> names;
  for (const BuiltInScene& scene : builtInScenes()) {
    names.push_back(caseName(scene.name));
  }
  if (!reportOn(options, names, printPromptness)) {
    throw InputError{fmt::format(R"(there is no case "{}"; the window's are "{}" and a built-in scene's name)",
                                 options.input, caseName(""))};
  }
  return kExitDone;
}

int benchWatched(const Options& options) {
  std::vector<std::string> names;
  for (const auto& [solver, each] : selectCases(&Solver::benchCases, "")) {
    if (each.isWatched) {
      names.push_back(fmt::format("{}-{}", kWatchedCases, each.name));
      if (qEnvironmentVariableIsSet(kLaunchedAt) && names.back() == options.input) {
        fmt::print("{}\n", measureWatched(options, each).dump());
        return kExitDone;
      }
    }
  }
  if (!reportOn(options, names, printWatched)) {
    throw InputError{
        fmt::format(R"(there is no case "{}"; those in a window are {})", options.input, fmt::join(names, ", "))};
  }
  return kExitDone;
}

}  // namespace fluxarium
