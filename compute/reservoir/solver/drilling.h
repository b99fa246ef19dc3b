#pragma once

#include <optional>

#include "compute/reservoir/solver/loaded_deck.h"
#include "compute/run/placing.h"

namespace fluxarium::reservoir {

/// The hole of a vertical well. Indices count from 0.
struct Borehole {
  glm::ivec2 column{0};
  glm::ivec2 layers{0};  ///< The first and the last.
  double diameter = 0;
  double skin = 0;
};

/// To those of its cells that are active and permeable. Throws InputError as connectionFactor does.
std::vector<Connection> connectionsOf(const Grid& grid, const Borehole& bore);

/// A well with nothing set but what it does. `kind` is a place among the choices of key::kKind.
Well wellOfKind(int kind);

/// The wells that a click on `cell` can drill at `time`.
Placing drillingOffers(const LoadedDeck& input, std::optional<int> cell, double time);

}  // namespace fluxarium::reservoir
