#include "compute/fdtd/read_setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/fdtd/keys.h"
#include "compute/fdtd/read_source.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

constexpr std::array kDomainKeys{&key::kMin,          &key::kMax,      &key::kCell,
                                 &key::kPolarization, &key::kBoundary, &key::kBoundaryX,
                                 &key::kBoundaryY,    &key::kPmlCells, &key::kCourant};
constexpr std::array kSourceKeys{&key::kKind,     &key::kAt,        &key::kFrom,      &key::kTo,       &key::kProfile,
                                 &key::kElements, &key::kSteer,     &key::kComponent, &key::kWaveform, &key::kFrequency,
                                 &key::kBand,     &key::kAmplitude, &key::kPhase,     &key::kRamp,     &key::kHard};
constexpr std::array kProbeKeys{&key::kQuantity, &key::kAt};
constexpr std::array kViewKeys{&key::kField, &key::kAverage};

constexpr SectionDeclaration kDomain{.name = "domain", .help = "The grid and its edges.", .keys = kDomainKeys};
constexpr SectionDeclaration kSource{
    .name = "source", .repeated = true, .live = true, .help = "What drives the field.", .keys = kSourceKeys};
constexpr SectionDeclaration kProbe{.name = "probe",
                                    .repeated = true,
                                    .live = true,
                                    .help = "A column of `series.csv` and a curve in the plot.",
                                    .keys = kProbeKeys};
constexpr SectionDeclaration kView{.name = "view", .keys = kViewKeys};

const SectionDeclaration& objectSection() {
  static const std::vector<const Declaration*> keys = [] {
    std::vector<const Declaration*> all{shapeKeys().begin(), shapeKeys().end()};
    all.insert(all.end(), {&key::kMaterial, &key::kPermittivity, &key::kConductivity});
    return all;
  }();
  static const SectionDeclaration section{
      .name = "object",
      .repeated = true,
      .live = true,
      .help = "A shape filled with a material. It may reach past the domain; where two overlap, the later wins.",
      .keys = keys};
  return section;
}

int countCells(const Section& section, double length, double cell, char axis) {
  constexpr double kFewest = 4;
  constexpr double kMost = 1e9;
  const double count = std::round(length / cell);
  if (count < kFewest) {
    section.fail(key::kCell, fmt::format("the domain is {} long in {}, which is fewer than {} cells of {}",
                                         formatQuantity(length, "m"), axis, kFewest, formatQuantity(cell, "m")));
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

glm::ivec2 readAbsorber(const Section& section, glm::ivec2 cells) {
  const Value both{section.text(key::kBoundary, {.shown = false})};
  const glm::ivec2 open{section.text(key::kBoundaryX, {.initial = both}) == "pml",
                        section.text(key::kBoundaryY, {.initial = both}) == "pml"};
  const glm::ivec2 thickness =
      open * section.integer(key::kPmlCells, {.slider = {{2, 40}}, .shown = open.x + open.y > 0});
  for (const int axis : {0, 1}) {
    if (2 * thickness[axis] >= cells[axis]) {
      section.fail(key::kPmlCells, fmt::format("two absorbers of {} cells leave no room in the {} cells along {}",
                                               thickness[axis], cells[axis], axis == 0 ? 'x' : 'y'));
    }
  }
  return thickness;
}

Domain readDomain(const Section& section) {
  Domain domain;
  domain.asked = {section.point(key::kMin), section.point(key::kMax)};
  if (domain.asked.empty()) {
    section.fail(key::kMax, "must be greater than domain.min in both x and y");
  }
  const glm::dvec2 size = domain.asked.size();
  const double side = std::sqrt(size.x * size.y);
  domain.origin = domain.asked.min;
  domain.cell = section.number(key::kCell, {.slider = {{side / 4000, side / 100}}});
  domain.cells = {countCells(section, size.x, domain.cell, 'x'), countCells(section, size.y, domain.cell, 'y')};
  section.text(key::kPolarization, {.shown = false});
  domain.absorberCells = readAbsorber(section, domain.cells);
  domain.courant = section.number(key::kCourant, {.slider = {{0.1, 0.7}}});
  return domain;
}

Material readMaterial(const Section& section, const Domain& domain) {
  const bool hasTable = section.has(key::kPermittivity) || section.has(key::kConductivity);
  if (!hasTable && !section.has(key::kMaterial)) {
    section.fail(key::kMaterial, R"(missing; give a name such as "metal", or a table such as { permittivity = 3 })");
  }
  const std::string name = section.text(key::kMaterial, {.initial = Value{std::string{"dielectric"}}});
  if (name != "dielectric") {
    if (hasTable) {
      section.fail(section.has(key::kPermittivity) ? key::kPermittivity : key::kConductivity,
                   fmt::format("the material is {}; set it to \"dielectric\" first", name));
    }
    return {.metal = name == "metal", .hole = name == "vacuum"};
  }
  // At the end of its slider, a wave in the material dies within some twenty cells.
  const double strongLoss = 0.1 / (kImpedance0 * domain.cell);
  return {.permittivity = section.number(key::kPermittivity, {.slider = {{1, 16}}}),
          .conductivity = section.number(key::kConductivity, {.slider = {{0, strongLoss}}})};
}

Probe readProbe(const Section& section, const Domain& domain) {
  Probe probe{.name = section.item()};
  if (probe.name == "time") {
    section.fail(key::kQuantity, "a probe cannot be named \"time\", which is the first column of series.csv");
  }
  const std::string quantity = section.text(key::kQuantity);
  if (quantity != "Ez") {
    probe.component = quantity == "Hx" ? Component::Hx : Component::Hy;
  }
  probe.at = readPosition(section, key::kAt, domain);
  return probe;
}

void readView(const Section& section, Setup& setup) {
  const std::string field = section.text(key::kField);
  if (field != "Ez") {
    setup.field = field == "H" ? ViewField::MagnitudeOfH : ViewField::Intensity;
  }
  constexpr double kPeriods = 4;  // Leaves a ripple of 1 / (4 pi kPeriods), or 2 %.
  const double timeStep = setup.domain.timeStep();
  double period = 10 * timeStep;
  for (const Source& source : setup.sources) {
    period = std::max(period, 1 / source.frequency);
  }
  setup.averagingTime = section.number(key::kAverage, {.initial = Value{kPeriods * period},
                                                       .slider = {{20 * timeStep, 20000 * timeStep}},
                                                       .shown = setup.field == ViewField::Intensity});
}

}  // namespace

std::span<const SectionDeclaration> sections() {
  static const std::array all{kDomain, objectSection(), kSource, kProbe, kView};
  return all;
}

Setup readSetup(Reader& reader) {
  Setup setup{.domain = readDomain(reader.section(kDomain))};
  for (const Section& section : reader.items(objectSection())) {
    Material material = readMaterial(section, setup.domain);
    setup.objects.push_back({section.item(), readShape(section, setup.domain.bounds()), material});
  }
  const MetalFinder metal{setup.domain, setup.objects};
  for (const Section& section : reader.items(kSource)) {
    warnIfHidden(section, setup.sources.emplace_back(readSource(section, setup.domain)), setup.domain, metal);
  }
  for (const Section& section : reader.items(kProbe)) {
    warnIfHidden(section, setup.probes.emplace_back(readProbe(section, setup.domain)), setup.domain, metal);
  }
  readView(reader.section(kView), setup);
  return setup;
}

}  // namespace fluxarium::fdtd
