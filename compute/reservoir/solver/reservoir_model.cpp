#include "compute/reservoir/solver/reservoir_model.h"

#include <algorithm>
#include <cmath>

#include "compute/reservoir/results/cell_export.h"
#include "compute/reservoir/solver/keys.h"
#include "compute/reservoir/solver/read_wells.h"
#include "compute/reservoir/solver/reservoir_simulation.h"

namespace fluxarium::reservoir {
namespace {

/// With fewer cells, a GPU saves less time than it takes to start.
constexpr int kFewestCellsForGpu = 2500;

// Indices count from 1, along an axis that has `before` cells and will have `after`.

int indexOfSamePlace(int index, int before, int after) {
  return (2 * index - 1) * after / (2 * before) + 1;
}

glm::ivec2 rangeOfSamePlace(glm::ivec2 range, int before, int after) {
  range = glm::min(range, before);
  const auto face = [&](int index) { return static_cast<int>(std::lround(1.0 * index * after / before)); };
  const glm::ivec2 moved{face(range.x - 1) + 1, face(range.y)};
  return moved.x <= moved.y ? moved : glm::ivec2{indexOfSamePlace(range.x, before, after)};
}

}  // namespace

std::vector<Edit> ReservoirModel::editsForDetail(const Scene& scene, double length) const {
  const glm::ivec3 before = setup_.deck().grid.size;
  const glm::ivec3 after = exampleNamed(scene.find("input.example")->value.text()).size(length);
  std::vector<Edit> edits;
  for (const Parameter& parameter : scene.parameters) {
    const Declaration* declared = parameter.declaration;
    const bool holdsIndices = declared->kind == Kind::Indices || declared->kind == Kind::IndexRange;
    if (!holdsIndices || scene.document.find(parameter.key) == nullptr) {
      continue;
    }
    const glm::ivec2 old{parameter.value.list().front().number(), parameter.value.list().back().number()};
    if (declared == &key::kCell) {
      edits.push_back({parameter.key, indicesValue({indexOfSamePlace(old.x, before.x, after.x),
                                                    indexOfSamePlace(old.y, before.y, after.y)})});
      continue;
    }
    const int across = declared == &key::kSliceJ ? 1 : 2;
    const int axis = declared == &key::kSliceI ? 0 : across;
    edits.push_back({parameter.key, indicesValue(rangeOfSamePlace(old, before[axis], after[axis]))});
  }
  return edits;
}

Footprint ReservoirModel::footprint(Backend /*backend*/, const StartOptions& options) const {
  const Case& deck = setup_.deck();
  return {.executorBytes = Reservoir::executorBytes(deck) + (options.watched ? Picture::executorBytes(deck) : 0),
          .hostBytes = Reservoir::hostBytes(deck)};
}

void ReservoirModel::requireExportFormat(const std::filesystem::path& path) const {
  requireCellFormat(path);
}

std::string ReservoirModel::reasonForCpu() const {
  const int cells = setup_.deck().grid.cellCount();
  if (cells >= kFewestCellsForGpu) {
    return {};
  }
  return "the deck has only " + std::to_string(cells) + (cells == 1 ? " cell" : " cells");
}

std::unique_ptr<Simulation> ReservoirModel::start(Executor& executor, const StartOptions& /*options*/) const {
  return std::make_unique<ReservoirSimulation>(executor,
                                               std::static_pointer_cast<const ReservoirModel>(shared_from_this()));
}

}  // namespace fluxarium::reservoir
