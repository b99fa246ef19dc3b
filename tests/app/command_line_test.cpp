#include "tests/app/command_line.h"

#include <csignal>
#include <cstring>

namespace fluxarium {
namespace {

constexpr const char* kSmallScene = R"(format = 1
solver = "fdtd"
[domain]
min = [0, 0]
max = [0.8, 0.6]
cell = "1 cm"
[[source]]
name = "antenna"
at = [0.3, 0.25]
frequency = "1.5 GHz"
[[probe]]
name = "near"
at = [0.5, 0.2]
)";

std::vector<float> numbersIn(const std::string& line) {
  std::istringstream text{line};
  return {std::istream_iterator<float>{text}, std::istream_iterator<float>{}};
}

TEST_F(CommandLine, RunWritesFilesThatAgreeWithEachOther) {
  writeFile(folder / "my scene.toml", kSmallScene);
  const Outcome outcome =
      run("run --steps 120 --export out/Ez.txt --export Ez.NPY 'my scene.toml' --out out --backend cpu");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(files(), ElementsAre("Ez.NPY", "my scene.toml", "out/Ez.txt", "out/series.csv", "out/summary.json"));

  const json summary = summaryIn("out");
  EXPECT_EQ(summary["solver"], "fdtd");
  EXPECT_EQ(summary["backend"], "cpu");
  EXPECT_EQ(summary["steps"], 120);
  EXPECT_DOUBLE_EQ(summary["time"], 120 * 0.005 / 299792458);
  EXPECT_GT(summary["wall_seconds"], 0);

  const std::vector<std::string> series = lines("out/series.csv");
  ASSERT_EQ(series.size(), 121U);
  EXPECT_EQ(series.front(), "time,near");
  const float probe = std::stof(series.back().substr(series.back().find(',') + 1));
  EXPECT_GT(std::abs(probe), 1);

  std::vector<float> text;
  for (const std::string& row : lines("out/Ez.txt")) {
    ASSERT_EQ(numbersIn(row).size(), 80U);
    std::ranges::copy(numbersIn(row), std::back_inserter(text));
  }
  ASSERT_EQ(text.size(), 80U * 60);
  EXPECT_EQ(text[20 * 80 + 50], probe);
  const std::string npy = readFile(folder / "Ez.NPY");
  std::vector<float> binary(text.size());
  std::memcpy(binary.data(), &npy.at(npy.size() - 4 * text.size()), 4 * text.size());
  EXPECT_THAT(npy, HasSubstr("(60, 80)"));
  EXPECT_EQ(binary, text);
}

TEST_F(CommandLine, SetAndUntilOverrideTheScene) {
  ASSERT_EQ(run("run line_source --set domain.cell=2cm --set source.antenna.frequency=1GHz --until 1ns --out . "
                "--export Ez.txt")
                .status,
            0);
  EXPECT_EQ(summaryIn()["steps"], 30);
  EXPECT_EQ(lines("Ez.txt").size(), 240U);
}

TEST_F(CommandLine, BadInputExitsWithTwoNamesTheCauseAndWritesNothing) {
  writeFile(folder / "a.toml", kSmallScene);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"run a.toml", "nothing ends this run"},
      {"run", "INPUT"},
      {"run lense", "lens"},
      {"run missing.toml", "missing.toml"},
      {"run lens --frobnicate", "--frobnicate"},
      {"run lens --steps -3", "--steps -3: expected a whole number"},
      {"run lens --until 3m", "--until 3m"},
      {"run lens --until nan", "--until nan"},
      {"run lens --backend opencl", "auto, cuda or cpu"},
      {"run lens --threads 0", "--threads 0"},
      {"run lens --set domain.cel=1cm", "domain.cell"},
      {"run lens --set domain.courant=0.9", "unstable"},
      {"run lens --set domain.cell=1um --out o", "memory"},
      {"run lens --export Ez.xls", ".npy"},
      {"run lens --export nowhere/Ez.txt", "nowhere"},
      {"run lens --out a.toml", "--out a.toml"},
      {"run lens --out o --export o/series.csv", "two outputs"},
      {"run lens --screenshot a.bmp", ".png"},
      {"run lens --screenshot a.png --size 100", "--size 100"},
      {"run lens --record a.avi", ".mp4"},
      {"run lens --record a.png --record-every 0", "greater than zero"},
      {"lens --export Ez.txt", "fluxarium run"},
      {"lens --set source.beam.to=[9,9]", "outside the domain"},
      {"validate nonsense", "fdtd-cavity"},
      {"bench nonsense", "fdtd-480"},
      {"bench window-nonsense", "built-in scene"},
      {"bench watched-nonsense", "watched-sph-1m"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    EXPECT_THAT(files(), ElementsAre("a.toml")) << arguments;
  }
}

TEST_F(CommandLine, ASyntaxErrorIsGivenWithItsLine) {
  writeFile(folder / "a.toml", std::string{kSmallScene} + "quantity = \"Ez\n");
  const Outcome outcome = run("run a.toml --steps 1");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("a.toml:14"));
}

TEST_F(CommandLine, WithNoGpuCudaIsAnErrorAndAutoSaysWhyItTookTheCpu) {
  const Outcome asked = run("run lens --steps 1 --backend cuda", "export CUDA_VISIBLE_DEVICES=-1");
  EXPECT_EQ(asked.status, 2);
  EXPECT_THAT(asked.err, HasSubstr("CUDA cannot be used"));
  const Outcome automatic = run("run lens --steps 1 --threads 1", "export CUDA_VISIBLE_DEVICES=-1");
  EXPECT_EQ(automatic.status, 0);
  EXPECT_THAT(automatic.err, HasSubstr("Using the CPU, 1 thread: "));
}

TEST_F(CommandLine, PicturesNeedNoDisplayAndAVideoHasAFrameForEachInterval) {
  const Outcome outcome =
      run("run line_source --until 5ns --record-every 1ns --record f.png --screenshot last.png --size 641x400");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(files(), ElementsAre("f_00000.png", "f_00001.png", "f_00002.png", "f_00003.png", "f_00004.png",
                                   "f_00005.png", "last.png"));
  const auto colourful = [&](const char* name) {
    const QImage picture{QString::fromStdString(folder / name)};
    EXPECT_EQ(picture.size(), QSize(641, 400));
    int count = 0;
    for (int x = 0; x < picture.width(); ++x) {
      const QColor colour = picture.pixelColor(x, 200);
      count += std::abs(colour.red() - colour.blue()) > 40 ? 1 : 0;
    }
    return count;
  };
  EXPECT_GT(colourful("f_00003.png"), colourful("f_00000.png") + 30);
  EXPECT_GT(colourful("last.png"), colourful("f_00003.png") + 30);
}

TEST_F(CommandLine, AnInterruptFinishesTheFilesAndExitsWith130) {
  const pid_t process = start("run line_source --until 1s --record f.png --size 160x120 --out . --export Ez.npy");
  awaitFile("f_00002.png");
  kill(process, SIGINT);
  EXPECT_EQ(finish(process).status, 130);
  const json summary = summaryIn();
  EXPECT_EQ(summary["completed"], false);
  EXPECT_EQ(summary["steps"], lines("series.csv").size() - 1);
  EXPECT_GT(std::filesystem::file_size(folder / "Ez.npy"), 4U * 480 * 480);
}

TEST_F(CommandLine, AnInterruptEndsARecordingThatOwesFramesWithoutEnd) {
  const pid_t process = start("run lens --record f.png --record-every 1e-24 --size 64x64 --out .");
  awaitFile("f_00002.png");
  kill(process, SIGTERM);
  EXPECT_EQ(finish(process).status, 130);
  EXPECT_EQ(summaryIn()["completed"], false);
}

TEST_F(CommandLine, AKilledRunLeavesNoHalfWrittenFile) {
  const pid_t process = start("run lens --until 1s --record f.png --size 64x64 --out o");
  awaitFile("f_00002.png");
  kill(process, SIGKILL);
  finish(process);
  EXPECT_TRUE(std::filesystem::is_empty(folder / "o"));
}

TEST_F(CommandLine, ASourceCanBeMadeHardThoughItsAmplitudeIsACurrent) {
  const Outcome outcome = run("run line_source --steps 1 --set source.antenna.hard=true");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("source.antenna.amplitude: back at its default"));
  EXPECT_EQ(run("run line_source --set source.antenna.hard=true --set source.antenna.amplitude=2A").status, 2);
}

TEST_F(CommandLine, AnOutputThatFailsKeepsTheOldFileAndDoesNotCostTheOthers) {
  writeFile(folder / "Ez.txt", "older");
  const Outcome outcome = run("run line_source --steps 50 --export Ez.txt --out .", "ulimit -f 100");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("Ez.txt"));
  EXPECT_EQ(readFile(folder / "Ez.txt"), "older");
  EXPECT_THAT(files(), ElementsAre("Ez.txt", "series.csv", "summary.json"));
}

TEST_F(CommandLine, TheWindowSaysSoWhenThereIsNoDisplay) {
  const Outcome outcome = run("lens");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("display"));
}

TEST_F(CommandLine, EveryListedSceneStartsAndEachOfWavesReachesItsProbesByItsEnd) {
  writeFile(folder / "list", run("scenes").out);
  ASSERT_EQ(lines("list").size(), 29U);
  for (const std::string& line : lines("list")) {
    const std::string command = "run --out . " + line.substr(0, line.find(' '));
    ASSERT_EQ(run(command + " --steps 30").status, 0) << line;
    const json summary = summaryIn();
    EXPECT_EQ(summary["steps"], 30) << line;
    if (summary["solver"] == "sph") {
      EXPECT_GT(summary["particles"], 500) << line;
      EXPECT_EQ(summary["lost_particles"], 0) << line;
      continue;
    }
    if (summary["solver"] == "reservoir") {
      EXPECT_LT(summary["mass_balance_error"], 1e-6) << line;
      continue;
    }
    if (summary["solver"] == "mapping") {
      EXPECT_GT(summary["occupied_voxels"], 1000) << line;
      continue;
    }
    ASSERT_EQ(run(command).status, 0) << line;
    EXPECT_EQ(summaryIn()["warnings"], json::array()) << line;
    const std::string last = lines("series.csv").back();
    EXPECT_NE(std::stod(last.substr(last.rfind(',') + 1)), 0) << line;
  }
}

TEST_F(CommandLine, ValidateBenchDoctorAndVersionReport) {
  const Outcome validate = run("validate fdtd-absorber");
  EXPECT_EQ(validate.status, 0);
  EXPECT_THAT(validate.out, AllOf(HasSubstr("echo near a corner"), HasSubstr("2 passed, 0 failed")));

  const json report = json::parse(run("bench fdtd-480 --json").out);
  const json& bench = report.at("cases").at(0);
  EXPECT_NEAR(bench["gcells_per_second"].get<double>() * bench["microseconds_per_step"].get<double>(), 230.4, 1e-6);
  EXPECT_LE(bench["bytes_per_cell"], 32);
  EXPECT_GE(bench["device_bytes"], 12 * 480 * 480);
  const double traffic = bench["bandwidth_share"].get<double>() * report.at("copy_bytes_per_second").get<double>();
  EXPECT_NEAR(traffic / bench["gcells_per_second"].get<double>(), 3e9, 1) << "24 bytes a cell in a pass of 8 steps";

  const Outcome doctor = run("doctor");
  EXPECT_EQ(doctor.status, 0) << doctor.out;
  EXPECT_THAT(doctor.out, HasSubstr("ffmpeg"));
  EXPECT_THAT(run("--version").out, StartsWith("fluxarium 0."));
}

TEST_F(CommandLine, BenchMovesASliderInARealWindow) {
  const char* display = std::getenv("DISPLAY");
  if (display == nullptr) {
    GTEST_SKIP() << "DISPLAY is not set; scripts/test provides one";
  }
  const Outcome outcome = run("bench window-lens --json", std::string{"export DISPLAY="} + display);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const json found = json::parse(outcome.out)["cases"].at(0);
  EXPECT_EQ(found.at("moves"), 40) << "each move is an edit that reaches the picture";
  EXPECT_LE(found.at("median_latency_milliseconds"), found.at("longest_latency_milliseconds"));
  EXPECT_THAT(run("bench window-lens").err, HasSubstr("display"));
}

TEST_F(CommandLine, BenchTakesTheSameStepsWithAndWithoutAWindow) {
  const char* display = std::getenv("DISPLAY");
  if (display == nullptr) {
    GTEST_SKIP() << "DISPLAY is not set; scripts/test provides one";
  }
  const Outcome outcome = run("bench watched-sph-small --json", std::string{"export DISPLAY="} + display);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const json found = json::parse(outcome.out)["cases"].at(0);
  EXPECT_GT(found.at("steps"), 0);
  EXPECT_GT(found.at("frames_per_second"), 0);
  EXPECT_DOUBLE_EQ(found["share_of_rate"].get<double>() * found["seconds_watched"].get<double>(),
                   found["seconds_alone"].get<double>());
}

TEST_F(CommandLine, TheReferencePageIsWhatTheDeclarationsSay) {
  if (!std::filesystem::exists("docs")) {
    GTEST_SKIP() << "not run from the project's root";
  }
  EXPECT_EQ(run("scenes --keys").out, readFile("docs/scene-keys.md")) << "fluxarium scenes --keys > docs/scene-keys.md";
}

}  // namespace
}  // namespace fluxarium
