#pragma once

#include <map>
#include <optional>
#include <string>

#include "gui/plots/plot.h"

namespace fluxarium::gui {

/// Which part of a plot its user has chosen to see, and on what scales.
struct Zoom {
  bool logX = false;
  bool logY = false;
  bool showsWhole = false;
  std::optional<Range> range;           ///< Along x. With neither this nor `showsWhole`, it follows the run.
  std::map<std::string, Range> values;  ///< By Graph::key.

  bool isFollowing() const { return !showsWhole && !range && values.empty(); }
  void follow() { *this = {logX, logY}; }
  Axis across(const Plot& plot) const;

  // Both take the ends of the new range as shares of the one in view.

  /// It stays within the plot.
  void moveAcross(const Plot& plot, Range shares);
  void moveValues(const Chart& chart, Range shares);
};

/// The shares that come `factor` times nearer and leave `share` where it is.
Range sharesAbout(double share, double factor);

}  // namespace fluxarium::gui
