// The currents n x H and E x n on a closed surface radiate, outside it, what the scene within it does.

#include <fmt/core.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "compute/fdtd/monitor/findings.h"
#include "compute/fdtd/monitor/surface.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

using std::numbers::pi;
constexpr double kDegree = pi / 180;

/// Without the checks for infinities that std::complex makes.
Complex times(Complex a, Complex b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// `polar` is from +z, and `azimuth` from +x towards +y.
glm::dvec3 towards(double polar, double azimuth) {
  return {std::sin(polar) * std::cos(azimuth), std::sin(polar) * std::sin(azimuth), std::cos(polar)};
}

/// What is radiated, or under a plane wave what is scattered, at one frequency.
class Radiator {
public:
  Radiator(const Inquiry& inquiry, std::size_t frequency) : domain_{&inquiry.setup.domain} {
    const LitSurface surface = litSurfaceOf(inquiry.setup, inquiry.monitor, inquiry.sums.spectrum(frequency));
    field_ = surface.total - surface.incident;
    power_ = field_.power(*domain_);
    incidentAmplitude_ = surface.amplitude;
    index_ = inquiry.monitor.refractiveIndex;
    phasePerStep_ = pi * inquiry.monitor.frequencies[frequency] * domain_->timeStep();
    for (auto value = field_.values.begin(); const Sheet& sheet : field_.sheets) {
      for (std::size_t index = 0; index < 2 * sheet.size(); ++index) {
        *value++ *= sheet.share(sheet.cell(index % sheet.size()));
      }
    }
  }

  /// The power in a steradian, or on a flat grid in a radian and a metre.
  double intensity(glm::dvec3 direction) const {
    // The grid's own wavenumber that way, to the leading order; lengths are in cells.
    const double free = 2 * index_ * std::sin(phasePerStep_) / domain_->courant;
    const glm::dvec3 wave =
        direction * free * (1 + free * free * glm::dot(direction * direction, direction * direction) / 24);
    const double impedance = kImpedance0 / index_;
    std::array<Complex, 3> electricSum{};
    std::array<Complex, 3> magneticSum{};
    const Complex* values = field_.values.data();
    for (const Sheet& sheet : field_.sheets) {
      const auto [ofE, ofH] = transform(sheet, values, wave);
      values += 2 * sheet.size();
      // E counts half a cell to either side, where the two H lie whose mean was taken.
      const double sign = -sheet.facing * sheet.turn();
      electricSum.at(axisOf(sheet.e)) += sign * impedance * ofH;
      magneticSum.at(axisOf(sheet.h())) += sign * std::cos(0.5 * wave[sheet.normal]) * ofE;
    }
    const Complex radial = direction.x * electricSum[0] + direction.y * electricSum[1] + direction.z * electricSum[2];
    double square = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const int next = (axis + 1) % 3;
      const int last = (axis + 2) % 3;
      square += std::norm(electricSum.at(axis) - direction[axis] * radial - direction[next] * magneticSum.at(last) +
                          direction[last] * magneticSum.at(next));
    }
    const double cell = domain_->cell;
    return square / impedance * (domain_->isFlat() ? free * cell / (16 * pi) : std::pow(free * cell / pi, 2) / 32);
  }

  double directivity(double intensity) const { return shareOf(allRound() * intensity, power_); }
  /// The radar cross-section, or on a flat grid the width.
  double echo(double intensity) const {
    return shareOf(allRound() * intensity, 0.5 * incidentAmplitude_ * incidentAmplitude_ * index_ / kImpedance0);
  }

  std::vector<double> intensities(const std::vector<glm::dvec3>& directions) const {
    std::vector<double> found(directions.size());
#pragma omp parallel for schedule(static) if (directions.size() * field_.values.size() > 2'000'000)
    for (std::size_t index = 0; index < directions.size(); ++index) {
      found[index] = intensity(directions[index]);
    }
    return found;
  }

private:
  double allRound() const {
    return domain_->isFlat() ? 2 * pi : 4 * pi;
  }

  /// The sums of a sheet's E and H, each times exp(-i wave . place).
  std::pair<Complex, Complex> transform(const Sheet& sheet, const Complex* e, glm::dvec3 wave) const {
    const int inner = sheet.normal == 0 ? 1 : 0;
    const int outer = 3 - inner - sheet.normal;
    const Complex* h = e + sheet.size();
    Phasors turns(sheet.count[inner], 1);
    const Complex turn = std::polar(1.0, -wave[inner]);
    for (std::size_t index = 1; index < turns.size(); ++index) {
      turns[index] = times(turns[index - 1], turn);
    }
    const Complex rowTurn = std::polar(1.0, -wave[outer]);
    Complex phase = std::polar(1.0, -glm::dot(wave, glm::dvec3{sheet.first} + domain_->offsetOf(sheet.e)));
    std::pair<Complex, Complex> sums;
    for (int row = 0; row < sheet.count[outer]; ++row, phase = times(phase, rowTurn)) {
      Complex ofE;
      Complex ofH;
      for (const Complex each : turns) {
        ofE += times(*e++, each);
        ofH += times(*h++, each);
      }
      sums = {sums.first + times(ofE, phase), sums.second + times(ofH, phase)};
    }
    return sums;
  }

  const Domain* domain_;
  SurfaceField field_;  ///< Times each cell's share.
  double power_ = 0;
  double incidentAmplitude_ = 0;
  double index_ = 1;
  double phasePerStep_ = 0;  ///< Half of it.
};

/// The strongest direction's intensity, climbed to from the best of `directions`.
double peakOf(const Radiator& radiator, const std::vector<glm::dvec3>& directions, const std::vector<double>& found,
              int dimensions) {
  const auto best = std::ranges::max_element(found);
  double peak = *best;
  glm::dvec3 direction = directions[best - found.begin()];
  for (int halving = 0; halving < 8; ++halving) {
    for (int move = 0; move < 2 * dimensions; ++move) {
      glm::dvec3 tried = direction;
      tried[move / 2] += std::ldexp(move % 2 == 0 ? 0.1 : -0.1, -halving);
      tried = glm::normalize(tried);
      if (const double intensity = radiator.intensity(tried); intensity > peak) {
        peak = intensity;
        direction = tried;
      }
    }
  }
  return peak;
}

/// The principal planes, at the middle frequency.
void plotCuts(const Inquiry& inquiry, Finding& finding) {
  const Domain& domain = inquiry.setup.domain;
  const std::size_t middle = inquiry.monitor.frequencies.size() / 2;
  const Radiator radiator{inquiry, middle};
  ResultPlot plot{ResultPlot::Style::Polar, {"Angle", "rad"}, {"Directivity", "dBi"}};
  const int points = domain.isFlat() ? 360 : 120;
  std::vector<glm::dvec3> directions;
  for (int plane = 0; plane < (domain.isFlat() ? 1 : 3); ++plane) {
    plot.curves.push_back({std::array{"xy", "xz", "yz"}.at(plane)});
    plot.places.clear();
    for (int point = 0; point < points; ++point) {
      const double angle = plot.places.emplace_back(2 * pi * point / points);
      directions.push_back(plane == 0 ? towards(pi / 2, angle) : towards(pi / 2 - angle, (plane - 1) * pi / 2));
    }
  }
  for (int polar = 10; polar < 180 && !domain.isFlat(); polar += 20) {
    for (int azimuth = 10; azimuth < 360; azimuth += 20) {
      directions.push_back(towards(polar * kDegree, azimuth * kDegree));
    }
  }
  const std::vector<double> found = radiator.intensities(directions);
  for (std::size_t index = 0; index < plot.curves.size() * points; ++index) {
    finding.gauge.push_back(found[index]);
    plot.curves[index / points].values.push_back(decibelsOf(radiator.directivity(found[index])));
  }
  const double peak = decibelsOf(radiator.directivity(peakOf(radiator, directions, found, domain.dimensions())));
  const double frequency = inquiry.monitor.frequencies[middle];
  finding.result.figures = {{"directivity_dbi", peak}, {"frequency", frequency}};
  plot.curves.back().headline = peak > decibelsOf(0)
                                    ? fmt::format("{}peak {:.2f} dBi at {}", domain.isFlat() ? "" : " overall ", peak,
                                                  formatQuantity(frequency, "Hz"))
                                    : "";
  finding.result.plots = {plot};
}

void tabulate(const Inquiry& inquiry, Result& result) {
  const bool isFlat = inquiry.setup.domain.isFlat();
  const bool isEcho = inquiry.setup.solePlaneWave() != nullptr;
  const auto steps = static_cast<int>(std::max(1.0, std::round(pi / inquiry.monitor.angleStep)));
  std::vector<std::vector<double>> angles;
  std::vector<glm::dvec3> directions;
  for (int row = 0; row <= (isFlat ? 0 : steps); ++row) {
    for (int column = 0; column < 2 * steps; ++column) {
      const double polar = isFlat ? 90 : 180.0 * row / steps;
      const double azimuth = 180.0 * column / steps;
      angles.push_back(isFlat ? std::vector{azimuth} : std::vector{polar, azimuth});
      directions.push_back(towards(polar * kDegree, azimuth * kDegree));
    }
  }
  result.header = isFlat ? std::vector<std::string>{"frequency", "angle_deg"}
                         : std::vector<std::string>{"frequency", "theta_deg", "phi_deg"};
  result.header.insert(result.header.end(), {"directivity_dbi", isEcho ? "cross_section" : "intensity"});
  for (std::size_t frequency = 0; frequency < inquiry.monitor.frequencies.size(); ++frequency) {
    const Radiator radiator{inquiry, frequency};
    const std::vector<double> found = radiator.intensities(directions);
    for (std::size_t index = 0; index < found.size(); ++index) {
      std::vector<double>& row = result.rows.emplace_back(1, inquiry.monitor.frequencies[frequency]);
      row.insert(row.end(), angles[index].begin(), angles[index].end());
      row.insert(row.end(),
                 {decibelsOf(radiator.directivity(found[index])), isEcho ? radiator.echo(found[index]) : found[index]});
    }
  }
}

}  // namespace

Finding findFarField(const Inquiry& inquiry) {
  Finding finding{{.name = inquiry.monitor.name}};
  plotCuts(inquiry, finding);
  if (inquiry.complete) {
    tabulate(inquiry, finding.result);
  }
  return finding;
}

}  // namespace fluxarium::fdtd
