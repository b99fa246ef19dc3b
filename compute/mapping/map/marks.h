#pragma once

#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include "compute/device/atomics.h"
#include "compute/mapping/map/ray_walk.h"

// The first half of fusing a frame: its rays set bits in a table of their own, so that a voxel is updated once however
// many of them touch it, and in whatever order.
namespace fluxarium::mapping {

inline constexpr int kPixelBits = 24;
inline constexpr std::uint32_t kMostPixels = (1U << kPixelBits) - 1;

struct ChunkMarks {
  VoxelBits crossed;
  VoxelBits hit;
};

struct MarkCounts {
  std::uint32_t overflowed = 0;
  std::int32_t chunks = 0;
  std::int32_t chunksWithHits = 0;
};

/// A hash table of the chunks that a frame touches. A chunk's tag is the key of its last voxel, and so never zero.
struct MarkTable {
  static constexpr Key kWithinChunk = 7 | Key{7} << 21 | Key{7} << 42;
  static constexpr int kMostProbes = 48;

  Key* tags;
  ChunkMarks* marks;
  MarkCounts* counts;
  int bits;  ///< It has 2^bits slots.

  /// Takes a slot for the voxel's chunk if it has none. Negative if the table is too full.
  HOST_DEVICE int slotOf(Key voxel) const {
    const Key tag = voxel | kWithinChunk;
    int slot = static_cast<int>(hashOf(tag) >> (64 - bits));
    if (atomic::peek(tags + slot) == tag) [[likely]] {
      return slot;
    }
    for (int probe = 0; probe < kMostProbes; ++probe) {
      const Key held = atomic::peek(tags + slot);
      if (held == tag || (held == 0 && atomic::claim(tags + slot, tag) == tag)) {
        return slot;
      }
      slot = (slot + 1) & ((1 << bits) - 1);
    }
    atomic::raise(&counts->overflowed, 1);
    return -1;
  }

  HOST_DEVICE static void set(VoxelBits& bits, Key voxel) {
    std::uint64_t* layer = bits.layers + (voxel >> 42 & 7);
    const std::uint64_t bit = std::uint64_t{1} << ((voxel & 7) | (voxel >> 18 & 56));
    if ((atomic::peek(layer) & bit) == 0) [[unlikely]] {
      atomic::setBits(layer, bit);
    }
  }

  /// False if the table is too full.
  HOST_DEVICE bool markCrossed(Key voxel) const {
    const int slot = slotOf(voxel);
    if (slot >= 0) {
      set(marks[slot].crossed, voxel);
    }
    return slot >= 0;
  }

  HOST_DEVICE void markCrossed(RayWalk walk) const {
    for (int left = walk.length(); left > 0; --left) {
      walk.stepBack();
      if (!markCrossed(walk.voxel)) {
        return;
      }
    }
  }
};

/// Where a pixel's point fell.
struct PixelHit {
  std::int32_t slot = -1;  ///< Negative for no hit.
  std::uint16_t place = 0;
  std::uint16_t centrality = 0;  ///< 255 at the voxel's centre, 0 in its corners.
};

/// What casts a frame's rays.
struct MarkRays {
  DepthImage depth;
  glm::dmat4 worldFromCamera;
  double voxelsPerMetre;
  double range;
  MarkTable table;
  PixelHit* hits;

  HOST_DEVICE glm::ivec3 eyeVoxel() const { return glm::floor(asFloats(worldFromCamera[3]) * voxelsPerMetre); }

  /// Marks the pixel's hit, and hands its ray, if it has one, to `follow`.
  template <class Follow>
  HOST_DEVICE void cast(int pixel, const Follow& follow) const {
    hits[pixel] = {};
    const std::uint16_t raw = depth.raw.pixels[pixel];
    if (raw == 0 || atomic::peek(&table.counts->overflowed) != 0) {
      return;
    }
    const glm::dvec3 eye = asFloats(worldFromCamera[3]);
    glm::dvec3 point = asFloats(worldFromCamera * inCamera(pixel, raw));
    const bool inRange = glm::dot(point - eye, point - eye) <= range * range;
    if (!inRange) {
      point = asFloats({eye + (point - eye) * (range / glm::length(point - eye)), 1});
    }
    const glm::dvec3 end = point * voxelsPerMetre;
    if (!isWithinReach(end)) {
      return;
    }
    const RayWalk walk{eye * voxelsPerMetre, end};
    if (inRange) {
      hits[pixel] = markHit(walk.voxel, end);
    }
    follow(walk);
  }

private:
  HOST_DEVICE static double asFloat(double value) {
#ifndef __CUDA_ARCH__
    volatile  // When GCC 12 takes two of these at once, it leaves the rounding out.
#endif
        const auto rounded = static_cast<float>(value);
    return rounded;
  }

  HOST_DEVICE static glm::dvec3 asFloats(glm::dvec4 point) {
    return {asFloat(point.x), asFloat(point.y), asFloat(point.z)};
  }

  HOST_DEVICE static bool isWithinReach(glm::dvec3 point) {
    return glm::abs(point.x) < kReach && glm::abs(point.y) < kReach && glm::abs(point.z) < kReach;
  }

  HOST_DEVICE glm::dvec4 inCamera(int pixel, std::uint16_t raw) const {
    const int row = pixel / depth.raw.width;
    const int column = pixel % depth.raw.width;
    const Intrinsics& lens = depth.intrinsics;
    const double z = raw / depth.unitsPerMetre;
    return {(column - lens.cx) * z / lens.fx, (row - lens.cy) * z / lens.fy, z, 1};
  }

  HOST_DEVICE PixelHit markHit(Key voxel, glm::dvec3 point) const {
    const int slot = table.slotOf(voxel);
    if (slot >= 0) {
      MarkTable::set(table.marks[slot].hit, voxel);
    }
    const glm::dvec3 fromCenter = point - glm::floor(point) - 0.5;
    return {slot, static_cast<std::uint16_t>(placeInChunk(indexOf(voxel))),
            static_cast<std::uint16_t>(255 - 340 * glm::dot(fromCenter, fromCenter))};
  }
};

/// A chunk that a frame has touched.
struct MarkedChunk {
  Key tag = 0;
  std::int32_t slot = 0;
  std::int32_t hasHits = 0;
};

/// For each slot. Lists the chunks, and numbers those with hits, in no particular order.
struct ListMarked {
  MarkTable table;
  MarkedChunk* list;
  std::int32_t* ranks;  ///< For each slot with hits, its number among those.

  HOST_DEVICE void operator()(int slot) const {
    if (table.tags[slot] == 0) {
      return;
    }
    const bool hasHits = table.marks[slot].hit.count() > 0;
    if (hasHits) {
      ranks[slot] = atomic::add(&table.counts->chunksWithHits, 1);
    }
    list[atomic::add(&table.counts->chunks, 1)] = {table.tags[slot], slot, hasHits ? 1 : 0};
  }
};

/// For one item. Writing to reachable memory is quicker than a copy, which would queue behind the colours.
struct ReportCounts {
  const MarkCounts* counts;
  MarkCounts* report;

  HOST_DEVICE void operator()(int /*item*/) const { *report = *counts; }
};

/// For each pixel. Of those in a voxel, the one nearest its centre gives it its colour and label.
struct ChoosePixels {
  const PixelHit* hits;
  const std::int32_t* ranks;
  std::uint32_t* chosen;  ///< For each voxel of each chunk with hits: the centrality, above kPixelBits of pixel.

  HOST_DEVICE void operator()(int pixel) const {
    const PixelHit hit = hits[pixel];
    if (hit.slot >= 0) {
      atomic::raise(chosen + static_cast<std::size_t>(ranks[hit.slot]) * kVoxelsInChunk + hit.place,
                    static_cast<std::uint32_t>(hit.centrality) << kPixelBits | pixel);
    }
  }
};

/// A frame's marks and images, as the update reads them.
struct MarkedFrame {
  const ChunkMarks* marks = nullptr;
  const std::int32_t* ranks = nullptr;
  const std::uint32_t* chosen = nullptr;
  int width = 0;  ///< Of the depth image.
  int height = 0;
  ImageView<Rgb> color;
  ImageView<std::uint16_t> labels;

  HOST_DEVICE int pixelOf(int slot, int place) const {
    return static_cast<int>(chosen[static_cast<std::size_t>(ranks[slot]) * kVoxelsInChunk + place] & kMostPixels);
  }

  /// What `image` has under the middle of a depth pixel.
  template <class Pixel>
  HOST_DEVICE Pixel sample(const ImageView<Pixel>& image, int pixel) const {
    if (image.width == width && image.height == height) {
      return image.pixels[pixel];
    }
    const std::int64_t column = std::int64_t{2 * (pixel % width) + 1} * image.width / (2 * width);
    const std::int64_t row = std::int64_t{2 * (pixel / width) + 1} * image.height / (2 * height);
    return image.pixels[row * image.width + column];
  }
};

}  // namespace fluxarium::mapping
