#pragma once

#include <array>
#include <numbers>

#include "compute/run/eye_keys.h"
#include "compute/scene/parameter.h"

/// The scene keys of the water solver, but for shapes and motions.
namespace fluxarium::sph::key {

inline constexpr TakesEffect kRestart = TakesEffect::AfterRestart;
inline constexpr Range kCoordinates{-1e9, 1e9};
inline constexpr Range kSpeeds{-1e6, 1e6};

// [domain]
inline constexpr Declaration kMin{
    .key = "min",
    .label = "Lower corner",
    .kind = Kind::Point,
    .unit = "m",
    .range = kCoordinates,
    .takesEffect = kRestart,
    .help =
        "The corner with the least coordinates. Two of them make a 2-D scene, three a 3-D one. The last axis is up."};
inline constexpr Declaration kMax{.key = "max",
                                  .label = "Upper corner",
                                  .kind = Kind::Point,
                                  .unit = "m",
                                  .range = kCoordinates,
                                  .takesEffect = kRestart,
                                  .help = "The opposite corner. The wet faces of the walls lie on these bounds."};
inline constexpr Declaration kSpacing{
    .key = "spacing",
    .label = "Particle spacing",
    .unit = "m",
    .range = {1e-9, 1e6},
    .scale = Scale::Logarithmic,
    .takesEffect = kRestart,
    .help = "The distance between particles at rest. Halving it costs 8 times as much in 2-D and 16 times in 3-D."};
inline constexpr Declaration kGravity{.key = "gravity",
                                      .label = "Gravity",
                                      .kind = Kind::Point,
                                      .unit = "m/s^2",
                                      .initialNote = "9.81 m/s^2 down",
                                      .range = {-1e6, 1e6},
                                      .help = "The acceleration of free fall. Along a periodic axis it drives a flow."};
inline constexpr Declaration kTilt{.key = "tilt",
                                   .label = "Tilt",
                                   .unit = "rad",
                                   .initial = "0",
                                   .range = {-std::numbers::pi, std::numbers::pi},
                                   .help = "Turns gravity towards +x, as if that end of the tank were lowered."};
inline constexpr Declaration kBoundary{
    .key = "boundary",
    .label = "Boundary",
    .kind = Kind::Choice,
    .initial = "tank",
    .choices = "tank|closed|open|periodic",
    .takesEffect = kRestart,
    .help =
        "A tank has a floor and sides and is open above. Liquid that crosses an open face is lost. A table sets axes "
        "or faces, and leaves the rest as in a tank."};
inline constexpr Declaration kWalls{
    .key = "walls",
    .label = "Wall surface",
    .kind = Kind::Choice,
    .initial = "no-slip",
    .choices = "no-slip|free-slip",
    .takesEffect = kRestart,
    .help = "Whether the liquid's viscosity holds it to the walls. A table sets it per face."};

constexpr Declaration boundaryKey(std::string_view key, std::string_view label, std::string_view help) {
  return {.key = key,
          .label = label,
          .kind = Kind::Choice,
          .initialNote = "as boundary",
          .choices = "wall|open|periodic",
          .takesEffect = kRestart,
          .help = help};
}
constexpr Declaration wallKey(std::string_view key, std::string_view label) {
  return {.key = key,
          .label = label,
          .kind = Kind::Choice,
          .initialNote = "as walls",
          .choices = "no-slip|free-slip",
          .takesEffect = kRestart,
          .help = "Whether the liquid's viscosity holds it to this wall."};
}
constexpr Declaration slideKey(std::string_view key, std::string_view label) {
  return {.key = key,
          .label = label,
          .kind = Kind::Point,
          .unit = "m/s",
          .initialNote = "at rest",
          .range = kSpeeds,
          .help = "The velocity of the surface along itself, like a belt's. It drags the liquid by its viscosity."};
}

inline constexpr std::array kAxisBoundaries{boundaryKey("boundary.x", "Ends in x", "Both ends of the x axis."),
                                            boundaryKey("boundary.y", "Ends in y", "Both ends of the y axis."),
                                            boundaryKey("boundary.z", "Ends in z", "In 3-D, both ends of the z axis.")};
/// In the order of kFaceNames, like the next two.
inline constexpr std::array kFaceBoundaries{boundaryKey("boundary.left", "Left", "The face at the least x."),
                                            boundaryKey("boundary.right", "Right", "The face at the greatest x."),
                                            boundaryKey("boundary.front", "Front", "In 3-D, the face at the least y."),
                                            boundaryKey("boundary.back", "Back", "In 3-D, the face at the greatest y."),
                                            boundaryKey("boundary.bottom", "Bottom", "The lower end of the last axis."),
                                            boundaryKey("boundary.top", "Top", "The upper end of the last axis.")};
inline constexpr std::array kFaceWalls{
    wallKey("walls.left", "Left surface"),     wallKey("walls.right", "Right surface"),
    wallKey("walls.front", "Front surface"),   wallKey("walls.back", "Back surface"),
    wallKey("walls.bottom", "Bottom surface"), wallKey("walls.top", "Top surface")};
inline constexpr std::array kFaceSlides{
    slideKey("slide.left", "Left slides at"),     slideKey("slide.right", "Right slides at"),
    slideKey("slide.front", "Front slides at"),   slideKey("slide.back", "Back slides at"),
    slideKey("slide.bottom", "Bottom slides at"), slideKey("slide.top", "Top slides at")};

// [fluid]
inline constexpr Declaration kDensity{.key = "density",
                                      .label = "Density",
                                      .unit = "kg/m^3",
                                      .initial = "998",
                                      .range = {1e-3, 1e6},
                                      .scale = Scale::Logarithmic,
                                      .takesEffect = kRestart,
                                      .help = "The liquid's density at rest."};
inline constexpr Declaration kViscosity{
    .key = "viscosity",
    .label = "Viscosity",
    .unit = "m^2/s",
    .initial = "1e-6",
    .range = {0, 1e6},
    .scale = Scale::Logarithmic,
    .help = "Kinematic viscosity: 1e-6 m^2/s for water, 1e-3 for glycerine. High values shorten the time step."};
inline constexpr Declaration kLevel{.key = "level",
                                    .label = "Level",
                                    .unit = "m",
                                    .initialNote = "none",
                                    .range = kCoordinates,
                                    .takesEffect = kRestart,
                                    .help = "Liquid fills all that no object takes, up to this height."};
inline constexpr Declaration kVelocityField{.key = "velocity",
                                            .label = "Initial velocity",
                                            .kind = Kind::Formulas,
                                            .unit = "m/s",
                                            .initialNote = "at rest",
                                            .takesEffect = kRestart,
                                            .help = "A quantity or a formula of x, y and z for each axis."};
inline constexpr Declaration kPressureField{.key = "pressure",
                                            .label = "Initial pressure",
                                            .kind = Kind::Formula,
                                            .unit = "Pa",
                                            .initialNote = "hydrostatic",
                                            .takesEffect = kRestart,
                                            .help = "A quantity or a formula of x, y and z."};

// [sph]
inline constexpr Declaration kScheme{.key = "scheme",
                                     .label = "Scheme",
                                     .kind = Kind::Choice,
                                     .initial = "default",
                                     .choices = "default|laminar|classic",
                                     .takesEffect = kRestart,
                                     .help =
                                         "Sets the other keys of this table: for free surfaces, for slow viscous flow, "
                                         "or as the method was first used."};
inline constexpr Declaration kKernel{
    .key = "kernel",
    .label = "Kernel",
    .kind = Kind::Choice,
    .initialNote = "as the scheme has it",
    .choices = "wendland|cubic|quartic",
    .takesEffect = kRestart,
    .help = "The weight of a neighbour. The quartic spline reaches 2.5 smoothing lengths, the others 2."};
inline constexpr Declaration kSmoothing{.key = "smoothing",
                                        .label = "Smoothing length",
                                        .initialNote = "as the scheme has it",
                                        .range = {0.8, 4},
                                        .takesEffect = kRestart,
                                        .help = "In spacings. More is smoother and slower."};
inline constexpr Declaration kWallKind{.key = "walls",
                                       .label = "Wall model",
                                       .kind = Kind::Choice,
                                       .initialNote = "as the scheme has it",
                                       .choices = "adami|dynamic|lennard-jones",
                                       .takesEffect = kRestart,
                                       .help =
                                           "Adami walls carry the liquid's pressure. Dynamic ones are a layer of fixed "
                                           "liquid. Lennard-Jones ones only repel."};
inline constexpr Declaration kPrecision{.key = "precision",
                                        .label = "Precision",
                                        .kind = Kind::Choice,
                                        .initial = "single",
                                        .choices = "single|double",
                                        .takesEffect = kRestart,
                                        .help = "Of the particles' numbers."};
inline constexpr Declaration kArtificialViscosity{
    .key = "artificial_viscosity",
    .label = "Artificial viscosity",
    .initialNote = "as the scheme has it",
    .range = {0, 2},
    .help = "Monaghan's alpha. It calms the particles and damps the flow."};
inline constexpr Declaration kDensityDiffusion{.key = "density_diffusion",
                                               .label = "Density diffusion",
                                               .initialNote = "as the scheme has it",
                                               .range = {0, 1},
                                               .help = "The delta of delta-SPH. It smooths noise out of the pressure."};
inline constexpr Declaration kWallLaw{
    .key = "wall_law",
    .label = "Law of the wall",
    .kind = Kind::Flag,
    .initialNote = "as the scheme has it",
    .help = "Gives no-slip Adami walls the drag of a turbulent boundary layer that is too thin to resolve."};
inline constexpr Declaration kAcousticDamping{
    .key = "acoustic_damping",
    .label = "Acoustic damping",
    .initialNote = "as the scheme has it",
    .range = {0, 2},
    .help = "Quiets the sound that impacts set ringing, and leaves flow without compression alone."};
inline constexpr Declaration kShifting{.key = "shifting",
                                       .label = "Shifting",
                                       .initialNote = "as the scheme has it",
                                       .range = {0, 4},
                                       .help = "How hard particles are nudged towards an even spread."};
inline constexpr Declaration kCfl{.key = "cfl",
                                  .label = "Courant number",
                                  .initialNote = "as the scheme has it",
                                  .range = {0.001, 1},
                                  .help = "The part of a smoothing length that sound travels in a step."};
inline constexpr Declaration kSoundSpeed{
    .key = "sound_speed",
    .label = "Speed of sound",
    .unit = "m/s",
    .initialNote = "10 times the expected speed",
    .range = {1e-12, 1e9},
    .scale = Scale::Logarithmic,
    .help = "Far below the real one, for longer steps. Ten times the flow's speed keeps the density within 1 %."};
inline constexpr Declaration kTimeStep{.key = "time_step",
                                       .label = "Time step",
                                       .unit = "s",
                                       .initialNote = "adaptive",
                                       .range = {1e-15, 1e6},
                                       .scale = Scale::Logarithmic,
                                       .help = "A fixed step. One that is too long blows the run up."};

// [[object]], besides its shape and motion
inline constexpr Declaration kShape{
    .key = "shape",
    .label = "Shape",
    .kind = Kind::Choice,
    .choices = "box|sphere|cylinder|mesh|circle|polygon|arc|path|map",
    .takesEffect = TakesEffect::AfterRestart,
    .help =
        "A box needs min and max; a sphere, center and radius; a cylinder, from, to and radius; a mesh or a map, file. "
        "A 2-D scene has boxes, circles (or spheres), polygons (points), arcs (center, radius, width and angles) and "
        "paths (points and width). Whatever reaches past the domain is clipped."};
inline constexpr Declaration kFile{
    .key = "file",
    .label = "File",
    .kind = Kind::Text,
    .takesEffect = TakesEffect::AfterRestart,
    .help = "An STL, OBJ or PLY mesh, or a .voxels or .bt map. The path starts from the scene file's folder."};
inline constexpr Declaration kMaterial{.key = "material",
                                       .label = "Material",
                                       .kind = Kind::Choice,
                                       .choices = "fluid|solid|floating|empty",
                                       .takesEffect = kRestart,
                                       .help =
                                           "A solid is fixed to the tank or follows its motion; the liquid moves a "
                                           "floating one. Empty cuts holes in earlier objects and in the fill."};
inline constexpr Declaration kSurface{.key = "surface",
                                      .label = "Surface",
                                      .kind = Kind::Choice,
                                      .initial = "no-slip",
                                      .choices = "no-slip|free-slip",
                                      .takesEffect = kRestart,
                                      .help = "Whether the liquid's viscosity holds it to this object."};
inline constexpr Declaration kSlide = slideKey("slide", "Slides at");
inline constexpr Declaration kVelocity{.key = "velocity",
                                       .label = "Initial velocity",
                                       .kind = Kind::Point,
                                       .unit = "m/s",
                                       .initialNote = "fluid.velocity; a body is at rest",
                                       .range = kSpeeds,
                                       .takesEffect = kRestart,
                                       .help = "Of liquid or of a floating body, at the start."};
inline constexpr Declaration kBodyDensity{.key = "density",
                                          .label = "Density",
                                          .unit = "kg/m^3",
                                          .initialNote = "half the liquid's",
                                          .range = {1e-3, 1e6},
                                          .takesEffect = kRestart,
                                          .help = "Of a floating body."};
inline constexpr Declaration kMass{.key = "mass",
                                   .label = "Mass",
                                   .unit = "kg",
                                   .initialNote = "density times volume",
                                   .range = {1e-18, 1e18},
                                   .scale = Scale::Logarithmic,
                                   .takesEffect = kRestart,
                                   .help = "Of a floating body; in 2-D, in kg/m."};
inline constexpr Declaration kCenterOfMass{.key = "center_of_mass",
                                           .label = "Centre of mass",
                                           .kind = Kind::Point,
                                           .unit = "m",
                                           .initialNote = "the centre of its volume",
                                           .range = kCoordinates,
                                           .takesEffect = kRestart,
                                           .help = "Of a floating body, at the start."};

// [[inlet]] and [[outlet]]
inline constexpr Declaration kFace{.key = "face",
                                   .label = "Face",
                                   .kind = Kind::Choice,
                                   .choices = "left|right|front|back|bottom|top",
                                   .takesEffect = kRestart,
                                   .help = "The face of the domain that has the hole."};
inline constexpr Declaration kPatchMin{.key = "min",
                                       .label = "Lower corner",
                                       .kind = Kind::Point,
                                       .unit = "m",
                                       .initialNote = "the face's",
                                       .range = kCoordinates,
                                       .takesEffect = kRestart,
                                       .help = "A corner of the hole, which is clipped to the face."};
inline constexpr Declaration kPatchMax{.key = "max",
                                       .label = "Upper corner",
                                       .kind = Kind::Point,
                                       .unit = "m",
                                       .initialNote = "the face's",
                                       .range = kCoordinates,
                                       .takesEffect = kRestart,
                                       .help = "The opposite corner."};
inline constexpr Declaration kInletSpeed{.key = "speed",
                                         .label = "Speed",
                                         .unit = "m/s",
                                         .range = {0, 1e6},
                                         .help = "Of the liquid that enters, square to the face."};

// [[probe]]
inline constexpr Declaration kQuantity{
    .key = "quantity",
    .label = "Quantity",
    .kind = Kind::Choice,
    .initial = "pressure",
    .choices = "pressure|velocity|depth|force|moment|position|rotation|mass|energy|kinetic_energy|potential_energy",
    .takesEffect = kRestart,
    .help = "What is recorded. A vector gives a column for each axis."};
inline constexpr Declaration kAt{.key = "at",
                                 .label = "Position",
                                 .kind = Kind::Point,
                                 .unit = "m",
                                 .initialNote = "for a moment, the object's centre",
                                 .range = kCoordinates,
                                 .help =
                                     "Where a pressure or a velocity is read, the foot of a depth gauge, or the pivot "
                                     "of a moment. It moves with the tank, or with a moment's object."};
inline constexpr Declaration kObject{
    .key = "object",
    .label = "Object",
    .kind = Kind::Text,
    .takesEffect = kRestart,
    .help = R"(For a force, moment, position or rotation: an object's name, "tank", or a wall such as "tank.left".)"};

// [run]
inline constexpr Declaration kSampleEvery{
    .key = "sample_every",
    .label = "Sample every",
    .unit = "s",
    .initial = "0.5 ms",
    .range = {1e-15, 1e6},
    .scale = Scale::Logarithmic,
    .help = "The time between rows of `series.csv`, or a step if that is longer."};

// [view]
inline constexpr Declaration kField{.key = "field",
                                    .label = "Field",
                                    .kind = Kind::Choice,
                                    .initial = "speed",
                                    .choices = "speed|pressure|density",
                                    .resets = "limit",
                                    .help = "What colours the particles."};
inline constexpr Declaration kStyle{.key = "style",
                                    .label = "Style",
                                    .kind = Kind::Choice,
                                    .initial = "particles",
                                    .choices = "particles|liquid",
                                    .help = "Particles coloured by the field, or a surface that looks like water."};
inline constexpr Declaration kClip{.key = "clip",
                                   .label = "Cut away",
                                   .kind = Kind::Choice,
                                   .initial = "none",
                                   .choices = "none|x|y|z|-x|-y|-z",
                                   .help = "In 3-D, the side of a plane on which the liquid is hidden."};
inline constexpr Declaration kClipAt{.key = "clip_at",
                                     .label = "Cut at",
                                     .unit = "m",
                                     .initialNote = "the middle of the domain",
                                     .range = kCoordinates,
                                     .help = "Where that plane crosses its axis."};
inline constexpr Declaration kAzimuth = eyeAzimuthKey("-115 deg");
inline constexpr Declaration kElevation = eyeElevationKey("25 deg");

}  // namespace fluxarium::sph::key
