#include "compute/fdtd/monitor/fourier.h"

#include <numbers>

#include "compute/device/for_each_item.h"

namespace fluxarium::fdtd {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kPeriodsRemembered = 3;
constexpr std::size_t kLineStart = 3;

std::string nameOfSums(const std::string& prefix, std::size_t watch) {
  return prefix + "sums" + std::to_string(watch);
}

std::vector<WatchedCells> boxesOf(const Watch& watch, const Domain& domain, const Layout& layout) {
  std::vector<WatchedCells> boxes;
  int entries = 0;
  for (const Patch& patch : watch.patches) {
    const glm::ivec3 first = patch.first + domain.margin();
    boxes.push_back({layout.place(patch.component, first.x, first.y, first.z),
                     patch.averagedAlong < 0 ? 0 : layout.stride(patch.averagedAlong), patch.count.x, patch.count.y,
                     entries});
    entries += static_cast<int>(patch.size());
  }
  return boxes;
}

}  // namespace

FourierSums::FourierSums(Executor& executor, const Setup& setup, const Monitor& monitor, const Grid& grid)
    : executor_{&executor},
      frequencies_{monitor.frequencies},
      timeStep_{setup.domain.timeStep()},
      isPulsed_{setup.isPulsed()},
      watches_{watchesOf(setup, monitor)},
      turns_{executor} {
  for (const Watch& watch : watches_) {
    boxes_.emplace_back(executor).assign(boxesOf(watch, setup.domain, grid.layout));
    sums_.emplace_back(executor, watch.entries() * frequencies_.size());
  }
  if (const Source* wave = setup.solePlaneWave()) {
    lineValues_ = IncidentLine{setup.domain, *wave}.fields().size();
  }
  hostSums_.resize((kLineStart + lineValues_) * frequencies_.size());
}

void FourierSums::sample(const Engines& engines, double time, double interval) {
  const Instruments& instruments = engines.front()->instruments();
  Source unit = engines.front()->setup().sources.front();
  unit.amplitude = 1;
  unit.elements = 1;
  const double signal = signalOf(unit, instruments.oscillators().front(), 0, time);
  const auto keep = static_cast<float>(isPulsed_ ? 1 : std::exp(-interval * unit.frequency / kPeriodsRemembered));

  std::vector<Phasor> turns;
  auto sum = hostSums_.begin();
  const auto add = [&](Complex term) { *sum = 1.0 * keep * *sum + term, ++sum; };
  for (const double frequency : frequencies_) {
    const Complex turn = std::polar(1.0, kTurn * std::fmod(frequency * time, 1.0));
    turns.push_back({static_cast<float>(turn.real()), static_cast<float>(turn.imag())});
    add(1);
    add(turn * turn);
    add(signal * turn);
    for (std::size_t index = 0; index < lineValues_; ++index) {
      add(instruments.lines().front().fields()[index] * turn);
    }
  }
  turns_.assign(turns);
  for (std::size_t watch = 0; watch < watches_.size(); ++watch) {
    const Engine& engine = *engines[watches_[watch].run];
    const auto entries = static_cast<int>(sums_[watch].size() / turns.size());
    forEachItem(
        *executor_, "fdtd/add_sample", {entries, 10 + 2.0 * static_cast<double>(turns.size())},
        AddSample{engine.grid().layout, engine.fields(), boxes_[watch].data(), static_cast<int>(boxes_[watch].size()),
                  entries, turns_.data(), static_cast<int>(turns.size()), keep, sums_[watch].data()});
  }
}

ReadOut FourierSums::readOut(std::size_t frequency, Component component) const {
  // A sine's sum is half its phasor times the first of the host's sums, and half its conjugate times the second.
  const Complex* own = &hostSums_[frequency * (kLineStart + lineValues_)];
  const ReadOut unscaled = isPulsed_ ? ReadOut{1, 0} : ReadOut{own[0], -own[1]};
  const Complex signal = unscaled(own[2]);
  if (std::abs(signal) < 1e-9) {
    return {};
  }
  const double age = isElectric(component) ? 0 : 0.5 * timeStep_;
  const Complex scale = 1.0 / signal * std::polar(1.0, -kTurn * frequencies_[frequency] * age);
  return {scale * unscaled.ofSum, scale * unscaled.ofConjugate};
}

void FourierSums::append(std::size_t watch, std::size_t frequency, std::size_t first, std::size_t count,
                         Component component, Phasors& phasors) const {
  std::vector<Phasor> sums(count);
  executor_->download(sums.data(),
                      sums_[watch].data() + frequency * (sums_[watch].size() / frequencies_.size()) + first,
                      count * sizeof(Phasor));
  const ReadOut phasorOf = readOut(frequency, component);
  for (const Phasor sum : sums) {
    phasors.push_back(phasorOf({sum.real, sum.imaginary}));
  }
}

Phasors FourierSums::read(std::size_t frequency, std::size_t first, std::size_t count, Component component) const {
  Phasors phasors;
  append(0, frequency, first, count, component, phasors);
  return phasors;
}

Spectrum FourierSums::spectrum(std::size_t frequency) const {
  Spectrum spectrum{frequencies_[frequency]};
  for (std::size_t watch = 0; watch < watches_.size(); ++watch) {
    Phasors& phasors = spectrum.watches.emplace_back();
    for (const Patch& patch : watches_[watch].patches) {
      append(watch, frequency, phasors.size(), patch.size(), patch.component, phasors);
    }
  }
  const std::array readOuts{readOut(frequency, Component::Ex), readOut(frequency, Component::Hx)};
  for (std::size_t index = 0; index < lineValues_; ++index) {
    spectrum.line.push_back(
        readOuts.at(2 * index / lineValues_)(hostSums_[frequency * (kLineStart + lineValues_) + kLineStart + index]));
  }
  return spectrum;
}

void FourierSums::save(const std::string& prefix, Freezer& freezer) const {
  store(freezer.state(), prefix + "source", hostSums_);
  for (std::size_t watch = 0; watch < sums_.size(); ++watch) {
    freezer.add(nameOfSums(prefix, watch), sums_[watch], sums_[watch].size());
  }
}

void FourierSums::require(const std::string& prefix, const State& state) const {
  requireArray<Complex>(state, prefix + "source", hostSums_.size());
  for (std::size_t watch = 0; watch < sums_.size(); ++watch) {
    requireArray<Phasor>(state, nameOfSums(prefix, watch), sums_[watch].size());
  }
}

void FourierSums::restore(const std::string& prefix, const State& state) {
  hostSums_ = fetch<Complex>(state, prefix + "source", hostSums_.size());
  for (std::size_t watch = 0; watch < sums_.size(); ++watch) {
    executor_->upload(sums_[watch].data(), state.at(nameOfSums(prefix, watch)).data(), sums_[watch].bytes());
  }
}

}  // namespace fluxarium::fdtd
