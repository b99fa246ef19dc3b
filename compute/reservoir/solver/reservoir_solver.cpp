#include "compute/reservoir/solver/reservoir_solver.h"

#include <fmt/core.h>

#include "compute/reservoir/solver/read_setup.h"
#include "compute/reservoir/solver/reservoir_model.h"
#include "compute/reservoir/validation/cases.h"
#include "compute/scene/strings.h"

namespace fluxarium::reservoir {
namespace {

/// How long the whole schedule takes to play.
constexpr double kPlaybackSeconds = 20;

Reading read(Reader& reader) {
  const auto model = std::make_shared<const ReservoirModel>(readSetup(reader));
  const Setup& setup = model->setup();
  const Case& deck = setup.deck();
  const glm::ivec3 size = deck.grid.size;
  return {.model = model,
          .detail = {.key = setup.isExample ? "input.cell" : "",
                     .resolution = fmt::format("{} × {} × {} cells", size.x, size.y, size.z),
                     .gpuFactor = setup.isExample ? 2.0 : 1.0},
          .speed = roundIn({.inSi = kDay}, deck.schedule.back().end / kPlaybackSeconds),
          .fieldUnit = std::string{siUnitOf(setup.view.field)},
          .legendUnit = std::string{unitOf(setup.view.field, deck.units).label},
          .inSpace = true};
}

std::optional<Document> documentFor(const std::filesystem::path& input) {
  std::error_code error;
  if (lowerCase(input.extension().string()) != ".data" || std::filesystem::is_directory(input, error)) {
    return std::nullopt;
  }
  // The file keeps its own name, since the target of a link may have another.
  const std::filesystem::path whole = std::filesystem::absolute(input);
  const std::filesystem::path folder = std::filesystem::canonical(whole.parent_path(), error);
  Document document = Document::parse("format = 1\nsolver = \"reservoir\"\n\n[input]\n", input.string());
  document.set("title", Value{input.stem().string()});
  document.set("input.path", Value{(error ? whole : folder / whole.filename()).string()});
  return document;
}

}  // namespace

const Solver& solver() {
  static constexpr Solver kSolver{
      .name = "reservoir",
      .workUnit = "cell",
      .sections = sections,
      .read = read,
      .validationCases = validationCases,
      .benchCases = benchCases,
      .title = "Reservoirs",
      .featured = "open|oil_rate|water_rate|gas_rate|liquid_rate|reservoir_rate|min_pressure|max_pressure",
      .documentFor = documentFor,
      .timeColumn = "TIME",
      .timeUnit = "day"};
  return kSolver;
}

}  // namespace fluxarium::reservoir
