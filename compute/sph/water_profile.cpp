#include "compute/run/line_points.h"
#include "compute/sph/probes.h"
#include "compute/sph/view_field.h"
#include "compute/sph/water_simulation.h"

namespace fluxarium::sph {

Profile WaterSimulation::profile(const Segment& line) {
  const FieldInView field{setup(), progress_.soundSpeed};
  std::vector<GaugeLine> gauges;
  for (const glm::dvec3& point : pointsAlong(line, setup().domain.spacing / 2)) {
    gauges.push_back(gaugeAt(setup(), bodies_.states().front(), point));
  }
  Profile profile{.line = line, .label = field.label(), .unit = field.unit()};
  if (instability_ || gauges.empty()) {
    return profile;  // Particles that have blown up are no longer where their cells say.
  }
  for (const GaugeReading& reading : readings().gauges(gauges)) {
    profile.values.push_back(static_cast<float>(field.valueOf(reading).value_or(kGapInProfile)));
  }
  return profile;
}

}  // namespace fluxarium::sph
