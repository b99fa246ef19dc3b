#pragma once

#include <array>

#include "compute/run/eye_keys.h"
#include "compute/scene/parameter.h"

/// The scene keys of the wave solver.
namespace fluxarium::fdtd::key {

inline constexpr TakesEffect kRestart = TakesEffect::AfterRestart;

/// The same key with other choices, the first of which is its default.
constexpr Declaration withChoices(Declaration key, std::string_view choices) {
  key.choices = choices;
  key.initial = choices.substr(0, choices.find('|'));
  return key;
}

constexpr Declaration restarting(Declaration key) {
  key.takesEffect = kRestart;
  return key;
}

constexpr Declaration ofKind(Declaration key, Kind kind) {
  key.kind = kind;
  return key;
}

/// A key's forms for TM, TE and 3-D, each of which offers that grid's components.
using ByPolarization = std::array<Declaration, 3>;

constexpr ByPolarization forComponents(const Declaration& key) {
  return {withChoices(key, "Ez|Hx|Hy"), withChoices(key, "Hz|Ex|Ey"), withChoices(key, "Ez|Ex|Ey|Hx|Hy|Hz")};
}

inline constexpr std::string_view kAnyComponent = "Ex|Ey|Ez|Hx|Hy|Hz";
inline constexpr std::string_view kMainComponent = "Ez, or in TE Hz";

inline constexpr Declaration kAt{.key = "at",
                                 .label = "Position",
                                 .kind = Kind::Point,
                                 .unit = "m",
                                 .help = "Where the point lies. Between nodes it is interpolated."};

// [domain]
inline constexpr Declaration kMin{
    .key = "min",
    .label = "Lower corner",
    .kind = Kind::Point,
    .unit = "m",
    .takesEffect = kRestart,
    .help = "The corner with the least coordinates; three make the scene 3-D. The absorber lies inside the domain."};
inline constexpr Declaration kMax{.key = "max",
                                  .label = "Upper corner",
                                  .kind = Kind::Point,
                                  .unit = "m",
                                  .takesEffect = kRestart,
                                  .help = "The opposite corner. It is moved to the nearest whole number of cells."};
inline constexpr Declaration kCell{
    .key = "cell",
    .label = "Cell size",
    .unit = "m",
    .range = {1e-10, 1e6},
    .scale = Scale::Logarithmic,
    .takesEffect = kRestart,
    .help = "The side of a cell. A twentieth of the shortest wavelength is a good start."};
inline constexpr Declaration kPolarization{
    .key = "polarization",
    .label = "Polarization",
    .kind = Kind::Choice,
    .initial = "TM",
    .choices = "TM|TE",
    .takesEffect = kRestart,
    .help = "In 2-D: TM has the components Ez, Hx and Hy, and TE has Hz, Ex and Ey."};
inline constexpr Declaration kBoundary{.key = "boundary",
                                       .label = "Boundary",
                                       .kind = Kind::Choice,
                                       .initial = "pml",
                                       .choices = "pml|metal|magnetic|periodic",
                                       .takesEffect = kRestart,
                                       .help =
                                           "What ends the domain on all sides: an absorber, a metal or a magnetic "
                                           "wall, or its own other side. A table sets it per axis."};

constexpr Declaration boundaryOf(std::string_view key, std::string_view label, std::string_view help) {
  Declaration own = kBoundary;
  own.key = key;
  own.label = label;
  own.initial = {};
  own.initialNote = "as boundary";
  own.help = help;
  return own;
}

inline constexpr std::array kBoundaries{
    boundaryOf("boundary.x", "Ends of x", "The boundary at both ends of the x axis."),
    boundaryOf("boundary.y", "Ends of y", "The boundary at both ends of the y axis."),
    boundaryOf("boundary.z", "Ends of z", "In 3-D, the boundary at both ends of the z axis.")};
inline constexpr Declaration kPmlCells{
    .key = "pml_cells",
    .label = "Absorber cells",
    .kind = Kind::Integer,
    .initial = "10",
    .range = {0, 1000},
    .takesEffect = kRestart,
    .help = "The absorber's thickness. A thicker one reflects less; 0 leaves a metal wall."};
inline constexpr Declaration kCourant{
    .key = "courant",
    .label = "Courant number",
    .initial = "0.5",
    .range = {0.001, 0.7071},
    .rangeNote = "in 2-D a time step is unstable from 1/sqrt(2) cells of light travel up",
    .takesEffect = kRestart,
    .help = "Sets the time step: dt = courant * cell / c. In 3-D it is at most 0.5773."};
inline constexpr Declaration kCourantInSpace = [] {
  Declaration key = kCourant;
  key.range.max = 0.5773;  // NOLINT(modernize-use-std-numbers): it must be under that.
  key.rangeNote = "in 3-D a time step is unstable from 1/sqrt(3) cells of light travel up";
  return key;
}();

// [run]
inline constexpr Declaration kDecay{
    .key = "decay",
    .label = "Stop at",
    .unit = "dB",
    .initialNote = "none",
    .range = {3, 120},
    .help = "Ends the run once the pulses are over and the energy in the fields is this far below its peak."};

// [[probe]], besides kAt
inline constexpr Declaration kQuantity{
    .key = "quantity",
    .label = "Quantity",
    .kind = Kind::Choice,
    .initialNote = kMainComponent,
    .choices = kAnyComponent,
    .takesEffect = kRestart,
    .help = "What is read at every step. H is half a step older than the time in its row."};
inline constexpr ByPolarization kQuantities = forComponents(kQuantity);

// [view]
inline constexpr Declaration kField{
    .key = "field",
    .label = "Field",
    .kind = Kind::Choice,
    .initialNote = kMainComponent,
    .choices = "Ex|Ey|Ez|Hx|Hy|Hz|E|H|intensity|amplitude|phase",
    .resets = "limit",
    .help =
        "A component; the magnitude of E or H; the time-averaged intensity n <E^2> / Z0; or the amplitude or phase "
        "that the first monitor of a field has found."};
inline constexpr ByPolarization kFields{withChoices(kField, "Ez|Hx|Hy|H|intensity"),
                                        withChoices(kField, "Hz|Ex|Ey|E|intensity"),
                                        withChoices(kField, "Ez|Ex|Ey|Hx|Hy|Hz|E|H|intensity")};
inline constexpr ByPolarization kMonitoredFields{
    withChoices(kField, "Ez|Hx|Hy|H|intensity|amplitude|phase"),
    withChoices(kField, "Hz|Ex|Ey|E|intensity|amplitude|phase"),
    withChoices(kField, "Ez|Ex|Ey|Hx|Hy|Hz|E|H|intensity|amplitude|phase")};
inline constexpr Declaration kAverage{.key = "average",
                                      .label = "Average over",
                                      .unit = "s",
                                      .initialNote = "4 periods of the slowest source",
                                      .range = {1e-21, 1e6},
                                      .scale = Scale::Logarithmic,
                                      .help = "The time constant of the running mean behind the intensity."};
inline constexpr Declaration kHaze{
    .key = "volume",
    .label = "Volume",
    .initial = "0.4",
    .range = {0, 1},
    .help = "In 3-D, how opaque the field is drawn throughout the domain. 0 leaves the slices alone."};
inline constexpr Declaration kEyeAzimuth = eyeAzimuthKey("-120 deg");
inline constexpr Declaration kEyeElevation = eyeElevationKey("24 deg");

// [[slice]]
inline constexpr Declaration kSliceShown{.key = "shown",
                                         .label = "Shown",
                                         .kind = Kind::Flag,
                                         .initialNote = "only y",
                                         .help = "Whether the field is drawn on this plane."};
inline constexpr Declaration kSliceAt{.key = "at",
                                      .label = "Position",
                                      .unit = "m",
                                      .initialNote = "the middle",
                                      .help = "Where the plane crosses its axis. It shows the nearest nodes."};

}  // namespace fluxarium::fdtd::key
