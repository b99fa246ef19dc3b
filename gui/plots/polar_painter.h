#pragma once

#include <QRectF>

#include "gui/plots/chart_style.h"

namespace fluxarium::gui {

/// Gives a polar chart its axes: a whole turn, and the decibels below its peak that are worth seeing.
void fitPolar(Chart& chart);

/// Draws its rings, spokes and curves in the middle of `room`.
void paintPolar(QPainter& painter, const Chart& chart, const ChartStyle& style, const QRectF& room);

}  // namespace fluxarium::gui
