#include <fmt/core.h>

#include <csignal>

#include "tests/app/command_line.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

class SavedCommandLine : public CommandLine {
protected:
  SavedCommandLine() {
    fs::copy("tests/compute/saved/samples", folder.path());
    fs::copy(folder / "FLOOD.DATA", folder / "copy.DATA");
    setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1);
  }

  /// Returns its messages.
  std::string succeed(const std::string& arguments) const {
    const Outcome outcome = run("run --threads 1 " + arguments);
    EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
    return outcome.err;
  }

  /// Every file but the summary, which gives the time taken.
  void expectSameFiles(const std::string& one, const std::string& other) const {
    ASSERT_TRUE(fs::exists(folder / one / "series.csv"));
    for (const auto& entry : fs::directory_iterator{folder / one}) {
      if (const fs::path name = entry.path().filename(); name != "summary.json") {
        EXPECT_TRUE(readFile(entry.path()) == readFile(folder / other / name)) << one << ", " << other << ": " << name;
      }
    }
  }

  /// What h5py prints, from Debian's own Python.
  std::string python(const std::string& script) const {
    writeFile(folder / "script.py", "import h5py\n" + script);
    const std::string command = "cd '" + folder.path().string() + "' && /usr/bin/python3 script.py >printed";
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    return readFile(folder / "printed");
  }
};

struct Case {
  const char* name;
  const char* input;
  int steps;
  const char* live;     ///< An assignment that changes the results, and can be made as it runs.
  const char* fixed;    ///< One that cannot.
  const char* endless;  ///< Options with which it goes on for long.
  const char* every;    ///< A few steps.
  int signal = SIGINT;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): it is how GoogleTest gives a fixture parameters.
class EachSolver : public SavedCommandLine, public testing::WithParamInterface<Case> {
protected:
  /// The options that write everything to the folder `out`.
  static std::string to(const std::string& out) { return fmt::format(" --out {0} --export {0}/state.vtkhdf", out); }
  static std::string steps(int multiple) { return fmt::format(" --steps {}", multiple * GetParam().steps); }
  static std::string input() { return GetParam().input; }
};

TEST_P(EachSolver, ResumingGivesTheFilesOfARunThatNeverStopped) {
  const std::string every = fmt::format(" --export-every {}", GetParam().every);
  succeed(input() + steps(3) + to("whole") + every);
  succeed(input() + steps(1) + to("parts") + every + " --save a.flux");
  succeed("a.flux" + steps(1) + to("parts") + every + " --save a.flux");
  EXPECT_THAT(succeed("a.flux" + steps(1) + to("parts") + every), HasSubstr("Resuming a.flux at step"));
  expectSameFiles("whole", "parts");
  EXPECT_EQ(summaryIn("parts")["steps"], 3 * GetParam().steps);

  succeed(input() + steps(3) + to("plain"));
  expectSameFiles("plain", "whole");
  const json index = json::parse(readFile(folder / "whole/state.vtkhdf.series"));
  EXPECT_EQ(index["file-series-version"], "1.0");
  ASSERT_GE(index["files"].size(), 3U);
  EXPECT_EQ(index["files"][0], (json{{"name", "state_00000.vtkhdf"}, {"time", 0}}));
  EXPECT_LT(index["files"][1]["time"], index["files"][2]["time"]);
  EXPECT_NE(readFile(folder / "whole/state_00001.vtkhdf"), readFile(folder / "whole/state_00002.vtkhdf"));
}

TEST_P(EachSolver, AReplayMakesEachChangeAtItsStep) {
  succeed(input() + steps(1) + " --save a.flux");
  succeed("a.flux" + steps(2) + to("unchanged"));
  succeed("a.flux" + steps(2) + to("steered") + " --save b.flux --set " + GetParam().live);
  succeed("b.flux --replay" + to("replayed"));
  EXPECT_NE(readFile(folder / "steered/series.csv"), readFile(folder / "unchanged/series.csv"));
  for (const std::string file : {"series.csv", "state.vtkhdf"}) {
    EXPECT_TRUE(readFile(folder / "replayed" / file) == readFile(folder / "steered" / file)) << file;
  }

  succeed("b.flux --replay --steps 1 --save c.flux");
  succeed(fmt::format("c.flux --steps {}", 3 * GetParam().steps - 1) + to("finished"));
  EXPECT_EQ(lines("finished/series.csv"), lines("steered/series.csv"));

  const Outcome refused = run(fmt::format("run b.flux --steps 1 --set {}", GetParam().fixed));
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr(GetParam().fixed), HasSubstr("--replay")));
}

TEST_P(EachSolver, AnInterruptLosesNothing) {
  const std::string scene = input() + ' ' + GetParam().endless;
  const pid_t process =
      start("run --threads 1 --save a.flux --until 1000day --export-every 1e-15 " + scene + to("cut"));
  awaitFile("cut/state_00002.vtkhdf");
  kill(process, GetParam().signal);
  ASSERT_EQ(finish(process).status, 130);

  const int done = summaryIn("cut")["steps"];
  const json files = json::parse(readFile(folder / "cut/state.vtkhdf.series"))["files"];
  const int atTimeZero = input() == "map.toml" ? 1 : 0;  // A map's first frame takes no time.
  ASSERT_EQ(std::ssize(files), 1 + done - atTimeZero);
  EXPECT_TRUE(readFile(folder / "cut" / files.back()["name"]) == readFile(folder / "cut/state.vtkhdf"));
  succeed("a.flux --steps 3" + to("resumed"));
  succeed(fmt::format("{} --steps {}", scene, done + 3) + to("whole"));
  for (const std::string file : {"series.csv", "state.vtkhdf"}) {
    EXPECT_TRUE(readFile(folder / "resumed" / file) == readFile(folder / "whole" / file)) << file;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Saved, EachSolver,
    testing::Values(Case{"waves", "waves.toml", 40, "source.antenna.frequency=2.2GHz", "domain.cell=2cm", "", "0.5ns"},
                    Case{"water", "water.toml", 20, "fluid.viscosity=0.01", "fluid.density=900", "", "5ms", SIGTERM},
                    Case{"map", "map.toml", 3, "camera.field_of_view=50deg", "map.voxel=30cm", "", "0.15s"},
                    Case{"reservoir", "FLOOD.DATA", 6, "well.NEW={kind=producer,cell=[1,4],min_pressure=190bar}",
                         "input.path=copy.DATA", "--set numerics.max_step=1s", "60day", SIGTERM}),
    [](const auto& each) { return each.param.name; });

TEST_F(SavedCommandLine, WithNoGoalItGoesOnToTheEndOfItsSceneAndThenSaysSo) {
  succeed("waves.toml --set run.until=1ns --steps 5 --save a.flux");
  succeed("a.flux --save a.flux --out .");
  EXPECT_EQ(summaryIn()["steps"], 60);
  EXPECT_THAT(succeed("a.flux --out ."), HasSubstr("already got that far"));
  EXPECT_EQ(lines("series.csv").size(), 61U);
}

TEST_F(SavedCommandLine, ADecksUntilEndsAStepButNotTheSavedRun) {
  succeed("FLOOD.DATA --until 45day --save a.flux");
  succeed("a.flux --until 100day --save a.flux --out steered");
  EXPECT_THAT(lines("steered/series.csv"), ElementsAre(StartsWith("TIME"), StartsWith("30,"), StartsWith("45,"),
                                                       StartsWith("60,"), StartsWith("90,"), StartsWith("100,")));
  succeed("a.flux --replay --out replayed");
  EXPECT_EQ(lines("replayed/series.csv"), lines("steered/series.csv"));
  succeed("a.flux --replay --until 110day --out .");
  EXPECT_EQ(summaryIn()["time"], 110 * 86400);
  succeed("a.flux --out .");
  EXPECT_EQ(summaryIn()["time"], 1200 * 86400);
}

TEST_F(SavedCommandLine, AFinerReplayMakesEachChangeAtItsTimeAndIsFilmed) {
  succeed("waves.toml --steps 30 --save a.flux");
  succeed("a.flux --steps 30 --set source.antenna.frequency=3GHz --save a.flux");
  succeed("waves.toml --steps 60 --set domain.cell=5mm --save fine.flux");
  succeed("fine.flux --steps 60 --set source.antenna.frequency=3GHz --out expected");

  succeed("a.flux --replay --set domain.cell=5mm --out . --record f.png --record-every 0.5ns --size 320x200");

  EXPECT_EQ(lines("series.csv"), lines("expected/series.csv"));
  EXPECT_EQ(QImage{QString::fromStdString(folder / "f_00002.png")}.size(), QSize(320, 200));
  EXPECT_FALSE(fs::exists(folder / "f_00003.png"));
}

TEST_F(SavedCommandLine, ARunThatBlowsUpIsSavedWoundBackAndCanBeMended) {
  succeed("water.toml --steps 20 --save a.flux");
  succeed("a.flux --steps 20 --set sph.time_step=0.2ms --out expected");
  const Outcome outcome = run("run a.flux --until 100s --set sph.time_step=20ms --save a.flux");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("wound back to step 20"));

  succeed("a.flux --steps 20 --set sph.time_step=0.2ms --out .");
  EXPECT_EQ(lines("series.csv"), lines("expected/series.csv"));

  EXPECT_EQ(run("run water.toml --until 100s --set sph.time_step=20ms --save b.flux --out blown").status, 1);
  EXPECT_EQ(run("run b.flux --until 100s --out again").status, 1);
  EXPECT_EQ(lines("again/series.csv"), lines("blown/series.csv"));
}

TEST_F(SavedCommandLine, H5pyReadsItAndAnEditThroughH5pyIsRefused) {
  succeed("waves.toml --steps 3 --set domain.pml_cells=7 --save a.flux");
  succeed("a.flux --steps 2 --set source.antenna.frequency=2GHz --save a.flux");
  EXPECT_EQ(python(R"(f = h5py.File("a.flux")
text = lambda name: f[name].asstr()[()]
print(f.attrs["format"][0], "pml_cells = 7" in text("scene/text"), *text("series/name"), len(f["series/time"]))
print(*f["log/step"], *text("log/edits/key"), *text("log/edits/value"), len(f["state"]) > 0))"),
            "1 True behind 5\n3 source.antenna.frequency \"2GHz\" True\n");

  python(R"(with h5py.File("a.flux", "r+") as f: f["log/step"][0] = 2)");
  const Outcome outcome = run("run a.flux --steps 1 --out o");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.flux has been"), HasSubstr("altered")));
  EXPECT_FALSE(fs::exists(folder / "o"));
}

TEST_F(SavedCommandLine, AWavesImageHoldsItsFieldInEachLayer) {
  succeed("waves.toml --steps 30 --export a.vtkhdf --export a.npy");
  EXPECT_EQ(python(R"(import numpy
image, field = h5py.File("a.vtkhdf")["VTKHDF"], numpy.load("a.npy")
print(*image.attrs["WholeExtent"], image.attrs["Spacing"][0], field.any(), (image["PointData/Ez"][:] == field).all()))"),
            "0 47 0 39 0 1 0.01 True True\n");
}

TEST_F(SavedCommandLine, BadUseIsRefusedBeforeTheRun) {
  writeFile(folder / "cut.flux", readFile("tests/compute/saved/samples/1/waves.flux").substr(0, 9000));
  fs::copy(folder / "waves.toml", folder / "scene.flux");
  fs::create_directory(folder / "e.npy.series");
  const std::vector<std::string> before = files();
  for (const auto& [arguments, cause] : {std::pair{"run cut.flux", "cut.flux is cut short"},
                                         {"run scene.flux", "not a saved run"},
                                         {"run none.flux", "cannot read none.flux"},
                                         {"run lens --replay", "--replay needs a saved run"},
                                         {"run lens --save nowhere/a.flux", "nowhere does not exist"},
                                         {"run lens --save a.h5", "must end in .flux"},
                                         {"run lens --export-every 1ns", "--export state.vtkhdf"},
                                         {"run lens --export-every 0 --export e.txt", "greater than zero"},
                                         {"run lens --export-every 1ns --export e.npy", "e.npy.series"}}) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
  }
  EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace fluxarium
