#pragma once

#include <QWidget>

#include <string>
#include <vector>

#include "compute/io/series.h"
#include "gui/plots/value_axis.h"

class QChart;
class QChartView;
class QLabel;
class QLineSeries;
class QValueAxis;

namespace fluxarium::gui {

class SeriesHistory;

/// The stretch of time across a chart, in seconds.
struct TimeAxis {
  double from = 0;
  double length = 1;
  std::string_view unit = "s";  ///< In which it is labelled. Only seconds take a prefix.
};

/// Columns that share one unit, under a line that names them.
class CurveChart : public QWidget {
public:
  /// Its curves take the theme's colours from `firstColor` on.
  CurveChart(const std::vector<Column>& columns, const std::vector<std::size_t>& chosen, int firstColor = 0);

  void restyle();
  void draw(const SeriesHistory& history, const TimeAxis& time);

private:
  struct Curve {
    std::size_t column;
    QString quantity;
    QLineSeries* series;
  };

  void makeChart();
  QLayout* makeHeader(bool hasAllColumns);
  /// Names as many curves as there is room for. The tooltip has them all.
  void fitLegend();
  /// Returns how many of the columns' units make one on the axis.
  double showValueAxis();

  Column first_;
  int firstColor_;
  QLabel* legend_;
  QLabel* peak_;
  QLabel* latest_ = nullptr;  ///< Only for a column of a group, which has the chart to itself.
  QChart* chart_;
  QChartView* view_;
  QValueAxis* time_;
  QValueAxis* value_;
  std::vector<Curve> curves_;
  QStringList entries_;  ///< Of the legend, as rich text.
  QString ownUnit_;      ///< Heads the chart, if it is not SI: "10⁶ stb".
  ValueAxis span_;
};

}  // namespace fluxarium::gui
