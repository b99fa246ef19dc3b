#pragma once

#include <span>

#include "render/marks/color_scale.h"
#include "render/marks/sheet.h"
#include "render/marks/ticks.h"

namespace fluxarium::render {

/// The words and numbers of a legend.
struct LegendText {
  std::vector<std::string> unitLines;  ///< {"mV/m"}, or {"dB re", "30 V/m"}.
  std::vector<Tick> ticks;             ///< Their values are places on the bar, from 0 at the bottom to 1.
};

/// Ticks are at least `leastGap` of the bar apart.
LegendText legendText(const ColorScale& scale, double leastGap);

QRect legendBounds(const Sheet& sheet);
void paintLegend(QPainter& painter, const Sheet& sheet, const ColorScale& scale, std::span<const Rgb> colors);

}  // namespace fluxarium::render
