#pragma once

#include "compute/device/buffer.h"
#include "compute/fdtd/matter/media.h"

namespace fluxarium::fdtd {

/// Owns what a Grid points to, the absorbers' profiles and the media, and the lists of edges that need more than that.
class Coefficients {
public:
  Coefficients(Executor& executor, const Setup& setup);

  /// For the same domain.
  void setMatter(const Setup& setup);

  /// For kernels. setMatter makes an earlier one stale.
  const Grid& grid() const { return grid_; }
  const Media& hostMedia() const { return media_; }
  std::span<const PoleEdge> poleEdges() const { return {poleEdges_.data(), poleEdges_.size()}; }
  const PoleStep* poleSteps() const { return poleSteps_.data(); }
  std::span<const CoupledEdge> coupledEdges() const { return {coupledEdges_.data(), coupledEdges_.size()}; }

private:
  int threads_;
  Grid grid_;
  Media media_;
  Buffer<float> decay_;  ///< By axis: at the nodes by slot, and then between them.
  Buffer<RowRuns> rows_;
  Buffer<Run> runs_;
  Buffer<PoleEdge> poleEdges_;
  Buffer<PoleStep> poleSteps_;
  Buffer<CoupledEdge> coupledEdges_;
};

}  // namespace fluxarium::fdtd
