#include "compute/fdtd/drive/taps.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <map>
#include <numbers>

#include "compute/fdtd/grid/images.h"

namespace fluxarium::fdtd {
namespace {

/// In cells: 2.35 m is on a node of a 1 cm grid, whatever binary fractions say.
constexpr double kOnNode = 1e-6;

/// `along` runs from 0 to 1.
double profile(const Source& source, double along) {
  return source.tapered ? std::sin(std::numbers::pi * along) : 1;
}

/// The indices and weights along one axis.
std::vector<std::pair<int, double>> weightsAlong(const Domain& domain, double place, int axis, bool staggered) {
  if (axis >= domain.dimensions()) {
    return {{0, 1}};
  }
  const int cells = domain.cells[axis];
  if (staggered) {
    // What is staggered is mirrored in a metal wall, and so is level over the last half cell.
    place = domain.wraps(axis) ? place - 0.5 : std::clamp(place - 0.5, 0.0, cells - 1.0);
  }
  const auto first = static_cast<int>(std::floor(place + kOnNode));
  const double far = place - first < kOnNode ? 0 : place - first;
  std::vector<std::pair<int, double>> weights;
  for (const auto& [index, weight] : {std::pair{first, 1 - far}, std::pair{first + 1, far}}) {
    if (weight > 0 && domain.wraps(axis)) {
      const Image image = imageOf(index, cells, domain.walls.at(axis), staggered);
      weights.emplace_back(image.index, image.sign * weight);
    } else if (weight > 0 && index >= 0 && index < cells) {
      weights.emplace_back(index, weight);
    }
  }
  return weights;
}

std::vector<Tap> nearestOf(const Domain& domain, glm::dvec3 point, Component component) {
  const glm::dvec3 offset = domain.offsetOf(component);
  const glm::dvec3 nearest = glm::dvec3{domain.nearestNode(point - offset * domain.cell)} + offset;
  return interpolate(
      domain, domain.worldFromCells(glm::clamp(nearest, offset, glm::dvec3{domain.whole().high} - offset)), component);
}

/// The fractions of the way along a line at which it enters another cell, from 0 to 1.
std::vector<double> crossings(glm::dvec3 fromCells, glm::dvec3 toCells) {
  std::vector<double> result{0, 1};
  for (const int axis : {0, 1, 2}) {
    const double low = std::min(fromCells[axis], toCells[axis]);
    const double high = std::max(fromCells[axis], toCells[axis]);
    for (int line = static_cast<int>(std::floor(low)) + 1; line < high; ++line) {
      result.push_back((line - fromCells[axis]) / (toCells[axis] - fromCells[axis]));
    }
  }
  std::ranges::sort(result);
  return result;
}

using Weights = std::map<std::array<int, 3>, double>;

double& weightOf(Weights& weights, glm::ivec3 cell) {
  return weights[{cell.x, cell.y, cell.z}];
}

/// Integrates the linear weights along the line. Within a cell they are at most cubic, so two Gauss points are exact.
void addLine(const Domain& domain, const Source& source, Component component, Weights& weights) {
  const glm::dvec3 offset = domain.offsetOf(component);
  const std::vector<double> cuts =
      crossings(domain.cellsFromWorld(source.from) - offset, domain.cellsFromWorld(source.to) - offset);
  const double length = glm::distance(source.from, source.to);
  for (std::size_t piece = 0; piece + 1 < cuts.size(); ++piece) {
    const double half = 0.5 * (cuts[piece + 1] - cuts[piece]);
    for (const double gauss : {-std::numbers::inv_sqrt3, std::numbers::inv_sqrt3}) {
      const double along = cuts[piece] + half * (1 + gauss);
      for (const Tap& tap : interpolate(domain, source.from + along * (source.to - source.from), component)) {
        weightOf(weights, tap.cell) += tap.weight * half * length * profile(source, along);
      }
    }
  }
}

/// An unbroken chain of the cells nearest to the line.
void addHardLine(const Domain& domain, const Source& source, Component component, Weights& weights) {
  const glm::dvec3 span = source.to - source.from;
  const int pieces = static_cast<int>(
      std::ceil(std::max({std::abs(span.x), std::abs(span.y), std::abs(span.z)}) / domain.cell - kOnNode));
  for (int piece = 0; piece <= pieces; ++piece) {
    const double along = pieces > 0 ? static_cast<double>(piece) / pieces : 0.5;
    for (const Tap& tap : nearestOf(domain, source.from + along * span, component)) {
      weightOf(weights, tap.cell) = profile(source, along);
    }
  }
}

/// A current on a magnetic wall lies in its own image.
double imagesAt(const Domain& domain, glm::ivec3 cell, Component component) {
  double count = 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (domain.walls.at(axis) == Wall::Magnetic && !isStaggered(component, axis) &&
        cell[axis] % domain.cells[axis] == 0) {
      count *= 2;
    }
  }
  return count;
}

}  // namespace

std::vector<Tap> interpolate(const Domain& domain, glm::dvec3 point, Component component) {
  const glm::dvec3 place = domain.cellsFromWorld(point);
  const auto along = [&](int axis) { return weightsAlong(domain, place[axis], axis, isStaggered(component, axis)); };
  std::vector<Tap> taps;
  for (const auto& [k, inZ] : along(2)) {
    for (const auto& [j, inY] : along(1)) {
      for (const auto& [i, inX] : along(0)) {
        taps.push_back({{i, j, k}, inX * inY * inZ});
      }
    }
  }
  return taps;
}

glm::dvec3 elementPosition(const Source& source, int element) {
  return source.from + (source.to - source.from) * (static_cast<double>(element) / std::max(1, source.elements - 1));
}

std::vector<Tap> sourceTaps(const Domain& domain, const Source& source, int element, Component component) {
  Weights weights;
  if (source.kind == Source::Kind::Port) {
    // A voltage behind a resistance is the same as its short-circuit current beside that resistance.
    for (glm::ivec3 cell = source.block.low; cell != source.block.high; ++cell[source.axis()]) {
      weightOf(weights, cell) = source.heading() * domain.cell / source.resistance;
    }
  } else if (source.kind == Source::Kind::Line) {
    (source.hard ? addHardLine : addLine)(domain, source, component, weights);
  } else {
    for (const Tap& tap :
         (source.hard ? nearestOf : interpolate)(domain, elementPosition(source, element), component)) {
      weightOf(weights, tap.cell) += tap.weight * profile(source, (element + 0.5) / source.elements);
    }
  }
  std::vector<Tap> taps;
  for (const auto& [index, weight] : weights) {
    const glm::ivec3 cell{index[0], index[1], index[2]};
    taps.push_back({cell, source.hard || !source.isCurrent() ? weight : weight * imagesAt(domain, cell, component)});
  }
  return taps;
}

}  // namespace fluxarium::fdtd
