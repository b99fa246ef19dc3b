#include "compute/fdtd/step/row_update.h"

#include <algorithm>

#include "compute/device/vector_width.h"

namespace fluxarium::fdtd {
namespace {

/// Cells of one row that share a medium and lie all inside or all outside the absorber of each axis.
struct Span {
  int begin;
  int end;
  int slotX;  ///< Of the first cell; negative outside the absorber.
  int slotY;
  float keep;
  float drive;
};

template <bool InX, bool InY>
HOST_DEVICE void updateSpan(const Grid& grid, const Span span, const Row row, const float* ezAbove,
                            const float* hxBelow) {
  const AbsorberAxis axisX = grid.absorbers[0];
  const int toSlot = span.slotX - span.begin;
  const float magneticDrive = grid.magneticDrive;
  const float decayYh = InY ? grid.absorbers[1].decayH[span.slotY] : 1;
  const float decayYe = InY ? grid.absorbers[1].decayE[span.slotY] : 1;

#pragma omp simd
  for (int i = span.begin; i < span.end; ++i) {
    float alongX = row.ez[i + 1] - row.ez[i];
    float alongY = ezAbove[i] - row.ez[i];
    if constexpr (InX) {
      alongX = stretch(alongX, axisX.decayH[i + toSlot], row.memoryXh[i + toSlot]);
    }
    if constexpr (InY) {
      alongY = stretch(alongY, decayYh, row.memoryYh[i]);
    }
    row.hx[i] = nextH(row.hx[i], alongY, magneticDrive);
    row.hy[i] = nextH(row.hy[i], -alongX, magneticDrive);
  }
#pragma omp simd
  for (int i = span.begin; i < span.end; ++i) {
    float alongX = row.hy[i] - row.hy[i - 1];
    float alongY = row.hx[i] - hxBelow[i];
    if constexpr (InX) {
      alongX = stretch(alongX, axisX.decayE[i + toSlot], row.memoryXe[i + toSlot]);
    }
    if constexpr (InY) {
      alongY = stretch(alongY, decayYe, row.memoryYe[i]);
    }
    row.ez[i] = nextE(row.ez[i], alongX - alongY, span.keep, span.drive);
  }
}

}  // namespace

// Going left to right, a span finds the Hy on its left already new and the Ez on its right still old, as it must.
FOR_EACH_VECTOR_WIDTH void updateRow(const Grid& grid, int j, const Row& row, const float* ezAbove,
                                     const float* hxBelow) {
  constexpr int kLongestSpan = 1024;  // Its second loop then finds everything in the first-level cache.
  const AbsorberAxis& axisX = grid.absorbers[0];
  const Run* run = grid.media.runs + grid.media.row(j, 0).first;
  Span span{.end = 0, .slotY = grid.absorbers[1].slot(j)};
  while (span.end < grid.layout.nx) {
    span.begin = span.end;
    span.slotX = axisX.slot(span.begin);
    span.keep = run->medium.keep[2];
    span.drive = run->medium.drive[2];
    span.end = std::min(run->end, span.begin + kLongestSpan);
    for (const int edge : {axisX.lowEnd, axisX.highStart}) {
      span.end = span.begin < edge ? std::min(span.end, edge) : span.end;
    }
    if (span.end == run->end) {
      ++run;
    }

    if (span.slotX < 0 && span.slotY < 0) {
      updateSpan<false, false>(grid, span, row, ezAbove, hxBelow);
    } else if (span.slotY < 0) {
      updateSpan<true, false>(grid, span, row, ezAbove, hxBelow);
    } else if (span.slotX < 0) {
      updateSpan<false, true>(grid, span, row, ezAbove, hxBelow);
    } else {
      updateSpan<true, true>(grid, span, row, ezAbove, hxBelow);
    }
  }
}

FOR_EACH_VECTOR_WIDTH void updateRowMeanSquare(float* meanSquare, const float* ez, int count, float weight) {
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    meanSquare[i] = nextMeanSquare(meanSquare[i], ez[i], weight);
  }
}

}  // namespace fluxarium::fdtd
