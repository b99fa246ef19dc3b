#include "compute/mapping/files/map_scan.h"

#include <algorithm>
#include <tuple>

#include "compute/mapping/view/upright.h"

namespace fluxarium::mapping {
namespace {

/// Lengthens the last row if `row` goes on from it.
void append(std::vector<ScanBlock>& rows, const ScanBlock& row) {
  if (!rows.empty() && rows.back().state == row.state && rows.back().end - glm::ivec3{0, 1, 1} == row.begin) {
    rows.back().end = row.end;
  } else {
    rows.push_back(row);
  }
}

}  // namespace

Scan scanOf(const Snapshot& map, glm::ivec3 up) {
  const Upright upright = Upright::about(up);
  std::vector<ScanBlock> pieces;
  for (const Chunk* chunk : map.chunks()) {
    const glm::ivec3 corner = upright.pictureCell(chunk->index) * kChunkSide;
    forEachVoxel(corner, corner + kChunkSide, [&](glm::ivec3 turned) {
      const int place = placeInChunk(upright.worldFromPicture(2 * turned + 1) >> 1);
      if (chunk->known.has(place)) {
        append(pieces, {turned, turned + 1, chunk->occupied.has(place) ? kOccupied + chunk->voxel(place).id : kFree});
      }
    });
  }
  std::ranges::sort(pieces, {}, [](const ScanBlock& row) { return std::tuple{row.begin.z, row.begin.y, row.begin.x}; });
  Scan scan{.voxelSize = map.view().voxelSize};
  for (const ScanBlock& piece : pieces) {
    append(scan.blocks, piece);
  }
  return scan;
}

}  // namespace fluxarium::mapping
