#include "compute/fdtd/drive/launch.h"

#include <glm/geometric.hpp>
#include <numbers>

#include "compute/fdtd/drive/guided_mode.h"

namespace fluxarium::fdtd {
namespace {

/// The paraxial beam, with H square to E and to the axis.
LaunchedField beamOf(const Domain& domain, const Source& source) {
  const double wavenumber = 2 * std::numbers::pi * source.frequency * source.refractiveIndex / kSpeedOfLight;
  const double range = 0.5 * wavenumber * source.waist * source.waist;
  const glm::dvec3 ofH = glm::cross(source.direction, source.polarization) * source.refractiveIndex / kImpedance0;
  return [=](glm::ivec3 cell, Component component) {
    const glm::dvec3 way = domain.worldFromCells(glm::dvec3{cell} + domain.offsetOf(component)) - source.from;
    const double along = glm::dot(way, source.direction);
    const std::complex<double> spread{1, (along - source.focus) / range};
    const double acrossSquared = (glm::dot(way, way) - along * along) / (source.waist * source.waist);
    return (isElectric(component) ? source.polarization : ofH)[axisOf(component)] *
           std::exp(std::complex{0.0, wavenumber * along} - acrossSquared / spread) /
           (domain.isFlat() ? std::sqrt(spread) : spread);
  };
}

LaunchedField modeOf(const Setup& setup, const Source& source) {
  const Sheet sheet = launchSheetsOf(setup.domain, source).front();
  const GuidedMode mode = GuideSection{Filling{setup}, setup.domain, sheet}.mode(source.frequency, source.mode).value();
  return [=](glm::ivec3 cell, Component component) {
    const std::size_t index = (cell - sheet.first)[1 - sheet.normal];
    return isElectric(component) ? std::complex{mode.e[index]}
                                 : sheet.facing * mode.h[index] * std::polar(1.0, -0.5 * mode.phasePerCell);
  };
}

}  // namespace

bool hasFace(const Domain& domain, const Block& block, int axis, int side) {
  return axis < domain.dimensions() && (side < 0 ? block.low[axis] > 0 : block.high[axis] < domain.cells[axis]);
}

std::vector<Sheet> launchSheetsOf(const Domain& domain, const Source& source) {
  if (source.kind != Source::Kind::PlaneWave) {
    return sheetsOf(domain, source.block, source.axis(), source.heading());
  }
  std::vector<Sheet> sheets;
  for (int axis = 0; axis < 3; ++axis) {
    for (const int side : {-1, 1}) {
      if (hasFace(domain, source.block, axis, side)) {
        std::ranges::copy(sheetsOf(domain, faceOf(source.block, axis, side), axis, -side), std::back_inserter(sheets));
      }
    }
  }
  return sheets;
}

LaunchedField launchedFieldOf(const Setup& setup, const Source& source) {
  return source.kind == Source::Kind::Beam ? beamOf(setup.domain, source) : modeOf(setup, source);
}

}  // namespace fluxarium::fdtd
