#pragma once

#include <cmath>

#include "compute/reservoir/linear/smoother_kernels.h"

namespace fluxarium::reservoir {

/// What the preconditioner makes of a row. The method is flexible, so rounding it does not limit the accuracy.
struct alignas(16) Direction {
  double pressure = 0;
  float others[2] = {};
};

HOST_DEVICE Triple widened(const Direction& x) {
  return {{x.pressure, x.others[0], x.others[1]}};
}

HOST_DEVICE Triple widened(const Triple& x) {
  return x;
}

HOST_DEVICE double dot(const Triple& a, const Triple& b) {
  return multiplyAdd(a.at[2], b.at[2], multiplyAdd(a.at[1], b.at[1], a.at[0] * b.at[0]));
}

/// `left + factor * right`
HOST_DEVICE Triple plusScaled(const Triple& left, double factor, const Triple& right) {
  return {{multiplyAdd(factor, right.at[0], left.at[0]), multiplyAdd(factor, right.at[1], left.at[1]),
           multiplyAdd(factor, right.at[2], left.at[2])}};
}

template <class Vector>
HOST_DEVICE Triple rowTimes(const MatrixView& matrix, int row, const Vector* x) {
  Triple sum;
  const int first = matrix.slot(row, 0);
  const int end = first + matrix.lengths[row] * kLanes;
  for (int slot = first; slot < end; slot += kLanes) {
    const Block block = loadBlock(matrix, slot);
    const Triple other = widened(x[matrix.columns[slot]]);
    UNROLLED
    for (int i = 0; i < 3; ++i) {
      sum.at[i] += dot({{block.at[i][0], block.at[i][1], block.at[i][2]}}, other);
    }
  }
  return sum;
}

/// Where the preconditioner takes its input and leaves its output, in its own order of rows.
struct PreconditionerPorts {
  const int* placeOfRow = nullptr;
  Single* smoothed = nullptr;  ///< In and out.
  double* pressureSide = nullptr;
  const double* pressures = nullptr;
};

/// With no solution, the right-hand side itself.
struct FindResidual {
  MatrixView matrix;
  const Triple* rightSide;
  const Triple* solution;
  Triple* residual;
  double* norm;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    const Triple left = solution ? plusScaled(rightSide[row], -1, rowTimes(matrix, row, solution)) : rightSide[row];
    residual[row] = left;
    sums.at[0] += dot(left, left);
  }
  HOST_DEVICE void finish(const Sums& sums) const { *norm = std::sqrt(sums.at[0]); }
};

/// Scales a vector to length one, and hands it to the preconditioner.
struct Normalize {
  PreconditionerPorts ports;
  const double* norm;
  Triple* vector;

  HOST_DEVICE void operator()(int row) const {
    const Triple unit = plusScaled({}, inverseOrZero(*norm), vector[row]);
    const int place = ports.placeOfRow[row];
    vector[row] = unit;
    ports.smoothed[place] = narrowed(unit.at[0], unit.at[1], unit.at[2]);
    ports.pressureSide[place] = unit.at[0];
  }
};

struct TakeDirection {
  PreconditionerPorts ports;
  Direction* direction;

  HOST_DEVICE void operator()(int row) const {
    const int place = ports.placeOfRow[row];
    const Single smoothed = ports.smoothed[place];
    direction[row] = {ports.pressures[place] + smoothed.at[0], {smoothed.at[1], smoothed.at[2]}};
  }
};

struct Multiply {
  MatrixView matrix;
  const Direction* direction;
  Triple* image;

  HOST_DEVICE void operator()(int row) const { image[row] = rowTimes(matrix, row, direction); }
};

/// The products of a vector with up to Sums::kCount of the basis.
struct Project {
  const Triple* basis[Sums::kCount];
  const Triple* vector;
  double* products;
  int count;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    const Triple own = vector[row];
    UNROLLED
    for (int i = 0; i < Sums::kCount; ++i) {
      if (i < count) {
        sums.at[i] += dot(own, basis[i][row]);
      }
    }
  }
  HOST_DEVICE void finish(const Sums& sums) const {
    for (int i = 0; i < count; ++i) {
      products[i] = sums.at[i];
    }
  }
};

/// Takes the first `count` of the basis out of the next, and puts its norm after the products.
struct Orthogonalize {
  Triple* const* basis;
  double* products;
  int count;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    Triple left = basis[count][row];
    for (int i = 0; i < count; ++i) {
      left = plusScaled(left, -products[i], basis[i][row]);
    }
    basis[count][row] = left;
    sums.at[0] += dot(left, left);
  }
  HOST_DEVICE void finish(const Sums& sums) const { products[count] = std::sqrt(sums.at[0]); }
};

struct AddDirections {
  Direction* const* directions;
  const double* weights;
  Triple* solution;
  int count;

  HOST_DEVICE void operator()(int row) const {
    Triple sum = solution[row];
    for (int i = 0; i < count; ++i) {
      sum = plusScaled(sum, weights[i], widened(directions[i][row]));
    }
    solution[row] = sum;
  }
};

}  // namespace fluxarium::reservoir
