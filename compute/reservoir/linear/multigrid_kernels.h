#pragma once

#include "compute/reservoir/linear/sweep_view.h"

// The pressure equations are kept in double precision: what holds the pressure of a nearly incompressible reservoir is
// a row's sum, which may be a billionth of its entries.
namespace fluxarium::reservoir {

struct PressureMatrix {
  SweepView shape;
  double* values = nullptr;
  double* inverseDiagonal = nullptr;

  HOST_DEVICE double times(Slots slots, const double* x) const {
    double sum = 0;
    for (int slot = slots.first; slot < slots.end; slot += kLanes) {
      sum = multiplyAdd(values[slot], x[shape.columns[slot]], sum);
    }
    return sum;
  }
  HOST_DEVICE double tiesTimes(int row, const double* x) const {
    const Slots upper = shape.upper[row];
    return times(shape.lower[row], x) + times(upper, x);
  }
  HOST_DEVICE double rowTimes(int row, const double* x) const { return values[row] * x[row] + tiesTimes(row, x); }
};

HOST_DEVICE double inverseOrZero(double value) {
  return value == 0 ? 0 : 1 / value;
}

/// As Groups.
struct GroupsView {
  const int* start;
  const int* items;

  HOST_DEVICE double sum(int group, const double* values) const {
    double total = 0;
    for (int i = start[group]; i < start[group + 1]; ++i) {
      total += values[items[i]];
    }
    return total;
  }
};

/// The Galerkin product, for each slot of the coarser matrix.
struct SumEntries {
  GroupsView sources;
  const double* fine;
  double* values;
  double* inverseDiagonal;
  int rows;

  HOST_DEVICE void operator()(int slot) const {
    const double value = sources.sum(slot, fine);
    values[slot] = value;
    if (slot < rows) {
      inverseDiagonal[slot] = inverseOrZero(value);
    }
  }
};

/// Gauss-Seidel for a row. With `FromZero`, the rows after it count as zero.
template <bool FromZero>
struct Relax {
  PressureMatrix matrix;
  const double* rightSide;
  double* x;

  HOST_DEVICE void operator()(int row) const {
    const double side = rightSide[row];
    const double inverse = matrix.inverseDiagonal[row];
    x[row] = inverse * (side - (FromZero ? matrix.times(matrix.shape.lower[row], x) : matrix.tiesTimes(row, x)));
  }
};

/// The residual that a sweep from zero leaves.
struct FindLeftover {
  PressureMatrix matrix;
  const double* x;
  double* leftover;

  HOST_DEVICE void operator()(int row) const { leftover[row] = -matrix.times(matrix.shape.upper[row], x); }
};

/// A step of damped Jacobi.
struct Damp {
  PressureMatrix matrix;
  const double* rightSide;
  const double* before;
  double* after;
  double weight;

  HOST_DEVICE void operator()(int row) const {
    after[row] = before[row] + weight * matrix.inverseDiagonal[row] * (rightSide[row] - matrix.rowTimes(row, before));
  }
};

/// The same from zero.
struct DampZero {
  const double* inverseDiagonal;
  const double* rightSide;
  double* after;
  double weight;

  HOST_DEVICE void operator()(int row) const { after[row] = weight * inverseDiagonal[row] * rightSide[row]; }
};

struct FindRemainder {
  PressureMatrix matrix;
  const double* rightSide;
  const double* x;
  double* remainder;

  HOST_DEVICE void operator()(int row) const { remainder[row] = rightSide[row] - matrix.rowTimes(row, x); }
};

struct Restrict {
  GroupsView members;
  const double* fine;
  double* coarse;

  HOST_DEVICE void operator()(int row) const { coarse[row] = members.sum(row, fine); }
};

/// How a level's two trial solutions are mixed: so that the residual is orthogonal to both (Notay's K-cycle).
struct Mix {
  double first = 1;
  double second = 0;
  double firstEnergy = 0;
};

struct Prolong {
  const int* coarseRow;
  const double* first;
  const double* second;
  const Mix* mix;
  double* x;

  HOST_DEVICE void operator()(int row) const {
    if (const int from = coarseRow[row]; from >= 0) {
      x[row] += mix->first * first[from] + mix->second * second[from];
    }
  }
};

/// Wells are left out of the sums, since their equations have no common scale.
struct WeighFirst {
  PressureMatrix matrix;
  const double* rightSide;
  const double* first;
  double* image;
  Mix* mix;
  int cells;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    const double product = matrix.rowTimes(row, first);
    image[row] = product;
    if (row < cells) {
      sums.at[0] += first[row] * product;
      sums.at[1] += first[row] * rightSide[row];
    }
  }
  HOST_DEVICE void finish(const Sums& sums) const {
    const bool sound = sums.at[0] > 0 && sums.at[1] > 0;
    *mix = sound ? Mix{sums.at[1] / sums.at[0], 0, sums.at[0]} : Mix{};
  }
};

struct DeductFirst {
  const double* image;
  const Mix* mix;
  double* rightSide;

  HOST_DEVICE void operator()(int row) const { rightSide[row] -= mix->first * image[row]; }
};

/// For each cell.
struct WeighSecond {
  PressureMatrix matrix;
  const double* rightSide;
  const double* first;
  const double* firstImage;
  const double* second;
  Mix* mix;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    const double product = matrix.rowTimes(row, second);
    sums.at[0] += first[row] * product;
    sums.at[1] += second[row] * firstImage[row];
    sums.at[2] += second[row] * product;
    sums.at[3] += second[row] * rightSide[row];
  }
  HOST_DEVICE void finish(const Sums& sums) const {
    const double overlap = sums.at[0] * inverseOrZero(mix->firstEnergy);
    const double energy = sums.at[2] - overlap * sums.at[1];
    if (mix->firstEnergy > 0 && sums.at[2] > 0 && energy > 1e-8 * sums.at[2]) {
      mix->second = sums.at[3] / energy;
      mix->first -= overlap * mix->second;
    } else {
      mix->second = 1;
    }
  }
};

/// Writes out a cell's row of the last level, column by column, with the wells eliminated.
struct SpreadRow {
  PressureMatrix matrix;
  double* dense;
  int cells;

  HOST_DEVICE void add(int row, int slot, double factor) const {
    dense[matrix.shape.columns[slot] * cells + row] += factor * matrix.values[slot];
  }
  HOST_DEVICE void operator()(int row) const {
    const SweepView& shape = matrix.shape;
    for (int column = 0; column < cells; ++column) {
      dense[column * cells + row] = column == row ? matrix.values[row] : 0;
    }
    for (int slot = shape.lower[row].first; slot < shape.lower[row].end; slot += kLanes) {
      add(row, slot, 1);
    }
    for (int slot = shape.upper[row].first; slot < shape.upper[row].end; slot += kLanes) {
      const int other = shape.columns[slot];
      if (other < cells) {
        add(row, slot, 1);
        continue;
      }
      for (int far = shape.lower[other].first; far < shape.lower[other].end; far += kLanes) {
        add(row, far, -matrix.values[slot] * matrix.inverseDiagonal[other]);
      }
    }
  }
};

/// One pivot of a Gauss-Jordan inversion, for each entry. The diagonal dominates, so no rows are exchanged.
struct Eliminate {
  const double* before;
  double* after;
  int size;
  int pivot;

  HOST_DEVICE void operator()(int entry) const {
    const int i = entry / size;
    const int j = entry - i * size;
    const double scaled = (j == pivot ? 1 : before[pivot * size + j]) * inverseOrZero(before[pivot * size + pivot]);
    const double kept = j == pivot ? 0 : before[entry];
    after[entry] = i == pivot ? scaled : kept - before[i * size + pivot] * scaled;
  }
};

struct ApplyInverse {
  const double* inverse;
  const double* rightSide;
  double* x;
  int size;

  HOST_DEVICE void operator()(int row) const {
    double sum = 0;
    for (int column = 0; column < size; ++column) {
      sum = multiplyAdd(inverse[column * size + row], rightSide[column], sum);
    }
    x[row] = sum;
  }
};

}  // namespace fluxarium::reservoir
