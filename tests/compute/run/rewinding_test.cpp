#include <gmock/gmock.h>

#include "compute/run/freezer.h"
#include "compute/run/start.h"
#include "compute/solvers.h"
#include "tests/compute/run/driver.h"
#include "tests/support/executors.h"
#include "tests/support/host_executor.h"

namespace fluxarium {
namespace {

using test::Driver;
using Move = std::function<void(Driver&)>;

/// A run that is steered by hand: a leg of steps before each move, and one after the last.
struct Script {
  std::string name;
  std::string input;
  std::vector<std::string> assignments;
  std::int64_t leg = 0;
  std::vector<Move> moves;
  std::vector<Edit> display;

  ScenePtr scene() const { return openScene(input, assignments); }
  std::int64_t steps() const { return leg * (std::ssize(moves) + 1); }
};

void PrintTo(const Script& script, std::ostream* out) {
  *out << script.name;
}

Move set(const std::string& key, const std::string& typed) {
  return [=](Driver& driver) { driver.set(key, typed); };
}

Move touch(std::optional<Touch> where) {
  return [=](Driver& driver) { driver.runner.touch(where); };
}

Move add(const std::string& item, const std::map<std::string, std::string>& keys) {
  return [=](Driver& driver) {
    std::vector<Edit> edits;
    edits.reserve(keys.size());
    for (const auto& [key, typed] : keys) {
      edits.push_back({joinPath(item, key), parseValue(typed)});
    }
    driver.edit(edits);
  };
}

Move drill(const std::string& name, const std::string& cell) {
  return add("well." + name, {{"kind", "producer"}, {"cell", cell}, {"oil_rate", "20 sm3/day"}});
}

Move remove(const std::string& item) {
  return [=](Driver& driver) { driver.edit({{item, std::nullopt}}); };
}

std::vector<Script> scripts() {
  const std::vector<Edit> heat{{"view.colormap", parseValue("heat")}};
  const Move stir = touch(Touch{.point = {0.3, 0.15, 0}, .radius = 0.1});
  const Move stirOn = touch(Touch{.point = {0.6, 0.2, 0}, .radius = 0.1});
  return {
      {"waves",
       "phased_array",
       {"domain.cell=4cm", "source.array.frequency=0.5GHz", "view.field=intensity", "probe.left.at=[0,0.8]"},
       21,
       {set("source.array.steer", "-10 deg"), set("source.array.frequency", "0.6 GHz"),
        set("object.reflector.max", "[0.5, 0.35]"), set("probe.left.at", "[0.2, 0.7]")},
       heat},
      {"rearranged",
       "phased_array",
       {"domain.cell=4cm", "source.array.frequency=0.5GHz"},
       19,
       {add("source.extra", {{"at", "[-1, 2.6]"}, {"frequency", "0.4 GHz"}}), remove("probe.left"),
        add("probe.left", {{"at", "[-1.1, 2.8]"}, {"quantity", "Hx"}}), remove("source.array")},
       {{"viewpoint.near.width", Value{1.0}}, {"viewpoint.near.center", parseValue("[0, 1]")}}},
      {"floating",
       "wave_flume",
       {"domain.spacing=4cm", "run.sample_every=3ms"},
       13,
       {stir, set("object.piston.motion.amplitude", "2 cm"), stirOn, set("domain.gravity", "[0, -4]"),
        set("run.sample_every", "1 ms"), touch(std::nullopt)},
       heat},
      {"pouring",
       "weir",
       {"domain.spacing=4cm", "sph.walls=dynamic", "inlet.supply.speed=1"},
       29,
       {set("inlet.supply.speed", "1.5"), stir, set("domain.tilt", "5 deg"), touch(std::nullopt)},
       heat},
      {"maps",
       "room_scan",
       {"map.voxel=20cm", "camera.width=32"},
       3,
       {touch(Touch{.point = {3, 2, 1.5}, .direction = {1, 0, 0}}), set("map.hit", "0.8"),
        touch(Touch{.point = {3, 2.5, 1.5}, .direction = {0, 1, 0}}), touch(std::nullopt), set("camera.speed", "2")},
       heat},
      {"reservoir",
       "five_spot",
       {"input.cell=100m"},
       3,
       {drill("B", "[2, 3]"), drill("A", "[3, 2]"), remove("well.B"), set("well.A.oil_rate", "5 sm3/day")},
       {{"view.field", parseValue("pressure")}}}};
}

/// Goes on to the step `last`, making the moves that fall after the step `after`.
void play(Driver& driver, const Script& script, std::int64_t last, std::int64_t after = 0) {
  for (std::int64_t step = driver.now().step; step < last;) {
    const std::int64_t next = std::min(last, (step / script.leg + 1) * script.leg);
    driver.run(next - step);
    step = next;
    if (step % script.leg == 0 && step < script.steps() && step > after) {
      script.moves[step / script.leg - 1](driver);
    }
  }
}

/// The names of the arrays that differ.
std::vector<std::string> differences(const State& one, const State& other) {
  State both = one;
  both.insert(other.begin(), other.end());
  std::vector<std::string> names;
  for (const auto& [name, bytes] : both) {
    if (!one.contains(name) || !other.contains(name) || other.at(name) != bytes) {
      names.push_back(name);
    }
  }
  return names;
}

/// `straight` has played the script with no break and no snapshots.
class Rewinding : public testing::TestWithParam<std::tuple<Backend, Script>> {
protected:
  void SetUp() override {
    try {
      straight.emplace(executor());
    } catch (const DeviceError& error) {
      GTEST_SKIP() << error.what();
    }
    straight->load(script.scene());
    play(*straight, script, middle);
    atMiddle = straight->checkpoint();
    play(*straight, script, script.steps());
    atEnd = straight->checkpoint();
    ASSERT_EQ(atEnd.at.step, script.steps());
    ASSERT_EQ(atEnd.course.changes.size(), script.moves.size());
    ASSERT_GT(straight->rows.back().time, atMiddle.at.time);
  }

  static std::shared_ptr<Executor> executor() {
    return std::get<Backend>(GetParam()) == Backend::Cuda ? makeCudaExecutor() : makeCpuExecutor();
  }

  static void expectAt(const Checkpoint& expected, Driver& driver) {
    Checkpoint got = driver.checkpoint();
    if (!expected.state.contains("mean/gain")) {  // Watched waves keep the intensity ready, in view or not.
      std::erase_if(got.state, [](const auto& array) { return array.first.starts_with("mean/"); });
    }
    EXPECT_EQ(got.at, expected.at);
    EXPECT_THAT(differences(got.state, expected.state), testing::IsEmpty());
  }

  /// It has heard the samples after the time `after`, and no others.
  void expectAtEnd(Driver& driver, double after = -1) {
    expectAt(atEnd, driver);
    std::vector<Driver::Row> rows = straight->rows;
    std::erase_if(rows, [&](const Driver::Row& row) { return row.time <= after; });
    EXPECT_TRUE(driver.rows == rows);
    EXPECT_EQ(driver.runner.status().tallies, straight->runner.status().tallies);
  }

  const Script& script = std::get<Script>(GetParam());
  const std::int64_t middle = 3 * script.leg + 1;
  std::optional<Driver> straight;
  Checkpoint atMiddle;
  Checkpoint atEnd;
};

TEST_P(Rewinding, AResumedRunIsAsIfItHadNeverStoppedWatchedOrNot) {
  for (const bool watched : {false, true}) {
    Driver resumed{executor(), watched};
    resumed.runner.resume(atMiddle);
    EXPECT_EQ(resumed.await<event::Started>().at, atMiddle.at);
    play(resumed, script, script.steps());
    expectAtEnd(resumed, atMiddle.at.time);
  }
}

TEST_P(Rewinding, AReplayGivesTheSameBits) {
  Driver replayed{executor()};
  replayed.runner.replay(atEnd.course);
  replayed.run(script.steps());
  expectAtEnd(replayed);
}

TEST_P(Rewinding, ARunThatWasSetAsideAfterARewindFollowsItsCourseAndGoesBeyond) {
  const std::int64_t known = script.steps() - script.leg - 1;
  Driver first{executor()};
  first.load(script.scene());
  play(first, script, known);
  first.seek(atEnd.course.changes.front().at.time);
  EXPECT_EQ(first.now().step, script.leg);
  const Checkpoint rewound = first.checkpoint();

  Driver resumed{executor()};
  resumed.runner.resume(rewound);
  resumed.await<event::Started>();
  play(resumed, script, script.steps(), known);
  expectAtEnd(resumed, rewound.course.end.time);
}

TEST_P(Rewinding, SeekingFromSnapshotsAndEditingTheDisplayLeaveTheSameBits) {
  Driver driver{executor()};
  driver.load(script.scene());
  for (std::int64_t step = 1; step < script.steps(); step += script.leg) {
    play(driver, script, step);
    driver.stepFromSnapshot();
  }
  play(driver, script, script.steps());

  driver.seek(atMiddle.at.time);
  expectAt(atMiddle, driver);
  driver.seek(std::nextafter(atMiddle.at.time, 0));
  EXPECT_EQ(driver.now().step, middle - 1);
  for (const Instant& start : driver.runner.landmarks().snapshots) {
    driver.seek(start.time);
    driver.edit(script.display);
    driver.run(script.steps() - driver.now().step);
    expectAtEnd(driver);
    EXPECT_NE(driver.scene->document.find(script.display.front().key), nullptr);
  }
}

TEST_P(Rewinding, ABranchIsTheRunThatWouldHaveBeen) {
  Driver driver{executor()};
  driver.load(script.scene());
  driver.run(script.leg - 1);
  driver.stepFromSnapshot();
  const double time = driver.now().time;
  driver.run(1);
  script.moves[1](driver);
  driver.run(script.leg);

  driver.seek(time);
  script.moves[0](driver);
  play(driver, script, script.steps());
  EXPECT_EQ(driver.count<event::Branched>(), 1);
  expectAtEnd(driver);
}

TEST_P(Rewinding, AStateGoesOnOnTheCpuAndComesBack) {
  Driver onCpu{makeCpuExecutor(2)};
  onCpu.runner.resume(atMiddle);
  onCpu.run(1);
  const Checkpoint fromCpu = onCpu.checkpoint();
  straight->runner.resume(fromCpu);
  const Checkpoint back = straight->checkpoint();
  EXPECT_EQ(back.at, fromCpu.at);
  EXPECT_THAT(differences(back.state, fromCpu.state), testing::IsEmpty());
  straight->run(2);
  EXPECT_EQ(straight->now().step, middle + 3);
}

TEST_P(Rewinding, AFrozenStateOutlastsLaterStepsAndTheSimulation) {
  const std::shared_ptr<Executor> own = executor();
  auto simulation = startSimulation(*atMiddle.scene, *own);
  simulation->restore(atMiddle.state);
  const FrozenState frozen = simulation->freeze();
  Samples samples;
  simulation->advance({.steps = 2}, samples, {});
  simulation.reset();
  State state;
  std::jthread{[&] { state = frozen(); }}.join();
  EXPECT_THAT(differences(state, atMiddle.state), testing::IsEmpty());
}

TEST_P(Rewinding, ADamagedStateIsRefusedWithNothingChangedOrTakenUnharmed) {
  const std::shared_ptr<Executor> own = executor();
  const auto simulation = startSimulation(*atMiddle.scene, *own);
  simulation->restore(atMiddle.state);
  const auto refuses = [&](const State& state) {
    try {
      simulation->restore(state);
    } catch (const InputError&) {
      EXPECT_THAT(differences(simulation->save(), atMiddle.state), testing::IsEmpty());
      return true;
    }
    simulation->restore(atMiddle.state);
    return false;
  };
  const std::vector<std::string> indices{"step",         "progress",       "liquid.counts", "liquid.anchor",
                                         "walls.body",   "cells",          "well_controls", "schedule_time",
                                         "input.camera", "bodies_at_sort", "effort",        "frame.depth.size"};
  for (const auto& [name, bytes] : atMiddle.state) {
    State damaged = atMiddle.state;
    damaged[name].push_back(std::byte{1});
    EXPECT_TRUE(refuses(damaged) || name == "frame.name") << name;
    damaged[name].assign(bytes.size(), std::byte{0xFF});  // NaN, -1, or the largest index.
    EXPECT_TRUE(refuses(damaged) || std::ranges::count(indices, name) == 0) << name;
  }
}

INSTANTIATE_TEST_SUITE_P(On, Rewinding,
                         testing::Combine(testing::Values(Backend::Cpu, Backend::Cuda), testing::ValuesIn(scripts())),
                         [](const testing::TestParamInfo<Rewinding::ParamType>& given) {
                           return std::get<Script>(given.param).name + '_' +
                                  std::string{backendName(std::get<Backend>(given.param))};
                         });

class ShortOfMemory : public testing::TestWithParam<Script> {};

TEST_P(ShortOfMemory, WhereverItRunsOutTheRunSaysSoAndGivesAllBack) {
  const Script& script = GetParam();
  const auto playOn = [&](const std::shared_ptr<Executor>& executor) {
    Driver driver{executor};
    driver.load(script.scene());
    play(driver, script, script.steps());
  };
  const auto ample = std::make_shared<test::HostExecutor>();
  playOn(ample);
  ASSERT_GT(ample->allocations, 0);

  // Closest together at the end, where the run has begun.
  for (std::int64_t missing = 1; missing <= ample->allocations; missing += 1 + missing / 3) {
    const auto scarce = std::make_shared<test::HostExecutor>();
    scarce->mostAllocations = ample->allocations - missing;
    EXPECT_THAT([&] { playOn(scarce); }, testing::ThrowsMessage<std::exception>(testing::HasSubstr("out of memory")))
        << missing;
    EXPECT_EQ(scarce->usedBytes(), 0) << missing;
  }
}

INSTANTIATE_TEST_SUITE_P(Of, ShortOfMemory, testing::ValuesIn(scripts()), testing::PrintToStringParamName());

class Freezing : public test::OnEachExecutor {};

TEST_P(Freezing, KeepsTheRowsOfAnArrayAsTheyWereWhetherStagedOrTaken) {
  for (const bool stages : {false, true}) {
    Buffer<std::int16_t> buffer{executor()};
    buffer.assign(std::vector<std::int16_t>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
    Freezer freezer{executor()};
    freezer.add("first", buffer, 3);
    freezer.add("none", buffer, 0);
    freezer.add("rows", buffer.data(), {.length = 4, .count = 3, .pitch = 6, .offset = 4});
    const FrozenState frozen = stages ? freezer.stage() : [state = freezer.take()] { return state; };
    buffer.reset(buffer.size());

    const State state = frozen();
    EXPECT_THAT(fetch<std::int16_t>(state, "first", 3), testing::ElementsAre(0, 1, 2));
    EXPECT_THAT(state.at("none"), testing::IsEmpty());
    EXPECT_THAT(fetch<std::int16_t>(state, "rows", 6), testing::ElementsAre(2, 3, 5, 6, 8, 9));
  }
}

RUN_ON_EACH_EXECUTOR(Freezing);

}  // namespace
}  // namespace fluxarium
