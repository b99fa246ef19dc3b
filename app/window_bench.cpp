#include "app/window_bench.h"

#include <QProcess>
#include <QTemporaryDir>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "app/commands.h"
#include "app/common.h"
#include "gui/bench/responsiveness.h"

namespace fluxarium {
namespace {

using Clock = std::chrono::steady_clock;
using Json = nlohmann::ordered_json;

/// Tells a process that it is the one being timed, and when it was launched, in ticks of the clock.
constexpr const char* kLaunchedAt = "FLUXARIUM_BENCH_LAUNCHED_AT";

std::string caseName(const std::string& scene) {
  return fmt::format("{}-{}", kWindowCases, scene);
}

Json measureHere(const Options& options, Clock::time_point launched) {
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

void printRow(const Json& entry) {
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

}  // namespace

int benchWindow(const Options& options) {
  if (qEnvironmentVariableIsSet(kLaunchedAt)) {
    const Clock::time_point launched{Clock::duration{qgetenv(kLaunchedAt).toLongLong()}};
    fmt::print("{}\n", measureHere(options, launched).dump());
    return kExitDone;
  }
  Json report;
  for (const BuiltInScene& scene : builtInScenes()) {
    if (const std::string name = caseName(scene.name); name.starts_with(options.input)) {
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
  }
  if (report.empty()) {
    throw InputError{fmt::format(R"(there is no case "{}"; the window's are "{}" and a built-in scene's name)",
                                 options.input, caseName(""))};
  }
  if (options.json) {
    fmt::print("{}\n", report.dump(2));
  }
  return kExitDone;
}

}  // namespace fluxarium
