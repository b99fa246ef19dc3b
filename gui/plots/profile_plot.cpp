#include "gui/plots/profile_plot.h"

#include <QStringList>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

#include "compute/run/cell_layer.h"
#include "gui/text.h"

namespace fluxarium::gui {

Plot profilePlotOf(const Frame& frame) {
  const Profile& profile = *frame.profile;
  const std::string unit = frame.cells ? frame.cells->lengthUnit : "m";
  const glm::dvec3 stretch{1, 1, frame.cells ? frame.cells->exaggeration : 1};
  const Segment line{profile.line.from / stretch, profile.line.to / stretch};
  const double length = glm::distance(line.from, line.to);
  if (!(length > 0) || profile.values.size() < 2) {
    return {};
  }
  Samples samples{.values = profile.values};
  for (std::size_t index = 0; index < profile.values.size(); ++index) {
    samples.times.push_back(length * (static_cast<double>(index) / static_cast<double>(profile.values.size() - 1)));
  }
  const auto placeOf = [&](glm::dvec3 point) {
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(length))), 0, 12);
    QStringList numbers;
    for (int axis = 0; axis < (frame.space ? 3 : 2); ++axis) {
      numbers << QString::number(point[axis], 'f', decimals);
    }
    return "(" + numbers.join(", ") + ")";
  };
  const bool isEmpty = std::ranges::none_of(profile.values, [](float value) { return std::isfinite(value); });
  const QString place = "A " + placeOf(line.from) + " to B " + placeOf(line.to) + ' ' + toQt(unit);
  return {.x = {{"Distance", unit, unit == "m"}, {0, length}},
          .whole = {0, length},
          .graphs = {{{profile.label, profile.unit, profile.isSi},
                      {{.store = SampleStore::of(samples), .name = toQt(profile.label)}}}},
          .note = isEmpty ? "The line meets nothing: " + place : place};
}

}  // namespace fluxarium::gui
