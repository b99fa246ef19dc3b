// A block walks the rays of a tile. Each warp gathers the voxels that the block has not lately seen, and marks them 32
// at a time, so that it seldom waits for the marks' memory.

#include "compute/device/cuda_check.h"
#include "compute/mapping/map/mark_rays.h"
#include "compute/mapping/map/near_walk.h"

namespace fluxarium::mapping {
namespace {

constexpr int kWarp = 32;
constexpr unsigned kWholeWarp = ~0U;
constexpr int kThreads = kRayTileSide * kRayTileSide;

__global__ void __launch_bounds__(kThreads) markTiles(const MarkRays rays, int tilesAcross) {
  __shared__ int recent[1 << kRecentBits];
  __shared__ int queues[kThreads / kWarp][2 * kWarp];
  for (int place = threadIdx.x; place < 1 << kRecentBits; place += kThreads) {
    recent[place] = 0;
  }
  const int column = blockIdx.x % tilesAcross * kRayTileSide + threadIdx.x % kRayTileSide;
  const int row = blockIdx.x / tilesAcross * kRayTileSide + threadIdx.x / kRayTileSide;
  NearWalk<int> near;
  int left = 0;
  if (column < rays.depth.raw.width && row < rays.depth.raw.height) {
    rays.cast(row * rays.depth.raw.width + column, [&](const RayWalk& walk) {
      if (staysNear(walk)) {
        near.set(walk, [](int& to, int value) { to = value; });
        left = walk.length();
      } else {
        rays.table.markCrossed(walk);
      }
    });
  }
  __syncthreads();

  const glm::ivec3 eye = rays.eyeVoxel();
  const int lane = threadIdx.x % kWarp;
  int* queue = queues[threadIdx.x / kWarp];
  int queued = 0;
  for (; __any_sync(kWholeWarp, left > 0); --left) {
    near.stepBack();
    // Whatever the plain read finds was put there by a thread that marks it.
    int* seen = recent + recentPlaceOf(near.code);
    const bool isNew = left > 0 && *seen != near.code && atomicExch(seen, near.code) != near.code;
    const unsigned news = __ballot_sync(kWholeWarp, isNew);
    if (isNew) {
      queue[queued + __popc(news & ((1U << lane) - 1))] = near.code;
    }
    queued += __popc(news);
    if (queued >= kWarp) {
      __syncwarp();
      queued -= kWarp;
      rays.table.markCrossed(keyOfCode(queue[queued + lane], eye));
      __syncwarp();
    }
  }
  __syncwarp();
  if (lane < queued) {
    rays.table.markCrossed(keyOfCode(queue[lane], eye));
  }
}

}  // namespace

void markRaysOnCuda(Executor& executor, const MarkRays& rays) {
  const int across = (rays.depth.raw.width - 1) / kRayTileSide + 1;
  const int down = (rays.depth.raw.height - 1) / kRayTileSide + 1;
  markTiles<<<across * down, kThreads, 0, streamOf(executor)>>>(rays, across);
  checkLaunch("mapping/mark_rays");
}

}  // namespace fluxarium::mapping
