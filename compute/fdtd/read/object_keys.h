#pragma once

#include "compute/fdtd/read/keys.h"

// The keys of an [[object]], besides those that all shapes and solids have.
namespace fluxarium::fdtd::key {

inline constexpr Declaration kShape{
    .key = "shape",
    .label = "Shape",
    .kind = Kind::Choice,
    .choices = "box|circle|polygon|arc|path|image|sphere|cylinder|wire|mesh|map",
    .takesEffect = kRestart,
    .help =
        "A box needs min and max; a circle or a sphere, center and radius; a polygon, points; an arc, center, radius, "
        "width and angles; a path, points and width; an image, file, min and max; a cylinder, from, to and radius; a "
        "wire, from and to; a mesh, file; a map, file and in 2-D height. In 3-D a flat shape needs bottom and top, "
        "and a change of any shape restarts."};
inline constexpr Declaration kBottom{
    .key = "bottom",
    .label = "Bottom",
    .unit = "m",
    .range = {-1e9, 1e9},
    .takesEffect = kRestart,
    .help = "In 3-D, the z from which a polygon, an arc, a path or a circle is drawn out."};
inline constexpr Declaration kTop{.key = "top",
                                  .label = "Top",
                                  .unit = "m",
                                  .initialNote = "as bottom, for a metal sheet",
                                  .range = {-1e9, 1e9},
                                  .takesEffect = kRestart,
                                  .help = "The z at which it ends."};
inline constexpr Declaration kFile{
    .key = "file",
    .label = "File",
    .kind = Kind::Text,
    .takesEffect = kRestart,
    .help =
        "An STL, OBJ or PLY mesh, a PNG or JPEG image, or a .voxels or .bt map. The path starts from the scene file's "
        "folder."};
inline constexpr Declaration kThreshold{
    .key = "threshold",
    .label = "Threshold",
    .initial = "0.5",
    .range = {0, 1},
    .takesEffect = kRestart,
    .help = "The object is the pixels of an image that are darker than this; 0 is black and 1 is white."};
inline constexpr Declaration kBackground{
    .key = "background",
    .label = "Background",
    .kind = Kind::Flag,
    .initialNote = "only if it fills the domain",
    .help = "Keeps it in the run that a reflection or a transmission is measured against."};

inline constexpr Declaration kMaterial{
    .key = "material",
    .label = "Material",
    .kind = Kind::Choice,
    .initialNote = "required, as a name or a table",
    .choices = "dielectric|metal|vacuum|glass|silicon|gold|water|FR-4|concrete|brick|wood",
    .help = "Metal is a perfect conductor; vacuum cuts holes in earlier objects. A table gives a dielectric."};
inline constexpr Declaration kPermittivity{
    .key = "material.permittivity",
    .label = "Permittivity",
    .initial = "1",
    .range = {1, 1e6},
    .rangeNote = "below 1 a wave would outrun the time step",
    .scale = Scale::Logarithmic,
    .help = "Relative permittivity: the square of the refractive index. Poles add to it."};
inline constexpr Declaration kConductivity{.key = "material.conductivity",
                                           .label = "Conductivity",
                                           .unit = "S/m",
                                           .initial = "0",
                                           .range = {0, 1e9},
                                           .help = "Ohmic loss."};

/// A number gives one pole, and lists of one length give several.
constexpr Declaration poleKey(std::string_view key, std::string_view label, std::string_view unit, Range range,
                              std::string_view help) {
  return {.key = key,
          .label = label,
          .kind = Kind::Numbers,
          .unit = unit,
          .initialNote = "no such pole",
          .range = range,
          .rangeNote = "a pole that amplifies would be unstable",
          .takesEffect = kRestart,
          .help = help};
}

inline constexpr std::array kDrude{
    poleKey("material.drude.frequency", "Plasma frequency", "Hz", {0, 1e20}, "fp of the term -fp^2 / (f^2 + i f g)."),
    poleKey("material.drude.width", "Collision rate", "Hz", {0, 1e20}, "g of that term.")};
inline constexpr std::array kLorentz{
    poleKey("material.lorentz.strength", "Strength", "", {0, 1e9}, "s of the term s f0^2 / (f0^2 - f^2 - i f g)."),
    poleKey("material.lorentz.frequency", "Resonance", "Hz", {0, 1e20}, "f0 of that term."),
    poleKey("material.lorentz.width", "Line width", "Hz", {0, 1e20}, "g of that term.")};
inline constexpr std::array kDebye{
    poleKey("material.debye.strength", "Relaxing part", "", {0, 1e9}, "s of the term s / (1 - 2 pi i f t)."),
    poleKey("material.debye.time", "Relaxation time", "s", {0, 1e6}, "t of that term.")};

}  // namespace fluxarium::fdtd::key
