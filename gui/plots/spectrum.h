#pragma once

#include <stop_token>

#include "gui/plots/plot.h"

namespace fluxarium::gui {

struct Spectrum {
  Samples amplitudes;  ///< Against frequency. A sine of amplitude 1 has a peak of 1.
  glm::dvec2 peak{0};  ///< The frequency and the amplitude of the highest, found between the samples.
};

/// Of what a curve holds within `range`, less its mean, under a Hann window. Uneven steps are resampled. A long range
/// is cut into overlapping parts, whose powers are averaged. Empty if there are too few samples, or on a stop.
Spectrum spectrumOf(const Curve& curve, Range range, const std::stop_token& stop = {});

/// The spectra of a plot's curves, each headed by its peak. It has no graphs if none has samples enough.
Plot spectraOf(const Plot& plot, Range range, const std::stop_token& stop = {});

}  // namespace fluxarium::gui
