#pragma once

#include <glm/vec3.hpp>
#include <limits>
#include <optional>

namespace fluxarium::reservoir {

/// How a reservoir is shown. Values of a field are in the units of its legend, which are the deck's: psi or bar, mD,
/// and fractions for saturations and porosity. So is ViewSettings::limit.
struct ReservoirViewSettings {
  enum class Field { Pressure, Water, Oil, Gas, Ternary, Rs, Rv, Density, Permeability, Porosity };

  /// Hides the cells whose value lies outside an interval, which includes its ends.
  struct Filter {
    Field field = Field::Water;  ///< Ternary stands for the oil's saturation.
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();

    bool operator==(const Filter&) const = default;
  };

  Field field = Field::Pressure;
  std::optional<double> floor;  ///< The bottom of a fixed colour range; by default, that of the automatic one.
  double exaggeration = 0;      ///< Of heights; 0 for automaticExaggeration.
  /// The I, J and K that are shown, from 0, with both ends included. They may reach past the grid.
  glm::ivec3 first{0};
  glm::ivec3 last{std::numeric_limits<int>::max()};
  std::optional<Filter> filter;
  bool wells = true;
  bool edges = true;
  std::optional<double> azimuth;  ///< As Space's; by default, one that suits the grid's shape.
  std::optional<double> elevation;

  bool operator==(const ReservoirViewSettings&) const = default;
};

}  // namespace fluxarium::reservoir
