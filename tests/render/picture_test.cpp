#include <fmt/core.h>

#include <QPainter>
#include <numbers>
#include <set>

#include "compute/run/cell_layer.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "render/camera_path.h"
#include "render/capture.h"
#include "render/marks/scale_bar.h"
#include "render/picture_style.h"
#include "tests/render/particle_frames.h"
#include "tests/support/files.h"

namespace fluxarium::render {
namespace {

using testing::HasSubstr;

constexpr double kDegree = std::numbers::pi / 180;
constexpr const char* kFlat = "line_source";
constexpr const char* kSpatial = "dam_break_3d";
constexpr const char* kBare = "picture={title=false,legend=false,axes=false,time_stamp=false,scale_bar=false}";

/// Captures of made-up frames, with the picture settings of a real scene.
class Pictures : public testing::Test {
protected:
  Pictures() { needQt(); }

  QImage shoot(const Frame& frame, const std::vector<std::string>& assignments, const std::string& name = {}) {
    const auto capture = Capture::screenshot(makeHeadlessContext(Backend::Cpu), settingsFor(frame, assignments),
                                             name.empty() ? "" : folder / name);
    source.attach(capture->channel());
    source.deliver(frame, *capture->channel());
    capture->finish();
    note = capture->note();
    return capture->image();
  }

  /// A frame at each second, at one frame a second. Returns what each was asked for with.
  std::vector<ViewRequest> record(Frame frame, const std::vector<std::string>& assignments, int count) {
    const auto capture = Capture::record(makeHeadlessContext(Backend::Cpu), settingsFor(frame, assignments),
                                         {.path = folder / "%d.png", .fps = 1});
    source.attach(capture->channel(), {.interval = 1});
    std::vector<ViewRequest> requests;
    for (int second = 0; second < count; ++second) {
      frame.time = second;
      source.deliver(frame, *capture->channel());
      requests.push_back(source.lastRequest());
    }
    capture->finish();
    return requests;
  }

  CaptureSettings settingsFor(const Frame& frame, const std::vector<std::string>& assignments) const {
    return {.canvas = canvas, .scene = openScene(frame.space ? kSpatial : kFlat, assignments)};
  }

  QImage load(const std::string& name) const { return QImage{QString::fromStdString(folder / name)}; }

  test::TemporaryFolder folder;
  Canvas canvas{480, 360, 1};
  FrameSource source;
  std::string note;
};

Frame poolWithABlock() {
  Frame frame = spaceFrame(block({{0, 0, 0}, {1, 1, 0.5}}, 0.05), 0.05, ParticleLayer::Style::Liquid);
  frame.space->azimuth = -2;
  frame.space->meshes = {boxMesh(kTank, MeshLayer::Style::Glass), boxMesh({{1.3, 0.3, 0}, {1.7, 0.7, 0.8}})};
  return frame;
}

QImage laidOn(const QColor& page, const QImage& picture) {
  QImage sheet{picture.size(), QImage::Format_RGB32};
  sheet.fill(page);
  QPainter{&sheet}.drawImage(0, 0, picture);
  return sheet;
}

int countWhere(const QImage& image, const std::function<bool(int, int)>& holds) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      count += holds(x, y) ? 1 : 0;
    }
  }
  return count;
}

int countDiffering(const QImage& a, const QImage& b, int tolerance = 0) {
  return countWhere(a, [&](int x, int y) { return distance(a.pixelColor(x, y), b.pixelColor(x, y)) > tolerance; });
}

TEST_F(Pictures, SupersamplingAveragesWhatAPixelCovers) {
  // Stripes far finer than the pixels, too strong for the range, so each sample is one end of the map or the other.
  canvas = {120, 90, 1};
  const Frame stripes = fieldFrame([](glm::dvec2 at) { return std::fmod(at.x * 60, 1) < 0.5 ? 99 : -99; }, 480);
  const QColor low = mapColor("blue-amber", 0);
  const QColor high = mapColor("blue-amber", 1);
  const QColor mean{(low.red() + high.red()) / 2, (low.green() + high.green()) / 2, (low.blue() + high.blue()) / 2};

  EXPECT_LE(distance(shoot(stripes, {"picture.supersample=4"}).pixelColor(60, 45), mean), 1);
  EXPECT_GT(distance(shoot(stripes, {}).pixelColor(60, 45), mean), 40);
}

TEST_F(Pictures, SupersamplingLeavesTheFurnitureAndTheFieldsEdgesWhereTheyAre) {
  canvas = Canvas::forCapture(701, 433);
  EXPECT_EQ(countDiffering(shoot(uniformFrame(1), {"picture.supersample=3"}), shoot(uniformFrame(1), {})), 0);
}

TEST(PictureStyle, SupersamplingGivesWayToTheDriverAndToMemory) {
  const auto styleOf = [](int width, int height, int largestSide) {
    return PictureStyle{{.supersample = 4}, Canvas::forCapture(width, height), Theme::Dark, "a.png", largestSide};
  };
  EXPECT_EQ(styleOf(3840, 2160, 16384).samples, 4);
  EXPECT_EQ(styleOf(3840, 2160, 16384).note, "");
  EXPECT_EQ(styleOf(3840, 2160, 8192).samples, 2);
  EXPECT_THAT(styleOf(3840, 2160, 8192).note, HasSubstr("2 in place of 4"));
  EXPECT_EQ(styleOf(8000, 8000, 32768).samples, 1);
}

TEST_F(Pictures, ATransparentPictureLaidOnItsPageIsTheOpaqueOne) {
  const Frame discs = flatFrame(block({{0.5, 0.5, 0}, {2, 2, 0}}, 0.06, 0.5), 0.06);
  const QImage clear = shoot(discs, {"picture.background=transparent"}, "clear.png");

  EXPECT_EQ(load("clear.png").convertToFormat(clear.format()), clear);
  EXPECT_EQ(clear.pixel(1, 1), qRgba(255, 255, 255, 0));
  EXPECT_EQ(colorAt(clear, {3, 2.5}, canvas).alpha(), 0);
  EXPECT_EQ(colorAt(clear, {1, 1}, canvas).alpha(), 255);
  // Straight alpha rounds once, and Qt's compositing again.
  EXPECT_EQ(countDiffering(laidOn(Qt::white, clear), shoot(discs, {"picture.background=white"}), 2), 0);
  const QImage dark = shoot(discs, {"picture.background=dark"});
  const QImage forDark = shoot(discs, {"picture.background=transparent-dark"});
  EXPECT_EQ(countDiffering(laidOn(dark.pixelColor(1, 1), forDark), dark, 2), 0);
}

TEST_F(Pictures, TheEdgeOfATransparentSolidHasTheSolidsOwnColour) {
  // From below, a face hangs clear of the floor's grid, which lies at the eye's own height.
  Frame frame = spaceFrame({}, 0.05);
  frame.space->elevation = 0;
  frame.space->meshes = {boxMesh({{0.71, 0, 0.43}, {1.33, 0.01, 0.91}})};
  const QImage clear = shoot(frame, {kBare, "picture.background=transparent", "picture.supersample=4"});

  const auto isEdge = [&](int x, int y) {
    return y < 0.55 * clear.height() && qAlpha(clear.pixel(x, y)) > 50 && qAlpha(clear.pixel(x, y)) < 255;
  };
  const QColor face = clear.pixelColor(240, 120);
  ASSERT_EQ(face.alpha(), 255);
  EXPECT_GT(countWhere(clear, isEdge), 50);
  // The lamp shades the face by a few levels from side to side. A fringe would be 60 or more away.
  EXPECT_EQ(
      countWhere(clear, [&](int x, int y) { return isEdge(x, y) && distance(clear.pixelColor(x, y), face) > 25; }), 0);
}

TEST_F(Pictures, AFormatWithNoAlphaGetsWhiteAndSaysSo) {
  shoot(uniformFrame(1), {"picture.background=transparent"}, "wave.jpg");
  EXPECT_LE(distance(load("wave.jpg").pixelColor(1, 1), Qt::white), 1);
  EXPECT_THAT(note, HasSubstr("the background is white"));
}

TEST_F(Pictures, EachMarkCanBeLeftOutAndWithNoneTheFieldFillsThePicture) {
  for (const Frame& frame : {uniformFrame(1), spaceFrame(block(kTank, 0.25), 0.25)}) {
    const QImage usual = shoot(frame, {});
    // These two take no margin with them, so all that changes is that their ink goes.
    for (const char* key : {"picture.time_stamp=false", "picture.scale_bar=false"}) {
      const QImage without = shoot(frame, {key});
      EXPECT_GT(countDiffering(usual, without), 50) << key;
      EXPECT_EQ(usual.copy(0, 0, 480, 300), without.copy(0, 0, 480, 300)) << key;
    }
  }
  const QImage bare = shoot(uniformFrame(1), {kBare});
  const QColor field = mapColor("blue-amber", 1);
  EXPECT_EQ(countWhere(bare, [&](int x, int y) { return bare.pixelColor(x, y) != field; }), 0);
}

TEST(ScaleBar, InSpaceItIsAsLongAsThatLengthAtTheCentre) {
  Frame frame{.runNumber = 1, .space = Space{.bounds = {{0, 0, -300}, {4000, 3000, 0}}}};
  frame.cells = std::make_shared<const CellLayer>(CellLayer{.lengthUnit = "ft", .exaggeration = 5});
  OrbitCamera camera;
  camera.follow(frame, kCanvas);
  camera.zoom(1.3, {200, 200});
  const ScaleBar bar = spaceScaleBar({kCanvas, Theme::Dark}, frame, camera);

  const double feet = std::stod(bar.label);
  const Perspective view = camera.perspective();
  const glm::dvec3 centre = frame.space->bounds.center();
  EXPECT_THAT(bar.label, testing::EndsWith(" ft horizontally, at the scene's centre"));
  EXPECT_NEAR(bar.pixels, view.pixelFromWorld(centre + feet * view.axes[0])->x - view.pixelFromWorld(centre)->x, 0.5);

  camera.zoom(20, {80, 60});
  EXPECT_THAT(spaceScaleBar({kCanvas, Theme::Dark}, frame, camera).label, HasSubstr("where the view is aimed"));
}

TEST(Viewpoint, IsInMetresWhateverTheDecksUnitAndExaggeration) {
  Frame frame{.runNumber = 1, .space = Space{.bounds = {{0, 0, -500}, {1000, 1000, 0}}}};
  frame.cells = std::make_shared<const CellLayer>(CellLayer{.lengthUnit = "ft", .exaggeration = 5});
  OrbitCamera camera;
  camera.follow(frame, kCanvas);
  camera.goTo({.center = glm::dvec3{30.48, 60.96, -3.048}, .distance = 304.8});

  const Perspective view = camera.perspective();
  EXPECT_NEAR(view.distance, 1000, 1e-9);
  EXPECT_LT(glm::distance(view.eye + view.distance * view.axes[2], {100, 200, -50}), 1e-9);
  EXPECT_NEAR(camera.viewpoint().center->z, -3.048, 1e-12);
}

TEST(KeyFrames, ArePassedSmoothlyWithNoOvershootAndTheShortWayRound) {
  const std::vector<Viewpoint> keys{{.width = 1, .azimuth = 170 * kDegree, .time = 1},
                                    {.width = 2, .azimuth = -170 * kDegree, .time = 3},
                                    {.width = 9, .azimuth = -170 * kDegree, .time = 4}};
  const auto width = [&](double time) { return *viewpointAt(keys, time).width; };

  EXPECT_EQ(width(0), 1);
  EXPECT_EQ(width(3), 2);
  EXPECT_EQ(width(5), 9);
  EXPECT_NEAR(*viewpointAt(keys, 2).azimuth, 180 * kDegree, 1e-12);
  EXPECT_NEAR(*viewpointAt(keys, 3.5).azimuth, 190 * kDegree, 1e-12);
  constexpr double kTick = 1e-6;
  const double arriving = (width(3) - width(3 - kTick)) / kTick;
  EXPECT_GT(arriving, 0.5);
  EXPECT_NEAR((width(3 + kTick) - width(3)) / kTick, arriving, 1e-3);
  EXPECT_NEAR((width(1 + kTick) - width(1)) / kTick, 0, 1e-3);
  for (int tenth = 10; tenth < 40; ++tenth) {
    EXPECT_LT(width(tenth / 10.0), width((tenth + 1) / 10.0));
  }
}

TEST(KeyFrames, GoByAnEvenClockThroughLongStepsAndFollowAJump) {
  DueTime due;
  std::vector<double> times;
  for (const double shown : {0, 3, 3, 3, 6, 6, 6, 0, 1, 50, 51, 52}) {
    times.push_back(due.advance(shown, 1));
  }
  EXPECT_THAT(times, testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 1, 2, 3, 52));
}

TEST_F(Pictures, AKeyFramedRecordingAsksForWhatItShows) {
  const Frame halves = fieldFrame([](glm::dvec2 point) { return point.x < 2 ? -1 : 1; });
  const auto requests = record(halves,
                               {kBare, "picture.camera=keyframes", "viewpoint.a={center=[1,1],width=1,time=0}",
                                "viewpoint.b={center=[3,2],width=0.5,time=4}"},
                               5);

  EXPECT_TRUE(requests[0].region.empty());
  EXPECT_LT(glm::distance(requests[2].region.center(), {2, 1.5}), 1e-12);
  EXPECT_NEAR(requests[2].region.size().x, 0.75, 1e-12);
  EXPECT_LT(glm::distance(requests[4].region.center(), {3, 2}), 1e-12);
  EXPECT_EQ(load("0.png").pixelColor(470, 180), mapColor("blue-amber", 0));
  EXPECT_EQ(load("2.png").pixelColor(200, 180), mapColor("blue-amber", 0));
  EXPECT_EQ(load("2.png").pixelColor(280, 180), mapColor("blue-amber", 1));
  EXPECT_EQ(load("4.png").pixelColor(10, 180), mapColor("blue-amber", 1));
}

TEST_F(Pictures, AnOrbitComesRoundInItsPeriod) {
  canvas = {240, 180, 1};
  record(poolWithABlock(), {kBare, "picture.camera=orbit", "picture.period=2s"}, 3);

  // Rounding in the angle may move a few pixels of an edge.
  EXPECT_LT(countDiffering(load("0.png"), load("2.png"), 8), 20);
  EXPECT_GT(countDiffering(load("0.png"), load("1.png"), 8), 2000);
}

TEST(Orbit, KeepsTheWholeSceneInSightAtOneSize) {
  const Frame frame = poolWithABlock();
  const CameraPath path{{.motion = PictureSettings::Motion::Orbit, .period = 36}, false, true};
  Camera camera;
  camera.inSpace().follow(frame, kCanvas);
  std::set<double> focalLengths;
  for (int second = 0; second < 36; ++second) {
    const OrbitCamera eye = path.at(camera, frame, kCanvas, {.played = 1.0 * second}).inSpace();
    EXPECT_NEAR(eye.azimuth(), -2 + 10 * second * kDegree, 1e-12);
    focalLengths.insert(eye.perspective().focalLength);
    const Box room{kCanvas.plotArea().min - 1.0, kCanvas.plotArea().max + 1.0};
    for (int corner = 0; corner < 8; ++corner) {
      EXPECT_TRUE(room.contains(*eye.perspective().pixelFromWorld(kTank.corner(corner))));
    }
  }
  EXPECT_EQ(focalLengths.size(), 1);
}

TEST(PictureKeys, ThatContradictTheSceneAreRefusedWithTheCause) {
  const auto refusal = [](const char* scene, const std::vector<std::string>& assignments) {
    return errorOf<InputError>([&] { openScene(scene, assignments); });
  };
  EXPECT_THAT(refusal(kFlat, {"picture.camera=orbit"}), HasSubstr("only a 3-D scene"));
  EXPECT_THAT(refusal(kFlat, {"viewpoint.a.time=1", "picture.viewpoint=b"}), HasSubstr("the scene has \"a\""));
  EXPECT_THAT(refusal(kFlat, {"viewpoint.a.center=[1,1]"}), HasSubstr("a width or a height"));
  EXPECT_THAT(refusal(kSpatial, {"viewpoint.a.center=[1,1]"}), HasSubstr("[x, y, z]"));
  EXPECT_THAT(refusal(kFlat, {"viewpoint.a.time=1ns", "viewpoint.b.time=1ns"}), HasSubstr("each key frame its own"));
  EXPECT_THAT(openScene(kFlat, {"picture.camera=keyframes"})->warnings, testing::Contains(HasSubstr("will not move")));
}

}  // namespace
}  // namespace fluxarium::render
