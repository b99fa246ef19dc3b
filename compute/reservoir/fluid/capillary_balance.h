#pragma once

#include "compute/reservoir/case/tables.h"

namespace fluxarium::reservoir {

/// The fluids at one depth.
struct Balance {
  PerPhase<double> pressure{};
  double water = 0;  ///< Saturation.
  double gas = 0;
};

/// Finds the saturations at which a saturation region's capillary pressures make up the gaps between phase pressures.
class CapillaryBalance {
public:
  /// The tables have been checked by `pack`.
  CapillaryBalance(const Phases& phases, const SaturationTables& tables);

  /// Where a saturation has reached an end of its table, the phase that cannot move takes its pressure from one that
  /// can. A flat curve leaves it to the record's contact.
  Balance at(const Equilibrium& record, double depth, const PerPhase<double>& pressures) const;

private:
  Balance withOil(const Equilibrium& record, double depth, const PerPhase<double>& pressures) const;
  Balance withoutOil(const Equilibrium& record, double depth, const PerPhase<double>& pressures) const;

  Phases phases_;
  // Each spans all the saturations that its phase can have.
  Curve pcow_;
  Curve pcgo_;
  Curve pcgw_;  ///< Of Sw, where no oil lies between the two.
};

}  // namespace fluxarium::reservoir
