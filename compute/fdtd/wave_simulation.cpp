#include "compute/fdtd/wave_simulation.h"

#include "compute/device/has_cuda.h"
#include "compute/fdtd/outlines.h"
#include "compute/io/grid_file.h"

namespace fluxarium::fdtd {
namespace {

std::unique_ptr<Stepper> makeStepper(Executor& executor, const Domain& domain, const StartOptions& options) {
  if (options.plain) {
    return makePlainStepper(executor);
  }
  if constexpr (kHasCuda) {
    if (executor.backend() == Backend::Cuda) {
      return makeTileStepper(executor, domain);
    }
  }
  return makeBandStepper(executor);
}

}  // namespace

WaveSimulation::WaveSimulation(Executor& executor, std::shared_ptr<const WaveModel> model, const StartOptions& options)
    : executor_{&executor},
      model_{std::move(model)},
      options_{options},
      fields_{executor, setup().domain},
      oscillators_(setup().sources.size()),
      meanSquare_{executor},
      coefficients_{executor, setup().domain},
      instruments_{executor},
      stepper_{makeStepper(executor, setup().domain, options)},
      publisher_{executor} {
  coefficients_.setObjects(setup().objects);
  connect();
}

void WaveSimulation::connect() {
  instruments_.connect(setup(), coefficients_.hostMedia());
  stepper_->prepare(coefficients_, instruments_.sites());
  publisher_.invalidate();
  outlines_ = outlinesOf(setup());
  const std::size_t meanSize = model_->keepsMean(options_) ? coefficients_.grid().layout.size() : 0;
  if (meanSquare_.size() != meanSize) {
    meanSquare_.reset(meanSize);
    meanGain_ = 0;
  }
  executor_->synchronize();
}

std::vector<Column> WaveSimulation::columns() const {
  std::vector<Column> columns;
  for (const Probe& probe : setup().probes) {
    if (probe.component == Component::Ez) {
      columns.push_back({probe.name, "Ez", "V/m"});
    } else {
      columns.push_back({probe.name, probe.component == Component::Hx ? "Hx" : "Hy", "A/m"});
    }
  }
  return columns;
}

double WaveSimulation::stepsTo(double time) const {
  constexpr double kRoundingSteps = 1e-6;
  return std::ceil(time / setup().domain.timeStep() - kRoundingSteps) - static_cast<double>(step_);
}

/// Short enough that a request to stop is seen within a fraction of a second.
int WaveSimulation::longestBatch() const {
  const double mostUpdates = executor_->backend() == Backend::Cuda ? 2e10 : 2e8;
  const double passes = std::max(1.0, std::floor(mostUpdates / workPerStep() / kHalo));
  return static_cast<int>(std::min<double>(instruments_.longestBatch(), passes * kHalo));
}

void WaveSimulation::advance(const Goal& goal, Samples& samples, const std::stop_token& stop) {
  const auto meanWeight = static_cast<float>(-std::expm1(-setup().domain.timeStep() / setup().averagingTime));
  for (std::int64_t left = goal.steps; left > 0 && !hasReached(goal.until) && !stop.stop_requested();) {
    const auto steps = static_cast<int>(
        std::min({static_cast<double>(left), stepsTo(goal.until), static_cast<double>(longestBatch())}));
    Batch batch = instruments_.beginBatch(setup(), oscillators_, step_, steps);
    batch.meanSquare = meanSquare_.data();
    batch.meanWeight = meanWeight;
    stepper_->advance(fields_, batch);
    for (int step = 0; step < steps && batch.meanSquare != nullptr; ++step) {
      meanGain_ += meanWeight * (1 - meanGain_);
    }
    instruments_.endBatch(setup(), batch, step_, samples);
    step_ += steps;
    left -= steps;
  }
}

void WaveSimulation::retune(std::shared_ptr<const Model> model) {
  const auto before = std::exchange(model_, std::static_pointer_cast<const WaveModel>(std::move(model)));
  const Setup& old = before->setup();
  oscillators_ = retuned(oscillators_, old.sources, setup().sources, time());
  if (old.objects != setup().objects) {
    coefficients_.setObjects(setup().objects);
  }
  connect();
}

FieldSampler WaveSimulation::sampler() {
  const bool averaged = meanGain_ > 0;
  return {.grid = coefficients_.grid(),
          .fields = fields_.arrays(),
          .field = setup().field,
          .meanSquare = averaged ? meanSquare_.data() : nullptr,
          .intensityScale = static_cast<float>(1 / (kImpedance0 * (averaged ? meanGain_ : 1)))};
}

void WaveSimulation::publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) {
  frame.domain = setup().domain.bounds();
  frame.field = publisher_.publish(setup().domain, sampler(), instruments_.sites(), request, storage);
  frame.outlines = outlines_;
}

Profile WaveSimulation::profile(const Segment& line) {
  return publisher_.profile(setup().domain, sampler(), line);
}

void WaveSimulation::exportTo(const std::filesystem::path& path) const {
  const Domain& domain = setup().domain;
  writeGrid(path, {"Ez", domain.cells.x, domain.cells.y, domain.origin, domain.cell, fields_.downloadEz()});
}

}  // namespace fluxarium::fdtd
