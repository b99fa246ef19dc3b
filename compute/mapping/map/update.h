#pragma once

#include "compute/mapping/map/marks.h"

// The second half of fusing a frame: the marks change the voxels, and the counts follow.
namespace fluxarium::mapping {

/// A SensorModel in log-odds.
struct OddsRule {
  float hit = 0;
  float miss = 0;
  float least = 0;
  float most = 0;
  float threshold = 0;
};

struct ChunkWork {
  Chunk* chunk = nullptr;
  SuperChunk* super = nullptr;
  std::int32_t slot = 0;            ///< In the frame's marks.
  std::int32_t occupiedBefore = 0;  ///< Its share in the super-chunk's count.
  std::uint32_t changed = 0;
};

struct alignas(8) ChunkOutcome {
  std::int16_t occupiedCount = 0;
  std::int16_t knownCount = 0;
  std::uint32_t changed = 0;
};

/// The bits of the eight voxels along x that have one y and z.
HOST_DEVICE std::uint8_t& rowOf(VoxelBits& bits, int row) {
  return reinterpret_cast<std::uint8_t*>(bits.layers)[row];
}

HOST_DEVICE unsigned rowOf(const VoxelBits& bits, int row) {
  return reinterpret_cast<const std::uint8_t*>(bits.layers)[row];
}

/// Sets a row's occupied bits from its log-odds, and says whether that changed them.
HOST_DEVICE bool classifyRow(Chunk& chunk, int row, float threshold) {
  unsigned occupied = 0;
  for (int x = 0; x < kChunkSide; ++x) {
    occupied |= (chunk.logOdds[row * kChunkSide + x] >= threshold ? 1U : 0U) << x;
  }
  occupied &= rowOf(chunk.known, row);
  const bool changed = occupied != rowOf(chunk.occupied, row);
  rowOf(chunk.occupied, row) = static_cast<std::uint8_t>(occupied);
  return changed;
}

/// For each row of each chunk. A voxel that is both hit and crossed is hit.
struct UpdateRows {
  /// A colour is the mean of about this many frames' at most, so that it can still change.
  static constexpr int kColorMemory = 8;

  ChunkWork* work;
  MarkedFrame frame;
  OddsRule rule;

  HOST_DEVICE void operator()(int item) const {
    ChunkWork& job = work[item / kRowsInChunk];
    const int row = item % kRowsInChunk;
    const ChunkMarks& marks = frame.marks[job.slot];
    const unsigned hit = rowOf(marks.hit, row);
    const unsigned touched = hit | rowOf(marks.crossed, row);
    if (touched == 0) {
      return;
    }
    Chunk& chunk = *job.chunk;
    const unsigned wasOccupied = rowOf(chunk.occupied, row);
    bool changed = (touched & ~unsigned{rowOf(chunk.known, row)}) != 0;
    rowOf(chunk.known, row) |= touched;
    for (int x = 0; x < kChunkSide; ++x) {
      if ((touched >> x & 1) == 0) {
        continue;
      }
      const int place = row * kChunkSide + x;
      const bool isHit = (hit >> x & 1) != 0;
      const float before = chunk.logOdds[place];
      const float after = glm::clamp(before + (isHit ? rule.hit : rule.miss), rule.least, rule.most);
      chunk.logOdds[place] = after;
      changed |= after != before;
      if (isHit) {
        changed |= record(chunk, job.slot, place, (wasOccupied >> x & 1) != 0);
      }
    }
    if (changed) {
      classifyRow(chunk, row, rule.threshold);
      atomic::raise(&job.changed, 1);
    }
  }

private:
  HOST_DEVICE static std::uint8_t blend(int mean, int next, int count) {
    return static_cast<std::uint8_t>((mean * (count - 1) + next + count / 2) / count);
  }

  HOST_DEVICE static bool isSame(Rgb a, Rgb b) { return a.r == b.r && a.g == b.g && a.b == b.b; }

  /// Counts a hit and takes its colour and label. What fills a voxel that was not occupied starts a new colour.
  HOST_DEVICE bool record(Chunk& chunk, int slot, int place, bool wasOccupied) const {
    const Paint before = chunk.paint[place];
    Paint after = before;
    after.hits += before.hits < 255 ? 1 : 0;
    if (frame.color.pixels != nullptr) {
      const Rgb old = before.color;
      const Rgb seen = frame.sample(frame.color, frame.pixelOf(slot, place));
      const int count = wasOccupied && !isSame(old, {}) ? glm::min(int{after.hits}, int{kColorMemory}) : 1;
      const Rgb mean{blend(old.r, seen.r, count), blend(old.g, seen.g, count), blend(old.b, seen.b, count)};
      after.color = isSame(mean, {}) ? Rgb{1, 1, 1} : mean;
    }
    chunk.paint[place] = after;
    bool changed = after.hits != before.hits || !isSame(after.color, before.color);
    if (frame.labels.pixels != nullptr) {
      const std::uint16_t id = frame.sample(frame.labels, frame.pixelOf(slot, place));
      changed |= id != chunk.ids[place];
      chunk.ids[place] = id;
    }
    return changed;
  }
};

/// For each row of each chunk, under a new threshold.
struct ClassifyRows {
  ChunkWork* work;
  float threshold;

  HOST_DEVICE void operator()(int item) const {
    ChunkWork& job = work[item / kRowsInChunk];
    if (classifyRow(*job.chunk, item % kRowsInChunk, threshold)) {
      atomic::raise(&job.changed, 1);
    }
  }
};

/// For each chunk, after either of those.
struct CountVoxels {
  const ChunkWork* work;
  ChunkOutcome* outcomes;

  HOST_DEVICE void operator()(int item) const {
    const ChunkWork job = work[item];
    Chunk& chunk = *job.chunk;
    chunk.occupiedCount = static_cast<std::int16_t>(chunk.occupied.count());
    chunk.knownCount = static_cast<std::int16_t>(chunk.known.count());
    if (chunk.occupiedCount != job.occupiedBefore) {
      atomic::add(&job.super->occupiedCount, chunk.occupiedCount - job.occupiedBefore);
    }
    outcomes[item] = {chunk.occupiedCount, chunk.knownCount, job.changed};
  }
};

}  // namespace fluxarium::mapping
