#include "compute/reservoir/results/mnemonics.h"

#include <algorithm>
#include <array>

namespace fluxarium::reservoir {
namespace {

using enum Mnemonic::Scope;
using U = DeckUnits;

constexpr int kLiquid = kPhases;

template <PerPhase<double> Flows::*Amounts, int Phase>
double flow(const Subject& of) {
  const PerPhase<double>& amounts = of.flows->*Amounts;
  if constexpr (Phase == kLiquid) {
    return amounts[kOil] + amounts[kWater];
  } else {
    return amounts[Phase];
  }
}

template <double Flows::*Amount>
double voidage(const Subject& of) {
  return of.flows->*Amount;
}

double share(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

template <int Above, int Below>
double ratio(const Subject& of) {
  return share(flow<&Flows::productionRate, Above>(of), flow<&Flows::productionRate, Below>(of));
}

template <int Phase>
double inPlace(const Subject& of) {
  return of.field->inPlace[Phase];
}

double recovery(const Subject& of) {
  const double initial = of.field->initiallyInPlace[kOil];
  return share(initial - of.field->inPlace[kOil], initial);
}

template <PerPhase<double> Flows::*Rates>
double wellsFlowing(const Subject& of) {
  return static_cast<double>(std::ranges::count_if(
      of.field->wells, [](const WellReport& well) { return well.flows.*Rates != PerPhase<double>{}; }));
}

template <double CellReport::*Value>
double cell(const Subject& of) {
  return of.cell->*Value;
}

template <PerPhase<double> CellReport::*Values, int Phase>
double phase(const Subject& of) {
  return (of.cell->*Values)[Phase];
}

constexpr auto kMnemonics = std::to_array<Mnemonic>({
    {"OPR", SurfaceFlows, "Oil rate", &U::liquidRate, flow<&Flows::productionRate, kOil>},
    {"WPR", SurfaceFlows, "Water rate", &U::liquidRate, flow<&Flows::productionRate, kWater>},
    {"GPR", SurfaceFlows, "Gas rate", &U::gasRate, flow<&Flows::productionRate, kGas>},
    {"LPR", SurfaceFlows, "Liquid rate", &U::liquidRate, flow<&Flows::productionRate, kLiquid>},
    {"OIR", SurfaceFlows, "Oil injection rate", &U::liquidRate, flow<&Flows::injectionRate, kOil>},
    {"WIR", SurfaceFlows, "Water injection rate", &U::liquidRate, flow<&Flows::injectionRate, kWater>},
    {"GIR", SurfaceFlows, "Gas injection rate", &U::gasRate, flow<&Flows::injectionRate, kGas>},
    {"OPT", SurfaceFlows, "Oil produced", &U::liquidVolume, flow<&Flows::produced, kOil>},
    {"WPT", SurfaceFlows, "Water produced", &U::liquidVolume, flow<&Flows::produced, kWater>},
    {"GPT", SurfaceFlows, "Gas produced", &U::gasVolume, flow<&Flows::produced, kGas>},
    {"LPT", SurfaceFlows, "Liquid produced", &U::liquidVolume, flow<&Flows::produced, kLiquid>},
    {"OIT", SurfaceFlows, "Oil injected", &U::liquidVolume, flow<&Flows::injected, kOil>},
    {"WIT", SurfaceFlows, "Water injected", &U::liquidVolume, flow<&Flows::injected, kWater>},
    {"GIT", SurfaceFlows, "Gas injected", &U::gasVolume, flow<&Flows::injected, kGas>},
    {"GOR", SurfaceFlows, "Gas-oil ratio", &U::gasOilRatio, ratio<kGas, kOil>},
    {"GLR", SurfaceFlows, "Gas-liquid ratio", &U::gasOilRatio, ratio<kGas, kLiquid>},
    {"OGR", SurfaceFlows, "Oil-gas ratio", &U::oilGasRatio, ratio<kOil, kGas>},
    {"WGR", SurfaceFlows, "Water-gas ratio", &U::oilGasRatio, ratio<kWater, kGas>},
    {"WCT", SurfaceFlows, "Water cut", nullptr, ratio<kWater, kLiquid>},
    {"VPR", ReservoirFlows, "Voidage rate", &U::reservoirRate, voidage<&Flows::reservoirProductionRate>},
    {"VIR", ReservoirFlows, "Voidage injection rate", &U::reservoirRate, voidage<&Flows::reservoirInjectionRate>},
    {"VPT", ReservoirFlows, "Voidage produced", &U::reservoirVolume, voidage<&Flows::reservoirProduced>},
    {"VIT", ReservoirFlows, "Voidage injected", &U::reservoirVolume, voidage<&Flows::reservoirInjected>},

    {"FPR|FPRH", Field, "Mean pressure", &U::pressure, [](const Subject& of) { return of.field->pressure; }},
    {"FOIP", Field, "Oil in place", &U::liquidVolume, inPlace<kOil>},
    {"FWIP", Field, "Water in place", &U::liquidVolume, inPlace<kWater>},
    {"FGIP", Field, "Gas in place", &U::gasVolume, inPlace<kGas>},
    {"FOE", Field, "Oil recovery factor", nullptr, recovery},
    {"FMWPR", Field, "Producers flowing", nullptr, wellsFlowing<&Flows::productionRate>},
    {"FMWIN", Field, "Injectors flowing", nullptr, wellsFlowing<&Flows::injectionRate>},
    {"WBHP", Well, "Bottom-hole pressure", &U::pressure, [](const Subject& of) { return of.well->pressure; }},

    {"BPR|BPRESSUR", Block, "Pressure", &U::pressure, cell<&CellReport::pressure>},
    {"BWPR", Block, "Water pressure", &U::pressure,
     [](const Subject& of) { return of.cell->pressure - of.cell->pcow; }},
    {"BGPR", Block, "Gas pressure", &U::pressure, [](const Subject& of) { return of.cell->pressure + of.cell->pcgo; }},
    {"BWPC", Block, "Oil-water capillary pressure", &U::pressure, cell<&CellReport::pcow>},
    {"BGPC", Block, "Gas-oil capillary pressure", &U::pressure, cell<&CellReport::pcgo>},
    {"BRS", Block, "Dissolved gas", &U::gasOilRatio, cell<&CellReport::rs>},
    {"BRV", Block, "Vaporised oil", &U::oilGasRatio, cell<&CellReport::rv>},
    {"BRPV", Block, "Pore volume", &U::reservoirVolume, cell<&CellReport::poreVolume>},
    {"BOSAT|BSOIL", Block, "Oil saturation", nullptr, phase<&CellReport::saturation, kOil>},
    {"BWSAT|BSWAT", Block, "Water saturation", nullptr, phase<&CellReport::saturation, kWater>},
    {"BGSAT|BSGAS", Block, "Gas saturation", nullptr, phase<&CellReport::saturation, kGas>},
    {"BODEN|BDENO", Block, "Oil density", &U::density, phase<&CellReport::density, kOil>},
    {"BWDEN|BDENW", Block, "Water density", &U::density, phase<&CellReport::density, kWater>},
    {"BGDEN|BDENG", Block, "Gas density", &U::density, phase<&CellReport::density, kGas>},
    {"BOVIS|BVOIL", Block, "Oil viscosity", &U::viscosity, phase<&CellReport::viscosity, kOil>},
    {"BWVIS|BVWAT", Block, "Water viscosity", &U::viscosity, phase<&CellReport::viscosity, kWater>},
    {"BGVIS|BVGAS", Block, "Gas viscosity", &U::viscosity, phase<&CellReport::viscosity, kGas>},
    {"BOKR|BKRO", Block, "Oil relative permeability", nullptr, phase<&CellReport::relativePermeability, kOil>},
    {"BWKR|BKRW", Block, "Water relative permeability", nullptr, phase<&CellReport::relativePermeability, kWater>},
    {"BGKR|BKRG", Block, "Gas relative permeability", nullptr, phase<&CellReport::relativePermeability, kGas>},

    {"DAY", Calendar, "Day", nullptr, [](const Subject& of) -> double { return unsigned{of.date.day()}; }},
    {"MONTH", Calendar, "Month", nullptr, [](const Subject& of) -> double { return unsigned{of.date.month()}; }},
    {"YEAR", Calendar, "Year", nullptr, [](const Subject& of) -> double { return int{of.date.year()}; }},
});

bool means(const Mnemonic& mnemonic, std::string_view keyword) {
  if (mnemonic.scope == SurfaceFlows || mnemonic.scope == ReservoirFlows) {
    if (isHistory(mnemonic, keyword)) {
      keyword.remove_suffix(1);
    }
    return (keyword.starts_with('F') || keyword.starts_with('W')) && keyword.substr(1) == mnemonic.spellings;
  }
  const std::size_t bar = mnemonic.spellings.find('|');
  return keyword == mnemonic.spellings.substr(0, bar) ||
         (bar != std::string_view::npos && keyword == mnemonic.spellings.substr(bar + 1));
}

}  // namespace

const Mnemonic* findMnemonic(std::string_view keyword) {
  const auto* found = std::ranges::find_if(kMnemonics, [&](const Mnemonic& each) { return means(each, keyword); });
  return found == kMnemonics.end() ? nullptr : found;
}

bool isHistory(const Mnemonic& mnemonic, std::string_view keyword) {
  return mnemonic.scope == SurfaceFlows && keyword.ends_with('H');
}

}  // namespace fluxarium::reservoir
