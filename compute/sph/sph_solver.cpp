#include "compute/sph/sph_solver.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/scene/units.h"
#include "compute/sph/flood_scene.h"
#include "compute/sph/read/read_setup.h"
#include "compute/sph/time_step.h"
#include "compute/sph/validation/cases.h"
#include "compute/sph/view_field.h"
#include "compute/sph/water_model.h"

namespace fluxarium::sph {
namespace {

std::string describeCount(double count) {
  if (count >= 1e6) {
    return count >= 1e9 ? fmt::format("about {:.2g} particles", count)
                        : fmt::format("about {:.3g} million particles", count / 1e6);
  }
  const double unit = std::pow(10.0, std::max(std::floor(std::log10(std::max(count, 1.0))) - 1, 0.0));
  return fmt::format("about {:.0f} particles", std::round(count / unit) * unit);
}

/// Real time for a tank. What is much quicker or slower than one plays as if it were not.
double playbackSpeedOf(const Setup& setup) {
  const glm::dvec3 size = setup.domain.bounds.size();
  const double length = std::max({size.x, size.y, size.z});
  const double crossing = std::min(length / setup.expectedSpeed, length * length / setup.fluid.viscosity);
  return parseQuantity(formatQuantity(std::clamp(1.0, crossing / 5, crossing * 5), "s/s", 1), "s/s");
}

Reading read(Reader& reader) {
  const auto model = std::make_shared<const WaterModel>(readSetup(reader));
  const Setup& setup = model->setup();
  return {.model = model,
          .detail = {.key = "domain.spacing", .resolution = describeCount(model->census().fluid), .gpuFactor = 4},
          .speed = playbackSpeedOf(setup),
          .fieldUnit = FieldInView{setup, soundSpeedOf(setup)}.unit(),
          .inSpace = setup.domain.dimensions == 3};
}

}  // namespace

const Solver& solver() {
  static constexpr Solver kSolver{
      .name = "sph",
      .workUnit = "particle",
      .sections = sections,
      .read = read,
      .validationCases = validationCases,
      .benchCases = benchCases,
      .title = "Water",
      .featured = "gravity|tilt|viscosity|motion.amplitude|motion.period|motion.scale|motion.speed|speed",
      .scanUses = scanUses};
  return kSolver;
}

}  // namespace fluxarium::sph
