#pragma once

#include <string>
#include <vector>

namespace fluxarium {

/// A column of a time series: one probe's readings.
struct Column {
  std::string name;
  std::string quantity;
  std::string unit;
  std::string group;    ///< What it belongs to, where there are too many to plot at once: "Field", a well's name.
  bool isSi = true;     ///< Otherwise `unit` is only a label, to be shown as it is and never given a prefix.
  bool plotted = true;  ///< Whether a plot shows it before its user has chosen.

  bool operator==(const Column&) const = default;
};

/// Consecutive rows of a time series.
struct Samples {
  std::vector<double> times;  ///< s
  std::vector<float> values;  ///< Row after row, one value a column.
};

}  // namespace fluxarium
