#include <fmt/core.h>

#include "compute/sph/validation/cases.h"

namespace fluxarium::sph {
namespace {

constexpr std::int64_t kSteps = 2000;
/// A step reads and writes a place, a velocity and a density, padded to two quads of floats.
constexpr double kTrafficPerParticle = 2.0 * 8 * sizeof(float);

/// The kernel, neighbours and terms with which DualSPHysics 5.4 is at its fastest on this scene.
constexpr std::string_view kMatchedSettings = R"(
fluid = { density = 1000, viscosity = 0 }
[sph]
kernel = "wendland"
smoothing = 1.732
walls = "dynamic"
artificial_viscosity = 0.1
density_diffusion = 0.1
acoustic_damping = 0
shifting = 0
sound_speed = 34.138
cfl = 0.2
)";

std::string damBreak(double millimetres, std::string_view settings) {
  return fmt::format(R"(
solver = "sph"
domain = {{ min = [0, 0, 0], max = [1.6, 0.67, 0.4], spacing = "{} mm", boundary = "tank" }}
object = [
  {{ name = "water", shape = "box", min = [0, 0, 0], max = [0.4, 0.67, 0.3], material = "fluid" }},
  {{ name = "pillar", shape = "box", min = [0.9, 0.24, 0], max = [1.02, 0.36, 0.45], material = "solid" }},
]
{})",
                     millimetres, settings);
}

BenchCase damBreakCase(std::string name, double millimetres, Stretch stretch, bool isWatched = false,
                       std::string_view settings = kMatchedSettings) {
  return {.name = std::move(name),
          .description =
              fmt::format("Dam break at {} mm, {} settings{}", millimetres,
                          settings.empty() ? "default" : "DualSPHysics'", stretch.from > 0 ? ", after impact" : ""),
          .scene = damBreak(millimetres, settings),
          .stretch = stretch,
          .trafficPerWork = kTrafficPerParticle,
          .isWatched = isWatched};
}

}  // namespace

std::vector<BenchCase> benchCases() {
  return {
      damBreakCase("sph-small", 20, {0, 200}, true),     damBreakCase("sph-150k", 9, {0, kSteps}),
      damBreakCase("sph-1m", 4.5, {0, kSteps}, true),    damBreakCase("sph-1m-default", 4.5, {0, kSteps}, false, ""),
      damBreakCase("sph-1m-impact", 4.5, {0.6, kSteps}), damBreakCase("sph-8m", 2.2, {0, kSteps}, true)};
}

}  // namespace fluxarium::sph
