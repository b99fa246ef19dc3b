#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string>
#include <string_view>

#include "compute/reservoir/examples/deck_text.h"

namespace fluxarium::reservoir {

struct Stone {
  double permeability = 0;  ///< mD, along the layers.
  double verticalShare = 0.1;
  bool active = true;
};

/// A reservoir, apart from any grid. Its points are given as shares, from 0 to 1, of its extent along I, J and K.
struct Geology {
  glm::dvec2 extent{0};  ///< m
  /// Cells come in multiples of these, so that faults and the bounds of zones fall between them.
  glm::ivec3 blocks{1};
  double usualCell = 0;  ///< m
  int usualLayersInZone = 1;

  /// In m. At a fault, `inside` is a point of the block that is meant.
  double (*depth)(glm::dvec3 at, glm::dvec2 inside) = nullptr;
  Stone (*stone)(glm::dvec3 at) = nullptr;
  /// How far, in m, a pillar lies from its place in a rectangular grid. Straight in depth; may be null.
  glm::dvec2 (*shift)(glm::dvec2 at, double depth) = nullptr;

  /// Layers thin out more slowly than cells narrow.
  glm::ivec3 size(double cell) const;
  /// The GRID section.
  std::string gridText(double cell) const;
  /// A well through zones that count from 1.
  WellSite bore(double cell, std::string_view name, std::string_view phase, glm::dvec2 at, int firstZone,
                int lastZone) const;
};

/// A smooth, irregular function, of about unit variance, that changes over a distance of about one. Each whole
/// `variant` is unlike the others.
double undulation(glm::dvec2 at, int variant);

/// 1 where `distance` is zero, and falling to nothing beyond `halfWidth`.
double band(double distance, double halfWidth);

}  // namespace fluxarium::reservoir
