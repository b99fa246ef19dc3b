#include <fmt/core.h>

#include <csignal>

#include "tests/app/command_line.h"

namespace fluxarium {
namespace {

namespace fs = std::filesystem;

/// A camera in the middle of a 10 cm voxel faces a wall 1 m away. Its 40 x 30 pixels see 80 cm by 60 cm of that, which
/// touches 9 x 7 voxels. Each frame is taken 1 m farther along the wall.
constexpr int kVoxelsAFrame = 63;
constexpr const char* kFarPose = "1 0 0 5e5\n0 1 0 0\n0 0 1 0\n0 0 0 1\n";

class MappingCommandLine : public CommandLine {
protected:
  void writeDepth(const fs::path& file, QImage::Format format = QImage::Format_Grayscale16) const {
    QImage depth{40, 30, format};
    depth.fill(format == QImage::Format_Grayscale16 ? 1000U : 100U);
    fs::create_directories((folder / file.string()).parent_path());
    ASSERT_TRUE(depth.save(QString::fromStdString(folder / file.string())));
    writeFile((folder / file.string()).replace_filename("camera-intrinsics.txt"), "50 0 19.5\n0 50 14.5\n0 0 1\n");
  }

  /// In the layout of 3DMatch.
  void addFrames(const std::string& recording, int first, int count,
                 QImage::Format format = QImage::Format_Grayscale16) const {
    for (int frame = first; frame < first + count; ++frame) {
      const std::string stem = fmt::format("{}/frame-{:06}", recording, frame);
      writeDepth(stem + ".depth.png", format);
      writeFile(folder / (stem + ".pose.txt"), fmt::format("1 0 0 {}.05\n0 1 0 0.05\n0 0 1 0.05\n0 0 0 1\n", frame));
    }
  }

  Outcome map(const std::string& arguments, const std::string& before = {}) const {
    return run("run --set map.voxel=10cm " + arguments, before);
  }
};

TEST_F(MappingCommandLine, TheSharedCabinetScanRunsAsWritten) {
  test::skipWithoutReferenceData();
  if (IsSkipped() || HasFailure()) {
    return;
  }
  const Outcome outcome = run("run " + sharedScene("cabinet_scan.toml") + " --steps 2 --out .");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("fx 535.4"), Not(HasSubstr("warning"))));
  EXPECT_EQ(summaryIn()["solver"], "mapping");
  EXPECT_EQ(summaryIn()["steps"], 2);
  EXPECT_GT(summaryIn()["occupied_voxels"], 10'000);
}

TEST_F(MappingCommandLine, ASavedRunMindsTheFramesOfItsRecordingAndNothingElseInTheFolder) {
  addFrames("scan", 0, 3);
  writeFile(folder / "scan/frame-000002.color.jpg", std::string(4'100'000, ' '));  // Too much to be copied.
  ASSERT_EQ(map("scan --steps 1 --out scan --export scan/map.csv --save scan/a.flux").status, 0);
  fs::rename(folder / "scan", folder / "moved");
  const Outcome resumed = run("run moved/a.flux --steps 1 --out moved --export moved/map.csv");
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_EQ(summaryIn("moved")["occupied_voxels"], 2 * kVoxelsAFrame);

  addFrames("moved", 3, 1);
  EXPECT_THAT(run("run moved/a.flux").err, HasSubstr("frame-000003.depth.png was no part of it"));
  writeFile(folder / "moved/frame-000001.pose.txt", kFarPose);
  const Outcome refused = run("run moved/a.flux");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("moved/frame-000001.pose.txt has changed"));
}

TEST_F(MappingCommandLine, ASavedRunOfAGrowingRecordingTakesItsNewFrames) {
  addFrames("scan", 0, 2);
  ASSERT_EQ(map("scan --set input.follow=true --steps 1 --save a.flux").status, 0);
  addFrames("scan", 2, 2);
  const Outcome resumed = run("run a.flux --steps 2 --out .");
  ASSERT_EQ(resumed.status, 0) << resumed.err;
  EXPECT_EQ(summaryIn()["occupied_voxels"], 3 * kVoxelsAFrame);
}

TEST_F(MappingCommandLine, ABareFolderRunsToItsEndHoweverItIsNamed) {
  addFrames("my scan #2.v1", 0, 3);
  for (const auto& [input, before] :
       {std::pair{"'my scan #2.v1'", ""}, {"./my*/", ""}, {".", "cd my*"}, {"../my*/.", "cd my*"}}) {
    fs::remove(folder / "summary.json");
    const Outcome outcome = map(fmt::format("{} --out '{}'", input, folder.path().string()), before);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(summaryIn()["title"], "my scan #2.v1") << input;
    EXPECT_EQ(summaryIn()["steps"], 3) << input;
    EXPECT_EQ(summaryIn()["completed"], true) << input;
    EXPECT_EQ(summaryIn()["occupied_voxels"], 3 * kVoxelsAFrame) << input;
  }
  EXPECT_THAT(lines("series.csv"),
              ElementsAre("time,occupied,free", StartsWith("0,63,"), HasSubstr(",126,"), HasSubstr(",189,")));
}

TEST_F(MappingCommandLine, ASkippedFrameIsCountedAndNamed) {
  addFrames("scan", 0, 4);
  fs::resize_file(folder / "scan/frame-000001.depth.png", 60);
  fs::remove(folder / "scan/frame-000003.pose.txt");
  const Outcome outcome = map("scan --out .");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("frame-000001"), HasSubstr("frame-000003"), HasSubstr("warning: 2 frames were skipped")));
  EXPECT_EQ(summaryIn()["steps"], 2);
  EXPECT_EQ(summaryIn()["skipped_frames"], 2);
  EXPECT_THAT(summaryIn()["warnings"].dump(), AllOf(HasSubstr("frame-000001"), HasSubstr("frame-000003")));
}

TEST_F(MappingCommandLine, AFrameBeyondTheMapsReachDoesNotCostTheMap) {
  for (const std::string stray : {"frame-000000", "frame-000001"}) {
    addFrames("scan", 0, 3);
    writeFile(folder / ("scan/" + stray + ".pose.txt"), kFarPose);
    const Outcome outcome = map("scan --out .");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(stray), HasSubstr("from the origin"), HasSubstr("1 frame was skipped"),
                                   HasSubstr("Done: 2 frames, at t = ")));
    EXPECT_EQ(summaryIn()["skipped_frames"], 1);
    EXPECT_EQ(summaryIn()["occupied_voxels"], 2 * kVoxelsAFrame);
  }
}

TEST_F(MappingCommandLine, ARecordingThatStartsWithNothingWithinReachExitsWithTwo) {
  for (const auto& [frames, tried] : {std::pair{2, "(2 tried)"}, {9, "(5 tried)"}}) {
    addFrames("scan", 0, frames);
    for (int frame = 0; frame < frames; ++frame) {
      writeFile(folder / fmt::format("scan/frame-{:06}.pose.txt", frame), kFarPose);
    }
    const Outcome outcome = map("scan");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(tried), HasSubstr("from the origin")));
  }
}

TEST_F(MappingCommandLine, EveryExportHoldsTheMapAndTheBtOpensAgain) {
  addFrames("scan", 0, 2);
  const Outcome outcome =
      map("scan --out . --export m.BT --export m.ply --export m.csv --export m.vtkhdf --export m.yaml "
          "--set costmap.from=-1 --set costmap.to=1");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(lines("m.csv").size(), 2U * kVoxelsAFrame + 1);
  EXPECT_THAT(readFile(folder / "m.ply"), HasSubstr("element vertex 126\n"));
  EXPECT_THAT(readFile(folder / "m.vtkhdf"), StartsWith("\x89HDF"));
  EXPECT_THAT(readFile(folder / "m.yaml"), AllOf(HasSubstr("image: m.pgm"), HasSubstr("from -1 m to 1 m")));
  EXPECT_EQ(std::ranges::count(readFile(folder / "m.pgm"), '\0'), 2 * 9) << "the wall, seen from above";

  const Outcome again = run("run m.BT --out again --export again.bt --set view.field=hits");
  ASSERT_EQ(again.status, 0);
  EXPECT_THAT(again.err, AllOf(HasSubstr("Done in "), HasSubstr("The map has 126 occupied voxels")));
  EXPECT_EQ(summaryIn("again")["steps"], 0);
  EXPECT_EQ(summaryIn("again")["occupied_voxels"], 2 * kVoxelsAFrame);
  EXPECT_EQ(summaryIn("again")["free_voxels"], summaryIn()["free_voxels"]);
  EXPECT_EQ(readFile(folder / "again.bt"), readFile(folder / "m.BT"));
}

TEST_F(MappingCommandLine, AFollowedFolderIsMappedAsItFills) {
  fs::create_directory(folder / "live");
  const pid_t process =
      start("run live --set map.voxel=10cm --set input.follow=true --steps 3 --out . --record f.png --size 64x64");
  awaitFile("f_00000.png");
  addFrames("live", 0, 3);
  const Outcome outcome = finish(process);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(summaryIn()["occupied_voxels"], 3 * kVoxelsAFrame);
  EXPECT_EQ(summaryIn()["skipped_frames"], 0);
}

TEST_F(MappingCommandLine, AFollowedFolderEndsAtItsTimeout) {
  addFrames("live", 0, 2);
  const Outcome outcome = map("live --set input.follow=true --set input.timeout=0.2s --out .");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(summaryIn()["steps"], 2);
  EXPECT_EQ(summaryIn()["completed"], true);
}

TEST_F(MappingCommandLine, AnInterruptWhileItWaitsStillWritesTheMap) {
  addFrames("live", 0, 2);
  const pid_t process = start(
      "run live --set map.voxel=10cm --set input.follow=true --out . --export m.csv --record f.png "
      "--record-every 30ms --size 64x64");
  awaitFile("f_00001.png");
  kill(process, SIGINT);
  EXPECT_EQ(finish(process).status, 130);
  EXPECT_EQ(summaryIn()["completed"], false);
  EXPECT_EQ(lines("m.csv").size(), 2U * kVoxelsAFrame + 1);
}

TEST_F(MappingCommandLine, AVideoOfFramesFarApartShowsFiveASecond) {
  addFrames("scan", 0, 6);
  const Outcome outcome = map("scan --set input.frame_rate=0.05Hz --record f.png --fps 10 --size 64x64");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Recorded 11 frames"));
}

TEST_F(MappingCommandLine, ARecordingThatProvesUnusableExitsWithTwoAndSaysWhy) {
  addFrames("scan", 0, 2, QImage::Format_Grayscale8);
  const Outcome outcome = map("scan --out .");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("fx 50"), HasSubstr("8-bit")));
  EXPECT_EQ(summaryIn()["completed"], false);
  EXPECT_THAT(summaryIn()["error"].get<std::string>(), HasSubstr("8-bit"));
}

TEST_F(MappingCommandLine, BadInputExitsWithTwoNamesTheCauseAndWritesNothing) {
  addFrames("scan", 0, 1);
  fs::create_directory(folder / "empty");
  writeFile(folder / "text.bt", "no map\n");
  writeFile(folder / "room.toml", "solver = 'mapping'\n");
  const std::vector<std::string> before = files();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"run empty --out o", "depth.txt"},
      {"run text.bt --out o", "text.bt"},
      {"run absent.bt --out o", "absent.bt"},
      {"run room.toml --out o", "nothing ends this run"},
      {"run room.toml --set input.path=absent --out o", "absent"},
      {"run scan --set map.voxle=2cm --out o", "map.voxel"},
      {"run scan --set map.memory=4m --out o", "400 MB"},
      {"run scan --set camera.noise=0 --out o", "simulated camera"},
      {"run scan --export m.npy", ".bt"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
    EXPECT_EQ(files(), before) << arguments;
  }
}

}  // namespace
}  // namespace fluxarium
