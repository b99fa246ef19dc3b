#include "compute/reservoir/flow/network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fluxarium::reservoir {

Taps widened(Taps taps, const std::vector<Well>& wells) {
  taps.resize(std::max(taps.size(), wells.size()));
  for (std::size_t w = 0; w < wells.size(); ++w) {
    for (const Connection& connection : wells[w].connections) {
      const auto place = std::ranges::lower_bound(taps[w], connection.cell);
      if (place == taps[w].end() || *place != connection.cell) {
        taps[w].insert(place, connection.cell);
      }
    }
  }
  return taps;
}

Taps tapsOf(const Case& deck) {
  Taps taps;
  const Conditions* last = nullptr;
  for (const Period& period : deck.schedule) {
    if (period.conditions.get() != last) {
      last = period.conditions.get();
      taps = widened(std::move(taps), last->wells);
    }
  }
  return taps;
}

/// The pattern, and for each of its blocks a Link whose `other` is, towards a cell, a rank in that cell's row.
struct Network::Plan {
  Pattern pattern;
  std::vector<Link> links;
};

Network::Plan Network::plan(const Case& deck, const Taps& taps) {
  const Grid& grid = deck.grid;
  const int cells = grid.cellCount();
  Plan plan{.pattern = {.cells = cells}};
  Pattern& pattern = plan.pattern;
  std::vector<int> lengths(cells + taps.size(), 1);
  for (const Face& face : deck.faces) {
    ++lengths[face.from];
    ++lengths[face.to];
  }
  for (std::size_t w = 0; w < taps.size(); ++w) {
    for (const int cell : taps[w]) {
      ++lengths[cell];
      ++lengths[cells + w];
    }
  }
  pattern.rowStart.assign(lengths.size() + 1, 0);
  std::inclusive_scan(lengths.begin(), lengths.end(), pattern.rowStart.begin() + 1);
  pattern.columns.resize(pattern.rowStart.back());
  pattern.strengths.resize(pattern.columns.size());
  plan.links.resize(pattern.columns.size());

  std::ranges::fill(lengths, 0);
  const auto append = [&](int row, int column, const Link& link) {
    const int entry = pattern.rowStart[row] + lengths[row]++;
    pattern.columns[entry] = column;
    pattern.strengths[entry] = static_cast<float>(link.transmissibility);
    plan.links[entry] = link;
  };
  for (int row = 0; row < pattern.rows(); ++row) {
    append(row, row, {});
  }
  for (const Face& face : deck.faces) {
    append(face.from, face.to, {face.transmissibility, lengths[face.to]});
    append(face.to, face.from, {face.transmissibility, lengths[face.from] - 1});
  }
  int place = 0;
  for (int row = cells; row < pattern.rows(); ++row) {
    for (const int cell : taps[row - cells]) {
      // A connection's factor changes with the schedule, but is of this order.
      const Link link{grid.permeability[0][cell] * std::cbrt(grid.bulkVolume[cell]), place++};
      append(cell, row, link);
      append(row, cell, link);
    }
  }
  return plan;
}

Network::Network(Executor& executor, const Case& deck, const Taps& taps) : Network{executor, plan(deck, taps)} {}

Network::Network(Executor& executor, const Plan& plan)
    : matrix_{executor, plan.pattern},
      links_{executor},
      rightSide_{executor, static_cast<std::size_t>(plan.pattern.rows())},
      solution_{executor, rightSide_.size()},
      solver_{executor, plan.pattern, matrix_} {
  const Pattern& pattern = plan.pattern;
  std::vector<Link> links(matrix_.slotCount());
  for (int row = 0; row < pattern.cells; ++row) {
    for (int entry = pattern.rowStart[row] + 1; entry < pattern.rowStart[row + 1]; ++entry) {
      Link link = plan.links[entry];
      if (pattern.columns[entry] < pattern.cells) {
        link.other = matrix_.slot(pattern.columns[entry], link.other);
      }
      links[matrix_.slot(row, entry - pattern.rowStart[row])] = link;
    }
  }
  links_.assign(links);
}

}  // namespace fluxarium::reservoir
