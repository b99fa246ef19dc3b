#pragma once

#include <optional>
#include <stdexcept>

#include "compute/run/cases.h"
#include "compute/run/pace.h"
#include "compute/run/scene.h"

// Times a scene's steps, taken in slices as the runner takes them.
namespace fluxarium {

inline constexpr std::size_t kTimingRepeats = 7;

/// What an implicit solver adds, when it is timed from its set-up to its input's end.
struct WholeRun {
  double loadSeconds = 0;  ///< To read the input, once; no part of the run's time.
  std::int64_t cutSteps = 0;
  std::int64_t newtonIterations = 0;
  std::int64_t linearIterations = 0;
};

/// Says why a case that times itself cannot do so on this executor.
class UnfitCase : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Timing {
  double secondsPerStep = 0;  ///< The median of the repeats.
  double spread = 0;          ///< Their range, over the median.
  std::size_t repeats = 0;
  std::int64_t steps = 0;  ///< In each repeat of a stretch.
  double workPerStep = 0;
  double bytes = 0;      ///< The most of the executor's memory that was held at once.
  double hostBytes = 0;  ///< Of a copy that the host keeps.
  double traffic = 0;    ///< The bytes that a step cannot avoid reading and writing.
  double voxels = 0;     ///< That a map knows at the end.
  std::int64_t stepsPerPass = 1;
  std::optional<WholeRun> wholeRun;

  double seconds() const { return secondsPerStep * static_cast<double>(steps); }
  double workPerSecond() const { return workPerStep / secondsPerStep; }
};

/// How long to wait, by the clock.
struct Patience {
  Seconds toReachStart{std::numeric_limits<double>::infinity()};
  Seconds toTime{std::numeric_limits<double>::infinity()};
};

/// For a scene whose steps all cost the same once it has got going.
Timing timeSteadyRun(const Scene& scene, Executor& executor);

/// Times the whole stretch, or as many of its steps as patience allows, and again from the start while that is cheap.
/// Empty if the run would not reach the stretch in time.
std::optional<Timing> timeStretch(const Scene& scene, Executor& executor, const Stretch& stretch,
                                  const Patience& patience);

/// Times the scene's first steps, once: `most` of them, unless its input or patience runs out.
Timing timeFirstSteps(const Scene& scene, Executor& executor, std::int64_t most, const Patience& patience);

/// Calls `timeOnce` again while that is cheap. The result is the last one's, with the median of their times.
Timing timeRepeatedly(const std::function<Timing()>& timeOnce);

}  // namespace fluxarium
