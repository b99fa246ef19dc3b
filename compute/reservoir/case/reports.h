#pragma once

#include <cstdint>
#include <vector>

#include "compute/reservoir/case/phases.h"

// What a run has found, in SI units. Volumes are at the surface unless they are called otherwise.
namespace fluxarium::reservoir {

/// What holds a well back.
enum class Control : std::int32_t {
  Closed,  ///< It is absent, shut or stopped, or has no open connection.
  Idle,    ///< It is open, but its pressure limit lets nothing flow.
  Pressure,
  WaterRate,
  OilRate,
  GasRate,
  LiquidRate,
  ReservoirRate,
};

/// None is negative. Rates are those of the last time step.
struct Flows {
  PerPhase<double> productionRate{};
  PerPhase<double> injectionRate{};
  PerPhase<double> produced{};
  PerPhase<double> injected{};
  double reservoirProductionRate = 0;  ///< At the field's mean pressure.
  double reservoirInjectionRate = 0;
  double reservoirProduced = 0;
  double reservoirInjected = 0;
};

struct WellReport {
  Control control = Control::Closed;
  double pressure = 0;  ///< At its reference depth; zero while it is absent or shut.
  Flows flows;  ///< Its rates are those while it works; its totals, and the field's rates, allow for efficiency.
};

struct FieldReport {
  double time = 0;
  double pressure = 0;  ///< Weighted by the pore volume that hydrocarbons fill.
  Flows flows;
  PerPhase<double> inPlace{};
  PerPhase<double> initiallyInPlace{};
  /// What is in place beyond what the wells account for, as a share of the most that has been in place.
  PerPhase<double> balanceError{};
  std::vector<WellReport> wells;  ///< In the order of Conditions::wells.
};

struct Effort {
  std::int64_t steps = 0;  ///< Accepted ones.
  std::int64_t cuts = 0;
  std::int64_t newtonIterations = 0;  ///< Those of cut steps included.
  std::int64_t linearIterations = 0;
};

/// What a picture can show of a cell.
struct alignas(16) CellValues {
  float pressure = 0;
  PerPhase<float> saturation{};
  float rs = 0;
  float rv = 0;
  float mixtureDensity = 0;  ///< The phases' densities, weighted by their saturations.
};

/// All that is known of a cell's fluids. The entries of a phase that the deck lacks are zero.
struct CellReport {
  double pressure = 0;
  PerPhase<double> saturation{};
  double rs = 0;
  double rv = 0;
  double mixtureDensity = 0;
  double pcow = 0;
  double pcgo = 0;
  double poreVolume = 0;
  PerPhase<double> density{};
  PerPhase<double> viscosity{};
  PerPhase<double> relativePermeability{};
};

}  // namespace fluxarium::reservoir
