#include <gmock/gmock.h>

#include "compute/run/picture_settings.h"
#include "compute/run/runner.h"
#include "compute/run/simulation.h"
#include "compute/run/start.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "tests/support/buffer_storage.h"
#include "tests/support/files.h"

namespace fluxarium {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

Value text(const char* value) {
  return {std::string{value}};
}

/// A column of water in a tank. `keys` go on from its [domain].
std::string tank(const std::string& keys) {
  return "solver = 'sph'\n[domain]\nmin = [0, 0]\nmax = [1, 1]\nspacing = 0.05\n" + keys +
         "\n[[object]]\nname = 'column'\nshape = 'box'\nmin = [0, 0]\nmax = [0.3, 0.5]\nmaterial = 'fluid'\n";
}

TEST(BuiltInScenes, AllOpenWithoutWarningsAndHaveAnEnd) {
  std::vector<std::string> names;
  for (const BuiltInScene& entry : builtInScenes()) {
    const ScenePtr scene = openScene(entry.name);
    EXPECT_THAT(scene->warnings, IsEmpty()) << entry.name;
    EXPECT_TRUE(scene->until || scene->model->endTime()) << entry.name;
    EXPECT_FALSE(entry.description.empty()) << entry.name;
    names.push_back(entry.name);
  }
  EXPECT_EQ(names.at(0), kFirstScene);
  EXPECT_THAT(names,
              testing::UnorderedElementsAre(
                  "line_source", "double_slit", "lens", "phased_array", "waveguide_bend", "cylinder_scattering",
                  "ring_resonator", "photonic_crystal", "plasmonic_particle", "dipole_antenna", "patch_antenna",
                  "dam_break_2d", "dam_break_3d", "classic_scheme", "sloshing_tank", "wave_flume", "weir", "room_scan",
                  "moving_object", "warehouse", "five_spot", "gas_injection", "faulted_anticline", "wifi_coverage",
                  "flooded_room", "blank_waves", "blank_water", "blank_reservoir", "blank_map"));
}

TEST(BuiltInScenes, AlsoOpenWithoutWarningsInTheDetailThatAGpuStartsWith) {
  for (const BuiltInScene& entry : builtInScenes()) {
    const ScenePtr scene = openScene(entry.name);
    const Detail& detail = scene->detail;
    const ScenePtr finer =
        scene->with({{detail.key, Value{scene->find(detail.key)->value.number() / detail.gpuFactor}}});
    EXPECT_THAT(finer->warnings, IsEmpty()) << entry.name;
    EXPECT_NE(finer->detail.resolution, detail.resolution) << entry.name;
  }
}

TEST(BuiltInScenes, TakeViewpointsInSpaceJustIfTheyAreDrawnInIt) {
  const std::shared_ptr<Executor> executor = makeCpuExecutor(1);
  for (const BuiltInScene& entry : builtInScenes()) {
    const ScenePtr scene = openScene(entry.name);
    test::BufferStorage<std::byte> storage{*executor};
    Frame frame;
    startSimulation(*scene, *executor, {.watched = true})->publish({}, storage, frame);
    EXPECT_EQ(scene->picture->inSpace, frame.space.has_value()) << entry.name;
  }
}

TEST(SceneEdits, SurviveSavingWithTheFilesComments) {
  const ScenePtr edited = openScene("lens")->with({{"source.beam.frequency", text("2 GHz")},
                                                   {"domain.boundary", text("metal")},
                                                   {"domain.boundary.x", text("pml")},
                                                   {"object.lens.material.conductivity", Value{0.01}},
                                                   {"view.field", text("intensity")}});
  const ScenePtr reopened = readScene(Document::parse(edited->text(), "saved.toml"));
  EXPECT_THAT(edited->text(), HasSubstr("# plano-convex"));
  EXPECT_EQ(reopened->find("domain.boundary.y")->value.text(), "metal");
  for (const Parameter* changed : changedParameters(*edited, *reopened)) {
    EXPECT_EQ(changed->key, "domain.boundary");  // Spelt out per axis.
  }
}

TEST(SceneEdits, AMaterialCanGoFromMetalToADielectricAndBeSaved) {
  const ScenePtr edited = openScene("double_slit")
                              ->with({{"object.screen.material", text("dielectric")}})
                              ->with({{"object.screen.material.permittivity", Value{5.0}}});
  const ScenePtr reopened = readScene(Document::parse(edited->text(), "saved.toml"));
  EXPECT_THAT(changedParameters(*edited, *reopened), IsEmpty());
}

TEST(SceneEdits, ADielectricGetsItsPermittivityBackAfterBeingMetal) {
  ScenePtr scene = openScene("lens");
  for (const char* material : {"metal", "vacuum", "dielectric"}) {
    scene = scene->with({{"object.lens.material", text(material)}})->with({{"source.beam.amplitude", Value{2.0}}});
  }
  EXPECT_EQ(scene->find("object.lens.material.permittivity")->value.number(), 3);
  EXPECT_THAT(scene->displaced, IsEmpty());
}

TEST(SceneEdits, ClearAKeyWhoseUnitTheyChange) {
  const ScenePtr hard = openScene("line_source")->with({{"source.antenna.hard", Value{true}}});
  EXPECT_EQ(hard->find("source.antenna.amplitude")->unit, "V/m");
}

TEST(SceneEdits, RestartOnlyWhereTheDeclarationSaysSo) {
  const ScenePtr scene = openScene("phased_array");
  EXPECT_FALSE(needsRestart(*scene, *scene->with({{"source.array.steer", Value{0.1}}})));
  EXPECT_FALSE(needsRestart(*scene, *scene->with({{"object.reflector.material", text("dielectric")}})));
  EXPECT_TRUE(needsRestart(*scene, *scene->with({{"domain.pml_cells", Value{12.0}}})));
  EXPECT_TRUE(needsRestart(*scene, *scene->with({{"source.array.waveform", text("pulse")}})));
  EXPECT_TRUE(needsRestart(*scene, *openScene("line_source")));
}

TEST(SceneEdits, RestartWhenTheyEraseAKeyThatNeedsIt) {
  const ScenePtr scene = readScene(Document::parse(
      tank("motion = {kind = 'steady', direction = [1, 0], speed = 0.1}\n[fluid]\nlevel = 0.2\n[run]\nuntil = 1"),
      "a.toml"));
  EXPECT_TRUE(needsRestart(*scene, *scene->with({{"fluid.level", std::nullopt}})));
  EXPECT_TRUE(needsRestart(*scene, *scene->with({{"domain.motion.kind", std::nullopt},
                                                 {"domain.motion.direction", std::nullopt},
                                                 {"domain.motion.speed", std::nullopt}})));
  EXPECT_FALSE(needsRestart(*scene, *scene->with({{"run.until", std::nullopt}})));
}

TEST(SceneEdits, RestartWhenAFileOfTheSceneHasChanged) {
  const test::TemporaryFolder folder;
  const std::filesystem::path table = folder / "sway.csv";
  test::writeFile(table, "0,0\n1,0.1\n2,0\n");
  test::writeFile(folder / "a.toml", tank("motion = {kind = 'table', direction = [1, 0], file = 'sway.csv'}"));
  const ScenePtr scene = readScene(Document::load(folder / "a.toml"));
  const std::vector<Edit> live{{"fluid.viscosity", Value{1e-5}}};
  EXPECT_FALSE(needsRestart(*scene, *scene->with(live)));

  const auto written = std::filesystem::last_write_time(table);
  test::writeFile(table, "0,0\n1,0.2\n2,0\n");
  std::filesystem::last_write_time(table, written + std::chrono::seconds{2});
  const ScenePtr edited = scene->with(live);
  EXPECT_TRUE(needsRestart(*scene, *edited));
  EXPECT_FALSE(needsRestart(*edited, *edited->with({{"fluid.viscosity", Value{1e-4}}})));

  test::writeFile(table, "0,0\n1,0.25\n2,0\n");
  std::filesystem::last_write_time(table, written);
  EXPECT_TRUE(needsRestart(*scene, *scene->with(live))) << "only the size differs";
}

TEST(SceneFormat, ANewerOneIsNamedBeforeAnyKeyThatItBrought) {
  EXPECT_THAT([] { readScene(Document::parse("novelty = 1\nformat = 2\nsolver = 'warp'", "new.toml")); },
              testing::ThrowsMessage<InputError>(HasSubstr("new.toml:2: format: format 2 is newer")));
}

TEST(SceneFormat, AMissingOrUnknownSolverListsThoseThereAre) {
  for (const char* toml : {"", "solver = 'warp'"}) {
    EXPECT_THAT([toml] { readScene(Document::parse(toml, "a.toml")); },
                testing::ThrowsMessage<InputError>(HasSubstr("this version has \"fdtd\"")));
  }
}

TEST(BuiltInScenes, TheLogHoldsWhatWasSetOrErasedButNoDefaultThatFollowsFromIt) {
  const ScenePtr scene = readScene(Document::parse(
      "solver = 'sph'\n[domain]\nmin = [0, 0]\nmax = [1, 1]\nspacing = 0.1\n[fluid]\nlevel = 0.5", "a.toml"));
  const Value gravity = parseValue("[0, -20]");
  const ScenePtr heavier = scene->with({{"domain.gravity", gravity}});
  ASSERT_NE(heavier->find("sph.sound_speed")->value, scene->find("sph.sound_speed")->value);
  Runner runner{makeCpuExecutor()};
  runner.load(scene);

  for (const ScenePtr& edited : {heavier, heavier->with({{"domain.gravity", std::nullopt}})}) {
    runner.edit(edited);
    runner.run({.steps = 1});
    const auto arrived = [](const Event& event) { return std::holds_alternative<event::Arrived>(event); };
    while (std::ranges::none_of(runner.takeEvents(std::chrono::seconds{1}), arrived)) {
    }
  }

  const auto ofGravity = testing::Field(&Change::keys, testing::ElementsAre("domain.gravity"));
  EXPECT_THAT(runner.course().changes, testing::ElementsAre(ofGravity, ofGravity));
}

}  // namespace
}  // namespace fluxarium
