#include "compute/fdtd/validation/cases.h"

#include <fmt/core.h>

#include "compute/fdtd/fdtd_solver.h"
#include "compute/fdtd/validation/experiment.h"
#include "compute/fdtd/wave_model.h"
#include "compute/run/start.h"
#include "compute/scene/units.h"
#include "resources/resources.h"

namespace fluxarium::fdtd {

Experiment::Experiment(const Trial& trial, std::string_view scene, const std::vector<std::string>& assignments) {
  const std::string name = fmt::format("validation/{}.toml", scene);
  Document document = Document::parse(std::string{resource(name)}, name);
  for (const std::string& assignment : assignments) {
    document.assign(assignment);
  }
  const ScenePtr read = Scene::read(solver(), std::move(document));
  setup = static_cast<const WaveModel&>(*read->model).setup();
  const std::unique_ptr<Simulation> simulation = startSimulation(*read, trial.executor);
  simulation->advance({.until = read->until.value_or(Goal{}.until)}, samples, {});
  if (const auto found = simulation->results(true)) {
    results = *found;
  }
}

std::string Experiment::cells() const {
  return formatQuantity(setup.domain.cell, "m") + " cells";
}

std::vector<ValidationCase> validationCases() {
  return {{"fdtd-line-source", "A line current in free space, against the Hankel function", lineSource},
          {"fdtd-slab", "Reflection and transmission of a dielectric slab, against Airy's formula", dielectricSlab},
          {"fdtd-cavity", "The eight lowest modes of a metal box, in TM, TE and 3-D", cavities},
          {"fdtd-cylinder", "Scattering from a dielectric cylinder in TM and TE, against Mie's series", cylinder},
          {.name = "fdtd-bend",
           .description = "A guided mode through a tight bend, against Meep on a finer grid",
           .run = waveguideBend,
           .needsData = true},
          {.name = "fdtd-ring",
           .description = "Frequency and Q of six modes of a dielectric ring",
           .run = ringResonator,
           .needsData = true},
          {"fdtd-dispersive", "Drude and Lorentz slabs, against Airy's formula", dispersiveSlabs},
          {"fdtd-sphere", "Scattering from a dielectric sphere, against Mie's series", sphere,
           "The same with 5 mm cells only"},
          {"fdtd-absorber", "The echo from an absorber of 10 cells", absorberEcho},
          {"fdtd-dipole", "The directivity of a thin half-wave dipole", dipole}};
}

}  // namespace fluxarium::fdtd
