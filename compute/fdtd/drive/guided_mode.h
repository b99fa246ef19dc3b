#pragma once

#include "compute/fdtd/grid/sheet.h"
#include "compute/fdtd/matter/filling.h"

namespace fluxarium::fdtd {

/// A wave that a straight guide on a flat grid carries unchanged, as that grid has it.
struct GuidedMode {
  /// By cell of the sheet. The largest E is 1 V/m, and H is that of a wave along the sheet's axis.
  std::vector<double> e;
  std::vector<double> h;
  double phasePerCell = 0;
};

/// The materials along a line across a guide, beyond whose ends the field is taken as zero.
class GuideSection {
public:
  GuideSection(const Filling& filling, const Domain& domain, const Sheet& sheet);

  /// `order` counts from 1. Empty if the guide does not hold that mode at this frequency: it would leak into what lies
  /// at the ends of the line or, between metal walls, not travel.
  std::optional<GuidedMode> mode(double frequency, int order) const;

private:
  Domain domain_;
  int turn_;
  std::vector<double> along_;   ///< The permittivity of each of the sheet's E; zero in metal.
  std::vector<double> across_;  ///< In TE, that of the E along the guide before each, and after the last.
  double cladding_ = 0;
};

}  // namespace fluxarium::fdtd
