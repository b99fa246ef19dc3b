#include "compute/device/for_each.h"
#include "compute/fdtd/plain_kernels.h"
#include "compute/fdtd/stepper.h"

namespace fluxarium::fdtd {
namespace {

class PlainStepper final : public Stepper {
public:
  explicit PlainStepper(Executor& executor) : executor_{&executor}, sites_{executor} {}

  void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) override {
    grid_ = coefficients.grid();
    sites_.assign(sites);
  }

  void advance(Fields& fields, const Batch& batch) override {
    const FieldArrays arrays = fields.arrays();
    const Extent cells{grid_.layout.nx, grid_.layout.ny};
    for (int step = 0; step < batch.steps; ++step) {
      forEachCell(*executor_, "fdtd/update_h", cells, UpdateH{grid_, arrays});
      forEachCell(*executor_, "fdtd/update_e", cells, UpdateE{grid_, arrays});
      forEachCell(*executor_, "fdtd/visit_sites", {static_cast<int>(sites_.size())},
                  VisitSites{grid_.layout, arrays, sites_.data(), batch, step});
      if (batch.meanSquare != nullptr) {
        forEachCell(*executor_, "fdtd/update_mean_square", cells, UpdateMeanSquare{grid_.layout, arrays.ez, batch});
      }
    }
  }

private:
  Executor* executor_;
  Grid grid_;
  Buffer<Site> sites_;
};

}  // namespace

std::unique_ptr<Stepper> makePlainStepper(Executor& executor) {
  return std::make_unique<PlainStepper>(executor);
}

}  // namespace fluxarium::fdtd
