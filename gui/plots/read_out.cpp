#include "gui/plots/read_out.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

#include "gui/flat_style.h"

namespace fluxarium::gui {
namespace {

constexpr std::size_t kMostRows = 20;
constexpr int kPadding = 8;
constexpr int kSwatch = 26;
constexpr int kGap = 14;
constexpr int kLongestName = 260;
constexpr double kReachOfMarker = 0.015;  // of the axis

}  // namespace

glm::dvec2 pointRead(const Curve& curve, const Axis& axis, double x) {
  if (curve.kind != Curve::Kind::Measured) {
    return {x, curve.valueAt(x)};
  }
  const std::optional<glm::dvec2> point = curve.nearest(x);
  const bool isNear = point && std::abs(axis.shareOf(point->x) - axis.shareOf(x)) < kReachOfMarker;
  return isNear ? *point : glm::dvec2{x, std::numeric_limits<double>::quiet_NaN()};
}

ReadOut::ReadOut(QWidget* window) : QWidget{window} {
  setObjectName("readOut");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  hide();
}

void ReadOut::read(std::span<const Chart> charts, std::size_t pointed, double x, QPoint foot) {
  std::size_t count = 0;
  for (const Chart& chart : charts) {
    count += chart.graph.curves.size();
  }
  const Axis& axis = charts[pointed].x;
  const QFontMetrics metrics = fontMetrics();
  rows_ = {{.name = axis.measure.format(x, axis.digits()), .peak = "peak in view"}};
  for (const Chart& chart : count > kMostRows / 2 ? charts.subspan(pointed, 1) : charts) {
    for (const Curve& curve : std::span{chart.graph.curves}.first(std::min(chart.graph.curves.size(), kMostRows))) {
      const int digits = std::min(chart.y.digits() + (chart.graph.isOfGroup ? 1 : 0), 7);
      rows_.push_back({curve, metrics.elidedText(curve.fullName(), Qt::ElideRight, kLongestName),
                       chart.y.measure.format(pointRead(curve, axis, x).y, digits),
                       chart.y.measure.format(curve.peakWithin(axis.range), digits)});
    }
  }
  int names = 0;
  int values = metrics.horizontalAdvance("-888.8 mV/m");
  int peaks = 0;
  QStringList lines;
  for (const Row& row : rows_) {
    names = std::max(names, metrics.horizontalAdvance(row.name));
    values = std::max(values, metrics.horizontalAdvance(row.value));
    peaks = std::max(peaks, metrics.horizontalAdvance(row.peak));
    lines << (lines.empty() ? row.name : row.name + ": " + row.value + "; peak " + row.peak);
  }
  setAccessibleName(lines.join('\n'));
  valueEnd_ = kPadding + kSwatch + names + kGap + values;
  const QSize card{valueEnd_ + kGap + peaks + kPadding,
                   static_cast<int>(rows_.size()) * (metrics.height() + 2) + 2 * kPadding - 2};
  // Over the panel, where it hides no curve; or beside the cursor, if there is no room there.
  QPoint corner = foot - QPoint{card.width() / 2, card.height()};
  if (corner.y() < 0) {
    const bool fitsRight = foot.x() + kGap + card.width() <= parentWidget()->width();
    corner = foot + QPoint{fitsRight ? kGap : -kGap - card.width(), 3 * metrics.height()};
  }
  const int left = std::max(0, std::min(corner.x(), parentWidget()->width() - card.width()));
  setGeometry({{left, std::max(0, corner.y())}, card});
  raise();
  show();
  update();
}

void ReadOut::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  painter.setRenderHint(QPainter::Antialiasing);
  const ChartStyle look = ChartStyle::onScreen(font());
  drawPanel(painter, rect(), palette().toolTipBase().color(), palette().mid().color());
  QRect line{kPadding, kPadding, width() - 2 * kPadding, fontMetrics().height()};
  for (const Row& row : rows_) {
    if (row.curve.store) {
      look.drawSwatch(painter, row.curve, {kPadding + 10 - look.swatchWidth(row.curve) / 2, QRectF{line}.center().y()});
    }
    painter.setPen(look.text);
    painter.drawText(line.adjusted(row.curve.store ? kSwatch : 0, 0, 0, 0), Qt::AlignLeft, row.name);
    painter.drawText(QRect{0, line.top(), valueEnd_, line.height()}, Qt::AlignRight, row.value);
    painter.setPen(look.quiet);
    painter.drawText(line, Qt::AlignRight, row.peak);
    line.translate(0, line.height() + 2);
  }
}

}  // namespace fluxarium::gui
