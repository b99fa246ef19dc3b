#include "compute/device/cuda_check.h"
#include "compute/fdtd/step/patch.h"
#include "compute/fdtd/step/plane_kernels.h"
#include "compute/fdtd/step/sparse_passes.h"
#include "compute/fdtd/step/stepper.h"

namespace fluxarium::fdtd {
namespace {

/// With fewer, the large blocks that take two steps leave much of the card idle.
constexpr double kLeastCellsForEachMultiprocessor = 50'000;
/// Of the grid. A cell of the patch costs several times what the second step saves on one outside it.
constexpr double kLargestPatch = 0.04;

glm::ivec3 cellAt(const Layout& layout, Place place) {
  const Place offset = place % layout.size - layout.first;
  return {offset % layout.pitch, offset % layout.plane / layout.pitch, offset / layout.plane};
}

template <class Edge>
void addCells(Executor& executor, const Layout& layout, std::span<const Edge> onDevice, Place Edge::*place,
              std::vector<glm::ivec3>& cells) {
  std::vector<Edge> edges(onDevice.size());
  if (!edges.empty()) {
    executor.download(edges.data(), onDevice.data(), onDevice.size_bytes());
  }
  for (const Edge& edge : edges) {
    cells.push_back(cellAt(layout, edge.*place));
  }
}

class PlaneStepper final : public Stepper {
public:
  PlaneStepper(Executor& executor, const Domain& domain)
      : executor_{&executor},
        wraps_{domain.margin() != glm::ivec3{0}},
        passes_{executor, domain},
        patch_{executor},
        spare_{executor} {
    check(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, 0), "counting multiprocessors");
  }

  int stepsPerPass() const override { return takesPairs_ ? 2 : 1; }

  void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) override {
    passes_.prepare(coefficients, sites);
    spare_.reserve(coefficients.grid().values);
    takesPairs_ = planPatch(coefficients, sites);
  }

  void advance(Buffer<float>& fields, Buffer<float>& poles, const Batch& batch) override {
    for (int step = 0; step < batch.steps; ++step) {
      passes_.beforeSweep(fields.data(), batch, step);
      if (takesPairs_ && step + 1 < batch.steps) {
        patch_.step(fields.data(), spare_.data(), [&] {
          passes_.afterSweep(spare_.data(), poles.data(), batch, step);
          passes_.beforeSweep(spare_.data(), batch, ++step);
        });
        launchTwoSteps(*executor_, passes_.grid(), fields.data(), spare_.data());
        patch_.layOver(spare_.data());
      } else {
        launchOneStep(*executor_, multiprocessors_, passes_.grid(), fields.data(), spare_.data());
      }
      fields.swap(spare_);
      passes_.afterSweep(fields.data(), poles.data(), batch, step);
    }
    passes_.afterBatch(fields.data());
  }

private:
  bool planPatch(const Coefficients& coefficients, const std::vector<Site>& sites) {
    const Layout& layout = coefficients.grid().layout;
    const double cells = 1.0 * layout.nx * layout.ny * layout.nz;
    const std::size_t edges = coefficients.coupledEdges().size() + coefficients.poleEdges().size();
    if (wraps_ || cells < kLeastCellsForEachMultiprocessor * multiprocessors_ ||
        static_cast<double>(edges) > 3 * kLargestPatch * cells) {
      return false;
    }
    std::vector<glm::ivec3> seeds;
    seeds.reserve(sites.size() + edges);
    for (const Site& site : sites) {
      seeds.emplace_back(site.i, site.j, site.k);
    }
    addCells(*executor_, layout, coefficients.coupledEdges(), &CoupledEdge::index, seeds);
    addCells(*executor_, layout, coefficients.poleEdges(), &PoleEdge::place, seeds);
    return patch_.plan(coefficients.grid(), seeds, kLargestPatch * cells);
  }

  Executor* executor_;
  bool wraps_;
  bool takesPairs_ = false;
  int multiprocessors_ = 0;
  SparsePasses passes_;
  Patch patch_;
  Buffer<float> spare_;
};

}  // namespace

std::unique_ptr<Stepper> makePlaneStepper(Executor& executor, const Domain& domain) {
  return std::make_unique<PlaneStepper>(executor, domain);
}

}  // namespace fluxarium::fdtd
