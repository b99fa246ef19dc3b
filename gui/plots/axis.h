#pragma once

#include <QString>

#include <string>
#include <vector>

#include "compute/scene/parameter.h"

namespace fluxarium::gui {

/// What the numbers along an axis are.
struct Measure {
  std::string name;
  std::string unit;
  bool isSi = true;   ///< As in Column.
  double inUnit = 1;  ///< How many of the numbers make one `unit`: 86400 for seconds that are shown as days.

  /// "1.5 GHz", "12 400 stb/day", or a dash for NaN.
  QString format(double value, int digits = 4) const;
};

struct Axis {
  Measure measure;
  Range range{0, 1};
  bool log = false;
  double tick = 0;  ///< The distance between labels that suits the range, or zero.

  /// 0 at the low end and 1 at the high. On a log axis, what is not positive lies far below 0.
  double shareOf(double value) const;
  double at(double share) const;
  /// Significant digits that tell apart the pixels along it.
  int digits() const;
};

struct Ticks {
  struct Tick {
    double value;
    QString label;  ///< Empty for a minor one.
  };
  /// Whether each label has the unit; or none has, but each has its power of ten; or `unit` has both.
  enum class Labels { WithUnit, Numbers, Scaled };

  std::vector<Tick> all;
  QString unit;
};

/// For an axis with room for about `count` labels.
Ticks ticksOf(const Axis& axis, double count, Ticks::Labels labels);

/// The least of 1, 2 or 5 times a power of ten that is at least `value`, which is positive.
double roundUpToStep(double value);

}  // namespace fluxarium::gui
