#include "compute/fdtd/wave_simulation.h"

#include <fmt/core.h>

#include "compute/fdtd/view/field_export.h"
#include "compute/fdtd/view/scenery.h"
#include "compute/io/atomic_file.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

/// Between the samples of a mean that the steppers do not keep. It would take a period of ten steps to fool it.
constexpr int kAveragingSteps = 5;
/// Between looks for a blow-up, which only poles can cause.
constexpr int kCheckingSteps = 256;

Phasor phasorOf(Complex value) {
  return {static_cast<float>(value.real()), static_cast<float>(value.imag())};
}

}  // namespace

WaveSimulation::WaveSimulation(Executor& executor, std::shared_ptr<const WaveModel> model, const StartOptions& options)
    : executor_{&executor},
      model_{std::move(model)},
      options_{options},
      meanSquare_{executor},
      reducer_{executor},
      publisher_{executor} {
  for (Setup& run : runsOf(setup())) {
    engines_.push_back(std::make_unique<Engine>(executor, std::move(run), options.plain));
  }
  monitors_.emplace(executor, setup(), engines_, 0);
  prepareView(true);
}

void WaveSimulation::prepareView(bool sceneryChanged) {
  publisher_.watch(setup().domain, engine().instruments().sites());
  if (setup().domain.isFlat()) {
    outlines_ = outlinesOf(setup());
  } else {
    if (sceneryChanged) {
      space_ = spaceOf(setup());
    }
    space_->azimuth = setup().view.azimuth;
    space_->elevation = setup().view.elevation;
  }
  const std::size_t meanSize = model_->keepsMean(options_) ? engine().grid().layout.size : 0;
  if (meanSquare_.size() != meanSize) {
    meanSquare_.reset(meanSize);
    meanGain_ = 0;
  }
  executor_->synchronize();
}

std::vector<Column> WaveSimulation::columns() const {
  std::vector<Column> columns;
  for (const Probe& probe : setup().probes) {
    columns.push_back({probe.name, std::string{nameOf(probe.component)}, std::string{unitOf(probe.component)}});
  }
  return columns;
}

std::shared_ptr<const Results> WaveSimulation::results(bool complete) {
  return model_->hasResults() ? std::make_shared<const Results>(monitors_->results(complete)) : nullptr;
}

double WaveSimulation::stepsTo(double time) const {
  constexpr double kRoundingSteps = 1e-6;
  return std::ceil(time / setup().domain.timeStep() - kRoundingSteps) - static_cast<double>(step_);
}

/// Short enough that a request to stop is seen within a fraction of a second.
std::int64_t WaveSimulation::longestBatch() const {
  const double mostUpdates = (executor_->backend() == Backend::Cuda ? 2e10 : 2e8) / (setup().domain.isFlat() ? 1 : 8);
  const double passes = std::max(1.0, std::floor(mostUpdates / workPerStep() / stepsPerPass()));
  return std::min(
      {std::llround(std::min<double>(engine().instruments().longestBatch(), passes * stepsPerPass())),
       static_cast<long long>(monitors_->stepsToSample(step_)),
       engine().hasPoles() ? kCheckingSteps - step_ % kCheckingSteps : std::numeric_limits<long long>::max(),
       averagesApart() ? kAveragingSteps - step_ % kAveragingSteps : std::numeric_limits<long long>::max()});
}

void WaveSimulation::advance(const Goal& goal, Samples& samples, const std::stop_token& stop) {
  requireBounded();
  for (std::int64_t left = goal.steps; left > 0 && !hasReached(goal.until) && !hasEnded() && !stop.stop_requested();) {
    const auto steps =
        static_cast<int>(std::min(static_cast<double>(std::min(left, longestBatch())), stepsTo(goal.until)));
    takeBatch(steps, samples);
    left -= steps;
    requireBounded();
  }
  executor_->synchronize();
}

void WaveSimulation::requireBounded() {
  if (!engine().hasPoles() || step_ == 0 || step_ % kCheckingSteps != 0) {
    return;
  }
  const Layout& layout = engine().grid().layout;
  if (!std::isfinite(energyOf(reducer_, layout, engine().fields()))) {
    throw Instability{
        fmt::format("the fields have blown up by t = {}. A material with poles can do that in an absorber; end it "
                    "short of the absorber, or give it more loss.",
                    formatQuantity(time(), "s"))};
  }
}

void WaveSimulation::takeBatch(int steps, Samples& samples) {
  const double timeStep = setup().domain.timeStep();
  const auto weight =
      static_cast<float>(-std::expm1(-timeStep * (averagesApart() ? kAveragingSteps : 1) / setup().view.averagingTime));
  float* meanSquare = averagesApart() ? nullptr : meanSquare_.data();
  for (std::size_t other = 1; other < engines_.size(); ++other) {
    engines_[other]->advance(step_, steps);
  }
  const std::vector<float> values = engines_.front()->advance(step_, steps, meanSquare, weight);

  std::vector<float> readings(values.size() / steps);
  for (int step = 0; step < steps; ++step) {
    for (std::size_t probe = 0; probe < readings.size(); ++probe) {
      readings[probe] = values[probe * steps + step];
    }
    samples.times.push_back(static_cast<double>(++step_) * timeStep);
    samples.values.insert(samples.values.end(), readings.begin(), readings.begin() + std::ssize(setup().probes));
    meanGain_ += meanSquare != nullptr ? weight * (1 - meanGain_) : 0;
  }
  if (averagesApart() && step_ % kAveragingSteps == 0) {
    const Layout& layout = engine().grid().layout;
    forEachCell(*executor_, "fdtd/average_square", {layout.nx, layout.ny * layout.nz, 10},
                AverageSquare{sampler(), meanSquare_.data(), weight});
    meanGain_ += weight * (1 - meanGain_);
  }
  monitors_->sample(step_, readings);
}

void WaveSimulation::retune(std::shared_ptr<const Model> model) {
  const auto before = std::exchange(model_, std::static_pointer_cast<const WaveModel>(std::move(model)));
  const Setup& old = before->setup();
  const bool isSameExperiment =
      old.objects == setup().objects && old.sources == setup().sources && old.monitors == setup().monitors;
  const bool isSameRun = isSameExperiment && old.probes == setup().probes;
  if (!isSameRun) {
    std::vector<Setup> runs = runsOf(setup());
    for (std::size_t run = 0; run < engines_.size(); ++run) {
      engines_[run]->retune(std::move(runs.at(run)), time());
    }
  }
  if (isSameExperiment) {
    monitors_->adopt(setup());
  } else {
    monitors_.emplace(*executor_, setup(), engines_, step_);
  }
  prepareView(!isSameRun);
}

FieldSampler WaveSimulation::sampler() const {
  const Domain& domain = setup().domain;
  FieldSampler sampler{engine().grid(), engine().fields(), nodeOf(domain.margin()), nodeOf(domain.whole().high),
                       setup().view.field};
  if (meanGain_ > 0) {
    sampler.meanSquare = meanSquare_.data();
    sampler.intensityScale = static_cast<float>(1 / (kImpedance0 * meanGain_));
  }
  if (const FourierSums* sums = monitors_->fieldSums()) {
    const Patch& patch = sums->watches().front().patches.front();
    const ReadOut readOut = sums->readOut(0, patch.component);
    sampler.steady = {sums->sums(), nodeOf(patch.first), nodeOf(patch.count), phasorOf(readOut.ofSum),
                      phasorOf(readOut.ofConjugate)};
  }
  return sampler;
}

void WaveSimulation::publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) {
  frame.domain = space_ ? Box{} : flat(setup().domain.bounds());
  frame.outlines = outlines_;
  frame.space = space_;
  if (space_ && !frame.view.outlines) {
    frame.space->lines.clear();
  }
  publisher_.publish(setup(), sampler(), request, storage, frame);
}

Profile WaveSimulation::profile(const Segment& line) {
  return publisher_.profile(setup().domain, sampler(), line);
}

void WaveSimulation::exportTo(const std::filesystem::path& path) const {
  if (!isTouchstone(path)) {
    exportField(*executor_, setup().domain, sampler(), path);
    return;
  }
  model_->requireExportFormat(path);
  const Results results = monitors_->results(false);
  writeAtomically(path, std::ranges::find(results.all, lowerCaseExtension(path), &Result::extension)->text);
}

}  // namespace fluxarium::fdtd
