#include "compute/run/common_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "compute/run/picture_settings.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

constexpr Declaration kFormat{.key = "format",
                              .label = "Format",
                              .kind = Kind::Integer,
                              .initial = "1",
                              .range = {.min = 1},
                              .takesEffect = TakesEffect::AfterRestart,
                              .help = "The version of the scene format that the file is written in."};
constexpr Declaration kSolver{.key = "solver",
                              .label = "Solver",
                              .kind = Kind::Text,
                              .takesEffect = TakesEffect::AfterRestart,
                              .help = "The kind of simulation, such as \"fdtd\"."};
constexpr Declaration kTitle{.key = "title",
                             .label = "Title",
                             .kind = Kind::Text,
                             .initialNote = "the file's name",
                             .help = "Shown above the picture."};
constexpr Declaration kDescription{.key = "description",
                                   .label = "Description",
                                   .kind = Kind::Text,
                                   .initialNote = "none",
                                   .help = "A line on what to try, for the gallery."};

constexpr Declaration kUntil{.key = "until",
                             .label = "End",
                             .unit = "s",
                             .initialNote = "none",
                             .range = {.min = 0},
                             .help = "When `fluxarium run` stops. The window goes on."};
constexpr Declaration kSpeed{.key = "speed",
                             .label = "Playback speed",
                             .unit = "s/s",
                             .initialNote = "suits the size of the domain",
                             .range = {1e-24, 1e12},
                             .scale = Scale::Logarithmic,
                             .help = "Simulated time in a second of playback, in the window and in recordings."};

constexpr Declaration kColormap{.key = "colormap",
                                .label = "Colours",
                                .kind = Kind::Choice,
                                .initial = "auto",
                                .choices = "auto|blue-amber|blue-red|heat|ocean|water|grey",
                                .help = "The colour map. With auto, a signed field gets one that diverges about zero."};
constexpr Declaration kRange{.key = "range",
                             .label = "Range",
                             .kind = Kind::Choice,
                             .initial = "auto",
                             .choices = "auto|fixed|dB",
                             .help = "Whether the colours follow the field, end at a fixed limit or show decibels."};
constexpr Declaration kLimit{.key = "limit",
                             .label = "Limit",
                             .initialNote = "required for a fixed range",
                             .range = {1e-30, 1e30},
                             .scale = Scale::Logarithmic,
                             .help = "The top of a fixed range, in the unit of the field in view."};
constexpr Declaration kDecibels{.key = "decibels",
                                .label = "Span",
                                .unit = "dB",
                                .initial = "60",
                                .range = {3, 200},
                                .help = "How far below the strongest value a range in decibels reaches."};
constexpr Declaration kOutlines{.key = "outlines",
                                .label = "Outlines",
                                .kind = Kind::Flag,
                                .initial = "true",
                                .help = "Draw objects, sources and probes over the field."};

constexpr std::array kTopKeys{&kFormat, &kSolver, &kTitle, &kDescription};
constexpr std::array kRunKeys{&kUntil, &kSpeed};
constexpr std::array kViewKeys{&kColormap, &kRange, &kLimit, &kDecibels, &kOutlines};

constexpr SectionDeclaration kTop{.help = "What the file is.", .keys = kTopKeys};
constexpr SectionDeclaration kRun{
    .name = "run", .help = "How long the run is and how fast it plays.", .keys = kRunKeys};
constexpr SectionDeclaration kView{.name = "view", .help = "What pictures show, and how.", .keys = kViewKeys};

ViewSettings readView(const Section& section, const Reading& reading) {
  using Mode = ViewSettings::RangeMode;
  const std::string& fieldUnit = reading.fieldUnit;
  const std::string& legendUnit = reading.legendUnit;
  ViewSettings view;
  view.colormap = section.text(kColormap);
  const std::string range = section.text(kRange);
  if (range != "auto") {
    view.range = range == "fixed" ? Mode::Fixed : Mode::Decibels;
  }
  const bool fixed = view.range == Mode::Fixed;
  if (fixed && !section.has(kLimit)) {
    section.fail(kRange,
                 fmt::format("a fixed range needs view.limit{}{}", fieldUnit.empty() ? "" : ", in ", fieldUnit));
  }
  view.limit =
      section.number(kLimit, {.initial = Value{1.0}, .unit = fieldUnit, .shown = fixed, .shownUnit = legendUnit});
  view.limit /= legendUnit.empty() ? 1 : unitInSi(legendUnit);
  view.decibels = section.number(kDecibels, {.slider = {{10, 120}}, .shown = view.range == Mode::Decibels});
  view.outlines = section.flag(kOutlines);
  view.follow = reading.follows;
  return view;
}

}  // namespace

std::string readSolverName(const Document& document) {
  Reader reader{document};
  const Section top = reader.section(kTop);
  if (const int format = top.integer(kFormat); format > kSceneFormat) {
    top.fail(kFormat, fmt::format("format {} is newer than this Fluxarium, which reads format {}; update Fluxarium",
                                  format, kSceneFormat));
  }
  return top.text(kSolver, {.initial = Value{std::string{}}});
}

std::optional<double> readUntil(Reader& reader, std::string_view timeUnit) {
  const Section run = reader.section(kRun);
  if (!run.has(kUntil)) {
    return std::nullopt;
  }
  return run.number(kUntil, {.shown = false, .shownUnit = timeUnit == "s" ? "" : timeUnit});
}

void readCommonKeys(Reader& reader, const Reading& reading, Scene& scene) {
  const Section top = reader.section(kTop);
  top.integer(kFormat, {.shown = false});
  top.text(kSolver, {.shown = false});
  const std::string fileName = std::filesystem::path{reader.document().name()}.stem();
  scene.title = top.text(kTitle, {.initial = Value{fileName}, .shown = false});
  scene.description = top.text(kDescription, {.initial = Value{std::string{}}, .shown = false});

  const std::string_view timeUnit = scene.solver->timeUnit;
  scene.until = readUntil(reader, timeUnit);
  const Section run = reader.section(kRun);
  const std::string speedUnit = timeUnit == "s" ? "" : fmt::format("{}/s", timeUnit);
  scene.speed = run.number(
      kSpeed,
      {.initial = Value{reading.speed}, .slider = {{reading.speed / 50, reading.speed * 200}}, .shownUnit = speedUnit});
  scene.view = readView(reader.section(kView), reading);
  scene.picture = std::make_shared<const PictureSettings>(readPicture(reader, reading.inSpace));
}

SceneSchema::SceneSchema(const Solver& solver) : sections_{kTop, kRun, kView} {
  for (const SectionDeclaration& own : solver.sections()) {
    const auto common = std::ranges::find(sections_, own.name, &SectionDeclaration::name);
    if (common == sections_.end()) {
      sections_.push_back(own);
      continue;
    }
    auto& keys = mergedKeys_.emplace_back(own.keys.begin(), own.keys.end());
    keys.insert(keys.end(), common->keys.begin(), common->keys.end());
    common->keys = keys;  // Moving a vector leaves its elements in place, so the span outlives later growth.
  }
  sections_.insert(sections_.end(), {kPictureSection, kViewpointSection});
}

}  // namespace fluxarium
