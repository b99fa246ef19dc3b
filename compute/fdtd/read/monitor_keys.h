#pragma once

#include <numbers>

#include "compute/fdtd/read/keys.h"

// The keys of a [[monitor]], besides kAt.
namespace fluxarium::fdtd::key {

inline constexpr Declaration kMonitorKind{
    .key = "kind",
    .label = "Kind",
    .kind = Kind::Choice,
    .choices = "flux|reflection|transmission|cross_section|far_field|field|resonances|s_parameters",
    .takesEffect = kRestart,
    .help =
        "The power through a surface, or its share of what comes in; what a box scatters, absorbs or radiates; the "
        "steady amplitude and phase; the modes that ring on; or the waves at the ports."};
inline constexpr Declaration kMonitorMin{
    .key = "min",
    .label = "Lower corner",
    .kind = Kind::Point,
    .unit = "m",
    .initialNote = "for a box or a field, nearly all that the absorber leaves",
    .help =
        "A corner of the monitor, which moves to the nearest node. Where both corners share a coordinate it is flat."};
inline constexpr Declaration kMonitorMax{.key = "max",
                                         .label = "Upper corner",
                                         .kind = Kind::Point,
                                         .unit = "m",
                                         .initialNote = "likewise",
                                         .help = "The opposite corner."};
inline constexpr Declaration kMonitorFrequency{.key = "frequency",
                                               .label = "Frequency",
                                               .unit = "Hz",
                                               .initialNote = "the middle of the pulse's band",
                                               .range = {1e-3, 1e20},
                                               .help =
                                                   "The one frequency of a field or a far field; any other monitor may "
                                                   "have it in place of several. Under a sine, all go by the sine's."};
inline constexpr Declaration kLowest{.key = "frequencies.from",
                                     .label = "From",
                                     .unit = "Hz",
                                     .initialNote = "the low end of the pulse's band",
                                     .range = {1e-3, 1e20},
                                     .help = "The first frequency of a spectrum."};
inline constexpr Declaration kHighest{.key = "frequencies.to",
                                      .label = "To",
                                      .unit = "Hz",
                                      .initialNote = "the high end",
                                      .range = {1e-3, 1e20},
                                      .help = "The last."};
inline constexpr Declaration kCount{.key = "frequencies.count",
                                    .label = "Frequencies",
                                    .kind = Kind::Integer,
                                    .initial = "101",
                                    .range = {1, 20001},
                                    .help = "How many there are, evenly spaced."};
inline constexpr Declaration kFrequencyList{.key = "frequencies",
                                            .label = "Frequencies",
                                            .kind = Kind::Numbers,
                                            .unit = "Hz",
                                            .initialNote = "as its table says",
                                            .range = {1e-3, 1e20},
                                            .help = "In place of the table, a list of frequencies."};
inline constexpr Declaration kMonitorComponent{.key = "component",
                                               .label = "Component",
                                               .kind = Kind::Choice,
                                               .initialNote = kMainComponent,
                                               .choices = kAnyComponent,
                                               .help = "The component of a field."};
inline constexpr ByPolarization kMonitorComponents = forComponents(kMonitorComponent);
inline constexpr Declaration kAngleStep{.key = "step",
                                        .label = "Angle step",
                                        .unit = "rad",
                                        .initialNote = "1° in 2-D, 5° in 3-D",
                                        .range = {std::numbers::pi / 1800, std::numbers::pi},
                                        .help = "Between the directions in a far field's table."};
inline constexpr Declaration kMonitorMode{.key = "mode",
                                          .label = "Mode",
                                          .kind = Kind::Integer,
                                          .initialNote = "that of the source",
                                          .range = {1, 1000},
                                          .help =
                                              "Under a source of a mode: which mode of the guide here the column "
                                              "`mode` of a reflection or a transmission is for."};
inline constexpr Declaration kMonitorBand{.key = "band",
                                          .label = "Band",
                                          .kind = Kind::Interval,
                                          .unit = "Hz",
                                          .initialNote = "that of the pulse",
                                          .range = {0, 1e20},
                                          .help = "Where resonances are looked for."};

}  // namespace fluxarium::fdtd::key
