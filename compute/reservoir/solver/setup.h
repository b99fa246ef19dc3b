#pragma once

#include <memory>
#include <optional>

#include "compute/reservoir/flow/numerics.h"
#include "compute/reservoir/solver/loaded_deck.h"
#include "compute/reservoir/solver/steering.h"
#include "compute/reservoir/view/view_settings.h"

namespace fluxarium::reservoir {

/// All that a reservoir scene says.
struct Setup {
  std::shared_ptr<const LoadedDeck> input;
  bool isExample = false;
  Steering steering;
  Numerics numerics;
  ReservoirViewSettings view;
  std::optional<double> until;  ///< A time step ends here, and the series has a row.

  const Case& deck() const { return *input->deck; }
};

}  // namespace fluxarium::reservoir
