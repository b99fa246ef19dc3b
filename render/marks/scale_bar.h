#pragma once

#include "render/marks/sheet.h"

namespace fluxarium::render {

struct ScaleBar {
  double pixels = 0;
  std::string label;  ///< A round length, and in 3-D where it holds.

  bool operator==(const ScaleBar&) const = default;
};

ScaleBar flatScaleBar(const Sheet& sheet);
/// Perspective gives each depth its own scale. This is that of the sensor that `camera` chases, or else of the scene's
/// centre if that is in sight, or else of the point that the camera turns about.
ScaleBar spaceScaleBar(const Sheet& sheet, const Frame& frame, const OrbitCamera& camera);

/// With its label, at the right end of `row`.
QRectF scaleBarBounds(const Sheet& sheet, const ScaleBar& bar, const QRectF& row);
void paintScaleBar(QPainter& painter, const Sheet& sheet, const ScaleBar& bar, const QRectF& row);

}  // namespace fluxarium::render
