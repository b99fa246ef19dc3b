#include "compute/scene/shape.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <numbers>
#include <random>

#include "tests/compute/scene/error_of.h"

namespace fluxarium {
namespace {

using testing::HasSubstr;
constexpr double kPi = std::numbers::pi;

Shape shapeFrom(std::string text, std::vector<Parameter>* parameters = nullptr) {
  const Document document = Document::parse(std::move(text), "a.toml");
  const std::array sections{SectionDeclaration{.keys = shapeKeys()}};
  Reader reader{document};
  reader.rejectUnknownKeys(sections);
  Shape shape = readShape(reader.section(sections[0]), {{0, 0}, {4, 2}});
  reader.rejectUnreadKeys();
  if (parameters != nullptr) {
    *parameters = reader.parameters();
  }
  return shape;
}

std::string refusal(const std::string& text) {
  return test::errorOf([&] { shapeFrom(text); });
}

TEST(Shape, DistancesMatchGeometry) {
  const Box box{{0, 0}, {4, 2}};
  EXPECT_DOUBLE_EQ(signedDistance(box, {7, 6}), 5);
  EXPECT_DOUBLE_EQ(signedDistance(box, {1, 0.5}), -0.5);
  EXPECT_DOUBLE_EQ(signedDistance(Circle{{1, 1}, 2}, {4, 5}), 3);

  const Polygon ell{{{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}}};
  EXPECT_DOUBLE_EQ(signedDistance(ell, {3, 2.5}), 0.5);
  EXPECT_DOUBLE_EQ(signedDistance(ell, {1.7, 1.6}), -0.5);
  EXPECT_DOUBLE_EQ(signedDistance(ell, {-1, 2}), 1);  // Its ray runs along an edge.

  const Arc quarter{{0, 0}, 4, 2, {0, kPi / 2}};
  EXPECT_DOUBLE_EQ(signedDistance(quarter, {4, -0.5}), 0.5);
  EXPECT_DOUBLE_EQ(signedDistance(quarter, {4, 0.25}), -0.25);
  EXPECT_DOUBLE_EQ(signedDistance(quarter, {0, 0}), 3);
  EXPECT_DOUBLE_EQ(signedDistance(Arc{{0, 0}, 4, 2, {0, 2 * kPi}}, {4, 0}), -1);  // A ring has no ends.
}

TEST(Shape, DistanceAndBoundsAgreeWithTheOutline) {
  const std::vector<Shape> shapes{Box{{-1, 0}, {2, 1}},          Circle{{1, 0}, 1.5},
                                  Arc{{0, 1}, 1, 0.5, {-1, 2}},  Arc{{0, 0}, 1.5, 1, {2, 7.5}},
                                  Arc{{0, 0}, 0.5, 3, {-6, -2}}, Arc{{0, 0}, 0.5, 3, {1, 1 + 2 * kPi}}};
  constexpr double kChordError = 2e-4;  // 1e-4 of the largest radius.
  std::mt19937 random{4};
  std::uniform_real_distribution<double> coordinate{-3, 3};
  for (const Shape& shape : shapes) {
    const Shape outline = Polygon{outlineOf(shape)};
    EXPECT_LT(glm::distance(boundsOf(shape).min, boundsOf(outline).min), 2 * kChordError);
    EXPECT_LT(glm::distance(boundsOf(shape).max, boundsOf(outline).max), 2 * kChordError);
    for (int i = 0; i < 2000; ++i) {
      const glm::dvec2 point{coordinate(random), coordinate(random)};
      ASSERT_NEAR(signedDistance(shape, point), signedDistance(outline, point), kChordError);
    }
  }
}

TEST(Shape, EachKindIsRead) {
  EXPECT_EQ(shapeFrom("shape = 'box'\nmin = [0, 1]\nmax = [2, '3 m']"), Shape(Box{{0, 1}, {2, 3}}));
  EXPECT_EQ(shapeFrom("shape = 'circle'\ncenter = [1, 2]\nradius = '5 cm'"), Shape(Circle{{1, 2}, 0.05}));
  EXPECT_EQ(shapeFrom("shape = 'polygon'\npoints = [[0, 0], [1, 1], [1, 0], [0, 1]]"),
            Shape(Polygon{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}}));
  EXPECT_EQ(shapeFrom("shape = 'arc'\ncenter = [1, 2]\nradius = 3\nwidth = 1\nangles = ['-90 deg', '270 deg']"),
            Shape(Arc{{1, 2}, 3, 1, {-kPi / 2, 1.5 * kPi}}));
}

TEST(Shape, SlidersTravelOverTheDomainAndTheKindIsHidden) {
  std::vector<Parameter> parameters;
  shapeFrom("shape = 'circle'\ncenter = [1, 2]\nradius = 1", &parameters);

  ASSERT_EQ(parameters.size(), 3);
  EXPECT_FALSE(parameters[0].shown);
  EXPECT_THAT(parameters[1].slider, testing::ElementsAre(Range{0, 4}, Range{0, 2}));
}

TEST(Shape, DegenerateShapesAreRefused) {
  const std::string arc = "shape = 'arc'\ncenter = [0, 0]\nradius = 3\nwidth = 1\n";
  EXPECT_THAT(refusal("shape = 'box'\nmin = [0, 1]\nmax = [2, 1]"), HasSubstr("a.toml:3: max: the box is empty"));
  EXPECT_THAT(refusal("shape = 'circle'\ncenter = [0, 0]\nradius = 0"), HasSubstr("radius: 0 m is out of range"));
  EXPECT_THAT(refusal("shape = 'polygon'\npoints = [[0, 0], [1, 1]]"), HasSubstr("at least 3 points, got 2"));
  EXPECT_THAT(refusal("shape = 'polygon'\npoints = [[0, 0], [0.1, 0.3], [0.3, 0.9]]"), HasSubstr("no area"));
  EXPECT_THAT(refusal("shape = 'polygon'\npoints = [[0, 0], [1, 0], [1, 1], [1, 0]]"), HasSubstr("no area"));
  EXPECT_THAT(refusal("shape = 'polygon'\npoints = [[0, 0], [1], [1, 1]]"), HasSubstr("point 2: expected a point"));
  EXPECT_THAT(refusal(arc + "angles = [0, '361 deg']"), HasSubstr("at most 360°, got 361°"));
  EXPECT_THAT(refusal(arc + "angles = [0, 90]"), HasSubstr(R"(write "90 deg")"));
  EXPECT_THAT(refusal("shape = 'box'\nmin = [0, 0]\nmax = [1, 1]\nradius = 1"),
              HasSubstr(R"(radius: this key has no effect with shape = "box")"));
}

}  // namespace
}  // namespace fluxarium
