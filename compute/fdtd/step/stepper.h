#pragma once

#include <memory>

#include "compute/fdtd/matter/coefficients.h"

namespace fluxarium::fdtd {

/// A way of walking through the grid and the steps. On one device, all give the same bits.
class Stepper {
public:
  virtual ~Stepper() = default;

  virtual int stepsPerPass() const = 0;
  /// Precedes the first advance, and follows every change of media or sites. Sites are in order of k, j, i and array.
  virtual void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) = 0;
  /// May swap `fields` for another buffer. `poles` holds the state of Coefficients::poleEdges.
  virtual void advance(Buffer<float>& fields, Buffer<float>& poles, const Batch& batch) = 0;
};

enum class Method {
  Plain,   ///< A step a pass, on either executor: the judge of the others.
  Rows,    ///< A step a pass on a CPU.
  Bands,   ///< kHalo steps a pass on a CPU, for TM.
  Tiles,   ///< kHalo steps a pass on a GPU, for a flat grid.
  Planes,  ///< One or two steps a pass on a GPU, for 3-D.
};

/// Several steps a pass leave no room for what must happen between steps: poles, and walls that wrap.
Method methodFor(const Setup& setup, Backend backend, bool plain);

inline bool keepsSecondCopy(Method method) {
  return method == Method::Tiles || method == Method::Planes;
}

std::unique_ptr<Stepper> makeStepper(Executor& executor, const Domain& domain, Method method);

// Its choices.

std::unique_ptr<Stepper> makeBandStepper(Executor& executor);
// These two are in CUDA builds only.
std::unique_ptr<Stepper> makeTileStepper(Executor& executor);
std::unique_ptr<Stepper> makePlaneStepper(Executor& executor, const Domain& domain);

/// Takes H and then E of every cell through one step, as media and absorbers say.
class Sweeper {
public:
  virtual ~Sweeper() = default;
  virtual void step(const Grid& grid, Buffer<float>& fields) = 0;
};

std::unique_ptr<Sweeper> makeRowSweeper(Executor& executor);

}  // namespace fluxarium::fdtd
