#pragma once

#include <memory>

#include "compute/fdtd/coefficients.h"
#include "compute/fdtd/fields.h"
#include "compute/fdtd/physics.h"

namespace fluxarium::fdtd {

/// A way of walking through the grid and the steps. On one device, all give the same bits.
class Stepper {
public:
  virtual ~Stepper() = default;

  /// Precedes the first advance, and follows every change of media or sites.
  virtual void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) = 0;
  virtual void advance(Fields& fields, const Batch& batch) = 0;
};

/// One step a pass, on either executor: the judge of the other two.
std::unique_ptr<Stepper> makePlainStepper(Executor& executor);
/// The CPU's tuned path.
std::unique_ptr<Stepper> makeBandStepper(Executor& executor);
/// The GPU's tuned path, in CUDA builds only. It keeps a second copy of the fields.
std::unique_ptr<Stepper> makeTileStepper(Executor& executor, const Domain& domain);

}  // namespace fluxarium::fdtd
