#include "compute/reservoir/view/words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compute/reservoir/view/fields.h"

namespace fluxarium::reservoir::view {
namespace {

constexpr PerPhase<const char*> kPhaseNames{"water", "oil", "gas"};
constexpr DeckUnit kNoUnit{};

/// Four figures, and an exponent only where they would be lost among zeros.
std::string figures(double value) {
  const double size = std::abs(value);
  return size >= 1000 && size < 1e9 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value + 0.0);
}

std::string withUnit(const std::string& numbers, const DeckUnit& unit) {
  return unit.label.empty() ? numbers : fmt::format("{} {}", numbers, unit.label);
}

std::string written(double inSi, const DeckUnit& unit = kNoUnit) {
  return withUnit(figures(inSi / unit.inSi), unit);
}

void append(std::string& list, const std::string& item) {
  list += list.empty() ? item : ", " + item;
}

std::string listed(const std::array<double, 3>& inSi, const std::array<bool, 3>& wanted, const DeckUnit& unit) {
  std::string list;
  for (std::size_t i = 0; i < inSi.size(); ++i) {
    if (wanted.at(i)) {
      append(list, figures(inSi.at(i) / unit.inSi));
    }
  }
  return withUnit(list, unit);
}

PerPhase<double> toFourPlaces(PerPhase<double> fractions) {
  for (double& fraction : fractions) {
    fraction = std::round(fraction * 1e4) / 1e4;
  }
  return fractions;
}

std::string stateOf(const Well& well, const WellReport* report) {
  const std::string kind = well.isInjector ? fmt::format("{} injector", kPhaseNames.at(well.phase)) : "producer";
  if (well.status != Well::Status::Open) {
    return kind + (well.status == Well::Status::Shut ? ", shut" : ", stopped");
  }
  return report != nullptr && report->control == Control::Idle ? kind + ", idle" : kind;
}

void addWell(const Case& deck, const Well& well, const WellReport* report, std::vector<Fact>& facts) {
  const DeckUnits units = unitsOf(deck.units);
  facts.push_back({"Well " + well.name, stateOf(well, report)});
  if (report == nullptr || report->control == Control::Closed) {
    return;
  }
  facts.push_back({"  bottom hole", written(report->pressure, units.pressure)});
  const PerPhase<double>& rates = well.isInjector ? report->flows.injectionRate : report->flows.productionRate;
  for (int phase = 0; phase < kPhases; ++phase) {
    if (well.isInjector ? phase == well.phase : deck.fluids.phases.has.at(phase)) {
      facts.push_back({fmt::format("  {}", kPhaseNames.at(phase)),
                       written(rates.at(phase), phase == kGas ? units.gasRate : units.liquidRate)});
    }
  }
}

void addWells(const Case& deck, const Moment& moment, glm::ivec2 column, std::vector<Fact>& facts) {
  const auto isInColumn = [&](const Connection& connection) {
    return glm::ivec2{deck.grid.indexOfCell(connection.cell)} == column;
  };
  for (std::size_t at = 0; at < moment.wells.size(); ++at) {
    const Well& well = moment.wells[at];
    if (well.status != Well::Status::Absent &&
        (well.head == column || std::ranges::any_of(well.connections, isInColumn))) {
      addWell(deck, well, at < moment.wellReports.size() ? &moment.wellReports[at] : nullptr, facts);
    }
  }
}

void addFluids(const Case& deck, const CellReport& report, std::vector<Fact>& facts) {
  const DeckUnits units = unitsOf(deck.units);
  const Phases& phases = deck.fluids.phases;
  std::string names;
  for (int phase = 0; phase < kPhases; ++phase) {
    if (phases.has.at(phase)) {
      append(names, kPhaseNames.at(phase));
    }
  }
  facts.insert(facts.end(), {{"Pressure", written(report.pressure, units.pressure)},
                             {"Phases", names},
                             {"  saturation", listed(toFourPlaces(report.saturation), phases.has, kNoUnit)},
                             {"  kr", listed(toFourPlaces(report.relativePermeability), phases.has, kNoUnit)},
                             {"  viscosity", listed(report.viscosity, phases.has, units.viscosity)},
                             {"  density", listed(report.density, phases.has, units.density)},
                             {"Mixture density", written(report.mixtureDensity, units.density)}});
  if (phases.dissolvedGas) {
    facts.push_back({"Rs", written(report.rs, units.gasOilRatio)});
  }
  if (phases.vaporisedOil) {
    facts.push_back({"Rv", written(report.rv, units.oilGasRatio)});
  }
  if (report.pcow != 0) {
    facts.push_back({phases.has[kOil] ? "Pcow" : "Pcgw", written(report.pcow, units.pressure)});
  }
  if (report.pcgo != 0) {
    facts.push_back({"Pcgo", written(report.pcgo, units.pressure)});
  }
}

std::string captionOf(const ReservoirViewSettings::Filter& filter, const DeckUnits& units) {
  using Field = ReservoirViewSettings::Field;
  const FieldStyle style = styleOf(filter.field == Field::Ternary ? Field::Oil : filter.field, units);
  std::string interval = fmt::format("{} to {}", figures(filter.least), figures(filter.most));
  if (!std::isfinite(filter.most) || filter.most >= style.ceiling) {
    interval = "\u2265 " + figures(std::max(filter.least, 0.0));
  } else if (filter.least <= 0) {
    interval = "\u2264 " + figures(filter.most);
  }
  return withUnit(fmt::format("{} {}", style.label, interval), style.unit);
}

}  // namespace

std::vector<Fact> factsOf(const Case& deck, const Moment& moment, int cell) {
  const Grid& grid = deck.grid;
  const DeckUnits units = unitsOf(deck.units);
  const glm::ivec3 index = grid.indexOfCell(cell);
  const CellReport report = moment.reportOf(cell);
  const std::array permeability{grid.permeability[0][cell], grid.permeability[1][cell], grid.permeability[2][cell]};

  // A card that lacks room loses its last lines.
  std::vector<Fact> facts{
      {"Cell I, J, K", fmt::format("{}, {}, {}", index.x + 1, index.y + 1, index.z + 1)},
      {"Depth", withUnit(fmt::format("{:.1f}", grid.depth[cell] / units.length.inSi), units.length)}};
  addWells(deck, moment, glm::ivec2{index}, facts);
  addFluids(deck, report, facts);
  facts.insert(facts.end(), {{"Porosity", written(grid.porosity[cell])},
                             {"Permeability", listed(permeability, {true, true, true}, units.permeability)},
                             {"Pore volume", written(report.poreVolume, units.reservoirVolume)}});
  if (!grid.netToGross.empty() && grid.netToGross[cell] != 1) {
    facts.push_back({"Net to gross", written(grid.netToGross[cell])});
  }
  return facts;
}

std::vector<std::string> captionsOf(const Case& deck, const ReservoirViewSettings& settings) {
  std::vector<std::string> captions;
  for (int axis = 0; axis < 3; ++axis) {
    const int size = deck.grid.size[axis];
    const std::int64_t first = std::max(settings.first[axis], 0) + std::int64_t{1};
    const int last = std::min(settings.last[axis], size - 1) + 1;
    const auto name = static_cast<char>('I' + axis);
    if (first > last) {
      captions.push_back(fmt::format("no {} in the slice", name));
    } else if (first > 1 || last < size) {
      captions.push_back(first == last ? fmt::format("{} {}", name, first)
                                       : fmt::format("{} {} to {}", name, first, last));
    }
  }
  if (settings.filter) {
    captions.push_back(captionOf(*settings.filter, unitsOf(deck.units)));
  }
  return captions;
}

}  // namespace fluxarium::reservoir::view
