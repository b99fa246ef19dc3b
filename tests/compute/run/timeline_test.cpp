#include <gmock/gmock.h>

#include <numeric>

#include "compute/run/history.h"
#include "compute/run/simulation.h"
#include "tests/compute/run/counter_solver.h"
#include "tests/compute/run/driver.h"

namespace fluxarium {
namespace {

using test::counterScene;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::size_t kCounterBytes = 20;

float firstFloatIn(const std::vector<std::byte>& bytes) {
  float value = 0;
  std::memcpy(&value, &bytes.at(0), sizeof value);
  return value;
}

std::vector<float> totalsOf(const test::Driver& driver) {
  std::vector<float> totals;
  totals.reserve(driver.rows.size());
  for (const test::Driver::Row& row : driver.rows) {
    totals.push_back(firstFloatIn(row.values));
  }
  return totals;
}

// NOLINTNEXTLINE(misc-multiple-inheritance): the other tests need a Driver that is no fixture.
class Timeline : public testing::Test, protected test::Driver {
protected:
  /// Six steps, whose totals are 1, 2, 12, 22, 122 and 222.
  void steer(const std::string& keys = {}) {
    load(counterScene(keys));
    run(2);
    set("counter.gain", "10");
    run(2);
    set("counter.gain", "100");
    run(2);
  }

  float total() { return firstFloatIn(checkpoint().state.at("total")); }
  double gain() const { return scene->find("counter.gain")->value.number(); }
};

TEST_F(Timeline, ASeekGoesToTheLastStepAtOrBeforeItsTimeAndRecallsTheScene) {
  steer();
  for (const auto& [time, step, expectedGain, expectedTotal] : std::vector<std::tuple<double, int, double, float>>{
           {3.9, 3, 10, 12}, {1, 1, 1, 1}, {std::nextafter(5, 0), 4, 100, 22}, {-1, 0, 1, 0}, {1e9, 6, 100, 222}}) {
    seek(time);
    EXPECT_EQ(now().step, step);
    EXPECT_EQ(gain(), expectedGain);
    EXPECT_EQ(total(), expectedTotal);
    EXPECT_EQ(runner.status().end, (Instant{6, 6}));
    EXPECT_FALSE(runner.status().seeking);
  }
  EXPECT_EQ(rows.size(), 6U);
  EXPECT_EQ(count<event::Started>(), 1);
}

TEST_F(Timeline, RunningOnFollowsTheCourseAndRepeatsNoSampleOrNote) {
  steer("talks = true");
  seek(1);
  run(7);
  EXPECT_THAT(totalsOf(*this), ElementsAre(1, 2, 12, 22, 122, 222, 322, 422));
  EXPECT_EQ(gain(), 100);
  EXPECT_EQ(count<Note>(), 1);
  EXPECT_EQ(count<event::Branched>(), 0);
}

TEST_F(Timeline, AnEditInThePastBranchesAndDropsLaterChangesAndSnapshots) {
  steer();
  stepFromSnapshot();
  const ScenePtr edited = scene->with({{"counter.gain", Value{5.0}}});
  runner.seek(3);
  runner.edit(edited);
  EXPECT_EQ(await<event::Branched>().at, (Instant{3, 3}));
  EXPECT_EQ(await<event::Retuned>().scene, edited);
  EXPECT_EQ(std::ranges::count(runner.landmarks().snapshots, 6, &Instant::step), 0);
  run(4);
  EXPECT_THAT(totalsOf(*this), ElementsAre(1, 2, 12, 17, 22, 27, 32));
  seek(0);
  seek(6);
  EXPECT_EQ(total(), 27);
  EXPECT_EQ(runner.course().changes.size(), 2U);
}

TEST_F(Timeline, ATouchBranchesAReleaseDoesNotAndABranchEndsALoggedStroke) {
  load(counterScene());
  runner.touch(Touch{.radius = 10});
  run(4);
  seek(2);
  runner.touch(std::nullopt);
  run(3);
  EXPECT_THAT(totalsOf(*this), ElementsAre(11, 22, 33, 44, 45));
  seek(2);
  set("counter.gain", "2");
  run(2);
  EXPECT_THAT(totalsOf(*this), ElementsAre(11, 22, 24, 26));
  seek(3);
  runner.touch(Touch{.radius = 100});
  run(1);
  EXPECT_THAT(totalsOf(*this), ElementsAre(11, 22, 24, 126));
}

TEST_F(Timeline, TheDisplayNeitherBranchesNorGoesBackButAReplayShowsItAtItsStep) {
  steer();
  set("view.colormap", "heat");
  seek(3);
  set("title", "Three");
  seek(1);
  EXPECT_EQ(std::pair(scene->view.colormap, scene->title), (std::pair<std::string, std::string>{"heat", "Three"}));
  EXPECT_EQ(count<event::Branched>(), 0);
  EXPECT_EQ(runner.landmarks().marks.size(), 2U);

  runner.replay(runner.course());
  std::vector<std::string> shown;
  for (int step = 1; step <= 6; ++step) {
    run(1);
    shown.push_back(scene->title + ' ' + scene->view.colormap);
  }
  EXPECT_THAT(shown,
              ElementsAre("counter auto", "counter auto", "Three auto", "Three auto", "Three auto", "Three heat"));
  EXPECT_THAT(totalsOf(*this), ElementsAre(1, 2, 12, 22, 122, 222));
}

TEST_F(Timeline, AViewpointThatWasRemovedStaysAwayAndOneThatWasAddedStays) {
  steer("[[viewpoint]]\nname = 'old'");
  edit({{"viewpoint.new.width", Value{2.0}}, {"viewpoint.new.center", parseValue("[0, 1]")}});
  edit({{"viewpoint.old", std::nullopt}});
  seek(1);
  EXPECT_EQ(gain(), 1);
  EXPECT_THAT(itemNames(scene->document.entries(), "viewpoint"), ElementsAre("new"));
}

TEST_F(Timeline, AnEditOfTheDisplayThatRestsOnAnOutdatedVersionDoesNotBranch) {
  steer();
  const ScenePtr late = scene;
  seek(1);
  runner.edit(late->with({{"view.colormap", Value{std::string{"heat"}}}}));
  run(0);
  EXPECT_EQ(count<event::Branched>(), 0);
  EXPECT_EQ(gain(), 1);
  EXPECT_EQ(scene->view.colormap, "heat");

  set("counter.gain", "100");
  EXPECT_EQ(count<event::Branched>(), 1);
}

TEST_F(Timeline, ADragAndAStrokeEachMakeOneMark) {
  load(counterScene());
  for (int value = 2; value < 200; ++value) {
    set("counter.gain", std::to_string(value));
  }
  for (const double radius : {1, 2, 3}) {
    runner.touch(Touch{.radius = radius});
    run(1);
  }
  runner.touch(std::nullopt);
  set("counter.gain", "1");
  const auto marks = ElementsAre(FieldsAre(Instant{}, Instant{}, ElementsAre("counter.gain")),
                                 FieldsAre(Instant{}, Instant{3, 3}, IsEmpty()),
                                 FieldsAre(Instant{3, 3}, Instant{3, 3}, ElementsAre("counter.gain")));
  EXPECT_THAT(runner.landmarks().marks, marks);
  runner.resume(checkpoint());
  await<event::Started>();
  EXPECT_THAT(runner.landmarks().marks, marks);
}

TEST_F(Timeline, SnapshotsKeepToTheBudgetAndGoWithTheRun) {
  budget = 3 * kCounterBytes;
  load(counterScene());
  for (int round = 0; round < 10; ++round) {
    stepFromSnapshot();
    run(9);
  }
  EXPECT_EQ(runner.landmarks().snapshotBytes, budget);
  runner.setHistoryBudget(kCounterBytes - 1);
  seek(42);
  EXPECT_EQ(total(), 42);
  EXPECT_THAT(runner.landmarks().snapshots, IsEmpty());

  stepFromSnapshot();
  runner.reset();
  await<event::Started>();
  EXPECT_EQ(runner.landmarks().snapshotBytes, 0U);
  EXPECT_EQ(runner.status().end, Instant{});
}

TEST_F(Timeline, ASeekStartsFromTheNearestSnapshot) {
  load(counterScene());
  run(5);
  // A total that going over the course again could never give.
  runner.inspect([](Simulation& simulation) {
    State state = simulation.save();
    store(state, "total", std::vector{1000.0F});
    simulation.restore(state);
  });
  stepFromSnapshot();
  run(5);
  seek(7);
  EXPECT_EQ(total(), 1002);
  seek(4);
  EXPECT_EQ(total(), 4);
  seek(8);
  EXPECT_EQ(total(), 1003);
}

TEST(Thinning, LeavesSnapshotsDenseNearThePresentAndNoWideGap) {
  constexpr std::int64_t kEnd = 20'000;
  constexpr std::size_t kKept = 20;
  std::vector<std::int64_t> steps;
  for (std::int64_t step = 0; step <= kEnd; step += 10) {
    steps.push_back(step);
    if (steps.size() > kKept) {
      steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(leastMissed(steps, step, step)));
    }
  }
  std::vector<std::int64_t> gaps(kKept);
  std::adjacent_difference(steps.begin(), steps.end(), gaps.begin());
  constexpr std::int64_t kMean = kEnd / kKept;
  EXPECT_EQ(steps.back(), kEnd);
  EXPECT_LT(gaps.back(), kMean / 4);
  EXPECT_LT(std::ranges::max(gaps), 3 * kMean);
}

TEST_F(Timeline, ASeekRecoversARunThatHasBlownUp) {
  load(counterScene("blow_up_at = 3"));
  runner.run();
  await<event::Unstable>();
  seek(2);
  runner.run();
  await<event::Unstable>();
  seek(3);
  set("counter.blow_up_at", "-1");
  run(2);
  EXPECT_THAT(totalsOf(*this), ElementsAre(1, 2, 3, 4, 5));
}

TEST_F(Timeline, ASeekThatDragsOnShowsPicturesAndGivesWayToANewerOne) {
  runner.replay({.start = counterScene("wait_at = 5"), .end = {100, 100}});
  const auto view = std::make_shared<FrameChannel>();
  runner.attach(view);
  runner.seek(50);
  EXPECT_TRUE(runner.status().seeking);
  do {
    view->request();
  } while (view->wait().value().step != 5);
  runner.checkpoint();
  seek(2);
  EXPECT_EQ(now().step, 2);
  EXPECT_FALSE(runner.status().seeking);
  EXPECT_EQ(count<event::SetAside>(), 1);
}

TEST_F(Timeline, ARecordingGetsNoFrameOfASeekAndGoesOnFromItsTarget) {
  load(counterScene());
  run(100);
  const auto recording = std::make_shared<FrameChannel>();
  runner.attach(recording, {Cadence::Mode::Every, 10});
  const auto nextStep = [&] {
    recording->request();
    return recording->wait().value().step;
  };
  EXPECT_EQ(nextStep(), 100);
  EXPECT_EQ(recording->answeredScene(), scene);
  EXPECT_EQ(recording->interval(), 10);
  runner.seek(33);
  runner.run();
  while (now().step != 33) {
    std::this_thread::yield();
  }
  EXPECT_THAT((std::vector{nextStep(), nextStep(), nextStep()}), ElementsAre(33, 43, 53));
}

TEST_F(Timeline, AReplayThatWasSetAsideGoesOnWithTheSamplesThatItStillOwes) {
  steer();
  runner.replay(runner.course());
  run(3);
  seek(1);
  test::Driver other;
  other.runner.resume(checkpoint());
  EXPECT_EQ(other.await<event::Started>().at, (Instant{1, 1}));
  other.run(5);
  EXPECT_THAT(totalsOf(other), ElementsAre(22, 122, 222));
}

TEST_F(Timeline, ACheckpointThatDoesNotHoldTogetherIsRejectedAndTheRunGoesOn) {
  runner.checkpoint();
  EXPECT_FALSE(await<event::SetAside>().checkpoint);
  steer();
  const Checkpoint sound = checkpoint();
  const std::vector<std::pair<std::function<void(Checkpoint&)>, std::string>> faults{
      {[](Checkpoint& it) { it.made = 3; }, "out of order"},
      {[](Checkpoint& it) { std::swap(it.course.changes[0], it.course.changes[1]); }, "out of order"},
      {[](Checkpoint& it) { it.at.step = 5; }, "another step"},
      {[](Checkpoint& it) { it.state.erase("total"); }, "\"total\" is missing"},
      {[](Checkpoint& it) { it.scene = counterScene("start = 1"); }, "cannot be made while"}};
  for (const auto& [spoil, message] : faults) {
    Checkpoint spoilt = sound;
    spoil(spoilt);
    runner.resume(spoilt);
    EXPECT_THAT(messageOf(await<event::Rejected>().error), HasSubstr(message));
  }
  run(1);
  EXPECT_EQ(total(), 322);
}

TEST_F(Timeline, AReplayPausesAtAChangeThatCannotBeMade) {
  steer();
  Course course = runner.course();
  course.changes[1].document = counterScene("start = 1")->document;
  runner.replay(course);
  runner.run();
  EXPECT_THAT(messageOf(await<event::Rejected>().error), HasSubstr("cannot be made while"));
  EXPECT_EQ(now().step, 4);
  EXPECT_FALSE(runner.status().running);
}

TEST_F(Timeline, AStartShowsItsStageAndCanBeCancelled) {
  steer();
  runner.load(counterScene("stalls_at_start = true"));
  while (runner.status().stage != "Stalling") {
    std::this_thread::yield();
  }
  runner.cancelStart();
  EXPECT_EQ(await<event::Rejected>().running, scene);
  EXPECT_EQ(runner.status().stage, "");
  seek(3);
  EXPECT_EQ(total(), 12);
}

}  // namespace
}  // namespace fluxarium
