#include "compute/fdtd/read/read_setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/fdtd/read/places.h"
#include "compute/fdtd/read/read_monitor.h"
#include "compute/fdtd/read/read_object.h"
#include "compute/fdtd/read/read_source.h"
#include "compute/scene/choice.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

constexpr std::array kDomainKeys{&key::kMin,
                                 &key::kMax,
                                 &key::kCell,
                                 &key::kPolarization,
                                 &key::kBoundary,
                                 &std::get<0>(key::kBoundaries),
                                 &std::get<1>(key::kBoundaries),
                                 &std::get<2>(key::kBoundaries),
                                 &key::kPmlCells,
                                 &key::kCourant};
constexpr std::array kRunKeys{&key::kDecay};
constexpr std::array kProbeKeys{&key::kQuantity, &key::kAt};
constexpr std::array kViewKeys{&key::kField, &key::kAverage, &key::kHaze, &key::kEyeAzimuth, &key::kEyeElevation};
constexpr std::array kSliceKeys{&key::kSliceShown, &key::kSliceAt};

constexpr SectionDeclaration kDomain{.name = "domain", .help = "The grid and its edges.", .keys = kDomainKeys};
constexpr SectionDeclaration kRun{.name = "run", .keys = kRunKeys};
constexpr SectionDeclaration kProbe{.name = "probe",
                                    .repeated = true,
                                    .live = true,
                                    .help = "A column of `series.csv` and a curve in the plot.",
                                    .keys = kProbeKeys};
constexpr SectionDeclaration kView{.name = "view", .keys = kViewKeys};
constexpr SectionDeclaration kSlice{.name = "slice",
                                    .repeated = true,
                                    .extensible = true,
                                    .help =
                                        "A plane of a 3-D scene on which the field is drawn. There are three, named "
                                        "`x`, `y` and `z` for the axis that each crosses.",
                                    .keys = kSliceKeys};

int countCells(const Section& section, double length, double cell, char axis, bool wraps) {
  const double fewest = wraps ? 2 : 4;
  constexpr double kMost = 1e9;
  const double count = std::round(length / cell);
  if (count < fewest) {
    section.fail(key::kCell, fmt::format("the domain is {} long in {}, which is fewer than {} cells of {}",
                                         formatQuantity(length, "m"), axis, fewest, formatQuantity(cell, "m")));
  }
  if (count > kMost) {
    section.fail(key::kCell,
                 fmt::format("{:.3g} cells along {} will not fit in memory; make this larger or the domain smaller",
                             count, axis));
  }
  if (std::abs(length / cell - count) > 1e-3) {
    section.warn(key::kCell,
                 fmt::format("{} in {} is not a whole number of cells; the domain is {} cells, or {}",
                             formatQuantity(length, "m", 6), axis, count, formatQuantity(count * cell, "m", 6)));
  }
  return static_cast<int>(count);
}

/// Returns along which axes an absorber is asked for.
glm::ivec3 readWalls(const Section& section, Domain& domain) {
  const Value all{section.text(key::kBoundary, {.shown = false})};
  glm::ivec3 open{0};
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    const int choice = readChoice(section, key::kBoundaries.at(axis), {.initial = all});
    open[axis] = choice == 0 ? 1 : 0;
    domain.walls.at(axis) = static_cast<Wall>(std::max(choice - 1, 0));
  }
  return open;
}

Domain readDomain(const Section& section) {
  Domain domain;
  const int dimensions = section.dimensionsOf(key::kMin);
  domain.asked = {section.vector(key::kMin, dimensions), section.vector(key::kMax, dimensions)};
  const glm::dvec3 size = domain.asked.size();
  if (size.x <= 0 || size.y <= 0 || (dimensions == 3 && size.z <= 0)) {
    section.fail(key::kMax, "must be greater than domain.min along every axis");
  }
  const double side = dimensions == 2 ? std::sqrt(size.x * size.y) : std::cbrt(size.x * size.y * size.z);
  domain.origin = domain.asked.min;
  domain.cell = section.number(
      key::kCell, {.slider = {dimensions == 2 ? Range{side / 4000, side / 100} : Range{side / 500, side / 30}}});
  if (dimensions == 3) {
    domain.polarization = Polarization::Full;
    section.ignore(key::kPolarization, "a 3-D scene has all six components");
  } else {
    domain.polarization = static_cast<Polarization>(readChoice(section, key::kPolarization));
  }
  const glm::ivec3 open = readWalls(section, domain);
  domain.absorberCells = open * section.integer(key::kPmlCells, {.slider = {{2, 40}}, .shown = open != glm::ivec3{0}});
  for (int axis = 0; axis < dimensions; ++axis) {
    domain.cells[axis] = countCells(section, size[axis], domain.cell, "xyz"[axis], domain.wraps(axis));
  }
  for (int axis = 0; axis < dimensions; ++axis) {
    if (2 * domain.absorberCells[axis] >= domain.cells[axis]) {
      section.fail(key::kPmlCells, fmt::format("two absorbers of {} cells leave no room in the {} cells along {}",
                                               domain.absorberCells[axis], domain.cells[axis], "xyz"[axis]));
    }
  }
  domain.courant = dimensions == 2 ? section.number(key::kCourant, {.slider = {{0.1, 0.7}}})
                                   : section.number(key::kCourantInSpace, {.slider = {{0.1, 0.57}}});
  return domain;
}

/// Objects come first in a scene, but their materials go by what the sources send out.
void readObjects(Reader& reader, Setup& setup) {
  Reader ahead{reader.document()};
  std::optional<Range> band;
  double frequency = setup.frequency();
  for (const Section& section : ahead.items(sourceSection())) {
    if (const std::optional<Source> source = readSignal(section, setup.domain, !band)) {
      const Range own{source->frequency - source->bandwidth / 2, source->frequency + source->bandwidth / 2};
      frequency = band ? frequency : source->frequency;
      band = band ? Range{std::min(band->min, own.min), std::max(band->max, own.max)} : own;
    }
  }
  for (const Section& section : reader.items(objectSection())) {
    setup.objects.push_back(readObject(section, setup.domain, frequency, band));
  }
}

Probe readProbe(const Section& section, const Domain& domain) {
  if (section.item() == "time") {
    section.fail(key::kQuantity, "a probe cannot be named \"time\", which is the first column of series.csv");
  }
  return {section.item(), componentNamed(section.text(formFor(key::kQuantities, domain))),
          readPosition(section, key::kAt, domain)};
}

void readDecay(const Section& section, Setup& setup) {
  if (!section.has(key::kDecay)) {
    return;
  }
  if (setup.sources.empty() || std::ranges::count(setup.sources, Source::Waveform::Sine, &Source::waveform) > 0) {
    section.ignore(key::kDecay, "the fields only die away if every source is a pulse");
    return;
  }
  setup.decay = std::pow(10.0, -section.number(key::kDecay, {.slider = {{20, 100}}}) / 10);
  const auto isLossless = [](const Object& object) { return object.material.metal || object.material.isClear(); };
  if (setup.domain.absorberCells == glm::ivec3{0} && std::ranges::all_of(setup.objects, isLossless) &&
      std::ranges::count(setup.sources, Source::Kind::Port, &Source::kind) == 0) {
    section.fail(key::kDecay, "nothing in this scene absorbs, so its fields will never die away; use run.until");
  }
}

ViewField readField(const Section& section, const Setup& setup) {
  using Kind = ViewField::Kind;
  const auto monitor = std::ranges::find(setup.monitors, Monitor::Kind::Field, &Monitor::kind);
  const bool isMonitored = monitor != setup.monitors.end();
  const std::string name = section.text(formFor(isMonitored ? key::kMonitoredFields : key::kFields, setup.domain));
  constexpr std::array<std::string_view, 5> kDerived{"E", "H", "intensity", "amplitude", "phase"};
  const auto* derived = std::ranges::find(kDerived, name);
  if (derived == kDerived.end()) {
    return {Kind::Component, componentNamed(name)};
  }
  return {static_cast<Kind>(1 + derived - kDerived.begin()), isMonitored ? monitor->component : Component::Ez};
}

void readView(const Section& section, Setup& setup) {
  constexpr double kPeriods = 4;  // Leaves a ripple of 1 / (4 pi kPeriods), or 2 %.
  View& view = setup.view;
  view.field = readField(section, setup);
  const double timeStep = setup.domain.timeStep();
  double period = 10 * timeStep;
  for (const Source& source : setup.sources) {
    period = std::max(period, 1 / source.frequency);
  }
  view.averagingTime = section.number(key::kAverage, {.initial = Value{kPeriods * period},
                                                      .slider = {{20 * timeStep, 20000 * timeStep}},
                                                      .shown = view.field.kind == ViewField::Kind::Intensity});
  if (setup.domain.isFlat()) {
    for (const Declaration* key : {&key::kHaze, &key::kEyeAzimuth, &key::kEyeElevation}) {
      section.ignore(*key, "the scene is 2-D");
    }
    return;
  }
  view.haze = section.number(key::kHaze);
  view.azimuth = section.number(key::kEyeAzimuth, {.shown = false});
  view.elevation = section.number(key::kEyeElevation, {.shown = false});
}

void readSlices(Reader& reader, Setup& setup) {
  const std::vector<std::string> axes =
      setup.domain.isFlat() ? std::vector<std::string>{} : std::vector<std::string>{"x", "y", "z"};
  const Box3 seen = setup.domain.interior();
  for (int axis = 0; const Section& section : reader.items(kSlice, axes)) {
    if (!section.isImplied()) {
      section.fail(axes.empty() ? "only a 3-D scene has slices"
                                : R"(a slice is named "x", "y" or "z", for the axis that it crosses)");
    }
    Slice& slice = setup.view.slices.at(axis);
    slice.isShown = section.flag(key::kSliceShown, {.initial = Value{axis == 1 || section.has(key::kSliceAt)}});
    slice.at = section.number(key::kSliceAt,
                              {.initial = Value{seen.center()[axis]}, .slider = {{seen.min[axis], seen.max[axis]}}});
    slice.at = std::clamp(slice.at, seen.min[axis], seen.max[axis]);
    ++axis;
  }
}

}  // namespace

std::span<const SectionDeclaration> sections() {
  static const std::array all{kDomain, kRun, objectSection(), sourceSection(), kProbe, monitorSection(), kView, kSlice};
  return all;
}

Setup readSetup(Reader& reader) {
  Setup setup{.domain = readDomain(reader.section(kDomain))};
  readObjects(reader, setup);
  const Filling filling{setup};
  for (const Section& section : reader.items(sourceSection())) {
    Source source = readSource(section, setup);
    warnIfHidden(section, setup.sources.emplace_back(std::move(source)), setup.domain, filling);
  }
  for (const Section& section : reader.items(kProbe)) {
    warnIfHidden(section, setup.probes.emplace_back(readProbe(section, setup.domain)), setup.domain, filling);
  }
  for (const Section& section : reader.items(monitorSection())) {
    Monitor monitor = readMonitor(section, setup);
    setup.monitors.push_back(std::move(monitor));
  }
  readDecay(reader.section(kRun), setup);
  readView(reader.section(kView), setup);
  readSlices(reader, setup);
  return setup;
}

}  // namespace fluxarium::fdtd
