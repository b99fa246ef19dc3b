#include "compute/mapping/solver/read_setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/geometric.hpp>

#include "compute/mapping/room/room.h"
#include "compute/mapping/solver/keys.h"
#include "compute/mapping/solver/read_input.h"
#include "compute/scene/choice.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"

namespace fluxarium::mapping {
namespace {

constexpr std::array kMapKeys{&key::kVoxel,    &key::kRangeLimit, &key::kHit,         &key::kMiss,   &key::kClampMin,
                              &key::kClampMax, &key::kThreshold,  &key::kMirrorEvery, &key::kMemory, &key::kUp};
constexpr std::array kCostmapKeys{&key::kCostmapFrom, &key::kCostmapTo};
constexpr std::array kViewKeys{&key::kVoxelField,   &key::kClipAbove,  &key::kClipHeight,  &key::kSlice,
                               &key::kSliceHeight,  &key::kChunks,     &key::kShowCamera,  &key::kInsets,
                               &key::kFollowCamera, &key::kEyeAzimuth, &key::kEyeElevation};

constexpr SectionDeclaration kMap{
    .name = "map", .help = "The voxels, and what a reading does to them.", .keys = kMapKeys};
constexpr SectionDeclaration kCostmap{
    .name = "costmap", .help = "The band of heights that a `.pgm` or `.yaml` export flattens.", .keys = kCostmapKeys};
constexpr SectionDeclaration kView{.name = "view", .keys = kViewKeys};

double readStoredVoxelSize(const Section& input, const Section& section, const std::filesystem::path& path) {
  double stored = 0;
  try {
    stored = readBtVoxelSize(path);
  } catch (const InputError& error) {
    input.fail(key::kInputPath, error.what());
  }
  if (std::abs(section.number(key::kVoxel, {.initial = Value{stored}, .shown = false}) / stored - 1) > 1e-9) {
    section.fail(key::kVoxel, fmt::format("{} has voxels of {}, and a finished map cannot be given others",
                                          path.filename().string(), formatQuantity(stored, "m", 9)));
  }
  return stored;
}

SensorModel readSensor(const Section& section) {
  const double range = section.number(key::kRangeLimit, {.slider = {{0, 10}}});
  const SensorModel sensor{.range = range > 0 ? range : SensorModel{}.range,
                           .hit = section.number(key::kHit, {.slider = {{0.51, 0.99}}}),
                           .miss = section.number(key::kMiss, {.slider = {{0.01, 0.49}}}),
                           .clampMin = section.number(key::kClampMin, {.slider = {{0.01, 0.49}}}),
                           .clampMax = section.number(key::kClampMax, {.slider = {{0.51, 0.99}}}),
                           .threshold = section.number(key::kThreshold, {.slider = {{0.15, 0.97}}})};
  if (sensor.threshold > sensor.clampMax) {
    section.warn(key::kThreshold, "this is above map.clamp_max, so no voxel can become occupied");
  } else if (sensor.threshold <= sensor.clampMin) {
    section.warn(key::kThreshold, "this is not above map.clamp_min, so no voxel can become free");
  }
  return sensor;
}

std::size_t readMemoryCap(const Section& section) {
  const double bytes = section.number(key::kMemory, {.slider = {{1e6, 1e10}}});
  if (bytes > 0 && bytes < kLeastMemoryCap) {
    section.fail(key::kMemory, fmt::format("{} is too little: the least is {}. Give a unit, as in \"400 MB\"",
                                           formatQuantity(bytes, "B"), formatBytes(kLeastMemoryCap)));
  }
  return static_cast<std::size_t>(bytes);
}

MapSettings readMap(const Section& input, const Section& section, const Setup& setup) {
  MapSettings map;
  if (setup.storedMap) {
    map.voxelSize = readStoredVoxelSize(input, section, *setup.storedMap);
    for (const Declaration* unused : {&key::kRangeLimit, &key::kHit, &key::kMiss, &key::kClampMin, &key::kClampMax,
                                      &key::kThreshold, &key::kMirrorEvery}) {
      section.ignore(*unused, "a .bt is a finished map, and holds no probabilities");
    }
  } else {
    map.voxelSize = section.number(key::kVoxel, {.slider = {{0.01, 0.25}}});
    map.sensor = readSensor(section);
    map.mirrorEvery = section.integer(key::kMirrorEvery, {.slider = {{1, 60}}});
  }
  map.memoryCap = readMemoryCap(section);
  return map;
}

glm::ivec3 readUp(const Section& section, Setup& setup) {
  const std::string name = section.text(key::kUp);
  setup.isUpAuto = name == "auto";
  if (setup.isUpAuto) {
    return setup.recording ? setup.recording->summary.up : glm::ivec3{0, 0, 1};
  }
  glm::ivec3 up{0};
  up[name.back() - 'x'] = name.front() == '-' ? -1 : 1;
  return up;
}

/// m: from a camera in someone's hand to the floor and the ceiling.
constexpr Range kAboutCamera{-1.5, 1};

/// Empty unless the input is a recording with a pose.
std::optional<Range> heightsAboutCamera(const Setup& setup, glm::ivec3 up) {
  if (!setup.recording || setup.recording->summary.places.empty()) {
    return {};
  }
  std::vector<double> heights;
  for (const glm::dvec3& place : setup.recording->summary.places) {
    heights.push_back(glm::dot(place, glm::dvec3{up}));
  }
  // A stray pose or two must not stretch the range.
  std::ranges::sort(heights);
  const std::size_t strays = (heights.size() + 12) / 16;
  const auto rounded = [](double height) { return std::clamp(std::round(height * 10) / 10, -9e5, 9e5); };
  return Range{rounded(heights[strays] + kAboutCamera.min),
               rounded(heights[heights.size() - 1 - strays] + kAboutCamera.max)};
}

/// From the floor to the ceiling. Only the simulated room's are known before the run.
Range heightsOf(const Setup& setup, glm::ivec3 up) {
  if (setup.room) {
    const double one = glm::dot(setup.room->bounds.min, glm::dvec3{up});
    const double other = glm::dot(setup.room->bounds.max, glm::dvec3{up});
    return {std::min(one, other), std::max(one, other)};
  }
  // TUM's origin is on the floor. A tracker's is where the camera started.
  const Range usual = setup.recording && setup.recording->summary.layout != Layout::Tum ? kAboutCamera : Range{0, 2.5};
  // Heights from a folder that grows would move at every edit.
  return setup.recording && setup.recording->settings.follow ? usual : heightsAboutCamera(setup, up).value_or(usual);
}

MapViewSettings readView(const Section& section, const Setup& setup, glm::ivec3 up) {
  const bool hasCamera = !setup.storedMap;
  const int field =
      readChoice(section, key::kVoxelField, {.initial = Value{std::string{hasCamera ? "color" : "height"}}});
  const Range heights = heightsOf(setup, up);
  const Range travel = heightsAboutCamera(setup, up).value_or(heights);
  const double margin = setup.room ? setup.map.voxelSize : 2.5;
  const auto height = [&](const Declaration& declaration, double share, bool shown) {
    return section.number(declaration, {.initial = Value{std::lerp(heights.min, heights.max, share)},
                                        .slider = {{travel.min - margin, travel.max + margin}},
                                        .shown = shown});
  };
  MapViewSettings view{.field = static_cast<MapViewSettings::Field>(field), .up = up};
  view.clip = section.flag(key::kClipAbove, {.initial = Value{setup.room.has_value()}});
  view.clipHeight = height(key::kClipHeight, 0.8, view.clip);
  view.slice = section.flag(key::kSlice);
  view.sliceHeight = height(key::kSliceHeight, 0.2, view.slice);
  if (!view.clip && section.has(key::kClipHeight) && !section.has(key::kClipAbove)) {
    section.warn(key::kClipHeight, "this has no effect without view.clip = true");
  }
  if (section.has(key::kSliceHeight) && !section.has(key::kSlice)) {
    section.warn(key::kSliceHeight, "this has no effect without view.slice = true");
  }
  view.chunks = section.flag(key::kChunks);
  view.camera = section.flag(key::kShowCamera, {.shown = hasCamera});
  view.insets = section.flag(key::kInsets, {.shown = hasCamera});
  view.follow = section.flag(key::kFollowCamera, {.shown = hasCamera});
  view.azimuth = section.number(key::kEyeAzimuth, {.shown = false});
  view.elevation = section.number(key::kEyeElevation, {.shown = false});
  return view;
}

MapExportOptions readExports(const Section& section, glm::ivec3 up) {
  const auto given = [&](const Declaration& declaration, double overLevelFloor) {
    const double height =
        section.number(declaration, {.initial = Value{overLevelFloor}, .slider = {{-2, 4}}, .follows = "by the floor"});
    return section.has(declaration) ? std::optional{height} : std::nullopt;
  };
  const MapExportOptions options{
      .up = up, .costmapFrom = given(key::kCostmapFrom, 0.15), .costmapTo = given(key::kCostmapTo, 1.5)};
  if (options.costmapFrom && options.costmapTo && *options.costmapTo <= *options.costmapFrom) {
    section.fail(key::kCostmapTo, fmt::format("this must be above costmap.from, which is {}",
                                              formatQuantity(*options.costmapFrom, "m")));
  }
  return options;
}

void refuseRoomTables(const Document& document) {
  for (const SectionDeclaration& section : roomSections()) {
    if (const EntryList entries = entriesBelow(document.entries(), section.name); !entries.empty()) {
      throw InputError(document.describe(entries.front()->first,
                                         "this is for the simulated camera, whose place input.path has taken"));
    }
  }
}

}  // namespace

std::span<const SectionDeclaration> sections() {
  static const std::vector<SectionDeclaration> all = [] {
    std::vector<SectionDeclaration> list{inputSection(), kMap, kCostmap, kView};
    list.insert(list.end(), roomSections().begin(), roomSections().end());
    return list;
  }();
  return all;
}

Setup readSetup(Reader& reader) {
  Setup setup;
  const Section input = reader.section(inputSection());
  const Section map = reader.section(kMap);
  readInput(input, setup);
  setup.map = readMap(input, map, setup);
  if (!setup.recording && !setup.storedMap) {
    setup.room = readRoom(reader, setup.map.voxelSize);
  } else {
    refuseRoomTables(reader.document());
  }
  const glm::ivec3 up = readUp(map, setup);
  setup.view = readView(reader.section(kView), setup, up);
  setup.exports = readExports(reader.section(kCostmap), up);
  return setup;
}

}  // namespace fluxarium::mapping
