#pragma once

#include <span>

#include "render/colormap.h"
#include "render/marks/sheet.h"

namespace fluxarium::render {

/// Paints the scene's geometry on a clear sheet, in ink that stands out from `ground`, the colour of no field.
void paintOutlines(QPainter& painter, const Sheet& sheet, std::span<const Outline> outlines, Rgb ground);

}  // namespace fluxarium::render
