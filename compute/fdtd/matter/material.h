#pragma once

#include <complex>
#include <span>
#include <string_view>
#include <vector>

namespace fluxarium::fdtd {

/// A term of the permittivity: strength / (stiffness - i w damping - w^2 inertia), for fields that vary as exp(-i w t).
struct Pole {
  double strength = 0;
  double stiffness = 0;
  double damping = 0;
  double inertia = 0;

  bool operator==(const Pole&) const = default;

  // Frequencies are ordinary ones, in Hz.
  static Pole drude(double plasmaFrequency, double width);
  static Pole lorentz(double strength, double frequency, double width);
  static Pole debye(double strength, double time);
};

struct Material {
  bool metal = false;
  double permittivity = 1;  ///< Relative; with poles, what is left at high frequencies.
  double conductivity = 0;  ///< S/m
  bool hole = false;        ///< Vacuum by name, which is drawn as the absence of an object.
  std::vector<Pole> poles;

  bool operator==(const Material&) const = default;

  /// Whether it is a dielectric with no loss and no dispersion.
  bool isClear() const { return !metal && conductivity == 0 && poles.empty(); }
  /// Relative, with its loss as a positive imaginary part.
  std::complex<double> permittivityAt(double frequency) const;
};

/// Whether it is a good conductor, or has a pole that can make its permittivity negative.
bool actsAsMetal(const Material& material, double timeStep);

struct NamedMaterial {
  std::string_view name;
  Material material;
  double lowest = 0;  ///< Hz: where its figures hold.
  double highest = 0;
};

/// The materials that a scene can name, with the constants that suit `frequency`, in Hz.
std::vector<NamedMaterial> materialLibrary(double frequency);

}  // namespace fluxarium::fdtd
