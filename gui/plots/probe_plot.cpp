#include "gui/plots/probe_plot.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QScrollArea>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/run/solver.h"
#include "gui/plots/curve_chart.h"
#include "gui/plots/curve_chooser.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{80};
constexpr double kSecondsOfPlayback = 10;
constexpr double kSpansInWindow = 4096;
constexpr double kSpansInSight = 512;  ///< The fewest, while the axis is shorter than the window.
constexpr double kShortestShareOfWindow = 0.02;

/// The length of the time axis, which grows with the run in round steps until it spans `window`.
double axisLength(const SeriesHistory& history, double window) {
  return std::min(window, roundUpToStep(std::max(history.lastTime(), kShortestShareOfWindow * window)));
}

/// The indices of the columns of each unit, in the order in which the units first come. Numbers with no unit
/// compare only if they are of one quantity.
std::vector<std::vector<std::size_t>> groupByUnit(const std::vector<Column>& columns) {
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto group = std::ranges::find_if(groups, [&](const auto& indices) {
      const Column& first = columns[indices.front()];
      return first.unit == columns[i].unit && (!first.unit.empty() || first.quantity == columns[i].quantity);
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(i);
  }
  return groups;
}

}  // namespace

ProbePlot::ProbePlot(const Session& session)
    : session_{&session},
      chooser_{new CurveChooser{columns_, history_}},
      row_{new QHBoxLayout},
      hint_{makeQuietLabel()} {
  setMinimumHeight(110);
  hint_->setObjectName("noProbes");
  hint_->setAlignment(Qt::AlignCenter);
  hint_->setWordWrap(true);
  hint_->hide();
  row_->setContentsMargins({});
  row_->setSpacing(0);
  row_->addWidget(hint_);
  auto* strip = new QWidget;
  strip->setLayout(row_);
  auto* area = new QScrollArea;
  area->setWidget(strip);
  strip->setBackgroundRole(QPalette::AlternateBase);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  auto* whole = new QHBoxLayout{this};
  whole->setContentsMargins({});
  whole->setSpacing(0);
  whole->addWidget(chooser_);
  whole->addWidget(area, 1);
  chooser_->setBackgroundRole(QPalette::AlternateBase);
  chooser_->setAutoFillBackground(true);
  chooser_->hide();
  strip->installEventFilter(this);
  connect(chooser_, &CurveChooser::changed, this, [this] { stale_ = true; });
  connect(chooser_, &CurveChooser::exportAsked, this, &ProbePlot::exportAsked);
  connect(&session, &Session::opened, chooser_, &CurveChooser::forgetChoices);
  connect(&session, &Session::started, this, &ProbePlot::restart);
  connect(&session, &Session::retuned, this, [this](const std::vector<Column>& columns) {
    if (columns != columns_) {
      setColumns(columns);
    }
  });
  connect(&session, &Session::sampled, this, &ProbePlot::append);
  connect(&session, &Session::runningChanged, this, [this] {
    if (session_->isAtEnd() && session_->status().step == 0) {
      showTallies();
    }
  });
  connect(&session, &Session::changed, this, &ProbePlot::followSpeed);
  connect(&timer_, &QTimer::timeout, this, &ProbePlot::redraw);
  timer_.start(kRedrawInterval);
}

void ProbePlot::restart(const std::vector<Column>& columns) {
  columns_.clear();
  history_ = SeriesHistory{};
  table_ = {};
  setColumns(columns);
}

void ProbePlot::setColumns(const std::vector<Column>& columns) {
  history_.rearrange(placesAmong(columns_, columns));
  table_.setColumns(columns);
  columns_ = columns;
  chooser_->refresh();
  makeCharts(wantedCharts());
}

std::vector<std::vector<std::size_t>> ProbePlot::wantedCharts() const {
  if (!chooser_->hasGroups()) {
    return groupByUnit(columns_);
  }
  // Of one unit, a gas rate may be a hundred times an oil rate.
  std::vector<std::vector<std::size_t>> charts;
  for (const std::size_t column : chooser_->chosen()) {
    charts.push_back({column});
  }
  return charts;
}

void ProbePlot::makeCharts(std::vector<std::vector<std::size_t>> wanted) {
  charted_ = std::move(wanted);
  qDeleteAll(std::exchange(charts_, {}));
  for (const auto& chosen : charted_) {
    charts_.push_back(new CurveChart{columns_, chosen, chooser_->hasGroups() ? static_cast<int>(charts_.size()) : 0});
    row_->addWidget(charts_.back(), 1);
    charts_.back()->show();
  }
  hint_->setText(columns_.empty()
                     ? "This scene has no probes. Add a [[probe]] table to its file to plot a reading here."
                     : "Choose what to plot under Quantities.");
  hint_->setVisible(charts_.empty());
  row_->activate();
  stale_ = true;
}

void ProbePlot::showGroup(const QString& name) {
  chooser_->showGroup(name);
}

void ProbePlot::append(const Samples& samples) {
  followSpeed();
  const std::optional<double> end = session_->scene()->model->endTime();
  history_.append(samples, end ? *end / kSpansInWindow
                               : std::min(window_ / kSpansInWindow, axisLength(history_, window_) / kSpansInSight));
  table_.append(samples);
  stale_ = true;
}

void ProbePlot::followSpeed() {
  double window = kSecondsOfPlayback * session_->scene()->speed;
  const double measured = kSecondsOfPlayback * session_->status().speed;
  if (std::exchange(speedAsked_, session_->speed()) != session_->speed()) {
    outOfReach_ = false;
  } else if (session_->isRunning() && measured > 0) {
    outOfReach_ = measured < window / (outOfReach_ ? 10 : 40);
  }
  if (std::isinf(session_->speed())) {
    // The measured speed wavers, so the window follows it only when it is far out.
    const bool farOut = measured > 0 && (measured > 2 * window_ || measured < window_ / 4);
    window = session_->isRunning() && farOut ? roundUpToStep(measured) : window_;
  } else if (outOfReach_) {
    // What took so long to work out stays in sight: the window grows with the run, up to the one asked for.
    const double reached = std::max(measured, history_.lastTime());
    const bool farOut = reached > 0 && (reached > window_ || reached < window_ / 4);
    window = std::min(window, farOut ? roundUpToStep(reached) : window_);
  }
  stale_ = std::exchange(window_, window) != window || stale_;
}

void ProbePlot::showTallies() {
  QStringList counts;
  for (const Tally& tally : session_->status().tallies) {
    if (tally.count != 0) {
      counts << groupDigits(tally.count) + " " + toQt(tally.label);
    }
  }
  qDeleteAll(std::exchange(charts_, {}));
  hint_->setText("This input has no steps to plot.\n" + counts.join(" · "));
  hint_->show();
}

void ProbePlot::redraw() {
  if (isVisible() && std::exchange(stale_, false)) {
    if (auto wanted = wantedCharts(); wanted != charted_) {
      makeCharts(std::move(wanted));
    }
    // A run that has an end of its own stays in sight from its start.
    const Scene& scene = *session_->scene();
    const bool whole = scene.model->hasOwnEnd() && history_.lastTime() > window_;
    double length = whole ? roundUpToStep(history_.lastTime()) : axisLength(history_, window_);
    if (const double end = scene.model->endTime().value_or(0); end > 0) {
      length = std::max(end, history_.lastTime());
    }
    for (CurveChart* chart : charts_) {
      chart->draw(history_, {std::max(0.0, history_.lastTime() - length), length, scene.solver->timeUnit});
    }
  }
}

void ProbePlot::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) {
    for (CurveChart* chart : charts_) {
      chart->restyle();
    }
  }
  QWidget::changeEvent(event);
}

bool ProbePlot::eventFilter(QObject* /*watched*/, QEvent* event) {
  stale_ = stale_ || event->type() == QEvent::Resize;
  return false;
}

}  // namespace fluxarium::gui
