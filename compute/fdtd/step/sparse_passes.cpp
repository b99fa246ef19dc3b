#include "compute/fdtd/step/sparse_passes.h"

#include "compute/device/for_each_item.h"
#include "compute/fdtd/step/plain_kernels.h"

namespace fluxarium::fdtd {

void SparsePasses::prepare(const Coefficients& coefficients, const std::vector<Site>& sites) {
  coefficients_ = &coefficients;
  sites_.assign(sites);
}

void SparsePasses::beforeSweep(float* fields, const Batch& batch, int step) const {
  if (batch.kicksMagnetic) {
    forEachItem(*executor_, "fdtd/kick_h", {static_cast<int>(sites_.size()), 10},
                VisitSites{grid().layout, fields, sites_.data(), batch, step, VisitSites::Task::KickH});
  }
  copyImages(fields);
}

void SparsePasses::afterSweep(float* fields, float* poles, const Batch& batch, int step) const {
  const Layout& layout = grid().layout;
  const std::span<const CoupledEdge> coupledEdges = coefficients_->coupledEdges();
  const std::span<const PoleEdge> poleEdges = coefficients_->poleEdges();
  const Items sites{static_cast<int>(sites_.size()), 10};
  forEachItem(*executor_, "fdtd/couple_edges", {static_cast<int>(coupledEdges.size()), 40},
              CoupleEdges{layout, fields, coupledEdges.data()});
  forEachItem(*executor_, "fdtd/kick_e", sites,
              VisitSites{layout, fields, sites_.data(), batch, step, VisitSites::Task::KickE});
  forEachItem(*executor_, "fdtd/step_poles", {static_cast<int>(poleEdges.size()), 20},
              StepPoles{fields, poles, poleEdges.data(), coefficients_->poleSteps()});
  if (batch.readings != nullptr) {
    forEachItem(*executor_, "fdtd/read_sites", sites,
                VisitSites{layout, fields, sites_.data(), batch, step, VisitSites::Task::Read});
  }
  if (batch.meanSquare != nullptr) {
    forEachCell(*executor_, "fdtd/update_mean_square", {layout.nx, layout.ny}, UpdateMeanSquare{layout, fields, batch});
  }
}

void SparsePasses::copyImages(float* fields) const {
  const Layout& layout = grid().layout;
  for (int axis = 0; axis < 3; ++axis) {
    if (domain_.wraps(axis)) {
      const CopyImages kernel{layout, fields, axis, domain_.walls.at(axis)};
      forEachCell(*executor_, "fdtd/copy_images", {layout.count(kernel.across()), layout.count(kernel.up()), 18},
                  kernel);
    }
  }
}

}  // namespace fluxarium::fdtd
