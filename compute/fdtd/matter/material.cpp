#include "compute/fdtd/matter/material.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "compute/fdtd/grid/constants.h"

namespace fluxarium::fdtd {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

/// A row of Recommendation ITU-R P.2040: the conductivity is `factor` times the frequency in GHz to a `power`.
NamedMaterial building(std::string_view name, double permittivity, double factor, double power, double lowest,
                       double highest, double frequency) {
  const double gigahertz = std::clamp(frequency, lowest, highest) / 1e9;
  return {name, {.permittivity = permittivity, .conductivity = factor * std::pow(gigahertz, power)}, lowest, highest};
}

/// Each term is a strength and a wavelength in micrometres.
double sellmeier(const std::array<std::array<double, 2>, 3>& terms, double frequency) {
  const double square = std::pow(1e6 * kSpeedOfLight / frequency, 2);
  double permittivity = 1;
  for (const auto& [strength, wavelength] : terms) {
    permittivity += strength * square / (square - wavelength * wavelength);
  }
  return permittivity;
}

NamedMaterial glass(double frequency) {
  constexpr double kLowest = kSpeedOfLight / 3.71e-6;
  constexpr double kHighest = kSpeedOfLight / 0.21e-6;
  if (frequency < 3e12) {
    return building("glass", 6.31, 0.0036, 1.3394, 0.1e9, 100e9, frequency);
  }
  const double silica = sellmeier({{{0.6961663, 0.0684043}, {0.4079426, 0.1162414}, {0.8974794, 9.896161}}},
                                  std::clamp(frequency, kLowest, kHighest));
  return {"glass", {.permittivity = silica}, kLowest, kHighest};
}

/// Pure silicon has next to no dispersion below the range of the fit.
NamedMaterial silicon(double frequency) {
  constexpr double kHighest = kSpeedOfLight / 1.36e-6;
  const double fitted = sellmeier({{{10.6684293, 0.301516485}, {0.0030434748, 1.13475115}, {1.54133408, 1104}}},
                                  std::clamp(frequency, kSpeedOfLight / 11e-6, kHighest));
  return {"silicon", {.permittivity = fitted}, 0, kHighest};
}

NamedMaterial gold() {
  constexpr double kHertzInElectronvolt = 2.417989242e14;
  constexpr double kPlasma = 9.03;
  constexpr std::array<std::array<double, 3>, 5> kOscillators{{{0.024, 0.415, 0.241},
                                                               {0.010, 0.830, 0.345},
                                                               {0.071, 2.969, 0.870},
                                                               {0.601, 4.304, 2.494},
                                                               {4.384, 13.32, 2.214}}};
  Material material{
      .poles = {Pole::drude(std::sqrt(0.760) * kPlasma * kHertzInElectronvolt, 0.053 * kHertzInElectronvolt)}};
  for (const auto& [share, energy, width] : kOscillators) {
    material.poles.push_back(Pole::lorentz(share * std::pow(kPlasma / energy, 2), energy * kHertzInElectronvolt,
                                           width * kHertzInElectronvolt));
  }
  return {"gold", material, kSpeedOfLight / 6.2e-6, kSpeedOfLight / 0.248e-6};
}

}  // namespace

Pole Pole::drude(double plasmaFrequency, double width) {
  return {.strength = std::pow(kTurn * plasmaFrequency, 2), .damping = kTurn * width, .inertia = 1};
}

Pole Pole::lorentz(double strength, double frequency, double width) {
  const double stiffness = std::pow(kTurn * frequency, 2);
  return {.strength = strength * stiffness, .stiffness = stiffness, .damping = kTurn * width, .inertia = 1};
}

Pole Pole::debye(double strength, double time) {
  return {.strength = strength, .stiffness = 1, .damping = time};
}

std::complex<double> Material::permittivityAt(double frequency) const {
  const double omega = kTurn * frequency;
  std::complex<double> sum{permittivity, conductivity / (omega * kEpsilon0)};
  for (const Pole& pole : poles) {
    sum += pole.strength / std::complex{pole.stiffness - omega * omega * pole.inertia, -omega * pole.damping};
  }
  return sum;
}

bool actsAsMetal(const Material& material, double timeStep) {
  return material.conductivity * timeStep > 0.1 * kEpsilon0 * material.permittivity ||
         std::ranges::any_of(material.poles, [](const Pole& pole) { return pole.inertia > 0; });
}

std::vector<NamedMaterial> materialLibrary(double frequency) {
  constexpr double kBoard = 4.4;
  constexpr double kBoardLossTangent = 0.02;
  return {glass(frequency),
          silicon(frequency),
          gold(),
          {"water", {.permittivity = 5.2, .poles = {Pole::debye(78.36 - 5.2, 8.27e-12)}}, 0, 60e9},
          {"FR-4",
           {.permittivity = kBoard, .conductivity = kTurn * frequency * kEpsilon0 * kBoard * kBoardLossTangent},
           1e6,
           20e9},
          building("concrete", 5.24, 0.0462, 0.7822, 1e9, 100e9, frequency),
          building("brick", 3.91, 0.0238, 0.16, 1e9, 40e9, frequency),
          building("wood", 1.99, 0.0047, 1.0718, 1e6, 100e9, frequency)};
}

}  // namespace fluxarium::fdtd
