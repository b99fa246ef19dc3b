#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Pieces of ECLIPSE text, in METRIC units. Each ends with a line break.
namespace fluxarium::reservoir {

/// A keyword and its numbers, `perLine` to a line, rounded to so many significant digits.
std::string arrayText(std::string_view keyword, std::span<const double> values, int digits, int perLine = 10);

enum class Fluids {
  DeadOil,  ///< Water, and oil six times as viscous.
  LiveOil,  ///< Water, gas, and oil that holds kRsPerBar.
};

inline constexpr double kRsPerBar = 0.5;

std::string runspecText(std::string_view title, glm::ivec3 size, Fluids fluids, int wells);

/// The PROPS section: Corey curves, and fluids and rock for pressures about 200 bar.
std::string propsText(Fluids fluids);

/// Depths in m and pressures in bar.
struct Contacts {
  double datum = 0;
  double pressure = 0;
  double waterContact = 0;
  double gasContact = 0;
  double bubblePoint = 0;  ///< Zero for dead oil.
};

std::string solutionText(const Contacts& contacts);

/// A vertical well. I, J and K count from 1.
struct WellSite {
  std::string_view name;
  std::string_view phase;
  int i = 1;
  int j = 1;
  int firstLayer = 1;
  int lastLayer = 1;
};

/// WELSPECS and COMPDAT. "1*" refers each well's pressure to its first connection.
std::string drillingText(const std::vector<WellSite>& bores, std::string_view referenceDepth = "1*");

/// A SUMMARY section with the field's rates and totals, and these vectors of every well.
std::string summaryText(Fluids fluids, const std::vector<std::string_view>& wellVectors);

}  // namespace fluxarium::reservoir
