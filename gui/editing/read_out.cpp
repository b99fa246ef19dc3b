#include "gui/editing/read_out.h"

#include <algorithm>
#include <glm/common.hpp>

#include "compute/scene/units.h"
#include "gui/editing/draft.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr int kDigits = 4;

double largestOf(glm::dvec3 vector) {
  return std::max({vector.x, vector.y, vector.z});
}

/// "1.2 × 0.4 m"
QString listOf(glm::dvec3 lengths, int count, const char* separator, const DisplayUnit& unit) {
  QStringList numbers;
  for (int axis = 0; axis < count; ++axis) {
    const double number = lengths[axis] / unit.inSi;
    numbers << QString::number(std::abs(number) < 1e-9 ? 0 : number, 'g', kDigits);
  }
  return numbers.join(separator) + " " + toQt(unit.symbol);
}

/// Empty unless it is short, and says more than a piece's bounds do.
QString lineOf(const Parameter& parameter) {
  const QString label = toQt(parameter.declaration->label) + "  ";
  switch (parameter.declaration->kind) {
    case Kind::Number:
      return label + toQt(formatQuantityIn(parameter.value.number(), parameter.unit, parameter.shownUnit, kDigits));
    case Kind::Indices:
    case Kind::IndexRange:
      return label + toQt(toToml(parameter.value));
    default:
      return {};
  }
}

}  // namespace

QStringList readOutOf(const Trial& trial, bool inSpace, bool isNew) {
  if (!trial.piece) {
    return {};
  }
  QStringList lines;
  for (const Edit& edit : trial.alteration.edits) {
    if (const Parameter* parameter = trial.version->find(edit.key); parameter != nullptr && !isNew) {
      lines << lineOf(*parameter);
    }
  }
  lines.removeAll({});
  if (lines.isEmpty()) {
    const Box3& bounds = trial.piece->bounds;
    const int count = inSpace ? 3 : 2;
    // One unit for both, and metres for anything that a person could carry.
    const double extent = largestOf(glm::max(glm::abs(bounds.min), glm::abs(bounds.max)));
    const DisplayUnit unit = displayUnitFor(extent > 0.01 && extent < 1 ? 1 : extent, "m");
    lines << "At  " + listOf(bounds.center(), count, ", ", unit);
    if (largestOf(bounds.size()) > 0) {
      lines << "Size  " + listOf(bounds.size(), count, " × ", unit);
    }
  }
  return lines;
}

}  // namespace fluxarium::gui
