#include "compute/run/timing.h"

#include <algorithm>
#include <utility>

#include "compute/run/start.h"

namespace fluxarium {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Seconds kLongestWarmUp{4};
constexpr Seconds kOneRepeat{0.3};
constexpr Seconds kAllRepeatsOfAStretch{15};

struct Lap {
  std::int64_t steps = 0;
  Seconds took{0};

  double secondsPerStep() const { return took.count() / static_cast<double>(steps); }
};

/// Advances by a slice, and by more until `goal` is reached or `enough` says so.
template <class Enough>
Lap advanceInSlices(Simulation& simulation, SliceSizer& slice, const Goal& goal, const Enough& enough) {
  const std::int64_t firstStep = simulation.step();
  const Clock::time_point begin = Clock::now();
  Lap lap;
  do {
    Samples samples;
    simulation.advance({std::min(slice.steps(), goal.steps - lap.steps), goal.until}, samples, {});
    const Lap before = std::exchange(lap, {simulation.step() - firstStep, Clock::now() - begin});
    slice.observe(lap.steps - before.steps, lap.took - before.took);
  } while (lap.steps < goal.steps && !simulation.hasReached(goal.until) && !simulation.hasEnded() && !enough(lap.took));
  return lap;
}

/// Gives up as soon as the pace so far shows that it would take too long.
bool reach(Simulation& simulation, SliceSizer& slice, double time, Seconds patience) {
  if (!simulation.hasReached(time)) {
    advanceInSlices(simulation, slice, {.until = time}, [&](Seconds spent) {
      return spent > patience / 10 && spent * time > patience * simulation.time();
    });
  }
  return simulation.hasReached(time);
}

Timing withMedianOf(std::vector<double> secondsPerStep, Timing timing) {
  std::ranges::sort(secondsPerStep);
  const std::size_t count = secondsPerStep.size();
  timing.secondsPerStep = (secondsPerStep[(count - 1) / 2] + secondsPerStep[count / 2]) / 2;
  timing.spread = (secondsPerStep.back() - secondsPerStep.front()) / timing.secondsPerStep;
  timing.repeats = count;
  return timing;
}

Timing summarize(const std::vector<double>& secondsPerStep, const Simulation& simulation, const Executor& executor) {
  return withMedianOf(secondsPerStep, {.workPerStep = simulation.workPerStep(),
                                       .bytes = static_cast<double>(executor.peakBytes()),
                                       .stepsPerPass = simulation.stepsPerPass()});
}

bool hasRepeatedEnough(std::size_t repeats, Clock::time_point begin) {
  const Seconds spent = Clock::now() - begin;
  return repeats == kTimingRepeats || spent + spent / repeats > kAllRepeatsOfAStretch;
}

}  // namespace

Timing timeSteadyRun(const Scene& scene, Executor& executor) {
  const std::unique_ptr<Simulation> simulation = startSimulation(scene, executor);
  SliceSizer slice{simulation->stepsPerPass()};
  // A field of zeros draws less power and can run faster, so the run first gets going.
  advanceInSlices(*simulation, slice, {}, [&](Seconds spent) {
    return spent > kLongestWarmUp || (spent > kOneRepeat && simulation->hasReached(scene.until.value_or(0)));
  });
  std::vector<double> repeats(kTimingRepeats);
  for (double& repeat : repeats) {
    repeat = advanceInSlices(*simulation, slice, {}, [](Seconds spent) { return spent > kOneRepeat; }).secondsPerStep();
  }
  return summarize(repeats, *simulation, executor);
}

std::optional<Timing> timeStretch(const Scene& scene, Executor& executor, const Stretch& stretch,
                                  const Patience& patience) {
  const Clock::time_point begin = Clock::now();
  std::vector<double> repeats;
  std::int64_t steps = stretch.steps;
  SliceSizer slice;
  while (true) {
    // Only the first run can be cut short, so that every repeat times the same steps.
    const Patience limits = repeats.empty() ? patience : Patience{};
    const std::unique_ptr<Simulation> simulation = startSimulation(scene, executor);
    if (!reach(*simulation, slice, stretch.from, limits.toReachStart)) {
      return std::nullopt;
    }
    const Lap lap =
        advanceInSlices(*simulation, slice, {.steps = steps}, [&](Seconds spent) { return spent > limits.toTime; });
    steps = lap.steps;
    repeats.push_back(lap.secondsPerStep());

    if (hasRepeatedEnough(repeats.size(), begin)) {
      Timing timing = summarize(repeats, *simulation, executor);
      timing.steps = steps;
      return timing;
    }
  }
}

Timing timeFirstSteps(const Scene& scene, Executor& executor, std::int64_t most, const Patience& patience) {
  const std::unique_ptr<Simulation> simulation = startSimulation(scene, executor);
  SliceSizer slice{simulation->stepsPerPass()};
  const Lap lap =
      advanceInSlices(*simulation, slice, {.steps = most}, [&](Seconds spent) { return spent > patience.toTime; });
  Timing timing = summarize({lap.secondsPerStep()}, *simulation, executor);
  timing.steps = lap.steps;
  return timing;
}

Timing timeRepeatedly(const std::function<Timing()>& timeOnce) {
  const Clock::time_point begin = Clock::now();
  std::vector<double> repeats;
  while (true) {
    const Timing timing = timeOnce();
    repeats.push_back(timing.secondsPerStep);
    if (hasRepeatedEnough(repeats.size(), begin)) {
      return withMedianOf(repeats, timing);
    }
  }
}

}  // namespace fluxarium
