#include "compute/fdtd/taps.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>
#include <numbers>

namespace fluxarium::fdtd {
namespace {

/// In cells: 2.35 m is on a node of a 1 cm grid, whatever binary fractions say.
constexpr double kOnNode = 1e-6;

/// `along` runs from 0 to 1.
double profile(const Source& source, double along) {
  return source.tapered ? std::sin(std::numbers::pi * along) : 1;
}

std::vector<Tap> nearestNode(const Domain& domain, glm::dvec2 point) {
  return interpolate(domain, domain.nearestNode(point));
}

/// The fractions of the way along a line at which it enters another cell, from 0 to 1.
std::vector<double> crossings(glm::dvec2 fromCells, glm::dvec2 toCells) {
  std::vector<double> result{0, 1};
  for (const int axis : {0, 1}) {
    const double low = std::min(fromCells[axis], toCells[axis]);
    const double high = std::max(fromCells[axis], toCells[axis]);
    for (int line = static_cast<int>(low) + 1; line < high; ++line) {
      result.push_back((line - fromCells[axis]) / (toCells[axis] - fromCells[axis]));
    }
  }
  std::ranges::sort(result);
  return result;
}

using Weights = std::map<std::pair<int, int>, double>;

/// Integrates the bilinear weights along the line. Within a cell they are quadratic, so two Gauss points are exact.
Weights currentSheet(const Domain& domain, const Source& source) {
  const std::vector<double> cuts = crossings(domain.cellsFromWorld(source.from), domain.cellsFromWorld(source.to));
  const double length = glm::distance(source.from, source.to);
  Weights weights;
  for (std::size_t piece = 0; piece + 1 < cuts.size(); ++piece) {
    const double half = 0.5 * (cuts[piece + 1] - cuts[piece]);
    for (const double gauss : {-std::numbers::inv_sqrt3, std::numbers::inv_sqrt3}) {
      const double along = cuts[piece] + half * (1 + gauss);
      for (const Tap& tap : interpolate(domain, source.from + along * (source.to - source.from))) {
        weights[{tap.i, tap.j}] += tap.weight * half * length * profile(source, along);
      }
    }
  }
  return weights;
}

/// An unbroken chain of the nodes nearest to the line.
Weights hardLine(const Domain& domain, const Source& source) {
  const glm::dvec2 span = source.to - source.from;
  const int pieces = static_cast<int>(std::ceil(std::max(std::abs(span.x), std::abs(span.y)) / domain.cell - kOnNode));
  Weights weights;
  for (int piece = 0; piece <= pieces; ++piece) {
    const double along = pieces > 0 ? static_cast<double>(piece) / pieces : 0.5;
    for (const Tap& tap : nearestNode(domain, source.from + along * span)) {
      weights[{tap.i, tap.j}] = profile(source, along);
    }
  }
  return weights;
}

}  // namespace

std::vector<Tap> interpolate(const Domain& domain, glm::dvec2 point, Component component) {
  glm::dvec2 cells = domain.cellsFromWorld(point);
  if (component != Component::Ez) {
    // H along a metal wall is mirrored in it, and so is level over the last half cell.
    const int axis = component == Component::Hy ? 0 : 1;
    cells[axis] = std::clamp(cells[axis] - 0.5, 0.0, domain.cells[axis] - 1.0);
  }
  const glm::dvec2 corner{std::floor(cells.x + kOnNode), std::floor(cells.y + kOnNode)};
  const auto snap = [](double fraction) { return fraction < kOnNode ? 0 : fraction; };
  const glm::dvec2 far{snap(cells.x - corner.x), snap(cells.y - corner.y)};

  std::vector<Tap> taps;
  for (const int up : {0, 1}) {
    for (const int right : {0, 1}) {
      const Tap tap{static_cast<int>(corner.x) + right, static_cast<int>(corner.y) + up,
                    (right == 1 ? far.x : 1 - far.x) * (up == 1 ? far.y : 1 - far.y)};
      if (tap.weight > 0 && tap.i >= 0 && tap.j >= 0 && tap.i < domain.cells.x && tap.j < domain.cells.y) {
        taps.push_back(tap);
      }
    }
  }
  return taps;
}

glm::dvec2 elementPosition(const Source& source, int element) {
  return source.from + (source.to - source.from) * (static_cast<double>(element) / std::max(1, source.elements - 1));
}

std::vector<Tap> sourceTaps(const Domain& domain, const Source& source, int element) {
  std::vector<Tap> taps;
  if (source.kind == Source::Kind::Line) {
    for (const auto& [node, weight] : source.hard ? hardLine(domain, source) : currentSheet(domain, source)) {
      taps.push_back({node.first, node.second, weight});
    }
    return taps;
  }
  const glm::dvec2 position = elementPosition(source, element);
  taps = source.hard ? nearestNode(domain, position) : interpolate(domain, position);
  for (Tap& tap : taps) {
    tap.weight *= profile(source, (element + 0.5) / source.elements);
  }
  return taps;
}

}  // namespace fluxarium::fdtd
