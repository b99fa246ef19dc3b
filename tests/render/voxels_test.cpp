#include <bit>

#include <numbers>

#include "render/gl/picture_buffer.h"
#include "render/marks/legend.h"
#include "render/palette.h"
#include "render/space/space_painter.h"
#include "render/voxel_colors.h"
#include "tests/render/support.h"

namespace fluxarium::render {
namespace {

using Paint = VoxelLayer::Paint;
using Filled = std::function<bool(glm::ivec3)>;

constexpr std::uint32_t kOrange = 0x5090E0;
constexpr std::uint32_t kBlue = 0xE08020;
constexpr double kStraightDown = std::numbers::pi / 2;

QColor toQt(Rgb color) {
  return {color.red, color.green, color.blue};
}

/// How far a colour is from being a shade of another, in levels of eight bits.
int hueDistance(const QColor& color, const QColor& paint) {
  const double scale =
      static_cast<double>(color.red() + color.green() + color.blue()) / (paint.red() + paint.green() + paint.blue());
  return distance(color, QColor::fromRgbF(static_cast<float>(std::min(1.0, paint.redF() * scale)),
                                          static_cast<float>(std::min(1.0, paint.greenF() * scale)),
                                          static_cast<float>(std::min(1.0, paint.blueF() * scale))));
}

std::uint32_t aroundOf(glm::ivec3 cell, const Filled& filled) {
  std::uint32_t around = 0;
  for (int bit = 0; bit < 27; ++bit) {
    around |= filled(cell + glm::ivec3{bit % 3, bit / 3 % 3, bit / 9} - 1) ? 1U << bit : 0U;
  }
  return around;
}

class Voxels : public WithGl {
protected:
  /// Fills the cells of [0, size) that `filled` names, each a metre wide, and moves them by `shift`.
  void build(
      glm::ivec3 size, const Filled& filled,
      const std::function<std::uint32_t(glm::ivec3)>& paint = [](glm::ivec3) { return kOrange; }) {
    constexpr int kSide = VoxelLayer::kBlockSide;
    const auto inside = [&](glm::ivec3 cell) {
      return glm::clamp(cell, glm::ivec3{0}, size - 1) == cell && filled(cell);
    };
    const glm::ivec3 blocks = (size + kSide - 1) / kSide;
    records.clear();
    layer.blocks.clear();
    for (int b = 0; b < blocks.x * blocks.y * blocks.z; ++b) {
      const glm::ivec3 least = kSide * glm::ivec3{b % blocks.x, b / blocks.x % blocks.y, b / (blocks.x * blocks.y)};
      const auto first = static_cast<int>(records.size());
      for (int i = 0; i < kSide * kSide * std::min(kSide, size.z); ++i) {
        if (const glm::ivec3 cell = least + glm::ivec3{i % kSide, i / kSide % kSide, i / (kSide * kSide)};
            inside(cell)) {
          records.push_back({packCell(cell + shift), aroundOf(cell, inside), paint(cell)});
        }
      }
      layer.blocks.push_back({least + shift, first, static_cast<int>(records.size()) - first});
    }
    const glm::dvec3 one = layer.spaceFromGrid * glm::dvec3{shift};
    const glm::dvec3 other = layer.spaceFromGrid * glm::dvec3{shift + size};
    space.bounds = {glm::min(one, other), glm::max(one, other)};
  }

  Frame frame() {
    // Bytes before the records stand for another layer's.
    layer.offset = 32;
    layer.count = records.size();
    Frame made{.runNumber = 1, .space = space};
    made.hostData.resize(layer.offset, std::byte{0x7f});
    std::ranges::copy(std::as_bytes(std::span{records}), std::back_inserter(made.hostData));
    if (layer.slice) {
      layer.slice->count = tiles.size();
      layer.slice->offset = made.hostData.size();
      std::ranges::copy(std::as_bytes(std::span{tiles}), std::back_inserter(made.hostData));
    }
    made.dataBytes = made.hostData.size();
    made.voxels = std::make_shared<const VoxelLayer>(layer);
    return made;
  }

  void draw(Theme theme = Theme::Dark, double zoom = 1) {
    const Frame shown = frame();
    camera = {};
    camera.inSpace().follow(shown, kCanvas);
    camera.inSpace().zoom(zoom, kCanvas.plotArea().center());
    renderer.show(shown);
    picture = pictureOf(renderer, kCanvas, camera, theme);
  }

  /// Of a point of the grid, before the shift.
  QPoint pixelOf(glm::dvec3 point) const {
    const glm::dvec3 inSpace = layer.spaceFromGrid * (point + glm::dvec3{shift});
    const glm::ivec2 pixel{camera.inSpace().perspective().pixelFromWorld(inSpace).value_or(glm::dvec2{0})};
    return {pixel.x, pixel.y};
  }
  QColor at(glm::dvec3 point) const { return picture.pixelColor(pixelOf(point)); }

  /// The largest distance from the middle one, among the pixels of a square.
  int spreadAround(QPoint middle, int reach) const {
    int spread = 0;
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        spread = std::max(spread, distance(picture.pixelColor(middle + QPoint{x, y}), picture.pixelColor(middle)));
      }
    }
    return spread;
  }

  int legendPixelsOf(const QColor& color) const {
    const QImage legend = picture.copy(legendBounds({kCanvas, Theme::Dark}));
    int count = 0;
    for (int i = 0; i < legend.width() * legend.height(); ++i) {
      count += distance(legend.pixelColor(i % legend.width(), i / legend.width()), color) <= 2 ? 1 : 0;
    }
    return count;
  }

  VoxelLayer layer;
  std::vector<VoxelRecord> records;
  std::vector<SliceTile> tiles;
  glm::ivec3 shift{0};
  Space space{.azimuth = -2, .elevation = 0.6};
  Renderer renderer{Backend::Cpu};
  Camera camera;
  QImage picture;
};

bool always(glm::ivec3 /*cell*/) {
  return true;
}

TEST_F(Voxels, AreCubesWithAShadeOfTheirColourOnEachFace) {
  build({1, 1, 1}, always);
  for (const Theme theme : {Theme::Dark, Theme::Light}) {
    draw(theme);
    const QColor top = at({0.5, 0.5, 1});
    const QColor front = at({0.5, 0, 0.5});
    const QColor left = at({0, 0.5, 0.5});
    EXPECT_LE(distance(top, {0xE0, 0x90, 0x50}), 25);
    EXPECT_LE(std::max(hueDistance(front, top), hueDistance(left, top)), 2);
    EXPECT_GT(std::min({distance(top, front), distance(top, left), distance(front, left)}), 8);
    EXPECT_LT(at({0.5, 0, 0.5}).red(), top.red());
  }
}

TEST_F(Voxels, WithNoColourAreNeutral) {
  build({1, 1, 1}, always, [](glm::ivec3) { return 0U; });
  draw();
  EXPECT_LE(distance(at({0.5, 0.5, 1}), toQt(kNeutralVoxel)), 20);
}

TEST_F(Voxels, AreDarkerInACornerAndFaintlyEdgedWhenLarge) {
  build({4, 4, 2}, [](glm::ivec3 cell) { return cell.z == 0 || cell.y == 3; });
  draw();
  const int open = at({1.5, 1.5, 1}).red();
  EXPECT_LT(at({1.5, 2.9, 1}).red(), 0.8 * open);
  EXPECT_NEAR(at({1.5, 2.1, 1}).red(), open, 1);
  EXPECT_THAT(spreadAround(pixelOf({2, 1.5, 1}), 2), testing::AllOf(testing::Gt(8), testing::Lt(50)));
}

// The three widths are drawn as faces, as sprites and as dots.
TEST_F(Voxels, CloseAFloorAndHideWhatIsUnderItAtAnySize) {
  for (const int side : {48, 140, 320}) {
    build(
        {side, side, 3}, [](glm::ivec3 cell) { return cell.z != 1; },
        [](glm::ivec3 cell) { return cell.z == 2 ? kOrange : kBlue; });
    draw();
    const glm::dvec3 middle{0.5 * side, 0.5 * side, 3};
    EXPECT_LE(distance(at(middle), {0xE0, 0x90, 0x50}), 25) << side;
    EXPECT_LE(spreadAround(pixelOf(middle), 40), 2) << side;
  }
}

TEST_F(Voxels, ShowTheStepsOfASlopeOnlyWhileTheyAreLargeEnoughNotToBeat) {
  const auto spreadOfSlope = [&](int side) {
    build({side, side, side / 3}, [](glm::ivec3 cell) { return std::abs(cell.z - (cell.x + 2 * cell.y) / 9) <= 1; });
    draw();
    return spreadAround(pixelOf({0.5 * side, 0.5 * side, side / 6.0 + 2}), 20);
  };
  EXPECT_GT(spreadOfSlope(24), 50);
  EXPECT_LT(spreadOfSlope(210), 25);
}

TEST_F(Voxels, FillThePictureToItsEdgesAtAnyZoom) {
  space.elevation = kStraightDown;
  build({640, 640, 1}, always);
  for (const double zoom : {3.0, 5.0, 8.0, 60.0}) {
    draw(Theme::Dark, zoom);
    for (int x = 0; x < kCanvas.width; ++x) {
      ASSERT_GT(picture.pixelColor(x, kCanvas.height - 1).red(), 120) << zoom << " " << x;
    }
  }
}

TEST_F(Voxels, LookTheSameFarFromTheOrigin) {
  const auto cubes = [&] {
    build({6, 6, 3}, [](glm::ivec3 cell) { return cell.z <= (cell.x + cell.y) / 4; });
    draw();
    return std::array{at({0.5, 0.5, 1}), at({0.5, 0, 0.5}), at({2.5, 1.8, 1}), at({5.5, 5.5, 3})};
  };
  const auto here = cubes();
  shift = {(1 << 20) - 16, -(1 << 20), 1 << 19};
  const auto there = cubes();
  for (std::size_t i = 0; i < here.size(); ++i) {
    EXPECT_LE(distance(here.at(i), there.at(i)), 1) << i;
  }
}

TEST_F(Voxels, TakeTheirHeightFromTheSpaceWhenTheGridIsTurned) {
  layer = {.spaceFromGrid = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, .paint = Paint::Height, .low = -5, .high = 0};
  build({1, 5, 1}, always);
  draw();
  for (int y = 0; y < 5; ++y) {
    EXPECT_LE(hueDistance(at({0.5, y + 0.5, 0}), mapColor(kParticleColormap, 0.9 - 0.2 * y)), 3) << y;
  }
}

TEST_F(Voxels, HaveTheirOwnAxesOnTheTriad) {
  const auto colorOfUpright = [&] {
    build({1, 1, 1}, always);
    draw();
    const Sheet sheet{kCanvas, Theme::Dark};
    return picture.pixelColor(44, static_cast<int>(sheet.stage.bottom()) - 24);
  };
  const QColor z = colorOfUpright();
  EXPECT_GT(z.blue(), z.green() + 30);
  layer.spaceFromGrid = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
  const QColor y = colorOfUpright();
  EXPECT_GT(y.green(), y.blue() + 30);
}

TEST_F(Voxels, WithValuesHaveTheLegendsColours) {
  layer = {.paint = Paint::Value, .label = "Hits", .unit = "frames", .low = 10, .high = 20};
  build({3, 1, 1}, always,
        [](glm::ivec3 cell) { return std::bit_cast<std::uint32_t>(11.0F + 4.0F * static_cast<float>(cell.x)); });
  draw();
  for (int x = 0; x < 3; ++x) {
    const QColor expected = mapColor(kParticleColormap, 0.1 + 0.4 * x);
    EXPECT_LE(hueDistance(at({x + 0.5, 0.5, 1}), expected), 3) << x;
    EXPECT_GT(legendPixelsOf(expected), 10) << x;
  }
  EXPECT_EQ(colorScaleOf(layer, {.range = ViewSettings::RangeMode::Fixed, .limit = 50}).top, 40);
}

TEST_F(Voxels, WithCategoriesHaveTheColoursOfAKey) {
  layer = {.paint = Paint::Category, .label = "ID", .categories = {0, 1, 300}};
  build({3, 1, 1}, always, [&](glm::ivec3 cell) { return layer.categories[cell.x]; });
  draw();
  const std::vector<Swatch> swatches = colorScaleOf(layer, {}).keys.at(0).swatches;
  EXPECT_EQ(swatches.at(0).label + " " + swatches.at(2).label, "none 300");
  for (int x = 0; x < 3; ++x) {
    EXPECT_LE(hueDistance(at({x + 0.5, 0.5, 1}), toQt(swatches.at(x).color)), 3) << x;
    EXPECT_GT(legendPixelsOf(toQt(swatches.at(x).color)), 50) << x;
  }
}

TEST(VoxelColors, OfAnyThirtyCategoriesInARowDiffer) {
  const std::vector<Rgb>& colors = categoryColors();
  for (std::size_t one = 1; one < colors.size(); ++one) {
    EXPECT_GT(distance(toQt(colors[one]), toQt(kNeutralVoxel)), 30) << one;
    for (std::size_t other = one + 1; other < std::min(one + 30, colors.size()); ++other) {
      EXPECT_GT(distance(toQt(colors[one]), toQt(colors[other])), 20) << one << " " << other;
    }
  }
}

TEST(VoxelColors, OfHeightsUnderTheOriginHaveALegendInTheirOwnUnit) {
  const LegendText text = legendText({.unit = "m", .base = -3, .top = 3.002}, 0.3);
  EXPECT_THAT(text.unitLines, testing::ElementsAre("m"));
  EXPECT_EQ(text.ticks.at(0).label, "\u22123");
}

TEST_F(Voxels, ShowThroughTheSliceWhichTintsOnlyWhatIsKnown) {
  space.elevation = kStraightDown;
  build(
      {8, 8, 4},
      [](glm::ivec3 cell) {
        return cell.z == 0 || cell == glm::ivec3{2, 5, 3} || cell == glm::ivec3{6, 1, 1};
      },
      [](glm::ivec3) { return 0x808080U; });
  draw();
  const QColor bare = at({4.5, 4.5, 1});
  const QColor above = at({2.5, 5.5, 4});
  layer.slice = {.axis = 2, .index = 1};
  tiles = {{.cell = packCell({0, 0, 1}), .free = 0x0F0F0F0F0F0F0F0F, .filled = 1ULL << 14U | 1ULL << 54U}};
  draw();
  EXPECT_EQ(at({4.5, 4.5, 1}), bare);
  EXPECT_EQ(at({2.5, 5.5, 4}), above);
  const QColor tinted = at({3.5, 2.5, 1.5});
  EXPECT_GT(tinted.blue(), tinted.green() + 40);
  EXPECT_GT(distance(tinted, toQt(kSliceFree)), 30);
  EXPECT_LE(distance(at({6.5, 6.5, 1.5}), toQt(kSliceFilled)), 30) << "where the cube is clipped away";
  EXPECT_LE(distance(at({6.5, 1.5, 2}), toQt(kSliceFilled)), 35) << "where it hides the slice";
  EXPECT_GT(legendPixelsOf(toQt(kSliceFree)), 50);
}

TEST_F(Voxels, LookAlikeAsSpritesOnAGpuAndAsFacesInSoftware) {
  build(
      {30, 30, 8},
      [](glm::ivec3 cell) { return cell.z == 0 || (cell.x * cell.y + cell.x * 3 + cell.z * cell.y) % 7 == 0; },
      [](glm::ivec3 cell) { return (cell.x + cell.y + cell.z) % 2 == 0 ? kOrange : kBlue; });
  const Frame whole = frame();
  camera.inSpace().follow(whole, kCanvas);
  const SpaceView view{kCanvas, camera.inSpace().perspective(), Theme::Dark, space.bounds, space.bounds};
  ASSERT_THAT(view.pixelsPer(1), testing::AllOf(testing::Gt(6), testing::Lt(12)));
  VoxelBuffer voxels;
  voxels.load(whole.voxels, 0, whole.hostData);
  ColorTable colors;
  colors.assign(categoryColors());
  const auto pictureBy = [&](bool inSoftware, double zoom) {
    SpaceView zoomed = view;
    zoomed.perspective.focalLength *= zoom;
    RenderTarget target{GL_RGBA8, GL_NEAREST, RenderTarget::Depth::With};
    target.begin(kCanvas);
    target.clear({0, 0, 0, 1});
    const Enabled depthTest{GL_DEPTH_TEST};
    Coverage coverage{view.wholePicture()};
    VoxelPainter{inSoftware}.draw(zoomed, voxels, colors, {}, coverage);
    QImage image{kCanvas.width, kCanvas.height, QImage::Format_RGBX8888};
    glReadPixels(0, 0, kCanvas.width, kCanvas.height, GL_RGBA, GL_UNSIGNED_BYTE, image.bits());
    return image;
  };
  for (const double zoom : {0.7, 4.0}) {
    const QImage faces = pictureBy(true, zoom);
    const QImage other = pictureBy(false, zoom);
    int covered = 0;
    int unlike = 0;
    for (int i = 0; i < kCanvas.width * kCanvas.height; ++i) {
      const QPoint pixel{i % kCanvas.width, i / kCanvas.width};
      covered += faces.pixelColor(pixel).green() > 0 ? 1 : 0;
      unlike += distance(faces.pixelColor(pixel), other.pixelColor(pixel)) > 3 ? 1 : 0;
    }
    EXPECT_GT(covered, 20'000);
    // A pixel whose centre is on an edge may fall to either side.
    EXPECT_LT(unlike, covered / 100) << zoom;
  }
}

TEST_F(Voxels, ComeOutTheSameFromASharedBufferOrAreRefusedIfCutShort) {
  build({20, 20, 5}, [](glm::ivec3 cell) { return (cell.x * 7 + cell.y * 3 + cell.z * 5) % 4 == 0; });
  Frame cut = frame();
  cut.hostData.pop_back();
  EXPECT_THAT(errorOf([&] { renderer.show(cut); }), testing::HasSubstr("less data than its voxels need"));

  const Frame whole = frame();
  const GlObject shared{GlObject::Kind::Buffer};
  glBindBuffer(GL_ARRAY_BUFFER, shared.name());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(whole.dataBytes), whole.hostData.data(), GL_STATIC_DRAW);
  camera.inSpace().follow(whole, kCanvas);
  const SpaceView view{kCanvas, camera.inSpace().perspective(), Theme::Dark, space.bounds, space.bounds};
  ColorTable colors;
  colors.assign(categoryColors());
  const auto pictureFrom = [&](GLuint buffer, std::span<const std::byte> hostData) {
    VoxelBuffer voxels;
    voxels.load(whole.voxels, buffer, hostData);
    const PictureBuffer target{kCanvas};
    SpacePainter{}.draw(target.name(), view, space, {}, voxels, {}, nullptr, colors, {});
    return target.read();
  };
  picture = pictureFrom(shared.name(), {});
  EXPECT_GT(at({10, 10, 2}).red(), 80);
  EXPECT_TRUE(picture == pictureFrom(0, whole.hostData));
}

}  // namespace
}  // namespace fluxarium::render
