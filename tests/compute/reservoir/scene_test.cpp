#include <algorithm>

#include "compute/reservoir/grid/peaceman.h"
#include "compute/reservoir/solver/drilling.h"
#include "compute/reservoir/solver/read_wells.h"
#include "tests/compute/reservoir/solver_rig.h"
#include "tests/compute/scene/error_of.h"

namespace fluxarium::reservoir {
namespace {

Well wellAt(const ScenePtr& scene, int well, double day) {
  const reservoir::Setup& setup = setupOf(scene);
  return setup.steering.conditionsAt(setup.deck(), static_cast<int>(day / 30), day * kDay).wells.at(well);
}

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

}  // namespace
}  // namespace fluxarium::reservoir
