#include "render/capture.h"

#include <fmt/core.h>

#include "compute/scene/input_error.h"
#include "tests/render/support.h"
#include "tests/support/files.h"

namespace fluxarium::render {
namespace {

using testing::HasSubstr;

class Capturing : public testing::Test {
protected:
  Capturing() { needQt(); }

  void shoot(const std::filesystem::path& path = {}) {
    capture = Capture::screenshot(makeHeadlessContext(Backend::Cpu), settings, path);
    source.attach(capture->channel());
  }

  void record(const std::filesystem::path& path) {
    capture = Capture::record(makeHeadlessContext(Backend::Cpu), settings, {.path = path});
    source.attach(capture->channel());
  }

  bool send(const Frame& frame) { return source.deliver(frame, *capture->channel()); }

  QImage load(std::string_view name) const { return QImage{QString::fromStdString(folder / name)}; }

  test::TemporaryFolder folder;
  CaptureSettings settings{.canvas = kCanvas};
  FrameSource source;
  std::unique_ptr<Capture> capture;
};

TEST_F(Capturing, AScreenshotReplacesItsFileWithTheImageItGives) {
  test::writeFile(folder / "shot.PNG", "old");
  shoot(folder / "shot.PNG");
  send(uniformFrame(1));
  capture->finish();

  EXPECT_TRUE(capture->isDone());
  EXPECT_EQ(colorAt(capture->image(), {2, 1}), mapColor("blue-amber", 1));
  EXPECT_EQ(load("shot.PNG"), capture->image());
}

TEST_F(Capturing, AJpegIsAJpeg) {
  shoot(folder / "shot.jpg");
  send(uniformFrame(1));
  capture->finish();

  EXPECT_THAT(test::readFile(folder / "shot.jpg"), testing::StartsWith("\xff\xd8"));
  EXPECT_LE(distance(colorAt(load("shot.jpg"), {2, 1}), mapColor("blue-amber", 1)), 3);
}

TEST_F(Capturing, TheLongestAndThinnestPicturesAreDrawn) {
  for (const Canvas& canvas : {Canvas::forCapture(16384, 16), Canvas::forCapture(16, 16384)}) {
    settings.canvas = canvas;
    shoot();
    send(uniformFrame(1));
    capture->finish();
    EXPECT_EQ(capture->image().size(), QSize(canvas.width, canvas.height));
    EXPECT_EQ(colorAt(capture->image(), {2, 1}, canvas), mapColor("blue-amber", 1));
  }
}

TEST_F(Capturing, AScreenshotKeepsTheRangeOfTheWindow) {
  Frame earlier = uniformFrame(0);
  earlier.field = FieldLayer{.label = "Ez", .level = 2};
  settings.range.observe(earlier);
  shoot();
  send(uniformFrame(1));
  capture->finish();

  EXPECT_LE(distance(colorAt(capture->image(), {2, 1}), mapColor("blue-amber", 0.75)), 1);
}

TEST_F(Capturing, BadNamesAreRefusedBeforeAnythingIsDrawn) {
  EXPECT_THAT(errorOf<InputError>([&] { shoot(folder / "shot.bmp"); }), HasSubstr(".png or .jpg"));
  EXPECT_THAT(errorOf<InputError>([&] { record(folder / "wave.avi"); }), HasSubstr(".mp4, .webm, .gif or .png"));
  std::filesystem::create_directory(folder / "taken.png");
  EXPECT_THAT(errorOf<InputError>([&] { shoot(folder / "taken.png"); }), HasSubstr("taken.png"));
}

TEST_F(Capturing, AScreenshotOfARunThatEndsFirstIsAnErrorAndNoFile) {
  shoot(folder / "shot.png");
  capture->channel()->close();
  EXPECT_THAT(errorOf([&] { capture->finish(); }), HasSubstr("the run ended"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Capturing, ARecordingHoldsEveryFrameInOrder) {
  record(folder / "wave.png");
  for (int i = 0; i <= 10; ++i) {
    ASSERT_TRUE(send(uniformFrame(i / 10.0)));
  }
  capture->finish();

  EXPECT_EQ(capture->framesWritten(), 11);
  for (int i = 0; i <= 10; ++i) {
    const QImage picture = load(fmt::format("wave_{:05}.png", i));
    EXPECT_LE(distance(colorAt(picture, {2, 1}), mapColor("blue-amber", 0.5 + i / 20.0)), 2) << i;
  }
}

TEST_F(Capturing, ARecordingFollowsTheCamera) {
  const Frame halves = fieldFrame([](glm::dvec2 point) { return point.x < 3 ? -1 : 1; });
  Camera right;
  right.show({{3.2, 1}, {3.8, 1.4}});
  record(folder / "wave%d.png");
  send(halves);
  capture->setCamera(right);
  for (int i = 0; i < 3; ++i) {
    send(halves);
  }
  capture->finish();

  EXPECT_EQ(source.lastRequest(), right.request(kCanvas));
  EXPECT_EQ(load("wave0.png").pixelColor(300, 240), mapColor("blue-amber", 0));
  EXPECT_EQ(load("wave3.png").pixelColor(300, 240), mapColor("blue-amber", 1));
}

TEST_F(Capturing, ARecordingThatFailsLetsTheSolverGoAndSaysWhatItKept) {
  std::filesystem::create_directories(folder / "wave_00002.png" / "in-the-way");
  record(folder / "wave.png");
  for (int i = 0; i < 10 && send(uniformFrame(0)); ++i) {
  }

  EXPECT_TRUE(capture->channel()->isClosed());
  EXPECT_THAT(errorOf([&] { capture->finish(); }), HasSubstr("wave_00000.png to wave_00001.png"));
  EXPECT_THAT(capture->error(), HasSubstr("wave_00002.png"));
  EXPECT_EQ(capture->framesWritten(), 2);
}

TEST_F(Capturing, PicturesLeftFromALongerRecordingAreKeptAndPointedOut) {
  for (const char* name : {"wave000.png", "wave001.png", "wave002.png"}) {
    test::writeFile(folder / name, "old");
  }
  record(folder / "wave%03d.png");
  send(uniformFrame(0));
  capture->finish();

  EXPECT_FALSE(load("wave000.png").isNull());
  EXPECT_EQ(test::readFile(folder / "wave001.png"), "old");
  EXPECT_THAT(capture->note(), HasSubstr("wave001.png to wave002.png"));
}

}  // namespace
}  // namespace fluxarium::render
