#include <algorithm>

#include "compute/device/cuda_check.h"
#include "compute/fdtd/grid/fields.h"
#include "compute/fdtd/step/stepper.h"
#include "compute/fdtd/step/tile_kernels.h"

namespace fluxarium::fdtd {
namespace {

class TileStepper final : public Stepper {
public:
  explicit TileStepper(Executor& executor)
      : executor_{&executor}, spare_{executor}, uniform_{executor}, general_{executor}, sites_{executor} {
    check(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, 0), "counting multiprocessors");
  }

  int stepsPerPass() const override { return kHalo; }

  void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) override {
    grid_ = coefficients.grid();
    spare_.reserve(grid_.values);
    Grid onHost = grid_;
    onHost.media = coefficients.hostMedia().map();
    // While all tiles fit on the card at once, a second launch would only add its latency.
    const bool oneWave = std::int64_t{grid_.layout.tilesX()} * grid_.layout.tilesY() <= multiprocessors_;
    const TilePlan plan = planTiles(onHost, sites, oneWave);
    uniform_.assign(plan.uniform);
    general_.assign(plan.general);
    sites_.assign(plan.sites);
  }

  void advance(Buffer<float>& fields, Buffer<float>& /*poles*/, const Batch& batch) override {
    for (int first = 0; first < batch.steps; first += kHalo) {
      const Pass pass{grid_, flatArraysOf(grid_, fields.data()),  flatArraysOf(grid_, spare_.data()), batch,
                      first, std::min(kHalo, batch.steps - first)};
      launchGeneralTiles(*executor_, pass, {general_.data(), general_.size()}, sites_.data());
      launchUniformTiles(*executor_, pass, {uniform_.data(), uniform_.size()});
      fields.swap(spare_);
    }
  }

private:
  Executor* executor_;
  int multiprocessors_ = 0;
  Grid grid_;
  Buffer<float> spare_;
  Buffer<UniformTile> uniform_;
  Buffer<GeneralTile> general_;
  Buffer<TileSite> sites_;
};

}  // namespace

std::unique_ptr<Stepper> makeTileStepper(Executor& executor) {
  return std::make_unique<TileStepper>(executor);
}

}  // namespace fluxarium::fdtd
