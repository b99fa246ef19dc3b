#include "render/marks/scale_bar.h"

#include <fmt/core.h>

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "compute/run/cell_layer.h"
#include "compute/scene/units.h"
#include "render/marks/ticks.h"

namespace fluxarium::render {
namespace {

constexpr double kLongestBar = 96;
constexpr double kGap = 7;
constexpr double kTextSize = 11;

double roundLength(const Sheet& sheet, double pixelsPerUnit) {
  return roundDown(std::min(sheet.pixels(kLongestBar), sheet.stage.width() / 5) / pixelsPerUnit);
}

}  // namespace

ScaleBar flatScaleBar(const Sheet& sheet) {
  const double metres = roundLength(sheet, sheet.projection.pixelsPerMetre());
  return {std::round(metres * sheet.projection.pixelsPerMetre()), formatQuantity(metres, "m")};
}

ScaleBar spaceScaleBar(const Sheet& sheet, const Frame& frame, const OrbitCamera& camera) {
  const Perspective perspective = camera.perspective();
  const bool atSensor = camera.isChasing() && frame.space->sensor;
  const glm::dvec3 anchor = atSensor ? glm::dvec3{frame.space->sensor->worldFromCamera[3]} : camera.bounds().center();
  const std::optional<glm::dvec2> pixel = perspective.pixelFromWorld(anchor);
  double depth = perspective.distance;
  std::string place = "where the view is aimed";
  if (pixel && sheet.canvas.plotArea().contains(*pixel)) {
    depth = perspective.viewFromWorld(anchor).z;
    place = atSensor ? "at the camera" : "at the scene's centre";
  }
  const double pixelsPerUnit = perspective.focalLength / depth;
  const double length = roundLength(sheet, pixelsPerUnit);
  std::string label = formatQuantity(length, "m");
  if (frame.cells) {
    label = fmt::format("{:g} {}{}", length, frame.cells->lengthUnit,
                        frame.cells->exaggeration != 1 ? " horizontally," : "");
  }
  return {std::round(length * pixelsPerUnit), label + " " + place};
}

QRectF scaleBarBounds(const Sheet& sheet, const ScaleBar& bar, const QRectF& row) {
  const double text = widthOf(sheet.font(kTextSize), QString::fromStdString(bar.label));
  QRectF bounds = row;
  bounds.setLeft(row.right() - bar.pixels - sheet.pixels(kGap) - text);
  return bounds;
}

void paintScaleBar(QPainter& painter, const Sheet& sheet, const ScaleBar& bar, const QRectF& row) {
  const double line = sheet.hairline();
  const double y = std::round(row.center().y());
  const double left = row.right() - bar.pixels;
  const double serif = std::round(sheet.pixels(3));
  const QColor color = sheet.palette().faintText;

  painter.fillRect(QRectF{left, y, bar.pixels, line}, color);
  painter.fillRect(QRectF{left, y - serif, line, 2 * serif + line}, color);
  painter.fillRect(QRectF{row.right() - line, y - serif, line, 2 * serif + line}, color);
  painter.setFont(sheet.font(kTextSize));
  painter.setPen(color);
  writeAt(painter, {left - sheet.pixels(kGap), row.center().y()}, Qt::AlignRight | Qt::AlignVCenter,
          QString::fromStdString(bar.label));
}

}  // namespace fluxarium::render
