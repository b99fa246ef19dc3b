#pragma once

#include <vector>

#include "compute/reservoir/case/tables.h"
#include "compute/reservoir/fluid/properties.h"

namespace fluxarium::reservoir {

/// The pressure that each phase of an equilibration region would have if it alone filled the region, and what the
/// phase would hold of the other hydrocarbon.
class FluidColumn {
public:
  /// It serves depths from `top` to `bottom`. `fluid`'s arrays and `record` must outlive it.
  FluidColumn(const FluidView& fluid, int pvtRegion, const Equilibrium& record, double top, double bottom);

  /// Zero for a phase that the deck lacks.
  PerPhase<double> pressuresAt(double depth) const;
  /// The most Rs that oil can have, or Rv that gas can; zero for water.
  double saturatedRatio(int phase, double pressure) const;
  /// What the record gives it, up to that.
  double ratio(int phase, double depth, double pressure) const;

private:
  struct Level {
    double depth = 0;
    double pressure = 0;
  };

  PerPhase<Level> anchors() const;
  double gradient(int phase, Level level) const;
  Level follow(int phase, Level from, double depth, int steps) const;
  std::vector<Tangent> tabulate(int phase, Level anchor) const;

  FluidView fluid_;
  int pvtRegion_;
  const Equilibrium* record_;
  double top_;
  double spacing_;
  PerPhase<std::vector<Tangent>> pressures_;  ///< At even depths from the top.
};

}  // namespace fluxarium::reservoir
