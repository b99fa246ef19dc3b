#include "compute/reservoir/view/lines.h"

#include <algorithm>

namespace fluxarium::reservoir::view {
namespace {

using Style = Bore::Style;

Style styleWhenOpen(const Well& well) {
  if (!well.isInjector) {
    return Style::Outflow;
  }
  return well.phase == kGas ? Style::GasInflow : Style::LiquidInflow;
}

std::string kindOf(const Well& well) {
  constexpr PerPhase<const char*> kInjectors{"water inj.", "oil inj.", "gas inj."};
  return well.isInjector ? kInjectors.at(well.phase) : "producer";
}

bool passesThrough(const Grid& grid, const Well& well, const ReservoirViewSettings& settings) {
  const auto isShown = [&](glm::ivec2 column) {
    return column.x >= settings.first.x && column.x <= settings.last.x && column.y >= settings.first.y &&
           column.y <= settings.last.y;
  };
  return isShown(well.head) || std::ranges::any_of(well.connections, [&](const Connection& connection) {
           return isShown(glm::ivec2{grid.indexOfCell(connection.cell)});
         });
}

/// The grid's axis along which a well runs at one of its connections.
int axisAt(const Grid& grid, const Well& well, std::size_t at) {
  const std::size_t other = at > 0 ? at - 1 : std::min<std::size_t>(1, well.connections.size() - 1);
  const glm::ivec3 step = grid.indexOfCell(well.connections[at].cell) - grid.indexOfCell(well.connections[other].cell);
  if (step.x == 0 && step.y == 0) {
    return 2;
  }
  return std::abs(step.x) >= std::abs(step.y) ? 0 : 1;
}

/// Leaves the path empty if there is no cell under the well.
void trace(const Grid& grid, const Layout& layout, double exaggeration, const Well& well, Bore& bore) {
  constexpr double kOpenShare = 0.6;
  const std::optional<ColumnEnds> column =
      columnEnds(grid, well.connections.empty() ? well.head : glm::ivec2{grid.indexOfCell(well.connections[0].cell)});
  if (!column) {
    return;
  }
  const Corners top = layout.cornersOfCell(column->top, exaggeration);
  const glm::dvec3 entry = centerOf(top) - 0.5 * spanOf(top, 2);
  bore.path = {glm::vec3{entry + glm::dvec3{0, 0, headHeight(layout)}}, glm::vec3{entry}};
  for (std::size_t at = 0; at < well.connections.size(); ++at) {
    const Corners corners = layout.cornersOfCell(well.connections[at].cell, exaggeration);
    const glm::dvec3 center = centerOf(corners);
    bore.path.emplace_back(center);
    if (well.connections[at].open) {
      const glm::dvec3 half = 0.5 * kOpenShare * spanOf(corners, axisAt(grid, well, at));
      bore.openings.emplace_back(center - half);
      bore.openings.emplace_back(center + half);
    }
  }
}

using Lines = std::vector<glm::vec3>;

void addLine(Lines& lines, glm::dvec3 from, glm::dvec3 to) {
  lines.emplace_back(from);
  lines.emplace_back(to);
}

void outlineColumn(const Grid& grid, const Layout& layout, double exaggeration, glm::ivec2 column, Lines& rims,
                   Lines& uprights) {
  const std::optional<ColumnEnds> ends = columnEnds(grid, column);
  if (!ends) {
    return;
  }
  const Corners top = layout.cornersOfCell(ends->top, exaggeration);
  const Corners bottom = layout.cornersOfCell(ends->bottom, exaggeration);
  std::array<bool, 4> isRim{};
  for (int side = 0; side < 4; ++side) {
    const int axis = side / 2;
    glm::ivec2 next = column;
    next[axis] += side % 2 == 0 ? -1 : 1;
    isRim.at(side) = contactAt(grid, grid.indexOfCell(ends->top), side) == Contact::None && !columnEnds(grid, next);
    if (isRim.at(side)) {
      const int from = (side % 2) << axis;
      const int to = from + (2 >> axis);
      addLine(rims, top.at(from), top.at(to));
      addLine(rims, bottom.at(from + 4), bottom.at(to + 4));
    }
  }
  for (int corner = 0; corner < 4; ++corner) {
    if (isRim.at(corner % 2) && isRim.at(2 + corner / 2)) {
      addLine(uprights, top.at(corner), bottom.at(corner + 4));
    }
  }
}

}  // namespace

double headHeight(const Layout& layout) {
  return 0.085 * std::max(layout.width(), layout.size().z);
}

void addBores(const Grid& grid, const Layout& layout, const ReservoirViewSettings& settings, const Moment& moment,
              CellLayer& layer) {
  layer.boresLabel = "Wells";
  for (std::size_t at = 0; at < moment.wells.size(); ++at) {
    const Well& well = moment.wells[at];
    if (well.status == Well::Status::Absent || !passesThrough(grid, well, settings)) {
      continue;
    }
    const bool open = well.status == Well::Status::Open && std::ranges::any_of(well.connections, &Connection::open);
    Bore bore{.name = well.name,
              .style = open ? styleWhenOpen(well) : Style::Closed,
              .idle = open && at < moment.wellReports.size() && moment.wellReports[at].control == Control::Idle};
    trace(grid, layout, layer.exaggeration, well, bore);
    if (!bore.path.empty()) {
      layer.boreKinds.emplace(bore.style, open ? kindOf(well) : "shut");
      layer.bores.push_back(std::move(bore));
    }
  }
}

std::vector<glm::vec3> outlineOf(const Grid& grid, const Layout& layout, double exaggeration) {
  Lines outline;
  Lines uprights;
  for (int j = 0; j < grid.size.y; ++j) {
    for (int i = 0; i < grid.size.x; ++i) {
      outlineColumn(grid, layout, exaggeration, {i, j}, outline, uprights);
    }
  }
  // A ragged rim has a corner at every step, and would look like a fence.
  constexpr std::size_t kMostUprights = 12;
  if (uprights.size() <= 2 * kMostUprights) {
    outline.insert(outline.end(), uprights.begin(), uprights.end());
  }
  return outline;
}

LineLayer selectionOf(const Corners& corners) {
  LineLayer selection{.style = LineLayer::Style::Selection};
  for (int corner = 0; corner < 8; ++corner) {
    for (const int bit : {1, 2, 4}) {
      if ((corner & bit) == 0) {
        addLine(selection.ends, corners.at(corner), corners.at(corner + bit));
      }
    }
  }
  return selection;
}

}  // namespace fluxarium::reservoir::view
