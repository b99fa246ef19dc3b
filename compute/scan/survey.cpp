#include "compute/scan/survey.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <map>

#include "compute/scan/floor.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

using States = VoxelGrid<VoxelState>;
/// How many voxels have each index along an axis.
using Histogram = std::map<int, double>;

int quantileOf(const Histogram& histogram, double share) {
  double left = 0;
  for (const auto& [index, count] : histogram) {
    left += share * count;
  }
  for (const auto& [index, count] : histogram) {
    if (left -= count; left <= 0) {
      return index;
    }
  }
  return histogram.rbegin()->first;
}

/// In voxels. A depth camera leaves stray points far beyond a room's walls.
Box3 occupiedPartOf(const Scan& scan) {
  constexpr double kStrays = 0.002;
  std::array<Histogram, 3> histograms;
  for (const ScanBlock& block : scan.blocks) {
    const glm::dvec3 size = block.end - block.begin;
    for (int axis = 0; axis < 3 && block.state >= kOccupied; ++axis) {
      histograms.at(axis)[block.begin[axis]] += size.x * size.y * size.z;
      histograms.at(axis)[block.end[axis] - 1] += size.x * size.y * size.z;
    }
  }
  if (histograms[0].empty()) {
    throw InputError("the map has no occupied voxel yet");
  }
  Box3 box;
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = quantileOf(histograms.at(axis), kStrays);
    box.max[axis] = quantileOf(histograms.at(axis), 1 - kStrays) + 1;
  }
  return box;
}

int floorOf(const States& states) {
  FloorFinder floor;
  forEachVoxel(states.begin, states.end, [&](glm::ivec3 voxel) {
    if (states.at(voxel) == kFree && states.at(voxel - glm::ivec3{0, 0, 1}) >= kOccupied) {
      floor.addTop(voxel.z - 1);
    }
  });
  return floor.layer().value_or(states.begin.z);
}

struct Square {
  glm::dvec3 center{0};
  int side = 0;
};

/// For each free voxel of a layer, the largest free square that ends there. In voxels.
std::vector<Square> freeSquaresAt(const States& states, int z) {
  VoxelGrid<int> sides{states.voxelSize, {states.begin.x, states.begin.y, z}, {states.end.x, states.end.y, z + 1}};
  std::vector<Square> squares;
  forEachVoxel(sides.begin, sides.end, [&](glm::ivec3 voxel) {
    if (states.at(voxel) == kFree) {
      const int side = 1 + std::min({sides.at(voxel - glm::ivec3{1, 0, 0}), sides.at(voxel - glm::ivec3{0, 1, 0}),
                                     sides.at(voxel - glm::ivec3{1, 1, 0})});
      sides[voxel] = side;
      squares.push_back({{voxel.x + 1 - 0.5 * side, voxel.y + 1 - 0.5 * side, z + 0.5}, side});
    }
  });
  if (squares.empty()) {
    throw InputError("the map has no free space over its floor; scan more of the room, or check which way is up");
  }
  return squares;
}

void findPlaces(const States& states, int z, Survey& survey) {
  const std::vector<Square> squares = freeSquaresAt(states, z);
  const Square widest = std::ranges::max(squares, {}, &Square::side);
  const Square farthest = std::ranges::max(squares, {}, [&](const Square& square) {
    return 4 * square.side >= widest.side ? glm::distance(square.center, widest.center) : 0;
  });
  survey.freeShare = static_cast<double>(squares.size()) / static_cast<double>(states.stride(2));
  survey.open = widest.center * states.voxelSize;
  survey.distant = farthest.center * states.voxelSize;
}

Box endOf(const States& states, int z) {
  const Box3 bounds = states.bounds();
  const int axis = bounds.size().x >= bounds.size().y ? 0 : 1;
  Histogram free;
  for (const Square& square : freeSquaresAt(states, z)) {
    free[static_cast<int>(std::lround(square.center[axis] + 0.5 * square.side))] += 1;
  }
  Box end{bounds.min, bounds.max};
  end.max[axis] = quantileOf(free, 1.0 / 3) * states.voxelSize;
  return end;
}

void sortIds(const States& states, int z, Survey& survey) {
  constexpr double kGoodShare = 0.1;
  struct Tally {
    double all = 0;
    bool isInLayer = false;
  };
  std::map<VoxelState, Tally> tallies;
  double total = 0;
  forEachVoxel(states.begin, states.end, [&](glm::ivec3 voxel) {
    if (const VoxelState state = states.at(voxel); state >= kOccupied) {
      Tally& tally = tallies[state - kOccupied];
      tally = {tally.all + 1, tally.isInLayer || voxel.z == z};
      total += 1;
    }
  });
  for (const auto& [id, tally] : tallies) {
    const bool isBuilding = tally.all >= kGoodShare * total;
    (isBuilding ? survey.buildingIds : survey.furnitureIds).push_back(id);
    (isBuilding ? survey.cutsBuilding : survey.cutsFurniture) |= tally.isInLayer;
  }
}

}  // namespace

Survey surveyOf(const Scan& scan, std::string file, std::string title) {
  constexpr double kTableHeight = 0.9;
  const Box3 part = occupiedPartOf(scan);
  const States states = statesOf(scan, part.min, part.max);
  const int floor = floorOf(states);
  const int headroom = states.end.z - floor;
  const int table = floor + std::min(static_cast<int>(kTableHeight / scan.voxelSize), headroom / 2);

  Survey survey{.file = std::move(file),
                .title = std::move(title),
                .voxelSize = scan.voxelSize,
                .bounds = states.bounds(),
                .floor = floor * scan.voxelSize,
                .end = endOf(states, (floor + table) / 2)};
  findPlaces(states, table, survey);
  sortIds(states, table, survey);
  return survey;
}

}  // namespace fluxarium
