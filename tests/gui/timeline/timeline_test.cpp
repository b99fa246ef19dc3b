#include <QAbstractButton>
#include <QApplication>
#include <QHelpEvent>
#include <QLineEdit>
#include <QSettings>
#include <QTest>
#include <QToolTip>

#include <future>

#include "compute/reservoir/examples/examples.h"
#include "compute/run/simulation.h"
#include "compute/solvers.h"
#include "gui/text.h"
#include "gui/timeline/history_budget.h"
#include "gui/timeline/track.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

using testing::HasSubstr;

constexpr const char* kFrequency = "source.antenna.frequency";

class Timeline : public WindowTest {
protected:
  Track& track() { return dynamic_cast<Track&>(*window().findChild<QWidget*>("timeline")); }
  Instant now() { return {session().status().step, session().status().time}; }

  void waitUntilAt(std::int64_t step) {
    waitUntilPausedAt(step);
    waitFor("the seek to end", [&] { return !session().status().seeking && session().status().step == step; });
  }

  void advance(std::int64_t steps) {
    const std::int64_t target = now().step + steps;
    session().runSteps(steps);
    waitUntilAt(target);
  }

  void clickAt(QPoint at) {
    mouseDown(&track(), at);
    mouseUp(&track(), at);
  }

  std::string toolTipAt(QPoint at) {
    QHelpEvent help{QEvent::ToolTip, at, track().mapToGlobal(at)};
    QApplication::sendEvent(&track(), &help);
    return QToolTip::text().toStdString();
  }

  /// 100 steps at 1.5 GHz, and 100 at 2 GHz.
  void launchSteered() {
    launchTo(100, options({"run.speed=1"}));
    type(kFrequency, "2");
    advance(100);
    waitFor("the mark", [&] { return track().landmarks().marks.size() == 1; });
    view().setFocus();
  }
};

struct Case {
  std::string solver;
  std::function<std::string()> text;
  std::string file;
  std::string key;  ///< A live one.
  double value;
  std::int64_t steps;  ///< Before the change, and again after it.
};

void PrintTo(const Case& each, std::ostream* out) {
  *out << each.solver;
}

// NOLINTNEXTLINE(misc-multiple-inheritance): it is how GoogleTest gives a fixture parameters.
class TimelineOfEachSolver : public Timeline, public testing::WithParamInterface<Case> {
protected:
  State state() {
    std::promise<State> state;
    session().runner().inspect([&](Simulation& simulation) { state.set_value(simulation.save()); });
    return state.get_future().get();
  }
};

TEST_P(TimelineOfEachSolver, ADragGoesBackRunFollowsTheCourseAndASavedRunReopensThere) {
  const Case& each = GetParam();
  test::writeFile(folder() / each.file, each.text());
  launchTo(each.steps - 1,
           {.scene = openScene((folder() / each.file).string(), {"run.speed=1e9"}), .executor = makeCpuExecutor(1)});
  waitUntilAt(each.steps - 1);
  const Instant early = now();
  const State earlyState = state();
  const Value before = valueOf(each.key);
  advance(1);
  const Instant change = now();
  session().edit({{each.key, Value{each.value}}});
  advance(each.steps);
  const Instant end = now();
  const State endState = state();
  const std::size_t rows = session().series().rows();

  // To a pixel that lies before the change, and from there by single steps.
  mouseDown(&track(), track().positionOf(end.time));
  mouseMove(&track(), track().positionOf(change.time));
  const QPoint goal = track().positionOf((early.time + change.time) / 2) - QPoint{1, 0};
  mouseMove(&track(), goal);
  mouseUp(&track(), goal);
  waitFor("an earlier moment", [&] { return !session().status().seeking && now().step <= early.step; });
  EXPECT_GE(now().step, early.step - 3);
  while (now().step < early.step) {
    const std::int64_t next = now().step + 1;
    QTest::keyClick(window().windowHandle(), Qt::Key_Right);
    waitUntilAt(next);
  }
  waitUntilAt(early.step);
  EXPECT_TRUE(state() == earlyState);
  EXPECT_EQ(valueOf(each.key), before);
  EXPECT_EQ(label("timelineState"), "rewound");

  withDialog([&] { press({"Ctrl+Alt+S"}); }, [&](QWidget&) { type("fileNameEdit", fromPath(folder() / "run")); });
  waitForNotice(Topic::Output, "run.flux");
  launchTo(0);
  drop(folder() / "run.flux");
  waitFor("the run", [&] { return session().file() == folder() / "run.flux"; });
  waitUntilAt(early.step);
  EXPECT_EQ(session().status().end, end);
  EXPECT_EQ(session().series().rows(), rows);

  advance(end.step - early.step);
  EXPECT_TRUE(state() == endState);
  EXPECT_EQ(valueOf(each.key).number(), each.value);
  EXPECT_EQ(session().series().rows(), rows);
  EXPECT_FALSE(session().hasEditsToLose());
}

INSTANTIATE_TEST_SUITE_P(
    Solvers, TimelineOfEachSolver,
    testing::Values(
        Case{"waves", waveScene, "wave.toml", kFrequency, 2e9, 60},
        Case{"water",
             [] {
               return "solver = 'sph'\n[domain]\nmin = [0, 0]\nmax = [1, 0.6]\nspacing = '5 cm'\n"
                      "[fluid]\nlevel = 0.3\n[[probe]]\nname = 'p'\nquantity = 'pressure'\nat = [0.5, 0.1]\n";
             },
             "tank.toml", "fluid.viscosity", 0.01, 20},
        Case{"maps",
             [] {
               return "solver = 'mapping'\n[room]\nmin = [0, 0, 0]\nmax = [4, 3, 2.5]\n"
                      "[camera]\nwidth = 40\n[map]\nvoxel = '20 cm'\n";
             },
             "room.toml", "map.range", 2, 4},
        Case{"reservoir", [] { return reservoir::benchFiveSpot(5, 5, 2, 360); }, "FLOOD.DATA", "well.P1.oil_rate", 1e-5,
             4}),
    [](const auto& each) { return each.param.solver; });

TEST_F(Timeline, AMarkNamesItsChangeAndAClickOnItGoesThere) {
  launchSteered();
  const QPoint mark = track().positionOf(track().landmarks().marks.front());
  EXPECT_THAT(toolTipAt(mark), HasSubstr("antenna: Frequency"));
  EXPECT_THAT(toolTipAt(track().positionOf(0.0)), HasSubstr("snapshot"));
  clickAt(mark + QPoint{3, 0});
  waitUntilAt(100);
  EXPECT_THAT(notice(Topic::Timeline), HasSubstr("branch"));
}

TEST_F(Timeline, KeysGoToStepsMarksAndEndsAndTheControlsShowWhatHeldThere) {
  launchSteered();
  int edits = 0;
  QObject::connect(&session(), &Session::edited, [&] { ++edits; });
  const auto shown = [&] { return find<QLineEdit>(kFrequency)->text().toStdString(); };
  for (int i = 0; i < 3; ++i) {
    QTest::keyClick(window().windowHandle(), Qt::Key_Comma);
  }
  waitUntilAt(197);
  press(Qt::Key_BracketLeft);
  waitUntilAt(100);
  press(Qt::Key_Home);
  waitUntilAt(0);
  EXPECT_EQ(shown(), "1.5 GHz");
  EXPECT_TRUE(session().hasEditsToLose());
  press(Qt::Key_BracketRight);
  waitUntilAt(100);
  press(Qt::Key_End);
  waitUntilAt(200);
  EXPECT_EQ(shown(), "2 GHz");
  EXPECT_EQ(label("timelineState"), "paused");

  track().setFocus();
  press(Qt::Key_Left);
  waitUntilAt(199);
  press({"Shift+Left"});
  waitFor("a tenth less", [&] { return now().step == 179 || now().step == 178; });  // The goal lies on a step.
  EXPECT_EQ(edits, 0);
}

TEST_F(Timeline, AChangeInThePastBranchesAndTheRestOfTheCourseGoes) {
  launchSteered();
  std::optional<Instant> branch;
  QObject::connect(&session(), &Session::branched, [&](const Instant& at) { branch = at; });
  clickAt(track().positionOf(now().time / 4));
  waitFor("an early moment", [&] { return !session().status().seeking && std::abs(now().step - 50) <= 1; });
  const Instant at = now();
  type(kFrequency, "1");
  waitFor("the branch", [&] { return branch == at && session().status().end == at; });
  EXPECT_EQ(session().series().samples().times.back(), at.time);
  advance(100);
  EXPECT_EQ(valueOf(kFrequency).number(), 1e9);
}

TEST_F(Timeline, ReplayMakesEachChangeAgainAndPausesAtTheEnd) {
  launchSteered();
  std::vector<double> frequencies;
  QObject::connect(&session(), &Session::retuned, [&] { frequencies.push_back(valueOf(kFrequency).number()); });
  click(find<QAbstractButton>("replayButton"));
  waitFor("the change", [&] { return frequencies.size() == 2; });
  waitUntilAt(200);
  EXPECT_THAT(frequencies, testing::ElementsAre(1.5e9, 2e9));
}

TEST_F(Timeline, TheMemoryForSnapshotsIsKeptToAndRemembered) {
  launchTo(10, options({"run.speed=1"}));
  EXPECT_GT(historyBudget(), 0);
  withDialog([&] { window().findChild<QAction*>("timelineMemory")->trigger(); },
             [&](QWidget&) { type("megabytes", "0"); });
  advance(200);
  waitFor("the snapshots to go", [&] { return session().runner().landmarks().snapshotBytes == 0; });
  EXPECT_EQ(historyBudget(), 0);
  view().setFocus();
  press(Qt::Key_Comma);
  waitUntilAt(209);
}

}  // namespace
}  // namespace fluxarium::gui
