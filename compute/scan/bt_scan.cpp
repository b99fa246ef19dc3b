#include <fmt/core.h>
#include <octomap/OcTree.h>

#include <sstream>

#include "compute/scan/bt_check.h"
#include "compute/scan/scan.h"
#include "compute/scene/input_error.h"

namespace fluxarium {

Scan readBtScan(const std::filesystem::path& path) {
  constexpr std::int64_t kMostNodes = 100'000'000;
  const CheckedBt file = readCheckedBt(path);
  if (file.nodes > kMostNodes) {
    throw InputError(fmt::format("cannot use {} as a shape: it has {} nodes, and the most is {}", path.string(),
                                 file.nodes, kMostNodes));
  }
  Scan scan{.voxelSize = file.voxelSize};
  if (file.tree.empty()) {
    return scan;
  }
  octomap::OcTree tree{file.voxelSize};
  std::istringstream bytes{file.tree};
  tree.readBinaryData(bytes);
  for (auto leaf = tree.begin_leafs(); leaf != tree.end_leafs(); ++leaf) {
    const octomap::OcTreeKey key = leaf.getIndexKey();
    const glm::ivec3 begin = glm::ivec3{key[0], key[1], key[2]} - (1 << (kBtDepth - 1));
    const int side = 1 << (kBtDepth - leaf.getDepth());
    scan.blocks.push_back({begin, begin + side, tree.isNodeOccupied(*leaf) ? kOccupied : kFree});
  }
  return scan;
}

}  // namespace fluxarium
