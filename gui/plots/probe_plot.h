#pragma once

#include <QTimer>
#include <QWidget>

#include <vector>

#include "compute/saved/series_table.h"
#include "gui/plots/series_history.h"

class QHBoxLayout;
class QLabel;

namespace fluxarium::gui {

class CurveChart;
class CurveChooser;
class Session;

/// The probes' readings over the last seconds of playback. Each unit has a chart of its own, and so has each
/// quantity that has no unit. Of columns in groups, one group is shown, with a chart for each chosen quantity.
class ProbePlot : public QWidget {
  Q_OBJECT

public:
  explicit ProbePlot(const Session& session);

  /// Does nothing until the columns have a group of that name.
  void showGroup(const QString& name);
  const SeriesTable& table() const { return table_; }

signals:
  void exportAsked();

protected:
  void changeEvent(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void restart(const std::vector<Column>& columns);
  void setColumns(const std::vector<Column>& columns);
  /// The columns of each chart.
  std::vector<std::vector<std::size_t>> wantedCharts() const;
  void makeCharts(std::vector<std::vector<std::size_t>> wanted);
  void append(const Samples& samples);
  void followSpeed();
  /// In place of the charts, for a run that has ended with no step taken.
  void showTallies();
  void redraw();

  const Session* session_;
  std::vector<Column> columns_;
  SeriesHistory history_;
  SeriesTable table_;
  CurveChooser* chooser_;
  QHBoxLayout* row_;
  QLabel* hint_;
  std::vector<CurveChart*> charts_;
  std::vector<std::vector<std::size_t>> charted_;
  double window_ = 1;  ///< The most simulated seconds across a chart.
  double speedAsked_ = 0;
  bool outOfReach_ = false;  ///< The solver is so much slower than that speed that its curves would be a sliver.
  QTimer timer_;
  bool stale_ = true;
};

}  // namespace fluxarium::gui
