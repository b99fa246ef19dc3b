#include "compute/fdtd/read_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "compute/fdtd/keys.h"
#include "compute/fdtd/taps.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

/// Positions this many cells outside a box are on its edge, but for rounding.
constexpr double kSlackCells = 1e-6;

bool reaches(const Box& box, glm::dvec2 point, double slack) {
  return Box{box.min - slack, box.max + slack}.contains(point);
}

std::string pointText(glm::dvec2 point) {
  return fmt::format("({}, {})", formatQuantity(point.x, "m", 6), formatQuantity(point.y, "m", 6));
}

void readPlace(const Section& section, const Domain& domain, Source& source) {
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
  if (wavelength > kMostDomainsInAWavelength * domain.cell * std::max(domain.cells.x, domain.cells.y)) {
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

void readStrength(const Section& section, Source& source) {
  source.hard = section.flag(key::kHard);
  std::string_view unit = source.kind == Source::Kind::Line ? "A/m" : "A";
  if (source.hard) {
    unit = "V/m";
  }
  source.amplitude = section.number(key::kAmplitude, {.slider = {{0, 5}}, .unit = unit});
  if (source.waveform == Source::Waveform::Sine) {
    source.phase = section.number(key::kPhase, {.slider = {{-std::numbers::pi, std::numbers::pi}}});
    source.rampPeriods = section.number(key::kRamp, {.slider = {{0, 20}}});
  } else {
    section.ignore(key::kPhase, "a pulse has no phase");
    section.ignore(key::kRamp, "a pulse has no ramp");
  }
}

bool allMetal(const std::vector<Tap>& taps, const MetalFinder& metal) {
  return std::ranges::all_of(taps, [&](const Tap& tap) { return metal.isMetal(tap.i, tap.j); });
}

bool inAbsorber(const Domain& domain, glm::dvec2 point) {
  return !reaches(domain.interior(), point, kSlackCells * domain.cell);
}

constexpr std::string_view kDamped = "lies in the absorber, where the field is damped";

}  // namespace

Source readSource(const Section& section, const Domain& domain) {
  Source source{.name = section.item()};
  const std::string kind = section.text(key::kKind, {.shown = false});
  if (kind != "point") {
    source.kind = kind == "line" ? Source::Kind::Line : Source::Kind::PhasedArray;
  }
  section.text(key::kComponent, {.shown = false});
  readWaveform(section, domain, source);
  readPlace(section, domain, source);
  readStrength(section, source);
  return source;
}

glm::dvec2 readPosition(const Section& section, const Declaration& key, const Domain& domain) {
  const Box bounds = domain.bounds();
  const glm::dvec2 point = section.point(key, {.slider = {{bounds.min.x, bounds.max.x}, {bounds.min.y, bounds.max.y}}});
  if (!reaches(bounds, point, kSlackCells * domain.cell) && !domain.asked.contains(point)) {
    section.fail(key, fmt::format("{} is outside the domain, which runs from {} to {}", pointText(point),
                                  pointText(bounds.min), pointText(bounds.max)));
  }
  return glm::clamp(point, bounds.min, bounds.max);
}

void warnIfHidden(const Section& section, const Source& source, const Domain& domain, const MetalFinder& metal) {
  constexpr double kLongestLineCells = 1e6;  // Such a scene is about to be refused for its size.
  if (glm::distance(source.from, source.to) > kLongestLineCells * domain.cell) {
    return;
  }
  bool shorted = true;
  for (int element = 0; element < source.elements && shorted; ++element) {
    shorted = allMetal(sourceTaps(domain, source, element), metal);
  }
  const Declaration& place = source.kind == Source::Kind::Point ? key::kAt : key::kFrom;
  if (shorted) {
    section.warn(place, "lies on a wall or in metal, which shorts the source; it will make no field");
  } else if (inAbsorber(domain, 0.5 * (source.from + source.to))) {
    section.warn(place, kDamped);
  }
}

void warnIfHidden(const Section& section, const Probe& probe, const Domain& domain, const MetalFinder& metal) {
  if (probe.component == Component::Ez && allMetal(interpolate(domain, probe.at), metal)) {
    section.warn(key::kAt, "lies on a wall or in metal, where Ez is zero");
  } else if (inAbsorber(domain, probe.at)) {
    section.warn(key::kAt, kDamped);
  }
}

}  // namespace fluxarium::fdtd
