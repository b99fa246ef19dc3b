#include "compute/fdtd/drive/instruments.h"

#include <algorithm>
#include <numbers>

#include "compute/device/for_each_item.h"

namespace fluxarium::fdtd {
namespace {

static_assert(sizeof(Oscillator) == 24, "saved runs hold it as it lies in memory");

bool isPlaneWave(const Source& source) {
  return source.kind == Source::Kind::PlaneWave;
}

std::vector<IncidentLine> linesOf(const Setup& setup) {
  std::vector<IncidentLine> lines;
  for (const Source& source : setup.sources) {
    if (isPlaneWave(source)) {
      lines.emplace_back(setup.domain, source);
    }
  }
  return lines;
}

std::string lineName(const std::string& prefix, std::size_t index) {
  return prefix + "plane_wave/" + std::to_string(index);
}

/// The signal ahead is its slope, scaled to be right at the middle frequency: unlike a cosine's pulse it has no DC.
double valueOf(const Channel& channel, const Source& source, const Oscillator& oscillator, double time,
               double timeStep) {
  const auto at = [&](double when) { return signalOf(source, oscillator, channel.element, when); };
  if (!channel.isAhead) {
    return at(time);
  }
  return (at(time + timeStep) - at(time)) / (2 * std::sin(std::numbers::pi * source.frequency * timeStep));
}

}  // namespace

void Instruments::DeviceSums::assign(const Sums& sums) {
  firstTerm.assign(sums.firstTerm);
  terms.assign(sums.terms);
  count = sums.count();
}

Instruments::Instruments(Executor& executor, const Setup& setup)
    : executor_{&executor},
      oscillators_(setup.sources.size()),
      lines_{linesOf(setup)},
      kickSums_{executor},
      probeSums_{executor},
      signals_{executor},
      kicks_{executor},
      readings_{executor},
      values_{executor} {}

void Instruments::retune(const Setup& before, const Setup& after, double time) {
  oscillators_ = retuned(oscillators_, before.sources, after.sources, time);
  std::vector<IncidentLine> lines = linesOf(after);
  for (std::size_t index = 0; index < std::min(lines.size(), lines_.size()); ++index) {
    if (lines[index].nodes() == lines_[index].nodes()) {
      lines[index].state() = lines_[index].state();
    }
  }
  lines_ = std::move(lines);
}

void Instruments::connect(const Setup& setup, const Coefficients& coefficients) {
  wiring_ = wire(setup, coefficients);
  kickSums_.assign(std::exchange(wiring_.kicks, {}));
  probeSums_.assign(std::exchange(wiring_.probes, {}));
}

int Instruments::longestBatch() const {
  constexpr std::size_t kMostValues = 1 << 20;
  constexpr std::size_t kMostPasses = 256;
  const std::size_t valuesPerStep = wiring_.sites.size() + wiring_.lineRows + wiring_.channels.size() + 1;
  return kHalo * static_cast<int>(std::clamp<std::size_t>(kMostValues / valuesPerStep / kHalo, 1, kMostPasses));
}

void Instruments::mix(const DeviceSums& sums, const Buffer<float>& from, Buffer<float>& to, int steps) const {
  to.reserve(static_cast<std::size_t>(sums.count) * steps);
  forEachItem(*executor_, "fdtd/mix_rows", {sums.count * steps, 4},
              MixRows{sums.firstTerm.data(), sums.terms.data(), from.data(), to.data(), steps});
}

std::vector<float> Instruments::signalsOf(const Setup& setup, std::int64_t stepsDone, int steps) {
  const double timeStep = setup.domain.timeStep();
  const auto timeAt = [&](int step, double intoStep) {
    return (static_cast<double>(stepsDone + step) + intoStep) * timeStep;
  };
  std::vector<float> signals((wiring_.lineRows + wiring_.channels.size()) * steps);
  float* row = signals.data();
  auto line = lines_.begin();
  for (std::size_t index = 0; index < setup.sources.size(); ++index) {
    if (isPlaneWave(setup.sources[index])) {
      for (int step = 0; step < steps; ++step) {
        line->stepH();
        for (std::size_t field = 0; field < line->fields().size(); ++field) {
          row[field * steps + step] = static_cast<float>(line->fields()[field]);
        }
        line->stepE(signalOf(setup.sources[index], oscillators_[index], 0, timeAt(step, 1)));
      }
      row += line++->fields().size() * steps;
    }
  }
  for (const Channel& channel : wiring_.channels) {
    const double intoStep = channel.intoStep - (channel.isAhead ? 0.5 : 0);
    for (int step = 0; step < steps; ++step) {
      *row++ = static_cast<float>(valueOf(channel, setup.sources[channel.source], oscillators_[channel.source],
                                          timeAt(step, intoStep), timeStep));
    }
  }
  return signals;
}

Batch Instruments::beginBatch(const Setup& setup, std::int64_t stepsDone, int steps) {
  const std::vector<float> signals = signalsOf(setup, stepsDone, steps);
  signals_.reserve(signals.size());
  signals_.write(0, signals);
  mix(kickSums_, signals_, kicks_, steps);
  readings_.reserve(probeSums_.count > 0 ? wiring_.sites.size() * steps : 0);
  return {.steps = steps,
          .kicks = kicks_.data(),
          .readings = probeSums_.count > 0 ? readings_.data() : nullptr,
          .kicksMagnetic = wiring_.kicksMagnetic};
}

std::vector<float> Instruments::endBatch(const Batch& batch) {
  mix(probeSums_, readings_, values_, batch.steps);
  return values_.download(static_cast<std::size_t>(probeSums_.count) * batch.steps);
}

void Instruments::save(const std::string& prefix, State& state) const {
  store(state, prefix + "oscillators", oscillators_);
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    store(state, lineName(prefix, index), lines_[index].state());
  }
}

void Instruments::require(const std::string& prefix, const State& state) const {
  requireArray<Oscillator>(state, prefix + "oscillators", oscillators_.size());
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    requireArray<double>(state, lineName(prefix, index), lines_[index].state().size());
  }
}

void Instruments::restore(const std::string& prefix, const State& state) {
  oscillators_ = fetch<Oscillator>(state, prefix + "oscillators", oscillators_.size());
  for (std::size_t index = 0; index < lines_.size(); ++index) {
    lines_[index].state() = fetch<double>(state, lineName(prefix, index), lines_[index].state().size());
  }
}

}  // namespace fluxarium::fdtd
