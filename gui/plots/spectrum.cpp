#include "gui/plots/spectrum.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>

namespace fluxarium::gui {
namespace {

using Complex = std::complex<double>;

constexpr std::size_t kFewestSamples = 8;
constexpr std::size_t kLongestPart = std::size_t{1} << 19U;
/// Zeros make up this many times the samples, so that a peak between two frequencies is drawn at its full height.
constexpr std::size_t kPadding = 4;
/// The axis ends, until it is zoomed, beyond the last frequency that has this share of the peak.
constexpr float kShareWorthSeeing = 0.02F;

/// Cooley and Tukey's, in place. The size is a power of two, and `turns` are the first half of its roots of unity.
void transform(std::vector<Complex>& data, const std::vector<Complex>& turns) {
  const std::size_t size = data.size();
  for (std::size_t index = 1, reversed = 0; index < size; ++index) {
    std::size_t bit = size / 2;
    for (; (reversed & bit) != 0; bit /= 2) {
      reversed ^= bit;
    }
    reversed ^= bit;
    if (index < reversed) {
      std::swap(data[index], data[reversed]);
    }
  }
  for (std::size_t half = 1; half < size; half *= 2) {
    const std::size_t stride = size / (2 * half);
    for (std::size_t first = 0; first < size; first += 2 * half) {
      for (std::size_t k = 0; k < half; ++k) {
        const Complex odd = data[first + half + k] * turns[k * stride];
        data[first + half + k] = data[first + k] - odd;
        data[first + k] += odd;
      }
    }
  }
}

/// Fills `data` with the curve at even steps from `start`, less its mean, times `window`, and then zeros. A gap reads
/// as the mean.
void sample(const Curve& curve, Rows rows, double start, double step, const std::vector<double>& window,
            std::vector<Complex>& data) {
  std::ranges::fill(data, Complex{});
  std::size_t row = curve.store->rowAfter(start, {rows.begin + 1, rows.end - 1});
  double sum = 0;
  double weight = 0;
  for (std::size_t index = 0; index < window.size(); ++index) {
    const double x = start + static_cast<double>(index) * step;
    while (row + 1 < rows.end && curve.store->x(row) < x) {
      ++row;
    }
    const glm::dvec2 a = curve.point(row - 1);
    const glm::dvec2 b = curve.point(row);
    const double value = a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    data[index] = value;
    if (std::isfinite(value)) {
      sum += window[index] * value;
      weight += window[index];
    }
  }
  for (std::size_t index = 0; index < window.size(); ++index) {
    const double swing = data[index].real() - sum / weight;
    // What is left of a constant is rounding.
    data[index] = std::isfinite(swing) && std::abs(swing) > 1e-10 * std::abs(sum / weight) ? window[index] * swing : 0;
  }
}

/// The top of the parabola through the logarithms of the highest amplitude and its neighbours.
glm::dvec2 peakOf(const Samples& spectrum) {
  const std::vector<float>& values = spectrum.values;
  const auto top = static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
  if (top == 0 || top + 1 == values.size() || values[top - 1] <= 0 || values[top + 1] <= 0) {
    return {spectrum.times[top], values[top]};
  }
  const double before = std::log(double{values[top - 1]} / values[top]);
  const double after = std::log(double{values[top + 1]} / values[top]);
  const double shift = 0.5 * (before - after) / (before + after);
  return {spectrum.times[top] + shift * spectrum.times[1], values[top] * std::exp(-0.25 * (before - after) * shift)};
}

double lastWorthSeeing(const Spectrum& spectrum) {
  const std::vector<float>& values = spectrum.amplitudes.values;
  std::size_t last = values.size() - 1;
  while (last > 0 && values[last] <= kShareWorthSeeing * spectrum.peak.y) {
    --last;
  }
  return std::max(spectrum.amplitudes.times[last], 2 * spectrum.peak.x);
}

}  // namespace

Spectrum spectrumOf(const Curve& curve, Range range, const std::stop_token& stop) {
  const Rows rows = curve.store->rowsWithin(range, curve.store->rowsOf(curve.track));
  if (rows.size() < kFewestSamples || curve.store->x(rows.begin) == curve.store->x(rows.end - 1)) {
    return {};
  }
  const double start = curve.store->x(rows.begin);
  const double step = (curve.store->x(rows.end - 1) - start) / static_cast<double>(rows.size() - 1);
  const std::size_t length = std::min(rows.size(), kLongestPart);
  const std::size_t parts = 1 + (2 * (rows.size() - length) + length - 1) / length;
  const std::size_t size = std::min(std::bit_ceil(kPadding * length), 2 * kLongestPart);

  std::vector<double> window(length);
  for (std::size_t index = 0; index < length; ++index) {
    window[index] =
        0.5 - 0.5 * std::cos(2 * std::numbers::pi * (static_cast<double>(index) + 0.5) / static_cast<double>(length));
  }
  std::vector<Complex> turns(size / 2);
  for (std::size_t k = 0; k < turns.size(); ++k) {
    turns[k] = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(size));
  }
  std::vector<Complex> data(size);
  std::vector<double> power(size / 2 + 1);
  for (std::size_t part = 0; part < parts; ++part) {
    if (stop.stop_requested()) {
      return {};
    }
    const std::size_t first = part * (rows.size() - length) / std::max<std::size_t>(parts - 1, 1);
    sample(curve, rows, start + static_cast<double>(first) * step, step, window, data);
    transform(data, turns);
    for (std::size_t k = 0; k < power.size(); ++k) {
      power[k] += std::norm(data[k]) / static_cast<double>(parts);
    }
  }
  Spectrum spectrum;
  for (std::size_t k = 0; k < power.size(); ++k) {
    spectrum.amplitudes.times.push_back(static_cast<double>(k) / (static_cast<double>(size) * step));
    // The window sums to half its length, and half of a sine is at the negative frequency.
    spectrum.amplitudes.values.push_back(static_cast<float>(4 * std::sqrt(power[k]) / static_cast<double>(length)));
  }
  spectrum.peak = peakOf(spectrum.amplitudes);
  return spectrum;
}

Plot spectraOf(const Plot& plot, Range range, const std::stop_token& stop) {
  const Measure& time = plot.x.measure;
  const Measure frequency =
      time.isSi ? Measure{"Frequency", "Hz"} : Measure{"Frequency", time.unit + "⁻¹", false, 1 / time.inUnit};
  Plot spectra{.x = {frequency}, .isSteady = false};
  double reach = 0;
  bool hasAny = false;
  for (Graph graph : plot.graphs) {
    graph.measure.name += " amplitude";
    std::erase_if(graph.curves, [](const Curve& curve) { return curve.kind == Curve::Kind::Measured; });
    for (Curve& curve : graph.curves) {
      const Spectrum spectrum = spectrumOf(curve, range, stop);
      curve.store = SampleStore::of(spectrum.amplitudes);
      curve.track = 0;
      curve.from = Range{}.min;
      curve.headline = "–";
      hasAny = hasAny || !curve.store->empty();
      if (spectrum.peak.y > 0) {
        curve.headline = "peak " + frequency.format(spectrum.peak.x);
        reach = std::max(reach, lastWorthSeeing(spectrum));
      }
    }
    spectra.graphs.push_back(std::move(graph));
  }
  if (!hasAny) {
    spectra.graphs.clear();
  }
  spectra.measureWhole();
  const double round = reach > 0 ? frequency.inUnit * roundUpToStep(reach / frequency.inUnit) : spectra.whole.max;
  spectra.x.range = {0, std::min(round, spectra.whole.max)};
  return spectra;
}

}  // namespace fluxarium::gui
