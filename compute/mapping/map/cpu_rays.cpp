#include <array>

#include "compute/device/for_each_item.h"
#include "compute/device/vector_width.h"
#include "compute/mapping/map/mark_rays.h"
#include "compute/mapping/map/near_walk.h"

namespace fluxarium::mapping {
namespace {

constexpr int kLanes = 8;
using Ints = int __attribute__((vector_size(kLanes * sizeof(int))));

static_assert(kRayTileSide * kRayTileSide == kItemsInChunk);

/// Gathers one tile's rays into eights and walks them.
class TileWalker {
public:
  explicit TileWalker(const MarkRays& rays) : table_{rays.table}, eye_{rays.eyeVoxel()} {}

  INLINED void add(const RayWalk& walk) {
    if (!staysNear(walk)) {
      table_.markCrossed(walk);
      return;
    }
    gathered_.set(walk, [lane = filled_](Ints& to, int value) INLINED { to[lane] = value; });
    longest_ = std::max(longest_, walk.length());
    if (++filled_ == kLanes) {
      flush();
    }
  }

  /// It may mark the camera's voxel for a lane with no ray, but every ray here crosses that.
  INLINED void flush() {
    NearWalk<Ints> walks = std::exchange(gathered_, {});
    filled_ = 0;
    for (int left = std::exchange(longest_, 0); left > 0; --left) {
      walks.stepBack();
#pragma GCC unroll 8
      for (int lane = 0; lane < kLanes; ++lane) {
        const int code = walks.code[lane];
        if (int& recent = recent_[recentPlaceOf(code)]; recent != code) [[unlikely]] {
          recent = code;
          mark(code);
        }
      }
    }
  }

private:
  void mark(int code) const {
    table_.markCrossed(keyOfCode(code, eye_));
  }

  MarkTable table_;
  glm::ivec3 eye_;
  int filled_ = 0;
  int longest_ = 0;
  NearWalk<Ints> gathered_;
  std::array<int, 1 << kRecentBits> recent_{};  ///< Codes that were marked.
};

FOR_EACH_VECTOR_WIDTH void markTile(const MarkRays& given, int left, int top) {
  const MarkRays rays = given;  // Stores through its pointers cannot alias a local copy.
  const int width = rays.depth.raw.width;
  TileWalker walker{rays};
  for (int row = top; row < std::min(top + kRayTileSide, rays.depth.raw.height); ++row) {
    for (int column = left; column < std::min(left + kRayTileSide, width); ++column) {
      rays.cast(row * width + column, [&](const RayWalk& walk) INLINED { walker.add(walk); });
    }
  }
  walker.flush();
}

}  // namespace

void markRaysOnCpu(const Executor& executor, const MarkRays& rays) {
  const int across = (rays.depth.raw.width - 1) / kRayTileSide + 1;
  const int down = (rays.depth.raw.height - 1) / kRayTileSide + 1;
  forEachChunk(executor, {across * down * kItemsInChunk, 100}, [&](int tile, int /*begin*/, int /*end*/) {
    markTile(rays, tile % across * kRayTileSide, tile / across * kRayTileSide);
  });
}

}  // namespace fluxarium::mapping
