#pragma once

#include <QTimer>
#include <QWidget>

#include <array>
#include <map>
#include <vector>

#include "gui/plots/chores.h"
#include "gui/plots/measurements.h"
#include "gui/plots/run_history.h"
#include "gui/plots/time_window.h"
#include "gui/plots/zoom.h"

class QComboBox;
class QLabel;
class QScrollArea;

namespace fluxarium {
struct Results;
}

namespace fluxarium::gui {

class ChartRow;
class CurveChooser;
class MonitorFeed;
class Session;

/// The panel under the view: the probes' readings, their spectra, a profile or the monitors, with what they are
/// compared with. Each unit has a chart of its own, and so has each quantity that has no unit. Of columns in groups,
/// one group is shown, with a chart for each chosen quantity.
class ProbePlot : public QWidget {
  Q_OBJECT

public:
  enum class Mode { Time, Spectrum, Profile, Monitors };

  explicit ProbePlot(Session& session);

  /// Puts it above the charts.
  void setBar(QWidget* bar);
  CurveChooser* chooser() const { return chooser_; }
  QComboBox* pageChoice() const { return pageChoice_; }
  ChartRow& row() const { return *row_; }
  Chores& chores() { return chores_; }

  Mode mode() const { return mode_; }
  /// Each keeps its own zoom.
  void setMode(Mode mode);
  /// Does nothing until the columns have a group of that name.
  void showGroup(const QString& name);
  void setProfile(Plot profile);
  bool hasMonitors() const;
  /// Null until they have been plotted.
  const Results* monitorResults() const;

  /// As they are on the screen.
  const std::vector<Chart>& charts() const;
  /// Those, for another thread, with room for every spike and with no running values.
  std::vector<Chart> chartsToExport();

  const RunHistory& history() const { return history_; }
  void forgetRun(int number);
  const std::vector<Measurement>& measurements() const { return measurements_; }
  /// Also brings its curve into view.
  void addMeasurement(Measurement measurement);
  void removeMeasurement(int number);
  /// The curves that measurements may be laid over: first those of that chart, then the others on show.
  std::vector<Column> measurable(std::size_t chart) const;
  Measure measuredAcross() const;

signals:
  /// The mode, the zoom, or what the curves are compared with.
  void changed();
  /// Another scene has been opened, as opposed to the same one again.
  void subjectChanged();
  void tableDropped(const QString& file, std::size_t chart);

protected:
  void showEvent(QShowEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

private:
  void open();
  void append(const Samples& samples);
  void followSession();
  std::optional<double> playhead() const;
  Measure timeMeasure() const;
  /// Those in the scene, and any that have samples after the playhead.
  void findColumns();
  /// Indices of `columns_` for each chart.
  std::vector<std::vector<std::size_t>> wantedCharts() const;
  void addMeasured(Graph& graph, const Column& column, const Curve& like, bool alongLine) const;
  Plot timePlot() const;
  Plot profilePlot() const;
  void followMonitors();
  void plotMonitors();
  void transform();
  QString hint() const;
  void present(Plot plot);
  void redraw();
  void redrawNow();

  Session* session_;
  RunHistory history_;
  TimeWindow window_;
  std::vector<Column> columns_;
  std::vector<std::size_t> tracks_;  ///< Of each column.
  std::vector<Measurement> measurements_;
  int measured_ = 0;
  std::string subject_;  ///< The file or the title of the scene that the measurements are of.
  Plot profile_;         ///< Or the monitors' plot.
  MonitorFeed* feed_;
  std::map<int, std::shared_ptr<const Results>> earlierResults_;  ///< By EarlierRun::number.
  QComboBox* pageChoice_;
  bool hadMonitors_ = false;
  Mode mode_ = Mode::Time;
  std::array<Zoom, 4> zooms_;  ///< Of each mode, as it was left.
  CurveChooser* chooser_;
  ChartRow* row_;
  QScrollArea* scroller_;
  QLabel* hint_;
  QStringList earlierNames_;
  std::optional<double> playheadShown_;
  bool stale_ = true;
  bool transforming_ = false;
  int runsOpened_ = 0;
  QTimer timer_;
  Chores chores_;
};

}  // namespace fluxarium::gui
