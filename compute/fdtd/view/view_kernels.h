#pragma once

#include <algorithm>
#include <cmath>

#include "compute/fdtd/grid/physics.h"
#include "compute/fdtd/monitor/monitor_kernels.h"
#include "compute/fdtd/view/view_field.h"

namespace fluxarium::fdtd {

/// Indices or counts of nodes, which count from the domain's origin.
struct Node {
  int i = 0;
  int j = 0;
  int k = 0;
};

/// The sums of a monitor of a field, as the picture needs them.
struct SteadyField {
  const Phasor* sums = nullptr;
  Node first;
  Node count;
  Phasor ofSum;  ///< See ReadOut.
  Phasor ofConjugate;

  /// Of the nearest cell, or zero away from the monitor.
  HOST_DEVICE Phasor at(Node node) const {
    const Node own{node.i - first.i, node.j - first.j, node.k - first.k};
    if (own.i < 0 || own.j < 0 || own.k < 0 || own.i > count.i || own.j > count.j || own.k > count.k) {
      return {};
    }
    const Place row = static_cast<Place>(std::min(own.k, count.k - 1)) * count.j + std::min(own.j, count.j - 1);
    const Phasor sum = sums[row * count.i + std::min(own.i, count.i - 1)];
    return {(ofSum.real + ofConjugate.real) * sum.real + (ofConjugate.imaginary - ofSum.imaginary) * sum.imaginary,
            (ofSum.imaginary + ofConjugate.imaginary) * sum.real + (ofSum.real - ofConjugate.real) * sum.imaginary};
  }
};

/// The field in view, at any node of the domain, walls included.
struct FieldSampler {
  Grid grid;
  const float* fields = nullptr;
  Node margin;  ///< See Domain::margin.
  Node last;
  ViewField field;
  const float* meanSquare = nullptr;  ///< Null until a step has been averaged.
  float intensityScale = 0;           ///< W/m^2 for each (V/m)^2 of meanSquare, in vacuum.
  SteadyField steady;

  /// The stored cell that holds a node, or the nearest.
  HOST_DEVICE Node cellOf(Node node) const {
    const Layout& layout = grid.layout;
    return {std::min(node.i + margin.i, layout.nx - 1), std::min(node.j + margin.j, layout.ny - 1),
            std::min(node.k + margin.k, layout.nz - 1)};
  }

  /// The mean of the values round the node. What is staggered is mirrored in a metal wall.
  HOST_DEVICE float component(Component which, Node node) const {
    const Layout& layout = grid.layout;
    if (!has(layout.polarization, which)) {
      return 0;
    }
    Place place = layout.start(which) + layout.first;
    Place before = 0;
    Place beforeToo = 0;
    for (int axis = 0; axis < layout.dimensions(); ++axis) {
      const int index = Layout::pick(axis, node.i + margin.i, node.j + margin.j, node.k + margin.k);
      const bool staggered = isStaggered(which, axis);
      place += (staggered && index == layout.count(axis) ? index - 1 : index) * layout.stride(axis);
      if (staggered && index > 0 && index < layout.count(axis)) {
        (before == 0 ? before : beforeToo) = layout.stride(axis);
      }
    }
    if (before == 0) {
      return fields[place];
    }
    return 0.25F * ((fields[place] + fields[place - before]) +
                    (fields[place - beforeToo] + fields[place - before - beforeToo]));
  }

  HOST_DEVICE float square(bool ofE, Node node) const {
    float sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float value = component(ofE ? electric(axis) : magnetic(axis), node);
      sum += value * value;
    }
    return sum;
  }

  /// Relative, at high frequencies; zero in metal.
  HOST_DEVICE float permittivity(Node node) const {
    const Node cell = cellOf(node);
    const Medium& medium = grid.media.find(cell.i, cell.j, cell.k)->medium;
    return std::max({grid.permittivity(medium, 0), grid.permittivity(medium, 1), grid.permittivity(medium, 2)});
  }

  HOST_DEVICE float intensity(Node node) const {
    const Node cell = cellOf(node);
    const bool isKept = meanSquare != nullptr && cell.i == node.i + margin.i && cell.j == node.j + margin.j &&
                        cell.k == node.k + margin.k;
    return std::sqrt(permittivity(node)) * (isKept
                                                ? intensityScale * meanSquare[grid.layout.index(cell.i, cell.j, cell.k)]
                                                : square(true, node) / static_cast<float>(kImpedance0));
  }

  HOST_DEVICE float value(Node node) const {
    using Kind = ViewField::Kind;
    if (field.kind == Kind::Component) {
      return component(field.component, node);
    }
    if (field.kind == Kind::Intensity) {
      return intensity(node);
    }
    if (field.kind == Kind::Amplitude || field.kind == Kind::Phase) {
      const Phasor phasor = steady.at(node);
      return field.kind == Kind::Phase ? std::atan2(phasor.imaginary, phasor.real)
                                       : std::hypot(phasor.real, phasor.imaginary);
    }
    return std::sqrt(square(field.kind == Kind::MagnitudeOfE, node));
  }

  /// The size of the field. In a standing wave the energy swings between E and H, so the larger of the two is taken.
  HOST_DEVICE float strength(Node node) const {
    using Kind = ViewField::Kind;
    if (field.kind >= Kind::Intensity) {
      return std::abs(value(node));
    }
    const float index = std::sqrt(permittivity(node));
    if (index == 0) {
      return 0;
    }
    const float impedance = static_cast<float>(kImpedance0) / index;
    const bool ofE = field.kind == Kind::Component ? isElectric(field.component) : field.kind == Kind::MagnitudeOfE;
    float own = square(ofE, node);
    float other = square(!ofE, node) * (ofE ? impedance * impedance : 1 / (impedance * impedance));
    if (field.kind == Kind::Component && own > 0) {
      const float part = component(field.component, node);
      other *= part * part / own;
      own = part * part;
    }
    return std::sqrt(std::max(own, other));
  }
};

/// Each texel is the mean of a box of nodes. Its rows are those of every layer in turn.
struct ReduceField {
  FieldSampler sampler;
  Node first;
  Node pitch;  ///< From one texel's box to the next.
  Node side;
  int width;
  int height;
  float* texels;

  HOST_DEVICE void operator()(int x, int row) const {
    const Node last = sampler.last;
    const Node from{first.i + x * pitch.i, first.j + row % height * pitch.j, first.k + row / height * pitch.k};
    const Node begin{std::clamp(from.i, 0, last.i), std::clamp(from.j, 0, last.j), std::clamp(from.k, 0, last.k)};
    const Node end{std::min(from.i + side.i, last.i + 1), std::min(from.j + side.j, last.j + 1),
                   std::min(from.k + side.k, last.k + 1)};
    float sum = 0;
    for (int k = begin.k; k < end.k; ++k) {
      for (int j = begin.j; j < end.j; ++j) {
        for (int i = begin.i; i < end.i; ++i) {
          sum += sampler.value({i, j, k});
        }
      }
    }
    const float count =
        static_cast<float>(end.i - begin.i) * static_cast<float>(end.j - begin.j) * static_cast<float>(end.k - begin.k);
    texels[static_cast<std::size_t>(row) * width + x] = count > 0 ? sum / count : 0;
  }
};

/// Of some rows of one plane.
struct SamplePermittivity {
  FieldSampler sampler;
  Node first;
  float* values;

  HOST_DEVICE void operator()(int i, int row) const {
    values[static_cast<std::size_t>(row) * sampler.last.i + i] = sampler.permittivity({i, first.j + row, first.k});
  }
};

/// A point, by the node below it on every axis and its way from there, in cells.
struct PointInCell {
  Node node;
  float way[3] = {};
};

struct InterpolateField {
  FieldSampler sampler;
  const PointInCell* points;
  float* values;

  HOST_DEVICE void operator()(int index, int /*j*/) const {
    const PointInCell point = points[index];
    float sum = 0;
    for (int corner = 0; corner < 1 << sampler.grid.layout.dimensions(); ++corner) {
      float weight = 1;
      for (int axis = 0; axis < 3; ++axis) {
        weight *= (corner >> axis & 1) != 0 ? point.way[axis] : 1 - point.way[axis];
      }
      sum += weight * sampler.value({point.node.i + (corner & 1), point.node.j + (corner >> 1 & 1),
                                     point.node.k + (corner >> 2)});
    }
    values[index] = sum;
  }
};

struct SampleStrength {
  FieldSampler sampler;
  const Node* nodes;
  float* strengths;

  HOST_DEVICE void operator()(int index, int /*j*/) const { strengths[index] = sampler.strength(nodes[index]); }
};

/// The running mean of |E|^2 at the nodes of the stored cells, where the steppers keep none.
struct AverageSquare {
  FieldSampler sampler;
  float* meanSquare;
  float weight;

  HOST_DEVICE void operator()(int i, int row) const {
    const Layout& layout = sampler.grid.layout;
    const Node margin = sampler.margin;
    const Node node{i - margin.i, row % layout.ny - margin.j, row / layout.ny - margin.k};
    if (node.i >= 0 && node.j >= 0 && node.k >= 0) {
      float& mean = meanSquare[layout.index(i, row % layout.ny, row / layout.ny)];
      mean += weight * (sampler.square(true, node) - mean);
    }
  }
};

}  // namespace fluxarium::fdtd
