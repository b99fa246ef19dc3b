#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <numbers>

#include "compute/scene/progress.h"
#include "compute/solvers.h"
#include "tests/compute/run/arranging_rig.h"
#include "tests/support/executors.h"
#include "tests/support/files.h"

namespace fluxarium::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Far below any step, and far above rounding error.
constexpr double kExact = 1e-9;

State stateAfter(const ScenePtr& scene, int steps) {
  const auto executor = makeCpuExecutor();
  const auto simulation = scene->model->start(*executor, {});
  advanced(*simulation, steps);
  return simulation->save();
}

void expectSavedAlike(const ScenePtr& scene, int steps) {
  const ScenePtr saved = sceneOf(scene->text());
  EXPECT_THAT(scene->text(), HasSubstr("# kept\n"));
  EXPECT_FALSE(needsRestart(*scene, *saved));
  EXPECT_THAT(changedParameters(*scene, *saved), IsEmpty());
  EXPECT_TRUE(stateAfter(scene, steps) == stateAfter(saved, steps)) << scene->text();
}

/// Moves a piece, pulls each of its grips, and copies it. Returns the scene with all of that done.
ScenePtr handled(ScenePtr scene, const std::string& path) {
  const double nudge = nudgeOf(*scene);
  const Piece before = pieceOf(scene, path);
  EXPECT_THAT(movePiece(*scene, path, glm::dvec3{0.1 * nudge}).edits, IsEmpty());
  const glm::dvec3 by = before.movesAlong.x ? glm::dvec3{2 * nudge, 0, 0} : glm::dvec3{0, 2 * nudge, 0};
  const ScenePtr moved = altered(scene, movePiece(*scene, path, 1.1 * by));
  const Piece after = pieceOf(moved, path);
  EXPECT_EQ(needsRestart(*scene, *moved), !before.isLive);
  EXPECT_LT(glm::distance(glm::dvec2{after.bounds.center()}, glm::dvec2{before.bounds.center() + by}), 1e-4 * nudge);
  scene = moved;
  for (std::size_t index = 0; index < after.grips.size(); ++index) {
    const Grip& grip = after.grips[index];
    bool hasEffect = false;
    for (const double way : {-4, 4}) {
      const glm::dvec3 to = grip.at + way * nudge * glm::dvec3{grip.movesAlong} * glm::dvec3{1, 0.7, 1};
      if (const Alteration pull = pullGrip(*moved, path, index, to); !pull.edits.empty()) {
        scene = altered(moved, pull);
        hasEffect = true;
        EXPECT_EQ(needsRestart(*moved, *scene), !before.isLive);
      }
    }
    EXPECT_TRUE(hasEffect) << "grip " << index;
  }
  const Alteration copy = duplicatePiece(*scene, path);
  scene = altered(scene, copy);
  EXPECT_NE(pieceOf(scene, copy.path).bounds, pieceOf(scene, path).bounds);
  return scene;
}

class EachScene : public testing::TestWithParam<const char*> {};

TEST_P(EachScene, WhateverIsAddedCanBeHandledAndRunsTheSameOnceSaved) {
  const TemporaryFolder folder;
  writeFrame(folder / "frame.obj");
  const ScenePtr start = smallScene(GetParam());
  ASSERT_THAT(addablesOf(*start), Not(IsEmpty()));
  for (const Addable& addable : addablesOf(*start)) {
    SCOPED_TRACE(addable.id);
    const double z = addable.planeZ;
    const Drawn drawn{{{0.403, 0.251, z}, {0.45, 0.43, z}, {0.617, 0.462, z}}, folder / "frame.obj"};
    EXPECT_TRUE(std::filesystem::exists("resources/icons/" + addable.icon + ".svg"));
    const Alteration added = addPiece(*start, addable.id, drawn);
    const ScenePtr scene = altered(start, added);
    EXPECT_EQ(needsRestart(*start, *scene), !addable.isLive);
    EXPECT_THAT(scene->text(), Not(testing::ContainsRegex("[.][0-9]{5}")));
    expectSavedAlike(addable.id == "force" ? scene : handled(scene, added.path), 2);

    const ScenePtr clicked = altered(start, addPiece(*start, addable.id, {{{0.01, 0.79, z}}, drawn.file}));
    EXPECT_GT(clicked->parameters.size(), start->parameters.size());
    if (addable.gesture != Addable::Gesture::File) {
      EXPECT_EQ(altered(scene, removePiece(*scene, added.path))->text(), start->text());
    }
  }
}

TEST_P(EachScene, RunsWithEverythingRemoved) {
  ScenePtr scene = smallScene(GetParam());
  for (const char* section : {"probe", "source", "object"}) {
    for (const std::string& name : namesIn(scene, section)) {
      scene = altered(scene, removePiece(*scene, joinPath(section, name)));
    }
  }
  EXPECT_THAT(piecesOf(*scene), IsEmpty());
  EXPECT_THAT(scene->warnings, IsEmpty());
  expectSavedAlike(scene, 2);
}

INSTANTIATE_TEST_SUITE_P(Arranging, EachScene, testing::Values("waves", "flat_water", "water", "room"),
                         [](const auto& each) { return std::string{each.param}; });

TEST(Arranging, AWellMovesByCellsAndLayersButTheDecksOwnStay) {
  const ScenePtr scene = smallScene("reservoir");
  const ScenePtr moved = altered(scene, movePiece(*scene, "well.P9", {190, -110, 0}));
  EXPECT_EQ(toToml(moved->find("well.P9.cell")->value), "[5, 3]");
  const Piece well = pieceOf(scene, "well.P9");
  const ScenePtr shallow = altered(scene, pullGrip(*scene, "well.P9", 1, well.grips[0].at));
  EXPECT_EQ(toToml(shallow->find("well.P9.layers")->value), "[1, 1]");
  expectSavedAlike(handled(scene, "well.P9"), 1);

  const auto executor = makeCpuExecutor();
  const auto simulation = scene->model->start(*executor, {});
  for (const ScenePtr& next : {moved, shallow, altered(scene, renamePiece(*scene, "well.P9", "Q"))}) {
    advanced(*simulation, 1);
    simulation->retune(next->model);
  }
  advanced(*simulation, 1);
  EXPECT_LT(simulation->figures().at("mass_balance_error"), 1e-6);

  const std::vector<Piece> pieces = piecesOf(*scene);
  const Piece& own = pieces.front();
  ASSERT_TRUE(own.isImplied);
  EXPECT_EQ(pieceAt(pieces, {own.wires[0][0] - glm::dvec3{1, 1, 0}, glm::normalize(glm::dvec3{1, 1, 0})}, 1)->piece,
            0U);
  EXPECT_THROW(removePiece(*scene, own.path), InputError);
  EXPECT_THROW(movePiece(*scene, own.path, {100, 0, 0}), InputError);
  EXPECT_THROW(renamePiece(*scene, "well.P9", own.name), InputError);
}

TEST(Arranging, ValuesAreRoundedAndHaveUnits) {
  const ScenePtr scene = smallScene("waves");
  const Alteration box = addPiece(*scene, "metal_box", {{{0.7012, 0.3049, 0}, {0.2961, 0.786, 0}}});
  EXPECT_THAT(altered(scene, box)->text(), testing::EndsWith(R"(
[[object]]
name = "box1"
shape = "box"
min = ["0.3 m", "0.3 m"]
max = ["0.7 m", "0.8 m"]
material = "metal"
)"));
}

TEST(Arranging, NothingIsDraggedOutOfTheDomainOrInsideOut) {
  const ScenePtr waves = smallScene("waves");
  const ScenePtr far = altered(waves, movePiece(*waves, "probe.near", {50, -50, 0}));
  EXPECT_EQ(pieceOf(far, "probe.near").bounds.min, glm::dvec3(1.2, 0, 0));
  const ScenePtr water = smallScene("water");
  const ScenePtr flat = altered(water, pullGrip(*water, "object.pier", 5, {1, 0.4, -9}));
  EXPECT_NEAR(pieceOf(flat, "object.pier").bounds.size().z, 0.05, kExact);
  EXPECT_THROW(movePiece(*waves, "probe.near", glm::dvec3{std::nan("")}), InputError);
  EXPECT_THROW(movePiece(*waves, "probe.none", {}), InputError);
}

TEST(Arranging, AClickMeansAMarkerThenTheNearestOrLatestBodyAndLiquidLast) {
  const auto pathAt = [](const ScenePtr& scene, const Sight& sight) {
    const std::vector<Piece> pieces = piecesOf(*scene);
    const std::optional<Hit> hit = pieceAt(pieces, sight, 0.01);
    return hit ? pieces[hit->piece].path : "";
  };
  ScenePtr waves = smallScene("waves");
  waves = altered(waves, addPiece(*waves, "glass_box", {{{0.4, 0.3, 0}, {0.9, 0.7, 0}}}));
  EXPECT_EQ(pathAt(waves, sightAt({0.455, 0.4})), "probe.near");
  EXPECT_EQ(pathAt(waves, sightAt({0.88, 0.6})), "object.slab1");
  EXPECT_EQ(pathAt(waves, sightAt({0.955, 0.6})), "object.rod");
  EXPECT_EQ(pathAt(waves, sightAt({0.965, 0.6})), "");

  ScenePtr water = smallScene("water");
  water = altered(water, addPiece(*water, "pillar", {{{0.4, 0.4, 0}, {0.5, 0.4, 0}}}));
  water = altered(water, addPiece(*water, "liquid", {{{0, 0, 0}, {1.2, 0.8, 0}}}));
  EXPECT_THAT(namesIn(water, "object"), ElementsAre("liquid1", "pier", "pillar1")) << "or it would erase them";
  EXPECT_EQ(pathAt(water, {{-1, 0.4, 0.1}, {1, 0, 0}}), "object.pillar1");
  EXPECT_EQ(pathAt(water, {{3, 0.4, 0.1}, {-1, 0, 0}}), "object.pier");
  EXPECT_EQ(pathAt(water, {{3, 0.1, 0.1}, {-1, 0, 0}}), "object.liquid1");
  EXPECT_EQ(pathAt(water, {{3, 0.4, 0.1}, {1, 0, 0}}), "");

  const Drawn onPier{.points = {{0.4, 0.4, 0}}, .sight = Sight{{3, 0.4, 0.1}, {-1, 0, 0}}};
  EXPECT_EQ(altered(water, addPiece(*water, "force", onPier))->find("probe.force1.object")->value.text(), "pier");
  EXPECT_EQ(toToml(altered(water, addPiece(*water, "pressure", onPier))->find("probe.pressure1.at")->value),
            "[1.05, 0.4, 0.1]");
}

TEST(Arranging, AnArraysGripPointsItsBeam) {
  ScenePtr scene = smallScene("waves");
  scene = altered(scene, addPiece(*scene, "array", {{{0.2, 0.2, 0}, {0.2, 0.6, 0}}}));
  scene = altered(scene, pullGrip(*scene, "source.array1", 2, {0.5, 0.7, 0}));
  EXPECT_NEAR(scene->find("source.array1.steer")->value.number(), std::numbers::pi / 4, kExact);
}

TEST(Arranging, AMeshStandsOnTheFloorOrGivesItsCrossSection) {
  const TemporaryFolder folder;
  const Drawn drawn{{{0.6, 0.4, 0}}, folder / "my frame.obj"};
  const ScenePtr waves = smallScene("waves");
  for (const int axis : {0, 1, 2}) {
    writeFrame(drawn.file, axis);
    const ScenePtr cut = altered(waves, addPiece(*waves, "mesh", drawn));
    EXPECT_EQ(cut->find("object.my_frame1.points")->value.list().size(), 4U);
    EXPECT_EQ(cut->find("object.my_frame_hole1.material")->value.text(), "vacuum");
    EXPECT_NEAR(pieceOf(cut, "object.my_frame1").bounds.min.x, 0.55, kExact);
    EXPECT_NEAR(pieceOf(cut, "object.my_frame_hole1").bounds.max.y, 0.42, kExact);
  }
  const ScenePtr room = smallScene("room");
  const Alteration added = addPiece(*room, "mesh", {{{1.5, 9, 1}}, drawn.file});
  const Box3 bounds = pieceOf(altered(room, added), added.path).bounds;
  EXPECT_THAT(added.note, HasSubstr("centimetres"));
  EXPECT_LT(glm::distance(bounds.min, {1, 1, 0}) + glm::distance(bounds.max, {2, 2, 0.2}), kExact);

  writeFile(drawn.file, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  EXPECT_THAT([&] { addPiece(*waves, "mesh", drawn); }, testing::ThrowsMessage<InputError>(HasSubstr("my frame.obj")));
}

TEST(Arranging, ARecordingSaysWhyItHasNothingToArrange) {
  const TemporaryFolder folder;
  const ScenePtr scene =
      sceneOf("solver = 'mapping'\ninput = { follow = true, path = '" + folder.path().string() + "' }");
  EXPECT_THAT(refusalToArrange(*scene), HasSubstr("A recording"));
  EXPECT_THAT(addablesOf(*scene), IsEmpty());
  EXPECT_EQ(refusalToArrange(*smallScene("room")), "");
}

class LiveArranging : public OnEachExecutor {};

TEST_P(LiveArranging, ASourceAddedLateDoesWhatItWouldHaveFromTheStart) {
  constexpr int kSteps = 200;
  const ScenePtr lit = smallScene("waves");
  const ScenePtr dark = altered(lit, removePiece(*lit, "source.antenna"));
  for (const char* id : {"source", "pulse"}) {
    const ScenePtr scene = altered(dark, addPiece(*dark, id, {{{0.4, 0.4, 0}}}));
    const std::vector<float> expected = advanced(*scene->model->start(executor(), {}), kSteps).values;
    const float peak = std::ranges::max(expected);
    const auto simulation = dark->model->start(executor(), {});
    advanced(*simulation, 333);
    simulation->retune(scene->model);
    ASSERT_GT(peak, 1);
    // The signal differs only in the rounding of the time.
    EXPECT_THAT(advanced(*simulation, kSteps).values, testing::Pointwise(testing::FloatNear(1e-5F * peak), expected));
  }
}

TEST_P(LiveArranging, OtherSourcesKeepTheirPhaseAndAStateRestores) {
  ScenePtr scene = smallScene("waves");
  const auto untouched = scene->model->start(executor(), {});
  const auto simulation = scene->model->start(executor(), {});
  const auto make = [&](const std::vector<Edit>& edits) {
    const ScenePtr next = scene->with(edits);
    EXPECT_FALSE(needsRestart(*scene, *next));
    scene = next;
    simulation->retune(scene->model);
    advanced(*simulation, 20);
    advanced(*untouched, 20);
  };
  std::vector<Edit> silent = addPiece(*scene, "source", {{{0.8, 0.2, 0}}}).edits;
  silent.push_back({"source.source1.amplitude", Value{0.0}});
  silent.push_back({"source", parseValue("[source1, antenna]")});
  make(silent);
  make(renamePiece(*scene, "source.antenna", "aerial").edits);
  make(addPiece(*scene, "probe", {{{0.45, 0.4, 0}}}).edits);
  make(removePiece(*scene, "source.source1").edits);
  make(removePiece(*scene, "probe.near").edits);
  EXPECT_THAT(simulation->columns(), ElementsAre(Column{"probe1", "Ez", "V/m"}));
  EXPECT_EQ(advanced(*simulation, 30).values, advanced(*untouched, 30).values);

  make(addPiece(*scene, "pulse", {{{0.5, 0.4, 0}}}).edits);
  const auto resumed = sceneOf(scene->text())->model->start(executor(), {});
  resumed->restore(simulation->save());
  EXPECT_EQ(advanced(*resumed, 100).values, advanced(*simulation, 100).values);
}

TEST_P(LiveArranging, AWallDrawnRightAcrossLetsNothingThrough) {
  ScenePtr scene = smallScene("waves");
  scene = altered(scene, movePiece(*scene, "probe.near", {0.4, 0, 0}));
  const auto simulation = scene->model->start(executor(), {});
  advanced(*simulation, 10);
  Drawn stroke;
  for (int index = 0; index <= 100; ++index) {
    stroke.points.emplace_back(0.6 + 0.08 * std::sin(0.2 * index), 0.015 + 0.0077 * index, 0);
  }
  const ScenePtr walled = altered(scene, addPiece(*scene, "wall", stroke));
  simulation->retune(handled(walled, "object.wall1")->with({{"object.wall2", std::nullopt}})->model);
  simulation->retune(walled->model);
  EXPECT_THAT(advanced(*simulation, 300).values, testing::Each(0.0F));
  simulation->retune(scene->model);
  EXPECT_GT(std::ranges::max(advanced(*simulation, 200).values), 10);
}

TEST_P(LiveArranging, AProbeAddedToRunningWaterReadsAsItsTwinDoes) {
  const ScenePtr scene = smallScene("flat_water");
  const auto simulation = scene->model->start(executor(), {});
  advanced(*simulation, 5);
  simulation->retune(altered(scene, addPiece(*scene, "force", {{{0.95, 0.2, 0}}}))->model);
  const Samples samples = advanced(*simulation, 5);
  ASSERT_EQ(samples.values.size(), 4 * samples.times.size());
  EXPECT_NE(samples.values.at(1), 0);
  EXPECT_EQ(samples.values.at(1), samples.values.at(3));
}

RUN_ON_EACH_EXECUTOR(LiveArranging);

TEST(Progress, ADeckTellsItsStagesAndCanBeCancelledAtEach) {
  std::vector<std::string> stages;
  {
    const ProgressScope scope{[&](std::string_view stage, auto) { stages.emplace_back(stage); }, {}};
    smallScene("reservoir");
  }
  ASSERT_THAT(stages, Contains("Building the grid"));
  for (std::size_t last = 1; last <= stages.size(); ++last) {
    std::stop_source source;
    std::size_t heard = 0;
    const ProgressScope scope{[&](auto, auto) { return ++heard == last && source.request_stop(); }, source.get_token()};
    EXPECT_THROW(smallScene("reservoir"), Cancelled);
    EXPECT_EQ(heard, last);
  }
  EXPECT_NO_THROW(smallScene("reservoir"));
}

TEST(Progress, ALargeMeshTellsHowMuchHasBeenRead) {
  const TemporaryFolder folder;
  writeFile(folder / "big.stl", std::string(4 << 20, ' '));
  std::stop_source source;
  std::vector<double> fractions;
  const auto listener = [&](std::string_view stage, std::optional<double> fraction) {
    EXPECT_EQ(stage, "Reading big.stl");
    fractions.push_back(fraction.value_or(-1));
    return fractions.size() == 2 && source.request_stop();
  };
  const ScenePtr scene = smallScene("water");
  const ProgressScope scope{listener, source.get_token()};
  EXPECT_THROW(addPiece(*scene, "mesh", {.file = folder / "big.stl"}), Cancelled);
  EXPECT_THAT(fractions, ElementsAre(0.25, 0.5));
}

}  // namespace
}  // namespace fluxarium::test
