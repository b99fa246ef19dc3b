#pragma once

#include "compute/fdtd/matter/coefficients.h"

namespace fluxarium::fdtd {

/// What concerns only some cells, as passes over those before and after a sweep of them all.
class SparsePasses {
public:
  SparsePasses(Executor& executor, const Domain& domain) : executor_{&executor}, domain_{domain}, sites_{executor} {}

  void prepare(const Coefficients& coefficients, const std::vector<Site>& sites);
  const Grid& grid() const { return coefficients_->grid(); }

  void beforeSweep(float* fields, const Batch& batch, int step) const;
  void afterSweep(float* fields, float* poles, const Batch& batch, int step) const;
  void afterBatch(float* fields) const { copyImages(fields); }

private:
  void copyImages(float* fields) const;

  Executor* executor_;
  Domain domain_;
  const Coefficients* coefficients_ = nullptr;
  Buffer<Site> sites_;
};

}  // namespace fluxarium::fdtd
