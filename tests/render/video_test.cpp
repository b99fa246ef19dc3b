#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <random>
#include <thread>

#include "compute/scene/input_error.h"
#include "render/diagnostics.h"
#include "render/video/process.h"
#include "render/video_writer.h"
#include "tests/render/support.h"
#include "tests/support/files.h"

namespace fluxarium::render {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr int kWidth = 97;
constexpr int kHeight = 65;
/// BT.601 read as BT.709 would be off by more than 15 on these colours.
constexpr int kCodingError = 6;

QColor colorOf(int frame) {
  return {(30 + 37 * frame) % 256, 200, (60 + 91 * frame) % 256};
}

/// A colour that tells its number, under a strip of noise that makes every frame cost bytes.
QImage numbered(int frame) {
  QImage picture{kWidth, kHeight, QImage::Format_RGB32};
  picture.fill(colorOf(frame));
  std::minstd_rand random(frame + 1);
  for (int i = 0; i < 16 * kWidth; ++i) {
    const auto grey = static_cast<int>(random() % 8 * 32);
    picture.setPixel(i % kWidth, i / kWidth, qRgb(grey, grey, grey));
  }
  return picture;
}

void writeFrames(VideoWriter& writer, int count) {
  for (int frame = 0; frame < count; ++frame) {
    writer.write(numbered(frame));
  }
}

/// For what another process does in its own time.
bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 300; ++tries) {
    if (condition()) {
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{100});
  }
  return false;
}

void writeScript(const fs::path& path, const std::string& body) {
  test::writeFile(path, "#!/bin/sh\n" + body + "\n");
  fs::permissions(path, fs::perms::owner_all);
}

class Video : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    if (ffmpeg.empty() || ffprobe.empty()) {
      GTEST_SKIP() << "ffmpeg is not installed";
    }
  }

  std::unique_ptr<VideoWriter> open(double fps = 30) const {
    validateVideo({path, fps});
    return openVideo({path, fps}, kWidth, kHeight);
  }

  /// How many frames decode as numbered(0), numbered(1) and so on, judged by their last pixels, padding included.
  int goodFrames(const fs::path& file) const {
    const std::string bytes =
        Process{ffmpeg,
                {"-v", "quiet", "-i", "file:" + file.string(), "-vf", "setpts=N/25/TB,format=rgb24,crop=1:1:iw-1:ih-1",
                 "-r", "25", "-f", "rawvideo", "-"}}
            .finish()
            .output;
    const auto channel = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
    int count = 0;
    for (std::size_t at = 0; at + 3 <= bytes.size(); at += 3, ++count) {
      if (distance({channel(at), channel(at + 1), channel(at + 2)}, colorOf(count)) > kCodingError) {
        break;
      }
    }
    return count;
  }

  std::string probe() const {
    return Process{ffprobe, {"-v", "error", "-count_frames", "-show_streams", "-show_format", "file:" + path.string()}}
        .finish()
        .output;
  }

  /// Puts a script in front of the real ffmpeg.
  ScopedVariable interpose(const std::string& script) const {
    writeScript(tools / "ffmpeg", fmt::format("{}\nexec '{}' \"$@\"", script, ffmpeg.string()));
    return {"PATH", tools.path()};
  }

  auto filesInFolder() const { return std::distance(fs::directory_iterator{folder.path()}, {}); }

  fs::path ffmpeg = findProgram("ffmpeg").value_or("");
  fs::path ffprobe = findProgram("ffprobe").value_or("");
  test::TemporaryFolder folder;
  test::TemporaryFolder tools;
  std::string stem = "-a wave:$(x)%d";
  fs::path path = folder / (stem + "." + GetParam());
  fs::path partial = folder / (stem + ".partial." + GetParam());
};

TEST_P(Video, HoldsExactlyTheFramesWrittenAtTheRateAsked) {
  for (const auto& [count, fps] : {std::pair{1, 30.0}, {70, 30.0}, {25, 12.5}}) {
    const auto writer = open(fps);
    writeFrames(*writer, count);
    EXPECT_EQ(writer->finish(), "");

    const std::string facts = probe();
    EXPECT_EQ(goodFrames(path), count);
    EXPECT_THAT(facts, HasSubstr(fmt::format("nb_read_frames={}\n", count)));
    EXPECT_NEAR(std::stod(facts.substr(facts.rfind("\nduration=") + 10)), count / fps, 0.02);
    EXPECT_EQ(filesInFolder(), 1);
  }
}

TEST_P(Video, TakesEachSideOddOrEven) {
  for (const QSize size : {QSize{96, 64}, QSize{97, 64}, QSize{96, 65}}) {
    const auto writer = openVideo({path}, size.width(), size.height());
    writer->write(numbered(0).copy({{}, size}));
    writer->finish();
    EXPECT_EQ(goodFrames(path), 1) << size.width() << "x" << size.height();
  }
}

TEST_P(Video, ReplacesAnOlderOneOnlyWhenComplete) {
  test::writeFile(path, "old");
  const auto writer = open();
  writeFrames(*writer, 10);
  ASSERT_TRUE(eventually([&] { return goodFrames(partial) > 0; }));
  EXPECT_EQ(test::readFile(path), "old");

  writer->finish();
  EXPECT_EQ(goodFrames(path), 10);
  EXPECT_EQ(filesInFolder(), 1);
}

TEST_P(Video, LeavesAloneWhatAnEarlierRecordingKept) {
  test::writeFile(path, "old");
  test::writeFile(partial, "kept");
  const auto writer = open();
  writeFrames(*writer, 3);
  writer->finish();
  EXPECT_EQ(test::readFile(partial), "kept");
}

TEST_P(Video, OfNoFramesIsAnErrorThatReplacesNothing) {
  test::writeFile(path, "old");
  EXPECT_THAT(errorOf([&] { open()->finish(); }), HasSubstr("before its first frame"));
  EXPECT_EQ(test::readFile(path), "old");
}

TEST_P(Video, KeepsEveryFrameWhenTheProgramIsKilled) {
  const pid_t child = fork();
  if (child == 0) {
    const auto writer = open();
    writeFrames(*writer, 40);
    static_cast<void>(raise(SIGKILL));
  }
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  ASSERT_TRUE(WIFSIGNALED(status));
  EXPECT_TRUE(eventually([&] { return goodFrames(path) == 40; })) << goodFrames(path);
}

TEST_P(Video, KeepsNearlyEveryFrameWhenFfmpegIsKilled) {
  const ScopedVariable noted = interpose(fmt::format("echo $$ > '{}'", (tools / "id").string()));
  test::writeFile(path, "old");
  const auto writer = open();
  writeFrames(*writer, 40);
  ASSERT_TRUE(eventually([&] { return goodFrames(partial) >= 37; })) << goodFrames(partial);
  const pid_t encoder = std::stoi(test::readFile(tools / "id"));
  EXPECT_EQ(getpgid(encoder), encoder) << "Ctrl-C would reach it";
  ASSERT_EQ(kill(encoder, SIGKILL), 0);

  EXPECT_THAT(errorOf([&] { writeFrames(*writer, 1000); }),
              testing::AllOf(HasSubstr("Killed"), HasSubstr(partial.string())));
  EXPECT_GE(goodFrames(partial), 37);
  EXPECT_EQ(test::readFile(path), "old");
}

TEST_P(Video, KeepsWhatFittedWhenTheDiskFills) {
  auto writer = open();
  writeFrames(*writer, 60);
  writer->finish();
  const std::uintmax_t half = fs::file_size(path) / 2;
  fs::remove(path);

  // With the signal ignored, a write past the limit fails as one to a full disk does. ulimit counts 512-byte blocks.
  const ScopedVariable limited = interpose(fmt::format("trap '' XFSZ; ulimit -f {}", half / 512));
  writer = open();
  const std::string error = errorOf([&] {
    writeFrames(*writer, 60);
    writer->finish();
  });

  EXPECT_THAT(error, testing::AllOf(HasSubstr("File too large"), HasSubstr("so far are in " + path.string())));
  EXPECT_GE(goodFrames(path), 24);
}

INSTANTIATE_TEST_SUITE_P(Formats, Video, testing::Values("mp4", "webm", "gif"),
                         [](const auto& test) { return test.param; });

using Mp4 = Video;

TEST_P(Mp4, IsAnOrdinaryTaggedFileWithEvenSides) {
  const auto writer = open();
  writeFrames(*writer, 5);
  writer->finish();

  const std::string facts = probe();
  for (const char* fact :
       {"\nwidth=98\n", "\nheight=66\n", "pix_fmt=yuv420p\n", "color_space=bt709", "color_range=tv", "nb_frames=5\n"}) {
    EXPECT_THAT(facts, HasSubstr(fact));
  }
}

TEST_P(Mp4, StaysFragmentedAndWholeIfItCannotBeRewritten) {
  const ScopedVariable failing = interpose("case \"$*\" in *faststart*) echo no room; exit 1;; esac");
  const auto writer = open();
  writeFrames(*writer, 5);

  EXPECT_THAT(writer->finish(), testing::AllOf(HasSubstr("fragmented"), HasSubstr("no room")));
  EXPECT_EQ(goodFrames(path), 5);
  EXPECT_EQ(filesInFolder(), 1);
}

INSTANTIATE_TEST_SUITE_P(Formats, Mp4, testing::Values("mp4"), [](const auto& test) { return test.param; });

class VideoCheck : public testing::Test {
protected:
  std::string complaint(std::string_view name, double fps = 30) const {
    return errorOf<InputError>([&] { validateVideo({folder / name, fps}); });
  }

  test::TemporaryFolder folder;
  ScopedVariable onlyOurPrograms{"PATH", folder.path()};
};

TEST_F(VideoCheck, WithNoFfmpegPointsToNumberedPictures) {
  EXPECT_FALSE(describeFfmpeg().has_value());
  EXPECT_THAT(complaint("wave.mp4"), testing::AllOf(HasSubstr("apt-get install ffmpeg"), HasSubstr(".png")));
  EXPECT_NO_THROW(validateVideo({folder / "wave.png"}));
}

TEST_F(VideoCheck, NamesAMissingEncoder) {
  writeScript(folder / "ffmpeg", "echo 'ffmpeg version 9.9 test'; echo ' V....D libx264rgb  x'; echo ' V....D gif  x'");
  EXPECT_EQ(describeFfmpeg().value_or(FfmpegInfo{}).version, "9.9");
  EXPECT_THAT(complaint("wave.mp4"), HasSubstr("no libx264 encoder"));
  EXPECT_NO_THROW(validateVideo({folder / "wave.gif"}));
}

TEST_F(VideoCheck, QuotesABrokenFfmpeg) {
  writeScript(folder / "ffmpeg", "echo 'libavcodec is missing' >&2; exit 127");
  EXPECT_THAT(complaint("wave.webm"), testing::AllOf(HasSubstr("status 127"), HasSubstr("libavcodec is missing")));
}

TEST_F(VideoCheck, RefusesBadRatesAndPatterns) {
  for (const double fps : {0.0, -30.0, 1e4, std::nan("")}) {
    EXPECT_THAT(complaint("wave.png", fps), HasSubstr("frames a second"));
  }
  EXPECT_THAT(complaint("wave.gif", 60), HasSubstr("to 50 frames"));
  for (const char* name : {"wave%s.png", "wave%d%d.png", "wave%4d.png"}) {
    EXPECT_THAT(complaint(name), HasSubstr("such as %04d"));
  }
}

}  // namespace
}  // namespace fluxarium::render
