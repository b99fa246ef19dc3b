#include "gui/plots/curve_chart.h"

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
#include <utility>

#include "compute/scene/units.h"
#include "gui/flat_style.h"
#include "gui/plots/series_history.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kNarrowestChart = 220;
constexpr int kNarrowestChartOfGroup = 170;

QString labelFormat(const DisplayUnit& unit) {
  return "%.9g " + toQt(withSuperscripts(unit.symbol)).toHtmlEscaped();
}

/// Plain numbers take no prefix elsewhere, but an axis has no room for all the zeros of a count.
DisplayUnit axisUnitFor(double reach, const std::string& unit) {
  if (!unit.empty() || reach < 1e4) {
    return displayUnitFor(reach, unit);
  }
  return reach < 1e6 ? DisplayUnit{"k", 1e3} : DisplayUnit{"M", 1e6};
}

/// For a unit that takes no prefix. An M beside "Mscf" would be a thousand to some readers and a million to others.
DisplayUnit powerOfTenFor(double reach) {
  if (reach >= 1e9) {
    return {"10⁹ ", 1e9};
  }
  return reach >= 1e6 ? DisplayUnit{"10⁶ ", 1e6} : DisplayUnit{};
}

void showRange(QValueAxis& axis, double low, double high, double tickInterval, const DisplayUnit& unit) {
  // Old ticks over a new range, or the reverse, could be millions of labels: the coarser interval bridges the change.
  axis.setTickInterval(std::max(tickInterval / unit.inSi, axis.tickInterval()));
  // Rounding must not put the tick at either end out of range.
  const double slack = 1e-9 * tickInterval;
  axis.setRange((low == 0 ? 0 : low - slack) / unit.inSi, (high + slack) / unit.inSi);
  axis.setTickInterval(tickInterval / unit.inSi);
  axis.setLabelFormat(labelFormat(unit));
}

}  // namespace

CurveChart::CurveChart(const std::vector<Column>& columns, const std::vector<std::size_t>& chosen, int firstColor)
    : first_{columns.at(chosen.front())},
      firstColor_{firstColor},
      legend_{new QLabel},
      peak_{makeQuietLabel()},
      chart_{new QChart},
      view_{new QChartView},
      time_{new QValueAxis},
      value_{new QValueAxis},
      ownUnit_{toQt(withSuperscripts(first_.unit))},
      span_{first_.isSi ? displayUnitFor(1, first_.unit).inSi : 1, first_.group.empty()} {
  makeChart();
  setMinimumWidth(first_.group.empty() ? kNarrowestChart : kNarrowestChartOfGroup);
  for (const std::size_t index : chosen) {
    auto* series = new QLineSeries;
    series->setName(toQt(columns[index].name));
    chart_->addSeries(series);
    series->attachAxis(time_);
    series->attachAxis(value_);
    curves_.push_back({index, toQt(columns[index].quantity), series});
  }
  auto* layout = new QVBoxLayout{this};
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(makeHeader(chosen.size() == columns.size()));
  if (!first_.group.empty()) {
    latest_ = new QLabel;
    latest_->setObjectName("latest");
    latest_->setToolTip("The latest value");
    latest_->setContentsMargins(12 + fontMetrics().horizontalAdvance("● "), 0, 0, 0);
    latest_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout->addWidget(latest_);
  }
  layout->addWidget(view_, 1);
  restyle();
}

void CurveChart::makeChart() {
  view_->setChart(chart_);
  view_->setRenderHint(QPainter::Antialiasing);
  view_->setFrameShape(QFrame::NoFrame);
  view_->setFocusPolicy(Qt::NoFocus);
  view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  view_->setInteractive(false);
  // Left to itself, each chart presents the whole window at once when it changes, which costs the view a frame.
  view_->setViewportUpdateMode(QGraphicsView::NoViewportUpdate);
  connect(view_->scene(), &QGraphicsScene::changed, view_->viewport(), qOverload<>(&QWidget::update),
          Qt::QueuedConnection);
  chart_->legend()->hide();
  chart_->setMargins({});
  chart_->layout()->setContentsMargins(0, 0, 0, 0);
  chart_->setBackgroundVisible(false);
  // Without this, Qt Charts passes label formats through Latin-1 and garbles "µs".
  chart_->setLocalizeNumbers(true);
  chart_->setLocale(QLocale::c());
  chart_->addAxis(time_, Qt::AlignBottom);
  chart_->addAxis(value_, Qt::AlignLeft);
  for (QValueAxis* axis : {time_, value_}) {
    axis->setTickType(QValueAxis::TicksDynamic);
    axis->setTickInterval(1);
  }
}

QLayout* CurveChart::makeHeader(bool hasAllColumns) {
  legend_->setTextFormat(Qt::RichText);
  legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* header = new QHBoxLayout;
  header->setContentsMargins(12, 8, first_.group.empty() ? 12 : 0, 0);
  header->setSpacing(12);
  header->addWidget(legend_, 1);
  header->addWidget(peak_);
  peak_->setObjectName("peak");
  peak_->setToolTip("A narrow spike goes beyond the axis, which would otherwise flatten the rest.");
  peak_->hide();
  if (!first_.group.empty()) {
    return header;
  }
  const Curve& first = curves_.front();
  if (std::ranges::all_of(curves_, [&](const Curve& curve) { return curve.quantity == first.quantity; })) {
    header->insertWidget(0, makeQuietLabel(first.quantity));
    // "free voxels" needs no "free" beside it.
    if (curves_.size() == 1 && first.quantity.startsWith(first.series->name() + ' ')) {
      legend_->hide();
      header->insertStretch(1);
    }
    std::ranges::for_each(curves_, [](Curve& curve) { curve.quantity.clear(); });
  }
  if (hasAllColumns) {
    header->insertWidget(0, makeHeading("Probes"));
  }
  return header;
}

void CurveChart::restyle() {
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
  const bool grouped = !first_.group.empty();
  QStringList tips;
  for (const Curve& curve : curves_) {
    const QColor color = curveColor(firstColor_ + static_cast<int>(entries_.size()));
    // Wider pens take the rasteriser many times as long, which only a curve of few points can afford.
    curve.series->setPen(QPen{color, grouped ? 1.5 : 0});
    const auto entry = [&](const QString& main, const QString& aside) {
      return QStringLiteral("<span style='color:%1'>●</span> %2 <span style='color:%3'>%4</span>")
          .arg(color.name(), main.toHtmlEscaped(), colors.placeholderText().color().name(), aside.toHtmlEscaped());
    };
    const QString unit = first_.isSi ? QString{} : " " + ownUnit_;
    tips << entry(curve.series->name(), curve.quantity + unit);
    entries_ << (grouped ? entry(curve.quantity, unit) : tips.back());
  }
  legend_->setToolTip(tips.join("<br>"));
  fitLegend();
}

void CurveChart::fitLegend() {
  const QString gap = QString{"&nbsp;"}.repeated(2);
  const auto widthOf = [this](const QString& text) { return legend_->fontMetrics().horizontalAdvance(text); };
  int room = legend_->width();
  qsizetype count = 0;
  for (const Curve& curve : curves_) {
    room -= widthOf("● " + curve.series->name() + " " + curve.quantity + "  ");
    if (count > 0 && room < (&curve == &curves_.back() ? 0 : widthOf("+88"))) {
      break;
    }
    ++count;
  }
  const qsizetype more = entries_.size() - count;
  legend_->setText(entries_.first(count).join(gap) + (more > 0 ? gap + QStringLiteral("+%1").arg(more) : ""));
  if (!first_.group.empty()) {
    setMinimumWidth(std::max(kNarrowestChartOfGroup, widthOf("● " + curves_.front().quantity + " " + ownUnit_) + 20));
  }
}

double CurveChart::showValueAxis() {
  const auto [low, high, tick] = span_.span();
  const double reach = std::max(high, -low);
  DisplayUnit unit = first_.isSi ? axisUnitFor(reach, first_.unit) : powerOfTenFor(reach);
  if (!first_.isSi) {
    const QString heading = toQt(std::exchange(unit.symbol, {}) + withSuperscripts(first_.unit));
    if (std::exchange(ownUnit_, heading) != heading) {
      restyle();
    }
  }
  showRange(*value_, low, high, tick, unit);
  return unit.inSi;
}

void CurveChart::draw(const SeriesHistory& history, const TimeAxis& time) {
  // A fixed plot area, or it would shift with the width of each label.
  const int left = fontMetrics().horizontalAdvance(first_.isSi ? "-500 m" + toQt(first_.unit) : "500000") + 16;
  const QRectF area =
      QRectF{view_->rect()}.adjusted(left, latest_ != nullptr ? 9 : 12, -28, -fontMetrics().height() - 12);
  if (!area.isValid()) {
    return;
  }
  chart_->setPlotArea(area);
  fitLegend();

  std::vector<std::vector<glm::dvec2>> lines;
  lines.reserve(curves_.size());
  for (const Curve& curve : curves_) {
    lines.push_back(history.curve(curve.column, time.from, time.length / area.width()));
  }
  span_.follow(lines);
  const std::string peak = formatQuantity(span_.cutOff().value_or(0), first_.isSi ? first_.unit : "", 3);
  peak_->setText("peak " + toQt(withSuperscripts(peak)));
  peak_->setVisible(span_.cutOff().has_value());

  const double valueUnit = showValueAxis();
  if (latest_ != nullptr) {
    const double value = history.latest(curves_.front().column) / (first_.isSi ? 1 : valueUnit);
    latest_->setText(std::isfinite(value) ? toQt(formatQuantity(value, first_.isSi ? first_.unit : "", 5)) : "–");
  }
  const bool inSeconds = time.unit == "s";
  const DisplayUnit timeUnit =
      inSeconds ? displayUnitFor(time.length / 2, "s") : DisplayUnit{std::string{time.unit}, unitInSi(time.unit)};
  const double tick = time.length / std::max(2.0, area.width() / 110);
  // An axis that ends with the run has no round length, and must still hold a second label.
  const double round = timeUnit.inSi * roundUpToStep(tick / timeUnit.inSi);
  showRange(*time_, time.from, time.from + time.length, round > time.length ? round / 2 : round, timeUnit);
  for (std::size_t i = 0; i < curves_.size(); ++i) {
    QList<QPointF> points;
    points.reserve(static_cast<qsizetype>(lines[i].size()));
    for (const glm::dvec2 point : lines[i]) {
      points.append({point.x / timeUnit.inSi, point.y / valueUnit});
    }
    curves_[i].series->setPointsVisible(points.size() == 1);
    curves_[i].series->replace(points);
  }
}

}  // namespace fluxarium::gui
