#include "compute/fdtd/step/stepper.h"

#include <algorithm>

#include "compute/device/for_each_item.h"
#include "compute/fdtd/step/plain_kernels.h"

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

/// Whatever concerns only some cells is a pass of its own over those, before or after the sweep.
class SingleStepper final : public Stepper {
public:
  SingleStepper(Executor& executor, const Domain& domain, std::unique_ptr<Sweeper> sweeper)
      : executor_{&executor}, domain_{domain}, sweeper_{std::move(sweeper)}, sites_{executor} {}

  void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) override {
    coefficients_ = &coefficients;
    sites_.assign(sites);
  }

  void advance(Buffer<float>& fields, Buffer<float>& poles, const Batch& batch) override {
    const Grid& grid = coefficients_->grid();
    const Layout& layout = grid.layout;
    const std::span<const CoupledEdge> coupledEdges = coefficients_->coupledEdges();
    const std::span<const PoleEdge> poleEdges = coefficients_->poleEdges();
    for (int step = 0; step < batch.steps; ++step) {
      const auto visitSites = [&](const char* label, VisitSites::Task task) {
        forEachItem(*executor_, label, {static_cast<int>(sites_.size()), 10},
                    VisitSites{layout, fields.data(), sites_.data(), batch, step, task});
      };
      if (batch.kicksMagnetic) {
        visitSites("fdtd/kick_h", VisitSites::Task::KickH);
      }
      copyImages(fields);
      sweeper_->step(grid, fields);
      forEachItem(*executor_, "fdtd/couple_edges", {static_cast<int>(coupledEdges.size()), 40},
                  CoupleEdges{layout, fields.data(), coupledEdges.data()});
      visitSites("fdtd/kick_e", VisitSites::Task::KickE);
      forEachItem(*executor_, "fdtd/step_poles", {static_cast<int>(poleEdges.size()), 20},
                  StepPoles{fields.data(), poles.data(), poleEdges.data(), coefficients_->poleSteps()});
      if (batch.readings != nullptr) {
        visitSites("fdtd/read_sites", VisitSites::Task::Read);
      }
      if (batch.meanSquare != nullptr) {
        forEachCell(*executor_, "fdtd/update_mean_square", {layout.nx, layout.ny},
                    UpdateMeanSquare{layout, fields.data(), batch});
      }
    }
    copyImages(fields);
  }

private:
  void copyImages(Buffer<float>& fields) const {
    const Layout& layout = coefficients_->grid().layout;
    for (int axis = 0; axis < 3; ++axis) {
      if (domain_.wraps(axis)) {
        const CopyImages kernel{layout, fields.data(), axis, domain_.walls.at(axis)};
        forEachCell(*executor_, "fdtd/copy_images", {layout.count(kernel.across()), layout.count(kernel.up()), 18},
                    kernel);
      }
    }
  }

  Executor* executor_;
  Domain domain_;
  std::unique_ptr<Sweeper> sweeper_;
  const Coefficients* coefficients_ = nullptr;
  Buffer<Site> sites_;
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
      return std::make_unique<SingleStepper>(executor, domain, makePlaneSweeper(executor));
    }
  }
  if (method == Method::Bands) {
    return makeBandStepper(executor);
  }
  return std::make_unique<SingleStepper>(
      executor, domain, method == Method::Rows ? makeRowSweeper(executor) : std::make_unique<PlainSweeper>(executor));
}

}  // namespace fluxarium::fdtd
