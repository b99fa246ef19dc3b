#include "compute/reservoir/view/transect.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "compute/run/line_points.h"

namespace fluxarium::reservoir::view {
namespace {

constexpr double kFar = std::numeric_limits<double>::infinity();

/// How far `point` is above or below a cell, or kFar if it is beside it.
double gapTo(const Corners& corners, glm::dvec3 point) {
  // Pillars may lean, so the cell's plan is taken at the point's height.
  const double middle = centerOf(corners).z;
  const double span = spanOf(corners, 2).z;
  const double depth = span != 0 ? std::clamp(0.5 + (point.z - middle) / span, 0.0, 1.0) : 0.5;
  const auto planOf = [&](int corner) { return glm::dvec2{glm::mix(corners[corner], corners[corner + 4], depth)}; };

  for (const int side : {1, 2}) {
    const glm::dmat2 edges{planOf(side) - planOf(0), planOf(3) - planOf(0)};
    if (glm::determinant(edges) == 0) {
      continue;
    }
    constexpr double kSlack = 1e-9;
    const glm::dvec2 share = glm::inverse(edges) * (glm::dvec2{point} - planOf(0));
    if (share.x >= -kSlack && share.y >= -kSlack && share.x + share.y <= 1 + kSlack) {
      const auto heightOfFace = [&](int first) {
        return (1 - share.x - share.y) * corners[first].z + share.x * corners[first + side].z +
               share.y * corners[first + 3].z;
      };
      const double top = heightOfFace(0);
      const double bottom = heightOfFace(4);
      return std::max({0.0, point.z - std::max(top, bottom), std::min(top, bottom) - point.z});
    }
  }
  return kFar;
}

/// The first and the last of `count` points along `line` that may lie over a column.
std::pair<int, int> pointsOver(const Corners& top, const Corners& bottom, const Segment& line, int count) {
  glm::dvec2 least{kFar};
  glm::dvec2 most{-kFar};
  for (int corner = 0; corner < 4; ++corner) {
    least = glm::min(least, glm::min(glm::dvec2{top[corner]}, glm::dvec2{bottom[corner + 4]}));
    most = glm::max(most, glm::max(glm::dvec2{top[corner]}, glm::dvec2{bottom[corner + 4]}));
  }
  double enters = 0;
  double leaves = 1;
  for (int axis = 0; axis < 2; ++axis) {
    const double way = line.to[axis] - line.from[axis];
    const double toLeast = least[axis] - line.from[axis];
    const double toMost = most[axis] - line.from[axis];
    if (way != 0) {
      enters = std::max(enters, std::min(toLeast / way, toMost / way));
      leaves = std::min(leaves, std::max(toLeast / way, toMost / way));
    } else if (toLeast > 0 || toMost < 0) {
      return {0, -1};
    }
  }
  if (enters > leaves) {
    return {0, -1};
  }
  return {static_cast<int>(enters * (count - 1)), static_cast<int>(std::ceil(leaves * (count - 1)))};
}

}  // namespace

std::vector<int> cellsAlong(const Grid& grid, const Layout& layout, const ReservoirViewSettings& settings,
                            double exaggeration, const Segment& line) {
  constexpr double kPointsInCell = 8;
  const glm::dvec3 cellSize = layout.size() / glm::dvec3{grid.size};
  const std::vector<glm::dvec3> points =
      pointsAlong(line, std::min({cellSize.x, cellSize.y, cellSize.z * exaggeration}) / kPointsInCell);
  const int count = static_cast<int>(points.size());
  std::vector<int> cells(count, -1);
  std::vector<double> gaps(count, kFar);

  const glm::ivec3 first = glm::max(settings.first, 0);
  const glm::ivec3 last = glm::min(settings.last, grid.size - 1);
  const auto visitColumn = [&](int i, int j, const ColumnEnds& ends) {
    const auto [begin, end] =
        pointsOver(layout.cornersOfCell(ends.top), layout.cornersOfCell(ends.bottom), line, count);
    for (int k = first.z; k <= last.z && begin <= end; ++k) {
      if (const int cell = grid.cellOfPlace[grid.placeAt({i, j, k})]; cell >= 0) {
        const Corners corners = layout.cornersOfCell(cell, exaggeration);
        for (int point = begin; point <= end; ++point) {
          if (const double gap = gapTo(corners, points[point]); gap < gaps[point]) {
            gaps[point] = gap;
            cells[point] = cell;
          }
        }
      }
    }
  };
  for (int j = first.y; j <= last.y && count > 0; ++j) {
    for (int i = first.x; i <= last.x; ++i) {
      if (const std::optional<ColumnEnds> ends = columnEnds(grid, {i, j})) {
        visitColumn(i, j, *ends);
      }
    }
  }
  return cells;
}

}  // namespace fluxarium::reservoir::view
