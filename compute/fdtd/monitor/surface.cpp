#include "compute/fdtd/monitor/surface.h"

#include "compute/fdtd/drive/launch.h"

namespace fluxarium::fdtd {
namespace {

/// Whether the grid holds the plane wave itself there, and not only what is scattered.
bool holdsWave(const Domain& domain, const Block& block, glm::dvec3 place) {
  for (int axis = 0; axis < 3; ++axis) {
    if ((hasFace(domain, block, axis, -1) && place[axis] < block.low[axis]) ||
        (hasFace(domain, block, axis, 1) && place[axis] > block.high[axis])) {
      return false;
    }
  }
  return true;
}

void addPlaneWave(const Domain& domain, const Source& wave, const Spectrum& spectrum, LitSurface& surface) {
  const IncidentLine line{domain, wave};
  surface.incident = {surface.total.sheets, Phasors(surface.total.values.size())};
  const auto add = [&](std::size_t entry, glm::dvec3 place, Component component, double share) {
    Complex value;
    for (const Term& term : line.termsAt(place, component)) {
      value += share * term.weight * spectrum.line[term.index];
    }
    surface.incident.values[entry] += value;
    surface.total.values[entry] += holdsWave(domain, wave.block, place) ? 0 : value;
  };
  std::size_t first = 0;
  for (const Sheet& sheet : surface.total.sheets) {
    glm::dvec3 half{0};
    half[sheet.normal] = 0.5;
    for (std::size_t index = 0; index < sheet.size(); ++index) {
      const glm::dvec3 place = glm::dvec3{sheet.cell(index)} + domain.offsetOf(sheet.e);
      add(first + index, place, sheet.e, 1);
      add(first + sheet.size() + index, place - half, sheet.h(), 0.5);
      add(first + sheet.size() + index, place + half, sheet.h(), 0.5);
    }
    first += 2 * sheet.size();
  }
  const auto [e, h] = line.entry();
  surface.intensity =
      0.5 * (spectrum.line[e] * std::conj(spectrum.line[h])).real() * wave.refractiveIndex / kImpedance0;
  surface.amplitude = std::abs(spectrum.line[e]);
}

}  // namespace

double SurfaceField::power(const Domain& domain) const {
  double sum = 0;
  const Complex* e = values.data();
  for (const Sheet& sheet : sheets) {
    const Complex* h = e + sheet.size();
    for (std::size_t index = 0; index < sheet.size(); ++index) {
      sum += sheet.turn() * sheet.facing * sheet.share(sheet.cell(index)) *
             (e[index].real() * h[index].real() + e[index].imag() * h[index].imag());
    }
    e = h + sheet.size();
  }
  return 0.5 * sum * std::pow(domain.cell, domain.dimensions() - 1);
}

std::array<double, 2> SurfaceField::powerIn(const GuidedMode& mode, const Domain& domain) const {
  // The H on the line is the mean of two that are half a cell off.
  const double averaging = std::cos(0.5 * mode.phasePerCell);
  const std::size_t count = sheets.front().size();
  Complex byE;
  Complex byH;
  double own = 0;
  for (std::size_t index = 0; index < count; ++index) {
    byE += values[index] * mode.h[index];
    byH += values[count + index] * mode.e[index] / averaging;
    own += mode.e[index] * mode.h[index];
  }
  const double scale = 0.125 * averaging * domain.cell / std::abs(own);
  return {scale * std::norm(byE - byH), scale * std::norm(byE + byH)};
}

SurfaceField SurfaceField::operator-(const SurfaceField& other) const {
  SurfaceField difference = *this;
  for (std::size_t entry = 0; entry < other.values.size(); ++entry) {
    difference.values[entry] -= other.values[entry];
  }
  return difference;
}

LitSurface litSurfaceOf(const Setup& setup, const Monitor& monitor, const Spectrum& spectrum) {
  LitSurface surface{{surfaceOf(setup.domain, monitor.block), spectrum.watches.front()}};
  if (const Source* wave = setup.solePlaneWave()) {
    addPlaneWave(setup.domain, *wave, spectrum, surface);
  } else if (spectrum.watches.size() > 1) {
    surface.incident = {surfaceOf(setup.domain, incidentBlockOf(setup, monitor)), spectrum.watches.back()};
  }
  return surface;
}

}  // namespace fluxarium::fdtd
