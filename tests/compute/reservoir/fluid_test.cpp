#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "compute/reservoir/fluid/equilibrate.h"
#include "compute/reservoir/fluid/fluid_store.h"
#include "compute/reservoir/grid/geometry.h"
#include "compute/scene/input_error.h"
#include "tests/support/executors.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kExact = 1e-12;  // For numbers near one, after a few roundings.

PvtRow row(double at, double b, double bOverViscosity) {
  return {at, 1 / b, b / bOverViscosity};
}

/// Its numbers are chosen to be worked in the head, and have no units.
FluidTables roundTables() {
  PvtTables pvt;
  pvt.surfaceDensity = {1000, 800, 1};
  pvt.water = {.pressure = 100, .volumeFactor = 1.25, .compressibility = 1e-3, .viscosity = 0.5, .viscosibility = 3e-3};
  pvt.liveOil = {{10, {row(100, 0.9, 0.45)}},
                 {30, {row(200, 0.8, 0.8), row(300, 0.88, 0.72)}},
                 {70, {row(300, 0.6, 1.2), row(350, 0.7, 1.1), row(500, 0.76, 0.8)}}};
  pvt.wetGas = {{100, {row(0.2, 50, 500)}},
                {200, {row(0.4, 100, 800), row(0.2, 110, 1000), row(0, 130, 1100)}},
                {300, {row(0.8, 140, 900), row(0, 180, 1300)}}};
  const SaturationTables saturation{.krw = {{0.2, 0.6, 1}, {0, 0.2, 1}},
                                    .pcow = {{0.2, 0.6, 1}, {5, 1, -1}},
                                    .krow = {{0, 0.4, 0.8}, {0, 0.2, 1}},
                                    .krog = {{0, 0.3, 0.8}, {0, 0, 0.9}},
                                    .krg = {{0, 0.8}, {0, 0.4}},
                                    .pcgo = {{0, 0.8}, {0, 2}}};
  return {.phases = {{true, true, true}, true, true}, .pvt = {pvt}, .saturation = {saturation}, .rock = {{100, 2e-3}}};
}

std::string refusalOf(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

void expectPvt(Pvt<double> found, double b, double bOverViscosity) {
  EXPECT_NEAR(found.b / b, 1, kExact);
  EXPECT_NEAR(found.bOverViscosity / bOverViscosity, 1, kExact);
}

class Fluid : public testing::Test {
protected:
  FluidView view() {
    packed_ = pack(tables_);
    return packed_.view();
  }

  FluidTables tables_ = roundTables();
  PackedFluid packed_;
};

TEST_F(Fluid, WaterRockAndConstantOilSwellToSecondOrder) {
  tables_.pvt[0].liveOil.clear();
  tables_.pvt[0].constantOil = {100, 2, 2e-3, 4, 1e-3};
  const FluidView fluid = view();
  expectPvt(fluid.water(0, 200.0), 1.105 / 1.25, 0.82 / 0.625);
  expectPvt(fluid.oil(0, 200.0, 0.0), 1.22 / 2, 1.105 / 8);
  EXPECT_NEAR(fluid.poreFactor(0, 50.0), 0.905, kExact);
}

TEST_F(Fluid, DeadOilAndDryGasAreLinearInReciprocalsPastTheirEnds) {
  PvtTables pure;
  pure.deadOil = {{100, 2, 1}, {200, 1.25, 2}, {400, 1, 4}};
  pure.dryGas = {{100, 0.1, 1}, {200, 0.05, 1.25}};
  tables_.pvt.push_back(pure);
  const FluidView fluid = view();
  expectPvt(fluid.oil(1, 150.0, 0.0), 0.65, 0.45);
  expectPvt(fluid.oil(1, 600.0, 0.0), 1.2, 0.1);
  expectPvt(fluid.gas(1, 50.0, 0.0), 5, 7);
  EXPECT_EQ(fluid.saturatedRs(1, 150.0), 0);
  EXPECT_EQ(fluid.saturatedRv(1, 150.0), 0);
}

TEST_F(Fluid, LiveOilIsReadAtEqualDistanceAboveTheBubblePoint) {
  // The bubble point is 250, so the branches are read at 300 and 400.
  expectPvt(view().oil(0, 350.0, 50.0), (0.88 + 0.72) / 2, (0.72 + 1.0) / 2);
}

TEST_F(Fluid, WetGasIsReadAtEqualSharesOfTheSaturatedRv) {
  // A quarter of 0.6, so the branches are read at 0.1 and 0.2.
  expectPvt(view().gas(0, 250.0, 0.15), (120 + 170) / 2.0, (1050 + 1200) / 2.0);
}

TEST_F(Fluid, ALoneRowBorrowsTheStepsAndRelativeChangesOfTheNextBranch) {
  const FluidView fluid = view();
  expectPvt(fluid.oil(0, 200.0, 10.0), 0.9 * 1.1, 0.45 * 0.9);
  expectPvt(fluid.gas(0, 100.0, 0.0), 50 * 1.1, 500 * 1.25);
}

TEST_F(Fluid, SaturatedPhasesFollowTheSaturatedRows) {
  const FluidView fluid = view();
  EXPECT_NEAR(fluid.saturatedRs(0, 225.0), 40, kExact);
  EXPECT_NEAR(fluid.saturatedRs(0, 400.0), 110, kExact);
  expectPvt(fluid.oil(0, 225.0, 40.0), 0.75, 0.9);
  expectPvt(fluid.oil(0, 400.0, 110.0), 0.4, 1.6);
  EXPECT_NEAR(fluid.saturatedRv(0, 225.0), 0.5, kExact);
  expectPvt(fluid.gas(0, 225.0, 0.5), 110, 825);
}

TEST_F(Fluid, RatiosStopAtZeroAndThePhasesGoOnWithoutAJump) {
  tables_.pvt[0].wetGas[0].rows[0].at = 0.1;  // Rv reaches zero at 200 / 3, and Rs at 50.
  const FluidView fluid = view();
  EXPECT_EQ(fluid.saturatedRs(0, 20.0), 0);
  EXPECT_EQ(fluid.saturatedRv(0, Dual{20, 1, 0, 0}).by[0], 0);
  for (const double offset : {-1e-9, 1e-9}) {
    const double po = 50 + offset;
    const double pg = 200.0 / 3 + offset;
    EXPECT_NEAR(fluid.oil(0, po, fluid.saturatedRs(0, po)).b, 0.95, 1e-9);
    EXPECT_NEAR(fluid.gas(0, pg, fluid.saturatedRv(0, pg)).b, 100.0 / 3, 1e-9);
  }
}

TEST_F(Fluid, SaturationCurvesKeepTheirInnerSlopeAtAnEndAndAreConstantBeyond) {
  const FluidView fluid = view();
  const auto expectPcow = [&](double sw, double value, double slope) {
    const Dual pc = fluid.pcow(0, Dual{sw, 1, 0, 0});
    EXPECT_NEAR(pc.value, value, kExact) << sw;
    EXPECT_NEAR(pc.by[0], slope, kExact) << sw;
  };
  expectPcow(0.1, 5, 0);
  expectPcow(0.2, 5, -10);
  expectPcow(1 - 0.8, 5, -10);
  expectPcow(0.8, 0, -5);
  expectPcow(1, -1, -5);
  expectPcow(1.1, -1, 0);
}

TEST_F(Fluid, ThreePhaseKroWeighsItsCurvesByGasAndByWaterBeyondTheConnate) {
  const FluidView fluid = view();
  const PerPhase<double> kr = fluid.relativePermeability(0, 0.3, 0.5, 0.2);
  EXPECT_NEAR(kr[kWater], 0.05, kExact);
  EXPECT_NEAR(kr[kOil], (0.2 * 0.36 + 0.1 * 0.4) / 0.3, kExact);
  EXPECT_NEAR(kr[kGas], 0.1, kExact);
  EXPECT_NEAR(fluid.relativePermeability(0, 0.1, 0.7, 0.2)[kOil], 0.54, kExact);  // As if Sw were 0.2.
  EXPECT_NEAR(fluid.relativePermeability(0, 0.2, 0.8, 0.0)[kOil], 0.95, kExact);
  // Half way from the plain mean to krog.
  EXPECT_NEAR(fluid.relativePermeability(0, 0.2, 0.8, 7.5e-6)[kOil], 0.925, kExact);
}

TEST_F(Fluid, TwoPhasesEachReadTheirOwnCurve) {
  const auto expectKr = [&](PerPhase<bool> has, PerPhase<double> s, PerPhase<double> expected) {
    tables_.phases = {has};
    const PerPhase<double> kr = view().relativePermeability(0, s[kWater], s[kOil], s[kGas]);
    for (int phase = 0; phase < kPhases; ++phase) {
      EXPECT_NEAR(kr[phase], expected[phase], kExact) << phase;
    }
  };
  expectKr({true, true, false}, {0.4, 0.6, 0}, {0.1, 0.6, 0});
  expectKr({false, true, true}, {0, 0.6, 0.4}, {0, 0.54, 0.2});
  expectKr({true, false, true}, {0.4, 0, 0.6}, {0.1, 0, 0.3});
}

template <class S>
std::vector<S> allProperties(const FluidView& fluid, const S& p, const S& x, const S& y) {
  const Pvt<S> water = fluid.water(0, p);
  const Pvt<S> oil = fluid.oil(0, p, 100.0 * x);
  const Pvt<S> gas = fluid.gas(0, p, y);
  const PerPhase<S> kr = fluid.relativePermeability<S>(0, x, 1.0 - x - y, y);
  return {water.b,
          water.bOverViscosity,
          oil.b,
          oil.bOverViscosity,
          gas.b,
          gas.bOverViscosity,
          kr[0],
          kr[1],
          kr[2],
          fluid.saturatedRs(0, p),
          fluid.saturatedRv(0, p),
          fluid.poreFactor(0, p),
          fluid.pcow(0, x),
          fluid.pcgo(0, y)};
}

TEST_F(Fluid, DerivativesAgreeWithFiniteDifferences) {
  const FluidView fluid = view();
  // Between branches, past both ends, drier than connate, and where kro blends into its mean.
  for (const glm::dvec3 at : {glm::dvec3{263, 0.41, 0.13},
                              {171, 0.23, 0.27},
                              {433, 0.77, 0.05},
                              {73, 0.07, 0.11},
                              {222, 0.200002, 5e-6},
                              {222, 0.200001, 2e-6}}) {
    const std::vector<Dual> duals = allProperties<Dual>(fluid, {at.x, 1, 0, 0}, {at.y, 0, 1, 0}, {at.z, 0, 0, 1});
    for (int unknown = 0; unknown < 3; ++unknown) {
      glm::dvec3 step{0};
      step[unknown] = unknown == 0 ? 1e-3 : 1e-9;
      const std::vector<double> more = allProperties(fluid, at.x + step.x, at.y + step.y, at.z + step.z);
      const std::vector<double> less = allProperties(fluid, at.x - step.x, at.y - step.y, at.z - step.z);
      for (std::size_t i = 0; i < duals.size(); ++i) {
        const double slope = (more[i] - less[i]) / (2 * step[unknown]);
        // The first part allows for the curvature of the blend, and the second for rounding.
        const double tolerance = 1e-5 * std::abs(slope) + 1e-15 * std::abs(more[i]) / step[unknown];
        EXPECT_NEAR(duals[i].by[unknown], slope, tolerance) << "property " << i << " by " << unknown << " at " << at.x;
      }
    }
  }
}

TEST_F(Fluid, ABadTableIsRefusedWithItsNameAndRegion) {
  const auto refusalWith = [&](const std::function<void(PvtTables&)>& spoil) {
    tables_.pvt.resize(1);
    tables_.pvt.push_back(tables_.pvt[0]);
    spoil(tables_.pvt[1]);
    return refusalOf([&] { view(); });
  };
  EXPECT_EQ(refusalWith([](PvtTables& pvt) { pvt.liveOil.back().rows.resize(1); }),
            "PVT region 2: PVTO needs undersaturated rows in its last record");
  EXPECT_EQ(refusalWith([](PvtTables& pvt) { pvt.liveOil[1].key = 10; }),
            "PVT region 2: PVTO is out of order, or repeats itself, in row 2");
  EXPECT_EQ(refusalWith([](PvtTables& pvt) { pvt.wetGas[1].rows[1].viscosity = 0; }),
            "PVT region 2: PVTG record 2 needs volume factors and viscosities above zero");
  EXPECT_EQ(refusalWith([](PvtTables& pvt) { pvt.wetGas.clear(); }), "PVT region 2: the gas needs PVTG or PVDG");
  tables_.saturation[0].krog = {};
  EXPECT_EQ(refusalWith([](PvtTables&) {}), "saturation region 1: krog is missing");
}

class StoredFluid : public test::OnEachExecutor {};
RUN_ON_EACH_EXECUTOR(StoredFluid);

TEST_P(StoredFluid, KernelsAreGivenTheSameTablesAsTheHost) {
  const FluidStore store{executor(), roundTables()};
  PackedFluid fetched = pack(roundTables());
  const auto fetch = [&]<class T>(std::vector<T>& values, const T* stored) {
    values.assign(values.size(), T{});
    executor().download(values.data(), stored, values.size() * sizeof(T));
  };
  fetched.phases = store.view().phases;
  fetch(fetched.pvtRegions, store.view().pvtRegions);
  fetch(fetched.saturationRegions, store.view().saturationRegions);
  fetch(fetched.rockRegions, store.view().rockRegions);
  fetch(fetched.segments, store.view().segments);
  fetch(fetched.strips, store.view().strips);
  fetch(fetched.patches, store.view().patches);
  EXPECT_EQ(allProperties(fetched.view(), 263.0, 0.41, 0.13), allProperties(store.hostView(), 263.0, 0.41, 0.13));
}

constexpr double kTop = 1000;  // m
constexpr double kLayer = 10;  // m
constexpr int kLayers = 20;
constexpr double kPressureError = 0.1;  // Pa, of 2e7: from the steps of an integration that cross a kink.

/// One column of cells, whose fluids have densities of 1000, 800 and 100 at every pressure.
class Equilibration : public testing::Test {
protected:
  Equilibration() {
    PvtTables pvt;
    pvt.surfaceDensity = {1000, 800, 1};
    pvt.constantOil = SlightlyCompressible{};
    pvt.dryGas = {{kBar, 0.01, 1e-5}, {500 * kBar, 0.01, 1e-5}};
    tables_.phases = {{true, true, true}};
    tables_.pvt = {pvt};
    setTransitionZones(0, 0);
    grid_.size = {1, 1, kLayers};
    for (int k = 0; k < kLayers; ++k) {
      grid_.placeOfCell.push_back(k);
      grid_.depth.push_back(kTop + (k + 0.5) * kLayer);
      for (int corner = 0; corner < 8; ++corner) {
        grid_.corners.push_back(kTop + (k + (corner >> 2)) * kLayer);
      }
    }
    grid_.pvtRegion = grid_.saturationRegion = grid_.equilibrationRegion = std::vector<int>(kLayers);
  }

  /// Saturations then change evenly over these heights above the contacts.
  void setTransitionZones(double water, double gas) {
    tables_.saturation[0].pcow = {{0.2, 1}, {200 * kGravity * water, 0}};
    tables_.saturation[0].pcgo = {{0, 0.8}, {0, 700 * kGravity * gas}};
  }

  /// Rs is a millionth of the pressure when saturated, and Rv a millionth of that. Neither changes B.
  void letHydrocarbonsMix() {
    tables_.phases.dissolvedGas = tables_.phases.vaporisedOil = true;
    tables_.pvt[0].liveOil = {{0, {{0, 1, 1}}}, {50, {{5e7, 1, 1}, {6e7, 1, 1}}}};
    tables_.pvt[0].wetGas = {{0, {{0, 0.01, 1}}}, {5e7, {{5e-5, 0.01, 1}, {0, 0.01, 1}}}};
  }

  std::vector<InitialCell> run() const { return equilibrate(grid_, tables_, std::span{&record_, 1}); }

  /// Of a column with sharp contacts.
  double pressureAt(double depth) const {
    const auto weightTo = [&](double z) {
      return kGravity *
             (100 * z + 700 * std::max(z - record_.gasContact, 0.0) + 200 * std::max(z - record_.waterContact, 0.0));
    };
    return record_.datumPressure + weightTo(depth) - weightTo(record_.datumDepth);
  }

  Grid grid_;
  FluidTables tables_ = roundTables();
  Equilibrium record_{.datumDepth = 1100, .datumPressure = 2e7, .waterContact = 1152, .gasContact = 1043};
};

TEST_F(Equilibration, SharpContactsStackThePhasesWhereverTheDatumLies) {
  for (const double datum : {900.0, 1043.0, 1100.0, 1400.0}) {
    record_.datumDepth = datum;
    const std::vector<InitialCell> cells = run();
    for (int k = 0; k < kLayers; ++k) {
      EXPECT_NEAR(cells[k].pressure, pressureAt(grid_.depth[k]), kPressureError) << datum << ", layer " << k;
      EXPECT_EQ(cells[k].water, k < 15 ? 0.2 : 1);
      EXPECT_EQ(cells[k].gas, k < 4 ? 0.8 : 0);
    }
  }
}

TEST_F(Equilibration, ContactsFarOutsideLeaveOilAlone) {
  setTransitionZones(40, 20);
  tables_.pvt[0].water.compressibility = 4e-10;
  record_.gasContact = -1e6;
  record_.waterContact = 1e8;
  for (int k = 0; const InitialCell& cell : run()) {
    EXPECT_NEAR(cell.pressure, 2e7 + 800 * kGravity * (grid_.depth[k++] - 1100), kPressureError);
    EXPECT_EQ(cell.water, 0.2);
    EXPECT_EQ(cell.gas, 0);
  }
}

TEST_F(Equilibration, AnIdealGasOverWaterThinsExponentially) {
  tables_.phases = {{true, false, true}};
  tables_.pvt[0].dryGas = {{kBar, 1, 1e-5}, {500 * kBar, 0.002, 1e-5}};
  const auto gasAt = [](double depth) { return 2e7 * std::exp(kGravity / kBar * (depth - 1100)); };
  const std::vector<InitialCell> cells = run();
  EXPECT_NEAR(cells[0].pressure, gasAt(1005), kPressureError);
  EXPECT_EQ(cells[14].gas, 0.8);
  EXPECT_NEAR(cells[19].pressure, gasAt(1152) + 1000 * kGravity * 43, kPressureError);
  EXPECT_EQ(cells[15].gas, 0);
}

TEST_F(Equilibration, TwoPhasesIgnoreTheContactOfTheThird) {
  tables_.phases = {{true, true, false}};
  record_.datumDepth = 1005;
  EXPECT_NEAR(run()[1].pressure, 2e7 + 800 * kGravity * 10, kPressureError);
  EXPECT_EQ(run()[1].gas, 0);
  tables_.phases = {{false, true, true}};
  record_.datumDepth = 1195;
  EXPECT_NEAR(run()[18].pressure, 2e7 - 800 * kGravity * 10, kPressureError);
  EXPECT_EQ(run()[18].water, 0);
  EXPECT_EQ(run()[0].gas, 0.8);
}

TEST_F(Equilibration, TransitionZonesInvertTheCapillaryCurves) {
  setTransitionZones(40, 20);
  record_.pcAtWaterContact = 200 * kGravity * 3;  // The free water is 3 m lower, and the free gas 2 m.
  record_.pcAtGasContact = 700 * kGravity * 2;
  const std::vector<InitialCell> cells = run();
  EXPECT_NEAR(cells[14].water, 0.8, 1e-8);
  EXPECT_NEAR(cells[3].gas, 0.4, 1e-8);
  // Past the zones, oil has the pressure of the gas or the water, but for the end of the curve.
  EXPECT_NEAR(cells[0].pressure, 2e7 - kGravity * (800 * 55 + 100 * 40 + 700 * 20), kPressureError);
  EXPECT_NEAR(cells[19].pressure, 2e7 + kGravity * (800 * 55 + 1000 * 40), kPressureError);
}

TEST_F(Equilibration, OverlappingZonesBalanceGasAgainstWater) {
  setTransitionZones(100, 20);
  record_.gasContact = record_.waterContact = 1100;
  const InitialCell cell = run()[8];
  const double gas = 0.8 * 900 * 15 / (200 * 100 + 700 * 20);
  EXPECT_NEAR(cell.gas, gas, 1e-8);
  EXPECT_EQ(1 - cell.water - cell.gas, 0);
  EXPECT_NEAR(cell.pressure, 2e7 - kGravity * (100 * 15 + 700 * 20 * gas / 0.8), kPressureError);
}

TEST_F(Equilibration, AveragingSharesACellBetweenTheSidesOfItsContact) {
  for (const int accuracy : {-5, 5}) {
    record_.accuracy = accuracy;
    const std::vector<InitialCell> cells = run();
    EXPECT_NEAR(cells[4].gas, 0.3 * 0.8, kExact);
    EXPECT_NEAR(cells[15].water, 0.2 * 0.2 + 0.8, kExact);
    EXPECT_NEAR(cells[15].pressure, 0.2 * pressureAt(1151) + 0.8 * pressureAt(1156), kPressureError);
    EXPECT_EQ(cells[10].water, 0.2);
  }
}

TEST_F(Equilibration, ATiltedCellIsAveragedAsALevelBox) {
  for (int corner = 0; corner < 8; ++corner) {
    grid_.corners[cornerSlot(grid_.size, {0, 0, 14}, corner)] += corner % 2 == 0 ? -5 : 5;
  }
  record_.waterContact = 1149;
  record_.accuracy = 5;
  EXPECT_NEAR(run()[14].water, 0.9 * 0.2 + 0.1, kExact);
}

TEST_F(Equilibration, DissolvedGasAddsItsWeightAndStopsAtSaturation) {
  letHydrocarbonsMix();
  record_.rs = {{1100, 1140}, {10, 2}};
  record_.rv = {{1000}, {1e-5}};
  const std::vector<InitialCell> cells = run();
  EXPECT_NEAR(cells[12].rs, 5, kExact);
  EXPECT_NEAR(cells[12].pressure, 2e7 + kGravity * 25 * 807.5, kPressureError);
  EXPECT_EQ(cells[14].rs, 2);
  EXPECT_EQ(cells[0].rv, 1e-5);
  EXPECT_NEAR(cells[0].rs, cells[0].pressure * 1e-6, kExact);
  record_.rs = {{1000}, {40}};
  EXPECT_NEAR(run()[12].rs, run()[12].pressure * 1e-6, kExact);
}

TEST_F(Equilibration, RatiosComeFromBubbleAndDewPointsOrElseFromTheGasContact) {
  letHydrocarbonsMix();
  record_.datumDepth = record_.gasContact;
  EXPECT_NEAR(run()[12].rs, 20, kExact);
  EXPECT_NEAR(run()[0].rv * 1e6, run()[0].pressure * 1e-6, kExact);
  record_.bubblePoint = {{1100, 1200}, {1.6e7, 1.2e7}};
  record_.dewPoint = {{1000, 1010}, {1e7, 1.2e7}};
  EXPECT_NEAR(run()[12].rs, 15, kExact);
  EXPECT_NEAR(run()[0].rv * 1e6, 11, kExact);
}

TEST_F(Equilibration, EachCellFollowsItsOwnRegions) {
  tables_.pvt.push_back(tables_.pvt[0]);
  tables_.pvt[1].surfaceDensity[kOil] = 600;
  tables_.saturation.push_back(tables_.saturation[0]);
  tables_.saturation[1].krw.x[0] = 0.3;
  grid_.pvtRegion[19] = grid_.saturationRegion[19] = 1;
  grid_.equilibrationRegion[19] = 2;
  const std::vector<Equilibrium> regions{record_, {}, {.datumDepth = 1185, .datumPressure = 3e7, .waterContact = 1300}};
  const std::vector<InitialCell> cells = equilibrate(grid_, tables_, regions);
  EXPECT_NEAR(cells[18].pressure, pressureAt(1185), kPressureError);
  EXPECT_NEAR(cells[19].pressure, 3e7 + 600 * kGravity * 10, kPressureError);
  EXPECT_EQ(cells[19].water, 0.3);
}

TEST_F(Equilibration, ARegionWithNoEquilibriumIsRefusedByName) {
  const auto refusal = [&] { return refusalOf([&] { run(); }); };
  record_.datumPressure = kBar;
  EXPECT_EQ(refusal(),
            "equilibration region 1: the pressure falls to zero between the datum and cell (1, 1, 1); check EQUIL's "
            "depths and pressure");
  letHydrocarbonsMix();
  EXPECT_EQ(
      refusal(),
      "equilibration region 1: with no RSVD or PBVD (item 7 of EQUIL), the datum must lie at the gas-oil contact");
  record_.rs = {{1000}, {-1}};
  EXPECT_EQ(refusal(), "equilibration region 1: RSVD has a negative value");
  grid_.equilibrationRegion[2] = 1;
  EXPECT_EQ(refusal(), "equilibration region 2 holds cell (1, 1, 3), but has no record in EQUIL");
}

}  // namespace
}  // namespace fluxarium::reservoir
