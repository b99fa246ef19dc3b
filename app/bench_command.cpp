#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "app/commands.h"
#include "app/common.h"
#include "compute/run/pace.h"
#include "compute/run/start.h"

namespace fluxarium {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Seconds kLongestWarmUp{4};
constexpr Seconds kOneRepeat{0.3};
constexpr std::size_t kRepeats = 7;

struct Measurement {
  double secondsPerStep = 0;  ///< The median of the repeats.
  double spread = 0;          ///< Their range, over the median.
  double workPerStep = 0;
  double bytes = 0;
};

/// Advances in slices, as the runner does, until `enough` says so, and returns the seconds a step.
template <class Enough>
double advanceInSlices(Simulation& simulation, SliceSizer& slice, const Enough& enough) {
  const std::int64_t firstStep = simulation.step();
  const Clock::time_point begin = Clock::now();
  Clock::time_point now = begin;
  do {
    Samples samples;
    simulation.advance({.steps = slice.steps()}, samples, {});
    const Clock::time_point before = std::exchange(now, Clock::now());
    slice.observe(slice.steps(), now - before);
  } while (!enough(Seconds{now - begin}));
  return Seconds{now - begin}.count() / static_cast<double>(simulation.step() - firstStep);
}

Measurement measure(const Scene& scene, Executor& executor) {
  const std::unique_ptr<Simulation> simulation = startSimulation(scene, executor);
  SliceSizer slice;
  // A field of zeros draws less power and can run faster, so the run first gets going.
  advanceInSlices(*simulation, slice, [&](Seconds spent) {
    return spent > kLongestWarmUp || (spent > kOneRepeat && simulation->hasReached(scene.until.value_or(0)));
  });
  std::array<double, kRepeats> repeats{};
  for (double& repeat : repeats) {
    repeat = advanceInSlices(*simulation, slice, [](Seconds spent) { return spent > kOneRepeat; });
  }
  std::ranges::sort(repeats);
  const double median = repeats[kRepeats / 2];
  return {median, (repeats.back() - repeats.front()) / median, simulation->workPerStep(),
          static_cast<double>(executor.usedBytes())};
}

}  // namespace

int benchCommand(const Options& options) {
  const auto cases = selectCases(&Solver::benchCases, options.input);
  const std::shared_ptr<Executor> executor = announceBackend(options).executor;
  nlohmann::ordered_json report{{"backend", backendName(executor->backend())},
                                {"device", executor->deviceName()},
                                {"threads", executor->threads()},
                                {"cases", nlohmann::json::array()}};
  if (!options.json) {
    fmt::print("{}; median of {} repeats\n", executor->deviceName(), kRepeats);
  }
  for (const auto& [solver, each] : cases) {
    const ScenePtr scene = readScene(Document::parse(each.scene, each.name));
    if (!fitsInMemory(*scene, *executor, {})) {
      fmt::print(stderr, "{} is skipped: it does not fit in memory.\n", each.name);
      continue;
    }
    const Measurement result = measure(*scene, *executor);
    const double rate = result.workPerStep / result.secondsPerStep / 1e9;
    const double microseconds = result.secondsPerStep * 1e6;
    const double bytesEach = result.bytes / result.workPerStep;
    report["cases"].push_back({{"name", each.name},
                               {"description", each.description},
                               {fmt::format("g{}s_per_second", solver->workUnit), rate},
                               {"microseconds_per_step", microseconds},
                               {fmt::format("bytes_per_{}", solver->workUnit), bytesEach},
                               {"spread", result.spread}});
    if (!options.json) {
      fmt::print("{:<10} {:>8.2f} G{}/s {:>10.2f} us/step {:>5.1f} bytes/{}  spread {:>4.1f} %  {}\n", each.name, rate,
                 solver->workUnit, microseconds, bytesEach, solver->workUnit, 100 * result.spread, each.description);
      std::fflush(stdout);
    }
  }
  if (options.json) {
    fmt::print("{}\n", report.dump(2));
  }
  return report["cases"].empty() ? kExitFailed : kExitDone;
}

}  // namespace fluxarium
