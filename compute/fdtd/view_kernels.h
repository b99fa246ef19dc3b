#pragma once

#include <algorithm>
#include <cmath>

#include "compute/fdtd/constants.h"
#include "compute/fdtd/physics.h"
#include "compute/fdtd/view_field.h"

namespace fluxarium::fdtd {

/// The field in view, at the Ez nodes from (0, 0) to (nx, ny), walls included.
struct FieldSampler {
  Grid grid;
  FieldArrays fields;
  ViewField field;
  const float* meanSquare;  ///< Null until a step has been averaged.
  float intensityScale;     ///< W/m^2 for each (V/m)^2 of meanSquare, in vacuum.

  HOST_DEVICE float refractiveIndex(int i, int j) const {
    return grid.layout.contains(i, j) ? grid.media.find(i, j)->medium.refractiveIndex : 0;
  }

  HOST_DEVICE float magnitudeOfH(int i, int j) const {
    const Layout& layout = grid.layout;
    const float hx =
        fields.hx[layout.index(i, std::max(j - 1, 0))] + fields.hx[layout.index(i, std::min(j, layout.ny - 1))];
    const float hy =
        fields.hy[layout.index(std::max(i - 1, 0), j)] + fields.hy[layout.index(std::min(i, layout.nx - 1), j)];
    return 0.5F * std::sqrt(hx * hx + hy * hy);
  }

  HOST_DEVICE float value(int i, int j) const {
    const std::size_t here = grid.layout.index(i, j);
    if (field == ViewField::Ez) {
      return fields.ez[here];
    }
    if (field == ViewField::MagnitudeOfH) {
      return magnitudeOfH(i, j);
    }
    const float ez = fields.ez[here];
    return intensityScale * refractiveIndex(i, j) * (meanSquare != nullptr ? meanSquare[here] : ez * ez);
  }

  /// The size of the field. In a standing wave the energy swings between E and H, so the larger of the two is taken.
  HOST_DEVICE float strength(int i, int j) const {
    if (field == ViewField::Intensity) {
      return value(i, j);
    }
    const float index = refractiveIndex(i, j);
    if (index == 0) {
      return 0;
    }
    const float impedance = static_cast<float>(kImpedance0) / index;
    const float asEz = std::max(std::abs(fields.ez[grid.layout.index(i, j)]), impedance * magnitudeOfH(i, j));
    return field == ViewField::Ez ? asEz : asEz / impedance;
  }
};

/// Each texel is the mean of a square of `side` by `side` nodes.
struct ReduceField {
  FieldSampler sampler;
  int firstI;
  int firstJ;
  int side;
  int width;
  float* texels;

  HOST_DEVICE void operator()(int x, int y) const {
    const int beginI = std::min(firstI + x * side, sampler.grid.layout.nx);
    const int beginJ = std::min(firstJ + y * side, sampler.grid.layout.ny);
    const int endI = std::min(beginI + side, sampler.grid.layout.nx + 1);
    const int endJ = std::min(beginJ + side, sampler.grid.layout.ny + 1);
    float sum = 0;
    for (int j = beginJ; j < endJ; ++j) {
      for (int i = beginI; i < endI; ++i) {
        sum += sampler.value(i, j);
      }
    }
    texels[static_cast<std::size_t>(y) * width + x] =
        sum / (static_cast<float>(endI - beginI) * static_cast<float>(endJ - beginJ));
  }
};

/// A point, by the node below and left of it and its way from there, in cells.
struct PointInCell {
  Site node;
  float right = 0;
  float up = 0;
};

struct InterpolateField {
  FieldSampler sampler;
  const PointInCell* points;
  float* values;

  HOST_DEVICE void operator()(int index, int /*j*/) const {
    const PointInCell point = points[index];
    const auto alongRow = [&](int j) {
      return (1 - point.right) * sampler.value(point.node.i, j) + point.right * sampler.value(point.node.i + 1, j);
    };
    values[index] = (1 - point.up) * alongRow(point.node.j) + point.up * alongRow(point.node.j + 1);
  }
};

struct SampleStrength {
  FieldSampler sampler;
  const Site* nodes;
  float* strengths;

  HOST_DEVICE void operator()(int index, int /*j*/) const {
    strengths[index] = sampler.strength(nodes[index].i, nodes[index].j);
  }
};

}  // namespace fluxarium::fdtd
