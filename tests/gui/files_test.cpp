#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QMessageBox>
#include <QProcess>

#include <csignal>
#include <thread>

#include "compute/run/solver.h"
#include "compute/solvers.h"
#include "gui/pictures/captures.h"
#include "gui/text.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* kFrequency = "source.antenna.frequency";

std::vector<fs::path> filesIn(const fs::path& folder) {
  std::vector<fs::path> files{fs::directory_iterator{folder}, fs::directory_iterator{}};
  std::ranges::sort(files);
  return files;
}

std::vector<QImage> decode(const fs::path& video, QSize size) {
  QProcess ffmpeg;
  ffmpeg.start("ffmpeg", {"-v", "error", "-i", fromPath(video), "-f", "rawvideo", "-pix_fmt", "bgra", "-"});
  ffmpeg.waitForFinished(-1);
  EXPECT_EQ(ffmpeg.readAllStandardError().toStdString(), "");
  const QByteArray bytes = ffmpeg.readAllStandardOutput();
  const qsizetype frameBytes = qsizetype{4} * size.width() * size.height();
  EXPECT_EQ(bytes.size() % frameBytes, 0);
  std::vector<QImage> frames;
  for (qsizetype at = 0; at + frameBytes <= bytes.size(); at += frameBytes) {
    std::memcpy(frames.emplace_back(size, QImage::Format_RGB32).bits(), bytes.data() + at, frameBytes);
  }
  return frames;
}

class Files : public WindowTest {
protected:
  static void answer(const std::function<void()>& trigger, QMessageBox::StandardButton button) {
    withDialog(trigger, [&](QWidget& box) { click(dynamic_cast<QMessageBox&>(box).button(button)); });
  }
  void waitForFrames(std::int64_t count) {
    waitFor("recorded frames", [&] { return window().captures().framesRecorded() >= count; });
  }
};

TEST_F(Files, ABadSceneThatIsDroppedLeavesTheRunAloneAndAGoodOneReplacesIt) {
  launch();
  const std::uint64_t run = frame().runNumber;
  test::writeFile(folder() / "bad.toml", "format = 1\nsolver = \"fdtd\"\n[domain]\ncel = 1\n");
  drop(folder() / "bad.toml");
  waitForNotice(Topic::SceneError, "bad.toml:4");
  waitForSteps(20);
  EXPECT_EQ(frame().runNumber, run);
  EXPECT_EQ(session().file(), sceneFile());

  test::writeFile(folder() / "good.toml", toQt(waveScene()).replace("Test wave", "Another").toStdString());
  drop(folder() / "good.toml");
  waitFor("the other scene", [&] { return frame().title == "Another"; });
  EXPECT_THAT(window().windowTitle().toStdString(), HasSubstr("good.toml"));
  EXPECT_EQ(notice(Topic::SceneError), "");
}

TEST_F(Files, ASceneThatWillNotFitDoesNotTakeOverTheNameOfTheRunningOne) {
  launch();
  test::writeFile(folder() / "huge.toml", toQt(waveScene()).replace("1 cm", "10 um").toStdString());
  drop(folder() / "huge.toml");
  waitForNotice(Topic::SceneError, "memory");
  EXPECT_EQ(session().file(), sceneFile());
  EXPECT_EQ(valueOf("domain.cell").number(), 0.01);
}

TEST_F(Files, ASavedSceneReadsWellAndReopensTheSame) {
  launchTo(10);
  type(kFrequency, "2");
  choose("detail", "× 2");
  EXPECT_TRUE(window().isWindowModified());
  press({"Ctrl+S"});
  EXPECT_FALSE(window().isWindowModified());
  EXPECT_THAT(test::readFile(sceneFile()), testing::AllOf(HasSubstr("frequency = \"2 GHz\""),
                                                          HasSubstr("cell = \"5 mm\""), HasSubstr("# fine enough")));
  launchTo(10);
  EXPECT_EQ(find<QLineEdit>(kFrequency)->text().toStdString(), "2 GHz");
  EXPECT_THAT(label("resolution"), HasSubstr("480 × 480"));
}

TEST_F(Files, EditsToAFileAreNotLostUnasked) {
  launchTo(10);
  type(kFrequency, "2");
  answer([&] { press({"Ctrl+Q"}); }, QMessageBox::Cancel);
  EXPECT_TRUE(window().isVisible());
  answer([&] { press({"F5"}); }, QMessageBox::Discard);
  EXPECT_EQ(valueOf(kFrequency).number(), 1.5e9);

  type(kFrequency, "1");
  answer([&] { press({"Ctrl+Q"}); }, QMessageBox::Save);
  EXPECT_FALSE(window().isVisible());
  EXPECT_THAT(test::readFile(sceneFile()), HasSubstr("\"1 GHz\""));
}

TEST_F(Files, SavingAsksBeforeItOverwritesAnotherProgramsChanges) {
  launchTo(10);
  type(kFrequency, "2");
  test::writeFile(sceneFile(), waveScene() + "# from an editor\n");
  answer([&] { press({"Ctrl+S"}); }, QMessageBox::Cancel);
  EXPECT_THAT(test::readFile(sceneFile()), HasSubstr("from an editor"));
  answer([&] { press({"Ctrl+S"}); }, QMessageBox::Discard);
  EXPECT_THAT(test::readFile(sceneFile()), HasSubstr("\"2 GHz\""));
  EXPECT_FALSE(session().fileChangedOutside());
}

TEST_F(Files, AValueThatIsStillBeingTypedIsSaved) {
  launchTo(10);
  type(kFrequency, "2.5", false);
  press({"Ctrl+S"});
  EXPECT_THAT(test::readFile(sceneFile()), HasSubstr("\"2.5 GHz\""));
}

TEST_F(Files, NumberedPicturesAreNotReplacedUnasked) {
  launchTo(10);
  test::writeFile(folder() / "old_00000.png", "older");
  withDialog([&] { press({"Shift+F9"}); },
             [&](QWidget& dialog) {
               answer([&] { type("path", fromPath(folder() / "old.png")); }, QMessageBox::No);
               dialog.close();
             });
  EXPECT_EQ(test::readFile(folder() / "old_00000.png"), "older");
}

TEST_F(Files, AFailedSaveKeepsTheWindowAndItsEdits) {
  launchTo(10);
  type(kFrequency, "2");
  fs::remove(sceneFile());
  fs::create_directory(sceneFile());
  answer([&] { press({"Ctrl+Q"}); }, QMessageBox::Save);
  EXPECT_TRUE(window().isVisible());
  EXPECT_TRUE(window().isWindowModified());
  EXPECT_THAT(notice(Topic::OutputError), HasSubstr("wave.toml"));
}

TEST_F(Files, TheGalleryOpensEveryBuiltInSceneUnaskedAndSaveAsksForAName) {
  launch({.scene = openScene("line_source"), .builtIn = true, .showGallery = true, .executor = makeCpuExecutor(1)});
  for (const BuiltInScene& scene : builtInScenes()) {
    const std::uint64_t run = frame().runNumber;
    type("run.speed", "1 ns/s");
    if (!find<QAbstractButton>(toQt(scene.name))->isVisible()) {
      press({"Ctrl+G"});
    }
    click(find<QAbstractButton>(toQt(scene.solver->name)));
    click(find<QAbstractButton>(toQt(scene.name)));
    waitFor(scene.name, [&] { return frame().runNumber != run && frame().title == scene.title; });
    EXPECT_TRUE(find<QAbstractButton>(toQt(scene.name))->isChecked());
    EXPECT_EQ(notice(Topic::SceneWarnings), "") << scene.name;
  }
  withDialog([&] { press({"Ctrl+S"}); }, [&](QWidget&) { type("fileNameEdit", fromPath(folder() / "mine")); });
  EXPECT_EQ(openScene((folder() / "mine.toml").string())->title, builtInScenes().back().title);
}

TEST_F(Files, F12SavesWhatTheViewShowsUnderAFreshNameEachTime) {
  launchTo(300);
  turnWheel(&view(), view().rect().center(), 2);
  picture();  // A screenshot taken while the colours are still easing shows them so.
  press({"F12"});
  press({"F12"});
  waitForNotice(Topic::Output, (folder() / "Pictures" / "test-wave-").string());
  ASSERT_TRUE(window().captures().finishAll());
  const auto files = filesIn(folder() / "Pictures");
  ASSERT_EQ(files.size(), 2);
  EXPECT_LT(meanDifference(QImage{fromPath(files.front())}, picture()), 0.1);
}

TEST_F(Files, AScreenshotHasTheSizeAskedForAndABadNameIsExplained) {
  launchTo(300);
  withDialog([&] { press({"Shift+F12"}); },
             [&](QWidget& dialog) {
               type("width", "1501", false);
               type("height", "903", false);
               type("path", fromPath(folder() / "wave.xyz"));
               EXPECT_TRUE(dialog.isVisible());
               EXPECT_THAT(label("problem"), HasSubstr(".png"));
               type("path", fromPath(folder() / "wave.png"));
             });
  waitForNotice(Topic::Output, "wave.png");
  EXPECT_EQ(QImage{fromPath(folder() / "wave.png")}.size(), QSize(1501, 903));
}

TEST_F(Files, ThePictureCanBeCopiedToTheClipboard) {
  launchTo(300);
  const QImage shown = picture();
  press({"Ctrl+Shift+C"});
  waitForNotice(Topic::Output, "clipboard");
  EXPECT_LT(meanDifference(QApplication::clipboard()->image(), shown), 0.1);
}

TEST_F(Files, TheCommandLinesRecordingAndScreenshotEndAtTheEndOfTheScene) {
  LaunchOptions asked = options();
  asked.screenshot = folder() / "end.png";
  asked.record = folder() / "film" / "wave.png";
  asked.size = {320, 240};
  asked.recordEvery = 0.25e-9;
  fs::create_directory(folder() / "film");
  launch(asked);
  waitFor("the screenshot", [&] { return fs::exists(asked.screenshot); });
  ASSERT_TRUE(window().captures().finishAll());

  EXPECT_NEAR(session().status().time, 2e-9, 2e-11);  // One step is 17 ps.
  EXPECT_TRUE(window().isVisible());
  EXPECT_EQ(QImage{fromPath(asked.screenshot)}.size(), QSize(320, 240));
  EXPECT_EQ(filesIn(folder() / "film").size(), 9);
}

TEST_F(Files, ARecordingHasAFrameForEachIntervalAndItsSettingsAreRemembered) {
  if (!hasFfmpeg()) {
    GTEST_SKIP() << "ffmpeg is not installed";
  }
  launchTo(100);
  withDialog([&] { press({"Shift+F9"}); },
             [&](QWidget&) {
               type("width", "320", false);
               type("height", "240", false);
               type("interval", "0.1 ns", false);
               type("path", fromPath(folder() / "wave.mp4"));
             });
  session().runSteps(123);  // 2.05 ns
  waitUntilPausedAt(223);
  waitFor("the indicator", [&] { return label("recording") == "● Recording: 21 frames"; });
  press({"F9"});
  waitForNotice(Topic::Output, "Recorded 21 frames");
  const std::vector<QImage> frames = decode(folder() / "wave.mp4", {320, 240});
  ASSERT_EQ(frames.size(), 21);
  for (std::size_t i = 1; i < frames.size(); ++i) {
    EXPECT_GT(meanDifference(frames[i - 1], frames[i]), 0.2) << "frame " << i;
  }

  press({"F9"});
  waitForFrames(1);
  press({"F9"});
  waitForNotice(Topic::Output, "Videos");
  EXPECT_EQ(decode(filesIn(folder() / "Videos").at(0), {320, 240}).size(), 1);
}

TEST_F(Files, WithNoFfmpegF9RecordsPicturesAndSaysWhy) {
  const ScopedVariable path{"PATH", folder().path().c_str()};
  launch();
  press({"F9"});
  EXPECT_THAT(notice(Topic::Output), HasSubstr("ffmpeg"));
  waitForFrames(3);
  press({"F9"});
  waitForNotice(Topic::Output, "numbered pictures in");
  const auto pictures = filesIn(filesIn(folder() / "Videos").at(0));
  ASSERT_GE(pictures.size(), 3);
  EXPECT_EQ(QImage{fromPath(pictures.back())}.size(), picture().size());
}

TEST_F(Files, ARecordingThatFailsSaysSoAndTheRunGoesOn) {
  LaunchOptions asked = options();
  asked.record = folder() / "film" / "wave.png";
  asked.goal = Goal{};
  fs::create_directory(folder() / "film");
  launch(asked);
  waitForFrames(2);
  fs::rename(folder() / "film", folder() / "moved");
  waitForNotice(Topic::OutputError, "film");
  EXPECT_FALSE(window().captures().isRecording());
  waitForSteps(100);
}

TEST_F(Files, OpeningAnotherSceneEndsTheRecording) {
  LaunchOptions asked = options();
  asked.record = folder() / "wave.png";
  asked.goal = Goal{};
  launch(asked);
  waitForFrames(2);
  drop(sceneFile());
  waitForNotice(Topic::Output, "Recorded");
  EXPECT_FALSE(window().captures().isRecording());
}

TEST_F(Files, ClosingWhileRecordingCompletesTheVideo) {
  if (!hasFfmpeg()) {
    GTEST_SKIP() << "ffmpeg is not installed";
  }
  LaunchOptions asked = options();
  asked.record = folder() / "wave.mp4";
  asked.size = {320, 240};
  asked.goal = Goal{};
  launch(asked);
  waitForFrames(5);
  const std::int64_t frames = window().captures().framesRecorded();
  press({"Ctrl+Q"});
  EXPECT_FALSE(window().isVisible());
  EXPECT_GE(decode(asked.record, {320, 240}).size(), frames);
}

TEST_F(Files, ClosingWhileRunningAndTypingFreesTheSolver) {
  const LaunchOptions asked = options();
  launch(asked);
  type("run.speed", "maximum");
  type(kFrequency, "2", false);
  waitForSteps(100);
  EXPECT_GT(asked.executor->usedBytes(), 0);
  destroyWindow();
  EXPECT_EQ(asked.executor->usedBytes(), 0);
}

/// runWindow makes the QApplication, so each of these runs in a process of its own.
class LaunchDeathTest : public testing::Test {
protected:
  void SetUp() override { GTEST_FLAG_SET(death_test_style, "threadsafe"); }

  static LaunchOptions options() {
    return {.scene = openScene("line_source"), .builtIn = true, .executor = makeCpuExecutor(1)};
  }

  static int recordUntil(int signal) {
    const test::TemporaryFolder folder;
    qputenv("XDG_CONFIG_HOME", folder.path().c_str());
    qputenv("XDG_DATA_HOME", folder.path().c_str());
    LaunchOptions asked = options();
    asked.record = folder / "wave%d.png";
    asked.size = {160, 120};
    asked.goal = Goal{};
    const std::jthread sender{[&](const std::stop_token& stop) {
      while (!stop.stop_requested() && !fs::exists(folder / "wave2.png")) {
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
      }
      std::raise(signal);
    }};
    return runWindow(asked);
  }
};

TEST_F(LaunchDeathTest, ASignalFinishesTheRecordingAndGivesStatus130) {
  if (qEnvironmentVariableIsEmpty("DISPLAY")) {
    GTEST_SKIP() << "DISPLAY is not set; scripts/test provides one";
  }
  EXPECT_EXIT(std::_Exit(recordUntil(SIGINT)), testing::ExitedWithCode(130), "Recorded [0-9]+ frames");
  EXPECT_EXIT(std::_Exit(recordUntil(SIGTERM)), testing::ExitedWithCode(130), "Recorded [0-9]+ frames");
}

TEST_F(LaunchDeathTest, WithNoDisplayTheErrorNamesTheWayToRunWithoutOne) {
  const ScopedVariable x11{"DISPLAY", ""};
  const ScopedVariable wayland{"WAYLAND_DISPLAY", ""};
  const ScopedVariable platform{"QT_QPA_PLATFORM", ""};
  EXPECT_THAT([] { runWindow(options()); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("fluxarium run")));

  const ScopedVariable unreachable{"QT_QPA_PLATFORM", "xcb"};
  EXPECT_EXIT(runWindow(options()), testing::ExitedWithCode(1), "cannot open a window.*fluxarium run");
}

}  // namespace
}  // namespace fluxarium::gui
