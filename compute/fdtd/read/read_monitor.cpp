#include "compute/fdtd/read/read_monitor.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/fdtd/drive/waveform.h"
#include "compute/fdtd/monitor/plan.h"
#include "compute/fdtd/read/monitor_keys.h"
#include "compute/fdtd/read/places.h"
#include "compute/scene/choice.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

using Kind = Monitor::Kind;

constexpr std::array kMonitorKeys{
    &key::kMonitorKind,      &key::kMonitorMin,       &key::kMonitorMax, &key::kAt,
    &key::kFrequencyList,    &key::kLowest,           &key::kHighest,    &key::kCount,
    &key::kMonitorFrequency, &key::kMonitorComponent, &key::kAngleStep,  &key::kMonitorMode,
    &key::kMonitorBand};
constexpr SectionDeclaration kMonitor{
    .name = "monitor",
    .repeated = true,
    .live = true,
    .help =
        "A measurement in frequency, which is plotted as it converges and written as `NAME.csv`. Under a pulse, a "
        "change of the monitors, the sources or the objects restarts.",
    .keys = kMonitorKeys};

Range bandOf(const Source& pulse) {
  return {std::max(pulse.frequency - pulse.bandwidth / 2, 0.01 * pulse.frequency),
          pulse.frequency + pulse.bandwidth / 2};
}

void requireMeasurable(const Section& section, const Setup& setup) {
  const std::string& name = section.item();
  if (name == "series" || name.find('/') != std::string::npos) {
    section.fail(fmt::format("a monitor cannot be named \"{}\", since it is written to the file NAME.csv", name));
  }
  if (setup.sources.empty()) {
    section.fail("a monitor needs a source to measure against");
  }
  const Source& first = setup.sources.front();
  for (const Source& source : setup.sources) {
    if (source.waveform != first.waveform) {
      section.fail(
          fmt::format(R"(a monitor needs all sources to be pulses or all to be sines, but "{}" and "{}" differ)",
                      first.name, source.name));
    }
    if (!setup.isPulsed() && source.frequency != first.frequency) {
      section.warn(key::kMonitorKind,
                   fmt::format(R"(it measures at the frequency of "{}", and that of "{}" will make it waver)",
                               first.name, source.name));
    }
  }
}

std::vector<double> readSweep(const Section& section, Range band) {
  const ReadOptions travel{.slider = {band}};
  const double from = section.number(key::kLowest, {.initial = Value{band.min}, .slider = travel.slider});
  const double to = section.number(key::kHighest, {.initial = Value{band.max}, .slider = travel.slider});
  const int count = section.integer(key::kCount, {.slider = {{2, 401}}});
  if (to < from || (to == from && count > 1)) {
    section.fail(key::kHighest, fmt::format("must be above frequencies.from, which is {}", formatQuantity(from, "Hz")));
  }
  std::vector<double> frequencies(count);
  for (int index = 0; index < count; ++index) {
    frequencies[index] = from + (to - from) * index / std::max(count - 1, 1);
  }
  return frequencies;
}

std::vector<double> readFrequencies(const Section& section, const Setup& setup, Kind kind) {
  const Source& source = setup.sources.front();
  const std::array sweepKeys{&key::kFrequencyList, &key::kLowest, &key::kHighest, &key::kCount};
  if (!setup.isPulsed()) {
    for (const Declaration* key : {sweepKeys[0], sweepKeys[1], sweepKeys[2], sweepKeys[3], &key::kMonitorFrequency}) {
      section.ignore(*key, R"(under a sine it goes by the sine's frequency; for a spectrum use waveform = "pulse")");
    }
    return {source.frequency};
  }
  const bool isSwept = std::ranges::any_of(sweepKeys, [&](const Declaration* key) { return section.has(*key); });
  const Declaration* given = &key::kMonitorFrequency;
  std::vector<double> frequencies;
  if (kind == Kind::Field || section.has(*given) || (kind == Kind::FarField && !isSwept)) {
    frequencies = {section.number(*given, {.initial = Value{source.frequency}, .slider = {bandOf(source)}})};
  } else if (section.has(key::kFrequencyList)) {
    given = &key::kFrequencyList;
    frequencies = section.numbers(*given);
    std::ranges::sort(frequencies);
    frequencies.erase(std::unique(frequencies.begin(), frequencies.end()), frequencies.end());
  } else {
    given = &key::kHighest;
    frequencies = readSweep(section, bandOf(source));
  }
  // There the pulse's spectrum is down to a thousandth.
  const double reach = std::numbers::sqrt3 * source.bandwidth / 2;
  for (const double frequency : {frequencies.back(), frequencies.front()}) {
    if (std::abs(frequency - source.frequency) > reach) {
      section.warn(*given,
                   fmt::format("the pulse has next to nothing at {}, so results there will be noise; widen its band",
                               formatQuantity(frequency, "Hz")));
      break;
    }
  }
  return frequencies;
}

void readSurface(const Section& section, const Setup& setup, Monitor& monitor) {
  constexpr int kClearance = 4;
  const Domain& domain = setup.domain;
  const bool isBox = monitor.kind == Kind::CrossSection || monitor.kind == Kind::FarField;
  for (int axis = 0; isBox && axis < domain.dimensions(); ++axis) {
    if (domain.absorberCells[axis] == 0) {
      section.fail(key::kMonitorKind,
                   fmt::format("this needs open space all round, but the ends of {} are no absorber", "xyz"[axis]));
    }
  }
  const Block block = monitor.block = readBlock(section, key::kMonitorMin, key::kMonitorMax, domain,
                                                isBox ? std::optional{domain.inner(kClearance)} : std::nullopt);
  const int normal = flatAxisOf(domain, block);
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    if (block.low[axis] == block.high[axis] && (isBox || normal < 0)) {
      section.fail(key::kMonitorMax,
                   fmt::format("the monitor has no extent along {}; it must be {}a box", "xyz"[axis],
                               isBox ? "" : std::array{"a line or ", "a rectangle or "}.at(domain.dimensions() - 2)));
    }
    if (normal >= 0 && axis != normal) {
      continue;
    }
    if (block.low[axis] <= domain.absorberCells[axis] ||
        block.high[axis] >= domain.cells[axis] - domain.absorberCells[axis]) {
      section.fail(key::kMonitorMin, fmt::format("along {} the monitor must keep a cell clear of the {}", "xyz"[axis],
                                                 domain.absorberCells[axis] > 0 ? "absorber" : "wall"));
    }
  }
  if (isBox) {
    warnIfCrossed(section, key::kMonitorMin, setup, block, "so the result is not that of the whole scene");
  }
}

void requireEnclosedSources(const Section& section, const Setup& setup, const Monitor& monitor) {
  const Box3 box = setup.domain.boxOf(monitor.block);
  for (const Source& source : setup.sources) {
    if (source.kind == Source::Kind::PlaneWave || source.kind == Source::Kind::Beam) {
      section.fail(
          key::kMonitorKind,
          fmt::format(R"(a far field needs one plane wave, or sources within its box; "{}" is neither)", source.name));
    }
    if (!box.contains(source.from) || !box.contains(source.to)) {
      section.warn(
          key::kMonitorMin,
          fmt::format("the source \"{}\" lies outside this box, so what it radiates is left out", source.name));
    }
  }
}

void requirePorts(const Section& section, const Setup& setup) {
  const Source& first = setup.sources.front();
  for (const Source& source : setup.sources) {
    if (source.kind != Source::Kind::Port) {
      section.fail(key::kMonitorKind,
                   fmt::format("S-parameters need every source to be a port, and \"{}\" is none", source.name));
    }
    if ((source.amplitude != 0) != (&source == &first)) {
      section.fail(key::kMonitorKind,
                   fmt::format(R"(S-parameters drive the ports in turn: give the first an amplitude, and {} )"
                               "no frequency and no band",
                               &source == &first ? "any others" : '"' + source.name + '"'));
    }
    if (source.resistance != first.resistance) {
      section.fail(key::kMonitorKind, fmt::format(R"(S-parameters refer to one resistance, but "{}" and "{}" differ)",
                                                  first.name, source.name));
    }
  }
}

/// What comes in is measured at a reflection's monitor, so the wave must pass it before it meets anything.
void requireInTheWay(const Section& section, const Setup& setup, const Monitor& monitor) {
  const Source& source = setup.sources.front();
  const int axis = source.axis();
  if (source.isCurrent() || source.kind == Source::Kind::Port || flatAxisOf(setup.domain, monitor.block) != axis) {
    return;
  }
  if (source.kind != Source::Kind::PlaneWave && source.heading() * (monitor.block.low - source.block.low)[axis] <= 0) {
    section.fail(key::kMonitorMin,
                 fmt::format(R"(a reflection is measured ahead of "{}", between it and what reflects)", source.name));
  }
  const double place = setup.domain.boxOf(monitor.block).min[axis];
  for (const Object& object : setup.objects) {
    const Box3 own = object.figure.bounds();
    const double start = source.heading() > 0 ? own.min[axis] : own.max[axis];
    if (source.kind != Source::Kind::Mode && !object.isBackground && source.heading() * (place - start) > 0 &&
        source.heading() * (start - source.from[axis]) > 0) {
      section.warn(
          key::kMonitorMin,
          fmt::format(R"(the wave meets "{}" before this monitor, so the result is not its reflection)", object.name));
      return;
    }
  }
}

void readResonances(const Section& section, const Setup& setup, Monitor& monitor) {
  if (!setup.isPulsed()) {
    section.fail(key::kMonitorKind,
                 R"(resonances are found in the ringing after a pulse; give the source waveform = "pulse")");
  }
  monitor.at = readPosition(section, key::kAt, setup.domain);
  const Range band = bandOf(setup.sources.front());
  monitor.band =
      section.interval(key::kMonitorBand, {.initial = Value{Value::List{{band.min}, {band.max}}}, .slider = {band}});
  if (inAbsorber(setup.domain, monitor.at)) {
    section.warn(key::kAt, kDamped);
  }
}

}  // namespace

const SectionDeclaration& monitorSection() {
  return kMonitor;
}

Monitor readMonitor(const Section& section, const Setup& setup) {
  const Domain& domain = setup.domain;
  Monitor monitor{.name = section.item(),
                  .kind = static_cast<Kind>(readChoice(section, key::kMonitorKind, {.shown = false}))};
  requireMeasurable(section, setup);
  if (monitor.kind == Kind::Resonances) {
    readResonances(section, setup, monitor);
    return monitor;
  }
  if (monitor.kind == Kind::SParameters) {
    requirePorts(section, setup);
  } else if (monitor.kind == Kind::Field) {
    monitor.component = componentNamed(section.text(formFor(key::kMonitorComponents, domain)));
    monitor.block = readBlock(section, key::kMonitorMin, key::kMonitorMax, domain, domain.inner());
  } else {
    readSurface(section, setup, monitor);
  }
  monitor.frequencies = readFrequencies(section, setup, monitor.kind);
  if (monitor.kind == Kind::Reflection) {
    requireInTheWay(section, setup, monitor);
  }

  const Source& first = setup.sources.front();
  if (monitor.kind == Kind::CrossSection && setup.solePlaneWave() == nullptr) {
    section.fail(key::kMonitorKind, R"(a cross-section needs one source, of the kind "plane_wave")");
  } else if (monitor.kind == Kind::FarField) {
    const double degrees = domain.isFlat() ? 1 : 5;
    monitor.angleStep =
        section.number(key::kAngleStep, {.initial = Value{degrees * std::numbers::pi / 180}, .shown = false});
    monitor.refractiveIndex = clearIndexAt(section, setup, domain.boxOf(monitor.block).min, "the box of a far field");
    if (setup.solePlaneWave() == nullptr) {
      requireEnclosedSources(section, setup, monitor);
    }
  } else if ((monitor.kind == Kind::Reflection || monitor.kind == Kind::Transmission) &&
             first.kind == Source::Kind::Mode && flatAxisOf(domain, monitor.block) >= 0) {
    monitor.mode = section.integer(key::kMonitorMode, {.initial = Value{1.0 * first.mode}, .slider = {{1, 6}}});
  }
  for (const Watch& watch : watchesOf(setup, monitor)) {
    if (watch.entries() > std::numeric_limits<int>::max() / 2) {
      section.fail(key::kMonitorMax, "the monitor has over a thousand million cells; make it smaller");
    }
  }
  return monitor;
}

}  // namespace fluxarium::fdtd
