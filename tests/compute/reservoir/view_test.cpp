#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/reservoir/grid/geometry.h"
#include "compute/reservoir/view/picture.h"
#include "compute/run/cell_layer.h"
#include "tests/support/buffer_storage.h"
#include "tests/support/executors.h"

namespace fluxarium::reservoir {
namespace {

using Field = ReservoirViewSettings::Field;

/// More cells than a run of the compaction holds, and no multiple of that.
constexpr glm::ivec3 kSize{13, 9, 5};
constexpr int kOuterFaces = 2 * (13 * 9 + 13 * 5 + 9 * 5);
constexpr double kTop = 2000;

struct Shape {
  glm::ivec3 size = kSize;
  glm::dvec3 step{20, 30, 4};
  glm::dvec2 origin{0};
  double lean = 0;     ///< Of the pillars: x for each metre of depth.
  double throwBy = 0;  ///< How far the columns from I = 6 on have sunk.
  glm::ivec3 hole{-1};
};

Grid gridOf(const Shape& shape) {
  Grid grid{.size = shape.size};
  for (int j = 0; j <= grid.size.y; ++j) {
    for (int i = 0; i <= grid.size.x; ++i) {
      const glm::dvec2 at = shape.origin + glm::dvec2{shape.step} * glm::dvec2{i, j};
      grid.pillars.insert(grid.pillars.end(), {at.x, at.y, kTop, at.x + 100 * shape.lean, at.y, kTop + 100});
    }
  }
  const int places = grid.size.x * grid.size.y * grid.size.z;
  grid.corners.resize(8 * static_cast<std::size_t>(places));
  for (int place = 0; place < places; ++place) {
    const glm::ivec3 index = grid.indexOfPlace(place);
    const double top = kTop + shape.step.z * index.z + (index.x >= 6 ? shape.throwBy : 0);
    for (int corner = 0; corner < 8; ++corner) {
      grid.corners[cornerSlot(grid.size, index, corner)] = corner < 4 ? top : top + shape.step.z;
    }
    grid.cellOfPlace.push_back(index == shape.hole ? -1 : grid.cellCount());
    if (index != shape.hole) {
      grid.placeOfCell.push_back(place);
      grid.depth.push_back(top + shape.step.z / 2);
      grid.porosity.push_back(0.2);
      for (std::vector<double>& along : grid.permeability) {
        along.push_back((index.z == 0 ? 0 : 30.0 * index.z) * unitsOf(UnitSystem::Metric).permeability.inSi);
      }
    }
  }
  return grid;
}

class ReservoirPicture : public test::OnEachExecutor {
protected:
  void build(const Shape& shape = {}, UnitSystem units = UnitSystem::Metric) {
    deck = std::make_shared<Case>(Case{.units = units, .grid = gridOf(shape)});
    deck->fluids.phases.has = {true, true, false};
    picture = std::make_unique<Picture>(executor(), deck);
    values.clear();
    for (int cell = 0; cell < deck->grid.cellCount(); ++cell) {
      const auto i = static_cast<float>(deck->grid.indexOfCell(cell).x);
      const float water = i < 4 ? 0.7F : 0.2F;
      values.push_back({.pressure = 203e5F + 3e5F * i, .saturation = {water, 1 - water, 0}});
    }
  }

  void publish() {
    Buffer<CellValues> onExecutor{executor()};
    onExecutor.assign(values);
    test::BufferStorage<CellFace> storage{executor()};
    const auto reportOf = [&](int cell) { return CellReport{.pressure = values[cell].pressure}; };
    frame = {};
    picked = picture->publish(settings, {onExecutor.data(), wells, reports, reportOf}, request, storage, frame);
    faces = storage.download();
    ASSERT_EQ(faces.size(), frame.cells->count);
  }

  int cellAt(glm::ivec3 index) const { return deck->grid.cellOfPlace[deck->grid.placeAt(index)]; }

  /// By the divergence theorem; right only if the faces close and all face outwards.
  double enclosedVolume() const {
    double volume = 0;
    for (const CellFace& face : faces) {
      const glm::dvec3 third{face.corners[2]};
      const glm::dvec3 fan = glm::cross(glm::dvec3{face.corners[1]} - glm::dvec3{face.corners[3]}, third);
      volume += glm::dot(glm::dvec3{face.corners[0]}, fan) / 6;
    }
    return volume;
  }

  std::string fact(std::string_view label) const {
    const auto found = std::ranges::find(frame.inspection, label, &Fact::label);
    return found == frame.inspection.end() ? "missing" : found->value;
  }

  Well wellAt(const std::string& name, glm::ivec2 head, Well::Status status) const {
    return {.name = name,
            .head = head,
            .status = status,
            .connections = {{.cell = cellAt({head, 1})}, {.cell = cellAt({head, 2}), .open = false}}};
  }

  std::shared_ptr<Case> deck;
  std::unique_ptr<Picture> picture;
  std::vector<CellValues> values;
  std::vector<Well> wells;
  std::vector<WellReport> reports;
  ReservoirViewSettings settings{.exaggeration = 2};
  ViewRequest request;
  Frame frame;
  std::vector<CellFace> faces;
  std::optional<int> picked;
};

TEST_P(ReservoirPicture, HasOnlyTheOuterFacesInOrderAndFacingOutWhicheverWayJRuns) {
  for (const double alongJ : {30.0, -30.0}) {
    build({.step = {20, alongJ, 4}, .lean = 0.5});
    publish();

    EXPECT_EQ(faces.size(), kOuterFaces);
    EXPECT_TRUE(std::ranges::is_sorted(faces, {}, [](const CellFace& face) { return 6 * face.cell + face.side; }));
    EXPECT_DOUBLE_EQ(enclosedVolume(), 260.0 * 270 * 20 * 2);
    EXPECT_TRUE(frame.cells->outline.empty());
  }
}

TEST_P(ReservoirPicture, ExposesBothSidesOfAFaultAndTheWallsOfAHole) {
  build({.throwBy = 1.5, .hole = {2, 3, 2}});
  publish();

  EXPECT_EQ(faces.size(), kOuterFaces + 2 * 9 * 5 + 6);
  EXPECT_DOUBLE_EQ(enclosedVolume(), (13 * 9 * 5 - 1) * 20.0 * 30 * 4 * 2);
  int seams = 0;
  for (const CellFace& face : faces) {
    for (int edge = 0; edge < 4; ++edge) {
      if (((face.seams >> edge) & 1) != 0) {
        EXPECT_EQ(std::pair(face.corners[edge].x, face.corners[(edge + 3) % 4].x), std::pair(120.0F, 120.0F));
        ++seams;
      }
    }
  }
  EXPECT_EQ(seams, 2 * 2 * (9 + 5));
}

TEST_P(ReservoirPicture, KeepsThePrecisionAndTheDirectionsOfMapCoordinates) {
  build({.step = {20.01, 30.01, 4}, .origin = {456789.123, 7321456.789}, .lean = 0.5});
  publish();

  // The top of the first cell. Its pillars lean east on their way down, and its floor is the Space's.
  const auto top = std::ranges::find(faces, 4, &CellFace::side);
  ASSERT_EQ(top->cell, 0);
  EXPECT_LT(glm::distance(top->corners[0], glm::vec3{0, 0, 40}), 1e-4);
  EXPECT_LT(glm::distance(top->corners[2], glm::vec3{20.01, 30.01, 40}), 1e-4);
  EXPECT_NEAR(frame.space->bounds.max.x, 13 * 20.01 + 10, 1e-6);
}

TEST_P(ReservoirPicture, ASliceIsClosedOutlinedAndColouredAsTheWholeIs) {
  build();
  settings.first = {2, -5, 3};
  settings.last = {4, 99, 3};
  publish();

  EXPECT_DOUBLE_EQ(enclosedVolume(), 60.0 * 270 * 4 * 2);
  EXPECT_EQ(frame.cells->captions, (std::vector<std::string>{"I 3 to 5", "K 4"}));
  EXPECT_EQ(frame.cells->outline.size(), 2 * (4 * (13 + 9) + 4));
  EXPECT_EQ(frame.cells->high, 240);

  settings.first.z = 7;
  publish();
  EXPECT_TRUE(faces.empty());
  EXPECT_EQ(frame.cells->captions.back(), "no cell passes");
}

TEST_P(ReservoirPicture, AFilterFollowsItsOwnFieldAndIncludesItsEnds) {
  build();
  settings.filter = {.field = Field::Water, .least = 0.7};
  publish();
  EXPECT_DOUBLE_EQ(enclosedVolume(), 80.0 * 270 * 20 * 2);
  EXPECT_FLOAT_EQ(faces.back().values[0], 212);
  EXPECT_EQ(frame.cells->captions.at(0), "Water \u2265 0.7");

  values[cellAt({8, 4, 2})].saturation[kWater] = 0.75;
  publish();
  EXPECT_EQ(std::ranges::count(faces, cellAt({8, 4, 2}), &CellFace::cell), 6);

  settings.filter = {.field = Field::Permeability, .least = 30, .most = 60};
  publish();
  EXPECT_DOUBLE_EQ(enclosedVolume(), 260.0 * 270 * 8 * 2);
}

TEST_P(ReservoirPicture, ARangeIsRoundAndMovesOnlyWhenItMust) {
  build();
  const auto rangeAfter = [&](float least, float most) {
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      values[cell].pressure = 1e5F * (cell % 2 == 0 ? least : most);
    }
    values[7].pressure = std::numeric_limits<float>::quiet_NaN();
    publish();
    return std::pair{frame.cells->low, frame.cells->high};
  };

  EXPECT_EQ(rangeAfter(203, 239), std::pair(200.0, 240.0));
  EXPECT_EQ(rangeAfter(211, 233), std::pair(200.0, 240.0));
  EXPECT_EQ(rangeAfter(211, 247), std::pair(200.0, 250.0));
  EXPECT_EQ(rangeAfter(101, 109), std::pair(100.0, 110.0));
  const auto [low, high] = rangeAfter(150, 150.0001F);
  EXPECT_GT(high - low, 0.5);
}

TEST_P(ReservoirPicture, FieldsAndLengthsAreInTheDecksUnits) {
  build({}, UnitSystem::Field);
  publish();
  EXPECT_EQ(frame.cells->unit, "psi");
  EXPECT_NEAR(faces[0].values[0], 2944.27, 0.01);
  EXPECT_EQ(frame.cells->lengthUnit, "ft");
  EXPECT_NEAR(frame.space->bounds.max.x, 260 / 0.3048, 1e-9);

  settings.field = Field::Permeability;
  deck->grid.permeability[0][300] *= 1e-6;  // One stray cell does not stretch the range.
  publish();
  EXPECT_TRUE(frame.cells->logarithmic);
  EXPECT_EQ(std::pair(frame.cells->low, frame.cells->high), std::pair(10.0, 1000.0));
  EXPECT_FLOAT_EQ(faces.back().values[0], 120);

  settings.field = Field::Ternary;
  publish();
  EXPECT_FLOAT_EQ(faces[0].values[0], 0.7F);
  EXPECT_FLOAT_EQ(faces[0].values[1], 0.3F);

  settings.field = Field::Rv;
  publish();
  EXPECT_LT(frame.cells->low, frame.cells->high);
}

TEST_P(ReservoirPicture, AClickMeetsTheNearestCellThatIsShownAndTellsOfItsWell) {
  build();
  wells = {wellAt("P1", {5, 2}, Well::Status::Open)};
  reports = {{.control = Control::OilRate, .pressure = 150e5, .flows = {.productionRate = {0, 250 / kDay, 0}}}};
  request.pick = Sight{{110, 75, 500}, {0, 0, -1}};  // Through the diagonal of a face.
  publish();
  EXPECT_EQ(picked, cellAt({5, 2, 0}));

  settings.first.z = 2;
  publish();
  EXPECT_EQ(picked, cellAt({5, 2, 2}));
  EXPECT_EQ(fact("Cell I, J, K"), "6, 3, 3");
  EXPECT_EQ(fact("Depth"), "2010.0 m");
  EXPECT_EQ(fact("Pressure"), "218 bar");
  EXPECT_EQ(fact("Permeability"), "60, 60, 60 mD");
  EXPECT_EQ(fact("Well P1"), "producer");
  EXPECT_EQ(fact("  oil"), "250 sm³/day");
  EXPECT_EQ(frame.space->lines.back().style, LineLayer::Style::Selection);

  for (const glm::dvec3 astray : {glm::dvec3{0, 0, 1}, glm::dvec3{0}, glm::dvec3{std::nan("")}}) {
    request.pick->direction = astray;
    publish();
    EXPECT_FALSE(picked);
    EXPECT_TRUE(frame.inspection.empty());
  }
}

TEST_P(ReservoirPicture, APickedCellStaysPickedWhileAFrontPasses) {
  build();
  settings.filter = {.field = Field::Water, .least = 0.5};
  request.pick = Sight{{900, 75, 20.5}, {-1, 0, 0}};
  publish();
  ASSERT_EQ(picked, cellAt({3, 2, 2}));

  values[cellAt({4, 2, 2})].saturation[kWater] = 0.6F;
  publish();
  EXPECT_EQ(picked, cellAt({3, 2, 2}));
  EXPECT_EQ(picture->cellInSight(*request.pick), cellAt({4, 2, 2}));
}

TEST_P(ReservoirPicture, AWellRunsFromAboveTheTopThroughItsConnections) {
  build();
  wells = {wellAt("LATER", {1, 1}, Well::Status::Absent), wellAt("G1", {5, 2}, Well::Status::Open),
           wellAt("P1", {9, 2}, Well::Status::Shut)};
  wells[1].isInjector = true;
  wells[1].phase = kGas;
  publish();

  ASSERT_EQ(frame.cells->bores.size(), 2);
  const Bore bore = frame.cells->bores[0];
  EXPECT_EQ(bore.style, Bore::Style::GasInflow);
  EXPECT_GT(bore.path.front().z, 40);
  EXPECT_FLOAT_EQ(bore.path.front().z, static_cast<float>(frame.space->bounds.max.z));
  EXPECT_EQ(bore.path.back(), (glm::vec3{110, 75, 20}));
  EXPECT_EQ(bore.openings.size(), 2);
  EXPECT_EQ(frame.cells->bores[1].style, Bore::Style::Closed);

  settings.last.x = 6;
  publish();
  EXPECT_EQ(frame.cells->bores, std::vector{bore});
}

TEST_P(ReservoirPicture, IsFirstSeenFromTheSideThatItsTopFaces) {
  for (const double throwBy : {-40.0, 40.0}) {
    build({.throwBy = throwBy});
    publish();
    EXPECT_GT(std::cos(frame.space->azimuth) * throwBy, 0);
    EXPECT_LT(std::sin(frame.space->azimuth), 0);
  }
}

RUN_ON_EACH_EXECUTOR(ReservoirPicture);

TEST(AutomaticExaggeration, StretchesAThinReservoirUnlessItsReliefWouldTowerAndNeverSquashes) {
  EXPECT_EQ(automaticExaggeration(gridOf({.step = {200, 200, 10}})), 10);
  EXPECT_EQ(automaticExaggeration(gridOf({.step = {200, 200, 10}, .throwBy = 500})), 2);
  EXPECT_EQ(automaticExaggeration(gridOf({.step = {1, 1, 10}})), 1);
}

}  // namespace
}  // namespace fluxarium::reservoir
