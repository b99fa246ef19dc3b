#pragma once

#include "render/marks/sheet.h"

namespace fluxarium::render {

/// The border of the domain and, where there is room, its axes, the title and the scale bar.
void paintAxes(QPainter& painter, const Sheet& sheet, const std::string& title);

QRectF titleBounds(const Sheet& sheet, const std::string& title);
void paintTitle(QPainter& painter, const Sheet& sheet, const std::string& title);

QRect timeBounds(const Sheet& sheet);
/// "t = 12.40 ns". It keeps its trailing zeros, so that it does not jitter as it counts. Seconds take a prefix,
/// and no other `unit` does.
std::string timeText(double time, const std::string& unit = "s");
void paintTime(QPainter& painter, const Sheet& sheet, const std::string& text);

}  // namespace fluxarium::render
