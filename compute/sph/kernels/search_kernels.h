#pragma once

#include <algorithm>

#include "compute/sph/kernels/cell_grid.h"
#include "compute/sph/kernels/neighbours.h"

namespace fluxarium::sph {

/// A search round each of `points` among the sorted `targets`.
template <class Real>
struct Search {
  const Quad<Real>* points;
  const Quad<Real>* targets;
  Cells<Real> cells;
  Period<Real> period;
  Real reach;
};

/// The most words that a particle could need, from the cells alone.
template <class Real>
struct BoundWords {
  Search<Real> search;
  std::uint32_t* counts;

  HOST_DEVICE void operator()(int i) const {
    const Vec<Real> here = search.points[i].v;
    std::uint32_t count = 0;
    if (search.period.any || search.cells.mayHoldAny(here, search.reach)) {
      search.cells.forEachRun(here, search.reach, [&](int begin, int end) INLINED {
        count += static_cast<std::uint32_t>(end - begin + kBitsInWord - 1) / kBitsInWord;
      });
    }
    counts[i] = count;
  }
};

struct SizeGroups {
  Neighbours list;
  int particles;

  HOST_DEVICE void operator()(int group) const {
    std::uint32_t most = 0;
    for (int i = group * kParticlesInGroup; i < particles && i < (group + 1) * kParticlesInGroup; ++i) {
      most = list.counts[i] > most ? list.counts[i] : most;
    }
    list.groupStarts[group] = most;
  }
};

template <class Real, bool Wraps>
struct FillWords {
  Search<Real> search;
  Neighbours list;

  HOST_DEVICE void operator()(int i) const {
    if (list.counts[i] == 0) {
      list.sizes[i] = 0;
      return;
    }
    Period<Real> period = search.period;
    period.any = Wraps;
    const Vec<Real> here = search.points[i].v;
    NeighbourWord* next = list.firstWordOf(i);
    std::uint32_t count = 0;
    int size = 0;
    search.cells.forEachRun(here, search.reach, [&](int begin, int end) INLINED {
      for (int first = begin; first < end; first += kBitsInWord) {
        const std::uint32_t bits =
            bitsInReach(period, here, first, end - first < kBitsInWord ? end : first + kBitsInWord);
        if (bits != 0) {
          *next = {first, bits};
          next += kParticlesInGroup;
          ++count;
          size += countBits(bits);
        }
      }
    });
    list.counts[i] = count;
    list.sizes[i] = static_cast<std::uint16_t>(size < Neighbours::kMostCounted ? size : Neighbours::kMostCounted);
  }

private:
  HOST_DEVICE std::uint32_t bitsInReach(const Period<Real>& period, const Vec<Real>& here, int first, int end) const {
    const Real reachSquared = squared(search.reach);
    std::uint32_t bits = 0;
#ifndef __CUDACC__
    if constexpr (!std::floating_point<Wide<Real>>) {
      for (int j = first; j < end; j += Lanes::kCount) {
        const int indices[] = {j, std::min(j + 1, end - 1), std::min(j + 2, end - 1), std::min(j + 3, end - 1)};
        const Vec<Lanes> offset =
            offsetOf(period, here.template as<Lanes>(), FourNeighbours{indices}.of(search.targets).v);
        bits |= bitsWhereLess(dot(offset, offset), reachSquared) << (j - first);
      }
      return bits & (~0U >> (kBitsInWord - (end - first)));
    }
#endif
    for (int j = end - 1; j >= first; --j) {
      const Quad<Real> there = search.targets[j];
      const Vec<Real> offset = offsetOf(period, here, there.v);
      bits = 2 * bits + (dot(offset, offset) < reachSquared ? 1U : 0U);
    }
    return bits;
  }
};

template <class Real>
struct FindCells {
  const Quad<Real>* points;
  CellGrid<Real> grid;
  std::uint32_t* cells;

  HOST_DEVICE void operator()(int i) const { cells[i] = grid.cellOf(points[i].v); }
};

template <class T>
struct Gather {
  const T* from;
  const std::uint32_t* order;
  T* to;

  HOST_DEVICE void operator()(int i) const { to[i] = from[order[i]]; }
};

}  // namespace fluxarium::sph
