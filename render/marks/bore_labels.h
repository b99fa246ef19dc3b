#pragma once

#include <span>

#include "compute/run/cell_layer.h"
#include "render/marks/sheet.h"

namespace fluxarium::render {

struct BoreLabel {
  std::string name;
  Bore::Style style = Bore::Style::Outflow;
  bool idle = false;
  QPointF head;
  QRectF plate;  ///< Empty if there is no room for the name.

  bool operator==(const BoreLabel&) const = default;
};

/// For the bores whose heads are in the picture. No plate covers another, or a head.
std::vector<BoreLabel> placeBoreLabels(const Sheet& sheet, const Perspective& perspective, std::span<const Bore> bores);

QRect boreLabelBounds(const Sheet& sheet, const std::vector<BoreLabel>& labels);
/// A head points the way of the flow, and is hollow where there is none.
void paintBoreLabels(QPainter& painter, const Sheet& sheet, const std::vector<BoreLabel>& labels);

}  // namespace fluxarium::render
