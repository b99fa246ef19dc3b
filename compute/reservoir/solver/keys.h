#pragma once

#include "compute/reservoir/case/phases.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/run/eye_keys.h"
#include "compute/scene/parameter.h"

// The keys of a reservoir scene.
namespace fluxarium::reservoir::key {

inline constexpr Range kNotNegative{.min = 0};
inline constexpr Range kFromOne{.min = 1};
inline constexpr Range kPressures{0.1 * kBar, 1e5 * kBar};
inline constexpr Range kSteps{1e-9 * kDay, 1e6 * kDay};
inline constexpr std::string_view kScheduled = "the schedule's, or no limit";

// [input]
inline constexpr Declaration kPath{.key = "path",
                                   .label = "Deck",
                                   .kind = Kind::Text,
                                   .initialNote = "this or `example` is required",
                                   .takesEffect = TakesEffect::AfterRestart,
                                   .help = "An ECLIPSE deck, from the scene file's folder."};
inline constexpr Declaration kExample{.key = "example",
                                      .label = "Example",
                                      .kind = Kind::Choice,
                                      .initialNote = "none",
                                      .choices = "five_spot|gas_injection|faulted_anticline|plain",
                                      .takesEffect = TakesEffect::AfterRestart,
                                      .help = "A deck that is built in."};
inline constexpr Declaration kCellWidth{.key = "cell",
                                        .label = "Cell",
                                        .unit = "m",
                                        .initialNote = "the example's",
                                        .range = {kFinestExampleCell, kCoarsestExampleCell},
                                        .scale = Scale::Logarithmic,
                                        .takesEffect = TakesEffect::AfterRestart,
                                        .help = "About how wide an example's cells are."};

// [[well]]
inline constexpr Declaration kKind{.key = "kind",
                                   .label = "Kind",
                                   .kind = Kind::Choice,
                                   .initialNote = "required for a new well",
                                   .choices = "producer|water_injector|gas_injector",
                                   .help = "What a new well does."};
inline constexpr Declaration kCell{.key = "cell",
                                   .label = "Column",
                                   .kind = Kind::Indices,
                                   .initialNote = "required for a new well",
                                   .range = kFromOne,
                                   .rangeNote = "cells count from 1, as in the deck",
                                   .help = "The column that a new well goes down, counted from 1."};
inline constexpr Declaration kLayers{.key = "layers",
                                     .label = "Layers",
                                     .kind = Kind::IndexRange,
                                     .initialNote = "all",
                                     .range = kFromOne,
                                     .rangeNote = "layers count from 1, as in the deck",
                                     .help = "The layers that a new well is open to, counted from 1."};
inline constexpr Declaration kDiameter{.key = "diameter",
                                       .label = "Diameter",
                                       .unit = "m",
                                       .initial = "1 ft",
                                       .range = {0.01, 2},
                                       .help = "Of a new well's bore."};
inline constexpr Declaration kSkin{.key = "skin",
                                   .label = "Skin",
                                   .initial = "0",
                                   .range = {-10, 1000},
                                   .help = "A new well's skin factor: positive for damage, negative for stimulation."};
inline constexpr Declaration kFrom{.key = "from",
                                   .label = "From",
                                   .unit = "s",
                                   .shownUnit = "day",
                                   .initial = "0 day",
                                   .range = kNotNegative,
                                   .help = "When a new well is drilled, or a deck's well begins to heed these keys."};
inline constexpr Declaration kOpen{.key = "open",
                                   .label = "Open",
                                   .kind = Kind::Flag,
                                   .initialNote = "the schedule's, or `true`",
                                   .help = "Whether the well is open or shut, once it has been drilled."};
inline constexpr Declaration kOilRate{.key = "oil_rate",
                                      .label = "Oil rate",
                                      .unit = "m^3/s",
                                      .shownUnit = "sm3/day",
                                      .initialNote = kScheduled,
                                      .range = kNotNegative,
                                      .help = "The most oil that it produces, at the surface."};
inline constexpr Declaration kWaterRate{.key = "water_rate",
                                        .label = "Water rate",
                                        .unit = "m^3/s",
                                        .shownUnit = "sm3/day",
                                        .initialNote = kScheduled,
                                        .range = kNotNegative,
                                        .help = "The most water that it produces or injects, at the surface."};
inline constexpr Declaration kGasRate{.key = "gas_rate",
                                      .label = "Gas rate",
                                      .unit = "m^3/s",
                                      .shownUnit = "sm3/day",
                                      .initialNote = kScheduled,
                                      .range = kNotNegative,
                                      .help = "The most gas that it produces or injects, at the surface."};
inline constexpr Declaration kLiquidRate{.key = "liquid_rate",
                                         .label = "Liquid rate",
                                         .unit = "m^3/s",
                                         .shownUnit = "sm3/day",
                                         .initialNote = kScheduled,
                                         .range = kNotNegative,
                                         .help = "The most oil and water together that it produces, at the surface."};
inline constexpr Declaration kReservoirRate{
    .key = "reservoir_rate",
    .label = "Reservoir rate",
    .unit = "m^3/s",
    .shownUnit = "rm3/day",
    .initialNote = kScheduled,
    .range = kNotNegative,
    .help = "The most that it produces or injects, as a volume at the field's mean pressure."};
inline constexpr Declaration kMinPressure{.key = "min_pressure",
                                          .label = "Least pressure",
                                          .unit = "Pa",
                                          .shownUnit = "bar",
                                          .initialNote = "the schedule's, or 1 atmosphere",
                                          .range = kPressures,
                                          .help = "The least bottom-hole pressure of a producer."};
inline constexpr Declaration kMaxPressure{
    .key = "max_pressure",
    .label = "Greatest pressure",
    .unit = "Pa",
    .shownUnit = "bar",
    .initialNote = "the schedule's, or that of the deck's injectors, or 1.5 times the highest initial pressure",
    .range = kPressures,
    .help = "The greatest bottom-hole pressure of an injector."};

// [numerics]
inline constexpr Declaration kFirstStep{.key = "first_step",
                                        .label = "First step",
                                        .unit = "s",
                                        .shownUnit = "day",
                                        .initial = "1 day",
                                        .range = kSteps,
                                        .scale = Scale::Logarithmic,
                                        .help = "The length of the first time step."};
inline constexpr Declaration kMaxStep{.key = "max_step",
                                      .label = "Longest step",
                                      .unit = "s",
                                      .shownUnit = "day",
                                      .initial = "365 day",
                                      .range = kSteps,
                                      .scale = Scale::Logarithmic,
                                      .help = "The longest time step. Shorter ones give sharper fronts."};
inline constexpr Declaration kMinStep{.key = "min_step",
                                      .label = "Shortest step",
                                      .unit = "s",
                                      .shownUnit = "day",
                                      .initial = "1e-6 day",
                                      .range = kSteps,
                                      .scale = Scale::Logarithmic,
                                      .help = "A step that fails at this length ends the run."};
inline constexpr Declaration kTolerance{
    .key = "tolerance",
    .label = "Tolerance",
    .initial = "0.01",
    .range = {1e-10, 1},
    .scale = Scale::Logarithmic,
    .help = "The most that a cell's equations may be out at the end of a step, as a share of its pore volume."};
inline constexpr Declaration kMaxIterations{.key = "max_iterations",
                                            .label = "Iterations",
                                            .kind = Kind::Integer,
                                            .initial = "16",
                                            .range = {1, 1000},
                                            .help = "Of Newton's method, before a step is cut."};
inline constexpr Declaration kFaceRatios{
    .key = "face_ratios",
    .label = "Rs and Rv on faces",
    .kind = Kind::Choice,
    .initial = "upwind",
    .choices = "upwind|mean",
    .help = "Those of the cell upstream, or the mean of the face's two cells, weighted by their bulk volumes."};

// [view]
inline constexpr Declaration kField{
    .key = "field",
    .label = "Field",
    .kind = Kind::Choice,
    .initial = "pressure",
    .choices = "pressure|water|oil|gas|ternary|rs|rv|density|permeability|porosity",
    .resets = "limit|floor",
    .help = "What colours the cells. Water, oil and gas are saturations, and ternary shows all three."};
inline constexpr Declaration kFloor{
    .key = "floor",
    .label = "Floor",
    .initialNote = "that of the automatic range",
    .help = "The bottom of a fixed range: a value of the field in view, such as \"150 bar\"."};
inline constexpr Declaration kExaggeration{.key = "exaggeration",
                                           .label = "Exaggeration",
                                           .initialNote = "suits the grid",
                                           .range = {0.01, 1e4},
                                           .scale = Scale::Logarithmic,
                                           .help = "How many times heights are stretched."};
inline constexpr Declaration kSliceI{.key = "slice_i",
                                     .label = "Slice I",
                                     .kind = Kind::IndexRange,
                                     .initialNote = "all",
                                     .range = kFromOne,
                                     .help = "The values of I that are shown, counted from 1."};
inline constexpr Declaration kSliceJ{.key = "slice_j",
                                     .label = "Slice J",
                                     .kind = Kind::IndexRange,
                                     .initialNote = "all",
                                     .range = kFromOne,
                                     .help = "The values of J that are shown, counted from 1."};
inline constexpr Declaration kSliceK{.key = "slice_k",
                                     .label = "Slice K",
                                     .kind = Kind::IndexRange,
                                     .initialNote = "all",
                                     .range = kFromOne,
                                     .help = "The layers that are shown, counted from 1."};
inline constexpr Declaration kFilter{
    .key = "filter",
    .label = "Filter",
    .kind = Kind::Choice,
    .initial = "none",
    .choices = "none|pressure|water|oil|gas|rs|rv|density|permeability|porosity",
    .resets = "filter_min|filter_max",
    .help = "Shows only the cells in which this lies between two limits. With water or gas, that reveals the front."};
inline constexpr Declaration kFilterMin{
    .key = "filter_min",
    .label = "At least",
    .initialNote = "for water or gas, 0.05 above the least at the start; otherwise no limit",
    .help = "The filter's lower limit: a value of its field, such as \"100 mD\"."};
inline constexpr Declaration kFilterMax{
    .key = "filter_max", .label = "At most", .initialNote = "no limit", .help = "The filter's upper limit."};
inline constexpr Declaration kWells{.key = "wells",
                                    .label = "Wells",
                                    .kind = Kind::Flag,
                                    .initial = "true",
                                    .help = "Draws the wells and their names."};
inline constexpr Declaration kEdges{
    .key = "edges", .label = "Edges", .kind = Kind::Flag, .initial = "true", .help = "Draws the edges of the cells."};
inline constexpr Declaration kAzimuth = eyeAzimuthKey();
inline constexpr Declaration kElevation = eyeElevationKey();

}  // namespace fluxarium::reservoir::key
