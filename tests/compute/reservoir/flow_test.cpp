#include <fmt/core.h>

#include <cmath>

#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/flow/equations.h"
#include "compute/reservoir/flow/reservoir.h"
#include "compute/run/simulation.h"
#include "tests/support/executors.h"

namespace fluxarium::reservoir {
namespace {

struct Fluids {
  std::string_view phases;
  std::string_view tables;
  std::string_view solution;
  std::string_view injected;
};

constexpr std::string_view kPvt = R"(
PVTW
200 1.02 4.5e-5 0.45 1e-4 /
ROCK
200 5e-5 /
DENSITY
850 1020 0.85 /
)";

constexpr Fluids kVolatile{
    "WATER\nOIL\nGAS\nDISGAS\nVAPOIL", R"(
SWOF
0.2 0 1 0.9  0.5 0.2 0.3 0.2  0.8 0.6 0 0.05  1 1 0 0 /
SGOF
0 0 1 0  0.3 0.2 0.2 0.05  0.6 0.7 0 0.15  0.8 1 0 0.3 /
PVTO
20 40 1.1 1.9  240 1.07 2.3 /
80 160 1.26 1.2  360 1.22 1.5 /
150 300 1.46 0.8  500 1.41 1.0 /
/
PVTG
40 1e-5 0.028 0.013  0 0.0281 0.0129 /
160 8e-5 0.0072 0.018  0 0.0073 0.017 /
300 3e-4 0.0042 0.026  0 0.0043 0.023 /
/
)",
    "EQUIL\n2012 190 2034 0 2012 0 1 1 0 /\nRSVD\n2012 95  2040 70 /\nRVVD\n2000 5e-5  2012 1e-4 /", "GAS"};
constexpr Fluids kOilAndWater{"WATER\nOIL", R"(
SWOF
0.2 0 1 0.9  0.5 0.2 0.3 0.2  0.8 0.6 0 0.05  1 1 0 0 /
PVCDO
200 1.2 1e-4 2 1e-4 /
)",
                              "EQUIL\n2012 190 2034 0 1900 0 0 0 0 /", "WATER"};
constexpr Fluids kOilAndGas{"OIL\nGAS", R"(
SGOF
0 0 1 0  0.3 0.2 0.2 0.05  0.6 0.7 0 0.15  1 1 0 0.3 /
PVCDO
200 1.2 1e-4 2 1e-4 /
PVDG
40 0.028 0.013  160 0.0072 0.018  300 0.0042 0.026 /
)",
                            "EQUIL\n2012 190 2100 0 2012 0 0 0 0 /", "GAS"};
constexpr Fluids kGasAndWater{"WATER\nGAS", R"(
SWFN
0.2 0 0.9  0.5 0.2 0.2  1 1 0 /
SGFN
0 0 0  0.3 0.2 0  0.8 1 0 /
PVDG
40 0.028 0.013  160 0.0072 0.018  300 0.0042 0.026 /
)",
                              "EQUIL\n2012 190 2034 0 2034 0 0 0 0 /", "WATER"};

/// 7 x 5 x 4 cells of unlike sizes, with an injector and a producer through every layer.
std::shared_ptr<const Case> deckOf(const Fluids& fluids) {
  const bool injectsGas = fluids.injected == "GAS";
  const bool hasWater = fluids.phases.starts_with("WATER");
  return readDeckText(
      fmt::format(R"(RUNSPEC
DIMENS
7 5 4 /
{}
METRIC
WELLDIMS
2 4 1 2 /
GRID
DXV
40 50 60 50 40 30 50 /
DYV
5*50 /
DZV
8 10 12 10 /
TOPS
35*2000 /
PORO
140*0.2 /
PERMX
35*200 35*50 35*400 35*100 /
PERMY
140*120 /
PERMZ
140*2 /
PROPS
{}{}
SOLUTION
{}
SCHEDULE
WELSPECS
I G 1 1 2000 {} /
P G 7 5 2000 {} /
/
COMPDAT
I 1 1 1 4 OPEN 2* 0.2 /
P 7 5 1 4 OPEN 2* 0.2 /
/
WCONINJE
I {} OPEN RATE {} 1* 300 /
/
WCONPROD
P OPEN RESV 4* 400 60 /
/
TSTEP
12*30 /
)",
                  fluids.phases, fluids.tables, hasWater ? kPvt : kPvt.substr(kPvt.find("ROCK")), fluids.solution,
                  fluids.injected, fluids.phases.find("OIL") == std::string_view::npos ? "GAS" : "OIL", fluids.injected,
                  injectsGas ? 30000 : 200),
      "TEST");
}

Conditions conditionsOf(const Case& deck) {
  return *deck.schedule.front().conditions;
}

void runTo(Reservoir& reservoir, double days) {
  while (reservoir.report().time < days * kDay) {
    reservoir.step(days * kDay);
  }
}

State stateOf(Executor& executor, const Reservoir& reservoir) {
  Freezer freezer{executor};
  reservoir.save(freezer);
  return freezer.take();
}

class Flow : public test::OnEachExecutor {
protected:
  /// Newton's update d solves J d = -R, so with an exact J the residual's slope along d is -R. Returns the largest gap
  /// between the two, over the largest residual of that component, at a state that some steps have made uneven.
  double jacobianError(const Fluids& fluids, const Conditions& conditions, FaceRatios faceRatios, int mixingWells) {
    const auto deck = deckOf(fluids);
    Reservoir reservoir{executor(), deck};
    runTo(reservoir, 90);
    Equations equations{executor(), *deck};
    std::vector<SettledCell> cells = fetch<SettledCell>(stateOf(executor(), reservoir), "cells", deck->initial.size());
    // Off the tables' corners and the limits of the unknowns, where there is no one slope.
    for (std::size_t i = 0; i < cells.size(); ++i) {
      Unknowns& x = cells[i].unknowns;
      const double noise = std::sin(static_cast<double>(i * i));
      x.pressure += 0.1 * kBar * noise;
      x.water = deck->fluids.phases.has[kWater] ? 0.03 + 0.9 * x.water + 0.005 * noise : 0;
      x.third = x.meaning == Third::Gas ? 0.01 + 0.8 * x.third : 0.9 * x.third;
    }
    equations.setSettled(cells);
    const WeightedState mean = equations.survey().mean();

    constexpr double kFraction = 1e-6;
    std::vector<std::vector<Imbalance>> residuals;
    for (const double fraction : {-kFraction, 0.0, kFraction}) {
      equations.begin(kDay, conditions, mean, faceRatios);
      equations.linearize();
      EXPECT_EQ(std::ranges::count(equations.bores(), true, &BoreState::mixes), mixingWells);
      EXPECT_LT(equations.solve(1e-9, {}).reduction, 1e-8);
      equations.update(fraction, false);
      equations.linearize();
      residuals.push_back(equations.imbalances());
    }
    double error = 0;
    for (int c = 0; c < kPhases; ++c) {
      double gap = 0;
      double size = 0;
      for (std::size_t i = 0; i < cells.size(); ++i) {
        const double slope = (residuals[2][i].residual[c] - residuals[0][i].residual[c]) / (2 * kFraction);
        gap = std::max(gap, std::abs(slope + residuals[1][i].residual[c]));
        size = std::max(size, std::abs(residuals[1][i].residual[c]));
      }
      EXPECT_EQ(size > 0, deck->fluids.phases.has[c]);
      error = std::max(error, size > 0 ? gap / size : 0);
    }
    return error;
  }
};
RUN_ON_EACH_EXECUTOR(Flow);

// Differences over a millionth of the update keep about seven digits.
constexpr double kDifferenceError = 1e-5;

TEST_P(Flow, TheJacobianMatchesFiniteDifferences) {
  for (const Fluids* fluids : {&kVolatile, &kOilAndWater, &kOilAndGas, &kGasAndWater}) {
    Conditions conditions = conditionsOf(*deckOf(*fluids));
    for (Well& well : conditions.wells) {
      well.crossFlow = false;
      well.efficiency = 0.8;
    }
    EXPECT_LT(jacobianError(*fluids, conditions, FaceRatios::Upwind, 0), kDifferenceError) << fluids->phases;
  }
}

TEST_P(Flow, TheJacobianMatchesFiniteDifferencesWithCrossFlowAndMeanRatios) {
  Conditions conditions = conditionsOf(*deckOf(kVolatile));
  conditions.wells[0].rate[kGas] = 10 / kDay;
  conditions.wells[1].reservoirRate = 0.1 / kDay;
  EXPECT_LT(jacobianError(kVolatile, conditions, FaceRatios::Mean, 2), kDifferenceError);
  conditions.wells[0].status = conditions.wells[1].status = Well::Status::Stopped;
  EXPECT_LT(jacobianError(kVolatile, conditions, FaceRatios::Upwind, 2), kDifferenceError);
}

TEST_P(Flow, WhatTheCellsLoseIsWhatTheWellsTake) {
  for (const Fluids* fluids : {&kVolatile, &kOilAndWater, &kOilAndGas, &kGasAndWater}) {
    for (const FaceRatios faceRatios : {FaceRatios::Upwind, FaceRatios::Mean}) {
      const auto deck = deckOf(*fluids);
      Reservoir reservoir{executor(), deck, {.faceRatios = faceRatios}};
      runTo(reservoir, 360);

      const FieldReport& field = reservoir.report();
      const Well injector = conditionsOf(*deck).wells[0];
      EXPECT_NEAR(field.flows.injected[injector.phase] / (injector.rate[injector.phase] * 360 * kDay), 1, 1e-9);
      EXPECT_GT(field.flows.reservoirProduced, 200 * 360);
      for (int c = 0; c < kPhases; ++c) {
        EXPECT_NEAR(field.inPlace[c], field.initiallyInPlace[c] + field.flows.injected[c] - field.flows.produced[c],
                    1e-6 * std::max(field.inPlace[c], field.initiallyInPlace[c]))
            << fluids->phases;
      }
    }
  }
}

TEST_P(Flow, MeanRatiosChangeOnlyWhatIsDissolved) {
  const auto gasProduced = [this](const Fluids& fluids, FaceRatios faceRatios) {
    Reservoir reservoir{executor(), deckOf(fluids), {.faceRatios = faceRatios}};
    runTo(reservoir, 90);
    return reservoir.report().flows.produced[kGas];
  };
  EXPECT_EQ(gasProduced(kOilAndGas, FaceRatios::Mean), gasProduced(kOilAndGas, FaceRatios::Upwind));
  const double ratio = gasProduced(kVolatile, FaceRatios::Mean) / gasProduced(kVolatile, FaceRatios::Upwind);
  EXPECT_GT(std::abs(ratio - 1), 1e-6);
  EXPECT_LT(std::abs(ratio - 1), 0.05);
}

TEST_P(Flow, AWellMeetsItsTightestLimitAndSwitchesBack) {
  const auto deck = deckOf(kOilAndWater);
  Conditions conditions = conditionsOf(*deck);
  Well& producer = conditions.wells[1];
  producer.reservoirRate = kNoLimit;
  producer.rate[kOil] = 500 / kDay;
  producer.liquidRate = 300 / kDay;
  Reservoir reservoir{executor(), deck};
  reservoir.setConditions(conditions);
  const WellReport& well = reservoir.report().wells[1];

  runTo(reservoir, 2);
  EXPECT_EQ(well.control, Control::LiquidRate);
  EXPECT_NEAR((well.flows.productionRate[kOil] + well.flows.productionRate[kWater]) * kDay, 300, 1e-6);
  runTo(reservoir, 300);
  EXPECT_EQ(well.control, Control::Pressure);
  EXPECT_EQ(well.pressure, 60 * kBar);
  conditions.wells[0].rate[kWater] = 600 / kDay;
  reservoir.setConditions(conditions);
  runTo(reservoir, 330);
  EXPECT_EQ(well.control, Control::LiquidRate);
  EXPECT_GT(well.pressure, 60 * kBar);
}

TEST_P(Flow, AWellThatCannotFlowSaysSoAndFlowsWhenItCan) {
  const auto deck = deckOf(kOilAndWater);
  Conditions conditions = conditionsOf(*deck);
  conditions.wells[1].pressureLimit = 220 * kBar;
  Reservoir reservoir{executor(), deck};
  reservoir.setConditions(conditions);

  runTo(reservoir, 1);
  EXPECT_EQ(reservoir.report().wells[1].control, Control::Idle);
  EXPECT_EQ(reservoir.report().flows.produced, PerPhase<double>{});
  const std::vector<Note> notes = reservoir.takeNotes();
  ASSERT_EQ(notes.size(), 1U);
  EXPECT_NE(notes[0].text.find("well P is open but cannot produce at its pressure limit of 220 bar"),
            std::string::npos);

  runTo(reservoir, 60);
  EXPECT_GT(reservoir.report().flows.productionRate[kOil], 0);
  EXPECT_EQ(reservoir.takeNotes().size(), 1U);
}

TEST_P(Flow, AWellThatKeepsStoppingIsToldOfThreeTimes) {
  const auto deck = deckOf(kOilAndWater);
  Conditions conditions = conditionsOf(*deck);
  conditions.wells[0].status = Well::Status::Shut;
  Reservoir reservoir{executor(), deck};
  for (int day = 1; day <= 10; ++day) {
    conditions.wells[1].pressureLimit = (day % 2 == 1 ? 250 : 60) * kBar;
    reservoir.setConditions(conditions);
    runTo(reservoir, day);
    EXPECT_EQ(reservoir.report().wells[1].control == Control::Idle, day % 2 == 1);
  }
  const std::vector<Note> notes = reservoir.takeNotes();
  ASSERT_EQ(notes.size(), 5U);
  EXPECT_NE(notes.back().text.find("keeps stopping and starting"), std::string::npos);
}

TEST_P(Flow, AStoppedWellLetsLayersExchangeAndAShutOneDoesNot) {
  const auto pressureGapAfter = [this](Well::Status status) {
    auto deck = std::make_shared<Case>(*deckOf(kOilAndWater));
    std::erase_if(deck->faces, [](const Face& face) { return face.axis == 2; });
    for (int cell = 0; cell < 35; ++cell) {
      deck->initial[cell].pressure += 20 * kBar;
    }
    Conditions conditions = conditionsOf(*deck);
    conditions.wells[0].status = Well::Status::Shut;
    conditions.wells[1].status = status;
    Reservoir reservoir{executor(), deck};
    reservoir.setConditions(conditions);
    runTo(reservoir, 1000);
    EXPECT_EQ(reservoir.report().flows.produced, PerPhase<double>{});
    EXPECT_LT(std::abs(reservoir.report().balanceError[kOil]), 1e-6);
    return (reservoir.cellReports(0, 1)[0].pressure - reservoir.cellReports(35, 1)[0].pressure) / kBar;
  };
  // The layers' centres are 9 m apart, which is 0.63 bar of this oil, or 0.88 bar of the water that can rise in the
  // bore.
  EXPECT_NEAR(pressureGapAfter(Well::Status::Shut), 20 - 0.63, 0.02);
  const double gap = pressureGapAfter(Well::Status::Stopped);
  EXPECT_LT(gap, -0.62);
  EXPECT_GT(gap, -0.89);
}

TEST_P(Flow, DrsdtHoldsDownTheRiseOfRs) {
  const auto largestRise = [this](double rate) {
    const auto deck = deckOf(kVolatile);
    Conditions conditions = conditionsOf(*deck);
    conditions.rsRise = {{.rate = rate}};
    conditions.wells[1].status = Well::Status::Shut;
    Reservoir reservoir{executor(), deck};
    reservoir.setConditions(conditions);
    const auto before = reservoir.cellReports(0, 140);
    runTo(reservoir, 100);
    const auto after = reservoir.cellReports(0, 140);
    double rise = 0;
    for (int cell = 0; cell < 140; ++cell) {
      rise = std::max(rise, after[cell].rs - before[cell].rs);
    }
    return rise;
  };
  EXPECT_GT(largestRise(kNoLimit), 5);
  EXPECT_EQ(largestRise(0), 0);
  EXPECT_NEAR(largestRise(0.01 / kDay), 1, 1e-9);
}

TEST_P(Flow, AStepThatWillNotConvergeIsCutAndThenNamesItsCell) {
  const auto deck = deckOf(kVolatile);
  Reservoir cut{executor(), deck, {.firstStep = 300 * kDay, .mostIterations = 4}};
  cut.step(300 * kDay);
  EXPECT_GT(cut.effort().cuts, 0);
  EXPECT_LT(cut.report().time, 101 * kDay);

  Reservoir failing{executor(), deck, {.firstStep = 300 * kDay, .shortestStep = 100 * kDay, .mostIterations = 1}};
  const State before = stateOf(executor(), failing);
  try {
    failing.step(300 * kDay);
    FAIL() << "It converged.";
  } catch (const Instability& error) {
    EXPECT_NE(std::string{error.what()}.find("not even a step of 100 days converges. Cell ("), std::string::npos);
  }
  EXPECT_EQ(stateOf(executor(), failing).at("cells"), before.at("cells"));
  EXPECT_EQ(failing.report().time, 0);
}

TEST_P(Flow, NeitherAnAbandonedStepNorASaveChangesABit) {
  const auto deck = deckOf(kVolatile);
  Reservoir straight{executor(), deck};
  runTo(straight, 40);
  Reservoir resumed{executor(), deck};
  resumed.restore(stateOf(executor(), straight), *deck->schedule.front().conditions);
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(resumed.step(200 * kDay, stop.get_token()));

  runTo(straight, 200);
  runTo(resumed, 200);
  EXPECT_TRUE(stateOf(executor(), resumed) == stateOf(executor(), straight));
}

}  // namespace
}  // namespace fluxarium::reservoir
