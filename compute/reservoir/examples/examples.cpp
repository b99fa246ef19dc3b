#include "compute/reservoir/examples/examples.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "compute/reservoir/examples/fields.h"
#include "compute/scene/input_error.h"

namespace fluxarium::reservoir {

std::span<const Example> examples() {
  static const std::array all{fiveSpot(), gasInjection(), faultedAnticline(), plain()};
  return all;
}

const Example& exampleNamed(std::string_view name) {
  std::string names;
  for (const Example& example : examples()) {
    if (example.name == name) {
      return example;
    }
    names += fmt::format("{}{}", names.empty() ? "" : ", ", example.name);
  }
  throw InputError(fmt::format("there is no example deck \"{}\"; there are {}", name, names));
}

std::string exampleDeck(std::string_view name, double cell) {
  const Example& example = exampleNamed(name);
  if (std::isnan(cell) || cell < kFinestExampleCell || cell > kCoarsestExampleCell) {
    throw InputError(fmt::format("the cells of {} must be from {:g} m to {:g} m wide, not {:g} m", name,
                                 kFinestExampleCell, kCoarsestExampleCell, cell));
  }
  return example.deck(cell);
}

}  // namespace fluxarium::reservoir
