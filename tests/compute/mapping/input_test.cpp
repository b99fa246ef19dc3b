#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/io/image_file.h"
#include "tests/compute/mapping/input_rig.h"
#include "tests/support/reference_data.h"

namespace fluxarium::mapping {
namespace {

namespace fs = std::filesystem;
using test::writeFile;
using testing::HasSubstr;
using Numbers = std::vector<int>;
using Samples = std::vector<std::uint16_t>;

constexpr glm::dmat4 kStretch{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1};

void expectWholeScene(const InputRig& rig, const Numbers& numbers) {
  const Reading reading = rig.read();
  EXPECT_EQ(reading.numbers, numbers);
  for (const CameraFrame& frame : reading.frames) {
    expectOfTheScene(frame, rig.layout);
  }
}

class Recording : public InEachLayout {};
INSTANTIATE_TEST_SUITE_P(, Recording, allLayouts(), nameOfLayout);

TEST_P(Recording, GivesBackTheSceneThatWasWrittenInItsOrder) {
  write(40);  // More than are decoded ahead, and with names in which 9 must come before 10.

  const Reading reading = read();

  ASSERT_EQ(reading.frames.size(), 40U);
  for (int i = 0; i < 40; ++i) {
    EXPECT_EQ(reading.numbers[i], i);
    EXPECT_NEAR(reading.frames[i].time, i / 30.0, 1e-6);
    expectOfTheScene(reading.frames[i], layout);
  }
  EXPECT_EQ(reading.skipped, 0);
  ASSERT_EQ(reading.notes.size(), 1U);
  EXPECT_THAT(reading.notes[0].text, HasSubstr("fx 20.5, fy 21.25, cx 10.125, cy 6.25 (from "));
}

TEST_P(Recording, IsSummarizedAsItIsNow) {
  write(7);
  settings.every = 3;
  for (const auto& file : fs::recursive_directory_iterator{parent.path()}) {
    fs::last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours{1});  // So that it is kept.
  }

  const RecordingSummary summary = summarizeRecording(settings);

  EXPECT_EQ(summary.layout, layout);
  EXPECT_EQ(summary.frames, 3);
  EXPECT_NEAR(summary.duration, 0.2, 1e-6);
  EXPECT_EQ(summary.up, glm::ivec3(0, 0, 1));
  EXPECT_EQ(summary.places.size(), 3U);
  EXPECT_EQ(summary.intrinsics.fx, 20.5);
  EXPECT_EQ(summary.unitsPerMetre, sceneFrame(0, layout).unitsPerMetre);
  EXPECT_EQ(summarizeRecording(settings).frames, 3);
  for (int number = 7; number < 10; ++number) {
    writer.add(number, sceneFrame(number, layout));
  }
  EXPECT_EQ(summarizeRecording(settings).frames, 4);
  expectWholeScene(*this, {0, 3, 6, 9});
}

TEST_P(Recording, NeedsNeitherColourNorLabels) {
  CameraFrame bare = sceneFrame(0, layout);
  bare.color = {};
  bare.labels = {};
  writer.write({bare});

  const Reading reading = read();

  ASSERT_EQ(reading.numbers, Numbers{0});
  EXPECT_TRUE(reading.frames[0].color.pixels.empty() && reading.frames[0].labels.pixels.empty());
  EXPECT_EQ(reading.warnings, "");
}

TEST_P(Recording, KeepsColourOfAnotherSize) {
  CameraFrame frame = sceneFrame(0, layout);
  frame.color = {40, 30, std::vector<Rgb>(1200)};
  writer.write({frame});

  EXPECT_EQ(read().frames.at(0).color.width, 40);
}

TEST_P(Recording, TakesTheUsersValuesOverItsOwn) {
  write(1);
  settings.fx = 30;
  settings.unitsPerMetre = 2000;

  const Reading reading = read();

  EXPECT_TRUE((reading.frames.at(0).intrinsics == Intrinsics{30, 21.25, 10.125, 6.25}));
  EXPECT_EQ(reading.frames[0].unitsPerMetre, 2000);
  EXPECT_THAT(reading.notes.at(0).text, HasSubstr("(from input.fx; the rest from "));
}

TEST_P(Recording, AssumesItsLayoutsCameraAndWarnsIfThatDoesNotSuit) {
  writer.add(0, sceneFrame(0, layout));
  const std::vector<Intrinsics> cameras{
      {525, 525, 319.5, 239.5}, {585, 585, 320, 240}, {600, 600, 599.5, 339.5}, {525, 525, 319.5, 239.5}};
  const std::vector<double> scales{5000, 1000, 6553.5, 1000};

  const Reading reading = read();

  EXPECT_TRUE(reading.frames.at(0).intrinsics == cameras[static_cast<int>(layout)]);
  EXPECT_EQ(reading.frames[0].unitsPerMetre, scales[static_cast<int>(layout)]);
  EXPECT_THAT(reading.notes.at(0).text, HasSubstr("assumed"));
  EXPECT_THAT(reading.warnings, HasSubstr("do not suit depth images of 21 x 13"));
}

TEST_P(Recording, ReadsTextAsPeopleSaveIt) {
  for (const auto& [separator, lineEnd] :
       {std::pair{"\t", "\r\n"}, {", ", "\n\n"}, {";", ";;\r"}, {"  ", " # note\n"}}) {
    const InputRig rig{layout};
    rig.write(3);
    for (const auto& file : fs::recursive_directory_iterator{rig.settings.folder}) {
      if (file.path().extension() == ".txt" || file.path().extension() == ".log") {
        replaceIn(file, " ", separator);
        replaceIn(file, "\n", lineEnd);
        std::string text = test::readFile(file);
        text.erase(text.find_last_not_of("\r\n") + 1);
        writeFile(file, "\xEF\xBB\xBF# a comment\ntime and so on\n" + text);
      }
    }
    expectWholeScene(rig, {0, 1, 2});
  }
}

TEST_P(Recording, SkipsMissingAndCorruptFramesWithoutMovingTheOthersPoses) {
  write(8);
  fs::remove(writer.depthFile(0));
  cutInHalf(writer.depthFile(2));
  for (const fs::path& file : {writer.depthFile(4), writer.colorFile(4), writer.labelFile(4)}) {
    fs::remove(file);
  }
  writeFile(writer.depthFile(7), "not an image");

  const Reading reading = read();

  expectWholeScene(*this, {1, 3, 5, 6});
  EXPECT_EQ(reading.skipped, 4);
  EXPECT_THAT(reading.warnings, HasSubstr("skipped a frame: " + writer.depthFile(2).string()));
  EXPECT_THAT(reading.warnings, HasSubstr(writer.depthFile(0).string() + ": there is no such file"));
  EXPECT_THAT(reading.warnings, HasSubstr(writer.depthFile(2).string() + " is corrupt: it is cut short"));
  EXPECT_THAT(reading.warnings, HasSubstr(writer.depthFile(7).string() + " is corrupt, or not a PNG"));
}

TEST_P(Recording, UsesTheDepthOfAFrameWhoseColourOrLabelsAreBad) {
  write(3);
  fs::resize_file(writer.colorFile(0), fs::file_size(writer.colorFile(0)) - 6);
  fs::remove(writer.colorFile(1));
  cutInHalf(writer.labelFile(2));

  testing::internal::CaptureStderr();
  const Reading reading = read();

  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  ASSERT_EQ(reading.numbers, (Numbers{0, 1, 2}));
  EXPECT_TRUE(reading.frames[0].color.pixels.empty() && reading.frames[1].color.pixels.empty());
  EXPECT_TRUE(reading.frames[2].labels.pixels.empty() && !reading.frames[2].color.pixels.empty());
  EXPECT_EQ(reading.skipped, 0);
  EXPECT_THAT(reading.warnings, HasSubstr(writer.colorFile(0).string() + " is corrupt: it is cut short"));
  EXPECT_THAT(reading.warnings, HasSubstr(reading.frames[1].name + " is used without colour"));
  EXPECT_THAT(reading.warnings, HasSubstr(reading.frames[2].name + " is used without labels"));
}

TEST_P(Recording, SkipsOneWrongFrameAmongGoodOnes) {
  std::vector<CameraFrame> frames(8);
  for (int number = 0; number < 8; ++number) {
    frames[number] = sceneFrame(number, layout);
  }
  frames[0].depth = {4, 4, Samples(16, 3000)};
  frames[2].worldFromCamera[3].y = NAN;
  frames[3].worldFromCamera = kStretch;
  frames[4].depth.pixels.assign(frames[4].depth.pixels.size(), 2);
  writer.write(frames);
  writeFile(writer.depthFile(5), test::encodePng(2, 2, Samples(4, 9), {.bits = 8}));
  writeFile(writer.depthFile(6), test::encodePng(frames[6].color));

  const Reading reading = read();

  EXPECT_EQ(reading.numbers, (Numbers{1, 7}));
  EXPECT_EQ(reading.skipped, 6);
  for (const char* cause :
       {"is 4 x 4, but", "not a finite number", "a rotation", "depth_scale", "is 8-bit grey", "is 8-bit RGB"}) {
    EXPECT_THAT(reading.warnings, HasSubstr(cause));
  }
}

TEST_P(Recording, IsRefusedIfAllItsDepthsHaveEightBits) {
  write(2);
  for (const int number : {0, 1}) {
    writeFile(writer.depthFile(number), test::encodePng(2, 2, Samples(4, 9), {.bits = 8}));
  }
  EXPECT_THAT(refusal(), HasSubstr(writer.depthFile(0).string() + " is 8-bit grey; a depth image must be a 16-bit"));
}

TEST_P(Recording, IsRefusedIfNoPoseIsARotation) {
  CameraFrame frame = sceneFrame(0, layout);
  frame.worldFromCamera = kStretch;
  writer.write({frame});
  EXPECT_THAT(refusal(), testing::AllOf(HasSubstr(writer.poseFile(0).string()), HasSubstr("a rotation")));
}

TEST_P(Recording, IsRefusedWithABetterValueIfItsDepthScaleIsAbsurd) {
  write(2);
  settings.unitsPerMetre = 0.0002;
  EXPECT_THAT(refusal(), HasSubstr("input.depth_scale = 5000 would make it 0.627 m"));
  settings.unitsPerMetre = 1e6;
  EXPECT_THAT(refusal(), HasSubstr("median depth of 0.00314 m"));
}

TEST_P(Recording, IsRefusedIfItHasNoReadingAtAll) {
  CameraFrame blank = sceneFrame(0, layout);
  blank.depth.pixels.assign(blank.depth.pixels.size(), 0);
  writer.write({blank});
  EXPECT_THAT(refusal(), HasSubstr("every pixel is invalid"));

  writer.add(1, sceneFrame(1, layout));
  EXPECT_EQ(read().frames.size(), 2U);
}

TEST_P(Recording, IsRefusedWithoutPosesOrWithBrokenIntrinsics) {
  write(1);
  const fs::path intrinsics = writer.calibration({}).path;
  cutInHalf(intrinsics);
  EXPECT_THAT(refusal(), HasSubstr(intrinsics.filename().string()));

  settings.fx = settings.fy = settings.cx = settings.cy = 10;
  settings.unitsPerMetre = 1000;
  EXPECT_EQ(read().numbers, Numbers{0});

  fs::remove(writer.poseFile(0));
  EXPECT_THAT(refusal(), HasSubstr(layout == Layout::Redwood ? ".log" : writer.poseFile(0).string()));
}

TEST_P(Recording, NamesABadLineAndReadsOn) {
  write(3);
  replaceIn(writer.poseFile(1), " 0.125", " O.125");
  const std::vector<std::string> lines{":2", ":1", ":2", ":7"};

  const Reading reading = read();

  expectWholeScene(*this, {0, 2});
  EXPECT_EQ(reading.skipped, 1);
  EXPECT_THAT(reading.warnings,
              HasSubstr(writer.poseFile(1).string() + lines[static_cast<int>(layout)] + ": \"O.125\" is not a number"));
}

TEST_P(Recording, HasEndedWithItsLastGoodFrameAndCapsItsNotes) {
  write(60);
  for (int number = 2; number < 60; ++number) {
    cutInHalf(writer.depthFile(number));
  }
  const auto source = openRecording(settings);

  ASSERT_TRUE(source->next(kPatience));
  EXPECT_FALSE(source->hasEnded());
  ASSERT_TRUE(source->next(kPatience));
  EXPECT_TRUE(source->hasEnded());
  EXPECT_EQ(source->skipped(), 58);
  EXPECT_EQ(source->takeNotes().size(), 22U);  // The first, twenty frames, and that there are more.
}

TEST_P(Recording, GoesOnFromASavedPlace) {
  write(6);
  cutInHalf(writer.depthFile(1));
  cutInHalf(writer.depthFile(4));
  const auto source = openRecording(settings);
  State state;
  source->next(kPatience);
  source->save(state);
  readAll(*source);

  source->restore(state);
  EXPECT_EQ(source->skipped(), 1);
  const Reading again = readAll(*source);
  EXPECT_EQ(again.numbers, (Numbers{2, 3, 5}));
  EXPECT_EQ(again.skipped, 2);
  EXPECT_EQ(again.warnings, "");

  fs::rename(settings.folder, parent / "moved");
  settings.folder = parent / "moved";
  const auto moved = openRecording(settings);
  moved->restore(state);
  EXPECT_EQ(readAll(*moved).numbers, (Numbers{2, 3, 5}));

  settings.every = 2;
  const auto other = openRecording(settings);
  EXPECT_THROW(other->restore(state), InputError);
  EXPECT_THROW(other->restore({}), InputError);
  EXPECT_EQ(readAll(*other).numbers, (Numbers{0, 2}));
}

TEST(Recognition, SaysWhatItLookedFor) {
  InputRig rig{Layout::Tum};
  EXPECT_THAT(rig.refusal(), testing::AllOf(HasSubstr("depth.txt (TUM)"), HasSubstr(".log trajectory (Redwood)")));
  EXPECT_THROW(summarizeRecording(rig.settings), InputError);
  writeFile(rig.settings.folder / "depth.txt", "# nothing\n");
  writeFile(rig.settings.folder / "groundtruth.txt", "");
  EXPECT_THAT(rig.refusal(), HasSubstr("has no frames"));
  rig.settings.layout = Layout::Replica;
  EXPECT_THAT(rig.refusal(), HasSubstr("input.layout names: it has no results/depth000000.png"));
  rig.settings.folder /= "nowhere";
  EXPECT_THAT(rig.refusal(), HasSubstr("there is no such folder"));
}

TEST(Tum, TakesTheNearestPoseAndColourWithinTheLimit) {
  InputRig rig{Layout::Tum};
  rig.write(3);
  const fs::path& folder = rig.settings.folder;
  fs::rename(folder / "depth/0.png", folder / "depth/the first.png");
  writeFile(folder / "depth.txt",
            "1305031229.100 depth\\the first.png\n1305031229.200 depth/1.png\n1305031229.250\n1305031229.300 "
            "\"depth/2.png\"\n");
  writeFile(folder / "rgb.txt", "1305031229.109 rgb/1.png\n1305031229.092 rgb/2.png\n");
  writeFile(folder / "groundtruth.txt",
            "1305031229.320 3 0 0 0 0 0 1\n1305031229.104 1 0 0 0 0 0.606 0.808\n"
            "1305031229.095 9 0 0 0 0 0 1\n1305031229.221 2 0 0 0 0 0 1\n");

  const Reading reading = rig.read();

  ASSERT_EQ(reading.numbers, (Numbers{0, 2}));
  EXPECT_EQ(reading.frames[0].worldFromCamera[3].x, 1);
  EXPECT_LT(glm::distance(reading.frames[0].worldFromCamera[0], {0.28, 0.96, 0, 0}), 1e-15);
  EXPECT_EQ(reading.frames[0].color.pixels.at(0).r, 40);
  EXPECT_TRUE(reading.frames[1].color.pixels.empty());
  EXPECT_EQ(reading.skipped, 2);
  EXPECT_THAT(reading.warnings,
              HasSubstr("no pose within 0.02 s (input.pose_within) of 1305031229.200000; the nearest is 0.021 s"));
  EXPECT_THAT(reading.warnings, HasSubstr("depth.txt:3: expected a time and a file"));
  rig.settings.poseWithin = 0.03;
  EXPECT_EQ(rig.read().numbers, (Numbers{0, 1, 2}));
}

TEST(Tum, KeepsItsClockThroughStrayTimeStamps) {
  const InputRig rig{Layout::Tum};
  rig.write(3);
  const Reading clean = rig.read();
  const fs::path list = rig.settings.folder / "depth.txt";
  std::string text = test::readFile(list);
  text.insert(text.rfind('\n', text.size() - 2) + 1, "9305031229.5 depth/late.png\n");
  writeFile(list, "5.5 depth/early.png\n" + text);

  const Reading reading = rig.read();

  EXPECT_EQ(reading.skipped, 2);
  ASSERT_EQ(reading.frames.size(), 3);
  EXPECT_EQ(reading.frames[0].time, 0);
  EXPECT_GT(reading.frames[2].time, 0);
  EXPECT_EQ(reading.frames[2].time, clean.frames.at(2).time);
}

TEST(Tum, KnowsItsCameraByTheFoldersName) {
  for (const auto& [name, fx] :
       {std::pair{"rgbd_dataset_freiburg1_xyz", 517.3}, {"fr2_desk", 520.9}, {"tum_FR3", 535.4}, {"fr10", 525}}) {
    InputRig rig{Layout::Tum, name};
    rig.writer.add(0, sceneFrame(0, Layout::Tum));
    rig.settings.folder /= ".";
    EXPECT_EQ(rig.read().frames.at(0).intrinsics.fx, fx) << name;
  }
}

TEST(ThreeDMatch, ReadsSeveralSequencesOrOneWithNumbersThatSkip) {
  InputRig rig{Layout::ThreeDMatch};
  const fs::path folder = rig.settings.folder;
  rig.write(2);
  fs::rename(folder / "seq-01", folder / "seq-10");
  for (const int number : {0, 5, 11}) {
    rig.writer.add(number, sceneFrame(number, rig.layout));
  }
  fs::remove(rig.writer.colorFile(5));
  writeFile(folder / "seq-01/frame-000005.color.jpg", test::encodeJpeg(sceneFrame(5, rig.layout).color));
  fs::rename(folder / "seq-01", folder / "seq-9");

  expectWholeScene(rig, {0, 5, 11, 0, 1});
  EXPECT_EQ(rig.read().skipped, 0);
  rig.settings.folder = folder / "seq-9/";
  expectWholeScene(rig, {0, 5, 11});
}

TEST(ThreeDMatch, TakesTheGreatestDepthAsNoneAndANearRotationAsItIs) {
  const InputRig rig{Layout::ThreeDMatch};
  CameraFrame frame = sceneFrame(0, rig.layout);
  frame.depth.pixels[1] = 65535;
  frame.worldFromCamera[0] *= 1.004;
  rig.writer.write({frame});

  const CameraFrame got = rig.read().frames.at(0);

  EXPECT_EQ(got.depth.pixels[1], 0);
  EXPECT_TRUE(got.worldFromCamera == frame.worldFromCamera);
}

TEST(Replica, IsFoundFromItsResultsAndPairsAnExcerptByNumber) {
  InputRig rig{Layout::Replica};
  rig.write(7);
  for (const int number : {1, 2, 4, 5}) {
    for (const fs::path& file :
         {rig.writer.depthFile(number), rig.writer.colorFile(number), rig.writer.labelFile(number)}) {
      fs::remove(file);
    }
  }
  rig.settings.folder /= "results";

  expectWholeScene(rig, {0, 3, 6});
  EXPECT_EQ(rig.read().skipped, 0);
}

TEST(Redwood, PairsImagesWithPosesHoweverTheyAreNumbered) {
  using Names = std::vector<std::string>;
  for (const Names& names :
       {Names{"00001", "00002", "00003"}, Names{"scan_99", "scan_100", "scan_101"}, Names{"0", "10", "20"},
        Names{"0001-000", "0002-033", "0003-066"}, Names{"17.90", "17.95", "18.00"}}) {
    SCOPED_TRACE(names[0]);
    const InputRig rig{Layout::Redwood};
    rig.write(3);
    writeFile(rig.settings.folder / "driver.log", "started\n");
    for (int number = 2; number >= 0; --number) {
      for (const fs::path& file :
           {rig.writer.depthFile(number), rig.writer.colorFile(number), rig.writer.labelFile(number)}) {
        fs::rename(file, file.parent_path() / (names[number] + file.extension().string()));
      }
    }
    expectWholeScene(rig, {0, 1, 2});
  }
}

TEST(Redwood, PairsColoursByOrderIfTheirNamesDiffer) {
  const InputRig rig{Layout::Redwood};
  rig.write(2);
  fs::rename(rig.writer.colorFile(0), rig.writer.colorFile(99));
  fs::rename(rig.writer.colorFile(1), rig.writer.colorFile(100));
  expectWholeScene(rig, {0, 1});
}

using RealRecordings = test::WithReferenceData;

TEST_F(RealRecordings, HaveTheirStatedFramesAndValidPixels) {
  for (const auto& [name, frames, pixels] :
       {std::tuple{"tum_fr3_cabinet", 29, 7'675'495}, {"tum_fr1_rpy", 24, 5'661'100}}) {
    RecordingSettings settings;
    settings.folder = referenceFolder() / "mapping" / name;

    const Reading reading = readAll(*openRecording(settings));

    std::int64_t valid = 0;
    for (const CameraFrame& frame : reading.frames) {
      valid += std::ssize(frame.depth.pixels) - std::count(frame.depth.pixels.begin(), frame.depth.pixels.end(), 0);
      EXPECT_EQ(frame.color.pixels.size(), 640U * 480U);
    }
    EXPECT_EQ(std::ssize(reading.frames), frames);
    EXPECT_EQ(valid, pixels);
    EXPECT_EQ(reading.warnings, "");
    UpEvidence evidence;
    for (const CameraFrame& frame : reading.frames) {
      evidence.add(frame.worldFromCamera);
      EXPECT_EQ(evidence.axis(), glm::ivec3(0, 0, 1)) << frame.name;
    }
  }
}

}  // namespace
}  // namespace fluxarium::mapping
