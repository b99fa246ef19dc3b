#include "compute/fdtd/matter/coefficients.h"

#include <omp.h>

#include <cmath>

#include "compute/fdtd/grid/fields.h"

namespace fluxarium::fdtd {
namespace {

/// exp(-sigma dt / eps0) through both absorbers of an axis, at each component's own position.
void appendDecay(const AbsorberAxis& absorber, const Domain& domain, int axis, std::vector<float>& decay) {
  for (const double offset : {0.0, 0.5}) {
    for (int slot = 0; slot < absorber.slots(); ++slot) {
      const int index = slot < absorber.lowEnd ? slot : slot - absorber.lowEnd + absorber.highStart;
      const double rate = index < domain.cells[axis] ? domain.absorption(axis, index + offset) : 0;
      decay.push_back(static_cast<float>(std::exp(-rate * domain.timeStep())));
    }
  }
}

}  // namespace

Coefficients::Coefficients(Executor& executor, const Setup& setup)
    : threads_{executor.backend() == Backend::Cpu ? executor.threads() : omp_get_max_threads()},
      grid_{bareGridOf(setup.domain)},
      decay_{executor},
      rows_{executor},
      runs_{executor},
      poleEdges_{executor},
      poleSteps_{executor},
      coupledEdges_{executor} {
  std::vector<float> decay;
  for (int axis = 0; axis < 3; ++axis) {
    appendDecay(grid_.absorbers[axis], setup.domain, axis, decay);
  }
  decay_.assign(decay);
  const float* next = decay_.data();
  for (AbsorberAxis& absorber : grid_.absorbers) {
    absorber.decayE = next;
    absorber.decayH = absorber.decayE + absorber.slots();
    next = absorber.decayH + absorber.slots();
  }
  setMatter(setup);
}

void Coefficients::setMatter(const Setup& setup) {
  media_ = rasterize(setup, threads_);
  rows_.assign(media_.rows);
  runs_.assign(media_.runs);
  poleEdges_.assign(std::exchange(media_.poleEdges, {}));
  poleSteps_.assign(media_.poleSteps);
  coupledEdges_.assign(std::exchange(media_.coupledEdges, {}));
  grid_.media = {rows_.data(), runs_.data(), media_.rowsInPlane};
}

}  // namespace fluxarium::fdtd
