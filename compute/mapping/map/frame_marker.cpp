#include "compute/mapping/map/frame_marker.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

#include "compute/device/for_each_item.h"
#include "compute/device/reachable_memory.h"
#include "compute/mapping/map/mark_rays.h"
#include "compute/scene/input_error.h"

namespace fluxarium::mapping {
namespace {

constexpr std::size_t kUsualPixels = std::size_t{640} * 480;
constexpr int kFirstBits = 15;
/// Enough for several thousand million voxels in one frame.
constexpr int kMostBits = 24;
/// A ray slows down at every chunk that is not in its first slot.
constexpr int kSlotsForEachChunk = 4;

/// Somewhat fewer than the chunks that a frame crosses. Each pixel counts for the volume of its pyramid, but where rays
/// are more than a chunk apart, for no more than its ray meets.
double estimateChunks(const DepthImage& depth, double range, double voxelSize) {
  const double focalArea = std::abs(depth.intrinsics.fx * depth.intrinsics.fy);
  double chunks = 0;
  for (const std::uint16_t raw : std::span{depth.raw.pixels, std::size_t{1} * depth.raw.width * depth.raw.height}) {
    const double deep = std::min(raw / depth.unitsPerMetre, range / 2) / (kChunkSide * voxelSize);
    chunks += std::min(deep * deep * deep / (3 * focalArea), deep / 3);
  }
  return chunks;
}

bool tableFits(int bits, const Executor& executor) {
  return bits <= kMostBits && (sizeof(Key) + sizeof(ChunkMarks)) << bits < executor.freeBytes() / 2;
}

}  // namespace

FrameMarker::FrameMarker(Executor& executor, double voxelSize)
    : executor_{&executor},
      voxelSize_{voxelSize},
      side_{makeSideExecutor(executor.backend())},
      depth_{executor, kUsualPixels * sizeof(std::uint16_t), Lift::Reads::Once},
      color_{*side_, kUsualPixels * sizeof(Rgb)},
      labels_{*side_, 0},
      hits_{executor, kUsualPixels},
      table_{executor},
      ranks_{executor},
      chosen_{executor, std::size_t{2048} * kVoxelsInChunk},
      counts_{allocateReachable(executor.backend(), sizeof(MarkCounts))} {
  resizeTable(kFirstBits);
}

void FrameMarker::resizeTable(int bits) {
  const std::size_t slots = std::size_t{1} << bits;
  table_.reset(slots * (sizeof(ChunkMarks) + sizeof(Key)) + sizeof(MarkCounts));
  ranks_.reset(slots);
  list_ = allocateReachable(executor_->backend(), slots * sizeof(MarkedChunk));
  bits_ = bits;
}

MarkTable FrameMarker::table() {
  const std::size_t slots = std::size_t{1} << bits_;
  auto* marks = reinterpret_cast<ChunkMarks*>(table_.data());
  auto* tags = reinterpret_cast<Key*>(marks + slots);
  return {tags, marks, reinterpret_cast<MarkCounts*>(tags + slots), bits_};
}

std::span<const MarkedChunk> FrameMarker::mark(const DepthImage& depth, ImageView<Rgb> color,
                                               ImageView<std::uint16_t> labels, const glm::dmat4& worldFromCamera,
                                               double range) {
  const int pixels = depth.raw.width * depth.raw.height;
  hits_.reserve(pixels);
  if (found_.chunks * kSlotsForEachChunk > 1 << bits_ && tableFits(bits_ + 1, *executor_)) {
    resizeTable(bits_ + 1);
  } else if (bits_ > kFirstBits && found_.chunks < (1 << bits_) / (32 * kSlotsForEachChunk)) {
    resizeTable(std::max(kFirstBits, bits_ - 3));  // One frame of far readings must not slow all the rest.
  }
  table_.reset(table_.size());
  const DepthImage uploaded{depth_.take(depth.raw), depth.intrinsics, depth.unitsPerMetre};
  castRays(uploaded, worldFromCamera, range);
  frame_ = {.width = depth.raw.width,
            .height = depth.raw.height,
            .color = color_.take(color),
            .labels = labels_.take(labels)};
  while (!awaitMarks()) {
    growTable(depth, range);
    castRays(uploaded, worldFromCamera, range);
  }
  frame_.marks = table().marks;
  frame_.ranks = ranks_.data();
  return {reinterpret_cast<const MarkedChunk*>(list_.get()), static_cast<std::size_t>(found_.chunks)};
}

void FrameMarker::castRays(const DepthImage& depth, const glm::dmat4& worldFromCamera, double range) {
  markRays(*executor_, {depth, worldFromCamera, 1 / voxelSize_, range, table(), hits_.data()});
  forEachItem(*executor_, "mapping/list_marked", {1 << bits_},
              ListMarked{table(), reinterpret_cast<MarkedChunk*>(list_.get()), ranks_.data()});
  forEachItem(*executor_, "mapping/report_counts", {1},
              ReportCounts{table().counts, reinterpret_cast<MarkCounts*>(counts_.get())});
}

bool FrameMarker::awaitMarks() {
  executor_->synchronize();
  std::memcpy(&found_, counts_.get(), sizeof found_);
  return found_.overflowed == 0;
}

void FrameMarker::growTable(const DepthImage& depth, double range) {
  const double slots = 2 * estimateChunks(depth, range, voxelSize_);
  const int bits = std::max(bits_ + 1, static_cast<int>(std::ceil(std::log2(std::clamp(slots, 1.0, 1e9)))));
  if (!tableFits(bits, *executor_)) {
    found_ = {};
    resizeTable(kFirstBits);
    side_->synchronize();
    throw InputError(
        fmt::format("one frame crosses more voxels of {:g} m than memory holds; use larger voxels or a "
                    "range limit, and check the depth scale",
                    voxelSize_));
  }
  resizeTable(bits);
}

MarkedFrame FrameMarker::choosePixels() {
  if (found_.chunksWithHits > 0 && !(frame_.color.empty() && frame_.labels.empty())) {
    const std::size_t voxels = static_cast<std::size_t>(found_.chunksWithHits) * kVoxelsInChunk;
    if (voxels > chosen_.size()) {
      chosen_.reset(2 * voxels);
    }
    executor_->zero(chosen_.data(), voxels * sizeof(std::uint32_t));
    forEachItem(*executor_, "mapping/choose_pixels", {frame_.width * frame_.height},
                ChoosePixels{hits_.data(), ranks_.data(), chosen_.data()});
    frame_.chosen = chosen_.data();
  }
  side_->synchronize();
  return frame_;
}

}  // namespace fluxarium::mapping
