#pragma once

#include "compute/device/buffer.h"
#include "compute/fdtd/media.h"

namespace fluxarium::fdtd {

/// Owns what a Grid points to: the absorbers' profiles and the media.
class Coefficients {
public:
  Coefficients(Executor& executor, const Domain& domain);

  void setObjects(const std::vector<Object>& objects);

  /// For kernels. setObjects makes an earlier one stale.
  Grid grid() const;
  const Media& hostMedia() const { return media_; }

private:
  Domain domain_;
  Media media_;
  Buffer<float> decayX_;  ///< At the Ez nodes by slot, then at the H nodes.
  Buffer<float> decayY_;
  Buffer<int> firstRun_;
  Buffer<Run> runs_;
};

}  // namespace fluxarium::fdtd
