#pragma once

#include <cmath>

#include "compute/reservoir/linear/smoother_kernels.h"

// The solution and the residual are in double precision and in the matrix's order of rows. The basis is in single
// precision and in the preconditioner's order.
namespace fluxarium::reservoir {

/// What the preconditioner makes of a row.
struct alignas(16) Direction {
  double pressure = 0;
  float others[2] = {};
};

/// What an iteration keeps, in a table that kernels read.
struct KrylovVectors {
  Single* basis = nullptr;
  Direction* direction = nullptr;  ///< The preconditioner's answer to the vector before in the basis.
};

HOST_DEVICE double dot(const Single& a, const Single& b) {
  return multiplyAdd(a.at[2], b.at[2], multiplyAdd(a.at[1], b.at[1], a.at[0] * b.at[0]));
}

HOST_DEVICE double dot(const double (&a)[3], const double (&b)[3]) {
  return multiplyAdd(a[2], b[2], multiplyAdd(a[1], b[1], a[0] * b[0]));
}

/// With no solution, the right-hand side itself.
struct FindResidual {
  MatrixView matrix;
  const Triple* rightSide;
  const Triple* solution;
  Triple* residual;
  double* norm;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    Triple left = rightSide[row];
    const int first = matrix.slot(row, 0);
    const int end = solution ? first + matrix.lengths[row] * kLanes : first;
    for (int slot = first; slot < end; slot += kLanes) {
      const Block block = loadBlock(matrix, slot);
      const Triple other = solution[matrix.columns[slot]];
      UNROLLED
      for (int i = 0; i < 3; ++i) {
        left.at[i] -= dot(block.at[i], other.at);
      }
    }
    residual[row] = left;
    sums.at[0] += dot(left.at, left.at);
  }
  HOST_DEVICE void finish(const Sums& sums) const { *norm = std::sqrt(sums.at[0]); }
};

/// Makes the residual the first of the basis, and hands it to the preconditioner.
struct StartBasis {
  PreconditionerPorts ports;
  const int* placeOfRow;
  const Triple* residual;
  const double* norm;
  Single* first;

  HOST_DEVICE void operator()(int row) const {
    const double scale = inverseOrZero(*norm);
    const Triple left = residual[row];
    const Single unit = narrowed(scale * left.at[0], scale * left.at[1], scale * left.at[2]);
    const int place = placeOfRow[row];
    first[place] = unit;
    ports.smoothed[place] = unit;
    ports.pressureSide[place] = unit.at[0];
  }
};

/// Keeps the preconditioner's result, and completes the matrix's product with it.
struct TakeDirection {
  SmootherView smoother;
  PreconditionerPorts ports;
  Direction* direction;
  Single* image;

  HOST_DEVICE void operator()(int row) const {
    const Single own = ports.smoothed[row];
    const Single part = ports.partImage[row];
    const Single known = plusScaled(part, 1, smoother.blocks[row].times(own));
    const double pressure = ports.pressures[row] + own.at[0];
    image[row] = plusScaled(known, 1, smoother.times(smoother.shape.lower[row], ports.smoothed));
    direction[row] = {pressure, {own.at[1], own.at[2]}};
  }
};

/// The products of a vector with up to Sums::kCount of the basis.
struct Project {
  const Single* basis[Sums::kCount];
  const Single* vector;
  double* products;
  int count;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    const Single own = vector[row];
    UNROLLED
    for (int i = 0; i < Sums::kCount; ++i) {
      if (i < count) {
        const Single other = basis[i][row];
        sums.at[i] += dot(own, other);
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
  const KrylovVectors* table;
  double* products;
  int count;

  HOST_DEVICE void operator()(int row, Sums& sums) const {
    Single left = table[count].basis[row];
    for (int i = 0; i < count; ++i) {
      const Single other = table[i].basis[row];
      left = plusScaled(left, -static_cast<float>(products[i]), other);
    }
    table[count].basis[row] = left;
    sums.at[0] += dot(left, left);
  }
  HOST_DEVICE void finish(const Sums& sums) const { products[count] = std::sqrt(sums.at[0]); }
};

/// Scales a vector to length one, and hands it to the preconditioner.
struct Normalize {
  PreconditionerPorts ports;
  const double* norm;
  Single* vector;

  HOST_DEVICE void operator()(int row) const {
    const Single before = vector[row];
    const Single unit = plusScaled({}, 1 / static_cast<float>(*norm), before);
    vector[row] = unit;
    ports.smoothed[row] = unit;
    ports.pressureSide[row] = unit.at[0];
  }
};

struct AddDirections {
  const int* placeOfRow;
  const KrylovVectors* table;
  const double* weights;
  Triple* solution;
  int count;

  HOST_DEVICE void operator()(int row) const {
    const int place = placeOfRow[row];
    Triple sum = solution[row];
    for (int i = 0; i < count; ++i) {
      const Direction direction = table[i + 1].direction[place];
      sum.at[0] += weights[i] * direction.pressure;
      sum.at[1] += weights[i] * direction.others[0];
      sum.at[2] += weights[i] * direction.others[1];
    }
    solution[row] = sum;
  }
};

}  // namespace fluxarium::reservoir
