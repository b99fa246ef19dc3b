#pragma once

#include "compute/device/buffer.h"
#include "compute/mapping/map/lift.h"
#include "compute/mapping/map/marks.h"

namespace fluxarium::mapping {

/// Casts a frame's rays, and keeps what they touched until the next frame. It leaves the map alone.
class FrameMarker {
public:
  FrameMarker(Executor& executor, double voxelSize);

  /// The chunks that the frame touches, in no particular order. Throws InputError if they are too many for memory.
  std::span<const MarkedChunk> mark(const DepthImage& depth, ImageView<Rgb> color, ImageView<std::uint16_t> labels,
                                    const glm::dmat4& worldFromCamera, double range);
  /// Follows mark, while the images still stand.
  MarkedFrame choosePixels();

private:
  void resizeTable(int bits);
  MarkTable table();
  void castRays(const DepthImage& depth, const glm::dmat4& worldFromCamera, double range);
  /// False if the table overflowed.
  bool awaitMarks();
  void growTable(const DepthImage& depth, double range);

  Executor* executor_;
  double voxelSize_;
  MarkedFrame frame_;
  int bits_ = 0;
  MarkCounts found_;
  /// Colours and labels cross the bus on a queue of their own, while the rays are cast.
  std::shared_ptr<Executor> side_;
  Lift depth_;
  Lift color_;
  Lift labels_;
  Buffer<PixelHit> hits_;
  Buffer<std::byte> table_;  ///< The marks, the tags and the counts, which are cleared as one.
  Buffer<std::int32_t> ranks_;
  Buffer<std::uint32_t> chosen_;
  std::shared_ptr<std::byte> counts_;
  std::shared_ptr<std::byte> list_;
};

}  // namespace fluxarium::mapping
