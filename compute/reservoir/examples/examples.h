#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <string>
#include <string_view>

namespace fluxarium::reservoir {

/// A deck of our own. Its rock, fluids, wells and schedule are the same whatever the size of its cells.
struct Example {
  std::string_view name;
  double cell = 0;                            ///< m; the width of a cell at which it stays live on two CPU cores.
  glm::ivec3 (*size)(double cell) = nullptr;  ///< Of its grid, without the work of writing it.
  std::string (*deck)(double cell) = nullptr;
};

/// The widths of a cell, in metres, that every example can be written for.
inline constexpr double kFinestExampleCell = 5;
inline constexpr double kCoarsestExampleCell = 200;

/// five_spot, gas_injection, faulted_anticline and plain.
std::span<const Example> examples();

/// Throws InputError if there is none of that name.
const Example& exampleNamed(std::string_view name);

/// In ECLIPSE's format, for cells about `cell` metres wide. Throws InputError if the name or the width will not do.
std::string exampleDeck(std::string_view name, double cell);

/// The three-phase five-spot that `bench` times: cells of 20 x 20 x 4 m, and a report every 30 days.
std::string benchFiveSpot(int nx, int ny, int nz, int days);

}  // namespace fluxarium::reservoir
