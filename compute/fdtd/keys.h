#pragma once

#include <numbers>

#include "compute/scene/parameter.h"

/// The scene keys of the wave solver.
namespace fluxarium::fdtd::key {

inline constexpr TakesEffect kRestart = TakesEffect::AfterRestart;

// [domain]
inline constexpr Declaration kMin{.key = "min",
                                  .label = "Lower corner",
                                  .kind = Kind::Point,
                                  .unit = "m",
                                  .takesEffect = kRestart,
                                  .help = "The corner with the least x and y. The absorber lies inside the domain."};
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
inline constexpr Declaration kPolarization{.key = "polarization",
                                           .label = "Polarization",
                                           .kind = Kind::Choice,
                                           .initial = "TM",
                                           .choices = "TM",
                                           .takesEffect = kRestart,
                                           .help = "TM has the components Ez, Hx and Hy."};
inline constexpr Declaration kBoundary{
    .key = "boundary",
    .label = "Boundary",
    .kind = Kind::Choice,
    .initial = "pml",
    .choices = "pml|metal",
    .takesEffect = kRestart,
    .help = "What ends the domain on all sides: an absorber or a metal wall. A table sets it per axis."};
inline constexpr Declaration kBoundaryX{
    .key = "boundary.x",
    .label = "Left and right",
    .kind = Kind::Choice,
    .initialNote = "as boundary",
    .choices = "pml|metal",
    .takesEffect = kRestart,
    .help = "The boundary at both ends of the x axis: an absorber or a metal wall."};
inline constexpr Declaration kBoundaryY{
    .key = "boundary.y",
    .label = "Top and bottom",
    .kind = Kind::Choice,
    .initialNote = "as boundary",
    .choices = "pml|metal",
    .takesEffect = kRestart,
    .help = "The boundary at both ends of the y axis: an absorber or a metal wall."};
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
    .help = "Sets the time step: dt = courant * cell / c."};

// [[object]], besides its shape
inline constexpr Declaration kMaterial{
    .key = "material",
    .label = "Material",
    .kind = Kind::Choice,
    .initialNote = "required, as a name or a table",
    .choices = "dielectric|metal|vacuum",
    .help = "Metal is a perfect conductor; vacuum cuts holes in earlier objects. A table gives a dielectric."};
inline constexpr Declaration kPermittivity{.key = "material.permittivity",
                                           .label = "Permittivity",
                                           .initial = "1",
                                           .range = {1, 1e6},
                                           .rangeNote = "below 1 a wave would outrun the time step",
                                           .scale = Scale::Logarithmic,
                                           .help = "Relative permittivity: the square of the refractive index."};
inline constexpr Declaration kConductivity{.key = "material.conductivity",
                                           .label = "Conductivity",
                                           .unit = "S/m",
                                           .initial = "0",
                                           .range = {0, 1e9},
                                           .help = "Ohmic loss."};

// [[source]]
inline constexpr Declaration kKind{
    .key = "kind",
    .label = "Kind",
    .kind = Kind::Choice,
    .initial = "point",
    .choices = "point|line|phased_array",
    .takesEffect = kRestart,
    .help = "A wire along z, a sheet between two points, or a row of wires with a delay each."};
inline constexpr Declaration kAt{.key = "at",
                                 .label = "Position",
                                 .kind = Kind::Point,
                                 .unit = "m",
                                 .help = "Where the point lies. Between nodes it is interpolated."};
inline constexpr Declaration kFrom{
    .key = "from", .label = "From", .kind = Kind::Point, .unit = "m", .help = "One end of a line or an array."};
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
                                       .help = "Wires in an array, evenly spaced from end to end."};
inline constexpr Declaration kSteer{.key = "steer",
                                    .label = "Steering angle",
                                    .unit = "rad",
                                    .initial = "0",
                                    .range = {-std::numbers::pi / 2, std::numbers::pi / 2},
                                    .help = "Tilts an array's beam, in vacuum, from broadside towards its `to` end."};
inline constexpr Declaration kComponent{.key = "component",
                                        .label = "Component",
                                        .kind = Kind::Choice,
                                        .initial = "Ez",
                                        .choices = "Ez",
                                        .takesEffect = kRestart,
                                        .help = "The field that is driven."};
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
inline constexpr Declaration kAmplitude{
    .key = "amplitude",
    .label = "Amplitude",
    .unit = "A",
    .initial = "1",
    .range = {-1e6, 1e6},
    .help = "Peak current: in A for a point or an array's element, in A/m for a line. For a hard source, Ez in V/m."};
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
    .help = "Sets Ez at the nearest nodes instead of adding a current. Waves bounce off a hard source."};

// [[probe]], besides kAt
inline constexpr Declaration kQuantity{
    .key = "quantity",
    .label = "Quantity",
    .kind = Kind::Choice,
    .initial = "Ez",
    .choices = "Ez|Hx|Hy",
    .takesEffect = kRestart,
    .help = "What is read at every step. H is half a step older than the time in its row."};

// [view]
inline constexpr Declaration kField{.key = "field",
                                    .label = "Field",
                                    .kind = Kind::Choice,
                                    .initial = "Ez",
                                    .choices = "Ez|H|intensity",
                                    .resets = "limit",
                                    .help = "Ez, the magnitude of H, or the time-averaged intensity n <Ez^2> / Z0."};
inline constexpr Declaration kAverage{.key = "average",
                                      .label = "Average over",
                                      .unit = "s",
                                      .initialNote = "4 periods of the slowest source",
                                      .range = {1e-21, 1e6},
                                      .scale = Scale::Logarithmic,
                                      .help = "The time constant of the running mean behind the intensity."};

}  // namespace fluxarium::fdtd::key
