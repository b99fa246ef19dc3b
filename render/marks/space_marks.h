#pragma once

#include "render/marks/scale_bar.h"

namespace fluxarium::render {

/// What is written at the bottom right of a 3-D picture.
struct Footnote {
  std::string pitch;                 ///< Of the grid, with its unit.
  std::vector<std::string> remarks;  ///< Without these the picture would mislead, so even a small one has them.
  std::optional<ScaleBar> bar;

  bool operator==(const Footnote&) const = default;
};

Footnote footnoteOf(const Frame& frame, double gridPitch);

/// The furniture of a 3-D picture: where there is room, the title, the triad of axes and the footnote. The
/// scene may reach under it, so it also veils the places of the time and, if there is one, the legend.
void paintSpaceMarks(QPainter& painter, const Sheet& sheet, const Perspective& perspective, const std::string& title,
                     const Footnote& footnote, bool hasLegend);

/// The markers that are ahead, as they would be if the picture were flat and `sheet` its sheet.
std::vector<Outline> flatten(const std::vector<Marker>& markers, const Sheet& sheet, const Perspective& perspective);

}  // namespace fluxarium::render
