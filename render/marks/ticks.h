#pragma once

#include <string>
#include <vector>

namespace fluxarium::render {

struct Tick {
  double value = 0;
  std::string label;
};

/// The largest of 1, 2 or 5 times a power of ten that is at most `length`.
double roundDown(double length);

/// Round values from `low` to `high`, at least `leastGap` apart, labelled with just the digits that tell them apart.
std::vector<Tick> ticksBetween(double low, double high, double leastGap);

/// The same for a logarithmic scale. All but the labels are logarithms to base ten.
std::vector<Tick> ticksInDecades(double low, double high, double leastGap);

}  // namespace fluxarium::render
