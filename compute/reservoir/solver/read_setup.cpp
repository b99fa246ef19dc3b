#include "compute/reservoir/solver/read_setup.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compute/reservoir/solver/keys.h"
#include "compute/reservoir/solver/read_wells.h"
#include "compute/reservoir/view/fields.h"
#include "compute/run/common_keys.h"
#include "compute/scene/choice.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"

namespace fluxarium::reservoir {
namespace {

using Field = ReservoirViewSettings::Field;

constexpr std::array kInputKeys{&key::kPath, &key::kExample, &key::kCellWidth};
constexpr std::array kNumericsKeys{&key::kFirstStep, &key::kMaxStep,       &key::kMinStep,
                                   &key::kTolerance, &key::kMaxIterations, &key::kFaceRatios};
constexpr std::array kViewKeys{&key::kField,  &key::kFloor,   &key::kExaggeration, &key::kSliceI,    &key::kSliceJ,
                               &key::kSliceK, &key::kFilter,  &key::kFilterMin,    &key::kFilterMax, &key::kWells,
                               &key::kEdges,  &key::kAzimuth, &key::kElevation};

constexpr SectionDeclaration kInput{.name = "input", .help = "The deck.", .keys = kInputKeys};
constexpr SectionDeclaration kNumerics{.name = "numerics", .help = "How time is stepped.", .keys = kNumericsKeys};
constexpr SectionDeclaration kView{.name = "view", .keys = kViewKeys};

std::shared_ptr<const LoadedDeck> readExample(const Section& section) {
  const std::string name = section.text(key::kExample, {.shown = false});
  return loadExample(name, section.number(key::kCellWidth, {.initial = Value{exampleNamed(name).cell}}));
}

std::shared_ptr<const LoadedDeck> readPath(const Section& section, const Document& document) {
  if (!section.has(key::kPath)) {
    section.fail(key::kPath, "this key is missing; name an ECLIPSE deck, or give input.example");
  }
  if (section.has(key::kCellWidth)) {
    section.fail(key::kCellWidth, "only an example has this key, since a deck has its own grid");
  }
  const std::filesystem::path path = section.file(key::kPath);
  try {
    return loadDeck(path);
  } catch (const InputError& error) {
    if (document.isEdited(section.pathOf(key::kPath))) {
      throw;  // No line of a scene names the deck.
    }
    section.fail(key::kPath, error.what());
  }
}

Numerics readNumerics(const Section& section) {
  const auto step = [&](const Declaration& declaration, Range days) {
    const double length = section.number(declaration, {.slider = {{days.min * kDay, days.max * kDay}}});
    warnOfBareNumber(section, declaration, length, "day", length < 0.1 * days.min * kDay);
    return length;
  };
  Numerics numerics{.firstStep = step(key::kFirstStep, {0.1, 100}),
                    .longestStep = step(key::kMaxStep, {0.1, 1000}),
                    .shortestStep = step(key::kMinStep, {1e-7, 1}),
                    .tolerance = section.number(key::kTolerance, {.slider = {{1e-6, 0.1}}}),
                    .mostIterations = section.integer(key::kMaxIterations, {.slider = {{2, 50}}}),
                    .faceRatios = static_cast<FaceRatios>(readChoice(section, key::kFaceRatios))};
  if (numerics.shortestStep > numerics.longestStep) {
    section.fail(
        section.has(key::kMinStep) ? key::kMinStep : key::kMaxStep,
        fmt::format("min_step, {}, must not be above max_step, {}", formatQuantityIn(numerics.shortestStep, "s", "day"),
                    formatQuantityIn(numerics.longestStep, "s", "day")));
  }
  numerics.firstStep = std::clamp(numerics.firstStep, numerics.shortestStep, numerics.longestStep);
  return numerics;
}

/// Over the values that the field may take.
Range travelOf(Field field, const LoadedDeck& input) {
  const DeckProfile& profile = input.profile;
  const DeckUnit unit = unitOf(field, input.deck->units);
  const auto upTo = [&](double most) { return Range{0, roundIn(unit, 1.05 * most)}; };
  switch (field) {
    case Field::Pressure:
      return upTo(profile.injection[Limit::MaxPressure]);
    case Field::Rs:
      return upTo(profile.mostRs);
    case Field::Rv:
      return upTo(profile.mostRv);
    case Field::Density:
      return upTo(1200);
    case Field::Permeability:
      return upTo(profile.mostPermeability);
    default:
      return {0, 1};
  }
}

ReadOptions optionsFor(Field field, const LoadedDeck& input) {
  return {
      .slider = {travelOf(field, input)}, .unit = siUnitOf(field), .shownUnit = unitOf(field, input.deck->units).label};
}

/// Of a bare number that lies much nearer to the field's values when it is taken in the legend's unit.
void warnOfLegendsNumber(const Section& section, std::string_view key, double value, Field field,
                         const LoadedDeck& input) {
  const DeckUnit unit = unitOf(field, input.deck->units);
  const auto distance = [&](double inSi) { return std::abs(std::log(inSi / travelOf(field, input).max)); };
  warnOfBareNumber(section, {.key = key, .unit = siUnitOf(field)}, value, unit.label,
                   value > 0 && distance(value * unit.inSi) + 1 < distance(value));
}

/// In the unit of the field's legend.
double readFieldValue(const Section& section, const Declaration& key, const ReadOptions& options, Field field,
                      const LoadedDeck& input) {
  const double value = section.number(key, options);
  warnOfLegendsNumber(section, key.key, value, field, input);
  return value / unitOf(field, input.deck->units).inSi;
}

std::optional<ReservoirViewSettings::Filter> readFilter(const Section& section, const LoadedDeck& input) {
  const std::string name = section.text(key::kFilter);
  if (name == "none") {
    section.ignore(key::kFilterMin, "view.filter names no field");
    section.ignore(key::kFilterMax, "view.filter names no field");
    return std::nullopt;
  }
  const std::vector<std::string_view> fields = choicesOf(key::kField);
  ReservoirViewSettings::Filter filter{.field = static_cast<Field>(std::ranges::find(fields, name) - fields.begin())};
  const Range travel = travelOf(filter.field, input);
  ReadOptions options = optionsFor(filter.field, input);
  const auto read = [&](const Declaration& key) { return readFieldValue(section, key, options, filter.field, input); };

  const bool hasFront = filter.field == Field::Water || filter.field == Field::Gas;
  const double atStart = input.profile.leastSaturation[filter.field == Field::Water ? kWater : kGas];
  options.initial = Value{hasFront ? std::round(100 * atStart + 5) / 100 : travel.min};
  options.follows = hasFront ? "" : kFollowsNoLimit;
  if (const double least = read(key::kFilterMin); hasFront || section.has(key::kFilterMin)) {
    filter.least = least;
  }
  options.initial = Value{travel.max};
  options.follows = kFollowsNoLimit;
  if (const double most = read(key::kFilterMax); section.has(key::kFilterMax)) {
    filter.most = most;
  }
  if (filter.least > filter.most) {
    section.warn(key::kFilterMax, "no cell is shown, as view.filter_min is above this");
  }
  return filter;
}

ReservoirViewSettings readView(const Section& section, const LoadedDeck& input) {
  ReservoirViewSettings view{.field = static_cast<Field>(readChoice(section, key::kField))};
  const auto given = [&](const Declaration& declaration, const ReadOptions& options) {
    return section.has(declaration) ? std::optional{section.number(declaration, options)} : std::nullopt;
  };
  if (section.has(key::kFloor)) {
    view.floor = readFieldValue(section, key::kFloor, optionsFor(view.field, input), view.field, input);
  }
  const double suitable = std::clamp(input.profile.exaggeration, 0.01, 1e4);
  view.exaggeration = section.number(
      key::kExaggeration, {.initial = Value{suitable}, .slider = {{std::min(suitable, 1.0), 10 * suitable}}});
  const std::array slices{&key::kSliceI, &key::kSliceJ, &key::kSliceK};
  for (int axis = 0; axis < 3; ++axis) {
    const int count = input.deck->grid.size[axis];
    const glm::ivec2 slice = section.indices(
        *slices.at(axis), {.initial = indicesValue({1, count}), .slider = {{1, 1.0 * count}}, .shown = count > 1});
    if (slice.x > count) {
      section.warn(*slices.at(axis), fmt::format("the grid ends at {}, so only that is shown", count));
    }
    view.first[axis] = std::min(slice.x, count) - 1;
    view.last[axis] = std::min(slice.y, count) - 1;
  }
  view.filter = readFilter(section, input);
  view.wells = section.flag(key::kWells);
  view.edges = section.flag(key::kEdges);
  view.azimuth = given(key::kAzimuth, {.shown = false});
  view.elevation = given(key::kElevation, {.shown = false});
  return view;
}

}  // namespace

DeckUnit unitOf(Field field, UnitSystem system) {
  return view::styleOf(field, unitsOf(system)).unit;
}

std::string_view siUnitOf(Field field) {
  switch (field) {
    case Field::Pressure:
      return "Pa";
    case Field::Rs:
    case Field::Rv:
      return "m^3/m^3";
    case Field::Density:
      return "kg/m^3";
    case Field::Permeability:
      return "m^2";
    default:
      return "";
  }
}

std::span<const SectionDeclaration> sections() {
  static const std::array kAll{kInput, wellSection(), kNumerics, kView};
  return kAll;
}

Setup readSetup(Reader& reader) {
  const Section input = reader.section(kInput);
  Setup setup{.isExample = input.has(key::kExample)};
  if (setup.isExample && input.has(key::kPath)) {
    input.fail(key::kPath, "a scene has one deck: give this key or input.example, not both");
  }
  setup.input = setup.isExample ? readExample(input) : readPath(input, reader.document());
  for (const FileStamp& file : setup.input->files) {
    reader.dependOn(file);
  }
  setup.steering = readWells(reader, *setup.input);
  setup.numerics = readNumerics(reader.section(kNumerics));
  setup.view = readView(reader.section(kView), *setup.input);
  if (const Value* limit = reader.document().find("view.limit");
      limit != nullptr && std::holds_alternative<double>(limit->data)) {
    warnOfLegendsNumber(reader.section(kView), "limit", limit->number(), setup.view.field, *setup.input);
  }
  setup.until = readUntil(reader, "day");
  return setup;
}

}  // namespace fluxarium::reservoir
