#include "compute/reservoir/linear/ordering.h"

#include <algorithm>
#include <numeric>

namespace fluxarium::reservoir {
namespace {

std::vector<int> colorCells(const Pattern& pattern, int period) {
  std::vector<int> colors(pattern.cells);
  std::vector<int> barredFor(period + 1, -1);  // Its last colour is one that no cell has yet.
  for (int row = 0; row < pattern.cells; ++row) {
    int latest = -1;
    for (int entry = pattern.rowStart[row] + 1; entry < pattern.rowStart[row + 1]; ++entry) {
      if (const int column = pattern.columns[entry]; column < row) {
        barredFor[colors[column]] = row;
        latest = std::max(latest, column);
      }
    }
    const int wanted = latest < 0 ? 0 : colors[latest] + 1;
    int color = wanted % period;
    for (int tried = 1; barredFor[color] == row; ++tried) {
      color = tried < period ? (wanted + tried) % period : tried;
    }
    colors[row] = color;
    if (color + 1 == static_cast<int>(barredFor.size())) {
      barredFor.push_back(-1);
    }
  }
  return colors;
}

void placeRows(const Pattern& pattern, int period, Ordering& ordering) {
  std::vector<int> colors = colorCells(pattern, period);
  const int wellColor = colors.empty() ? 0 : *std::max_element(colors.begin(), colors.end()) + 1;
  colors.resize(pattern.rows(), wellColor);
  ordering.colorStart.assign(wellColor + 2, 0);
  for (const int color : colors) {
    ++ordering.colorStart[color + 1];
  }
  std::partial_sum(ordering.colorStart.begin(), ordering.colorStart.end(), ordering.colorStart.begin());
  std::vector<int> next = ordering.colorStart;
  for (int& color : colors) {
    color = next[color]++;
  }
  ordering.placeOfRow = std::move(colors);
}

/// Takes rows whose `end` is their length, and leaves each empty at its first slot. Returns the next free slot.
int reserveSlots(std::vector<Slots>& rows, int lanes, int slot) {
  const int count = static_cast<int>(rows.size());
  for (int first = 0; first < count; first += lanes) {
    int longest = 0;
    for (int row = first; row < std::min(first + lanes, count); ++row) {
      longest = std::max(longest, rows[row].end);
      rows[row] = {slot + row - first, slot + row - first};
    }
    slot += longest * lanes;
  }
  return slot;
}

}  // namespace

Ordering orderByColor(const Pattern& pattern, int period, Backend backend) {
  const int rows = pattern.rows();
  const int lanes = 1 << laneBitsOn(backend);
  Ordering ordering;
  placeRows(pattern, period, ordering);
  ordering.lower.resize(rows);
  ordering.upper.resize(rows);
  const auto forEachTie = [&](const auto& visit) {
    for (int row = 0; row < rows; ++row) {
      const int place = ordering.placeOfRow[row];
      for (int entry = pattern.rowStart[row] + 1; entry < pattern.rowStart[row + 1]; ++entry) {
        const int column = ordering.placeOfRow[pattern.columns[entry]];
        visit(entry, column, column < place ? ordering.lower[place] : ordering.upper[place]);
      }
    }
  };

  forEachTie([](int /*entry*/, int /*column*/, Slots& slots) { ++slots.end; });
  const int diagonalSlots = (rows + lanes - 1) / lanes * lanes;
  ordering.columns.resize(reserveSlots(ordering.upper, lanes, reserveSlots(ordering.lower, lanes, diagonalSlots)));
  ordering.slotOfEntry.resize(pattern.columns.size());
  for (int row = 0; row < rows; ++row) {
    ordering.columns[row] = row;
    ordering.slotOfEntry[pattern.rowStart[row]] = ordering.placeOfRow[row];
  }
  forEachTie([&](int entry, int column, Slots& slots) {
    ordering.slotOfEntry[entry] = slots.end;
    ordering.columns[slots.end] = column;
    slots.end += lanes;
  });
  return ordering;
}

}  // namespace fluxarium::reservoir
