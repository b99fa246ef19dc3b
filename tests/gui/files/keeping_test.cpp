#include <QAbstractButton>
#include <QMessageBox>
#include <QProcess>

#include "compute/saved/saved_run.h"
#include "compute/solvers.h"
#include "gui/files/autosave.h"
#include "gui/files/autosave_record.h"
#include "gui/text.h"
#include "tests/gui/window_test.h"
#include "tests/support/host_executor.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kFrequency = "source.antenna.frequency";

class Keeping : public WindowTest {
protected:
  fs::path runFile() const { return folder() / "run.flux"; }
  Autosave& autosave() { return window().files().autosave(); }
  void pressButton(const QString& button) { click(find<QAbstractButton>(button)); }

  static void answer(const std::function<void()>& trigger, QMessageBox::StandardButton button) {
    withDialog(trigger, [&](QWidget& box) { click(dynamic_cast<QMessageBox&>(box).button(button)); });
  }

  /// 50 steps at 1.5 GHz, and 50 at 2 GHz.
  void launchSteered(const LaunchOptions& asked) {
    launchTo(50, asked);
    type(kFrequency, "2");
    session().runSteps(50);
    waitUntilPausedAt(100);
  }

  void saveRun() {
    withDialog([&] { press({"Ctrl+Alt+S"}); }, [&](QWidget&) { type("fileNameEdit", fromPath(runFile())); });
    waitForNotice(Topic::Output, "Saved the run");
  }

  void waitForAutosave(std::int64_t step) {
    autosave().setRunInterval(std::chrono::milliseconds{10});
    waitFor("the autosave", [&] { return autosave().runSavedAt().value_or(Instant{}).step == step; });
    autosave().setRunInterval(std::chrono::hours{1});
  }

  /// Leaves the autosave as a crash would find it now.
  void crash() {
    const fs::path own = autosave().record().parent_path();
    fs::copy(own, folder() / "crashed");
    destroyWindow();
    EXPECT_FALSE(fs::exists(own));
    fs::remove(folder() / "crashed" / "lock");
    fs::rename(folder() / "crashed", own);
  }

  void waitForAutosavedText(const std::string& part) {
    const fs::path scene = autosave().record().parent_path() / "scene.toml";
    waitFor(part, [&] { return fs::exists(autosave().record()) && textOf(scene).find(part) != std::string::npos; });
  }

  static void start(QProcess& program, const QStringList& arguments) {
    const fs::path path = fs::read_symlink("/proc/self/exe").replace_filename("fluxarium");
    program.start(fromPath(path), arguments + QStringList{"--backend", "cpu", "--threads", "1"});
  }

  static int finish(QProcess& program) {
    waitFor("the program to end", [&] { return program.state() == QProcess::NotRunning; });
    return program.exitCode();
  }
};

TEST_F(Keeping, ASavedRunReachesThePlotsWholeAndCountsAsSavingItsEdits) {
  launchSteered(options());
  const Samples samples = session().series().samples();
  saveRun();
  EXPECT_EQ(toPath(SceneFiles::recent().constFirst()), fs::canonical(runFile()));
  Samples passedOn;
  QObject::connect(&session(), &Session::started, [&] { passedOn = {}; });
  QObject::connect(&session(), &Session::sampled, [&](const Samples& more) {
    passedOn.values.insert(passedOn.values.end(), more.values.begin(), more.values.end());
  });
  drop(sceneFile());  // A question about the edit would never be answered.
  waitFor("the plain scene", [&] { return valueOf(kFrequency).number() == 1.5e9 && session().isRunning(); });

  drop(runFile());
  waitFor("the run", [&] { return session().file() == runFile(); });
  waitUntilPausedAt(100);
  waitFor("its samples", [&] { return passedOn.values == samples.values; });
  EXPECT_EQ(valueOf(kFrequency).number(), 2e9);
  EXPECT_FALSE(window().isWindowModified());
  destroyWindow();
}

TEST_F(Keeping, ACutRunIsRefusedAndSaveOverwritesNeitherARunNorAPicture) {
  launchSteered(options());
  saveRun();
  const std::string bytes = test::readFile(runFile());
  test::writeFile(folder() / "cut.flux", bytes.substr(0, bytes.size() / 2));
  const std::uint64_t run = frame().runNumber;
  drop(folder() / "cut.flux");
  waitForNotice(Topic::SceneError, "cut.flux");
  EXPECT_TRUE(frame().runNumber == run && session().file() == sceneFile());

  drop(runFile());
  waitFor("the run", [&] { return session().file() == runFile(); });
  withDialog([&] { press({"Ctrl+S"}); }, [&](QWidget&) { type("fileNameEdit", fromPath(folder() / "new.PNG")); });
  EXPECT_THAT(notice(Topic::OutputError), HasSubstr(".toml"));
  EXPECT_FALSE(fs::exists(folder() / "new.PNG"));
  EXPECT_ANY_THROW(session().saveAs(runFile()));
  EXPECT_EQ(test::readFile(runFile()), bytes);
}

TEST_F(Keeping, TheCommandLineSavesAtItsGoalAndThenResumesOrReplays) {
  LaunchOptions asked = options();
  asked.save = runFile();
  launchSteered(asked);
  waitForNotice(Topic::Output, "step 50");
  press({"Ctrl+Q"});
  EXPECT_TRUE(window().files().finish(false));

  for (const auto& [replays, steps, end] : {std::tuple{false, 0, 100}, {false, 7, 107}, {true, 0, 100}}) {
    LaunchOptions again{.executor = makeCpuExecutor(1)};
    again.goal = steps > 0 ? std::optional{Goal{.steps = steps}} : std::nullopt;
    takeUp(inputOf(readSavedRun(runFile()), runFile(), replays), again);
    EXPECT_EQ(again.scene->find(kFrequency)->value.number(), replays ? 1.5e9 : 2e9);
    launch(again);
    waitUntilPausedAt(end);
    waitFor("every sample", [&] { return std::cmp_equal(session().series().rows(), end); });
    EXPECT_EQ(valueOf(kFrequency).number(), 2e9);
    EXPECT_FALSE(session().hasEditsToLose());
  }
}

TEST_F(Keeping, EditsToABuiltInSceneAreNotLostUnaskedButItsViewAndSpeedAre) {
  launchTo(1, {.scene = openScene("line_source"), .builtIn = true, .executor = makeCpuExecutor(1)});
  type("run.speed", "1 ns/s");
  session().edit({{"view.outlines", Value{false}}});
  press({"F5"});
  EXPECT_TRUE(valueOf("view.outlines").flag());

  type(kFrequency, "1.25");
  answer([&] { press({"F5"}); }, QMessageBox::Cancel);
  answer([&] { drop(sceneFile()); }, QMessageBox::Cancel);
  EXPECT_TRUE(session().file().empty() && valueOf(kFrequency).number() == 1.25e9);
  answer([&] { press({"Ctrl+Q"}); }, QMessageBox::Cancel);
  EXPECT_TRUE(window().isVisible());
  answer([&] { press({"Ctrl+Q"}); }, QMessageBox::Discard);
  EXPECT_FALSE(window().isVisible());
}

TEST_F(Keeping, AfterACrashTheRunAndLaterEditsAreOfferedUntilTheyAreRecovered) {
  launchSteered(options());
  waitForAutosave(100);
  type(kFrequency, "1.25");
  waitForAutosavedText("1.25 GHz");
  EXPECT_TRUE(findAutosaves().empty()) << "an open window's autosave is not another's to take";
  crash();

  launchTo(1);
  waitForNotice(Topic::Recovery, "unsaved edits and run of “Test wave”");
  pressButton("Later");
  launchTo(1);
  waitForNotice(Topic::Recovery, "Test wave");
  pressButton("Recover");
  waitUntilPausedAt(100);
  EXPECT_EQ(valueOf(kFrequency).number(), 1.25e9);
  EXPECT_EQ(session().series().rows(), 100);
  EXPECT_TRUE(window().isWindowModified());
  answer([&] { press({"Ctrl+Q"}); }, QMessageBox::Save);
  EXPECT_THAT(test::readFile(sceneFile()), testing::AllOf(HasSubstr("1.25 GHz"), HasSubstr("# fine enough")));
  destroyWindow();
  EXPECT_TRUE(findAutosaves().empty());
}

TEST_F(Keeping, EditsAreRecoveredThoughTheAutosavedRunIsDamaged) {
  launchSteered(options());
  waitForAutosave(100);
  waitForAutosavedText("2 GHz");
  fs::resize_file(runFileOf(autosave().record()), 1000);
  crash();
  launchTo(1);
  waitForNotice(Topic::Recovery, "Test wave");
  pressButton("Recover");
  waitForNotice(Topic::SceneWarnings, "without its run");
  EXPECT_EQ(valueOf(kFrequency).number(), 2e9);
}

TEST_F(Keeping, AnAutosaveThatCannotBeWrittenIsReported) {
  test::writeFile(folder() / "not a folder", "");
  const ScopedVariable data{"XDG_DATA_HOME", (folder() / "not a folder").c_str()};
  launchTo(1);
  type(kFrequency, "2");
  waitForNotice(Topic::Autosave, "not a folder");
}

TEST_F(Keeping, AfterAFaultOfTheDeviceItOffersToRelaunchFromTheAutosave) {
  const auto executor = std::make_shared<test::HostExecutor>();
  std::vector<std::string> arguments;
  LaunchOptions asked = options();
  asked.executor = executor;
  asked.launcher = [&](const std::vector<std::string>& given) {
    arguments = given;
    return true;
  };
  launchSteered(asked);
  waitForAutosave(100);
  session().runSteps(10);
  waitUntilPausedAt(110);
  type(kFrequency, "1.25");
  executor->faulty = true;
  session().run();
  waitForNotice(Topic::Fault, "illegal memory access");
  EXPECT_THAT(notice(Topic::Fault), HasSubstr("step 100"));
  pressButton("Relaunch on CPU");
  EXPECT_FALSE(window().isVisible());
  ASSERT_THAT(arguments, ElementsAre(autosave().record().string(), "--backend", "cpu"));
  destroyWindow();

  LaunchOptions again{.executor = makeCpuExecutor(1)};
  takeUp(readInput(arguments.front()), again);
  launch(again);
  waitUntilPausedAt(100);
  EXPECT_EQ(valueOf(kFrequency).number(), 1.25e9);
  EXPECT_TRUE(session().file() == sceneFile() && session().hasEditsToLose());
  EXPECT_EQ(notice(Topic::Recovery), "");
}

TEST_F(Keeping, WhenMemoryRunsOutThePlotsAndTheAutosaveStayAndTheWindowWorksOn) {
  const auto executor = std::make_shared<test::HostExecutor>();
  LaunchOptions asked = options();
  asked.executor = executor;
  launchSteered(asked);
  waitForAutosave(100);
  const Samples samples = session().series().samples();
  ASSERT_THAT(samples.times, testing::Not(testing::IsEmpty()));

  executor->mostAllocations = 0;
  session().reset();
  waitForNotice(Topic::SceneError, "out of memory");
  EXPECT_EQ(session().series().samples().values, samples.values);
  EXPECT_EQ(autosave().runSavedAt()->step, 100);

  executor->mostAllocations = 1'000'000;
  session().runSteps(10);
  waitUntilPausedAt(110);
}

TEST_F(Keeping, ASignalSavesTheRunAndAKilledProgramLeavesItsAutosaveToBeOffered) {
  QProcess program;
  const fs::path picture = folder() / "goal.png";
  start(program, {fromPath(sceneFile()), "--steps", "20", "--save", fromPath(runFile())});
  waitFor("the goal", [&] { return fs::remove(runFile()); });
  program.terminate();
  EXPECT_EQ(finish(program), 130);
  EXPECT_EQ(readSavedRun(runFile()).checkpoint.at.step, 20);
  ASSERT_EQ(findAutosaves().size(), 1);

  start(program, {fromPath(findAutosaves().front().record), "--screenshot", fromPath(picture), "--size", "160x120"});
  waitFor("the recovered run", [&] { return fs::exists(picture); });
  EXPECT_TRUE(findAutosaves().empty());
  program.kill();
  finish(program);

  launchTo(1);
  waitForNotice(Topic::Recovery, "run of “Test wave”");
  pressButton("Discard");
  waitFor("it to go", [&] { return fs::is_empty(autosave().record().parent_path().parent_path()); });
}

}  // namespace
}  // namespace fluxarium::gui
