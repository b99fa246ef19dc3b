#include "compute/run/picture_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "compute/run/solver.h"
#include "compute/scene/strings.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

constexpr Declaration kSupersample{
    .key = "supersample",
    .label = "Supersampling",
    .kind = Kind::Integer,
    .initial = "1",
    .range = {1, 4},
    .help = "Draws the scene this many times finer each way and averages it, for smoother edges."};
constexpr Declaration kBackground{
    .key = "background",
    .label = "Background",
    .kind = Kind::Choice,
    .initial = "theme",
    .choices = "theme|dark|white|transparent|transparent-dark",
    .help = "A transparent picture has dark ink, for a light page; transparent-dark is for a dark one."};
constexpr Declaration kTitle{
    .key = "title", .label = "Title", .kind = Kind::Flag, .initial = "true", .help = "Write the scene's title."};
constexpr Declaration kLegend{
    .key = "legend", .label = "Legend", .kind = Kind::Flag, .initial = "true", .help = "Draw the legend."};
constexpr Declaration kAxes{.key = "axes",
                            .label = "Axes",
                            .kind = Kind::Flag,
                            .initial = "true",
                            .help = "Draw the axes; in 3-D, their triad and the pitch of the grid."};
constexpr Declaration kTimeStamp{.key = "time_stamp",
                                 .label = "Time stamp",
                                 .kind = Kind::Flag,
                                 .initial = "true",
                                 .help = "Write the simulated time."};
constexpr Declaration kScaleBar{.key = "scale_bar",
                                .label = "Scale bar",
                                .kind = Kind::Flag,
                                .initial = "true",
                                .help = "Draw a bar of a round length. In 3-D it says where it holds."};
constexpr Declaration kViewpoint{.key = "viewpoint",
                                 .label = "Viewpoint",
                                 .kind = Kind::Text,
                                 .initialNote = "the whole scene",
                                 .help = "The name of the viewpoint that `run` draws from and the window opens on."};
constexpr Declaration kCamera{
    .key = "camera",
    .label = "Camera",
    .kind = Kind::Choice,
    .initial = "still",
    .choices = "still|orbit|keyframes",
    .help = "In a recording: stays, circles a 3-D scene, or passes through the viewpoints that have a time."};
constexpr Declaration kPeriod{.key = "period",
                              .label = "Period",
                              .unit = "s",
                              .initial = "12 s",
                              .range = {0.1, 3600},
                              .help = "How long a turn of the orbit lasts in the video."};

constexpr Range kLengths{1e-15, 1e15};
constexpr Declaration kCenter{
    .key = "center",
    .label = "Centre",
    .kind = Kind::Point,
    .unit = "m",
    .initialNote = "the scene's",
    .range = {-kLengths.max, kLengths.max},
    .help = "The point in the middle of the picture. In 2-D it goes with a width or a height."};
constexpr Declaration kWidth{.key = "width",
                             .label = "Width",
                             .unit = "m",
                             .initialNote = "what fits",
                             .range = kLengths,
                             .help = "The length across the centre that must be in sight."};
constexpr Declaration kHeight{.key = "height",
                              .label = "Height",
                              .unit = "m",
                              .initialNote = "what fits",
                              .range = kLengths,
                              .help = "Likewise, from the bottom of the picture to its top."};
constexpr Declaration kAzimuth{.key = "azimuth",
                               .label = "Azimuth",
                               .unit = "rad",
                               .initialNote = "view.azimuth",
                               .range = {-2 * std::numbers::pi, 2 * std::numbers::pi},
                               .help = "In 3-D, the eye's angle from +x towards +y."};
constexpr Declaration kElevation{.key = "elevation",
                                 .label = "Elevation",
                                 .unit = "rad",
                                 .initialNote = "view.elevation",
                                 .range = {-std::numbers::pi / 2, std::numbers::pi / 2},
                                 .help = "In 3-D, the eye's angle above the horizon."};
constexpr Declaration kDistance{.key = "distance",
                                .label = "Distance",
                                .unit = "m",
                                .initialNote = "suits the scene",
                                .range = kLengths,
                                .help = "In 3-D, from the eye to the centre."};
constexpr Declaration kTime{.key = "time",
                            .label = "Time",
                            .unit = "s",
                            .initialNote = "none",
                            .range = {.min = 0},
                            .help = "Makes it a key frame: the simulated time at which the camera is here."};

constexpr std::array kPictureKeys{&kSupersample, &kBackground, &kTitle,     &kLegend, &kAxes,
                                  &kTimeStamp,   &kScaleBar,   &kViewpoint, &kCamera, &kPeriod};
constexpr std::array kViewpointKeys{&kCenter, &kWidth, &kHeight, &kAzimuth, &kElevation, &kDistance, &kTime};

constexpr std::array kFlags{std::pair{&kTitle, &PictureSettings::title}, std::pair{&kLegend, &PictureSettings::legend},
                            std::pair{&kAxes, &PictureSettings::axes},
                            std::pair{&kTimeStamp, &PictureSettings::timeStamp},
                            std::pair{&kScaleBar, &PictureSettings::scaleBar}};
constexpr std::array kNumbers{
    std::pair{&kWidth, &Viewpoint::width},       std::pair{&kHeight, &Viewpoint::height},
    std::pair{&kAzimuth, &Viewpoint::azimuth},   std::pair{&kElevation, &Viewpoint::elevation},
    std::pair{&kDistance, &Viewpoint::distance}, std::pair{&kTime, &Viewpoint::time}};

/// Enough to place a view to a small part of a pixel at the greatest zoom.
constexpr int kDigits = 9;

template <class Choice>
Choice readChoice(const Section& section, const Declaration& key) {
  const std::vector<std::string_view> choices = choicesOf(key);
  return static_cast<Choice>(std::ranges::find(choices, section.text(key, {.shown = false})) - choices.begin());
}

template <class Choice>
Value valueOfChoice(const Declaration& key, Choice choice) {
  return Value{std::string{choicesOf(key).at(static_cast<std::size_t>(choice))}};
}

Viewpoint readViewpoint(const Section& section, bool inSpace) {
  Viewpoint viewpoint{.name = section.item()};
  if (section.has(kCenter)) {
    viewpoint.center = section.vector(kCenter, inSpace ? 3 : 2, {.shown = false});
  }
  for (const auto& [key, member] : kNumbers) {
    if (!inSpace && (key == &kAzimuth || key == &kElevation || key == &kDistance)) {
      section.ignore(*key, "the scene is 2-D");
    } else if (section.has(*key)) {
      viewpoint.*member = section.number(*key, {.shown = false});
    }
  }
  if (!inSpace && viewpoint.center.has_value() != (viewpoint.width || viewpoint.height)) {
    section.fail("in 2-D, give a center with a width or a height, or none of them for the whole domain");
  }
  return viewpoint;
}

void readViewpoints(Reader& reader, PictureSettings& picture) {
  for (const Section& section : reader.items(kViewpointSection)) {
    const Viewpoint viewpoint = readViewpoint(section, picture.inSpace);
    const auto twin = std::ranges::find(picture.viewpoints, viewpoint.time, &Viewpoint::time);
    if (viewpoint.time && twin != picture.viewpoints.end()) {
      section.fail(kTime, fmt::format("the camera is at \"{}\" at this time; give each key frame its own", twin->name));
    }
    picture.viewpoints.push_back(viewpoint);
  }
}

std::string missingViewpoint(const PictureSettings& picture) {
  std::vector<std::string> names;
  names.reserve(picture.viewpoints.size());
  for (const Viewpoint& viewpoint : picture.viewpoints) {
    names.push_back(fmt::format("\"{}\"", viewpoint.name));
  }
  return fmt::format("there is no [[viewpoint]] \"{}\"; the scene has {}", abridged(picture.viewpoint),
                     names.empty() ? "none" : listed(names, "and"));
}

}  // namespace

constinit const SectionDeclaration kPictureSection{
    .name = "picture", .help = "How screenshots and recordings are made.", .keys = kPictureKeys};
constinit const SectionDeclaration kViewpointSection{.name = "viewpoint",
                                                     .repeated = true,
                                                     .extensible = true,
                                                     .help = "A saved place for the camera.",
                                                     .keys = kViewpointKeys};

const Viewpoint* PictureSettings::find(std::string_view name) const {
  const auto found = std::ranges::find(viewpoints, name, &Viewpoint::name);
  return found == viewpoints.end() ? nullptr : &*found;
}

std::vector<Viewpoint> PictureSettings::keyFrames() const {
  std::vector<Viewpoint> timed = viewpoints;
  std::erase_if(timed, [](const Viewpoint& each) { return !each.time; });
  std::ranges::sort(timed, {}, &Viewpoint::time);
  return timed;
}

PictureSettings readPicture(Reader& reader, bool inSpace) {
  PictureSettings picture{.inSpace = inSpace};
  const Section section = reader.section(kPictureSection);
  picture.supersample = section.integer(kSupersample, {.shown = false});
  picture.background = readChoice<PictureSettings::Background>(section, kBackground);
  for (const auto& [key, member] : kFlags) {
    picture.*member = section.flag(*key, {.shown = false});
  }
  picture.viewpoint = section.text(kViewpoint, {.initial = Value{std::string{}}, .shown = false});
  picture.motion = readChoice<PictureSettings::Motion>(section, kCamera);
  picture.period = section.number(kPeriod, {.shown = false});
  readViewpoints(reader, picture);

  if (!picture.viewpoint.empty() && picture.find(picture.viewpoint) == nullptr) {
    section.fail(kViewpoint, missingViewpoint(picture));
  }
  if (picture.motion == PictureSettings::Motion::Orbit && !picture.inSpace) {
    section.fail(kCamera, "only a 3-D scene can be orbited; in 2-D, use \"keyframes\" to pan and zoom");
  }
  if (picture.motion == PictureSettings::Motion::Keyframes && picture.keyFrames().size() < 2) {
    section.warn(kCamera, "the camera will not move until two viewpoints have a time");
  }
  return picture;
}

bool isPictureKey(std::string_view key) {
  return isBelow(key, kPictureSection.name) || isBelow(key, kViewpointSection.name);
}

std::vector<Edit> editsBetween(const PictureSettings& before, const PictureSettings& after) {
  std::vector<Edit> edits;
  const auto compare = [&](const Declaration& key, auto member, std::optional<Value> value) {
    if (before.*member != after.*member) {
      edits.push_back({joinPath(kPictureSection.name, key.key), std::move(value)});
    }
  };
  compare(kSupersample, &PictureSettings::supersample, Value{static_cast<double>(after.supersample)});
  compare(kBackground, &PictureSettings::background, valueOfChoice(kBackground, after.background));
  for (const auto& [key, member] : kFlags) {
    compare(*key, member, Value{after.*member});
  }
  compare(kViewpoint, &PictureSettings::viewpoint,
          after.viewpoint.empty() ? std::nullopt : std::optional{Value{after.viewpoint}});
  compare(kCamera, &PictureSettings::motion, valueOfChoice(kCamera, after.motion));
  compare(kPeriod, &PictureSettings::period, Value{formatQuantityIn(after.period, "s", "s", kDigits)});
  return edits;
}

std::vector<Edit> editsFor(const Viewpoint& viewpoint, const Scene& scene) {
  std::vector<Edit> edits;
  const auto give = [&](const Declaration& key, std::optional<Value> value) {
    std::string path = joinPath(joinPath(kViewpointSection.name, viewpoint.name), key.key);
    if (value || scene.document.find(path) != nullptr) {
      edits.push_back({std::move(path), std::move(value)});
    }
  };
  std::optional<Value> center;
  if (viewpoint.center) {
    Value::List coordinates;
    for (int axis = 0; axis < (scene.picture->inSpace ? 3 : 2); ++axis) {
      coordinates.push_back({formatQuantity((*viewpoint.center)[axis], "m", kDigits)});
    }
    center = Value{std::move(coordinates)};
  }
  give(kCenter, std::move(center));
  const std::string_view timeUnit = scene.solver->timeUnit;
  for (const auto& [key, member] : kNumbers) {
    const std::optional<double> number = viewpoint.*member;
    const std::string_view shownUnit = key == &kTime && timeUnit != "s" ? timeUnit : "";
    give(*key, number ? std::optional{Value{formatQuantityIn(*number, key->unit, shownUnit, kDigits)}} : std::nullopt);
  }
  return edits;
}

}  // namespace fluxarium
