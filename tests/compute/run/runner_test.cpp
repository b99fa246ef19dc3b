#include "compute/run/runner.h"

#include <gmock/gmock.h>

#include "compute/fdtd/fdtd_solver.h"
#include "compute/run/failure.h"
#include "compute/run/mailbox.h"
#include "compute/run/pace.h"
#include "resources/resources.h"
#include "tests/compute/run/counter_solver.h"

namespace fluxarium {
namespace {

using namespace std::chrono_literals;
using test::counterScene;
using testing::ElementsAre;
using testing::HasSubstr;

float totalIn(const std::optional<Frame>& frame) {
  float total = 0;
  std::memcpy(&total, &frame.value().hostData.at(0), sizeof total);
  return total;
}

class RunnerTest : public testing::Test {
protected:
  /// The next event of this kind. Samples on the way are kept. A runner that never sends one fails by time-out.
  template <class Wanted>
  Wanted await() {
    while (true) {
      for (; next_ < events_.size(); ++next_) {
        if (const auto* samples = std::get_if<Samples>(&events_[next_])) {
          totals.insert(totals.end(), samples->values.begin(), samples->values.end());
        } else if (const auto* wanted = std::get_if<Wanted>(&events_[next_])) {
          ++next_;
          return *wanted;
        }
      }
      events_ = runner.takeEvents(100ms);
      next_ = 0;
    }
  }

  void runSteps(std::int64_t steps) {
    runner.run({.steps = steps});
    await<event::Arrived>();
  }

  std::shared_ptr<FrameChannel> attach(Cadence cadence = {}) {
    auto channel = std::make_shared<FrameChannel>();
    runner.attach(channel, cadence);
    return channel;
  }

  static std::optional<Frame> nextFrame(FrameChannel& channel, LentMemory lent = {}) {
    channel.request(lent);
    return channel.wait();
  }

  Runner runner{makeCpuExecutor(1)};
  std::vector<float> totals;

private:
  std::vector<Event> events_;
  std::size_t next_ = 0;
};

TEST_F(RunnerTest, TakesExactlyTheStepsAskedForAndReportsEachOnce) {
  runner.load(counterScene());
  runSteps(1);
  runSteps(12'344);
  EXPECT_EQ(runner.status().step, 12'345);
  EXPECT_FALSE(runner.status().running);
  ASSERT_EQ(totals.size(), 12'345U);
  EXPECT_EQ(std::ranges::adjacent_find(totals, [](float a, float b) { return b != a + 1; }), totals.end());
}

TEST_F(RunnerTest, StopsAtTheFirstStepThatReachesATime) {
  runner.load(counterScene());
  runner.run({.until = 99.5});
  await<event::Arrived>();
  EXPECT_EQ(runner.status().step, 100);
}

TEST_F(RunnerTest, ALiveEditActsBetweenStepsAndIsLoggedWithItsStep) {
  const ScenePtr scene = counterScene();
  runner.load(scene);
  runSteps(2);
  runner.edit(scene->with({{"counter.gain", Value{10.0}}}));
  runSteps(2);
  EXPECT_THAT(totals, ElementsAre(1, 2, 12, 22));
  const std::vector<Change> log = runner.course().changes;
  ASSERT_EQ(log.size(), 1U);
  EXPECT_EQ(log[0].at.step, 2);
  EXPECT_THAT(log[0].keys, ElementsAre("counter.gain"));
}

TEST_F(RunnerTest, AnEditThatNeedsARestartAndAResetBothStartFromZero) {
  const ScenePtr scene = counterScene();
  runner.load(scene);
  runSteps(2);
  runner.edit(scene->with({{"counter.start", Value{100.0}}}));
  runSteps(2);
  runner.reset();
  runSteps(1);
  EXPECT_THAT(totals, ElementsAre(1, 2, 101, 102, 101));
  EXPECT_EQ(runner.status().step, 1);
}

TEST_F(RunnerTest, ASceneTooLargeForMemoryIsRejectedAndTheOldRunGoesOn) {
  const ScenePtr scene = counterScene();
  runner.load(scene);
  runSteps(2);
  runner.load(counterScene("bytes = 1e17"));
  const auto rejected = await<event::Rejected>();
  EXPECT_EQ(rejected.running, scene);
  EXPECT_THAT(messageOf(rejected.error), HasSubstr("counter.toml:3: counter.bytes: the counters need"));
  runSteps(1);
  EXPECT_THAT(totals, ElementsAre(1, 2, 3));
}

TEST_F(RunnerTest, AFailureIsReportedEndsRecordingsAndIsCuredByAReset) {
  runner.load(counterScene("fail_at = 5"));
  const auto recording = attach({Cadence::Mode::Every, 100});
  runner.run();
  EXPECT_TRUE(nextFrame(*recording));
  EXPECT_EQ(messageOf(await<event::Failed>().error), "the counter broke");
  EXPECT_FALSE(nextFrame(*recording));
  runner.reset();
  runSteps(3);
  EXPECT_EQ(runner.status().step, 3);
}

TEST_F(RunnerTest, ABlowUpDeliversItsSamplesEndsRecordingsAndLeavesTheStateToBeSeen) {
  runner.load(counterScene("blow_up_at = 3"));
  const auto recording = attach({Cadence::Mode::Every, 100});
  runner.run();
  EXPECT_TRUE(nextFrame(*recording));
  EXPECT_EQ(await<event::Unstable>().message, "the counter blew up");
  EXPECT_THAT(totals, ElementsAre(1, 2, 3));
  EXPECT_FALSE(runner.status().running);
  EXPECT_FALSE(nextFrame(*recording));
  EXPECT_EQ(totalIn(nextFrame(*attach())), 3);
  EXPECT_EQ(totalIn(nextFrame(*attach({Cadence::Mode::Once}))), 3);
}

TEST_F(RunnerTest, ARunThatHasBlownUpSaysSoAgainAndGoesNoFurtherUntilAReset) {
  const ScenePtr scene = counterScene("blow_up_at = 0");
  runner.load(scene);
  runner.run();
  await<event::Unstable>();
  runner.edit(scene->with({{"counter.blow_up_at", Value{-1.0}}}));
  runner.run({.steps = 2});
  await<event::Unstable>();
  EXPECT_EQ(runner.status().step, 0);
  runner.reset();
  runSteps(2);
  EXPECT_THAT(totals, ElementsAre(1, 2));
}

TEST_F(RunnerTest, TheStatusHasTheSimulationsTallies) {
  runner.load(counterScene());
  runSteps(7);
  EXPECT_THAT(runner.status().tallies, ElementsAre(Tally{"pairs", "pairs of steps", 3}));
}

TEST_F(RunnerTest, ATouchActsBetweenStepsUntilReleasedAndIsLogged) {
  runner.load(counterScene());
  runSteps(1);
  runner.touch(Touch{.point = {1, 2, 3}, .radius = 10});
  runSteps(2);
  runner.touch(std::nullopt);
  runner.touch(std::nullopt);
  runSteps(1);
  EXPECT_THAT(totals, ElementsAre(1, 12, 23, 24));
  const std::vector<Change> log = runner.course().changes;
  ASSERT_EQ(log.size(), 2U);
  EXPECT_EQ(log[0].at.step, 1);
  EXPECT_EQ(log[0].touch, (Touch{.point = {1, 2, 3}, .radius = 10}));
  EXPECT_EQ(log[1].at.step, 3);
  EXPECT_FALSE(log[1].touch || log[1].document);
}

TEST_F(RunnerTest, ARestartLetsGoOfATouchWhichCanThenBeMadeAgain) {
  runner.load(counterScene());
  runner.touch(Touch{.radius = 10});
  runSteps(1);
  runner.reset();
  runSteps(1);
  runner.touch(Touch{.radius = 10});
  runSteps(1);
  EXPECT_THAT(totals, ElementsAre(11, 1, 12));
}

/// Its run is in the midst of a third step that never ends by itself.
class StalledRunnerTest : public RunnerTest {
protected:
  void SetUp() override {
    runner.load(scene);
    runSteps(2);
    runner.run({.steps = 3});
    std::this_thread::sleep_for(5 * kSlice);
  }

  ScenePtr scene = counterScene("stall_at = 2");
};

TEST_F(StalledRunnerTest, AnEditAbandonsTheStepWhichIsThenTakenUnderIt) {
  runner.edit(scene->with({{"counter.stall_at", std::nullopt}, {"counter.gain", Value{10.0}}}));
  await<event::Arrived>();
  EXPECT_THAT(totals, ElementsAre(1, 2, 12, 22, 32));
}

TEST_F(StalledRunnerTest, AGoalOfNoStepsArrivesWithoutWaitingForTheStep) {
  runner.run({.steps = 0});
  await<event::Arrived>();
  EXPECT_THAT(totals, ElementsAre(1, 2));
}

TEST_F(StalledRunnerTest, AResetAbandonsTheStepAndSoDoesTheEndOfTheRunner) {
  runner.pause();
  runner.reset();
  await<event::Started>();
  EXPECT_EQ(runner.status().step, 0);
  runSteps(2);
  runner.run();
}

TEST_F(StalledRunnerTest, AViewSeesAnEditAndAClickWithoutWaitingForTheStep) {
  const auto view = attach();
  const std::uint64_t revision = nextFrame(*view).value_or(Frame{}).revision;
  view->request();
  runner.edit(scene->with({{"counter.gain", Value{10.0}}}));
  EXPECT_EQ(view->wait().value_or(Frame{}).revision, revision + 1);
  view->request();
  view->setView({.pick = Sight{}});
  EXPECT_EQ(view->wait().value_or(Frame{}).inspection.size(), 1U);
}

TEST_F(RunnerTest, ARecordingRepeatsTheStateForEachFrameThatALongStepPasses) {
  runner.load(counterScene());
  const auto film = attach({.mode = Cadence::Mode::Every, .interval = 0.25});
  runner.run({.steps = 2});
  std::vector<float> shown(9);
  std::ranges::generate(shown, [&] { return totalIn(nextFrame(*film)); });
  EXPECT_THAT(shown, ElementsAre(0, 1, 1, 1, 1, 2, 2, 2, 2));
}

TEST(Runner, ASceneThatPrefersTheCpuGetsItAndItsFramesStayOutOfLentMemory) {
  Runner runner{makeCpuExecutor(1), false, makeCpuExecutor(1)};
  const auto view = std::make_shared<FrameChannel>();
  runner.attach(view);
  for (const bool small : {true, false}) {
    runner.load(counterScene(small ? "small = true" : ""));
    std::vector<Event> events;
    while (events.empty()) {
      events = runner.takeEvents(100ms);
    }
    EXPECT_EQ(std::get<event::Started>(events.front()).reasonForCpu, small ? "it is small" : "");
    float lent = 0;
    view->request({&lent, sizeof lent});
    EXPECT_EQ(view->wait().value_or(Frame{.inLentMemory = small}).inLentMemory, !small);
  }
}

TEST(Mailbox, KeepsOnlyTheLastMoveOfAStrokeAndEveryRelease) {
  Mailbox mailbox;
  for (const double radius : {1, 2, 0, 3, 4}) {
    mailbox.post(command::Point{radius > 0 ? std::optional{Touch{.radius = radius}} : std::nullopt});
  }
  std::vector<double> radii;
  for (const Command& command : mailbox.takeCommands()) {
    radii.push_back(std::get<command::Point>(command).touch.value_or(Touch{}).radius);
  }
  EXPECT_THAT(radii, ElementsAre(0, 4));
}

TEST_F(RunnerTest, TheSolverNeverWaitsForALiveViewWhichThenGetsTheNewestState) {
  runner.load(counterScene());
  const auto view = attach();
  runSteps(5000);
  EXPECT_EQ(totalIn(nextFrame(*view)), 5000);
}

TEST_F(RunnerTest, AFrameThatIsStillWaitingGivesWayToOneThatShowsAnEdit) {
  const ScenePtr scene = counterScene();
  runner.load(scene);
  const auto view = attach();
  const std::uint64_t before = nextFrame(*view).value().revision;
  view->request();
  runSteps(1);
  runner.edit(scene->with({{"counter.gain", Value{2.0}}}));
  runSteps(0);
  EXPECT_GT(view->take().value().revision, before);
}

TEST_F(RunnerTest, APausedViewGetsAFrameOnlyWhenItMoves) {
  runner.load(counterScene());
  const auto view = attach();
  nextFrame(*view);
  view->request();
  runSteps(0);
  EXPECT_FALSE(view->take());
  const Box region{{1, 2}, {3, 4}};
  view->setView({.region = region});
  EXPECT_EQ(view->wait().value().domain, region);
}

TEST_F(RunnerTest, AFrameGoesIntoLentMemoryOnlyIfItFits) {
  runner.load(counterScene("start = 7"));
  float lent = 0;
  const Frame direct = nextFrame(*attach({Cadence::Mode::Once}), {&lent, sizeof lent}).value();
  EXPECT_TRUE(direct.inLentMemory && direct.hostData.empty());
  EXPECT_EQ(lent, 7);

  lent = 0;
  EXPECT_EQ(totalIn(nextFrame(*attach({Cadence::Mode::Once}), {&lent, sizeof lent - 1})), 7);
  EXPECT_EQ(lent, 0);
}

TEST_F(RunnerTest, ARecordingGetsEveryFrameHoweverSlowlyItTakesThem) {
  runner.load(counterScene());
  runner.setSpeed(1e-9);
  const auto recording = attach({Cadence::Mode::Every, 2.5});
  runner.run({.steps = 10});
  std::vector<float> seen;
  for (int frame = 0; frame < 5; ++frame) {
    std::this_thread::sleep_for(5ms);
    seen.push_back(totalIn(nextFrame(*recording)));
  }
  await<event::Arrived>();
  EXPECT_THAT(seen, ElementsAre(0, 3, 5, 8, 10));
}

TEST_F(RunnerTest, ClosingARecordingFreesTheSolver) {
  runner.load(counterScene());
  const auto recording = attach({Cadence::Mode::Every, 1});
  runner.run({.steps = 50});
  nextFrame(*recording);
  recording->close();
  await<event::Arrived>();
  EXPECT_EQ(runner.status().step, 50);
}

TEST_F(RunnerTest, WhatAnInspectionThrowsComesBackAndTheRunSurvives) {
  runner.load(counterScene());
  runner.inspect([](Simulation& simulation) { simulation.exportTo("x"); });
  EXPECT_EQ(messageOf(await<event::Rejected>().error), "no exports");
  runSteps(1);
  EXPECT_THAT(totals, ElementsAre(1));
}

TEST_F(RunnerTest, WavesSurviveAStormOfCommandsWhileTwoThreadsTakeFrames) {
  Document document = Document::parse(std::string{resource("scenes/line_source.toml")}, "line_source");
  document.assign("domain.cell=4cm");
  document.assign("source.antenna.frequency=0.5GHz");
  const ScenePtr scene = Scene::read(fdtd::solver(), std::move(document));
  runner.load(scene);
  const auto drain = [](const std::shared_ptr<FrameChannel>& channel) {
    while (nextFrame(*channel)) {
    }
  };
  const auto view = attach();
  const auto recording = attach({Cadence::Mode::Every, 1e-9});
  const std::jthread viewer{drain, view};
  const std::jthread recorder{drain, recording};
  for (int round = 0; round < 40; ++round) {
    runner.run();
    runner.edit(scene->with({{"source.antenna.frequency", Value{3e8 + round * 1e7}}}));
    view->setView({.width = 50 + round});
    std::this_thread::sleep_for(1ms);
    round % 7 == 0 ? runner.reset() : runner.pause();
  }
  runner.pause();
  runner.reset();
  runSteps(64);
  EXPECT_EQ(runner.status().step, 64);
  view->close();
  recording->close();
}

TEST(RunnerShutdown, ClosesItsChannelsEvenInTheMiddleOfARun) {
  const auto view = std::make_shared<FrameChannel>();
  const auto late = std::make_shared<FrameChannel>();
  {
    Runner runner{makeCpuExecutor(1)};
    runner.load(counterScene());
    runner.attach(view);
    runner.run();
    view->request();
    EXPECT_TRUE(view->wait());
    runner.attach(late, {Cadence::Mode::Every, 1});
  }
  view->request();
  EXPECT_FALSE(view->wait());
  EXPECT_TRUE(late->isClosed());
}

TEST_F(RunnerTest, ArrivesAtTheEndOfItsInputAndAgainWheneverItIsRunThere) {
  runner.load(counterScene("end_at = 5"));
  for (int attempt = 0; attempt < 2; ++attempt) {
    runner.run();
    await<event::Arrived>();
    EXPECT_TRUE(runner.status().ended);
    EXPECT_FALSE(runner.status().running);
  }
  EXPECT_THAT(totals, ElementsAre(1, 2, 3, 4, 5));

  runner.reset();
  await<event::Started>();
  EXPECT_FALSE(runner.status().ended);
}

TEST_F(RunnerTest, PassesOnNotesFromTheStartWhilePausedAndFromJustBeforeAFailure) {
  runner.load(counterScene("talks = true\nfail_at = 3"));
  await<event::Started>();
  EXPECT_EQ(await<Note>().text, "started");

  runner.run();
  EXPECT_EQ(await<Note>().text, "about to break");
  await<event::Failed>();
  EXPECT_EQ(runner.status().step, 3);
}

TEST_F(RunnerTest, AsksAWaitingSimulationOnceASliceAndStillTakesCommands) {
  const ScenePtr scene = counterScene("talks = true\nwait_at = 0");
  runner.load(scene);
  await<Note>();
  const auto begin = std::chrono::steady_clock::now();
  runner.run({.steps = 2});
  for (int asked = 0; asked < 6; ++asked) {
    EXPECT_EQ(await<Note>().text, "no input");
  }
  // A slow machine only makes this longer. The command itself may cut one of the five waits short.
  EXPECT_GE(std::chrono::steady_clock::now() - begin, 3 * kSlice);
  EXPECT_TRUE(runner.status().running);

  runner.edit(scene->with({{"counter.wait_at", Value{-1.0}}}));
  await<event::Arrived>();
  EXPECT_THAT(totals, ElementsAre(1, 2));
}

TEST_F(RunnerTest, PlaybackDoesNotWaitOutAGapInLiveInputASecondTime) {
  const ScenePtr scene = counterScene("talks = true\nwait_at = 0");
  runner.load(scene);
  runner.setSpeed(1e-4);  // A step lasts for hours.
  runner.run({.steps = 2});
  while (await<Note>().text != "no input") {
  }
  runner.edit(scene->with({{"counter.wait_at", Value{-1.0}}}));
  await<event::Arrived>();
  EXPECT_THAT(totals, ElementsAre(1, 2));
}

TEST_F(RunnerTest, ARecordingShowsTheEndOfAnInputThatFallsBetweenItsFrames) {
  runner.load(counterScene("end_at = 5"));
  const auto channel = attach({Cadence::Mode::Every, 4});
  runner.run();
  for (const float total : {0.F, 4.F, 5.F}) {
    EXPECT_EQ(totalIn(nextFrame(*channel)), total);
  }
  await<event::Arrived>();
}

TEST(Playback, FollowsTheClockAndForgivesLostTime) {
  const Playback::Clock::time_point start{};
  Playback playback;
  playback.setSpeed(4);
  playback.resume(10, start);
  EXPECT_DOUBLE_EQ(playback.due(10, start + 50ms), 10.2);
  EXPECT_DOUBLE_EQ(playback.due(10.25, start + 100ms), 10.4);
  EXPECT_DOUBLE_EQ(playback.due(10.5, start + 60s), 10.9);
}

TEST(SliceSizer, SettlesOnWholePassesThatFillASlice) {
  SliceSizer slice{8};
  for (int round = 0; round < 10; ++round) {
    slice.observe(slice.steps(), Seconds{static_cast<double>(slice.steps()) * 1e-4});
  }
  EXPECT_EQ(slice.steps(), 96);
  slice.observe(96, Seconds{96});
  EXPECT_EQ(slice.steps(), 1);
}

TEST(SliceSizer, GivesASolverWithNoPassesAtMostASliceOrOneStep) {
  for (const auto& [secondsAStep, steps] : {std::pair{0.0007, 14}, {0.0012, 8}, {0.0024, 4}, {0.006, 1}, {0.05, 1}}) {
    SliceSizer slice;
    for (int round = 0; round < 10; ++round) {
      slice.observe(slice.steps(), Seconds{static_cast<double>(slice.steps()) * secondsAStep});
    }
    EXPECT_EQ(slice.steps(), steps) << secondsAStep;
  }
}

}  // namespace
}  // namespace fluxarium
