#include "gui/plots/chart_row.h"

#include <QPaintEvent>
#include <QPainter>

#include <algorithm>
#include <cmath>

#include "compute/scene/units.h"
#include "gui/flat_style.h"
#include "gui/plots/chart_legend.h"
#include "gui/plots/chart_painter.h"
#include "gui/plots/polar_painter.h"
#include "gui/plots/read_out.h"

namespace fluxarium::gui {
namespace {

constexpr int kNarrowestChart = 200;
constexpr int kNarrowestChartOfGroup = 170;
/// For all the curves of a chart together, so that a hundred probes take no longer to draw than ten.
constexpr double kMostParts = 10'000;
constexpr double kReachOfCursor = 0.05;  // of the axis

bool hasNonPositive(const Chart& chart) {
  return std::ranges::any_of(chart.lines, [](const Points& line) {
    return std::ranges::any_of(line, [](glm::dvec2 point) { return point.y <= 0; });
  });
}

}  // namespace

ChartRow::ChartRow() : style_{ChartStyle::onScreen(font())} {
  setObjectName("charts");
  setAccessibleName("Plot");
  setAccessibleDescription("+ and - zoom, the arrows pan, Shift and an arrow move the cursor, and 0 follows the run.");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setCursor(Qt::CrossCursor);
}

void ChartRow::setPlot(Plot plot) {
  if (plot.graphs.size() != plot_.graphs.size()) {
    drag_.reset();
    legendRows_ = 1;
  }
  plot_ = std::move(plot);
  const bool grouped = !plot_.graphs.empty() && plot_.graphs.front().isOfGroup;
  setMinimumWidth(static_cast<int>(plot_.graphs.size()) * (grouped ? kNarrowestChartOfGroup : kNarrowestChart));
  layOut();
}

void ChartRow::setZoom(const Zoom& zoom) {
  zoom_ = zoom;
  showZoom();
}

void ChartRow::showZoom() {
  layOut();
  emit zoomed();
}

void ChartRow::layOut() {
  const Axis x = zoom_.across(plot_);
  const auto count = static_cast<int>(plot_.graphs.size());
  const int mostRows = std::clamp(static_cast<int>(height() / ChartLegend::rowHeight(style_) / 2.6), 1, 3);
  charts_.clear();
  places_.clear();
  for (int index = 0; const Graph& graph : plot_.graphs) {
    const QRect rect{QPoint{width() * index / count, 0}, QPoint{width() * (index + 1) / count - 1, height() - 1}};
    Chart chart{graph, x, {.measure = graph.measure, .log = zoom_.logY}, {}, plot_.playhead, plot_.marks, plot_.note};
    const double pixels = std::max(rect.width() - 60, 60) * devicePixelRatio();
    chart.trace(std::min(pixels, std::max(50.0, kMostParts / static_cast<double>(graph.curves.size()))));
    chooseValues(chart);
    // It only grows, or the charts would jump whenever a value gained a digit.
    const ChartLegend legend{chart, style_, ChartPainter::legendWidth(rect.width()), mostRows};
    legendRows_ = std::min(std::max(legendRows_, legend.rows()), mostRows);
    charts_.push_back(std::move(chart));
    places_.push_back({rect});
    ++index;
  }
  for (std::size_t index = 0; index < charts_.size(); ++index) {
    places_[index].area = ChartPainter{charts_[index], style_, places_[index].rect, legendRows_}.area();
  }
  point(pointer_);
}

void ChartRow::chooseValues(Chart& chart) {
  const Measure& measure = chart.graph.measure;
  if (chart.graph.isPolar) {
    fitPolar(chart);
    return;
  }
  if (zoom_.logY && hasNonPositive(chart)) {
    chart.note = "positive values only";
  }
  if (const auto chosen = zoom_.values.find(chart.graph.key()); chosen != zoom_.values.end()) {
    chart.y.range = chosen->second;
  } else if (zoom_.logY || zoom_.range || zoom_.showsWhole || !plot_.isSteady) {
    chart.fitValues();
  } else {
    const ValueAxis fresh{measure.isSi ? displayUnitFor(1, measure.unit).inSi : 1, plot_.cutsSpikes};
    ValueAxis& axis = spans_.try_emplace(chart.graph.key(), fresh).first->second;
    std::vector<Points> lines = chart.lines;
    for (Points& line : lines) {
      std::erase_if(line, [](glm::dvec2 point) { return !std::isfinite(point.y); });
    }
    axis.follow(lines);
    chart.y.range = {axis.span().low, axis.span().high};
    chart.y.tick = axis.span().tick;
    if (axis.cutOff()) {
      chart.note = "peak " + measure.format(*axis.cutOff(), 3);
    }
  }
}

std::size_t ChartRow::chartAt(QPointF position) const {
  const auto found =
      std::ranges::find_if(places_, [&](const Place& each) { return position.x() <= each.rect.right(); });
  return std::min(static_cast<std::size_t>(found - places_.begin()), places_.size() - 1);
}

QPointF ChartRow::sharesOf(QPointF position, std::size_t chart) const {
  const QRectF area = areaOf(chart);
  return {(position.x() - area.left()) / area.width(), (area.bottom() - position.y()) / area.height()};
}

std::optional<double> ChartRow::cursorX() const {
  if (!pointer_ || charts_.empty() || drag_ || charts_[chartAt(*pointer_)].graph.isPolar) {
    return std::nullopt;
  }
  const Chart& chart = charts_[chartAt(*pointer_)];
  const double share = sharesOf(*pointer_, chartAt(*pointer_)).x();
  if (share < -kReachOfCursor / 2 || share > 1 + kReachOfCursor / 2) {
    return std::nullopt;
  }
  const double x = chart.x.at(std::clamp(share, 0.0, 1.0));
  for (const Curve& curve : chart.graph.curves) {
    if (const std::optional<glm::dvec2> sample = curve.nearest(x)) {
      const double at = chart.x.shareOf(sample->x);
      if (std::abs(at - share) < kReachOfCursor && at >= 0 && at <= 1) {
        return sample->x;
      }
    }
  }
  return x;
}

void ChartRow::point(std::optional<QPointF> position) {
  pointer_ = position;
  if (const std::optional<double> x = cursorX(); x && isVisible()) {
    if (!readOut_) {
      readOut_ = new ReadOut{window()};
    }
    // Polar charts come last.
    const auto polar = std::ranges::find_if(charts_, [](const Chart& chart) { return chart.graph.isPolar; });
    const std::size_t pointed = chartAt(*pointer_);
    const int line = qRound(placeOf({*x, 1}, charts_[pointed], areaOf(pointed)).x());
    readOut_->read({charts_.begin(), polar}, pointed, *x, mapTo(window(), QPoint{line, 0}));
  } else if (readOut_) {
    readOut_->hide();
  }
  update();
}

void ChartRow::paintEvent(QPaintEvent* event) {
  QPainter painter{this};
  painter.fillRect(event->rect(), style_.ground);
  painter.setRenderHint(QPainter::Antialiasing);
  const std::optional<double> x = cursorX();
  for (std::size_t index = 0; index < charts_.size(); ++index) {
    Place& place = places_[index];
    if (!place.rect.intersects(event->rect())) {
      continue;
    }
    if (place.picture.isNull()) {
      place.picture = QPixmap{place.rect.size() * devicePixelRatio()};
      place.picture.setDevicePixelRatio(devicePixelRatio());
      place.picture.fill(style_.ground);
      QPainter own{&place.picture};
      ChartPainter{charts_[index], style_, QRect{{}, place.rect.size()}, legendRows_}.paint(own);
    }
    painter.drawPixmap(place.rect.topLeft(), place.picture);
    if (x && !charts_[index].graph.isPolar) {
      paintCursor(painter, index, *x);
    }
  }
  if (const std::optional<QRectF> chosen = box()) {
    painter.setPen(QPen{style_.accent, 1});
    painter.setBrush(withAlpha(style_.accent, 0.15F));
    painter.drawRect(*chosen);
  }
  if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
    drawPanel(painter, rect(), Qt::transparent, style_.accent);
  }
}

void ChartRow::paintCursor(QPainter& painter, std::size_t index, double x) const {
  const Chart& chart = charts_[index];
  const QRectF area = areaOf(index);
  const double at = placeOf({x, 1}, chart, area).x();
  painter.setPen(QPen{style_.quiet, 1});
  painter.drawLine(QLineF{at, area.top(), at, area.bottom()});
  painter.setPen(QPen{style_.ground, 1});
  for (const Curve& curve : chart.graph.curves) {
    const QPointF place = placeOf(pointRead(curve, chart.x, x), chart, area);
    if (place.y() >= area.top() - 1 && place.y() <= area.bottom() + 1) {
      painter.setBrush(style_.colorOf(curve));
      painter.drawEllipse(place, 3.5, 3.5);
    }
  }
}

}  // namespace fluxarium::gui
