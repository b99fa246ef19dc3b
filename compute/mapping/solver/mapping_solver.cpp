#include "compute/mapping/solver/mapping_solver.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/mapping/solver/map_model.h"
#include "compute/mapping/solver/read_input.h"
#include "compute/mapping/solver/read_setup.h"
#include "compute/mapping/validation/cases.h"
#include "compute/scene/units.h"

namespace fluxarium::mapping {
namespace {

/// Real time, unless that would be a slide show. A folder that is followed plays faster, so as to catch up with it.
double playbackSpeedOf(const Setup& setup) {
  constexpr double kLeastFramesASecond = 5;
  constexpr double kCatchingUp = 4;
  if (!setup.recording) {
    return 1;
  }
  const auto& [settings, summary] = *setup.recording;
  const double gap = summary.duration / static_cast<double>(std::max<std::int64_t>(summary.frames - 1, 1));
  const double speed = std::clamp(kLeastFramesASecond * gap, settings.follow ? kCatchingUp : 1.0, 1e9);
  return parseQuantity(formatQuantity(speed, "s/s", 1), "s/s");
}

Reading read(Reader& reader) {
  const auto model = std::make_shared<const MapModel>(readSetup(reader));
  const Setup& setup = model->setup();
  return {.model = model,
          .detail = {.key = "map.voxel",
                     .resolution = fmt::format("voxels of {}", formatQuantity(setup.map.voxelSize, "m", 3)),
                     .gpuFactor = setup.storedMap ? 1.0 : 2.0,
                     .product = "map"},
          .speed = playbackSpeedOf(setup),
          .fieldUnit = setup.view.field == MapViewSettings::Field::Height ? "m" : "",
          .inSpace = true,
          .follows = setup.view.follow};
}

std::optional<Document> documentFor(const std::filesystem::path& input) {
  namespace fs = std::filesystem;
  std::error_code error;
  const bool isFolder = fs::is_directory(input, error);
  if (!isFolder && !namesStoredMap(input)) {
    return std::nullopt;
  }
  // A file keeps its own name, since the target of a link may have another extension.
  const fs::path whole = fs::absolute(input);
  fs::path path = isFolder ? fs::canonical(whole, error) : fs::canonical(whole.parent_path(), error) / whole.filename();
  if (error) {
    path = whole;
  }
  Document document = Document::parse("format = 1\nsolver = \"mapping\"\n\n[input]\n", input.string());
  document.set("title", Value{path.filename().string()});
  document.set("input.path", Value{path.string()});
  return document;
}

}  // namespace

const Solver& solver() {
  static constexpr Solver kSolver{.name = "mapping",
                                  .workUnit = "ray",
                                  .sections = sections,
                                  .read = read,
                                  .validationCases = validationCases,
                                  .benchCases = benchCases,
                                  .title = "Maps",
                                  .featured = "range|hit|miss|threshold|noise|speed|motion.speed",
                                  .documentFor = documentFor};
  return kSolver;
}

}  // namespace fluxarium::mapping
