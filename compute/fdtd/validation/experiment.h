#pragma once

#include "compute/fdtd/setup.h"
#include "compute/io/series.h"
#include "compute/run/cases.h"
#include "compute/run/results.h"

namespace fluxarium::fdtd {

/// A scene of resources/validation that has been run to its end.
struct Experiment {
  Experiment(const Trial& trial, std::string_view scene, const std::vector<std::string>& assignments = {});

  std::vector<double> column(const std::string& monitor, const std::string& heading) const {
    return results.named(monitor).column(heading);
  }
  /// "5 mm cells"
  std::string cells() const;

  Setup setup;
  Samples samples;
  Results results;
};

/// The larger of the two, or NaN if either is, so that a broken run cannot pass.
inline double worse(double a, double b) {
  return a > b || std::isnan(a) ? a : b;
}

/// That halving the cell divides an error by about four.
inline Check ofSecondOrder(const std::string& what, double coarse, double fine, double tolerance = 1) {
  return {what + ", coarse over fine", "", 4, coarse / fine, tolerance};
}

// The cases.

Findings lineSource(const Trial& trial);
Findings absorberEcho(const Trial& trial);
Findings cavities(const Trial& trial);
Findings ringResonator(const Trial& trial);
Findings dielectricSlab(const Trial& trial);
Findings dispersiveSlabs(const Trial& trial);
Findings waveguideBend(const Trial& trial);
Findings cylinder(const Trial& trial);
Findings sphere(const Trial& trial);
Findings dipole(const Trial& trial);

}  // namespace fluxarium::fdtd
