#pragma once

#include <vector>

#include "gui/plots/chart_style.h"

namespace fluxarium::gui {

/// The lines of text over a chart: its quantity, each curve's name and headline, and its note. Where they lack room
/// it leaves out the headlines, and then counts the curves that it cannot name.
class ChartLegend {
public:
  /// `chart` and `style` must outlive it.
  ChartLegend(const Chart& chart, const ChartStyle& style, double width, int mostRows);

  int rows() const { return rows_; }
  static double rowHeight(const ChartStyle& style);
  void paint(QPainter& painter, QPointF corner) const;

private:
  struct Entry {
    const Curve* curve = nullptr;
    QString name;
    QString value;
    double width = 0;
    bool startsGroup = true;
    QPointF at;
  };

  void add(const Chart& chart, const Curve* curve, QString name, const QString& value, bool startsGroup);
  void list(const Chart& chart, bool withValues);
  /// Returns how many entries found room.
  std::size_t place(int mostRows);

  const ChartStyle* style_;
  double width_;
  std::vector<Entry> entries_;
  int rows_ = 1;
};

}  // namespace fluxarium::gui
