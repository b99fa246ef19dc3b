#include <fmt/core.h>

#include <cmath>
#include <opm/input/eclipse/Deck/Deck.hpp>
#include <opm/input/eclipse/EclipseState/EclipseState.hpp>
#include <opm/input/eclipse/EclipseState/SummaryConfig/SummaryConfig.hpp>
#include <opm/input/eclipse/Python/Python.hpp>
#include <opm/input/eclipse/Schedule/Schedule.hpp>
#include <opm/input/eclipse/Schedule/SummaryState.hpp>
#include <set>

#include "compute/reservoir/deck/opm_input.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kAtmosphere = 101325;
/// Stands for no limit, in any unit and after any WTMULT.
constexpr double kVastRate = 1e100;
constexpr const char* kPhaseNames[] = {"WATER", "OIL", "GAS"};

bool isVast(double rate) {
  return rate > std::sqrt(kVastRate);
}

void restateDefault(Opm::DeckRecord& record, const std::string& name, const Opm::Dimension& unit) {
  if (record.hasItem(name) && record.getItem(name).defaultApplied(0)) {
    Opm::DeckItem& item = record.getItem(name);
    const double value = item.hasValue(0) ? unit.convertSiToRaw(item.get<Opm::UDAValue>(0).getSI()) : 0;
    item = Opm::DeckItem{name, Opm::UDAValue{}, {unit}, {unit}};
    item.push_backDefault(Opm::UDAValue{value});
  }
}

void giveVastLimit(Opm::DeckRecord& record, const std::string& name, const Opm::Dimension& unit) {
  const Opm::DeckItem& mode = record.getItem("CMODE");
  if (record.getItem(name).defaultApplied(0) && mode.hasValue(0) && mode.getTrimmedString(0) != name) {
    record.getItem(name) = Opm::DeckItem{name, Opm::UDAValue{}, {unit}, {unit}};
    record.getItem(name).push_back(Opm::UDAValue{kVastRate});
  }
}

Well::Status statusOf(const Opm::Well& well) {
  if (well.getStatus() == Opm::Well::Status::OPEN) {
    return Well::Status::Open;
  }
  return well.getStatus() == Opm::Well::Status::STOP ? Well::Status::Stopped : Well::Status::Shut;
}

int phaseOf(const Opm::Well& well) {
  if (well.isInjector()) {
    if (well.injectorType() == Opm::InjectorType::WATER) {
      return kWater;
    }
    return well.injectorType() == Opm::InjectorType::GAS ? kGas : kOil;
  }
  if (well.getPreferredPhase() == Opm::Phase::WATER) {
    return kWater;
  }
  return well.getPreferredPhase() == Opm::Phase::GAS ? kGas : kOil;
}

/// Whether it has been given any control.
bool setProducerLimits(const Opm::Well::ProductionControls& controls, Well& well) {
  using Mode = Opm::Well::ProducerCMode;
  const auto limit = [&](Mode mode, double value) { return controls.hasControl(mode) ? value : kNoLimit; };
  well.rate = {limit(Mode::WRAT, controls.water_rate), limit(Mode::ORAT, controls.oil_rate),
               limit(Mode::GRAT, controls.gas_rate)};
  well.liquidRate = limit(Mode::LRAT, controls.liquid_rate);
  well.pressureLimit = controls.hasControl(Mode::BHP) ? controls.bhp_limit : kAtmosphere;
  if (controls.prediction_mode) {
    well.reservoirRate = limit(Mode::RESV, controls.resv_rate);
  } else {
    well.observed = {controls.water_rate, controls.oil_rate, controls.gas_rate};
    well.matchesVoidage = controls.hasControl(Mode::RESV);
  }
  return controls.hasControl(Mode::BHP);
}

bool setInjectorLimits(const Opm::Well::InjectionControls& controls, bool isHistory, Well& well) {
  using Mode = Opm::Well::InjectorCMode;
  const double rate = isVast(controls.surface_rate) ? 0 : controls.surface_rate;
  if (controls.cmode == Mode::RATE || (controls.hasControl(Mode::RATE) && !isVast(controls.surface_rate))) {
    well.rate[well.phase] = rate;
  }
  if (controls.hasControl(Mode::RESV) && !isVast(controls.reservoir_rate)) {
    well.reservoirRate = controls.reservoir_rate;
  }
  well.pressureLimit = controls.hasControl(Mode::BHP) ? controls.bhp_limit : kAtmosphere;
  if (isHistory) {
    well.observed.emplace()[well.phase] = rate;
  }
  return controls.hasControl(Mode::BHP);
}

class ScheduleReader {
public:
  ScheduleReader(const OpmInput& input, const Case& deck, const Opm::Schedule& schedule)
      : keywords_{input.keywords}, case_{deck}, schedule_{schedule}, names_{schedule.wellNames()} {}

  Conditions conditionsAt(std::size_t step) const {
    Conditions conditions;
    for (const std::string& name : names_) {
      conditions.wells.push_back(schedule_.hasWell(name, step) ? wellAt(name, step) : undrilled(name));
    }
    const Opm::OilVaporizationProperties& mixing = schedule_[step].oilvap();
    for (std::size_t region = 0; region < case_.fluids.pvt.size(); ++region) {
      if (case_.fluids.phases.dissolvedGas && mixing.drsdtActive()) {
        conditions.rsRise.push_back({mixing.getMaxDRSDT(region), mixing.getOption(region)});
      }
      if (case_.fluids.phases.vaporisedOil && mixing.drvdtActive()) {
        conditions.rvRise.push_back({.rate = mixing.getMaxDRVDT(region)});
      }
    }
    return conditions;
  }

private:
  /// It is described as it will be when it is drilled.
  Well undrilled(const std::string& name) const {
    const Opm::Well& first = schedule_.getWell(name, schedule_.getWellatEnd(name).firstTimeStep());
    return {.name = name,
            .head = {first.getHeadI(), first.getHeadJ()},
            .isInjector = first.isInjector(),
            .phase = phaseOf(first),
            .pressureLimit = kAtmosphere};
  }

  Well wellAt(const std::string& name, std::size_t step) const {
    const Opm::Well& source = schedule_.getWell(name, step);
    Well well{.name = name,
              .head = {source.getHeadI(), source.getHeadJ()},
              .status = statusOf(source),
              .isInjector = source.isInjector(),
              .phase = phaseOf(source),
              .crossFlow = source.getAllowCrossFlow(),
              .referenceDepth = source.hasRefDepth() ? source.getRefDepth() : 0,
              .efficiency = source.getEfficiencyFactor()};
    for (std::string group = source.groupName(); group != "FIELD";) {
      const Opm::Group& parent = schedule_.getGroup(group, step);
      well.efficiency *= parent.getGroupEfficiencyFactor();
      group = parent.parent();
    }
    for (const Opm::Connection& connection : source.getConnections()) {
      addConnection(connection, step, well);
    }
    const bool hasControls = well.isInjector
                                 ? setInjectorLimits(source.injectionControls(values_), !source.predictionMode(), well)
                                 : setProducerLimits(source.productionControls(values_), well);
    if (well.status == Well::Status::Open && !hasControls) {
      fail("WELOPEN", step, well, "is opened before WCONPROD, WCONINJE, WCONHIST or WCONINJH gives it a control");
    }
    if (well.status == Well::Status::Open && well.isInjector && !case_.fluids.phases.has[well.phase]) {
      fail(well.observed ? "WCONINJH" : "WCONINJE", step, well,
           fmt::format("injects {}, which RUNSPEC does not name", kPhaseNames[well.phase]));
    }
    return well;
  }

  void addConnection(const Opm::Connection& source, std::size_t step, Well& well) const {
    const Grid& grid = case_.grid;
    const int cell = grid.cellOfPlace[source.global_index()];
    if (cell < 0) {
      return;
    }
    // Peaceman's formula divides zero by zero where the rock is impermeable.
    const double factor = std::isnan(source.CF()) ? 0 : source.CF();
    if (factor < 0 || std::isinf(factor)) {
      fail("COMPDAT", step, well,
           fmt::format("has no connection factor in cell {}: its skin is too negative, or its bore too wide",
                       cellLabel(grid.indexOfCell(cell))));
    }
    if (!source.getDefaultSatTabId() && source.satTableId() != grid.saturationRegion[cell] + 1) {
      fail("COMPDAT", step, well,
           fmt::format("has its own saturation table (item 7) in cell {}, which is not supported",
                       cellLabel(grid.indexOfCell(cell))));
    }
    if (well.connections.empty() && well.referenceDepth == source.depth()) {
      well.referenceDepth = grid.depth[cell];  // DEPTH may have moved it.
    }
    well.connections.push_back({cell, factor, grid.depth[cell], source.state() == Opm::Connection::State::OPEN});
  }

  /// Blames the last keyword of that name up to the report step, and by choice one that spells out the well's name.
  [[noreturn]] void fail(std::string_view name, std::size_t step, const Well& well, std::string_view fault) const {
    const Keyword* named = nullptr;
    const Keyword* any = nullptr;
    for (const Keyword& keyword : keywords_.all) {
      if (keyword.name == name && keyword.step <= step) {
        for (const Record& record : keyword.records) {
          (record.item(1).text == well.name ? named : any) = &keyword;
        }
      }
    }
    const std::string cause = fmt::format("well {} {}", well.name, fault);
    if (const Keyword* blamed = named != nullptr ? named : any) {
      blamed->fail(cause);
    }
    keywords_.fail("SCHEDULE", cause);
  }

  const Keywords& keywords_;
  const Case& case_;
  const Opm::Schedule& schedule_;
  std::vector<std::string> names_;
  Opm::SummaryState values_;
};

void warnOfIdleTargets(const Keyword& weltarg, const Opm::Schedule& schedule, std::vector<std::string>& warnings) {
  constexpr std::string_view kOwnRate[] = {"WRAT", "ORAT", "GRAT"};
  for (const Record& record : weltarg.records) {
    const std::string& mode = record.item(2).text;
    for (const std::string& name : schedule.wellNames(record.item(1).text, weltarg.step)) {
      const Opm::Well& well = schedule.getWell(name, weltarg.step);
      if (well.isInjector() && isAmong(mode, "WRAT ORAT GRAT") && mode != kOwnRate[phaseOf(well)]) {
        warnings.push_back(weltarg.message(
            fmt::format("{} does not limit {}, which injects {}", mode, name, kPhaseNames[phaseOf(well)])));
      }
    }
  }
}

void warnOfIdleWells(const Keywords& keywords, const Opm::Schedule& schedule, Case& result) {
  for (const Well& well : result.schedule.back().conditions->wells) {
    if (well.status != Well::Status::Absent && well.connections.empty()) {
      result.warnings.push_back(
          fmt::format("{}: well {} meets no active cell, so it never flows", keywords.file, well.name));
    }
  }
  for (const Keyword& keyword : keywords.all) {
    if (keyword.name == "WELTARG") {
      warnOfIdleTargets(keyword, schedule, result.warnings);
    }
  }
}

std::vector<SummaryRequest> requestsOf(const OpmInput& input, const Opm::Schedule& schedule) {
  using Category = Opm::SummaryConfigNode::Category;
  const Opm::SummaryConfig summary{input.deck,    schedule,    input.state.fieldProps(), input.state.aquifer(),
                                   input.context, input.errors};
  std::vector<SummaryRequest> requests;
  std::set<std::string> others;
  for (const Opm::SummaryConfigNode& node : summary) {
    if (node.category() == Category::Well) {
      requests.push_back({.keyword = node.keyword(), .well = node.namedEntity()});
    } else if (node.category() == Category::Block) {
      requests.push_back({.keyword = node.keyword(), .place = node.number() - 1});
    } else if (others.insert(node.keyword()).second) {
      requests.push_back({.keyword = node.keyword()});
    }
  }
  return requests;
}

}  // namespace

void prepareForWeltarg(Opm::Deck& deck) {
  using Measure = Opm::UnitSystem::measure;
  const Opm::UnitSystem& units = deck.getActiveUnitSystem();
  for (Opm::DeckKeyword& keyword : deck) {
    for (std::size_t index = 0; index < keyword.size() && isAmong(keyword.name(), "WCONPROD WCONHIST WCONINJE");
         ++index) {
      Opm::DeckRecord& record = keyword.getRecord(index);
      if (keyword.name() == "WCONINJE") {
        giveVastLimit(record, "RATE", units.getDimension(Measure::identity));
        giveVastLimit(record, "RESV", units.getDimension(Measure::rate));
      }
      for (const char* name : {"ORAT", "WRAT", "LRAT"}) {
        restateDefault(record, name, units.getDimension(Measure::liquid_surface_rate));
      }
      restateDefault(record, "GRAT", units.getDimension(Measure::gas_surface_rate));
      restateDefault(record, "RESV", units.getDimension(Measure::rate));
      restateDefault(record, "BHP", units.getDimension(Measure::pressure));
    }
  }
}

void resolveHistoryModes(Opm::Deck& deck) {
  std::string mode = "NONE";
  for (Opm::DeckKeyword& keyword : deck) {
    if (keyword.name() == "WHISTCTL") {
      mode = keyword.getRecord(0).getItem("CMODE").getTrimmedString(0);
      keyword = Opm::DeckKeyword{keyword.location(), "ECHO"};
    }
    for (std::size_t index = 0; index < keyword.size() && keyword.name() == "WCONHIST" && mode != "NONE"; ++index) {
      Opm::DeckItem& item = keyword.getRecord(index).getItem("CMODE");
      item = Opm::DeckItem{"CMODE", std::string{}};
      item.push_back(mode);
    }
  }
}

void readSchedule(const OpmInput& input, Case& result) {
  const Opm::Schedule schedule{input.deck, input.state, input.context, input.errors,
                               std::make_shared<Opm::Python>(Opm::Python::Enable::OFF)};
  const Opm::time_point start = schedule[0].start_time();
  result.start = std::chrono::floor<std::chrono::seconds>(start);

  const ScheduleReader reader{input, result, schedule};
  Period last;
  for (std::size_t step = 0; step + 1 < schedule.size(); ++step) {
    const double end = std::chrono::duration<double>(schedule[step + 1].start_time() - start).count();
    if (end < last.end) {
      input.keywords.fail("DATES", fmt::format("report {} comes before the one before it, or before START", step + 1));
    }
    if (end == last.end) {
      continue;
    }
    if (Conditions conditions = reader.conditionsAt(step); !last.conditions || conditions != *last.conditions) {
      last.conditions = std::make_shared<const Conditions>(std::move(conditions));
    }
    last.end = end;
    last.writesRestart = schedule.write_rst_file(step + 1);
    result.schedule.push_back(last);
  }
  if (result.schedule.empty()) {
    input.keywords.fail("SCHEDULE", "no time passes; it needs a TSTEP or DATES that lies after START");
  }
  warnOfIdleWells(input.keywords, schedule, result);
  result.summary = requestsOf(input, schedule);
}

}  // namespace fluxarium::reservoir
