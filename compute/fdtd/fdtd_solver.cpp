#include "compute/fdtd/fdtd_solver.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/fdtd/read/read_setup.h"
#include "compute/fdtd/validation/cases.h"
#include "compute/fdtd/wave_model.h"
#include "compute/fdtd/wifi_scene.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

Reading read(Reader& reader) {
  constexpr double kSecondsToCross = 8;
  const auto model = std::make_shared<const WaveModel>(readSetup(reader));
  const Domain& domain = model->setup().domain;
  const double crossing = longestSide(domain.asked) / kSpeedOfLight;
  return {.model = model,
          .detail = {"domain.cell", fmt::format("{} × {}{} cells", domain.cells.x, domain.cells.y,
                                                domain.isFlat() ? "" : fmt::format(" × {}", domain.cells.z))},
          .speed = parseQuantity(formatQuantity(crossing / kSecondsToCross, "s/s", 2), "s/s"),
          .fieldUnit = model->setup().view.field.unit(),
          .inSpace = !domain.isFlat()};
}

BenchCase flatCase(int cells, std::string_view polarization) {
  constexpr std::string_view kScene = R"(
solver = "fdtd"
domain = {{ min = [0, 0], max = [{side}, {side}], cell = "1 cm", pml_cells = 10, polarization = "{polarization}" }}
run.until = {filled}
object = [{{ name = "rod", shape = "circle", center = [{rod}, {half}], radius = {radius}, material.permittivity = 4 }}]
source = [{{ name = "antenna", at = [{source}, {half}], frequency = "1.5 GHz" }}]
probe = [{{ name = "receiver", at = [{probe}, {half}] }}]
)";
  const double side = cells / 100.0;
  return {
      .name = fmt::format("fdtd-{}{}", polarization == "TE" ? "te-" : "", cells),
      .description = fmt::format("{0} × {0} cells, {1}: absorber, dielectric rod, source, probe", cells, polarization),
      .scene = fmt::format(kScene, fmt::arg("polarization", polarization), fmt::arg("side", side),
                           fmt::arg("half", side / 2), fmt::arg("rod", 0.6 * side), fmt::arg("radius", side / 8),
                           fmt::arg("source", 0.4 * side), fmt::arg("probe", 0.8 * side),
                           fmt::arg("filled", side / kSpeedOfLight)),
      .trafficPerWork = 2.0 * 3 * sizeof(float),
      .isWatched = cells == 8192 && polarization == "TM"};
}

BenchCase solidCase(int cells) {
  constexpr std::string_view kScene = R"(
solver = "fdtd"
domain = {{ min = [-{half}, -{half}, -{half}], max = [{half}, {half}, {half}], cell = "1 cm", pml_cells = 10 }}
run.until = {filled}
object = [{{ name = "ball", shape = "sphere", center = [{aside}, 0, 0], radius = {radius}, material.permittivity = 4 }}]
source = [{{ name = "antenna", at = [-{aside}, 0, 0], frequency = "1.5 GHz" }}]
probe = [{{ name = "receiver", at = [{probe}, 0, 0] }}]
)";
  const double side = cells / 100.0;
  return {.name = fmt::format("fdtd-3d-{}", cells),
          .description = fmt::format("{0} × {0} × {0} cells: absorber, dielectric ball, source, probe", cells),
          .scene = fmt::format(kScene, fmt::arg("half", side / 2), fmt::arg("aside", 0.1 * side),
                               fmt::arg("radius", side / 8), fmt::arg("probe", 0.3 * side),
                               fmt::arg("filled", side / kSpeedOfLight)),
          .trafficPerWork = 2.0 * 6 * sizeof(float)};
}

std::vector<BenchCase> benchCases() {
  return {flatCase(480, "TM"),  flatCase(2048, "TM"), flatCase(8192, "TM"), flatCase(480, "TE"), flatCase(2048, "TE"),
          flatCase(8192, "TE"), solidCase(64),        solidCase(128),       solidCase(256),      solidCase(512)};
}

}  // namespace

const Solver& solver() {
  static constexpr Solver kSolver{.name = "fdtd",
                                  .workUnit = "cell",
                                  .sections = sections,
                                  .read = read,
                                  .validationCases = validationCases,
                                  .benchCases = benchCases,
                                  .title = "Electromagnetic waves",
                                  .scanUses = scanUses};
  return kSolver;
}

}  // namespace fluxarium::fdtd
