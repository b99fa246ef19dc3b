#include <glm/ext/matrix_transform.hpp>
#include <limits>

#include "render/capture.h"
#include "render/marks/legend.h"
#include "render/palette.h"
#include "render/space/mesh_shape.h"
#include "tests/render/particle_frames.h"

namespace fluxarium::render {
namespace {

using Style = ParticleLayer::Style;

ParticleLayer& particlesOf(Frame& frame) {
  return frame.particles ? *frame.particles : frame.particles.emplace();
}

Space& spaceOf(Frame& frame) {
  return frame.space ? *frame.space : frame.space.emplace();
}

class Particles : public WithGl {
protected:
  void draw(const Frame& frame, Theme theme = Theme::Dark) {
    camera.inSpace().follow(frame, kCanvas);
    renderer.show(frame);
    picture = pictureOf(renderer, kCanvas, camera, theme);
  }

  QColor flatAt(glm::dvec2 point) const { return colorAt(picture, point, kCanvas, camera); }

  QColor at(glm::dvec3 point) const {
    const glm::ivec2 pixel{camera.inSpace().perspective().pixelFromWorld(point).value_or(glm::dvec2{0})};
    return picture.pixelColor(pixel.x, pixel.y);
  }

  Renderer renderer{Backend::Cpu};
  Camera camera;
  QImage picture;
  const QColor background = paletteOf(Theme::Dark).background;
};

TEST_F(Particles, DiscsHaveTheColourOfTheirValue) {
  draw(flatFrame({{1, 1, 0, 0}, {2, 1, 0, 0.5}, {3, 1, 0, 7}}, 0.1));
  EXPECT_LE(distance(flatAt({1, 1}), mapColor("water", 0)), 1);
  EXPECT_LE(distance(flatAt({2, 1}), mapColor("water", 0.5)), 1);
  EXPECT_LE(distance(flatAt({3, 1}), mapColor("water", 1)), 1);
  EXPECT_EQ(flatAt({1.5, 1}), background);
}

TEST_F(Particles, LiquidAtRestIsWholeAndEndsAtItsLevelAtAnySize) {
  for (const Style style : {Style::Particles, Style::Liquid}) {
    // From six pixels down to a quarter of one.
    for (const double radius : {0.05, 0.01, 0.002}) {
      draw(flatFrame(block({{1, 0, 0}, {2, 1, 0}}, radius, 1), radius, style));
      for (int i = 0; i < 50; ++i) {
        ASSERT_GT(flatAt({1.2 + 0.012 * i, 0.2 + 0.007 * i}).red(), 0.7 * mapColor("water", 1).red()) << radius;
      }
      EXPECT_GT(distance(flatAt({1.55, 0.98}), background), 100) << radius;
      EXPECT_EQ(flatAt({1.55, 1.02 + radius}), background) << radius;
    }
  }
}

TEST_F(Particles, ASheetOfSpheresIsWholeAndHasTheColourOfItsValueAtAnySize) {
  // Drawn as triangles, as points, and as points of the least size.
  for (const double radius : {0.03, 0.006, 0.002}) {
    draw(spaceFrame(block({{0.6, 0.2, 0.5}, {1.4, 0.8, 0.5 + 2 * radius}}, radius, 1), radius));
    for (int i = 0; i < 50; ++i) {
      ASSERT_GT(at({0.8 + 0.008 * i, 0.35 + 0.006 * i, 0.5 + radius}).red(), 0.3 * mapColor("water", 1).red())
          << radius;
    }
    EXPECT_LT(at({1.7, 0.5, 0.5}).red(), 0.3 * mapColor("water", 1).red()) << radius;
  }
}

TEST_F(Particles, AFlatLiquidIsEvenInsideAndHasARim) {
  draw(flatFrame(block({{1, 0, 0}, {3, 1, 0}}, 0.05), 0.05, Style::Liquid));
  int lightest = 0;
  for (int i = 0; i < 40; ++i) {
    EXPECT_LE(distance(flatAt({1.5 + 0.02 * i, 0.5}), mapColor("water", 0)), 1);
    lightest = std::max(lightest, flatAt({2, 0.9 + 0.005 * i}).lightness());
  }
  EXPECT_GT(lightest, mapColor("water", 0).lightness() + 40);
}

TEST_F(Particles, ASplashShowsAboveTheDomain) {
  draw(flatFrame({{3, 3.1, 0, 1}}, 0.04));
  EXPECT_GT(distance(flatAt({3, 3.1}), background), 100);
}

TEST_F(Particles, ABodyThatMovesLeavesNothingBehind) {
  Frame frame = flatFrame({}, 0.1);
  for (const double x : {1, 2}) {
    frame.outlines = {{"boat", Outline::Style::Floating, {{x, 1}, {x + 0.5, 1}, {x + 0.5, 2}, {x, 2}}}};
    draw(frame);
    EXPECT_EQ(flatAt({x + 0.25, 1.5}), paletteOf(Theme::Dark).floatingBody);
  }
  EXPECT_EQ(flatAt({1.25, 1.5}), background);
}

TEST_F(Particles, DensityIsColouredFromItsValueAtRest) {
  Frame frame = flatFrame({{2, 1, 0, 1003}}, 0.1);
  particlesOf(frame).base = 998;
  particlesOf(frame).level = 1008;
  draw(frame);
  EXPECT_LE(distance(flatAt({2, 1}), mapColor("water", 0.5)), 1);

  frame.view.range = ViewSettings::RangeMode::Fixed;
  for (const double limit : {1018, 20}) {
    frame.view.limit = limit;
    draw(frame);
    EXPECT_LE(distance(flatAt({2, 1}), mapColor("water", 0.25)), 1) << limit;
  }
}

TEST(ParticleLegend, CountsFromTheBase) {
  const LegendText text = legendText({.unit = "kg/m^3", .base = 998, .top = 10}, 0.4);
  ASSERT_EQ(text.ticks.size(), 2);
  EXPECT_EQ(text.ticks[0].label, "1000");
  EXPECT_NEAR(text.ticks[0].value, 0.2, 1e-9);
  EXPECT_EQ(text.ticks[1].label, "1005");
}

TEST_F(Particles, CanBeShownInDecibels) {
  Frame frame = flatFrame({{2, 1, 0, 0.1}}, 0.1);
  frame.view = {.range = ViewSettings::RangeMode::Decibels, .decibels = 40};
  draw(frame);
  EXPECT_LE(distance(flatAt({2, 1}), mapColor("water", 0.5)), 1);
}

TEST_F(Particles, NoneOrOnlyLostOnesLeaveThePictureEmpty) {
  const glm::dvec4 lost{std::numeric_limits<double>::quiet_NaN()};
  for (const auto frameOf : {flatFrame, spaceFrame}) {
    for (const Style style : {Style::Particles, Style::Liquid}) {
      draw(frameOf({}, 0.1, style));
      const QImage empty = picture;
      draw(frameOf({{1, 0.5, 0.5, 1}}, 0.1, style));
      EXPECT_NE(picture, empty);
      draw(frameOf({}, 0.1, style));
      EXPECT_EQ(picture, empty);
      draw(frameOf({lost, {1e30, -1e30, 0, 0}}, 0.1, style));
      EXPECT_EQ(picture, empty);
    }
  }
}

TEST_F(Particles, AFrameWithTooLittleDataIsRefused) {
  Frame frame = flatFrame({{1, 1, 0, 0}}, 0.1);
  particlesOf(frame).count = 2;
  EXPECT_THAT(errorOf([&] { renderer.show(frame); }), testing::HasSubstr("less data than its particles need"));
}

TEST_F(Particles, ASphereHasTheColourOfItsValueWhereItFacesTheEye) {
  draw(spaceFrame({{0.5, 0.5, 0.5, 0.25}, {1.5, 0.5, 0.5, 0.75}}, 0.15));
  // The pixel's centre is up to 0.02 radii from the sphere's, which changes the light by 1 %.
  EXPECT_LE(distance(at({0.5, 0.5, 0.5}), mapColor("water", 0.25)), 3);
  EXPECT_LE(distance(at({1.5, 0.5, 0.5}), mapColor("water", 0.75)), 3);
  EXPECT_LT(at({1.6, 0.5, 0.38}).green(), at({1.4, 0.5, 0.62}).green() - 40);
}

TEST_F(Particles, ASphereCutsThroughAMeshAlongItsOwnCurve) {
  // The sphere is drawn with a radius of 0.284, so it shows within 0.2 of its axis.
  Frame frame = spaceFrame({{1, 0.7, 0.5, 0}}, 0.2);
  spaceOf(frame).elevation = 0;
  spaceOf(frame).meshes = {boxMesh({{0, 0.5, 0}, {2, 0.6, 1}}, MeshLayer::Style::Floating)};
  draw(frame);
  const auto showsSphere = [&](double x) { return at({x, 0.5, 0.5}).blue() > at({x, 0.5, 0.5}).red(); };
  EXPECT_TRUE(showsSphere(1));
  EXPECT_TRUE(showsSphere(1.17));
  EXPECT_FALSE(showsSphere(1.24));

  spaceOf(frame).meshes[0].worldFromMesh = glm::translate(glm::dmat4{1}, {0, -0.2, 0});
  draw(frame);
  EXPECT_FALSE(showsSphere(1));
}

TEST_F(Particles, ASphereWhoseCentreIsOutOfSightStillShows) {
  const Frame frame = spaceFrame({{1, 0.5, 0.5, 1}}, 0.1);
  draw(frame);
  camera.inSpace().zoom(8, kCanvas.plotArea().center());
  camera.inSpace().pan({-360, 0});
  draw(frame);
  ASSERT_LT(camera.inSpace().perspective().pixelFromWorld({1, 0.5, 0.5}).value_or(glm::dvec2{0}).x, 0);
  EXPECT_GT(distance(picture.pixelColor(20, 200), background), 100);
}

TEST_F(Particles, DeeperLiquidIsDarkerInBothThemes) {
  std::vector<glm::dvec4> shell = block({{0.1, 0, 0}, {0.8, 0.2, 0.8}}, 0.025);
  std::ranges::copy(block({{1.1, 0, 0}, {1.9, 1, 0.8}}, 0.025), std::back_inserter(shell));
  for (const Theme theme : {Theme::Dark, Theme::Light}) {
    draw(spaceFrame(shell, 0.025, Style::Liquid), theme);
    EXPECT_LT(at({1.4, 0, 0.35}).green(), at({0.45, 0, 0.35}).green() - 10);
    EXPECT_GT(at({1.4, 0, 0.35}).blue(), at({1.4, 0, 0.35}).red() + 60);
  }
}

TEST_F(Particles, ALiquidShowsNoBeadsWhetherCoarseOrFine) {
  for (const double radius : {0.025, 0.00625}) {
    draw(spaceFrame(block({{0.5, 0, 0}, {1.5, 0.5, 0.8}}, radius), radius, Style::Liquid));
    for (int i = 0; i < 30; ++i) {
      const double x = 0.9 + 0.007 * i;
      ASSERT_LE(distance(at({x, 0, 0.35}), at({x + radius, 0, 0.35})), 3) << radius << " at " << x;
    }
  }
}

TEST_F(Particles, ALoneDropShowsAtAnySize) {
  // From two pixels to fifty, through every grid and number of rounds.
  for (int size = 0; size < 13; ++size) {
    const double radius = 0.01 * std::pow(1.3, size);
    draw(spaceFrame({{1, 0.5, 0.7, 0}}, radius, Style::Liquid));
    EXPECT_GT(distance(at({1, 0.5, 0.7}), background), 60) << radius;
  }
}

TEST_F(Particles, ASolidHidesLiquidBehindItAndShowsTintedThroughLiquidBeforeIt) {
  Frame frame = spaceFrame(block({{0, 0.4, 0}, {2, 0.6, 1}}, 0.025), 0.025, Style::Liquid);
  spaceOf(frame).meshes = {boxMesh({{0.2, 0, 0.2}, {0.7, 0.2, 0.8}}, MeshLayer::Style::Floating),
                           boxMesh({{1.3, 0.7, 0.2}, {1.8, 0.9, 0.8}}, MeshLayer::Style::Floating)};
  draw(frame);
  const QColor inFront = at({0.45, 0, 0.5});
  const QColor behind = at({1.55, 0.7, 0.5});
  EXPECT_GT(behind.red(), at({1, 0.7, 0.5}).red() + 20);

  particlesOf(frame).count = 0;
  draw(frame);
  EXPECT_EQ(inFront, at({0.45, 0, 0.5}));
  EXPECT_LT(behind.red(), at({1.55, 0.7, 0.5}).red() - 40);
}

TEST_F(Particles, ATanksNearEdgeLiesOverItsContentsAndItsFarEdgeUnder) {
  Frame frame = spaceFrame({}, 0.1);
  spaceOf(frame).meshes = {boxMesh({{0.01, 0.01, 0.01}, {1.99, 0.99, 0.99}})};
  draw(frame);
  const QImage bare = picture;
  const auto changeAbout = [&](glm::dvec3 point) {
    const glm::ivec2 pixel{camera.inSpace().perspective().pixelFromWorld(point).value_or(glm::dvec2{0})};
    return distance(picture.pixelColor(pixel.x, pixel.y), bare.pixelColor(pixel.x, pixel.y));
  };
  spaceOf(frame).meshes.push_back(boxMesh(kTank, MeshLayer::Style::Glass));
  draw(frame);
  EXPECT_GT(changeAbout({1, 0, 1}), 12);
  EXPECT_LE(changeAbout({1, 1, 0}), 3);
}

TEST_F(Particles, MarkersGoWithTheOutlinesAndTheLegendWithTheColours) {
  Frame frame = spaceFrame({}, 0.1);
  draw(frame);
  const QImage plain = picture;
  spaceOf(frame).markers = {{"P1", {1, 0.5, 0.5}}};
  draw(frame);
  EXPECT_NE(picture, plain);
  frame.view.outlines = false;
  draw(frame);
  EXPECT_EQ(picture, plain);

  const QPoint onBar{static_cast<int>(kCanvas.plotArea().max.x) + 27, 100};
  EXPECT_GT(distance(picture.pixelColor(onBar), background), 100);
  particlesOf(frame).style = Style::Liquid;
  draw(frame);
  EXPECT_EQ(picture.pixelColor(onBar), background);
}

TEST_F(Particles, EveryPixelIsOpaqueAndEdgesAreSmooth) {
  Frame frame = spaceFrame({}, 0.1);
  spaceOf(frame).azimuth = -1.3;
  spaceOf(frame).meshes = {boxMesh({{0.5, 0.4, 0.6}, {1.5, 0.6, 0.9}})};
  draw(frame);
  int between = 0;
  for (int i = 0; i < 50; ++i) {
    const QColor onEdge = at({0.7 + 0.012 * i, 0.6, 0.9});
    between += static_cast<int>(distance(onEdge, background) > 15 && distance(onEdge, at({1, 0.5, 0.9})) > 15);
  }
  EXPECT_GT(between, 25);
  picture.reinterpretAsFormat(QImage::Format_ARGB32);
  EXPECT_EQ(at({1, 0.4, 0.75}).alpha(), 255);
}

TEST_F(Particles, AScreenshotShowsWhatTheWindowDoes) {
  const Frame frame = spaceFrame(block({{0, 0, 0}, {1, 1, 0.5}}, 0.05), 0.05, Style::Liquid);
  draw(frame);
  const QImage home = picture;
  camera.inSpace().orbit({80, 30});
  camera.inSpace().zoom(1.5, {200, 200});
  draw(frame);
  ASSERT_NE(picture, home);

  FrameSource source;
  const auto capture = Capture::screenshot(makeHeadlessContext(Backend::Cpu), {.canvas = kCanvas, .camera = camera});
  source.attach(capture->channel());
  source.deliver(frame, *capture->channel());
  capture->finish();
  EXPECT_EQ(capture->image(), picture);
}

TEST(MeshShape, NormalsAreSharpAtABoxsEdgesAndSmoothOverAGentleRidge) {
  const auto box = boxMesh(kTank).mesh;
  EXPECT_EQ(creasesOf(*box).size(), 12);
  EXPECT_EQ(cornerNormals(*box).front(), glm::dvec3(0, 0, -1));

  const TriangleMesh ridge{{{0, 0, 0}, {0, 1, 0}, {-1, 0, -0.1}, {1, 0, -0.1}}, {{0, 1, 2}, {0, 3, 1}}};
  EXPECT_EQ(creasesOf(ridge).size(), 4);
  EXPECT_NEAR(cornerNormals(ridge).front().z, 1, 1e-12);
}

}  // namespace
}  // namespace fluxarium::render
