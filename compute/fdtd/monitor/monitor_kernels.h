#pragma once

#include "compute/fdtd/grid/constants.h"
#include "compute/fdtd/grid/grid.h"

namespace fluxarium::fdtd {

struct alignas(8) Phasor {
  float real = 0;
  float imaginary = 0;
};

/// A box of one component's cells, whose entries follow each other with x fastest.
struct WatchedCells {
  Place start = 0;
  Place back = 0;  ///< To the cell that each is averaged with; zero for none.
  int width = 0;
  int height = 0;
  int firstEntry = 0;
};

/// Adds a sample of the fields to their Fourier sums, which lie by frequency and entry.
struct AddSample {
  Layout layout;
  const float* fields;
  const WatchedCells* boxes;
  int boxCount;
  int entries;
  const Phasor* turns;  ///< exp(i w t), by frequency.
  int frequencies;
  float keep;
  Phasor* sums;

  HOST_DEVICE void operator()(int entry) const {
    int box = boxCount - 1;
    while (boxes[box].firstEntry > entry) {
      --box;
    }
    const WatchedCells cells = boxes[box];
    const int within = entry - cells.firstEntry;
    const int row = within / cells.width;
    const Place place =
        cells.start + within % cells.width + row % cells.height * layout.pitch + row / cells.height * layout.plane;
    const float value = 0.5F * (fields[place] + fields[place - cells.back]);
    for (int frequency = 0; frequency < frequencies; ++frequency) {
      Phasor& sum = sums[static_cast<Place>(frequency) * entries + entry];
      sum = {multiplyAdd(value, turns[frequency].real, keep * sum.real),
             multiplyAdd(value, turns[frequency].imaginary, keep * sum.imaginary)};
    }
  }
};

/// The sum of E^2 + (Z0 H)^2, over groups of values.
struct SumEnergy {
  static constexpr int kGroup = 8;

  struct Result {
    double sum = 0;

    HOST_DEVICE void absorb(const Result& other) { sum += other.sum; }
  };

  Layout layout;
  const float* fields;

  HOST_DEVICE void operator()(int /*row*/, int group, Result& result) const {
    for (int number = 0; number < 6; ++number) {
      const auto component = static_cast<Component>(number);
      if (has(layout.polarization, component)) {
        const float* values = fields + layout.start(component) + static_cast<Place>(group) * kGroup;
        const double scale = isElectric(component) ? 1 : kImpedance0 * kImpedance0;
        float sum = 0;
        for (int index = 0; index < kGroup; ++index) {
          sum += values[index] * values[index];
        }
        result.sum += scale * sum;
      }
    }
  }
};

}  // namespace fluxarium::fdtd
