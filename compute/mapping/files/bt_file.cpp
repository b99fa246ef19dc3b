#include "compute/mapping/files/bt_file.h"

#include <fmt/core.h>
#include <octomap/OcTree.h>

#include <sstream>

#include "compute/device/executor.h"
#include "compute/io/atomic_file.h"
#include "compute/scan/bt_check.h"
#include "compute/scene/input_error.h"
#include "compute/scene/progress.h"
#include "compute/scene/units.h"

namespace fluxarium::mapping {
namespace {

using Node = octomap::OcTreeNode;

/// A .bt's voxel indices run from -kBtReach to kBtReach - 1.
constexpr int kBtReach = 1 << (kBtDepth - 1);

/// The voxels that a node stands for.
struct Cube {
  glm::ivec3 least{-kBtReach};
  int side = 2 * kBtReach;

  Cube child(unsigned number) const {
    return {least + glm::ivec3{number & 1U, number >> 1U & 1U, number >> 2U} * (side / 2), side / 2};
  }

  unsigned childHolding(glm::ivec3 voxel) const {
    const glm::ivec3 half = (voxel - least) / (side / 2);
    return static_cast<unsigned>(half.x + 2 * half.y + 4 * half.z);
  }

  // Of one that is no larger than a chunk: its first layer of VoxelBits, and its bits in each of its layers.

  int firstLayer() const { return least.z & 7; }

  std::uint64_t layerMask() const {
    const std::uint64_t rowStarts = 0x0101010101010101ULL >> (8 * (kChunkSide - side));
    return rowStarts * ((1U << side) - 1) << ((least.x & 7) + 8 * (least.y & 7));
  }

  int countIn(const VoxelBits& bits) const {
    int count = 0;
    for (int z = firstLayer(); z < firstLayer() + side; ++z) {
      count += countBits(bits.layers[z] & layerMask());
    }
    return count;
  }

  void setIn(VoxelBits& bits) const {
    for (int z = firstLayer(); z < firstLayer() + side; ++z) {
      bits.layers[z] |= layerMask();
    }
  }
};

/// OctoMap's tree, taken and given a chunk at a time.
class ChunkedTree : public octomap::OcTree {
public:
  explicit ChunkedTree(double voxelSize) : OcTree{voxelSize} {}

  void add(const Chunk& chunk) {
    if (root == nullptr) {
      root = new Node;  // The base class owns it.
      ++tree_size;
    }
    Node* node = root;
    Cube cube;
    while (cube.side > kChunkSide) {
      const unsigned number = cube.childHolding(chunk.index * kChunkSide);
      node = nodeChildExists(node, number) ? getNodeChild(node, number) : createNodeChild(node, number);
      cube = cube.child(number);
    }
    fill(node, cube, chunk);
  }

  /// The library's prune() would stop at once, at the level of voxels, where nothing is left to merge.
  void mergeChunks(Node* node, int depth) {
    if (depth == kBtChunkDepth) {
      return;
    }
    for (unsigned number = 0; number < 8; ++number) {
      if (nodeChildExists(node, number)) {
        mergeChunks(getNodeChild(node, number), depth + 1);
      }
    }
    pruneNode(node);
  }

  /// A merged node that is larger than a chunk stands in for its own children.
  void collect(const Node* node, const Cube& cube, std::vector<BtChunk>& chunks) const {
    if (cube.side == kChunkSide) {
      chunks.push_back({.index = chunkOf(cube.least)});
    }
    const bool isLeaf = !nodeHasChildren(node);
    if (isLeaf && cube.side <= kChunkSide) {
      cube.setIn(chunks.back().known);
      if (isNodeOccupied(node)) {
        cube.setIn(chunks.back().occupied);
      }
      return;
    }
    for (unsigned number = 0; number < 8; ++number) {
      if (isLeaf || nodeChildExists(node, number)) {
        collect(isLeaf ? node : getNodeChild(node, number), cube.child(number), chunks);
      }
    }
  }

private:
  void fill(Node* node, const Cube& cube, const Chunk& chunk) {
    const int volume = cube.side * cube.side * cube.side;
    const int occupied = cube.countIn(chunk.occupied);
    if (occupied == volume || (occupied == 0 && cube.countIn(chunk.known) == volume)) {
      node->setLogOdds(occupied > 0 ? getClampingThresMaxLog() : getClampingThresMinLog());
      return;
    }
    for (unsigned number = 0; number < 8; ++number) {
      if (const Cube child = cube.child(number); child.countIn(chunk.known) > 0) {
        fill(createNodeChild(node, number), child, chunk);
      }
    }
  }
};

void requireMemoryFor(const std::filesystem::path& path, const CheckedBt& file) {
  // A node, and for an inner one, which takes two bytes of the file, its table of children; as the heap rounds them.
  const double treeBytes = 32.0 * file.nodes + 40.0 * file.tree.size();
  // The map, its mirror, and what is on its way between them.
  const double mapBytes = 3.0 * kBlockBytes * (file.chunks + file.superChunks);
  const double needed = std::max(treeBytes, mapBytes) + 1.0 * sizeof(BtChunk) * file.chunks;
  if (const auto free = static_cast<double>(freeHostBytes()); needed > free) {
    throw InputError(
        fmt::format("cannot read {}: with its merged nodes expanded to voxels it needs {} of memory, and {} is free",
                    path.string(), formatBytes(needed), formatBytes(free)));
  }
}

void requireInReach(const std::filesystem::path& path, const Chunk& chunk, double voxelSize) {
  for (int axis = 0; axis < 3; ++axis) {
    if (const int voxel = chunk.index[axis] * kChunkSide; voxel < -kBtReach || voxel >= kBtReach) {
      throw InputError(fmt::format(
          "cannot write {}: a .bt reaches {} voxels ({:g} m) from the origin, and the map reaches {} = {:g} m; use "
          "larger voxels or poses nearer the origin, or export .ply or .vtkhdf",
          path.string(), kBtReach, kBtReach * voxelSize, "xyz"[axis], voxel * voxelSize));
    }
  }
}

}  // namespace

BtMap readBt(const std::filesystem::path& path) {
  const std::string stage = "Reading " + path.filename().string();
  reportProgress(stage);
  const CheckedBt file = readCheckedBt(path);
  requireMemoryFor(path, file);
  BtMap map{.voxelSize = file.voxelSize};
  if (!file.tree.empty()) {
    ChunkedTree tree{file.voxelSize};
    std::istringstream bytes{file.tree};
    reportProgress(stage);
    tree.readBinaryData(bytes);
    reportProgress(stage);
    map.chunks.reserve(file.chunks);
    tree.collect(tree.getRoot(), {}, map.chunks);
  }
  return map;
}

void writeBt(const std::filesystem::path& path, const Snapshot& map) {
  const double voxelSize = map.view().voxelSize;
  ChunkedTree tree{voxelSize};
  for (const Chunk* chunk : map.chunks()) {
    if (chunk->known.count() > 0) {
      requireInReach(path, *chunk, voxelSize);
      tree.add(*chunk);
    }
  }
  std::ostringstream bytes;
  if (tree.getRoot() != nullptr) {
    tree.mergeChunks(tree.getRoot(), 0);
    tree.writeBinaryNode(bytes, tree.getRoot());
  }
  // The library's own header would round the voxel size to six digits.
  AtomicFile file{path};
  file.write(fmt::format("{}\nid OcTree\nsize {}\nres {}\ndata\n", kBtFirstLine, tree.size(), voxelSize));
  file.write(bytes.view());
  file.commit();
}

}  // namespace fluxarium::mapping
