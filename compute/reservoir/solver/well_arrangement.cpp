#include <glm/geometric.hpp>

#include <algorithm>

#include "compute/reservoir/solver/read_wells.h"
#include "compute/reservoir/solver/reservoir_model.h"
#include "compute/reservoir/view/lines.h"
#include "compute/run/arranging_kit.h"
#include "compute/scene/mesh_measures.h"

namespace fluxarium::reservoir {
namespace {

/// The cells of a deck, where its picture has them.
class Cells {
public:
  explicit Cells(const Setup& setup) : setup_{&setup} {}

  const Grid& grid() const { return setup_->deck().grid; }
  const view::Layout& layout() const { return *setup_->input->layout; }
  Corners cornersOf(int cell) const { return layout().cornersOfCell(cell, setup_->view.exaggeration); }

  /// A cell's usual width.
  double pitch() const {
    return std::max(layout().size().x, layout().size().y) / std::max(grid().size.x, grid().size.y);
  }

  /// The line that the picture draws for it. Empty if it has no cell under it.
  std::vector<glm::dvec3> pathOf(Well well) const {
    well.status = Well::Status::Open;
    CellLayer layer{.exaggeration = setup_->view.exaggeration};
    view::addBores(grid(), layout(), {}, {.wells = {&well, 1}}, layer);
    return layer.bores.empty() ? std::vector<glm::dvec3>{}
                               : std::vector<glm::dvec3>{layer.bores[0].path.begin(), layer.bores[0].path.end()};
  }

  /// The first that a well can draw on, of a column's `layers`, from 0. Negative if there is none.
  int firstOpen(glm::ivec2 column, glm::ivec2 layers) const {
    for (int layer = layers.x; layer <= layers.y; ++layer) {
      const int cell = grid().cellOfPlace[grid().placeAt({column, layer})];
      if (cell >= 0 && grid().permeability[0][cell] > 0 && grid().permeability[1][cell] > 0) {
        return cell;
      }
    }
    return -1;
  }

  /// Seen from above, of those that have such a cell.
  glm::ivec2 columnNearest(glm::dvec2 point, glm::ivec2 layers) const {
    glm::ivec2 nearest{0};
    double least = kNoLimit;
    for (int j = 0; j < grid().size.y; ++j) {
      for (int i = 0; i < grid().size.x; ++i) {
        const int cell = firstOpen({i, j}, layers);
        const double distance = cell < 0 ? kNoLimit : glm::distance(point, glm::dvec2{centerOf(cornersOf(cell))});
        if (distance < least) {
          least = distance;
          nearest = {i, j};
        }
      }
    }
    return nearest;
  }

  /// Likewise, of a column's `layers`.
  int layerNearest(double z, glm::ivec2 column, glm::ivec2 layers) const {
    int nearest = layers.x;
    double least = kNoLimit;
    for (int layer = layers.x; layer <= layers.y; ++layer) {
      const int cell = firstOpen(column, {layer, layer});
      const double distance = cell < 0 ? kNoLimit : std::abs(centerOf(cornersOf(cell)).z - z);
      if (distance < least) {
        least = distance;
        nearest = layer;
      }
    }
    return nearest;
  }

private:
  const Setup* setup_;
};

std::optional<Movable> movableOf(const Cells& cells, const Well& well, const std::string& name) {
  const std::vector<glm::dvec3> path = cells.pathOf(well);
  if (path.empty()) {
    return std::nullopt;
  }
  Piece piece{.path = joinPath(wellSection().name, name),
              .kind = "Producer",
              .icon = "producer",
              .bounds = {path.front(), path.front()},
              .wires = {path},
              .isLive = true};
  if (well.isInjector) {
    piece.kind = PerPhase<const char*>{"Water injector", "Oil injector", "Gas injector"}.at(well.phase);
    piece.icon = well.phase == kGas ? "gas_injector" : "water_injector";
  }
  for (const glm::dvec3 point : path) {
    piece.bounds = including(piece.bounds, point);
  }
  return Movable{.piece = std::move(piece)};
}

/// Lets a well of the scene's own go from column to column, and its ends from layer to layer.
void loosen(const Cells& cells, const Scene& scene, const Well& well, Movable& movable) {
  const Value::List& given = scene.find(joinPath(movable.piece.path, "layers"))->value.list();
  const glm::ivec2 layers = glm::ivec2{given[0].number(), given[1].number()} - 1;
  const glm::ivec2 column = well.head;
  const glm::dvec3 top = centerOf(cells.cornersOf(well.connections.front().cell));
  const glm::dvec3 bottom = centerOf(cells.cornersOf(well.connections.back().cell));
  movable.piece.movesAlong = {true, true, false};
  movable.move = [=](glm::dvec3 by) {
    return Keys{{"cell", indicesValue(cells.columnNearest(glm::dvec2{top + by}, layers) + 1)}};
  };
  const glm::dvec3 size = cells.layout().size();
  const int axis = cells.grid().size.x > 1 && cells.grid().size.y > 1 ? 0 : static_cast<int>(size.y > size.x);
  movable.aside[axis] = (top[axis] < size[axis] / 2 ? 1 : -1) * std::max(2 * cells.pitch(), size[axis] / 12);
  // Just inside the ends, so that a well in one layer has two grips.
  const glm::dvec3 rise{0, 0, 0.4 * std::abs(spanOf(cells.cornersOf(well.connections.front().cell), 2).z)};
  const glm::dvec3 drop{0, 0, 0.4 * std::abs(spanOf(cells.cornersOf(well.connections.back().cell), 2).z)};
  movable.addGrip(top + rise, {false, false, true}, [=](glm::dvec3 to) {
    const int first = cells.layerNearest(to.z - rise.z, column, {0, layers.y});
    return Keys{{"layers", indicesValue({first + 1, layers.y + 1})}};
  });
  movable.addGrip(bottom - drop, {false, false, true}, [=](glm::dvec3 to) {
    const int last = cells.layerNearest(to.z + drop.z, column, {layers.x, cells.grid().size.z - 1});
    return Keys{{"layers", indicesValue({layers.x + 1, last + 1})}};
  });
}

}  // namespace

Arrangement ReservoirModel::arrangement(const Scene& scene) const {
  const Cells cells{setup_};
  Arrangement arrangement{.nudge = cells.pitch()};
  const std::vector<Well>& own = setup_.deck().schedule.back().conditions->wells;
  for (std::size_t index = 0; index < own.size(); ++index) {
    if (std::optional<Movable> movable = movableOf(cells, own[index], setup_.input->profile.itemNames[index])) {
      movable->piece.isImplied = true;
      arrangement.movables.push_back(*std::move(movable));
    }
  }
  for (const NewWell& added : setup_.steering.newWells) {
    if (std::optional<Movable> movable = movableOf(cells, added.well, added.well.name)) {
      loosen(cells, scene, added.well, *movable);
      arrangement.movables.push_back(*std::move(movable));
    }
  }
  return arrangement;
}

}  // namespace fluxarium::reservoir
