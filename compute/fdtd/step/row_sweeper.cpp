// Going through the rows in order, H and then E of each can be stepped in place: H needs the E of later rows, which is
// still old, and E the H of earlier ones, which is already new. Each thread takes a band of rows. The H of a band's
// last layer is stepped first of all, since the next band needs it and would change the E that it rests on.

#include <algorithm>

#include "compute/device/for_each.h"
#include "compute/device/vector_width.h"
#include "compute/fdtd/step/stepper.h"

namespace fluxarium::fdtd {
namespace {

struct RowTask {
  const Grid& grid;
  float* fields;
  float* scratch;  ///< Two rows.
  int j;
  int k;
};

/// Sets `slope` for the whole row.
template <Component Own, int Along>
HOST_DEVICE void findSlope(const RowTask& task, float* slope) {
  const Grid& grid = task.grid;
  const int count = grid.layout.nx;
  if (Along >= grid.layout.dimensions()) {
    std::fill_n(slope, count, 0.0F);
    return;
  }
  const Place stride = grid.layout.stride(Along);
  const float* after =
      task.fields + grid.layout.place(partnerOf(Own, Along), 0, task.j, task.k) + (isElectric(Own) ? 0 : stride);
  const float* before = after - stride;
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    slope[i] = after[i] - before[i];
  }

  const AbsorberAxis& absorber = grid.absorbers[Along];
  const float* decay = isElectric(Own) ? absorber.decayE : absorber.decayH;
  const int slot = Along == 0 ? 0 : absorber.slot(Along == 1 ? task.j : task.k);
  if (slot < 0 || absorber.slots() == 0) {
    return;
  }
  float* memory = task.fields + absorber.memory[numberOf(Own)] + grid.memoryIndex(Along, slot, 0, task.j, task.k);
  if constexpr (Along == 0) {
    for (const int first : {0, absorber.lowEnd}) {
      float* bySlot = first == 0 ? slope : slope + absorber.highStart - first;
      const int end = first == 0 ? std::min(first + absorber.lowEnd, count) : first + count - absorber.highStart;
#pragma omp simd
      for (int at = first; at < end; ++at) {
        bySlot[at] = stretch(bySlot[at], decay[at], memory[at]);
      }
    }
  } else {
    const float own = decay[slot];
#pragma omp simd
    for (int i = 0; i < count; ++i) {
      slope[i] = stretch(slope[i], own, memory[i]);
    }
  }
}

template <Component Own>
HOST_DEVICE void update(const RowTask& task) {
  const Grid& grid = task.grid;
  if (!has(grid.layout.polarization, Own)) {
    return;
  }
  constexpr int kAxis = axisOf(Own);
  const int count = grid.layout.nx;
  float* plus = task.scratch;
  float* minus = plus + count;
  findSlope<Own, (kAxis + 1) % 3>(task, plus);
  findSlope<Own, (kAxis + 2) % 3>(task, minus);
  float* field = task.fields + grid.layout.place(Own, 0, task.j, task.k);
  if constexpr (isElectric(Own)) {
    const Run* run = grid.media.runs + grid.media.row(task.j, task.k).first;
    for (int begin = 0; begin < count; begin = run++->end) {
      const float keep = run->medium.keep[kAxis];
      const float drive = run->medium.drive[kAxis];
      const int end = run->end;
#pragma omp simd
      for (int i = begin; i < end; ++i) {
        field[i] = nextE(field[i], plus[i] - minus[i], keep, drive);
      }
    }
  } else {
    const float drive = grid.magneticDrive;
#pragma omp simd
    for (int i = 0; i < count; ++i) {
      field[i] = nextH(field[i], plus[i] - minus[i], drive);
    }
  }
}

FOR_EACH_VECTOR_WIDTH void updateRow(const RowTask& task, bool withH, bool withE) {
  if (withH) {
    update<Component::Hx>(task);
    update<Component::Hy>(task);
    update<Component::Hz>(task);
  }
  if (withE) {
    update<Component::Ex>(task);
    update<Component::Ey>(task);
    update<Component::Ez>(task);
  }
}

class RowSweeper final : public Sweeper {
public:
  explicit RowSweeper(int threads) : threads_{threads} {}

  void step(const Grid& grid, Buffer<float>& fields) override {
    const Layout& layout = grid.layout;
    const Place rowsInLayer = layout.dimensions() == 3 ? layout.ny : 1;
    const Place layers = layout.count(layout.dimensions() - 1);
    const bool threaded = 1.0 * layout.arrays() * layout.nx * layout.ny * layout.nz >= kLeastWorkForThreads;
    const int bands = threaded ? static_cast<int>(std::min<Place>(threads_, layers)) : 1;
    const std::size_t room = 2 * static_cast<std::size_t>(layout.nx) + 64;
    scratch_.resize(bands * room);
    const auto sweep = [&](int band, Place first, Place end, bool withH, bool withE) {
      for (Place row = first * rowsInLayer; row < end * rowsInLayer; ++row) {
        updateRow({grid, fields.data(), &scratch_[band * room], static_cast<int>(row % layout.ny),
                   static_cast<int>(row / layout.ny)},
                  withH, withE);
      }
    };
#pragma omp parallel num_threads(bands) if (bands > 1)
    {
      const FlushDenormals flush;
#pragma omp for schedule(static)
      for (int band = 0; band < bands; ++band) {
        const Place end = layers * (band + 1) / bands;
        sweep(band, end - 1, end, true, false);
      }
#pragma omp for schedule(static) nowait
      for (int band = 0; band < bands; ++band) {
        const Place end = layers * (band + 1) / bands;
        sweep(band, layers * band / bands, end - 1, true, true);
        sweep(band, end - 1, end, false, true);
      }
    }
  }

private:
  int threads_;
  std::vector<float> scratch_;
};

}  // namespace

std::unique_ptr<Sweeper> makeRowSweeper(Executor& executor) {
  return std::make_unique<RowSweeper>(executor.threads());
}

}  // namespace fluxarium::fdtd
