#include "compute/fdtd/step/stepper.h"

#include <algorithm>

#include "compute/device/for_each.h"
#include "compute/fdtd/step/plain_kernels.h"
#include "compute/fdtd/step/sparse_passes.h"

namespace fluxarium::fdtd {
namespace {

class PlainSweeper final : public Sweeper {
public:
  explicit PlainSweeper(Executor& executor) : executor_{&executor} {}

  void step(const Grid& grid, Buffer<float>& fields) override {
    const Extent cells{grid.layout.nx, grid.layout.ny * grid.layout.nz, 10};
    forEachCell(*executor_, "fdtd/update_h", cells, UpdateCells<false>{grid, fields.data()});
    forEachCell(*executor_, "fdtd/update_e", cells, UpdateCells<true>{grid, fields.data()});
  }

private:
  Executor* executor_;
};

class SingleStepper final : public Stepper {
public:
  SingleStepper(Executor& executor, const Domain& domain, std::unique_ptr<Sweeper> sweeper)
      : passes_{executor, domain}, sweeper_{std::move(sweeper)} {}

  int stepsPerPass() const override { return 1; }

  void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) override {
    passes_.prepare(coefficients, sites);
  }

  void advance(Buffer<float>& fields, Buffer<float>& poles, const Batch& batch) override {
    for (int step = 0; step < batch.steps; ++step) {
      passes_.beforeSweep(fields.data(), batch, step);
      sweeper_->step(passes_.grid(), fields);
      passes_.afterSweep(fields.data(), poles.data(), batch, step);
    }
    passes_.afterBatch(fields.data());
  }

private:
  SparsePasses passes_;
  std::unique_ptr<Sweeper> sweeper_;
};

}  // namespace

Method methodFor(const Setup& setup, Backend backend, bool plain) {
  const Domain& domain = setup.domain;
  const bool takesSeveral =
      domain.isFlat() && domain.margin() == glm::ivec3{0} &&
      std::ranges::all_of(setup.objects, [](const Object& object) { return object.material.poles.empty(); });
  if (plain) {
    return Method::Plain;
  }
  if (backend == Backend::Cpu) {
    return takesSeveral && domain.polarization == Polarization::TM ? Method::Bands : Method::Rows;
  }
  if (domain.isFlat()) {
    return takesSeveral ? Method::Tiles : Method::Plain;
  }
  return Method::Planes;
}

std::unique_ptr<Stepper> makeStepper(Executor& executor, const Domain& domain, Method method) {
  if constexpr (kHasCuda) {
    if (method == Method::Tiles) {
      return makeTileStepper(executor);
    }
    if (method == Method::Planes) {
      return makePlaneStepper(executor, domain);
    }
  }
  if (method == Method::Bands) {
    return makeBandStepper(executor);
  }
  return std::make_unique<SingleStepper>(
      executor, domain, method == Method::Rows ? makeRowSweeper(executor) : std::make_unique<PlainSweeper>(executor));
}

}  // namespace fluxarium::fdtd
