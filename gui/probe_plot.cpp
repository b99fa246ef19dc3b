#include "gui/probe_plot.h"

#include <QBoxLayout>
#include <QChartView>
#include <QGraphicsLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineSeries>
#include <QLocale>
#include <QValueAxis>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "compute/scene/units.h"
#include "gui/flat_style.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kRedrawInterval{80};
constexpr double kSecondsOfPlayback = 10;
constexpr double kSpansInWindow = 4096;
/// Readings below this are the numerical precursor of a wave, and have no prefix to be shown with.
constexpr double kLeastTop = 1e-12;

QString labelFormat(const DisplayUnit& unit) {
  return "%.9g " + toQt(unit.symbol).toHtmlEscaped();
}

}  // namespace

/// The columns that share one unit, under a line that names them.
class ProbePlot::Chart : public QWidget {
public:
  Chart(const std::vector<Column>& columns, const std::vector<std::size_t>& chosen)
      : unit_{columns.at(chosen.front()).unit} {
    view_->setChart(chart_);
    view_->setRenderHint(QPainter::Antialiasing);
    view_->setFrameShape(QFrame::NoFrame);
    view_->setFocusPolicy(Qt::NoFocus);
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view_->setInteractive(false);
    chart_->legend()->hide();
    chart_->setMargins({});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->setBackgroundVisible(false);
    // Without this, Qt Charts passes label formats through Latin-1 and garbles "µs".
    chart_->setLocalizeNumbers(true);
    chart_->setLocale(QLocale::c());
    chart_->addAxis(time_, Qt::AlignBottom);
    chart_->addAxis(value_, Qt::AlignLeft);
    time_->setTickType(QValueAxis::TicksDynamic);
    time_->setTickInterval(1);
    value_->setTickCount(3);
    for (const std::size_t index : chosen) {
      auto* series = new QLineSeries;
      series->setName(toQt(columns[index].name));
      chart_->addSeries(series);
      series->attachAxis(time_);
      series->attachAxis(value_);
      curves_.push_back({index, toQt(columns[index].quantity), series});
    }
    legend_->setTextFormat(Qt::RichText);
    legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* header = new QHBoxLayout;
    header->setContentsMargins(12, 8, 12, 0);
    header->setSpacing(14);
    header->addWidget(makeHeading("Probes"));
    header->addWidget(legend_, 1);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(header);
    layout->addWidget(view_, 1);
    restyle();
  }

  void restyle() {
    const QPalette colors = QGuiApplication::palette();
    view_->setBackgroundBrush(colors.alternateBase());
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    for (QValueAxis* axis : {time_, value_}) {
      axis->setLabelsFont(small);
      axis->setLabelsBrush(colors.placeholderText());
      axis->setGridLinePen(QPen{withAlpha(colors.mid().color(), 0.7F), 0});
      axis->setLineVisible(false);
      axis->setTruncateLabels(false);
    }
    entries_.clear();
    for (const Curve& curve : curves_) {
      const QColor color = curveColor(static_cast<int>(curve.column));
      curve.series->setPen(QPen{color, 0});  // Wider pens take the rasteriser many times as long.
      entries_ << QStringLiteral("<span style='color:%1'>●</span> %2 <span style='color:%3'>%4</span>")
                      .arg(color.name(), curve.series->name().toHtmlEscaped(), colors.placeholderText().color().name(),
                           curve.quantity.toHtmlEscaped());
    }
    legend_->setToolTip(entries_.join("<br>"));
    fitLegend();
  }

  /// Names as many curves as there is room for. The tooltip has them all.
  void fitLegend() {
    const QString gap = QString{"&nbsp;"}.repeated(4);
    const auto widthOf = [this](const QString& text) { return legend_->fontMetrics().horizontalAdvance(text); };
    int room = legend_->width();
    qsizetype count = 0;
    for (const Curve& curve : curves_) {
      room -= widthOf("● " + curve.series->name() + " " + curve.quantity + "    ");
      if (count > 0 && room < (&curve == &curves_.back() ? 0 : widthOf("+888 more"))) {
        break;
      }
      ++count;
    }
    const qsizetype more = entries_.size() - count;
    legend_->setText(entries_.first(count).join(gap) + (more > 0 ? gap + QStringLiteral("+%1 more").arg(more) : ""));
  }

  void draw(const SeriesHistory& history, double window) {
    // A fixed plot area, or it would shift with the width of each label.
    const int left = fontMetrics().horizontalAdvance("-500 m" + toQt(unit_)) + 16;
    const QRectF area = QRectF{view_->rect()}.adjusted(left, 12, -28, -fontMetrics().height() - 12);
    if (!area.isValid()) {
      return;
    }
    chart_->setPlotArea(area);
    fitLegend();

    const double from = std::max(0.0, history.lastTime() - window);
    std::vector<std::vector<glm::dvec2>> lines;
    lines.reserve(curves_.size());
    for (const Curve& curve : curves_) {
      lines.push_back(history.curve(curve.column, from, window / area.width()));
    }
    followValues(lines);

    const double top = top_ > 0 ? top_ : 1;
    const DisplayUnit valueUnit = displayUnitFor(top, unit_);
    value_->setLabelFormat(labelFormat(valueUnit));
    value_->setRange(hasSign_ || top_ == 0 ? -top / valueUnit.inSi : 0, top / valueUnit.inSi);
    const DisplayUnit timeUnit = displayUnitFor(window / 2, "s");
    showTimes(from, window, timeUnit, area.width());
    for (std::size_t i = 0; i < curves_.size(); ++i) {
      QList<QPointF> points;
      points.reserve(static_cast<qsizetype>(lines[i].size()));
      for (const glm::dvec2 point : lines[i]) {
        points.append({point.x / timeUnit.inSi, point.y / valueUnit.inSi});
      }
      curves_[i].series->replace(points);
    }
  }

private:
  struct Curve {
    std::size_t column;
    QString quantity;
    QLineSeries* series;
  };

  /// The axis grows at once, and shrinks only when the curves would be lost on it.
  void followValues(const std::vector<std::vector<glm::dvec2>>& lines) {
    double peak = 0;
    for (const auto& line : lines) {
      for (const glm::dvec2 point : line) {
        peak = std::max(peak, std::abs(point.y));
        hasSign_ = hasSign_ || point.y < 0;
      }
    }
    if (peak > kLeastTop && (peak > top_ || peak < top_ / 4)) {
      top_ = roundUpToStep(peak);
    }
  }

  void showTimes(double from, double window, const DisplayUnit& unit, double pixels) {
    const double across = window / unit.inSi;
    const double interval = roundUpToStep(across / std::max(2.0, pixels / 110));
    // Old ticks over a new range, or the reverse, could be millions of labels: the coarser interval bridges the change.
    time_->setTickInterval(std::max(interval, time_->tickInterval()));
    time_->setRange(from / unit.inSi, from / unit.inSi + across);
    time_->setTickInterval(interval);
    time_->setLabelFormat(labelFormat(unit));
  }

  std::string unit_;
  QLabel* legend_ = new QLabel;
  QChart* chart_ = new QChart;
  QChartView* view_ = new QChartView;
  QValueAxis* time_ = new QValueAxis;
  QValueAxis* value_ = new QValueAxis;
  std::vector<Curve> curves_;
  QStringList entries_;  ///< Of the legend, as rich text.
  double top_ = 0;
  bool hasSign_ = false;
};

ProbePlot::ProbePlot(const Session& session)
    : session_{&session},
      row_{new QHBoxLayout{this}},
      hint_{makeQuietLabel("This scene has no probes. Add a [[probe]] table to its file to plot a reading here.")} {
  setBackgroundRole(QPalette::AlternateBase);
  setAutoFillBackground(true);
  setMinimumHeight(110);
  hint_->setObjectName("noProbes");
  hint_->setAlignment(Qt::AlignCenter);
  hint_->setWordWrap(true);
  hint_->hide();
  row_->setContentsMargins({});
  row_->setSpacing(0);
  row_->addWidget(hint_);
  connect(&session, &Session::started, this, &ProbePlot::restart);
  connect(&session, &Session::retuned, this, [this](const std::vector<Column>& columns) {
    if (columns != columns_) {
      restart(columns);
    }
  });
  connect(&session, &Session::sampled, this, &ProbePlot::append);
  connect(&session, &Session::changed, this, &ProbePlot::followSpeed);
  connect(&timer_, &QTimer::timeout, this, &ProbePlot::redraw);
  timer_.start(kRedrawInterval);
}

void ProbePlot::restart(const std::vector<Column>& columns) {
  columns_ = columns;
  history_ = SeriesHistory{columns.size()};
  qDeleteAll(std::exchange(charts_, {}));
  std::map<std::string, std::vector<std::size_t>> byUnit;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    byUnit[columns[i].unit].push_back(i);
  }
  for (const auto& [unit, chosen] : byUnit) {
    charts_.push_back(new Chart{columns, chosen});
    row_->addWidget(charts_.back(), 1);
    charts_.back()->show();
  }
  hint_->setVisible(columns.empty());
  row_->activate();
  stale_ = true;
  redraw();
}

void ProbePlot::append(const Samples& samples) {
  followSpeed();
  history_.append(samples, window_ / kSpansInWindow);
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
  if (outOfReach_ || std::isinf(session_->speed())) {
    // The measured speed wavers, so the window follows it only when it is far out.
    const bool farOut = measured > 0 && (measured > 2 * window_ || measured < window_ / 4);
    window = session_->isRunning() && farOut ? roundUpToStep(measured) : window_;
  }
  stale_ = std::exchange(window_, window) != window || stale_;
}

void ProbePlot::redraw() {
  if (isVisible() && std::exchange(stale_, false)) {
    for (Chart* chart : charts_) {
      chart->draw(history_, window_);
    }
  }
}

void ProbePlot::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) {
    for (Chart* chart : charts_) {
      chart->restyle();
    }
  }
  QWidget::changeEvent(event);
}

void ProbePlot::resizeEvent(QResizeEvent* /*event*/) {
  stale_ = true;
}

}  // namespace fluxarium::gui
