#include "compute/reservoir/linear/coarsening.h"

#include <algorithm>
#include <numeric>

namespace fluxarium::reservoir {
namespace {

constexpr int kMostCellsToSolveOutright = 40;
/// Compartments that meet only in wells go down to the last level, unless there are more than this.
constexpr int kMostCompartments = 100;
/// Groups that a sweep moves as one, such as whole columns of thin layers, must have a level before they are paired.
constexpr float kLeastQuality = 0.1F;
/// A pairing that saves a smaller share of the cells is not made.
constexpr double kLeastGain = 0.1;
constexpr int kDropped = -1;
constexpr int kUnpaired = -2;

/// For each cell, the strength of all its ties to other cells.
std::vector<float> weightsOf(const Pattern& pattern) {
  std::vector<float> weights(pattern.cells);
  for (int row = 0; row < pattern.cells; ++row) {
    for (int entry = pattern.rowStart[row] + 1; entry < pattern.rowStart[row + 1]; ++entry) {
      weights[row] += pattern.columns[entry] < pattern.cells ? pattern.strengths[entry] : 0;
    }
  }
  return weights;
}

int tiedCells(const Pattern& pattern) {
  const std::vector<float> weights = weightsOf(pattern);
  return static_cast<int>(std::count_if(weights.begin(), weights.end(), [](float weight) { return weight > 0; }));
}

/// Marks the cells that need no coarser level, and leaves the rest unpaired.
std::vector<int> dropLoners(const Pattern& pattern, const std::vector<float>& weights) {
  std::vector<int> groupOf(pattern.cells);
  for (int row = 0; row < pattern.cells; ++row) {
    groupOf[row] = weights[row] > 0 ? kUnpaired : kDropped;
  }
  std::vector<int> withWells = groupOf;
  int compartments = 0;
  for (std::size_t entry = pattern.rowStart[pattern.cells]; entry < pattern.columns.size(); ++entry) {
    if (const int cell = pattern.columns[entry]; cell < pattern.cells && withWells[cell] == kDropped) {
      withWells[cell] = kUnpaired;
      ++compartments;
    }
  }
  return compartments <= kMostCompartments ? withWells : groupOf;
}

/// The cell that `row` had best share a group with, or -1. The measure of a pair is its tie over the weights that a
/// sweep divides by, which bounds the rate of a two-level cycle (Napov and Notay, 2012).
int partnerOf(const Pattern& pattern, const std::vector<float>& weights, const std::vector<int>& groupOf, int row,
              float leastQuality) {
  constexpr float kClearlyBetter = 1.05F;  // Near ties go to the first, which keeps a regular grid regular.
  constexpr float kGoodEnough = 0.3F;
  int best = -1;
  int bestFree = -1;
  float quality = 0;
  float freeQuality = 0;
  for (int entry = pattern.rowStart[row] + 1; entry < pattern.rowStart[row + 1]; ++entry) {
    const int other = pattern.columns[entry];
    if (other >= pattern.cells || !(pattern.strengths[entry] > 0) || groupOf[other] == kDropped) {
      continue;
    }
    const float measure = pattern.strengths[entry] / weights[row] + pattern.strengths[entry] / weights[other];
    if (measure < leastQuality) {
      continue;
    }
    if (best < 0 || measure > quality) {
      best = other;
      quality = measure;
    }
    if (groupOf[other] == kUnpaired && measure > kClearlyBetter * freeQuality) {
      bestFree = other;
      freeQuality = measure;
    }
  }
  return freeQuality > kGoodEnough * quality ? bestFree : best;
}

/// Numbers the groups, and returns how many there are. A cell with no good partner left joins its best neighbour's.
int pairUp(const Pattern& pattern, const std::vector<float>& weights, std::vector<int>& groupOf, float leastQuality) {
  int groups = 0;
  for (int row = 0; row < pattern.cells; ++row) {
    if (groupOf[row] != kUnpaired) {
      continue;
    }
    const int partner = partnerOf(pattern, weights, groupOf, row, leastQuality);
    if (partner < 0) {
      groupOf[row] = groups++;
      continue;
    }
    if (groupOf[partner] == kUnpaired) {
      groupOf[partner] = groups++;
    }
    groupOf[row] = groupOf[partner];
  }
  return groups;
}

int keepApart(std::vector<int>& groupOf) {
  int groups = 0;
  for (int& group : groupOf) {
    group = group == kUnpaired ? groups++ : group;
  }
  return groups;
}

Coarsening contract(const Pattern& fine, std::vector<int> groupOf, int groups) {
  Coarsening result{.rowOf = std::move(groupOf), .entryOf = std::vector<int>(fine.columns.size(), kDropped)};
  Pattern& coarse = result.pattern;
  coarse.cells = groups;
  for (int well = fine.cells; well < fine.rows(); ++well) {
    result.rowOf.push_back(groups++);
  }
  const Groups members{result.rowOf, groups};
  std::vector<int> latestEntry(groups, -1);
  coarse.columns.reserve(fine.columns.size());
  coarse.strengths.reserve(fine.columns.size());
  coarse.rowStart.push_back(0);
  const auto entryFor = [&](int column) {
    if (latestEntry[column] < coarse.rowStart.back()) {
      latestEntry[column] = static_cast<int>(coarse.columns.size());
      coarse.columns.push_back(column);
      coarse.strengths.push_back(0);
    }
    return latestEntry[column];
  };
  for (int group = 0; group < groups; ++group) {
    entryFor(group);
    for (int member = members.start[group]; member < members.start[group + 1]; ++member) {
      const int row = members.items[member];
      for (int entry = fine.rowStart[row]; entry < fine.rowStart[row + 1]; ++entry) {
        if (const int column = result.rowOf[fine.columns[entry]]; column != kDropped) {
          result.entryOf[entry] = entryFor(column);
          coarse.strengths[result.entryOf[entry]] += fine.strengths[entry];
        }
      }
    }
    coarse.rowStart.push_back(static_cast<int>(coarse.columns.size()));
  }
  return result;
}

void follow(std::vector<int>& map, const std::vector<int>& next) {
  for (int& to : map) {
    to = to == kDropped ? to : next[to];
  }
}

}  // namespace

Groups::Groups(const std::vector<int>& groupOf, int count) : start(count + 1) {
  for (const int group : groupOf) {
    if (group >= 0) {
      ++start[group];
    }
  }
  std::partial_sum(start.begin(), start.end(), start.begin());
  items.resize(start.back());
  for (int item = static_cast<int>(groupOf.size()) - 1; item >= 0; --item) {
    if (groupOf[item] >= 0) {
      items[--start[groupOf[item]]] = item;
    }
  }
}

Coarsening coarsen(const Pattern& fine, double ratio) {
  std::vector<float> weights = weightsOf(fine);
  std::vector<int> groupOf = dropLoners(fine, weights);
  const int tied = tiedCells(fine);
  const int groups = tied > kMostCellsToSolveOutright ? pairUp(fine, weights, groupOf, 0) : keepApart(groupOf);
  Coarsening result = contract(fine, std::move(groupOf), groups);

  for (int left = tiedCells(result.pattern); left > kMostCellsToSolveOutright; left = tiedCells(result.pattern)) {
    if (left * ratio <= tied) {
      return result;
    }
    std::vector<float> groupWeights(result.pattern.cells);
    for (int cell = 0; cell < fine.cells; ++cell) {
      if (result.rowOf[cell] != kDropped) {
        groupWeights[result.rowOf[cell]] += weights[cell];
      }
    }
    std::vector<int> pairOf(result.pattern.cells, kUnpaired);
    const int pairs = pairUp(result.pattern, groupWeights, pairOf, kLeastQuality);
    if (result.pattern.cells - pairs < kLeastGain * left) {
      return result;
    }
    Coarsening next = contract(result.pattern, std::move(pairOf), pairs);
    follow(result.rowOf, next.rowOf);
    follow(result.entryOf, next.entryOf);
    result.pattern = std::move(next.pattern);
  }
  // Compartments that have just shrunk to one cell are dropped by the next level.
  result.last = result.pattern.cells <= kMostCellsToSolveOutright + kMostCompartments;
  return result;
}

}  // namespace fluxarium::reservoir
