#pragma once

#include <glm/vec2.hpp>

#include <memory>
#include <optional>
#include <vector>

#include "gui/plots/axis.h"
#include "gui/plots/sample_store.h"

namespace fluxarium::gui {

/// In order of x. A point whose y is NaN makes a gap.
using Points = std::vector<glm::dvec2>;

/// A track of a store, with its name and its look.
struct Curve {
  enum class Kind { Present, Earlier, Measured };

  std::shared_ptr<const SampleStore> store;
  std::size_t track = 0;
  QString name;
  int color = 0;
  Kind kind = Kind::Present;
  QString source;             ///< The name of the earlier run or of the measurements.
  int pattern = 0;            ///< Which dashes or markers tell that source from others.
  double from = Range{}.min;  ///< Where an earlier branch parts from the run.
  QString headline;           ///< Beside its name in the legend.
  bool isDotted = false;      ///< Its line has a marker at each point.

  QString fullName() const { return source.isEmpty() ? name : name + ", " + source; }
  Rows rows() const;
  glm::dvec2 point(std::size_t row) const { return {store->x(row), store->track(track)[row]}; }
  /// Between samples it is interpolated, and beyond them it is NaN.
  double valueAt(double x) const;
  std::optional<glm::dvec2> nearest(double x) const;
  /// The value of the greatest magnitude; NaN if there is none.
  double peakWithin(Range range) const;
  /// What shows of it along `x`: where samples are denser than that many equal parts, the lowest and the highest in
  /// each. Its cost follows `parts`, not the samples.
  Points outline(const Axis& x, double parts) const;
};

/// Curves that share a unit.
struct Graph {
  Measure measure;
  std::vector<Curve> curves;  ///< Each of the present run is followed by those that it is compared with.
  bool isOfGroup = false;     ///< It is one of a group's many quantities, each with a small chart.
  bool isPolar = false;       ///< Its x is an angle, whatever that of the plot is.

  /// Tells it from the others, and stays the same as the run goes on.
  std::string key() const { return measure.name + '\n' + measure.unit; }
};

/// All that the panel has to show, however it is zoomed.
struct Plot {
  Axis x;             ///< While it follows the run.
  Range whole{0, 1};  ///< Where there is anything to see.
  std::vector<Graph> graphs;
  std::optional<double> playhead;
  std::vector<double> marks;  ///< Where parameters changed.
  bool isSteady = true;       ///< Whether its values come bit by bit, so that their axes should seldom move.
  bool cutsSpikes = false;    ///< Whether a narrow one may then run off its chart.
  QString note;

  /// Makes `whole` hold every curve.
  void measureWhole();
  /// The least x of any curve that a log axis can show.
  double leastPositive() const;
};

/// A graph as it is drawn.
struct Chart {
  Graph graph;
  Axis x;
  Axis y;
  std::vector<Points> lines;  ///< One for each curve.
  std::optional<double> playhead;
  std::vector<double> marks;
  QString note;

  /// Sets `lines` for a picture that many pixels wide.
  void trace(double pixels);
  /// Makes `y` just hold the lines.
  void fitValues();
};

/// Gives the curves stores of their own, for another thread to read while the run goes on.
void detach(std::vector<Graph>& graphs);

}  // namespace fluxarium::gui
