#pragma once

#include <string>
#include <vector>

namespace fluxarium {

/// A column of a time series: one probe's readings.
struct Column {
  std::string name;
  std::string quantity;
  std::string unit;

  bool operator==(const Column&) const = default;
};

/// Consecutive rows of a time series.
struct Samples {
  std::vector<double> times;  ///< s
  std::vector<float> values;  ///< Row after row, one value a column.
};

}  // namespace fluxarium
