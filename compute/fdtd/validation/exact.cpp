#include "compute/fdtd/validation/exact.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

namespace fluxarium::fdtd {
namespace {

using Complex = std::complex<double>;
using std::numbers::pi;

constexpr int kOrders = 30;

double wavenumberOf(double frequency) {
  return 2 * pi * frequency / kSpeedOfLight;
}

/// A Bessel function and its slope: the cylindrical one, or Riccati's form of the spherical one.
std::pair<double, double> bessel(bool ofSphere, bool regular, int order, double x) {
  const auto value = [&](int n) {
    const double shifted = n + (ofSphere ? 0.5 : 0);
    return (regular ? std::cyl_bessel_j(shifted, x) : std::cyl_neumann(shifted, x)) *
           (ofSphere ? std::sqrt(pi * x / 2) : 1);
  };
  return {value(order), (order + (ofSphere ? 1 : 0)) / x * value(order) - value(order + 1)};
}

/// The scattered wave of one order, where the field's slope outside is `contrast` times that within.
Complex coefficientOf(const Scatterer& body, double frequency, int order, double contrast) {
  const bool ofSphere = body.polarization == Polarization::Full;
  const double size = wavenumberOf(frequency) * body.radius;
  const auto [inner, innerSlope] = bessel(ofSphere, true, order, size * std::sqrt(body.permittivity));
  const auto mismatch = [&, inner = inner, innerSlope = innerSlope](bool regular) {
    const auto [outer, outerSlope] = bessel(ofSphere, regular, order, size);
    return contrast * innerSlope * outer - inner * outerSlope;
  };
  return mismatch(true) / Complex{mismatch(true), mismatch(false)};
}

Complex cylinderCoefficient(const Scatterer& body, double frequency, int order) {
  return coefficientOf(body, frequency, order,
                       std::pow(body.permittivity, body.polarization == Polarization::TM ? 0.5 : -0.5));
}

std::pair<Complex, Complex> sphereCoefficients(const Scatterer& body, double frequency, int order) {
  const double index = std::sqrt(body.permittivity);
  return {coefficientOf(body, frequency, order, 1 / index), coefficientOf(body, frequency, order, index)};
}

}  // namespace

std::complex<double> lineCurrentField(double frequency, double distance) {
  const double omega = 2 * pi * frequency;
  const double phase = omega * distance / kSpeedOfLight;
  return -omega * kMu0 / 4 * std::complex{std::cyl_bessel_j(0.0, phase), std::cyl_neumann(0.0, phase)};
}

std::vector<CavityMode> cavityModes(const Domain& domain, int count) {
  std::vector<CavityMode> modes;
  const int side = count + 1;
  for (int index = 1; index < side * side * (domain.isFlat() ? 1 : side); ++index) {
    const glm::ivec3 halfWaves{index % side, index / side % side, index / side / side};
    if (glm::dot(glm::sign(glm::dvec3{halfWaves}), glm::dvec3{1}) >=
        (domain.polarization == Polarization::TE ? 1 : 2)) {
      const glm::dvec3 periodsPerCell = 0.5 * glm::dvec3{halfWaves} / glm::dvec3{domain.cells};
      modes.push_back(
          {halfWaves, kSpeedOfLight * glm::length(periodsPerCell) / domain.cell,
           std::asin(domain.courant * glm::length(glm::sin(pi * periodsPerCell))) / (pi * domain.timeStep())});
    }
  }
  std::ranges::sort(modes, {}, &CavityMode::frequency);
  modes.resize(static_cast<std::size_t>(count));
  return modes;
}

SlabShares slabShares(Complex permittivity, double thickness, double frequency) {
  const Complex index = std::sqrt(permittivity);
  const Complex face = (1.0 - index) / (1.0 + index);
  const Complex pass = std::exp(Complex{0, wavenumberOf(frequency) * thickness} * index);
  const Complex echoes = 1.0 - face * face * pass * pass;
  return {std::norm(face * (1.0 - pass * pass) / echoes), std::norm((1.0 - face * face) * pass / echoes)};
}

double Scatterer::crossSection(double frequency) const {
  const double wavenumber = wavenumberOf(frequency);
  double sum = 0;
  for (int order = 0; order < kOrders; ++order) {
    if (polarization != Polarization::Full) {
      sum += (order == 0 ? 4 : 8) * std::norm(cylinderCoefficient(*this, frequency, order));
    } else if (order > 0) {
      const auto [ofE, ofH] = sphereCoefficients(*this, frequency, order);
      sum += 2 * pi * (2 * order + 1) * (std::norm(ofE) + std::norm(ofH)) / wavenumber;
    }
  }
  return sum / wavenumber;
}

double Scatterer::width(double frequency, double angle) const {
  Complex sum;
  for (int order = 0; order < kOrders; ++order) {
    sum += (order == 0 ? 1 : 2) * std::cos(order * angle) * cylinderCoefficient(*this, frequency, order);
  }
  return 4 * std::norm(sum) / wavenumberOf(frequency);
}

double Scatterer::backscatter(double frequency) const {
  Complex sum;
  for (int order = 1; order < kOrders; ++order) {
    const auto [ofE, ofH] = sphereCoefficients(*this, frequency, order);
    sum += (order % 2 == 0 ? 1.0 : -1.0) * (2 * order + 1) * (ofE - ofH);
  }
  return pi * std::norm(sum) / std::pow(wavenumberOf(frequency), 2);
}

}  // namespace fluxarium::fdtd
