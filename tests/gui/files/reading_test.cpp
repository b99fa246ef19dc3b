#include <QAbstractButton>
#include <QApplication>
#include <QProgressBar>
#include <QTest>

#include "compute/io/atomic_file.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/run/simulation.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/text.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kFrequency = "source.antenna.frequency";

/// Reports half of `stage` done, until it is cancelled.
[[noreturn]] void dawdle(const char* stage) {
  for (;;) {
    reportProgress(stage, 0.5);
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
  }
}

class EndlessModel final : public Model {
public:
  Footprint footprint(Backend /*backend*/, const StartOptions& /*options*/) const override { return {}; }
  void requireExportFormat(const std::filesystem::path& /*path*/) const override {}
  std::unique_ptr<Simulation> start(Executor& /*executor*/, const StartOptions& /*options*/) const override {
    dawdle("Laying out particles");
  }
};

class Reading : public WindowTest {
protected:
  /// By rename, as most editors do.
  void editOutside(const char* from, const char* to) const {
    writeAtomically(sceneFile(), toQt(waveScene()).replace(from, to).toStdString());
  }

  void waitForFrequency(double hertz) {
    waitFor("the frequency", [&] { return valueOf(kFrequency).number() == hertz; });
  }

  double shareShown() {
    for (const QProgressBar* bar : window().notices().findChildren<QProgressBar*>()) {
      if (bar->isVisible()) {
        return static_cast<double>(bar->value()) / bar->maximum();
      }
    }
    return -1;
  }
};

TEST_F(Reading, AnOutsideEditIsTakenUpLiveIfItCanBeAndKeepsWhatWasSetOnTop) {
  launchTo(50, options({"object.slab.material.permittivity=3"}));
  session().edit({{"view.outlines", Value{false}}});
  const std::uint64_t run = frame().runNumber;
  editOutside("1.5 GHz", "2 GHz");
  waitForFrequency(2e9);
  session().runSteps(10);
  waitUntilPausedAt(60);
  EXPECT_EQ(frame().runNumber, run);
  EXPECT_EQ(valueOf("object.slab.material.permittivity").number(), 3);
  EXPECT_FALSE(valueOf("view.outlines").flag() || session().hasEditsToLose());

  test::writeFile(sceneFile(), toQt(waveScene()).replace("1 cm", "2 cm").toStdString());
  waitFor("a new run", [&] { return frame().runNumber != run; });
  EXPECT_EQ(valueOf("domain.cell").number(), 0.02);
}

TEST_F(Reading, ABrokenEditShowsItsLineAndLeavesTheRunAloneUntilItIsMended) {
  launch();
  const std::uint64_t run = frame().runNumber;
  for (const char* mended : {"1.5 GHz", "2 GHz"}) {
    editOutside("cell =", "cel =");
    waitForNotice(Topic::SceneError, "wave.toml:8");
    waitForSteps(10);
    editOutside("1.5 GHz", mended);
    waitFor("the error to go", [&] { return notice(Topic::SceneError).empty(); });
  }
  EXPECT_EQ(valueOf(kFrequency).number(), 2e9);
  EXPECT_EQ(frame().runNumber, run);
}

TEST_F(Reading, WithEditsOnBothSidesTheUserChoosesAndOurOwnSaveIsNoOutsideEdit) {
  launchTo(10);
  type(kFrequency, "2");
  press({"Ctrl+S"});
  type(kFrequency, "1");
  QTest::qWait(600);  // Three looks at the file.
  EXPECT_EQ(notice(Topic::OutsideEdit), "");

  editOutside("1.5 GHz", "2.5 GHz");
  waitForNotice(Topic::OutsideEdit, "wave.toml");
  click(find<QAbstractButton>("Keep Mine"));
  EXPECT_EQ(valueOf(kFrequency).number(), 1e9);
  EXPECT_TRUE(session().fileChangedOutside());

  editOutside("1.5 GHz", "1.25 GHz");
  waitForNotice(Topic::OutsideEdit, "wave.toml");
  click(find<QAbstractButton>("Reload"));
  waitForFrequency(1.25e9);
  EXPECT_FALSE(window().isWindowModified());
}

TEST_F(Reading, ADeckThatIsEditedOutsideIsReadAgainWithTheWindowsEdits) {
  const std::filesystem::path deck = folder() / "FLOOD.DATA";
  test::writeFile(deck, reservoir::benchFiveSpot(5, 5, 2, 360));
  launchTo(1, {.scene = openScene(deck.string()), .executor = makeCpuExecutor(1)});
  session().edit({{"well.P1.oil_rate", Value{1e-5}}});
  test::writeFile(deck, reservoir::benchFiveSpot(5, 5, 2, 720));
  waitForNotice(Topic::Output, "Reloaded FLOOD.DATA");
  EXPECT_EQ(session().scene()->model->endTime(), 720 * 86400.0);
  EXPECT_EQ(valueOf("well.P1.oil_rate").number(), 1e-5);
}

TEST_F(Reading, ALongReadShowsItsStageAndCancelStopsIt) {
  launch();
  session().loader().start(
      "Reading…", []() -> Input { dawdle("Reading GRID.INC"); }, [](const Input&) {});
  waitForNotice(Topic::Reading, "GRID.INC");
  EXPECT_EQ(shareShown(), 0.5);
  click(find<QAbstractButton>("Cancel"));
  waitFor("the reader to stop", [] { return !SceneLoader::hasThreads(); });
  waitForSteps(10);
  EXPECT_EQ(notice(Topic::Reading) + notice(Topic::SceneError), "");
}

TEST_F(Reading, ALongStartShowsItsStageAndEscapeGoesBackToTheOldRun) {
  launch();
  const std::uint64_t run = frame().runNumber;
  const auto slow = std::make_shared<Scene>(*session().scene());
  slow->model = std::make_shared<EndlessModel>();
  session().open(slow, {});
  waitForNotice(Topic::Reading, "Laying out particles");
  EXPECT_EQ(shareShown(), 0.5);
  press(Qt::Key_Escape);
  waitFor("the old scene", [&] { return session().file() == sceneFile(); });
  waitForSteps(10);
  EXPECT_EQ(frame().runNumber, run);
  EXPECT_EQ(notice(Topic::SceneError), "");
}

/// runWindow makes the QApplication, so each of these runs in a process of its own.
class OpeningDeathTest : public testing::Test {
protected:
  void SetUp() override {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    if (qEnvironmentVariableIsEmpty("DISPLAY")) {
      GTEST_SKIP() << "DISPLAY is not set; scripts/test provides one";
    }
  }

  /// From the reading thread: calls `task` with the opening window, once that shows.
  static void withOpeningWindow(const std::function<void(QWidget&)>& task) {
    for (bool done = false; !done; std::this_thread::sleep_for(std::chrono::milliseconds{20})) {
      if (!QApplication::startingUp()) {
        const auto look = [&] {
          if (QWidget* shown = QApplication::activeModalWidget()) {
            task(*shown);
            done = true;
          }
        };
        QMetaObject::invokeMethod(qApp, look, Qt::BlockingQueuedConnection);
      }
    }
  }
};

TEST_F(OpeningDeathTest, ASlowInputHasAWindowAtOnceInWhichItCanBeCancelled) {
  const auto prepare = []() -> LaunchOptions {
    withOpeningWindow([](QWidget& shown) {
      std::fputs(qPrintable(shown.windowTitle()), stderr);
      QTest::mouseClick(shown.findChild<QAbstractButton*>(), Qt::LeftButton);
    });
    dawdle("Reading GRID.INC");
  };
  EXPECT_EXIT(std::_Exit(runWindow("decks/BIG.DATA", prepare)), testing::ExitedWithCode(130), "Opening BIG.DATA");
}

TEST_F(OpeningDeathTest, ASlowInputThatProvesFaultyIsStillBadInput) {
  const auto status = [] {
    try {
      return runWindow("BIG.DATA", []() -> LaunchOptions {
        withOpeningWindow([](QWidget&) {});
        throw InputError{"no grid"};
      });
    } catch (const InputError&) {
      return 2;
    }
  };
  EXPECT_EXIT(std::_Exit(status()), testing::ExitedWithCode(2), "");
}

}  // namespace
}  // namespace fluxarium::gui
