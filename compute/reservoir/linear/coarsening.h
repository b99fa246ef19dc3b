#pragma once

#include <vector>

#include "compute/reservoir/linear/block_matrix.h"

namespace fluxarium::reservoir {

/// A pattern whose cells are groups of another's. Every well keeps a row to itself, since its control decides whether
/// it follows its cells or holds them.
struct Coarsening {
  Pattern pattern;
  std::vector<int> rowOf;    ///< For each finer row; -1 if nothing is tied to it, so that a sweep has solved it.
  std::vector<int> entryOf;  ///< For each finer entry, the one that it is added to, or -1.
  bool last = false;         ///< Whether it is small enough to solve outright.
};

/// Pairs strongly tied cells, and then the pairs, until there are about `ratio` times fewer.
Coarsening coarsen(const Pattern& fine, double ratio);

/// The inverse of a map onto `count` things: those that go to i are `items[start[i]]` up to `items[start[i + 1]]`.
struct Groups {
  Groups(const std::vector<int>& groupOf, int count);

  std::vector<int> start;
  std::vector<int> items;
};

}  // namespace fluxarium::reservoir
