#include "compute/fdtd/read/read_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "compute/fdtd/drive/taps.h"
#include "compute/fdtd/read/places.h"
#include "compute/fdtd/read/read_wave.h"
#include "compute/fdtd/read/source_keys.h"
#include "compute/scene/choice.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

constexpr std::array kSourceKeys{
    &key::kKind,       &key::kAt,       &key::kFrom,      &key::kTo,        &key::kProfile,
    &key::kElements,   &key::kSteer,    &key::kComponent, &key::kDirection, &key::kWavePolarization,
    &key::kWaveMin,    &key::kWaveMax,  &key::kWaist,     &key::kFocus,     &key::kMode,
    &key::kResistance, &key::kWaveform, &key::kFrequency, &key::kBand,      &key::kAmplitude,
    &key::kPhase,      &key::kRamp,     &key::kHard};
constexpr SectionDeclaration kSource{
    .name = "source", .repeated = true, .live = true, .help = "What drives the field.", .keys = kSourceKeys};

void readComponents(const Section& section, const Domain& domain, Source& source) {
  const std::vector<std::string> names =
      section.isList(key::kComponent) ? section.choices(formFor(key::kComponentLists, domain))
                                      : std::vector{section.text(formFor(key::kOneComponent, domain),
                                                                 {.shown = domain.polarization != Polarization::TM})};
  source.components.resize(names.size());
  std::ranges::transform(names, source.components.begin(), componentNamed);
}

void readCurrent(const Section& section, const Domain& domain, Source& source) {
  readComponents(section, domain, source);
  if (source.kind == Source::Kind::Point) {
    source.from = source.to = readPosition(section, key::kAt, domain);
    return;
  }
  if (source.kind == Source::Kind::PhasedArray) {
    source.steer = section.number(key::kSteer);
    source.elements = section.integer(key::kElements, {.slider = {{2, 48}}});
  }
  source.tapered = section.text(key::kProfile) == "cosine";
  source.from = readPosition(section, key::kFrom, domain);
  source.to = readPosition(section, key::kTo, domain);
  if (source.from == source.to) {
    section.fail(key::kTo, "both ends are the same point; move one, or use kind = \"point\"");
  }
}

void checkResolution(const Section& section, const Declaration& key, const Source& source, const Domain& domain) {
  constexpr double kFewestCells = 3;  // Shorter waves do not travel along the grid's axes at all.
  constexpr double kFewestAccurateCells = 10;
  constexpr double kMostDomainsInAWavelength = 1e4;
  const double wavelength = kSpeedOfLight / source.frequency;
  const double shortestCells = kSpeedOfLight / (source.frequency + source.bandwidth / 2) / domain.cell;
  if (wavelength < kFewestCells * domain.cell) {
    section.fail(key, fmt::format("at {} a wavelength spans {:.3g} cells, too few for the grid to carry the wave; "
                                  "lower the frequency or make domain.cell at most {}",
                                  formatQuantity(source.frequency, "Hz"), wavelength / domain.cell,
                                  formatQuantity(wavelength / kFewestAccurateCells, "m", 2)));
  }
  if (shortestCells < kFewestAccurateCells - 0.05) {
    section.warn(key, fmt::format("a wavelength spans only {:.1f} cells; with fewer than {} the waves lag noticeably",
                                  shortestCells, kFewestAccurateCells));
  }
  if (wavelength >
      kMostDomainsInAWavelength * domain.cell * std::max({domain.cells.x, domain.cells.y, domain.cells.z})) {
    section.warn(key, fmt::format("at {} the wavelength dwarfs the domain; is a unit such as GHz missing?",
                                  formatQuantity(source.frequency, "Hz")));
  }
}

/// Either of `frequency` and `band` stands in for the other, so that `waveform` can be switched by itself.
void readWaveform(const Section& section, const Domain& domain, Source& source) {
  const double cellFrequency = kSpeedOfLight / domain.cell;
  const ReadOptions frequencyOptions{.slider = {{cellFrequency / 200, cellFrequency / 6}}};
  const ReadOptions bandOptions{.slider = {{0, cellFrequency / 6}}};
  const bool pulse = section.text(key::kWaveform) == "pulse";
  source.waveform = pulse ? Source::Waveform::Pulse : Source::Waveform::Sine;

  if (!section.has(key::kFrequency) && !section.has(key::kBand)) {
    section.fail(pulse ? key::kBand : key::kFrequency, pulse
                                                           ? R"(missing; a pulse needs one, such as ["1 GHz", "2 GHz"])"
                                                           : R"(missing; a sine needs one, such as "1.5 GHz")");
  }
  if (pulse) {
    ReadOptions options = bandOptions;
    if (section.has(key::kBand)) {
      section.ignore(key::kFrequency, "a pulse goes by its band");
    } else {
      const double centre = section.number(key::kFrequency, {.shown = false});
      options.initial = Value{Value::List{{0.5 * centre}, {1.5 * centre}}};
    }
    const Range band = section.interval(key::kBand, options);
    source.frequency = 0.5 * (band.min + band.max);
    source.bandwidth = band.max - band.min;
  } else {
    ReadOptions options = frequencyOptions;
    if (section.has(key::kFrequency)) {
      section.ignore(key::kBand, "a sine goes by its frequency");
    } else {
      const Range band = section.interval(key::kBand, {.shown = false});
      options.initial = Value{0.5 * (band.min + band.max)};
    }
    source.frequency = section.number(key::kFrequency, options);
  }
  const bool byBand = section.has(key::kBand) && (pulse || !section.has(key::kFrequency));
  checkResolution(section, byBand ? key::kBand : key::kFrequency, source, domain);
}

std::string_view amplitudeUnitOf(const Source& source, const Domain& domain) {
  if (source.kind == Source::Kind::Port) {
    return "V";
  }
  if (source.hard || !source.isCurrent()) {
    return "V/m";
  }
  return std::array{"A·m", "A", "A/m"}.at((domain.isFlat() ? 1 : 0) + (source.kind == Source::Kind::Line ? 1 : 0));
}

void readStrength(const Section& section, const Domain& domain, Source& source) {
  const bool isOfE = std::ranges::all_of(source.components, [](Component each) { return isElectric(each); });
  source.hard = source.isCurrent() && section.flag(key::kHard, {.shown = isOfE});
  if (source.hard && !isOfE) {
    section.fail(key::kHard, "a hard source sets E; give it a component such as \"Ey\"");
  }
  source.amplitude = section.number(key::kAmplitude, {.slider = {{0, 5}}, .unit = amplitudeUnitOf(source, domain)});
  if (source.waveform == Source::Waveform::Sine) {
    source.phase = section.number(key::kPhase, {.slider = {{-std::numbers::pi, std::numbers::pi}}});
    source.rampPeriods = section.number(key::kRamp, {.slider = {{0, 20}}});
  } else {
    section.ignore(key::kPhase, "a pulse has no phase");
    section.ignore(key::kRamp, "a pulse has no ramp");
  }
}

bool allMetal(const std::vector<Tap>& taps, Component component, const Filling& filling) {
  return isElectric(component) && std::ranges::all_of(taps, [&](const Tap& tap) {
           return filling.at(tap.cell).medium.drive[axisOf(component)] == 0;
         });
}

}  // namespace

const SectionDeclaration& sourceSection() {
  return kSource;
}

std::optional<Source> readSignal(const Section& section, const Domain& domain, bool isFirst) {
  Source source{.name = section.item(),
                .kind = static_cast<Source::Kind>(readChoice(section, key::kKind, {.shown = false}))};
  if (source.kind == Source::Kind::Port && !isFirst && !section.has(key::kFrequency) && !section.has(key::kBand)) {
    return std::nullopt;
  }
  readWaveform(section, domain, source);
  return source;
}

Source readSource(const Section& section, const Setup& setup) {
  const std::optional<Source> signal = readSignal(section, setup.domain, setup.sources.empty());
  if (!signal) {
    // It has the first source's signal, for the run in which it is its turn to send.
    const Source& first = setup.sources.front();
    Source port{.name = section.item(),
                .kind = Source::Kind::Port,
                .waveform = first.waveform,
                .frequency = first.frequency,
                .bandwidth = first.bandwidth,
                .phase = first.phase,
                .rampPeriods = first.rampPeriods};
    readPort(section, setup, port);
    for (const Declaration* key : {&key::kWaveform, &key::kAmplitude}) {
      section.ignore(*key, "a port with no frequency and no band only listens");
    }
    return port;
  }
  Source source = *signal;
  if (source.isCurrent()) {
    readCurrent(section, setup.domain, source);
  } else {
    const auto index = static_cast<std::size_t>(source.kind) - static_cast<std::size_t>(Source::Kind::PlaneWave);
    std::array{readPlaneWave, readBeam, readMode, readPort}.at(index)(section, setup, source);
  }
  readStrength(section, setup.domain, source);
  return source;
}

void warnIfHidden(const Section& section, const Source& source, const Domain& domain, const Filling& filling) {
  constexpr double kLongestLineCells = 1e6;  // Such a scene is about to be refused for its size.
  if (glm::distance(source.from, source.to) > kLongestLineCells * domain.cell ||
      (!source.isCurrent() && source.kind != Source::Kind::Port)) {
    return;
  }
  bool shorted = source.isCurrent();
  for (int element = 0; element < source.elements && shorted; ++element) {
    shorted = std::ranges::all_of(source.components, [&](Component component) {
      return allMetal(sourceTaps(domain, source, element, component), component, filling);
    });
  }
  const Declaration& place = source.kind == Source::Kind::Point ? key::kAt : key::kFrom;
  if (shorted) {
    section.warn(place, "lies on a wall or in metal, which shorts the source; it will make no field");
  } else if (inAbsorber(domain, 0.5 * (source.from + source.to))) {
    section.warn(place, kDamped);
  }
}

void warnIfHidden(const Section& section, const Probe& probe, const Domain& domain, const Filling& filling) {
  if (allMetal(interpolate(domain, probe.at, probe.component), probe.component, filling)) {
    section.warn(key::kAt, fmt::format("lies on a wall or in metal, where {} is zero", nameOf(probe.component)));
  } else if (inAbsorber(domain, probe.at)) {
    section.warn(key::kAt, kDamped);
  }
}

}  // namespace fluxarium::fdtd
