#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/reservoir/validation/cases.h"
#include "compute/reservoir/validation/deck_run.h"
#include "compute/run/timing.h"

namespace fluxarium::reservoir {
namespace {

using Clock = std::chrono::steady_clock;

/// Passes all work on, and notes the most memory that was held at once, which may be in the middle of a step.
class PeakMeter final : public Executor {
public:
  explicit PeakMeter(Executor& inner) : inner_{&inner} {}

  std::size_t peakBytes() const { return peakBytes_; }

  Backend backend() const override { return inner_->backend(); }
  std::string deviceName() const override { return inner_->deviceName(); }
  int threads() const override { return inner_->threads(); }
  void* stream() const override { return inner_->stream(); }
  std::size_t freeBytes() const override { return inner_->freeBytes(); }
  void upload(void* device, const void* host, std::size_t bytes) override { inner_->upload(device, host, bytes); }
  void download(void* host, const void* device, std::size_t bytes) override { inner_->download(host, device, bytes); }
  void copy(void* target, const void* source, std::size_t bytes) override { inner_->copy(target, source, bytes); }
  void zero(void* device, std::size_t bytes) override { inner_->zero(device, bytes); }
  void synchronize() override { inner_->synchronize(); }

private:
  void* allocateRaw(std::size_t bytes) override {
    void* memory = inner_->allocate(bytes);
    sizes_[memory] = bytes;
    peakBytes_ = std::max(peakBytes_, usedBytes() + bytes);
    return memory;
  }

  void releaseRaw(void* memory) noexcept override { inner_->release(memory, sizes_.extract(memory).mapped()); }

  Executor* inner_;
  std::map<void*, std::size_t> sizes_;
  std::size_t peakBytes_ = 0;
};

Timing timeOneRun(Executor& executor, const std::shared_ptr<const Case>& deck, Seconds loading) {
  PeakMeter meter{executor};
  const Clock::time_point begin = Clock::now();
  Reservoir reservoir{meter, deck};
  followSchedule(reservoir, *deck, [](const Period&) {});
  meter.synchronize();
  const Seconds took = Clock::now() - begin;
  const Effort& effort = reservoir.effort();
  return {.secondsPerStep = took.count() / static_cast<double>(effort.steps),
          .steps = effort.steps,
          .workPerStep = static_cast<double>(deck->grid.cellCount()),
          .bytes = static_cast<double>(meter.peakBytes()),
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
          .timeOnData = time};
}

Timing timeSpe9(Executor& executor, const std::filesystem::path& dataFolder) {
  return timeDeck(executor, [&dataFolder] { return readDeck(dataFolder / "reservoir/decks/spe9/SPE9_CP.DATA"); });
}

}  // namespace

std::vector<BenchCase> benchCases() {
  return {{.name = "reservoir-spe9", .description = "SPE9_CP, 9000 cells, 900 days", .timeOnData = timeSpe9},
          fiveSpotCase("reservoir-100k", {100, 100, 10}, true),
          fiveSpotCase("reservoir-1m", {250, 250, 16}, false)};
}

}  // namespace fluxarium::reservoir
