#include <numbers>

#include "render/cell_colors.h"
#include "render/marks/axes.h"
#include "render/marks/bore_labels.h"
#include "render/marks/legend.h"
#include "render/marks/space_marks.h"
#include "tests/render/support.h"

namespace fluxarium::render {
namespace {

using RangeMode = ViewSettings::RangeMode;

QColor toQt(Rgb color) {
  return {color.red, color.green, color.blue};
}

std::vector<std::string> labelsOf(const ColorScale& scale) {
  std::vector<std::string> labels;
  for (const Tick& tick : legendText(scale, 0.2).ticks) {
    labels.push_back(tick.label);
  }
  return labels;
}

class Cells : public WithGl {
protected:
  /// Squares that face up, at a height of 1, and cover 4 x 4.
  void tile(int across, const std::function<glm::vec2(int column)>& values) {
    const float side = 4.0F / static_cast<float>(across);
    faces.clear();
    for (int i = 0; i < across * across; ++i) {
      const auto corner = [&](int x, int y) {
        return glm::vec3{side * glm::vec2{glm::ivec2{i % across + x, i / across + y}}, 1};
      };
      const glm::vec2 both = values(i % across);
      faces.push_back({{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}, {both.x, both.y}});
    }
  }

  Frame frame() {
    // Bytes before the faces stand for another layer's.
    layer.offset = 32;
    layer.count = faces.size();
    Frame made{.runNumber = 1, .view = view, .cells = std::make_shared<const CellLayer>(layer), .space = space};
    made.hostData.resize(layer.offset, std::byte{0x7f});
    std::ranges::copy(std::as_bytes(std::span{faces}), std::back_inserter(made.hostData));
    return made;
  }

  void draw() {
    const Frame shown = frame();
    camera.inSpace().follow(shown, kCanvas);
    renderer.show(shown);
    picture = pictureOf(renderer, kCanvas, camera);
  }

  QColor at(glm::dvec3 point) const {
    const glm::ivec2 pixel{camera.inSpace().perspective().pixelFromWorld(point).value_or(glm::dvec2{0})};
    return picture.pixelColor(pixel.x, pixel.y);
  }

  std::vector<CellFace> faces;
  CellLayer layer{.label = "Pressure", .unit = "psi", .low = 3000, .high = 4000};
  ViewSettings view;
  Space space{.bounds = {{0, 0, 0}, {4, 4, 2}}, .azimuth = -std::numbers::pi / 2, .elevation = 0.8};
  Renderer renderer{Backend::Cpu};
  Camera camera;
  QImage picture;
};

TEST_F(Cells, AFaceThatIsLitHasTheLegendsColourOnEachKindOfScale) {
  tile(2, [](int column) { return glm::vec2{column == 0 ? 3250 : 100, 0}; });
  draw();
  EXPECT_LE(distance(at({1, 1, 1}), mapColor(kParticleColormap, 0.25)), 2);

  view = {.colormap = "heat", .range = RangeMode::Fixed, .limit = 3500};
  draw();
  EXPECT_LE(distance(at({1, 1, 1}), mapColor("heat", 0.5)), 2);

  view = {};
  layer = {.low = 0.1, .high = 1000, .logarithmic = true, .hue = CellLayer::Hue::Red};
  draw();
  EXPECT_LE(distance(at({3, 1, 1}), toQt(hueColors(CellLayer::Hue::Red, 5)[3])), 2);
}

TEST_F(Cells, AMixtureHasTheColourThatItsTriangleGivesIt) {
  layer.mixture = {"water", "oil", "gas"};
  tile(4, [](int column) { return std::array<glm::vec2, 4>{{{1, 0}, {0, 1}, {0, 0}, {0.2, 0.5}}}.at(column); });
  draw();

  for (int hue = 0; hue < 3; ++hue) {
    EXPECT_LE(distance(at({hue + 0.5, 1.5, 1}), toQt(kHues.at(hue))), 1);
  }
  EXPECT_LE(distance(at({3.5, 1.5, 1}), toQt(mixtureColor({0.2, 0.5, 0.3}))), 1);
  const QPoint middleOfTriangle = Sheet{kCanvas, Theme::Dark}.stage.topRight().toPoint() + QPoint{57, 76};
  EXPECT_LE(distance(picture.pixelColor(middleOfTriangle), toQt(mixtureColor(glm::dvec3{1.0 / 3}))), 8);
}

TEST_F(Cells, EdgesShowOnLargeCellsAndGiveWayOnSmallOnes) {
  const auto darkest = [&](int across) {
    tile(across, [](int) { return glm::vec2{4000, 0}; });
    draw();
    int most = 0;
    for (int step = 0; step < 100; ++step) {
      most = std::max(most, distance(at({1.5 + 0.01 * step, 3.5, 1}), mapColor(kParticleColormap, 1)));
    }
    return most;
  };

  EXPECT_GT(darkest(4), 25);
  EXPECT_LE(darkest(200), 2);  // More than one batch, too.
  layer.edges = false;
  EXPECT_LE(darkest(4), 2);
}

TEST_F(Cells, ASeamIsBolderThanTheEdgeOppositeIt) {
  tile(1, [](int) { return glm::vec2{4000, 0}; });
  faces[0].seams = 1;
  draw();
  const auto inkNear = [&](double x, double inwards) {
    int sum = 0;
    for (int step = 0; step < 20; ++step) {
      const QColor color = at({x + inwards, 1 + 0.1 * step, 1});
      sum += distance(color, mapColor(kParticleColormap, 1));
    }
    return sum;
  };
  EXPECT_GT(inkNear(0, 0.012), 2 * inkNear(4, -0.012));
}

TEST_F(Cells, ABoreIsBoldInTheOpenAndFaintBehindCells) {
  tile(1, [](int) { return glm::vec2{4000, 0}; });
  layer.bores = {{.name = "I1", .style = Bore::Style::GasInflow, .path = {{2, 2, 2}, {2, 2, 0}}}};
  draw();

  EXPECT_LE(distance(at({2, 2, 1.5}), toQt(boreColor(Bore::Style::GasInflow))), 2);
  const int behind = distance(at({2, 2, 0.4}), mapColor(kParticleColormap, 1));
  EXPECT_GT(behind, 15);
  EXPECT_GT(distance(at({2, 2, 0.4}), toQt(boreColor(Bore::Style::GasInflow))), behind);
}

TEST_F(Cells, CrowdedLabelsCoverNeitherEachOtherNorAHead) {
  for (int i = 0; i < 30; ++i) {
    const glm::vec2 place = 0.7F * glm::vec2{glm::ivec2{i % 6, i / 6}} + 0.3F;
    layer.bores.push_back({.name = "PRODU" + std::to_string(i), .path = {{place, 1.5}, {place, 0}}});
  }
  draw();
  const std::vector<BoreLabel> labels =
      placeBoreLabels({kCanvas, Theme::Dark}, camera.inSpace().perspective(), layer.bores);

  ASSERT_EQ(labels.size(), 30);
  for (const BoreLabel& label : labels) {
    EXPECT_FALSE(label.plate.isEmpty()) << label.name;
    for (const BoreLabel& other : labels) {
      EXPECT_FALSE(label.plate.contains(other.head) || (&other != &label && label.plate.intersects(other.plate)));
    }
  }
}

TEST_F(Cells, WordsAreInTheLayersOwnUnits) {
  using testing::ElementsAre;
  EXPECT_THAT(legendText(colorScaleOf(layer, view), 0.2).unitLines, ElementsAre("psi"));
  EXPECT_THAT(labelsOf(colorScaleOf(layer, view)), ElementsAre("3000", "3200", "3400", "3600", "3800", "4000"));
  EXPECT_THAT(labelsOf(colorScaleOf({.low = 0.1, .high = 100, .logarithmic = true}, view)),
              ElementsAre("0.1", "1", "10", "100"));
  EXPECT_THAT(labelsOf(colorScaleOf({}, {.range = RangeMode::Decibels, .decibels = 40})),
              ElementsAre("0.01", "0.1", "1"));
  EXPECT_EQ(colorScaleOf(layer, {.range = RangeMode::Fixed, .limit = 2000}).base, 0);
  EXPECT_EQ(timeText(912.5 * 86400, "day"), "t = 912.5 days");

  layer = {.lengthUnit = "ft", .exaggeration = 5, .captions = {"K 3"}};
  EXPECT_EQ(footnoteOf(frame(), 500), (Footnote{"500 ft", {"heights \u00d75", "K 3"}}));
}

TEST_F(Cells, AFrameThatLacksItsFacesIsRefused) {
  tile(2, [](int) { return glm::vec2{0}; });
  Frame cut = frame();
  cut.hostData.pop_back();
  EXPECT_THAT(errorOf([&] { renderer.show(cut); }), testing::HasSubstr("less data than its faces need"));
}

}  // namespace
}  // namespace fluxarium::render
