#include "compute/scan/scan_keys.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <set>

#include "compute/scene/input_error.h"
#include "compute/scene/memo.h"
#include "compute/scene/voxel_solid.h"

namespace fluxarium {
namespace {

constexpr TakesEffect kRestart = TakesEffect::AfterRestart;

constexpr Declaration kIds{.key = "ids",
                           .label = "Voxel IDs",
                           .kind = Kind::Numbers,
                           .initialNote = "all",
                           .range = {0, 65535},
                           .takesEffect = kRestart,
                           .help = "The object is the voxels of a map that have these IDs; 0 stands for none."};
constexpr Declaration kUnseenIs{.key = "unseen",
                                .label = "Unseen space",
                                .kind = Kind::Choice,
                                .initialNote = "solid for water, empty for waves",
                                .choices = "empty|solid",
                                .takesEffect = kRestart,
                                .help = "What a map has behind its surfaces, past their depth."};
constexpr Declaration kDepth{.key = "depth",
                             .label = "Depth",
                             .unit = "m",
                             .initial = "10 cm",
                             .range = {0, 1e6},
                             .takesEffect = kRestart,
                             .help = "How thick a map's surfaces are, where the space behind them was not seen."};
constexpr Declaration kPinholes{
    .key = "pinholes",
    .label = "Pinholes",
    .kind = Kind::Integer,
    .initial = "2",
    .range = {0, 16},
    .takesEffect = kRestart,
    .help = "Holes and cracks in a map are closed if they are at most this many voxels wide."};
constexpr Declaration kHeight{.key = "height",
                              .label = "Height",
                              .unit = "m",
                              .range = {-1e9, 1e9},
                              .takesEffect = kRestart,
                              .help = "The z at which a 2-D scene cuts through a map."};

constexpr std::array kKeys{&kIds, &kUnseenIs, &kDepth, &kPinholes, &kHeight};

std::filesystem::path pathOf(const Section& section, const Declaration& file) {
  const std::string name = section.text(file);
  return isBuiltInScan(name) ? std::filesystem::path{name} : section.file(file);
}

/// Says what the scan does have.
std::string whyEmpty(const Scan& scan, const Carving& carving) {
  std::set<VoxelState> ids;
  Box3 box{glm::dvec3{Range{}.max}, glm::dvec3{Range{}.min}};
  for (const ScanBlock& block : scan.blocks) {
    if (block.state >= kOccupied) {
      ids.insert(block.state - kOccupied);
      box = {glm::min(box.min, glm::dvec3{block.begin} * scan.voxelSize),
             glm::max(box.max, glm::dvec3{block.end} * scan.voxelSize)};
    }
  }
  if (ids.empty()) {
    return "the map has no occupied voxel";
  }
  if (!carving.ids.empty() &&
      std::ranges::none_of(carving.ids, [&](double id) { return ids.contains(static_cast<VoxelState>(id)); })) {
    return fmt::format("no voxel has one of these IDs; the map has {}", fmt::join(ids, ", "));
  }
  return fmt::format("none of it lies in the domain{}; the map spans [{:g}, {:g}, {:g}] to [{:g}, {:g}, {:g}] m",
                     carving.height ? " at this height" : "", box.min.x, box.min.y, box.min.z, box.max.x, box.max.y,
                     box.max.z);
}

}  // namespace

std::span<const Declaration* const> scanKeys() {
  return kKeys;
}

ScanShape readScanShape(const Section& section, const Declaration& file, const Box3& domain, int dimensions,
                        Unseen byDefault) {
  ScanShape shape{.file = stampOf(pathOf(section, file)), .carving = {.region = domain}};
  Carving& carving = shape.carving;
  if (section.has(kIds)) {
    carving.ids = section.numbers(kIds);
    if (std::ranges::any_of(carving.ids, [](double id) { return id != std::floor(id); })) {
      section.fail(kIds, "an ID is a whole number");
    }
  }
  if (dimensions == 2) {
    const double height = section.number(kHeight);
    const double metres = std::round(height);
    carving.height = section.number(kHeight, {.slider = {{metres - 1.5, metres + 1.5}}});
  }
  const std::string unseen = byDefault == Unseen::Filled ? "solid" : "empty";
  const bool isSolid = section.text(kUnseenIs, {.initial = Value{unseen}}) == "solid";
  const double depth = section.number(kDepth, {.slider = {{0, 0.5}}, .shown = !isSolid});
  carving.depth = isSolid ? std::nullopt : std::optional{depth};
  carving.pinholes = section.integer(kPinholes, {.slider = {{0, 8}}});
  return shape;
}

VoxelMask voxelsOf(const Section& section, const Declaration& file, const ScanShape& shape) {
  try {
    const Scan scan = readScan(shape.file.path);
    VoxelMask mask = carve(scan, shape.carving);
    if (std::ranges::count(mask.values, 1) == 0) {
      throw InputError(whyEmpty(scan, shape.carving));
    }
    return mask;
  } catch (const InputError& error) {
    section.fail(file, error.what());
  }
}

VoxelsPtr readScanSolid(const Section& section, const Declaration& file, const Box3& domain, Unseen byDefault) {
  static Memo<ScanShape, VoxelSolid> memo;
  const ScanShape shape = readScanShape(section, file, domain, 3, byDefault);
  return memo.get(shape, [&] { return std::make_shared<const VoxelSolid>(voxelsOf(section, file, shape)); });
}

}  // namespace fluxarium
