#include "compute/reservoir/flow/bore_plan.h"

#include <algorithm>

namespace fluxarium::reservoir {
namespace {

PerPhase<double> weightsAt(const Voidage& voidage, const Well& well, const Ratios& ratios) {
  const int region = well.connections.empty() ? 0 : voidage.grid->pvtRegion[well.connections.front().cell];
  const double pressure = voidage.mean.pressure;
  const double water = 1 / voidage.fluid->water(region, pressure).b;
  const double oil = 1 / voidage.fluid->oil(region, pressure, ratios.rs).b;
  const double gas = 1 / voidage.fluid->gas(region, pressure, ratios.rv).b;
  const double apart = 1 / (1 - ratios.rs * ratios.rv);
  return {water, (oil - ratios.rs * gas) * apart, (gas - ratios.rv * oil) * apart};
}

void addLimits(const Well& well, const Voidage& voidage, Bore& bore) {
  const auto add = [&bore](const RateLimit& limit) {
    if (limit.most < kNoLimit) {
      bore.limits[bore.limitCount++] = limit;
    }
  };
  constexpr PerPhase<Control> kControls{Control::WaterRate, Control::OilRate, Control::GasRate};
  for (int c = 0; c < kPhases; ++c) {
    if (!well.isInjector || c == well.phase) {
      RateLimit limit{.most = well.rate[c], .control = kControls[c]};
      limit.weights[c] = 1;
      add(limit);
    }
  }
  if (!well.isInjector) {
    add({.weights = {1, 1, 0}, .most = well.liquidRate, .control = Control::LiquidRate});
  }
  RateLimit limit{.weights = voidage.weightsFor(well), .most = well.reservoirRate, .control = Control::ReservoirRate};
  if (well.matchesVoidage && well.observed) {
    limit.most = std::min(limit.most, voidage.of(well, *well.observed));
  }
  add(limit);
}

}  // namespace

PerPhase<double> Voidage::weightsFor(const Well& well) const {
  return weightsAt(*this, well, well.isInjector ? Ratios{} : Ratios{mean.rs, mean.rv});
}

double Voidage::of(const Well& well, const PerPhase<double>& volumes) const {
  const auto ratio = [](double most, double part, double whole) { return part >= most * whole ? most : part / whole; };
  const Ratios ratios{ratio(mean.rs, volumes[kGas], volumes[kOil]), ratio(mean.rv, volumes[kOil], volumes[kGas])};
  return RateLimit{.weights = weightsAt(*this, well, well.isInjector ? Ratios{} : ratios)}.of(volumes);
}

BorePlan planBores(const std::vector<Well>& wells, const Taps& taps, const Voidage& voidage) {
  BorePlan plan;
  for (std::size_t w = 0; w < wells.size(); ++w) {
    const Well& well = wells[w];
    const std::vector<int>& cells = taps[w];
    Bore bore{.first = static_cast<int>(plan.perforations.size()),
              .count = static_cast<int>(cells.size()),
              .phase = well.phase,
              .isInjector = well.isInjector,
              .isStopped = well.status == Well::Status::Stopped,
              .crossFlow = well.crossFlow,
              .efficiency = well.efficiency,
              .referenceDepth = well.referenceDepth,
              .pressureLimit = well.pressureLimit};
    if (!voidage.fluid->phases.has[bore.phase]) {
      bore.phase = voidage.fluid->phases.has[kOil] ? kOil : kGas;
    }
    const bool works = (bore.isStopped || well.status == Well::Status::Open) && well.efficiency > 0;
    std::vector<bool> isOpen(cells.size());
    for (const Connection& connection : well.connections) {
      if (works && connection.open && connection.factor > 0) {
        const auto rank = static_cast<int>(std::ranges::lower_bound(cells, connection.cell) - cells.begin());
        plan.perforations.push_back({connection.cell, bore.first + rank, connection.factor, connection.depth});
        isOpen[rank] = true;
        ++bore.openCount;
      }
    }
    for (int rank = 0; rank < bore.count; ++rank) {
      if (!isOpen[rank]) {
        plan.perforations.push_back({.cell = cells[rank], .place = bore.first + rank});
      }
    }
    addLimits(well, voidage, bore);
    plan.bores.push_back(bore);
  }
  return plan;
}

}  // namespace fluxarium::reservoir
