#include "compute/fdtd/instruments.h"

#include <algorithm>

#include "compute/device/for_each.h"

namespace fluxarium::fdtd {
namespace {

float componentOf(const SiteReading& reading, Component component) {
  if (component == Component::Ez) {
    return reading.ez;
  }
  return component == Component::Hx ? reading.hx : reading.hy;
}

}  // namespace

Instruments::Instruments(Executor& executor)
    : executor_{&executor},
      firstKickTerm_{executor},
      kickTerms_{executor},
      signals_{executor},
      kicks_{executor},
      readings_{executor} {}

void Instruments::connect(const Setup& setup, const Media& media) {
  wiring_ = wire(setup, media);
  firstKickTerm_.assign(wiring_.firstKickTerm);
  kickTerms_.assign(wiring_.kickTerms);
}

int Instruments::longestBatch() const {
  constexpr std::size_t kMostValues = 1 << 20;
  constexpr std::size_t kMostPasses = 256;
  const std::size_t valuesPerStep = wiring_.sites.size() + static_cast<std::size_t>(wiring_.channels) + 1;
  return kHalo * static_cast<int>(std::clamp<std::size_t>(kMostValues / valuesPerStep / kHalo, 1, kMostPasses));
}

Batch Instruments::beginBatch(const Setup& setup, const std::vector<Oscillator>& oscillators, std::int64_t stepsDone,
                              int steps) {
  const int stride = (steps + kHalo - 1) / kHalo * kHalo;
  const auto width = static_cast<std::size_t>(stride);
  const double timeStep = setup.domain.timeStep();

  std::vector<float> signals(static_cast<std::size_t>(wiring_.channels) * width);
  float* channel = signals.data();
  for (std::size_t index = 0; index < setup.sources.size(); ++index) {
    const Source& source = setup.sources[index];
    // A current acts in the middle of a step; a hard source sets the field at its end.
    const double intoStep = source.hard ? 1 : 0.5;
    for (int element = 0; element < source.elements; ++element, channel += width) {
      for (int step = 0; step < steps; ++step) {
        const double time = (static_cast<double>(stepsDone + step) + intoStep) * timeStep;
        channel[step] = static_cast<float>(signalOf(source, oscillators[index], element, time));
      }
    }
  }

  signals_.reserve(signals.size());
  kicks_.reserve(wiring_.sites.size() * width);
  readings_.reserve(static_cast<std::size_t>(wiring_.readSites) * width);
  if (!signals.empty()) {
    executor_->upload(signals_.data(), signals.data(), signals.size() * sizeof(float));
  }
  forEachCell(*executor_, "fdtd/mix_kicks", {steps, static_cast<int>(wiring_.sites.size())},
              MixKicks{firstKickTerm_.data(), kickTerms_.data(), signals_.data(), kicks_.data(), stride});
  return {.steps = steps,
          .stride = stride,
          .kicks = kicks_.data(),
          .readings = readings_.data(),
          .readSites = wiring_.readSites};
}

void Instruments::endBatch(const Setup& setup, const Batch& batch, std::int64_t stepsDone, Samples& samples) const {
  const auto width = static_cast<std::size_t>(batch.stride);
  const std::vector<SiteReading> readings = readings_.download(static_cast<std::size_t>(batch.readSites) * width);
  executor_->synchronize();
  for (int step = 0; step < batch.steps; ++step) {
    samples.times.push_back(static_cast<double>(stepsDone + step + 1) * setup.domain.timeStep());
    for (std::size_t probe = 0; probe < setup.probes.size(); ++probe) {
      float value = 0;
      for (const auto& [site, weight] : wiring_.probeTerms[probe]) {
        value += weight * componentOf(readings[site * width + step], setup.probes[probe].component);
      }
      samples.values.push_back(value);
    }
  }
}

}  // namespace fluxarium::fdtd
