#include "render/camera.h"

#include <glm/geometric.hpp>

#include "compute/scene/input_error.h"
#include "render/marks/axes.h"
#include "render/marks/legend.h"
#include "tests/render/support.h"

namespace fluxarium::render {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

double zoomOf(const Camera& camera) {
  return camera.projection(kCanvas, kDomain).pixelsPerMetre() / Camera{}.projection(kCanvas, kDomain).pixelsPerMetre();
}

std::vector<std::string> labelsOf(const std::vector<Tick>& ticks) {
  std::vector<std::string> labels(ticks.size());
  std::ranges::transform(ticks, labels.begin(), &Tick::label);
  return labels;
}

TEST(Canvas, ReadsASizeAndScalesItsFurnitureWithIt) {
  EXPECT_EQ(Canvas::parse("1280x720"), (Canvas{1280, 720, 1}));
  EXPECT_EQ(Canvas::parse("7680X4320"), (Canvas{7680, 4320, 6}));
}

TEST(Canvas, RefusesSizesThatAreMalformedOrOutOfRange) {
  for (const char* text : {"", "640", "x", "640x", "640x480x3", "6.5x480", " 640x480", "99999999999x20"}) {
    EXPECT_THAT(errorOf<InputError>([&] { Canvas::parse(text); }), HasSubstr("such as 1920x1080")) << text;
  }
  for (const char* text : {"15x100", "100x16385", "-640x480", "0x0"}) {
    EXPECT_THAT(errorOf<InputError>([&] { Canvas::parse(text); }), HasSubstr("from 16 to 16384")) << text;
  }
}

TEST(Canvas, AlwaysLeavesRoomForTheField) {
  for (int width = 16; width <= 16384; width += width / 7) {
    for (int height = 16; height <= 16384; height += height / 7) {
      const glm::dvec2 room = Canvas::forCapture(width, height).plotArea().size();
      ASSERT_GT(std::min(room.x / width, room.y / height), 0.5) << width << "x" << height;
    }
  }
}

TEST(Camera, FitsTheDomainWithYUpwards) {
  const Projection projection = Camera{}.projection(kCanvas, kDomain);
  const Box area = kCanvas.plotArea();

  EXPECT_NEAR(projection.pixelFromWorld(kDomain.min).x, area.min.x, 1e-9);
  EXPECT_NEAR(projection.pixelFromWorld(kDomain.max).x, area.max.x, 1e-9);
  EXPECT_LT(projection.pixelFromWorld(kDomain.max).y, projection.pixelFromWorld(kDomain.min).y);
  EXPECT_TRUE(Camera{}.request(kCanvas).region.empty());
}

TEST(Camera, ZoomKeepsThePointUnderTheCursor) {
  Camera camera;
  const glm::dvec2 cursor{200, 150};
  const glm::dvec2 before = camera.projection(kCanvas, kDomain).worldFromPixel(cursor);

  for (const double factor : {1.05, 3.0, 0.25}) {
    const double expected = zoomOf(camera) * factor;
    camera.zoom(factor, cursor, kCanvas, kDomain);
    EXPECT_NEAR(zoomOf(camera), expected, 1e-9);
    EXPECT_LT(glm::distance(camera.projection(kCanvas, kDomain).worldFromPixel(cursor), before), 1e-9);
  }
}

TEST(Camera, ZoomStopsAtItsLimits) {
  Camera camera;
  camera.zoom(1e12, {200, 150}, kCanvas, kDomain);
  EXPECT_NEAR(zoomOf(camera), Camera::kMostZoom, 1e-6);
  camera.zoom(1e-12, {200, 150}, kCanvas, kDomain);
  EXPECT_NEAR(zoomOf(camera), Camera::kLeastZoom, 1e-9);
}

TEST(Camera, PanDragsTheWorldButNeverOutOfSight) {
  Camera camera;
  const glm::dvec2 before = camera.projection(kCanvas, kDomain).pixelFromWorld({1, 1});
  camera.pan({30, -20}, kCanvas, kDomain);
  EXPECT_LT(glm::distance(camera.projection(kCanvas, kDomain).pixelFromWorld({1, 1}), before + glm::dvec2{30, -20}),
            1e-9);

  camera.pan({1e6, 1e6}, kCanvas, kDomain);
  EXPECT_LT(glm::distance(camera.request(kCanvas).region.center(), {0, 3}), 1e-6);
}

TEST(Camera, APictureOfAnotherShapeShowsTheSameRegion) {
  Camera camera;
  camera.zoom(4, {200, 150}, kCanvas, kDomain);
  const Box inWindow = camera.request(kCanvas).region;

  for (const Canvas& other : {Canvas::forCapture(3000, 500), Canvas::forCapture(500, 3000)}) {
    const Box seen = camera.request(other).region;
    const glm::dvec2 spare = seen.size() - inWindow.size();
    EXPECT_LT(glm::distance(seen.center(), inWindow.center()), 1e-9);
    EXPECT_NEAR(std::min(spare.x, spare.y), 0, 1e-9);
  }
}

TEST(Camera, PicksNothingUnderTheFurniture) {
  Camera camera;
  camera.zoom(4, kCanvas.plotArea().center(), kCanvas, kDomain);
  EXPECT_EQ(camera.pick(kCanvas.plotArea().center(), kCanvas, kDomain), kDomain.center());
  EXPECT_EQ(camera.pick({630, 200}, kCanvas, kDomain), std::nullopt);
}

TEST(Ticks, AreRoundAndKeepTheDigitsThatTellThemApart) {
  EXPECT_THAT(labelsOf(ticksBetween(-0.3, 0.3, 0.15)), ElementsAre("\u22120.2", "0.0", "0.2"));
  EXPECT_THAT(labelsOf(ticksBetween(2.3491, 2.352, 0.001)), ElementsAre("2.350", "2.351", "2.352"));
  EXPECT_THAT(labelsOf(ticksBetween(0, 100, 21)), ElementsAre("0", "50", "100"));
}

TEST(Legend, NamesItsUnitOnceWithAPrefix) {
  const LegendText text = legendText({.unit = "V/m", .isSigned = true, .top = 0.04}, 0.2);
  EXPECT_THAT(text.unitLines, ElementsAre("mV/m"));
  ASSERT_THAT(labelsOf(text.ticks), ElementsAre("\u221240", "\u221220", "0", "20", "40"));
  EXPECT_NEAR(text.ticks[3].value, 0.75, 1e-9);
  EXPECT_THAT(legendText({.unit = "W/m^2", .top = 2e3}, 0.2).unitLines, ElementsAre("kW/m\u00b2"));
}

TEST(Legend, InDecibelsSaysRelativeToWhat) {
  const LegendText text = legendText({.unit = "V/m", .isSigned = true, .top = 300, .decibels = 60}, 0.3);
  EXPECT_THAT(text.unitLines, ElementsAre("dB re", "300 V/m"));
  EXPECT_THAT(labelsOf(text.ticks), ElementsAre("\u221260", "\u221240", "\u221220", "0"));
}

TEST(TimeStamp, KeepsItsWidthAsItCounts) {
  EXPECT_EQ(timeText(12.4e-9), "t = 12.40 ns");
  EXPECT_EQ(timeText(999.97e-12), "t = 1.000 ns");
  EXPECT_EQ(timeText(2500), "t = 2500 s");
  EXPECT_EQ(timeText(0), "t = 0 s");
}

}  // namespace
}  // namespace fluxarium::render
