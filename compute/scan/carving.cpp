#include "compute/scan/carving.h"

#include <glm/common.hpp>

#include <algorithm>
#include <limits>

#include "compute/scene/parameter.h"
#include "compute/scene/progress.h"

namespace fluxarium {
namespace {

using States = VoxelGrid<VoxelState>;

/// Spreads matter from face to face through unseen voxels, and never into those that were seen to be free.
void thicken(States& states, double layers) {
  std::vector<glm::ivec3> front;
  forEachVoxel(states.begin, states.end, [&](glm::ivec3 voxel) {
    if (states[voxel] >= kOccupied) {
      front.push_back(voxel);
    }
  });
  for (int layer = 0; layer < layers && !front.empty(); ++layer) {
    reportProgress("Filling in the scan");
    std::vector<glm::ivec3> next;
    for (const glm::ivec3 voxel : front) {
      for (int face = 0; face < 6; ++face) {
        glm::ivec3 beside = voxel;
        beside[face / 2] += face % 2 == 0 ? -1 : 1;
        if (states.has(beside) && states[beside] == kUnseen) {
          states[beside] = states[voxel];
          next.push_back(beside);
        }
      }
    }
    front = std::move(next);
  }
}

/// A morphological closing with a cube of side `width` + 1: matter grows towards higher indices, and is worn back.
void closeHoles(States& states, int width) {
  States closed = states;
  std::vector<VoxelState>& values = closed.values;
  for (int pass = 0; pass < 3 * width; ++pass) {
    const int axis = pass % 3;
    const std::size_t stride = closed.stride(axis);
    forEachVoxel(closed.begin, closed.end, [&](glm::ivec3 mirrored) {
      const glm::ivec3 voxel = closed.begin + closed.end - 1 - mirrored;  // Backwards, so that it grows by one.
      const std::size_t place = closed.placeOf(voxel);
      if (values[place] < kOccupied && voxel[axis] > closed.begin[axis]) {
        values[place] = values[place - stride];
      }
    });
  }
  for (int pass = 0; pass < 3 * width; ++pass) {
    const int axis = pass % 3;
    const std::size_t stride = closed.stride(axis);
    forEachVoxel(closed.begin, closed.end, [&](glm::ivec3 voxel) {
      const std::size_t place = closed.placeOf(voxel);
      if (voxel[axis] + 1 == closed.end[axis] || values[place + stride] < kOccupied) {
        values[place] = kFree;
      }
    });
  }
  for (std::size_t place = 0; place < values.size(); ++place) {
    if (states.values[place] < kOccupied && values[place] >= kOccupied) {
      states.values[place] = values[place];
    }
  }
}

/// In voxels: what has been seen, occupied or free.
Box3 extentOf(const Scan& scan) {
  Box3 extent{glm::dvec3{Range{}.max}, glm::dvec3{Range{}.min}};
  for (const ScanBlock& block : scan.blocks) {
    extent = {glm::min(extent.min, glm::dvec3{block.begin}), glm::max(extent.max, glm::dvec3{block.end})};
  }
  return extent;
}

}  // namespace

VoxelMask carve(const Scan& scan, const Carving& carving) {
  constexpr double kSlack = 1e-6;
  constexpr double kFarthestInfluence = 16;
  const double size = scan.voxelSize;
  Box3 wanted{glm::floor(carving.region.min / size + kSlack), glm::ceil(carving.region.max / size - kSlack)};
  if (carving.height) {
    wanted.min.z = std::floor(*carving.height / size + kSlack);
    wanted.max.z = wanted.min.z + 1;
  }
  // The voxel that holds a surface is the first of its depth.
  const double layers = carving.depth ? std::max(std::round(*carving.depth / size + kSlack) - 1, 0.0) : Range{}.max;
  const Box3 seen = extentOf(scan);
  if (!scan.blocks.empty()) {
    wanted = {glm::max(wanted.min, seen.min - layers), glm::min(wanted.max, seen.max + layers)};
  }
  if (scan.blocks.empty() || glm::any(glm::greaterThanEqual(wanted.min, wanted.max))) {
    return {size, glm::ivec3{0}, glm::ivec3{0}};
  }
  const double margin = std::min(layers, kFarthestInfluence) + carving.pinholes;
  States states = statesOf(scan, wanted.min - margin, wanted.max + margin);
  thicken(states, layers);
  closeHoles(states, carving.pinholes);

  std::vector<bool> counts(kOccupied + std::numeric_limits<std::uint16_t>::max() + 1, carving.ids.empty());
  counts[kUnseen] = counts[kFree] = false;
  for (const double id : carving.ids) {
    counts.at(kOccupied + static_cast<std::size_t>(id)) = true;
  }
  VoxelMask mask{size, wanted.min, wanted.max};
  forEachVoxel(mask.begin, mask.end, [&](glm::ivec3 voxel) { mask[voxel] = counts[states[voxel]] ? 1 : 0; });
  return mask;
}

}  // namespace fluxarium
