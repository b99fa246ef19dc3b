#include "gui/plots/chart_legend.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr double kGap = 12;
constexpr double kSpace = 5;

}  // namespace

ChartLegend::ChartLegend(const Chart& chart, const ChartStyle& style, double width, int mostRows)
    : style_{&style}, width_{width} {
  const bool isOne = std::ranges::count(chart.graph.curves, Curve::Kind::Present, &Curve::kind) == 1;
  list(chart, true);
  std::size_t placed = place(mostRows);
  if (placed < entries_.size() && !isOne && !style.isPaper) {
    list(chart, false);
    placed = place(mostRows);
  }
  if (placed == entries_.size()) {
    return;
  }
  const double room = QFontMetricsF{style.font}.horizontalAdvance("+88");
  while (placed > 2 && entries_[placed - 1].at.x() + entries_[placed - 1].width + kSpace + room > width) {
    --placed;
  }
  const auto more = std::count_if(entries_.begin() + static_cast<std::ptrdiff_t>(placed), entries_.end(),
                                  [](const Entry& entry) { return entry.curve != nullptr; });
  entries_.resize(placed);
  const QPointF after = entries_.back().at + QPointF{entries_.back().width + kSpace, 0};
  if (more > 0 && after.x() + room <= width) {
    entries_.push_back({.name = QStringLiteral("+%1").arg(more), .at = after});
  }
}

double ChartLegend::rowHeight(const ChartStyle& style) {
  return std::ceil(QFontMetricsF{style.font}.height()) + 1;
}

void ChartLegend::add(const Chart& chart, const Curve* curve, QString name, const QString& value, bool startsGroup) {
  const QFontMetricsF metrics{style_->font};
  const double swatch = curve != nullptr ? style_->swatchWidth(*curve) + kSpace : 0;
  // A value changes many times a second, and must not shake its neighbours.
  const double usual = metrics.horizontalAdvance(chart.graph.measure.unit.empty() ? "-8888" : "-888.8 m") +
                       metrics.horizontalAdvance(toQt(chart.graph.measure.unit));
  const double held = style_->isPaper || chart.graph.isOfGroup ? 0 : usual;
  const double valueWidth = value.isEmpty() ? 0 : std::max(held, metrics.horizontalAdvance(value));
  const double space = name.isEmpty() || value.isEmpty() ? 0 : kSpace;
  name = metrics.elidedText(name, Qt::ElideRight, width_ - swatch - valueWidth - space);
  entries_.push_back({curve, name, value, swatch + metrics.horizontalAdvance(name) + space + valueWidth, startsGroup});
}

void ChartLegend::list(const Chart& chart, bool withValues) {
  const std::vector<Curve>& curves = chart.graph.curves;
  const QString quantity = toQt(chart.graph.measure.name);
  // "free voxels" needs no "free" beside it, nor "Oil rate" its mnemonic.
  const bool isOne = std::ranges::count(curves, Curve::Kind::Present, &Curve::kind) == 1;
  const bool byQuantity = isOne && (chart.graph.isOfGroup || quantity.startsWith(curves.front().name));
  entries_.clear();
  if (!style_->isPaper && byQuantity) {
    add(chart, &curves.front(), quantity, {}, true);
  } else if (!style_->isPaper) {
    add(chart, nullptr, quantity, {}, true);
  }
  for (const Curve& curve : curves) {
    const QString value = withValues ? curve.headline : QString{};
    if (style_->isPaper) {
      add(chart, &curve, curve.fullName(), value, true);
    } else if (curve.kind == Curve::Kind::Present && !byQuantity) {
      add(chart, &curve, curve.name, value, true);
    } else if (!value.isEmpty()) {
      add(chart, curve.kind == Curve::Kind::Present ? nullptr : &curve, {}, value, curve.kind == Curve::Kind::Present);
    }
  }
  if (!chart.note.isEmpty()) {
    add(chart, nullptr, chart.note, {}, true);
  }
}

std::size_t ChartLegend::place(int mostRows) {
  rows_ = 1;
  double x = 0;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    // Numbers that are to be compared stay on one row, if they fit there.
    double together = entries_[index].width;
    for (std::size_t next = index + 1; next < entries_.size() && !entries_[next].startsGroup; ++next) {
      together += kGap + entries_[next].width;
    }
    const bool wouldPart = entries_[index].startsGroup && x + together > width_ && rows_ < mostRows;
    if (x > 0 && (wouldPart || x + entries_[index].width > width_)) {
      if (rows_ == mostRows) {
        return index;
      }
      ++rows_;
      x = 0;
    }
    entries_[index].at = {x, (rows_ - 1) * rowHeight(*style_)};
    x += entries_[index].width + kGap;
  }
  return entries_.size();
}

void ChartLegend::paint(QPainter& painter, QPointF corner) const {
  const QFontMetricsF metrics{style_->font};
  painter.setFont(style_->font);
  for (const Entry& entry : entries_) {
    QPointF at = corner + entry.at;
    if (entry.curve != nullptr) {
      style_->drawSwatch(painter, *entry.curve, at + QPointF{0, metrics.height() / 2});
      at.rx() += style_->swatchWidth(*entry.curve) + kSpace;
    }
    at.ry() += metrics.ascent();
    if (!entry.name.isEmpty()) {
      painter.setPen(entry.curve != nullptr ? style_->text : style_->quiet);
      painter.drawText(at, entry.name);
      at.rx() += metrics.horizontalAdvance(entry.name) + kSpace;
    }
    const bool isEarlier = entry.curve != nullptr && entry.curve->kind == Curve::Kind::Earlier;
    painter.setPen(isEarlier ? style_->quiet : style_->text);
    painter.drawText(at, entry.value);
  }
}

}  // namespace fluxarium::gui
