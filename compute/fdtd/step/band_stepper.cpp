// For TM. Each thread takes a band of rows through several steps in one sweep. Step s + 1 trails step s by one row, so
// the rows in play stay in the cache, and all of it happens in place. A band also steps private copies of the rows next
// to it, one fewer on each side with every step, and so needs nothing from its neighbours until the sweep ends.

#include <algorithm>

#include "compute/device/for_each.h"
#include "compute/fdtd/grid/fields.h"
#include "compute/fdtd/step/row_update.h"
#include "compute/fdtd/step/stepper.h"

namespace fluxarium::fdtd {
namespace {

struct RowSite {
  int i;
  int site;
  Component component;
  bool hard;
};

/// What all the bands read during a sweep.
struct Sweep {
  const Grid& grid;
  const std::vector<std::vector<RowSite>>& sitesByRow;
  FlatArrays fields;
  const Batch& batch;
  int firstStep;
  int steps;

  /// Row `j` of the shared arrays. Rows -1 and ny exist, as padding.
  Row row(int j) const {
    const Place start = grid.layout.index(0, j);
    Row result{fields.z + start, fields.x + start, fields.y + start};
    if (grid.absorbers[0].slots() > 0 && grid.layout.contains(0, j)) {
      result.memoryXe = fields.memoryXe + grid.memoryIndex(0, 0, 0, j, 0);
      result.memoryXh = fields.memoryXh + grid.memoryIndex(0, 0, 0, j, 0);
    }
    if (const int slot = grid.absorbers[1].slot(j); slot >= 0) {
      result.memoryYe = fields.memoryYe + grid.memoryIndex(1, slot, 0, 0, 0);
      result.memoryYh = fields.memoryYh + grid.memoryIndex(1, slot, 0, 0, 0);
    }
    return result;
  }
};

class Band {
public:
  Band(const Grid& grid, int begin, int end)
      : begin_{begin},
        end_{end},
        rows_(static_cast<std::size_t>(end - begin + 2 * kReach)),
        copies_(std::size_t{2} * kReach * (5 * grid.layout.pitch + std::size_t{2} * grid.absorbers[0].slots())) {}

  /// Finds its own rows and copies those next to them. No band may be sweeping.
  void gather(const Sweep& sweep) {
    const Layout& layout = sweep.grid.layout;
    float* room = copies_.data();
    const auto copy = [&room](const float* from, std::size_t before, std::size_t count) -> float* {
      if (from == nullptr) {
        return nullptr;
      }
      float* start = room;
      room = std::copy_n(from - before, count, room);
      return start + before;
    };
    const auto slotsX = static_cast<std::size_t>(sweep.grid.absorbers[0].slots());
    const auto nx = static_cast<std::size_t>(layout.nx);

    for (int j = std::max(-1, begin_ - sweep.steps - 1); j <= std::min(layout.ny, end_ + sweep.steps - 1); ++j) {
      const Row shared = sweep.row(j);
      row(j) = owns(j) || !layout.contains(0, j)
                   ? shared
                   : Row{copy(shared.ez, kHalo, layout.pitch), copy(shared.hx, kHalo, layout.pitch),
                         copy(shared.hy, kHalo, layout.pitch), copy(shared.memoryXe, 0, slotsX),
                         copy(shared.memoryXh, 0, slotsX),     copy(shared.memoryYe, 0, nx),
                         copy(shared.memoryYh, 0, nx)};
    }
  }

  void sweep(const Sweep& sweep) {
    for (int lead = begin_ - sweep.steps; lead < end_ + sweep.steps - 1; ++lead) {
      for (int step = 0; step < sweep.steps; ++step) {
        const int j = lead - step;
        const int margin = sweep.steps - step;
        if (j >= std::max(0, begin_ - margin) && j < std::min(sweep.grid.layout.ny, end_ + margin - 1)) {
          stepRow(sweep, j, sweep.firstStep + step);
        }
      }
    }
  }

private:
  static constexpr int kReach = kHalo + 1;

  bool owns(int j) const { return j >= begin_ && j < end_; }
  Row& row(int j) { return rows_[j - begin_ + kReach]; }

  void stepRow(const Sweep& sweep, int j, int step) {
    const Row& here = row(j);
    const Batch& batch = sweep.batch;
    const std::vector<RowSite>& sites = sweep.sitesByRow[static_cast<std::size_t>(j)];
    const std::array<float*, 3> byAxis{here.hx, here.hy, here.ez};
    for (const auto& [i, site, component, hard] : sites) {
      if (float& field = byAxis[axisOf(component)][i]; batch.kicksMagnetic && !isElectric(component)) {
        field = batch.kick(field, site, hard, step);
      }
    }
    updateRow(sweep.grid, j, here, row(j + 1).ez, row(j - 1).hx);
    for (const auto& [i, site, component, hard] : sites) {
      float& field = byAxis[axisOf(component)][i];
      field = isElectric(component) ? batch.kick(field, site, hard, step) : field;
      if (owns(j)) {
        batch.record(site, step, field);
      }
    }
    if (batch.meanSquare != nullptr && owns(j)) {
      const Layout& layout = sweep.grid.layout;
      updateRowMeanSquare(batch.meanSquare + layout.index(0, j), here.ez, layout.nx, batch.meanWeight);
    }
  }

  int begin_;
  int end_;
  std::vector<Row> rows_;
  std::vector<float> copies_;
};

class BandStepper final : public Stepper {
public:
  explicit BandStepper(int threads) : threads_{threads} {}

  int stepsPerPass() const override { return kHalo; }

  void prepare(const Coefficients& coefficients, const std::vector<Site>& sites) override {
    grid_ = coefficients.grid();
    sitesByRow_.assign(static_cast<std::size_t>(grid_.layout.ny), {});
    for (std::size_t index = 0; index < sites.size(); ++index) {
      const Site& site = sites[index];
      sitesByRow_[static_cast<std::size_t>(site.j)].push_back(
          {site.i, static_cast<int>(index), site.component, site.hard});
    }
    if (bands_.empty()) {
      divideRows();
    }
  }

  void advance(Buffer<float>& fields, Buffer<float>& /*poles*/, const Batch& batch) override {
    const FlatArrays arrays = flatArraysOf(grid_, fields.data());
    const int bandCount = static_cast<int>(bands_.size());
    const bool threaded = 1.0 * batch.steps * grid_.layout.nx * grid_.layout.ny >= 2 * kLeastWorkForThreads;
#pragma omp parallel num_threads(bandCount) if (threaded)
    {
      const FlushDenormals flush;
      for (int first = 0; first < batch.steps; first += kHalo) {
        const Sweep sweep{grid_, sitesByRow_, arrays, batch, first, std::min(kHalo, batch.steps - first)};
#pragma omp for schedule(static)
        for (int band = 0; band < bandCount; ++band) {
          bands_[band].gather(sweep);
        }
#pragma omp for schedule(static)
        for (int band = 0; band < bandCount; ++band) {
          bands_[band].sweep(sweep);
        }
      }
    }
  }

private:
  void divideRows() {
    constexpr int kFewestRows = 3 * kHalo;  // A thinner band would spend much of its time on its neighbours' rows.
    const std::int64_t rows = grid_.layout.ny;
    const int count = std::clamp(grid_.layout.ny / kFewestRows, 1, threads_);
    for (int band = 0; band < count; ++band) {
      bands_.emplace_back(grid_, static_cast<int>(rows * band / count), static_cast<int>(rows * (band + 1) / count));
    }
  }

  int threads_;
  Grid grid_;
  std::vector<std::vector<RowSite>> sitesByRow_;
  std::vector<Band> bands_;
};

}  // namespace

std::unique_ptr<Stepper> makeBandStepper(Executor& executor) {
  return std::make_unique<BandStepper>(executor.threads());
}

}  // namespace fluxarium::fdtd
