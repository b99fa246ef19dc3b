#include <fmt/format.h>
#include <sys/stat.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "tests/app/command_line.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

constexpr const char* kScene = R"(solver = "fdtd"
domain = { min = [0, 0], max = [0.6, 0.6], cell = "1 cm" }
run.until = "4 ns"
source = [{ name = "s", at = [0.3, 0.3], frequency = "1 GHz" }]
probe = [{ name = "p", at = [0.4, 0.3] }]
)";

class Sweep : public CommandLine {
protected:
  void SetUp() override { writeFile(folder / "a.toml", kScene); }

  std::vector<std::string> column(const std::string& name) const {
    std::vector<std::string> values;
    std::ptrdiff_t index = -1;
    for (const std::string& line : lines("sweep/results.csv")) {
      const QStringList fields = QString::fromStdString(line).split(',');
      if (index < 0) {
        index = fields.indexOf(QString::fromStdString(name));
      } else {
        values.push_back(fields.value(index).toStdString());
      }
    }
    return values;
  }

  /// The case stops where it exports to a pipe that nobody reads.
  void jam(int number) const {
    fs::create_directories(caseFolder(number));
    mkfifo((caseFolder(number) / "Ez.npy").c_str(), 0600);
  }
  void unjam(int number) const { fs::remove(caseFolder(number) / "Ez.npy"); }
  fs::path caseFolder(int number) const { return folder / fmt::format("sweep/case_{:05}", number); }

  /// The process that runs a case, or zero.
  static pid_t runnerOf(int number, const fs::path& within) {
    for (const fs::directory_entry& entry : fs::directory_iterator{"/proc"}) {
      std::error_code gone;
      std::string words;
      if (fs::read_symlink(entry.path() / "cwd", gone) == within &&
          std::getline(std::ifstream{entry.path() / "cmdline"}, words) &&
          words.find(fmt::format("--out=sweep/case_{:05}", number)) != std::string::npos) {
        return std::stoi(entry.path().filename());
      }
    }
    return 0;
  }

  pid_t awaitRunner(int number, bool isThere = true) const {
    for (int tries = 0; tries < 6000; ++tries, std::this_thread::sleep_for(std::chrono::milliseconds{10})) {
      if (const pid_t runner = runnerOf(number, fs::canonical(folder.path())); (runner != 0) == isThere) {
        return runner;
      }
    }
    throw std::runtime_error{"waited in vain for a case"};
  }

  static pid_t parentOf(pid_t process) {
    std::string skipped;
    pid_t parent = 0;
    std::ifstream{fmt::format("/proc/{}/stat", process)} >> skipped >> skipped >> skipped >> parent;
    return parent;
  }

  /// Has `start` run the program under mpirun, on this machine alone.
  static std::string underMpirun(const std::string& options) {
    return fmt::format(
        R"(alias exec='exec mpirun --allow-run-as-root --oversubscribe --bind-to none --mca oob_tcp_if_include lo {}')",
        options);
  }

  static constexpr const char* kSix = "sweep a.toml --backend cpu --vary source.s.amplitude=1:6:6 --export Ez.npy";
};

TEST_F(Sweep, EachCaseGivesWhatRunWouldAndOneThatFailsStopsNoOther) {
  const Outcome outcome =
      run("sweep a.toml --vary source.s.amplitude=1,2 --vary domain.cell=1cm,9m,5mm --export Ez.npy");
  ASSERT_EQ(run("run a.toml --set source.s.amplitude=2 --set domain.cell=5mm --out one --export one/Ez.npy").status, 0);

  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("[6/6] case_00006"), HasSubstr("4 done, 2 failed")));
  EXPECT_THAT(column("status"), ElementsAre("done", "failed", "done", "done", "failed", "done"));
  EXPECT_THAT(column("domain.cell"), ElementsAre("0.01", "9", "0.005", "0.01", "9", "0.005"));
  EXPECT_THAT(lines("sweep/results.csv").at(2), HasSubstr("fewer than 4 cells"));
  EXPECT_NEAR(std::stod(column("p.max").at(3)) / std::stod(column("p.max").at(0)), 2, 1e-6);
  EXPECT_THAT(lines("sweep/units.csv"), testing::IsSupersetOf({"domain.cell,m", "p.max,V/m"}));
  for (const char* file : {"series.csv", "Ez.npy"}) {
    EXPECT_TRUE(readFile(caseFolder(6) / file) == readFile(folder / "one" / file)) << file;
  }
}

TEST_F(Sweep, ServesEverySolver) {
  for (const auto& [scene, variation, result] : {std::tuple{"weir", "inlet.supply.speed=0.2,0.4", "load.x.mean"},
                                                 {"five_spot", "run.until=1day,2day", "FOPT.final"},
                                                 {"blank_map", "map.voxel=10cm,20cm", "occupied_voxels"}}) {
    fs::remove_all(folder / "sweep");
    const char* end = std::string_view{scene} == "five_spot" ? "" : "--steps 20";
    const Outcome outcome = run(fmt::format("sweep {} --vary {} {}", scene, variation, end));

    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NE(std::stod(column(result).at(0)), std::stod(column(result).at(1))) << scene;
  }
}

TEST_F(Sweep, AMistakeThatAllCasesShareIsRefusedBeforeAnyRuns) {
  for (const auto& [arguments, cause] : {std::pair{"--vary source.s.frequncy=1GHz,2GHz", "frequency"},
                                         {"--vary domain.cell=1:2", "FROM:TO:COUNT"},
                                         {"--vary domain.cell=1cm --vary domain.cell=2cm", "twice"},
                                         {"--vary domain.cell=1cm --export /tmp/Ez.npy", "its own folder"},
                                         {"--vary domain.cell=1cm --export Ez.doc", "Ez.doc"},
                                         {"", "--vary"}}) {
    const Outcome outcome = run(std::string{"sweep a.toml "} + arguments);

    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_THAT(files(), ElementsAre("a.toml"));
  }
}

TEST_F(Sweep, ResumesAfterAKillAndRunsNoFinishedCaseAgain) {
  jam(3);
  const pid_t sweep = start(kSix);
  awaitRunner(3);
  kill(sweep, SIGKILL);
  finish(sweep);
  awaitRunner(3, false);
  unjam(3);
  const std::string second = readFile(caseFolder(2) / "case.json");

  const Outcome outcome = run(kSix);

  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("of which 2 are done"));
  EXPECT_EQ(readFile(caseFolder(2) / "case.json"), second);
  EXPECT_THAT(column("status"), AllOf(testing::SizeIs(6), testing::Each("done")));
}

TEST_F(Sweep, ACaseThatDiesIsNotedAndTriedAgainNextTime) {
  jam(2);
  const pid_t sweep = start(kSix);
  kill(awaitRunner(2), SIGKILL);

  EXPECT_EQ(finish(sweep).status, 1);
  EXPECT_THAT(column("error"), ElementsAre("", HasSubstr("signal"), "", "", "", ""));
  unjam(2);
  EXPECT_EQ(run(kSix).status, 0);
  EXPECT_THAT(column("status"), testing::Each("done"));
}

TEST_F(Sweep, AnInterruptLeavesTheRestPending) {
  const pid_t sweep = start("sweep a.toml --vary run.until=1ns,1s,2ns");
  awaitRunner(2);
  kill(sweep, SIGTERM);

  EXPECT_EQ(finish(sweep).status, 130);
  EXPECT_THAT(column("status"), ElementsAre("done", "pending", "pending"));
}

TEST_F(Sweep, AFolderThatHoldsAnotherSweepIsLeftAsItIs) {
  ASSERT_EQ(run("sweep a.toml --vary source.s.amplitude=1,2").status, 0);
  const std::string table = readFile(folder / "sweep/results.csv");

  EXPECT_THAT(run("sweep a.toml --vary source.s.amplitude=1,3").err, HasSubstr("holds another sweep"));
  writeFile(folder / "a.toml", std::string{kScene} + "title = 'changed'\n");
  EXPECT_EQ(run("sweep a.toml --vary source.s.amplitude=1,2").status, 2);
  EXPECT_EQ(readFile(folder / "sweep/results.csv"), table);
}

TEST_F(Sweep, RanksShareTheCasesAndEachRunsOnce) {
  const Outcome outcome = run(kSix, underMpirun("-n 3"));

  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("on 3 ranks"));
  EXPECT_EQ(QString::fromStdString(outcome.err).count(") took "), 6);
  EXPECT_THAT(column("status"), AllOf(testing::SizeIs(6), testing::Each("done")));
}

TEST_F(Sweep, EachRankHasItsOwnCard) {
  jam(1);
  jam(2);
  const pid_t job = start(kSix, "export CUDA_VISIBLE_DEVICES=4,7\n" + underMpirun("-n 2"));
  const auto cardOf = [&](int number) { return readFile(fmt::format("/proc/{}/environ", awaitRunner(number))); };

  awaitRunner(1);
  awaitRunner(2);
  EXPECT_THAT((std::array{cardOf(1), cardOf(2)}),
              testing::UnorderedElementsAre(HasSubstr(std::string{"CUDA_VISIBLE_DEVICES=4"} + '\0'),
                                            HasSubstr("CUDA_VISIBLE_DEVICES=7")));
  kill(job, SIGTERM);
  finish(job);
}

TEST_F(Sweep, TheOtherRanksTakeOverFromOneThatIsKilled) {
  jam(2);
  const pid_t job = start(kSix, underMpirun("-n 2 --enable-recovery"));
  const pid_t rank = parentOf(awaitRunner(2));
  kill(rank, SIGSTOP);
  unjam(2);
  kill(rank, SIGKILL);
  const Outcome outcome = finish(job);

  EXPECT_THAT(column("status"), AllOf(testing::SizeIs(6), testing::Each("done"))) << outcome.err;
}

TEST_F(Sweep, AJobThatMpirunEndsForAKilledRankResumesOnAnyNumber) {
  jam(2);
  const pid_t job = start(kSix, underMpirun("-n 2"));
  kill(parentOf(awaitRunner(2)), SIGKILL);
  EXPECT_NE(finish(job).status, 0);
  awaitRunner(2, false);
  unjam(2);

  EXPECT_EQ(run(kSix, underMpirun("-n 3")).status, 0);
  EXPECT_THAT(column("status"), AllOf(testing::SizeIs(6), testing::Each("done")));
}

TEST_F(Sweep, ATaskOfAJobArrayBeginsWithItsOwnShareAndWaitsForNoOther) {
  const auto task = [](int id) {
    return fmt::format("export SLURM_ARRAY_TASK_COUNT=3 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_ID={}", id);
  };
  jam(2);
  const pid_t second = start(kSix, task(2));
  const pid_t stuck = awaitRunner(2);
  EXPECT_FALSE(fs::exists(caseFolder(1)));

  EXPECT_EQ(run(kSix, task(3)).status, 0);
  EXPECT_THAT(column("status"), ElementsAre("done", "pending", "done", "done", "done", "done"));
  kill(stuck, SIGKILL);
  finish(second);
}

}  // namespace
}  // namespace fluxarium
