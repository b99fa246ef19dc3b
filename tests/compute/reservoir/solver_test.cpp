#include <algorithm>

#include "compute/reservoir/solver/drilling.h"
#include "compute/reservoir/solver/read_wells.h"
#include "tests/compute/reservoir/solver_rig.h"
#include "tests/compute/scene/error_of.h"
#include "tests/support/buffer_storage.h"
#include "tests/support/executors.h"
#include "tests/support/reference_data.h"

namespace fluxarium::reservoir {
namespace {

class ReservoirRun : public WithDeck<test::OnEachExecutor> {
protected:
  std::unique_ptr<ReservoirSimulation> start(const ScenePtr& scene) const {
    return std::make_unique<ReservoirSimulation>(executor(),
                                                 std::static_pointer_cast<const ReservoirModel>(scene->model));
  }

  static Samples run(Simulation& simulation, const Goal& goal = {}) {
    Samples samples;
    simulation.advance(goal, samples, {});
    return samples;
  }

  static double oilOf(const ReservoirSimulation& simulation, int well) {
    return simulation.report().wells.at(well).flows.produced[kOil];
  }

  /// Wells are solved to their rates far more closely than this.
  static constexpr double kVolumeError = 1e-3;
};
RUN_ON_EACH_EXECUTOR(ReservoirRun);

TEST_P(ReservoirRun, HasARowForEachReportAndDrillsAWellOnItsDay) {
  const auto simulation = start(sceneWith(kInfill));
  const Samples samples = run(*simulation);
  EXPECT_TRUE(simulation->hasEnded());
  EXPECT_EQ(samples.times, (std::vector{30 * kDay, 60 * kDay, 90 * kDay}));
  EXPECT_EQ(samples.values.size(), 3 * simulation->columns().size());
  EXPECT_NEAR(oilOf(*simulation, kProd), 30 * 50 + 60 * 40, kVolumeError);
  EXPECT_NEAR(oilOf(*simulation, kNew), 45 * 10, kVolumeError);
  EXPECT_LT(simulation->figures().at("mass_balance_error"), 1e-6);
  EXPECT_FALSE(simulation->figures().contains("mass_balance_error_gas"));
}

TEST_P(ReservoirRun, AWellHeedsASliderUntilItIsReleased) {
  const ScenePtr scene = sceneWith();
  const auto simulation = start(scene);
  run(*simulation, {.until = 30 * kDay});
  simulation->retune(scene->with({edit("well.PROD.oil_rate", "15 sm3/day")})->model);
  run(*simulation, {.until = 60 * kDay});
  simulation->retune(scene->model);
  run(*simulation);
  EXPECT_NEAR(oilOf(*simulation, kProd), 30 * (50 + 15 + 40), kVolumeError);

  const auto shut = start(scene->with({edit("well.PROD.open", "false"), edit("well.PROD.from", "10 day")}));
  run(*shut);
  EXPECT_NEAR(oilOf(*shut, kProd), 10 * 50, kVolumeError);
}

TEST_P(ReservoirRun, EndsAStepAtTheScenesEndButNotAtAGoal) {
  const auto exact = start(sceneWith("[run]\nuntil = '41.5 day'\n"));
  EXPECT_EQ(run(*exact, {.until = 41.5 * kDay}).times, (std::vector{30 * kDay, 41.5 * kDay}));
  EXPECT_EQ(run(*exact).times, (std::vector{60 * kDay, 90 * kDay}));

  const auto paced = start(sceneWith());
  run(*paced, {.until = 41.5 * kDay});
  EXPECT_GT(paced->time(), 41.5 * kDay);
}

TEST_P(ReservoirRun, GivesTheSameBitsHoweverItIsSlicedWatchedOrInterrupted) {
  const ScenePtr scene = sceneWith(kInfill);
  const auto whole = start(scene);
  const Samples expected = run(*whole);

  const auto sliced = start(scene);
  std::stop_source stopped;
  stopped.request_stop();
  test::BufferStorage<std::byte> storage{executor()};
  Samples samples;
  for (double until = 0; !sliced->hasEnded(); until += 0.7 * kDay) {
    sliced->advance({}, samples, stopped.get_token());
    sliced->advance({.steps = 1, .until = until}, samples, {});
    Frame frame;
    sliced->publish({}, storage, frame);
  }
  EXPECT_EQ(samples.values, expected.values);
  EXPECT_EQ(sliced->save(), whole->save());
}

TEST_P(ReservoirRun, GoesOnFromASavedStateToTheBitEvenIfAWellWasJustAdded) {
  const auto original = start(sceneWith());
  run(*original, {.steps = 5});
  const ScenePtr drilled = sceneWith(kInfill);
  original->retune(drilled->model);
  const State state = original->save();
  const auto resumed = start(drilled);
  resumed->restore(state);
  EXPECT_EQ(run(*resumed).values, run(*original).values);
  EXPECT_EQ(resumed->save(), original->save());

  const auto other = start(sceneWith());
  const State before = other->save();
  EXPECT_THROW(other->restore(state), InputError);
  EXPECT_EQ(other->save(), before);
}

TEST_P(ReservoirRun, AClickDrillsAWellThatTheSavedSceneDrillsAtTheSameTime) {
  const ScenePtr scene = sceneWith();
  const auto simulation = start(scene);
  run(*simulation, {.steps = 3});
  const double daysLeft = 30 - simulation->time() / kDay;
  const Placing placing = drillingOffers(*setupOf(scene).input, 6, simulation->time());
  ASSERT_EQ(placing.offers.size(), 2U);  // The deck has no gas.
  std::vector<Edit> edits;
  for (const Placing::Offer& offer : placing.offers) {
    for (const auto& [key, value] : offer.keys) {
      edits.push_back({offer.section + '.' + offer.stem + '.' + key, value});
    }
  }
  const ScenePtr both = scene->with(edits);
  const ScenePtr drilled = both->with({{"well.W", std::nullopt}});
  EXPECT_EQ(toToml(drilled->find("well.P.cell")->value), "[2, 2]");
  EXPECT_EQ(toToml(drilled->find("well.P.layers")->value), "[1, 2]");
  EXPECT_EQ(toToml(both->find("well.W.layers")->value), "[1, 3]");

  const std::size_t columns = simulation->columns().size();
  simulation->retune(drilled->model);
  EXPECT_GT(simulation->columns().size(), columns);
  const auto repeated = start(read(drilled->text()));
  for (ReservoirSimulation* each : {simulation.get(), repeated.get()}) {
    run(*each, {.until = 30 * kDay});
    EXPECT_NEAR(oilOf(*each, kNew), 50 * daysLeft, kVolumeError);
  }
  run(*simulation);
  EXPECT_FALSE(drillingOffers(*setupOf(scene).input, 6, simulation->time()).refusal.empty());
}

TEST_P(ReservoirRun, OffersToDrillTheColumnThatIsPicked) {
  const auto simulation = start(sceneWith());
  test::BufferStorage<std::byte> storage{executor()};
  Frame frame;
  simulation->publish({}, storage, frame);
  EXPECT_EQ(frame.timeUnit, "day");
  EXPECT_TRUE(frame.placing->offers.at(0).keys.empty());

  const Box3 bounds = frame.space.value_or(Space{}).bounds;
  const glm::dvec3 above = bounds.min + bounds.size() * glm::dvec3{0.9, 0.5, 2};
  simulation->publish({.pick = Sight{above, {0, 0, -1}}}, storage, frame);
  EXPECT_EQ(frame.placing->offers.at(0).keys.at(1).first, "cell");
  EXPECT_EQ(toToml(frame.placing->offers.at(0).keys.at(1).second), "[5, 3]");
}

TEST_P(ReservoirRun, AStepThatCannotConvergeEndsTheRunAndKeepsItsResults) {
  const ScenePtr scene = sceneWith();
  const auto simulation = start(scene);
  simulation->beginResults(folder().path());
  run(*simulation, {.until = 30 * kDay});
  simulation->retune(scene
                         ->with({edit("numerics.max_iterations", "1"), edit("numerics.tolerance", "1e-10"),
                                 edit("numerics.min_step", "10 day")})
                         ->model);
  EXPECT_THROW(run(*simulation), Instability);
  EXPECT_EQ(simulation->time(), 30 * kDay);
  simulation->finishResults();
  simulation->exportTo(folder() / "cells.csv");
  EXPECT_EQ(std::ranges::count(test::readFile(folder() / "cells.csv"), '\n'), 1 + 72);
  EXPECT_TRUE(holds(test::readFile(folder() / "SMALL.UNSMRY"), "PARAMS"));
}

using SharedScenes = test::WithReferenceData;

TEST_F(SharedScenes, TheInfillWellProducesItsRateFromItsDay) {
  const ScenePtr scene = Scene::read(solver(), Document::load(referenceFolder() / "../scenes/infill_well.toml"));
  EXPECT_TRUE(scene->warnings.empty());
  const auto executor = makeCpuExecutor();
  ReservoirSimulation simulation{*executor, std::static_pointer_cast<const ReservoirModel>(scene->model)};
  Samples samples;
  simulation.advance({.until = 761 * kDay}, samples, {});
  const double barrel = unitsOf(UnitSystem::Field).liquidVolume.inSi;
  EXPECT_NEAR(simulation.report().wells.back().flows.produced[kOil] / barrel, 31 * 5000, 1);
  EXPECT_NEAR(simulation.report().flows.produced[kOil] / barrel, 761 * 15000 + 31 * 5000, 1);
}

}  // namespace
}  // namespace fluxarium::reservoir
