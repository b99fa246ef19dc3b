#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "app/common.h"
#include "app/window_bench.h"
#include "compute/device/self_test.h"
#include "compute/run/reference_folder.h"
#include "compute/run/start.h"
#include "compute/run/timing.h"

namespace fluxarium {
namespace {

/// A CPU would take hours over what is meant for a GPU.
constexpr Patience kPatienceWithCpu{.toReachStart = Seconds{30}, .toTime = Seconds{10}};

std::optional<Timing> measureOnData(const BenchCase& each, Executor& executor) {
  const std::filesystem::path folder = referenceFolder();
  try {
    return each.timeOnData(executor, folder);
  } catch (const UnfitCase& error) {
    fmt::print(stderr, "{} is skipped: {}\n", each.name, error.what());
  } catch (const InputError& error) {
    // The folder may hold another solver's data alone, and the other cases' results are still wanted.
    if (std::error_code ignored; std::filesystem::is_directory(folder, ignored)) {
      fmt::print(stderr, "{} is skipped: {}\n", each.name, error.what());
    } else {
      fmt::print(stderr, "{} is skipped: there is no reference data at {}; set FLUXARIUM_REFERENCE_DATA.\n", each.name,
                 folder.string());
    }
  }
  return std::nullopt;
}

std::optional<Timing> measureScene(const BenchCase& each, Executor& executor) {
  const ScenePtr scene = readScene(Document::parse(each.scene, each.name));
  if (!fitsInMemory(*scene, executor, {})) {
    fmt::print(stderr, "{} is skipped: it does not fit in memory.\n", each.name);
    return std::nullopt;
  }
  if (!each.stretch) {
    return timeSteadyRun(*scene, executor);
  }
  const std::optional<Timing> timing =
      timeStretch(*scene, executor, *each.stretch, executor.backend() == Backend::Cpu ? kPatienceWithCpu : Patience{});
  if (!timing) {
    fmt::print(stderr, "{} is skipped: it would take over {} s to reach t = {} s.\n", each.name,
               kPatienceWithCpu.toReachStart.count(), each.stretch->from);
  }
  return timing;
}

/// Empty, with the reason on standard error, if the case cannot be timed here.
std::optional<Timing> measure(const BenchCase& each, Executor& executor) {
  executor.forgetPeak();
  if (each.timeOnData) {
    return measureOnData(each, executor);
  }
  std::optional<Timing> timing = measureScene(each, executor);
  if (timing) {
    timing->traffic = each.trafficPerWork * timing->workPerStep / static_cast<double>(timing->stepsPerPass);
  }
  return timing;
}

double shareOf(double bandwidth, const Timing& timing) {
  return timing.traffic / timing.secondsPerStep / bandwidth;
}

nlohmann::ordered_json toJson(const BenchCase& each, std::string_view unit, const Timing& timing, double bandwidth) {
  nlohmann::ordered_json entry{{"name", each.name},
                               {"description", each.description},
                               {fmt::format("g{}s_per_second", unit), timing.workPerSecond() / 1e9},
                               {"microseconds_per_step", timing.secondsPerStep * 1e6},
                               {fmt::format("bytes_per_{}", unit), timing.bytes / timing.workPerStep},
                               {"spread", nullptr},
                               {"repeats", timing.repeats},
                               {fmt::format("{}s", unit), std::llround(timing.workPerStep)},
                               {"device_bytes", std::llround(timing.bytes)},
                               {"bandwidth_share", shareOf(bandwidth, timing)}};
  if (timing.repeats > 1) {
    entry["spread"] = timing.spread;
  }
  if (each.stretch) {
    entry["from"] = each.stretch->from;
    entry["steps_asked"] = each.stretch->steps;
    entry["steps_timed"] = timing.steps;
  }
  if (timing.wholeRun) {
    entry["seconds"] = timing.seconds();
    entry["load_seconds"] = timing.wholeRun->loadSeconds;
    entry["steps"] = timing.steps;
    entry["cut_steps"] = timing.wholeRun->cutSteps;
    entry["newton_iterations"] = timing.wholeRun->newtonIterations;
    entry["linear_iterations"] = timing.wholeRun->linearIterations;
  } else if (each.timeOnData) {
    entry["milliseconds_per_frame"] = timing.secondsPerStep * 1e3;
    entry["frames"] = timing.steps;
    entry["voxels"] = std::llround(timing.voxels);
    entry["mirror_bytes"] = std::llround(timing.hostBytes);
  }
  return entry;
}

std::string describeRepeats(const Timing& timing) {
  return timing.repeats > 1 ? fmt::format("{} times", timing.repeats) : "once";
}

std::string describeSpread(const Timing& timing) {
  return timing.repeats > 1 ? fmt::format("{:.1f} %", 100 * timing.spread) : "-";
}

std::string describeStretch(const Stretch& stretch, const Timing& timing) {
  return fmt::format("; {} steps from t = {} s, {}",
                     timing.steps < stretch.steps ? fmt::format("only {} of {}", timing.steps, stretch.steps)
                                                  : std::to_string(timing.steps),
                     stretch.from, describeRepeats(timing));
}

/// A row has its speed, then what all rows have, then the case and its own remarks.
struct RowEnds {
  std::string speed;
  std::string remarks;
};

RowEnds describeWholeRun(const Timing& timing, const WholeRun& run) {
  return {fmt::format("{:>8.2f} s, and {:.2f} s to load", timing.seconds(), run.loadSeconds),
          fmt::format("; {} steps, {} cut, {} Newton and {} linear iterations, {}", timing.steps, run.cutSteps,
                      run.newtonIterations, run.linearIterations, describeRepeats(timing))};
}

RowEnds describeFrames(std::string_view unit, const Timing& timing) {
  return {fmt::format("{:>8.2f} ms/frame {:>7.2f} M{}/s, mirror {:>3.0f} MB", timing.secondsPerStep * 1e3,
                      timing.workPerSecond() / 1e6, unit, timing.hostBytes / 1e6),
          fmt::format("; {} frames, {}", timing.steps, describeRepeats(timing))};
}

RowEnds describeSteps(const BenchCase& each, std::string_view unit, const Timing& timing) {
  const bool giga = timing.workPerSecond() >= 1e8;
  return {
      fmt::format("{:>8.2f} {}{}/s {:>10.2f} us/step {:>5.1f} bytes/{}", timing.workPerSecond() / (giga ? 1e9 : 1e6),
                  giga ? 'G' : 'M', unit, timing.secondsPerStep * 1e6, timing.bytes / timing.workPerStep, unit),
      each.stretch ? fmt::format("; {:.0f} {}s{}", timing.workPerStep, unit, describeStretch(*each.stretch, timing))
                   : ""};
}

void printRow(const BenchCase& each, std::string_view unit, const Timing& timing, double bandwidth) {
  RowEnds ends;
  if (timing.wholeRun) {
    ends = describeWholeRun(timing, *timing.wholeRun);
  } else {
    ends = each.timeOnData ? describeFrames(unit, timing) : describeSteps(each, unit, timing);
  }
  fmt::print("{:<19} {} {:>5.0f} MB at most {:>5.1f} % of bandwidth  spread {:>6}  {}{}\n", each.name, ends.speed,
             timing.bytes / 1e6, 100 * shareOf(bandwidth, timing), describeSpread(timing), each.description,
             ends.remarks);
  std::fflush(stdout);
}

}  // namespace

int benchCommand(const Options& options) {
  if (options.input.starts_with(kWindowCases)) {
    return benchWindow(options);
  }
  if (options.input.starts_with(kWatchedCases)) {
    return benchWatched(options);
  }
  const auto cases = selectCases(&Solver::benchCases, options.input);
  const std::shared_ptr<Executor> executor = announceBackend(options).executor;
  const double bandwidth = measureCopyBandwidth(*executor);
  nlohmann::ordered_json report{{"backend", backendName(executor->backend())},
                                {"device", executor->deviceName()},
                                {"threads", executor->threads()},
                                {"copy_bytes_per_second", bandwidth},
                                {"cases", nlohmann::json::array()}};
  if (!options.json) {
    fmt::print("{}, which copies {:.0f} GB/s; median of {} repeats unless stated\n", executor->deviceName(),
               bandwidth / 1e9, kTimingRepeats);
  }
  for (const auto& [solver, each] : cases) {
    if (const std::optional<Timing> timing = measure(each, *executor)) {
      report["cases"].push_back(toJson(each, solver->workUnit, *timing, bandwidth));
      if (!options.json) {
        printRow(each, solver->workUnit, *timing, bandwidth);
      }
    }
  }
  if (options.json) {
    fmt::print("{}\n", report.dump(2));
  }
  return report["cases"].empty() ? kExitFailed : kExitDone;
}

}  // namespace fluxarium
