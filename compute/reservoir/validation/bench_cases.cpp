#include <fmt/core.h>

#include "compute/io/atomic_file.h"
#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/reservoir/validation/cases.h"
#include "compute/reservoir/validation/deck_run.h"
#include "compute/run/timing.h"

namespace fluxarium::reservoir {
namespace {

using Clock = std::chrono::steady_clock;

/// A linear iteration reads the Jacobian: about seven blocks a cell, of nine floats.
constexpr double kTrafficPerCellAndIteration = 7.0 * 9 * sizeof(float);

Timing timeOneRun(Executor& executor, const std::shared_ptr<const Case>& deck, Seconds loading) {
  const Clock::time_point begin = Clock::now();
  Reservoir reservoir{executor, deck};
  followSchedule(reservoir, *deck, [](const Period&) {});
  executor.synchronize();
  const Seconds took = Clock::now() - begin;
  const Effort& effort = reservoir.effort();
  return {.secondsPerStep = took.count() / static_cast<double>(effort.steps),
          .steps = effort.steps,
          .workPerStep = static_cast<double>(deck->grid.cellCount()),
          .bytes = static_cast<double>(executor.peakBytes()),
          .traffic = kTrafficPerCellAndIteration * deck->grid.cellCount() * effort.linearIterations / effort.steps,
          .wholeRun = WholeRun{.loadSeconds = loading.count(),
                               .cutSteps = effort.cuts,
                               .newtonIterations = effort.newtonIterations,
                               .linearIterations = effort.linearIterations}};
}

Timing timeDeck(Executor& executor, const std::function<std::shared_ptr<const Case>()>& load) {
  const Clock::time_point begin = Clock::now();
  const std::shared_ptr<const Case> deck = load();
  const Seconds loading = Clock::now() - begin;
  if (Reservoir::executorBytes(*deck) > static_cast<double>(executor.freeBytes())) {
    throw UnfitCase{"it does not fit in memory."};
  }
  return timeRepeatedly([&] { return timeOneRun(executor, deck, loading); });
}

BenchCase fiveSpotCase(std::string name, glm::ivec3 size, bool suitsCpu) {
  static constexpr int kDays = 360;
  const auto time = [size, suitsCpu](Executor& executor, const std::filesystem::path& /*dataFolder*/) {
    if (executor.backend() == Backend::Cpu && !suitsCpu) {
      throw UnfitCase{"it would take minutes on a CPU."};
    }
    const std::string text = benchFiveSpot(size.x, size.y, size.z, kDays);
    return timeDeck(executor, [&text] { return readDeckText(text, "FIVESPOT"); });
  };
  return {.name = std::move(name),
          .description = fmt::format("a five-spot of {} x {} x {} cells, {} days", size.x, size.y, size.z, kDays),
          .timeOnData = time,
          .isWatched = !suitsCpu,
          .writeInput = [size](const std::filesystem::path& folder) {
            const std::filesystem::path path = folder / "FIVESPOT.DATA";
            writeAtomically(path, benchFiveSpot(size.x, size.y, size.z, kDays));
            return path;
          }};
}

Timing timeSpe9(Executor& executor, const std::filesystem::path& dataFolder) {
  return timeDeck(executor, [&dataFolder] { return readDeck(dataFolder / "reservoir/decks/spe9/SPE9_CP.DATA"); });
}

}  // namespace

std::vector<BenchCase> benchCases() {
  return {{.name = "reservoir-spe9", .description = "SPE9_CP, 9000 cells, 900 days", .timeOnData = timeSpe9},
          fiveSpotCase("reservoir-10k", {32, 32, 10}, true),
          fiveSpotCase("reservoir-100k", {100, 100, 10}, true),
          fiveSpotCase("reservoir-1m", {250, 250, 16}, false)};
}

}  // namespace fluxarium::reservoir
