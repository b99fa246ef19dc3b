#include <gtest/gtest.h>

#include <algorithm>

#include "compute/reservoir/grid/peaceman.h"
#include "compute/reservoir/solver/drilling.h"
#include "compute/reservoir/solver/read_setup.h"
#include "compute/reservoir/solver/read_wells.h"
#include "compute/reservoir/solver/reservoir_simulation.h"
#include "compute/reservoir/solver/reservoir_solver.h"
#include "compute/scene/units.h"
#include "tests/compute/scene/error_of.h"
#include "tests/support/buffer_storage.h"
#include "tests/support/executors.h"
#include "tests/support/files.h"
#include "tests/support/reference_data.h"

namespace fluxarium::reservoir {
namespace {

/// Column (3, 3) is inactive, and the lowest layer is an aquifer. LATE is drilled on day 30 and flows from day 60.
constexpr const char* kDeck = R"(RUNSPEC
DIMENS
 5 5 3 /
OIL
WATER
METRIC
WELLDIMS
 4 4 2 4 /
START
 1 JAN 2020 /
GRID
DX
 75*50 /
DY
 75*50 /
DZ
 75*5 /
TOPS
 25*2000 /
ACTNUM
 12*1 0 12*1 12*1 0 12*1 12*1 0 12*1 /
INCLUDE
 'rock.inc' /
PROPS
SWOF
 0.2 0   1   0
 0.5 0.2 0.2 0
 0.8 0.6 0   0
 1.0 1   0   0 /
PVTW
 200 1.01 4e-5 0.5 0 /
PVCDO
 200 1.1 2e-4 2 0 /
ROCK
 200 4e-5 /
DENSITY
 850 1020 1 /
SOLUTION
EQUIL
 2000 200 2010 0 0 0 2* 0 /
SCHEDULE
WELSPECS
 PROD G 5 5 1* OIL /
 INJ G 1 1 1* WATER /
/
COMPDAT
 PROD 2* 1 2 OPEN 2* 0.2 /
 INJ 2* 1 3 OPEN 2* 0.2 /
/
WCONPROD
 PROD OPEN ORAT 50 4* 80 /
/
WCONINJE
 INJ WATER OPEN RATE 60 1* 400 /
/
TSTEP
 30 /
WELSPECS
 LATE G 5 1 1* WATER /
/
COMPDAT
 LATE 2* 3 3 OPEN 2* 0.2 /
/
WCONPROD
 PROD OPEN ORAT 40 4* 90 /
/
TSTEP
 30 /
WCONINJE
 LATE WATER OPEN RATE 10 1* 400 /
/
TSTEP
 30 /
END
)";
constexpr const char* kRock = "PORO\n 75*0.25 /\nPERMX\n 75*200 /\nPERMY\n 75*200 /\nPERMZ\n 75*20 /\n";

constexpr const char* kInfill = R"(
[[well]]  # the best spot
name = "NEW"
kind = "producer"
cell = [1, 5]
layers = [2, 2]
from = "45 day"
oil_rate = "10 sm3/day"
)";

constexpr int kProd = 0;
constexpr int kLate = 2;
constexpr int kNew = 3;

Edit edit(std::string key, std::string_view typed) {
  return {std::move(key), parseValue(typed)};
}

const reservoir::Setup& setupOf(const ScenePtr& scene) {
  return static_cast<const ReservoirModel&>(*scene->model).setup();
}

Well wellAt(const ScenePtr& scene, int well, double day) {
  const reservoir::Setup& setup = setupOf(scene);
  return setup.steering.conditionsAt(setup.deck(), static_cast<int>(day / 30), day * kDay).wells.at(well);
}

testing::AssertionResult holds(const std::string& text, std::string_view part) {
  return testing::AssertionResult{text.find(part) != std::string::npos} << text;
}

template <class Fixture>
class WithDeck : public Fixture {
protected:
  WithDeck() {
    test::writeFile(folder_ / "SMALL.DATA", kDeck);
    test::writeFile(folder_ / "rock.inc", kRock);
  }

  const test::TemporaryFolder& folder() const { return folder_; }

  ScenePtr read(const std::string& text, const std::vector<std::string>& assignments = {}) const {
    test::writeFile(folder_ / "scene.toml", text);
    Document document = Document::load(folder_ / "scene.toml");
    for (const std::string& assignment : assignments) {
      document.assign(assignment);
    }
    return Scene::read(solver(), std::move(document));
  }

  ScenePtr sceneWith(const std::string& tables = {}, const std::vector<std::string>& assignments = {}) const {
    return read("solver = \"reservoir\"\n[input]\npath = \"SMALL.DATA\"\n" + tables, assignments);
  }

private:
  test::TemporaryFolder folder_;
};

using ReservoirScene = WithDeck<testing::Test>;

TEST_F(ReservoirScene, EveryWellOfTheDeckHasControlsThatFollowItsSchedule) {
  const ScenePtr scene = sceneWith();
  const Parameter& rate = *scene->find("well.PROD.oil_rate");
  EXPECT_EQ(formatQuantityIn(rate.value.number(), rate.unit, rate.shownUnit), "50 sm³/day");
  EXPECT_EQ(rate.follows, "schedule");
  EXPECT_TRUE(rate.isImplied && !rate.isOverridden && !rate.isRemovable);
  EXPECT_EQ(scene->find("well.PROD.liquid_rate")->follows, "no limit");
  EXPECT_DOUBLE_EQ(scene->find("well.LATE.max_pressure")->value.number(), 400 * kBar);
  EXPECT_EQ(scene->find("well.LATE.min_pressure"), nullptr);
  EXPECT_EQ(setupOf(scene).numerics, Numerics{});
  EXPECT_EQ(scene->model->endTime(), 90 * kDay);
  EXPECT_EQ(scene->model->reasonForCpu(), "the deck has only 72 cells");
}

TEST_F(ReservoirScene, AnOverrideReplacesOneLimitThroughoutAndLeavesTheOthersToTheSchedule) {
  const ScenePtr scene = sceneWith("", {"well.PROD.oil_rate=20 sm3/day"});
  for (const auto& [day, bars] : {std::pair{0, 80}, std::pair{30, 90}}) {
    EXPECT_DOUBLE_EQ(wellAt(scene, kProd, day).rate[kOil], 20 / kDay);
    EXPECT_DOUBLE_EQ(wellAt(scene, kProd, day).pressureLimit, bars * kBar);
  }
  const ScenePtr delayed = scene->with({edit("well.PROD.from", "40 day")});
  EXPECT_DOUBLE_EQ(wellAt(delayed, kProd, 39).rate[kOil], 40 / kDay);
  EXPECT_DOUBLE_EQ(wellAt(delayed, kProd, 40).rate[kOil], 20 / kDay);
}

TEST_F(ReservoirScene, AWellOpenedEarlyWaitsToBeDrilledAndThenTakesItsFirstControls) {
  const ScenePtr scene = sceneWith("", {"well.LATE.open=true"});
  EXPECT_EQ(wellAt(scene, kLate, 0).status, Well::Status::Absent);
  EXPECT_EQ(wellAt(sceneWith(), kLate, 30).status, Well::Status::Shut);
  EXPECT_EQ(wellAt(scene, kLate, 30), wellAt(sceneWith(), kLate, 60));
}

TEST_F(ReservoirScene, AnOverrideAtTheShownValueIsALiveChangeAndReleasingItLeavesNoTrace) {
  const ScenePtr scene = sceneWith();
  const ScenePtr held = scene->with({{"well.PROD.oil_rate", scene->find("well.PROD.oil_rate")->value}});
  ASSERT_EQ(changedParameters(*scene, *held).size(), 1U);
  EXPECT_TRUE(changedParameters(*scene, *held).front()->isOverridden);
  EXPECT_FALSE(needsRestart(*scene, *held));
  EXPECT_EQ(held->text(), scene->text() + "\n[[well]]\nname = \"PROD\"\noil_rate = \"50 sm³/day\"\n");
  EXPECT_TRUE(changedParameters(*held, *read(held->text())).empty());

  const ScenePtr released = held->with({{"well.PROD.oil_rate", std::nullopt}});
  EXPECT_EQ(changedParameters(*held, *released).size(), 1U);
  EXPECT_EQ(released->text(), scene->text());
}

TEST_F(ReservoirScene, WellsComeAndGoLiveAndTheFileKeepsItsComments) {
  const ScenePtr scene = sceneWith(std::string{kInfill} + "[view]\nfield = \"oil\"  # not pressure\n");
  const ScenePtr more = scene->with({edit("well.W 1.kind", "water_injector"), edit("well.W 1.cell", "[2, 2]"),
                                     edit("well.W 1.water_rate", "5 sm3/day"), edit("well.INJ.open", "false")});
  EXPECT_FALSE(needsRestart(*scene, *more));
  EXPECT_TRUE(more->find("well.W 1.cell")->isRemovable);
  EXPECT_TRUE(more->text().starts_with(scene->text()));
  EXPECT_TRUE(changedParameters(*more, *read(more->text())).empty());
  EXPECT_EQ(more->with({{"well.W 1", std::nullopt}, {"well.INJ", std::nullopt}})->text(), scene->text());

  const ScenePtr fewer = more->with({{"well.NEW", std::nullopt}});
  EXPECT_FALSE(needsRestart(*more, *fewer));
  EXPECT_TRUE(holds(fewer->text(), "# not pressure"));
  EXPECT_EQ(read(fewer->text())->find("well.NEW.cell"), nullptr);
}

TEST_F(ReservoirScene, ANewWellHasPeacemansFactorsInTheLayersAskedForAndAFinitePressure) {
  const ScenePtr scene = sceneWith(kInfill, {"well.NEW.diameter=6 in", "well.NEW.skin=2"});
  const Grid& grid = setupOf(scene).deck().grid;
  const int cell = grid.cellOfPlace[grid.placeAt({0, 4, 1})];
  const Well well = wellAt(scene, kNew, 45);
  ASSERT_EQ(well.connections.size(), 1U);
  EXPECT_EQ(well.connections[0].cell, cell);
  EXPECT_DOUBLE_EQ(well.connections[0].factor, connectionFactor(grid, cell, 0.1524, 2));
  EXPECT_DOUBLE_EQ(well.referenceDepth, 2007.5);
  EXPECT_EQ(well.pressureLimit, kAtmosphere);
  EXPECT_EQ(wellAt(scene, kNew, 44).status, Well::Status::Absent);

  const Well injector = wellAt(sceneWith("", {"well.W={kind=water_injector, cell=[2,2], water_rate=1e-4}"}), kNew, 0);
  EXPECT_EQ(injector.connections.size(), 3U);
  EXPECT_DOUBLE_EQ(injector.pressureLimit, 400 * kBar);
}

TEST_F(ReservoirScene, MistakesAreNamedWithTheirCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"well.PRDO.oil_rate=1e-4", R"(--set well.PRDO.oil_rate=1e-4: the deck has no well "PRDO"; did you mean "PROD")"},
      {"well.prod.oil_rate=1e-4", "letter case matters: the deck's well is \"PROD\""},
      {"well.ELSEWHERE.open=false", "it has PROD, INJ and LATE"},
      {"well.oil_rate=1e-4", "as in well.NAME.oil_rate"},
      {"well.PROD.oilrate=1e-4", "did you mean \"well.PROD.oil_rate\""},
      {"well.INJ.oil_rate=1e-4", "INJ is an injector, and takes water_rate, reservoir_rate or max_pressure"},
      {"well.PROD.max_pressure=300bar", "PROD is a producer"},
      {"well.PROD.gas_rate=1", "the deck has no gas"},
      {"well.PROD.cell=[1,2]", "PROD is a well of the deck"},
      {"well.PROD.oil_rate=-5 sm3/day", "-5 sm³/day is out of range"},
      {"well.PROD.oil_rate=5 stb", "expected a quantity such as \"1 sm³/day\""},
      {"well.PROD.min_pressure=100", "a bare number is in Pa; for bar write \"100 bar\""},
      {"well.NEW.kind=gas_injector", "the deck has no gas"},
      {"well.NEW.cell=[3,3]", "column [3, 3] has no active, permeable cell in layers 2 to 2"},
      {"well.NEW.cell=[6,1]", "outside the grid"},
      {"well.NEW.cell=[0,1]", "cells count from 1"},
      {"well.NEW.cell=[1.5,1]", "two whole numbers"},
      {"well.NEW.layers=[3,2]", "the first, 3, must not be above the last, 2"},
      {"well.NEW.layers=[1,4]", "there is no layer 4"},
      {"well.NEW.skin=-9", "--set well.NEW.skin=-9: "},
      {"well.X={kind=producer, oil_rate=1e-4}", "well.X.cell: this key is missing"},
      {"well.X={cell=[1,2], oil_rate=1e-4}", "well.X.kind: this key is missing"},
      {"well.X={kind=producer, cell=[1,2]}", "a new well needs a limit"},
      {"numerics.min_step=2 year", "must not be above max_step"},
      {"input.cell=20", "only an example has this key"},
      {"input.example=five_spot", "not both"},
      {"input.path=ABSENT.DATA", "ABSENT.DATA"}};
  const ScenePtr keepsTheDeckLoaded = sceneWith();
  for (const auto& mistake : mistakes) {
    EXPECT_TRUE(holds(test::errorOf([&] { sceneWith(kInfill, {mistake.first}); }), mistake.second)) << mistake.first;
  }
}

TEST_F(ReservoirScene, ABareNumberThatWasPlainlyMeantInTheDecksUnitsGetsAWarning) {
  const ScenePtr plain = sceneWith(kInfill, {"well.PROD.oil_rate=5e-4", "numerics.max_step=86400"});
  EXPECT_TRUE(plain->warnings.empty());
  EXPECT_TRUE(holds(plain->with({edit("view.slice_i", "[40, 50]")})->warnings.at(0), "the grid ends at"));
  EXPECT_TRUE(holds(plain->with({edit("well.PROD.oil_rate", "50")})->warnings.at(0), "write \"50 sm³/day\""));
  EXPECT_TRUE(holds(plain->with({edit("well.NEW.from", "45")})->warnings.at(0), "write \"45 day\""));
  EXPECT_TRUE(holds(plain->with({edit("numerics.max_step", "10")})->warnings.at(0), "write \"10 day\""));
  EXPECT_TRUE(holds(plain->with({edit("well.NEW.from", "1 year")})->warnings.at(0), "the schedule ends at 90 day"));
}

TEST_F(ReservoirScene, TheDeckIsReadAgainOnlyWhenOneOfItsFilesHasChanged) {
  const ScenePtr scene = sceneWith();
  EXPECT_EQ(setupOf(scene->with({edit("well.INJ.open", "false")})).input, setupOf(scene).input);

  test::writeFile(folder() / "rock.inc", std::string{kRock} + "PORO\n 75*0.125 /\n");
  const ScenePtr later = scene->with({});
  EXPECT_DOUBLE_EQ(setupOf(later).deck().grid.porosity.at(0), 0.125);
  EXPECT_TRUE(needsRestart(*scene, *later));
}

TEST_F(ReservoirScene, ADeckIsASceneWhateverTheCaseOfItsExtension) {
  test::writeFile(folder() / "lower.data", kDeck);
  const ScenePtr scene = Scene::read(solver(), solver().documentFor(folder() / "lower.data").value_or(Document{}));
  EXPECT_EQ(scene->title, "lower");
  EXPECT_EQ(scene->detail.resolution, "5 × 5 × 3 cells");
  EXPECT_FALSE(solver().documentFor(folder() / "scene.toml"));
}

TEST_F(ReservoirScene, ViewLimitsAreQuantitiesAndGoWithTheirField) {
  const ScenePtr scene = sceneWith("[view]\nfilter = 'pressure'\nfilter_min = '15 MPa'\nfilter_max = 250e5\n");
  using Filter = ReservoirViewSettings::Filter;
  using Field = ReservoirViewSettings::Field;
  EXPECT_EQ(setupOf(scene).view.filter, (Filter{Field::Pressure, 150, 250}));
  EXPECT_EQ(setupOf(scene->with({edit("view.filter", "water")})).view.filter, (Filter{Field::Water, 0.25}));
  for (const std::string_view field : choicesOf(*scene->find("view.field")->declaration)) {
    const ScenePtr fixed =
        scene->with({edit("view.field", field), edit("view.range", "fixed"), {"view.limit", Value{std::string{"2"}}}});
    EXPECT_EQ(fixed->find("view.limit")->value.number(), 2) << field;
    const Field shown = setupOf(fixed).view.field;
    EXPECT_DOUBLE_EQ(fixed->view.limit, 2 / unitOf(shown, UnitSystem::Metric).inSi) << field;
  }
  const ScenePtr rock =
      sceneWith("[view]\nfield = 'permeability'\nrange = 'fixed'\nfloor = '10 mD'\nlimit = '500 mD'\n");
  EXPECT_DOUBLE_EQ(setupOf(rock).view.floor.value_or(0), 10);
  EXPECT_DOUBLE_EQ(rock->view.limit, 500);
  EXPECT_TRUE(rock->warnings.empty() && scene->warnings.empty());
  EXPECT_TRUE(holds(sceneWith("[view]\nrange = 'fixed'\nlimit = 250\n")->warnings.at(0), "write \"250 bar\""));
}

TEST_F(ReservoirScene, ScheduledValuesAreThoseOfThePeriod) {
  const ScenePtr scene = sceneWith();
  const auto valueIn = [&](int period, const char* key) {
    return scheduledValues(*setupOf(scene).input, period).at(key).value;
  };
  EXPECT_DOUBLE_EQ(valueIn(0, "well.PROD.oil_rate").number(), 50 / kDay);
  EXPECT_DOUBLE_EQ(valueIn(1, "well.PROD.oil_rate").number(), 40 / kDay);
  EXPECT_DOUBLE_EQ(valueIn(0, "well.LATE.water_rate").number(), 10 / kDay);
  EXPECT_FALSE(valueIn(0, "well.LATE.open").flag());
  EXPECT_TRUE(valueIn(2, "well.LATE.open").flag());
}

TEST_F(ReservoirScene, NewWellsAndSlicesKeepTheirPlacesWhenTheDetailChanges) {
  const ScenePtr coarse =
      read("solver = 'reservoir'\n[input]\nexample = 'five_spot'\ncell = '100 m'\n[view]\nslice_i = [1, 3]\n",
           {"well.NEW.kind=producer", "well.NEW.cell=[6, 2]", "well.NEW.oil_rate=10 sm3/day"});
  const ScenePtr fine = coarse->with({edit("input.cell", "40 m")});
  const auto share = [](const ScenePtr& scene, const char* key, int end, double offset) {
    return (scene->find(key)->value.list().at(end).number() - offset) / setupOf(scene).deck().grid.size.x;
  };
  const double halfCell = 0.5 / setupOf(fine).deck().grid.size.x;
  EXPECT_NEAR(share(fine, "well.NEW.cell", 0, 0.5), share(coarse, "well.NEW.cell", 0, 0.5), halfCell);
  EXPECT_NEAR(share(fine, "well.NEW.cell", 1, 0.5), share(coarse, "well.NEW.cell", 1, 0.5), halfCell);
  EXPECT_NEAR(share(fine, "view.slice_i", 1, 0), share(coarse, "view.slice_i", 1, 0), halfCell);
  EXPECT_EQ(fine->with({edit("input.cell", "100 m")})->find("well.NEW.cell")->value, parseValue("[6, 2]"));
}

TEST(OilFieldUnits, AgreeWithThoseOfDecks) {
  for (const UnitSystem system : {UnitSystem::Field, UnitSystem::Metric}) {
    const DeckUnits units = unitsOf(system);
    for (const DeckUnit& unit : {units.length, units.pressure, units.density, units.permeability, units.liquidRate,
                                 units.gasRate, units.reservoirRate, units.gasOilRatio, units.oilGasRatio}) {
      EXPECT_DOUBLE_EQ(unitInSi(unit.label), unit.inSi) << unit.label;
    }
  }
  EXPECT_DOUBLE_EQ(parseQuantity("2 MMscf per day", "m^3/s"), parseQuantity("2000 Mscf/d", "m^3/s"));
  EXPECT_DOUBLE_EQ(parseQuantity("4 year", "s"), 1461 * kDay);
}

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
