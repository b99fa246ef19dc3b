#include "gui/plots/probe_plot.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDropEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMimeData>
#include <QScrollArea>

#include <algorithm>
#include <utility>

#include "gui/plots/chart_row.h"
#include "gui/plots/curve_chooser.h"
#include "gui/plots/monitor_feed.h"
#include "gui/plots/spectrum.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{80};
/// In all the curves together. The spectra of more are worked out on another thread.
constexpr std::size_t kMostSamplesInPlace = 4096;

/// Empty unless it is one file that may hold a table. Any other is the window's to open.
QString droppedTable(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  const QString file = urls.size() == 1 ? urls.front().toLocalFile() : QString{};
  return QStringList{"csv", "tsv", "txt", "dat"}.contains(QFileInfo{file}.suffix().toLower()) ? file : QString{};
}

std::size_t samplesWithin(const Plot& plot, Range range) {
  std::size_t count = 0;
  for (const Graph& graph : plot.graphs) {
    for (const Curve& curve : graph.curves) {
      count += curve.store->rowsWithin(range, curve.store->rows()).size();
    }
  }
  return count;
}

}  // namespace

ProbePlot::ProbePlot(Session& session)
    : session_{&session},
      feed_{new MonitorFeed{session}},
      pageChoice_{new QComboBox{this}},
      chooser_{new CurveChooser{columns_,
                                [this](std::size_t column) {
                                  return std::abs(Curve{history_.present(), tracks_[column]}.peakWithin({})) > 0;
                                }}},
      row_{new ChartRow},
      scroller_{new QScrollArea},
      hint_{makeQuietLabel()} {
  setMinimumHeight(110);
  setAcceptDrops(true);
  setBackgroundRole(QPalette::AlternateBase);
  setAutoFillBackground(true);
  chooser_->setParent(this);
  hint_->setObjectName("noProbes");
  hint_->setAlignment(Qt::AlignCenter);
  hint_->setWordWrap(true);
  hint_->setMargin(8);
  hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  hint_->hide();
  scroller_->setWidget(row_);
  scroller_->setWidgetResizable(true);
  scroller_->setFrameShape(QFrame::NoFrame);
  scroller_->setFocusPolicy(Qt::NoFocus);
  scroller_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  auto* stack = new QVBoxLayout{this};
  stack->setContentsMargins({});
  stack->setSpacing(0);
  stack->addWidget(scroller_, 1);
  stack->addWidget(hint_, 1);

  connect(chooser_, &CurveChooser::changed, this, [this] { stale_ = true; });
  connect(row_, &ChartRow::zoomed, this, &ProbePlot::changed);
  connect(&timer_, &QTimer::timeout, this, &ProbePlot::redraw);
  followSession();
  followMonitors();
  timer_.start(kRedrawInterval);
}

void ProbePlot::followSession() {
  connect(session_, &Session::opened, this, &ProbePlot::open);
  connect(session_, &Session::started, this, [this](const std::vector<Column>& columns) {
    const int last = history_.earlier().empty() ? -1 : history_.earlier().back().number;
    history_.restart(session_->scene(), columns);
    if (auto results = feed_->takeResults();
        results && !history_.earlier().empty() && history_.earlier().back().number != last) {
      earlierResults_[history_.earlier().back().number] = std::move(results);
    }
    row_->forgetValues();
    redrawNow();
  });
  connect(session_, &Session::retuned, this, [this](const std::vector<Column>& columns) {
    history_.retune(session_->scene(), columns);
    stale_ = true;
  });
  connect(session_, &Session::branched, this, [this](const Instant& at) {
    history_.branch(at.step == 0 ? Range{}.min : at.time);
    stale_ = true;
  });
  connect(session_, &Session::sampled, this, &ProbePlot::append);
  connect(session_, &Session::runningChanged, this, [this] { stale_ = true; });
  connect(session_, &Session::changed, this, [this] { append({}); });
  connect(session_, &Session::polled, this, [this] {
    if (std::exchange(playheadShown_, playhead()) != playhead() && mode_ == Mode::Time) {
      stale_ = true;
    }
  });
}

void ProbePlot::open() {
  const std::string subject = session_->file().empty() ? session_->scene()->title : session_->file().string();
  if (std::exchange(subject_, subject) != subject) {
    measurements_.clear();
    hadMonitors_ = hasMonitors();
    setMode(hadMonitors_ ? Mode::Monitors : Mode::Time);
    zooms_ = {};
    row_->setZoom({});
    emit subjectChanged();
  }
  ++runsOpened_;
  history_.clear();
  feed_->takeResults();
  columns_.clear();
  tracks_.clear();
  chooser_->forgetChoices();
  emit changed();
}

void ProbePlot::append(const Samples& samples) {
  history_.append(samples);
  const bool rescaled = window_.followSpeed(*session_, history_.present()->lastX());
  stale_ = stale_ || ((rescaled || !samples.times.empty()) && mode_ < Mode::Profile);
}

void ProbePlot::setBar(QWidget* bar) {
  qobject_cast<QVBoxLayout*>(layout())->insertWidget(0, bar);
}

void ProbePlot::setMode(Mode mode) {
  if (mode != mode_) {
    zooms_.at(static_cast<std::size_t>(mode_)) = row_->zoom();
    mode_ = mode;
    profile_ = {};
    row_->setPlot({});
    row_->forgetValues();
    row_->setZoom(zooms_.at(static_cast<std::size_t>(mode)));
    redrawNow();
  }
}

void ProbePlot::showGroup(const QString& name) {
  chooser_->showGroup(name);
}

void ProbePlot::setProfile(Plot profile) {
  if (mode_ == Mode::Profile) {
    profile_ = std::move(profile);
    stale_ = true;
  }
}

const std::vector<Chart>& ProbePlot::charts() const {
  return row_->charts();
}

std::vector<Chart> ProbePlot::chartsToExport() {
  if (mode_ == Mode::Time) {
    findColumns();
    present(timePlot());  // Even if the panel is hidden.
  }
  std::vector<Chart> copies = charts();
  std::vector<Graph> graphs;
  for (Chart& chart : copies) {
    if (!row_->zoom().values.contains(chart.graph.key()) && !chart.graph.isPolar) {
      chart.fitValues();
    }
    if (mode_ == Mode::Time) {
      chart.note.clear();
      std::ranges::for_each(chart.graph.curves, [](Curve& curve) { curve.headline.clear(); });
    }
    graphs.push_back(chart.graph);
  }
  detach(graphs);
  for (std::size_t index = 0; index < copies.size(); ++index) {
    copies[index].graph = std::move(graphs[index]);
  }
  return copies;
}

void ProbePlot::forgetRun(int number) {
  history_.forget(number);
  row_->forgetValues();
  redrawNow();
  emit changed();
}

void ProbePlot::addMeasurement(Measurement measurement) {
  measurement.number = measured_++;
  if (!measurement.isAlongLine) {
    setMode(Mode::Time);
    chooser_->reveal(measurement.over);
  }
  measurements_.push_back(std::move(measurement));
  redrawNow();
  emit changed();
}

void ProbePlot::removeMeasurement(int number) {
  std::erase_if(measurements_, [number](const Measurement& each) { return each.number == number; });
  measured_ = measurements_.empty() ? 0 : measured_;
  row_->forgetValues();
  redrawNow();
  emit changed();
}

void ProbePlot::transform() {
  Plot times = timePlot();
  const Range range = zooms_.front().across(times).range;
  if (samplesWithin(times, range) <= kMostSamplesInPlace) {
    present(spectraOf(times, range));
    return;
  }
  transforming_ = true;
  if (charts().empty()) {
    present({});
  }
  detach(times.graphs);
  const auto finish = [this, opened = runsOpened_](const Plot& spectra) {
    transforming_ = false;
    if (mode_ == Mode::Spectrum && opened == runsOpened_) {
      present(spectra);
    }
  };
  chores_.start(
      [times = std::move(times), range, finish](const std::stop_token& stop) -> Chores::Finish {
        return [finish, spectra = spectraOf(times, range, stop)] { finish(spectra); };
      },
      [this, finish](const QString& cause) {
        finish({});
        hint_->setText("The spectrum could not be worked out: " + cause);
      });
}

QString ProbePlot::hint() const {
  if (mode_ == Mode::Monitors) {
    return "Asking the monitors…";
  }
  if (mode_ == Mode::Profile) {
    return "Press L and drag in the view, to plot the field along a line.";
  }
  if (session_->isAtEnd() && session_->status().step == 0 && history_.present()->empty()) {
    QStringList counts;
    for (const Tally& tally : session_->status().tallies) {
      if (tally.count != 0) {
        counts << groupDigits(tally.count) + " " + toQt(tally.label);
      }
    }
    return "This input has no steps to plot.\n" + counts.join(" · ");
  }
  if (columns_.empty()) {
    return "This scene has no probes.\nAdd one to plot its readings here, or press L to plot the field along a line.";
  }
  if (wantedCharts().empty()) {
    return "Choose what to plot under Quantities.";
  }
  return transforming_ ? "Working out the spectrum…"
                       : "A spectrum needs eight samples in view.\nRun on, or zoom out under Time.";
}

void ProbePlot::present(Plot plot) {
  if (plot.graphs.empty()) {
    hint_->setText(hint());
  }
  hint_->setVisible(plot.graphs.empty());
  scroller_->setVisible(!plot.graphs.empty());
  row_->setPlot(std::move(plot));
}

void ProbePlot::redraw() {
  if (!stale_ || !session_->scene()) {
    return;
  }
  history_.updateNames();
  QStringList names;
  for (const EarlierRun& run : history_.earlier()) {
    names << QString::number(run.number) + run.name;
  }
  if (std::exchange(earlierNames_, names) != names) {
    emit changed();
  }
  if (!isVisible() || (mode_ == Mode::Spectrum && transforming_)) {
    return;
  }
  stale_ = false;
  findColumns();
  chooser_->setVisible(chooser_->hasGroups() && mode_ < Mode::Profile);
  plotMonitors();
  if (mode_ == Mode::Spectrum) {
    transform();
  } else {
    present(mode_ == Mode::Time ? timePlot() : profilePlot());
  }
}

void ProbePlot::redrawNow() {
  stale_ = true;
  redraw();
}

void ProbePlot::showEvent(QShowEvent* /*event*/) {
  stale_ = true;
}

void ProbePlot::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedTable(*event).isEmpty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
  }
}

void ProbePlot::dropEvent(QDropEvent* event) {
  if (const QString file = droppedTable(*event); !file.isEmpty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    emit tableDropped(file, charts().empty() ? 0 : row_->chartAt(row_->mapFrom(this, event->position())));
  }
}

}  // namespace fluxarium::gui
