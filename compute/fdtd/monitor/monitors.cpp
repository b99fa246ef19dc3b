#include "compute/fdtd/monitor/monitors.h"

#include <fmt/core.h>

#include <algorithm>

namespace fluxarium::fdtd {
namespace {

using Kind = Monitor::Kind;

/// A result is compared with itself at marks, each this much further into the run than the last.
constexpr double kMarkGrowth = 1.1;
constexpr double kMostDrift = 0.01;
/// With so little left in the fields, nothing can drift much any more.
constexpr double kSpent = 1e-6;
constexpr std::size_t kLongestTraces = 1 << 16;

std::string prefixOf(std::size_t index) {
  return fmt::format("monitor/{}/", index);
}

template <class T>
std::vector<T> fetchAll(const State& state, const std::string& name) {
  const auto found = state.find(name);
  return fetch<T>(state, name, found == state.end() ? 0 : found->second.size() / sizeof(T));
}

}  // namespace

double energyOf(Reducer& reducer, const Layout& layout, const float* fields) {
  return reducer
      .reduce("fdtd/sum_energy", {static_cast<int>(layout.size / SumEnergy::kGroup), 40}, SumEnergy{layout, fields})
      .sum;
}

Monitors::Monitors(Executor& executor, const Setup& setup, const Engines& engines, std::int64_t since)
    : setup_{&setup}, engines_{&engines}, reducer_{executor}, fading_{.since = since} {
  if (isIdle()) {
    return;
  }
  samplingSteps_ = samplingStepsOf(setup);
  const double width = setup.isPulsed() ? pulseWidth(setup.sources.front()) / setup.domain.timeStep() : 0;
  weighingSteps_ = samplingSteps_ * static_cast<int>(std::clamp(width, 32.0, 512.0) / samplingSteps_);
  for (const Monitor& monitor : setup.monitors) {
    Running& running = running_.emplace_back();
    if (monitor.kind != Kind::Resonances) {
      running.sums.emplace(executor, setup, monitor, engines.front()->grid());
    }
  }
}

std::int64_t Monitors::stepsToSample(std::int64_t step) const {
  return isIdle() ? std::numeric_limits<int>::max() : samplingSteps_ - step % samplingSteps_;
}

double Monitors::settlingTime() const {
  double latest = 0;
  for (std::size_t index = 0; index < setup_->sources.size(); ++index) {
    const Source& source = setup_->sources[index];
    const double length =
        source.waveform == Source::Waveform::Pulse ? pulseLength(source) : (source.rampPeriods + 1) / source.frequency;
    latest = std::max(latest, engines_->front()->instruments().oscillators()[index].since + length);
  }
  return latest;
}

void Monitors::sample(std::int64_t step, std::span<const float> readings) {
  if (isIdle() || step % samplingSteps_ != 0) {
    return;
  }
  const double timeStep = setup_->domain.timeStep();
  const double time = static_cast<double>(step) * timeStep;
  const bool hasSettled = time >= settlingTime();
  const std::size_t components = ringingComponentsOf(setup_->domain).size();
  readings = readings.subspan(setup_->probes.size());
  for (Running& running : running_) {
    if (running.sums) {
      running.sums->sample(*engines_, time, samplingSteps_ * timeStep);
      continue;
    }
    if (hasSettled && running.traces.size() < kLongestTraces * components) {
      std::ranges::copy(readings.first(components), std::back_inserter(running.traces));
    }
    readings = readings.subspan(components);
  }
  if (setup_->isPulsed() && step % weighingSteps_ == 0) {
    weighEnergy(time);
  }
  if (hasSettled && step >= fading_.nextMark) {
    mark();
    const double period = 1 / (setup_->sources.front().frequency * timeStep);
    fading_.nextMark =
        step + std::llround(std::max(period, (kMarkGrowth - 1) * static_cast<double>(step - fading_.since)));
  }
}

void Monitors::weighEnergy(double time) {
  double energy = 0;
  for (const auto& engine : *engines_) {
    energy += energyOf(reducer_, engine->grid().layout, engine->fields());
  }
  fading_.peakEnergy = std::max(fading_.peakEnergy, energy);
  fading_.remainder = time >= settlingTime() ? shareOf(energy, fading_.peakEnergy) : 1;
}

void Monitors::mark() {
  for (std::size_t index = 0; index < running_.size(); ++index) {
    if (Running& running = running_[index]; running.sums) {
      running.older = std::exchange(running.recent, find(index, false).gauge);
    }
  }
}

Finding Monitors::find(std::size_t index, bool complete) const {
  const Monitor& monitor = setup_->monitors[index];
  const Running& running = running_[index];
  if (monitor.kind == Kind::Resonances) {
    return {findModes(*setup_, monitor, running.traces, samplingSteps_ * setup_->domain.timeStep(), complete)};
  }
  const Inquiry inquiry{*setup_, monitor, *running.sums, complete};
  switch (monitor.kind) {
    case Kind::Flux:
      return findFlux(inquiry);
    case Kind::CrossSection:
      return findCrossSections(inquiry);
    case Kind::FarField:
      return findFarField(inquiry);
    case Kind::Field:
      return findField(inquiry);
    case Kind::SParameters:
      return findScatteringParameters(inquiry);
    default:
      return findShare(inquiry);
  }
}

std::string Monitors::doubtAbout(const Running& running, const std::vector<double>& gauge) const {
  if (remainder() <= kSpent) {
    return {};
  }
  if (running.older.size() != gauge.size()) {
    return setup_->isPulsed() ? "too little time has passed since the pulse" : "the waves have not had time to settle";
  }
  double largest = 0;
  double drift = 0;
  bool isEmpty = true;
  for (std::size_t index = 0; index < gauge.size(); ++index) {
    largest = std::max(largest, std::abs(gauge[index]));
    drift = std::max(drift, std::abs(gauge[index] - running.older[index]));
    isEmpty = isEmpty && (gauge[index] == 0 || gauge[index] == 1);
  }
  if (isEmpty) {
    return "no wave has reached it";
  }
  return drift <= kMostDrift * largest
             ? ""
             : fmt::format("it changed by {:.3g} % in about the last tenth of the run", 100 * drift / largest);
}

Results Monitors::results(bool complete) const {
  Results results;
  for (std::size_t index = 0; index < running_.size(); ++index) {
    Finding finding = find(index, complete);
    if (running_[index].sums) {
      finding.result.doubt = doubtAbout(running_[index], finding.gauge);
    }
    results.all.push_back(std::move(finding.result));
  }
  return results;
}

const FourierSums* Monitors::fieldSums() const {
  const auto found = std::ranges::find(setup_->monitors, Kind::Field, &Monitor::kind);
  return found == setup_->monitors.end() ? nullptr : &*running_[found - setup_->monitors.begin()].sums;
}

void Monitors::save(Freezer& freezer) const {
  if (isIdle()) {
    return;
  }
  store(freezer.state(), "monitor/fading", std::vector{fading_});
  for (std::size_t index = 0; index < running_.size(); ++index) {
    const Running& running = running_[index];
    store(freezer.state(), prefixOf(index) + "traces", running.traces);
    store(freezer.state(), prefixOf(index) + "older", running.older);
    store(freezer.state(), prefixOf(index) + "recent", running.recent);
    if (running.sums) {
      running.sums->save(prefixOf(index), freezer);
    }
  }
}

void Monitors::require(const State& state) const {
  if (isIdle()) {
    return;
  }
  const Fading fading = fetch<Fading>(state, "monitor/fading", 1).front();
  requireSound(fading.since >= 0, "monitor/fading");
  for (std::size_t index = 0; index < running_.size(); ++index) {
    fetchAll<float>(state, prefixOf(index) + "traces");
    fetchAll<double>(state, prefixOf(index) + "older");
    fetchAll<double>(state, prefixOf(index) + "recent");
    if (running_[index].sums) {
      running_[index].sums->require(prefixOf(index), state);
    }
  }
}

void Monitors::restore(const State& state) {
  if (isIdle()) {
    return;
  }
  fading_ = fetch<Fading>(state, "monitor/fading", 1).front();
  for (std::size_t index = 0; index < running_.size(); ++index) {
    Running& running = running_[index];
    running.traces = fetchAll<float>(state, prefixOf(index) + "traces");
    running.older = fetchAll<double>(state, prefixOf(index) + "older");
    running.recent = fetchAll<double>(state, prefixOf(index) + "recent");
    if (running.sums) {
      running.sums->restore(prefixOf(index), state);
    }
  }
}

}  // namespace fluxarium::fdtd
