#pragma once

#include <numbers>

#include "compute/fdtd/read/keys.h"

// The keys of a [[source]], besides kAt.
namespace fluxarium::fdtd::key {

inline constexpr Declaration kKind{
    .key = "kind",
    .label = "Kind",
    .kind = Kind::Choice,
    .initial = "point",
    .choices = "point|line|phased_array|plane_wave|gaussian_beam|mode|port",
    .takesEffect = kRestart,
    .help =
        "A current at a point, along a line, or at a row of points with a delay each; a wave that comes in one way; in "
        "2-D, the mode of a guide; in 3-D, a voltage behind a resistance."};
inline constexpr Declaration kFrom{
    .key = "from",
    .label = "From",
    .kind = Kind::Point,
    .unit = "m",
    .help = "One end of a line, an array or a port, or of a mode's line across its guide."};
inline constexpr Declaration kTo{
    .key = "to", .label = "To", .kind = Kind::Point, .unit = "m", .help = "The other end."};
inline constexpr Declaration kProfile{
    .key = "profile",
    .label = "Profile",
    .kind = Kind::Choice,
    .initial = "uniform",
    .choices = "uniform|cosine",
    .help =
        "How the amplitude varies along a line or an array. A cosine fades towards the ends, which lowers side lobes."};
inline constexpr Declaration kElements{.key = "elements",
                                       .label = "Elements",
                                       .kind = Kind::Integer,
                                       .initial = "8",
                                       .range = {2, 1024},
                                       .help = "Points in an array, evenly spaced from end to end."};
inline constexpr Declaration kSteer{.key = "steer",
                                    .label = "Steering angle",
                                    .unit = "rad",
                                    .initial = "0",
                                    .range = {-std::numbers::pi / 2, std::numbers::pi / 2},
                                    .help = "Tilts an array's beam, in vacuum, from broadside towards its `to` end."};
inline constexpr Declaration kComponent{.key = "component",
                                        .label = "Component",
                                        .kind = Kind::Choices,
                                        .initialNote = kMainComponent,
                                        .choices = kAnyComponent,
                                        .takesEffect = kRestart,
                                        .help =
                                            "The fields that a point, a line or an array drives. H is driven by a "
                                            "magnetic current of Z0 times the amplitude."};
inline constexpr ByPolarization kComponentLists = forComponents(kComponent);
inline constexpr ByPolarization kOneComponent = forComponents(ofKind(kComponent, Kind::Choice));
inline constexpr Declaration kDirection{
    .key = "direction",
    .label = "Direction",
    .kind = Kind::Point,
    .initialNote = "along +x; for a mode, along its axis",
    .range = {-1e6, 1e6},
    .help = "The way that a plane wave, a beam or a mode travels. Its length is of no account."};
inline constexpr Declaration kWavePolarization{
    .key = "polarization",
    .label = "Polarization",
    .kind = Kind::Point,
    .initialNote = "along z, or for a wave along z, x",
    .range = {-1e6, 1e6},
    .help = "In 3-D, the way that E points in a plane wave or a beam. Its part along the direction is dropped."};
inline constexpr Declaration kWaveMin{
    .key = "min",
    .label = "Lower corner",
    .kind = Kind::Point,
    .unit = "m",
    .initialNote = "two cells from the absorber",
    .takesEffect = kRestart,
    .help = "A corner of the box that a plane wave fills. Outside it there is only what is scattered."};
inline constexpr Declaration kWaveMax{.key = "max",
                                      .label = "Upper corner",
                                      .kind = Kind::Point,
                                      .unit = "m",
                                      .initialNote = kWaveMin.initialNote,
                                      .takesEffect = kRestart,
                                      .help = "The opposite corner."};
inline constexpr Declaration kWaist{
    .key = "waist",
    .label = "Waist",
    .unit = "m",
    .range = {1e-12, 1e9},
    .help = "The radius at which a beam's amplitude is down to 1/e, where it is narrowest."};
inline constexpr Declaration kFocus{.key = "focus",
                                    .label = "Focus",
                                    .unit = "m",
                                    .initial = "0",
                                    .range = {-1e9, 1e9},
                                    .help = "How far ahead of `at` a beam is narrowest."};
inline constexpr Declaration kMode{.key = "mode",
                                   .label = "Mode",
                                   .kind = Kind::Integer,
                                   .initial = "1",
                                   .range = {1, 1000},
                                   .help = "Which of a guide's modes, counted from the fundamental."};
inline constexpr Declaration kResistance{.key = "resistance",
                                         .label = "Resistance",
                                         .unit = "ohm",
                                         .initial = "50",
                                         .range = {1e-3, 1e9},
                                         .scale = Scale::Logarithmic,
                                         .help = "A port's own resistance, to which its S-parameters refer."};
inline constexpr Declaration kWaveform{.key = "waveform",
                                       .label = "Waveform",
                                       .kind = Kind::Choice,
                                       .initial = "sine",
                                       .choices = "sine|pulse",
                                       .takesEffect = kRestart,
                                       .help = "A steady sine, or one under a Gaussian envelope."};
inline constexpr Declaration kFrequency{
    .key = "frequency",
    .label = "Frequency",
    .unit = "Hz",
    .initialNote = "the middle of band",
    .range = {1e-3, 1e20},
    .scale = Scale::Logarithmic,
    .help = "The frequency of a sine. Its phase carries on unbroken when this changes."};
inline constexpr Declaration kBand{
    .key = "band",
    .label = "Band",
    .kind = Kind::Interval,
    .unit = "Hz",
    .initialNote = "0.5 to 1.5 times frequency",
    .range = {0, 1e20},
    .takesEffect = kRestart,
    .help = "The frequencies at which a pulse's spectrum is down to a tenth of its peak."};
inline constexpr Declaration kAmplitude{.key = "amplitude",
                                        .label = "Amplitude",
                                        .unit = "A",
                                        .initial = "1",
                                        .range = {-1e6, 1e6},
                                        .help =
                                            "The peak. A point or an element has A, and a line A/m; in 3-D, A·m and A. "
                                            "A wave or a hard source has V/m, and a port V."};
inline constexpr Declaration kPhase{.key = "phase",
                                    .label = "Phase",
                                    .unit = "rad",
                                    .initial = "0",
                                    .range = {-2 * std::numbers::pi, 2 * std::numbers::pi},
                                    .help = "Added to the phase of a sine."};
inline constexpr Declaration kRamp{.key = "ramp",
                                   .label = "Ramp periods",
                                   .initial = "3",
                                   .range = {0, 1e4},
                                   .takesEffect = kRestart,
                                   .help = "Periods over which a sine swells to its amplitude."};
inline constexpr Declaration kHard{
    .key = "hard",
    .label = "Hard source",
    .kind = Kind::Flag,
    .initial = "false",
    .resets = "amplitude",
    .takesEffect = kRestart,
    .help = "Sets E at the nearest nodes instead of adding a current. Waves bounce off a hard source."};

}  // namespace fluxarium::fdtd::key
