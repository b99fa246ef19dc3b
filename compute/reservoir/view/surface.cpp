#include "compute/reservoir/view/surface.h"

#include <cmath>
#include <numeric>

namespace fluxarium::reservoir::view {
namespace {

std::vector<CellShape> shapesOf(const Executor& executor, const Grid& grid, const Layout& layout) {
  std::vector<CellShape> shapes(grid.cellCount());
  forEachChunk(executor, {grid.cellCount(), 100}, [&](int /*chunk*/, int begin, int end) {
    for (int cell = begin; cell < end; ++cell) {
      CellShape& shape = shapes[cell];
      shape.place = grid.placeOfCell[cell];
      shape.permeability = static_cast<float>(grid.permeability[0][cell]);
      shape.porosity = static_cast<float>(grid.porosity[cell]);
      const glm::ivec3 index = grid.indexOfCell(cell);
      for (int corner = 0; corner < 8; ++corner) {
        const double depth = grid.corners[cornerSlot(grid.size, index, corner)];
        shape.heights[corner] = static_cast<float>(layout.spaceFromDeck({0, 0, depth}).z);
      }
      for (int side = 0; side < kSides; ++side) {
        const Contact contact = contactAt(grid, index, side);
        shape.joined |= contact == Contact::Joined ? 1U << side : 0U;
        shape.faulted |= contact == Contact::Torn && side < 4 ? 1U << side : 0U;
      }
    }
  });
  return shapes;
}

std::vector<glm::vec4> pillarsOf(const Grid& grid, const Layout& layout) {
  std::vector<glm::vec4> pillars;
  for (int j = 0; j <= grid.size.y; ++j) {
    for (int i = 0; i <= grid.size.x; ++i) {
      const Pillar pillar = pillarOf(grid, i, j);
      const glm::dvec3 top = layout.spaceFromDeck(pillar.top);
      const glm::dvec2 lean = -glm::dvec2{pillar.slope};
      pillars.emplace_back(glm::dvec2{top} - lean * top.z, lean);
    }
  }
  return pillars;
}

}  // namespace

Surface::Surface(Executor& executor, const Grid& grid, const Layout& layout)
    : executor_{&executor},
      reducer_{executor},
      cells_{executor},
      cellOfPlace_{executor},
      pillars_{executor},
      shown_{executor, grid.placeOfCell.size()},
      exposed_{executor, grid.placeOfCell.size()},
      beforeInRun_{executor, grid.placeOfCell.size()},
      runs_{executor, (grid.placeOfCell.size() + kCellsInRun - 1) / kCellsInRun} {
  cells_.assign(shapesOf(executor, grid, layout));
  cellOfPlace_.assign(grid.cellOfPlace);
  pillars_.assign(pillarsOf(grid, layout));
  shape_ = {.size = grid.size,
            .cells = cells_.data(),
            .cellOfPlace = cellOfPlace_.data(),
            .pillars = pillars_.data(),
            .mirrored = layout.isMirrored()};
}

double Surface::bytesFor(const Grid& grid) {
  constexpr double kForEachCell = sizeof(CellShape) + 2 * sizeof(std::uint8_t) + sizeof(std::uint16_t);
  return kForEachCell * grid.cellCount() + static_cast<double>(sizeof(int) * grid.cellOfPlace.size()) +
         sizeof(glm::vec4) * (grid.size.x + 1.0) * (grid.size.y + 1.0);
}

Extremes Surface::extremesOf(const FieldReader& field) {
  return reducer_.reduce("reservoir/find_extremes", {cellCount(), 2}, FindExtremes{field});
}

void Surface::choose(const Choice& choice) {
  forEachItem(*executor_, "reservoir/mark_shown", {cellCount(), 4}, MarkShown{shape_, choice, shown_.data()});
  forEachItem(*executor_, "reservoir/find_exposed", {cellCount(), kSides},
              FindExposed{shape_, shown_.data(), exposed_.data()});
  forEachItem(*executor_, "reservoir/count_faces", {static_cast<int>(runs_.size()), kCellsInRun},
              CountFaces{cellCount(), exposed_.data(), beforeInRun_.data(), runs_.data()});
  std::vector<int> runs = runs_.download();
  faceCount_ = std::reduce(runs.begin(), runs.end());
  std::exclusive_scan(runs.begin(), runs.end(), runs.begin(), 0);
  runs_.assign(runs);
}

void Surface::write(const FieldReader& field, CellFace* faces) const {
  forEachItem(*executor_, "reservoir/write_faces", {cellCount(), 4},
              WriteFaces{shape_, field, exposed_.data(), beforeInRun_.data(), runs_.data(), faces});
}

std::optional<int> Surface::cellInSight(const Sight& sight) {
  // A pick is no input to be refused: one that cannot be followed meets nothing.
  if (!std::isfinite(glm::length(sight.eye)) || !std::isnormal(glm::length(sight.direction))) {
    return std::nullopt;
  }
  const Hit hit = reducer_.reduce("reservoir/cast_ray", {cellCount(), 8},
                                  CastRay{shape_, exposed_.data(), sight.eye, glm::normalize(sight.direction)});
  return hit.cell >= 0 ? std::optional{hit.cell} : std::nullopt;
}

}  // namespace fluxarium::reservoir::view
