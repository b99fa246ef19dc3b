#include "compute/fdtd/monitor/resonances.h"

#include <harminv.h>

#include <algorithm>
#include <memory>
#include <numbers>

namespace fluxarium::fdtd {
namespace {

std::vector<Resonance> fit(std::span<const double> signal, double interval, Range band, int basisFunctions) {
  constexpr double kLargestError = 1e-4;
  constexpr std::size_t kFewestSamples = 16;
  if (signal.size() < kFewestSamples ||
      !std::ranges::any_of(signal, [](double value) { return std::abs(value) > 1e-30; }) ||
      !std::ranges::all_of(signal, [](double value) { return std::isfinite(value); })) {
    return {};
  }
  // Whatever rings outside the fitted range pulls at the weak modes inside it, by up to 1e-3. So the fit takes in the
  // skirts of the band and the negative frequencies too.
  const double reach = std::min(2 * band.max * interval, 0.49);
  // With more functions than the signal can tell apart, Harminv finds nonsense.
  const int distinct = std::max(2, static_cast<int>(reach * static_cast<double>(signal.size())));
  const std::vector<harminv_complex> samples(signal.begin(), signal.end());
  const std::unique_ptr<harminv_data_struct, decltype(&harminv_data_destroy)> modes{
      harminv_data_create(static_cast<int>(samples.size()), samples.data(), -reach, reach,
                          std::min(basisFunctions, distinct)),
      harminv_data_destroy};
  harminv_solve(modes.get());

  std::vector<Resonance> found;
  for (int mode = 0; mode < harminv_get_num_freqs(modes.get()); ++mode) {
    const double frequency = harminv_get_freq(modes.get(), mode) / interval;
    harminv_complex amplitude;
    harminv_get_amplitude(&amplitude, modes.get(), mode);
    if (frequency >= band.min && frequency <= band.max && harminv_get_freq_error(modes.get(), mode) < kLargestError) {
      // Where nothing is lost, noise decides the sign of Q. A real signal has its other half at -frequency.
      found.push_back({frequency, std::abs(harminv_get_Q(modes.get(), mode)), 2 * std::abs(amplitude),
                       harminv_get_freq_error(modes.get(), mode)});
    }
  }
  std::ranges::sort(found, {}, &Resonance::frequency);
  return found;
}

}  // namespace

std::vector<Resonance> findResonances(std::span<const double> signal, double interval, Range band, int basisFunctions) {
  std::vector<Resonance> found = fit(signal, interval, band, basisFunctions);
  // What dies quickly is fitted poorly, and biases a decay that is slight. By the second half it is gone,
  // though that half may be too short to tell many modes apart.
  const std::vector<Resonance> late = fit(signal.last(signal.size() / 2), interval, band, basisFunctions);
  const double length = interval * static_cast<double>(signal.size());
  for (Resonance& mode : found) {
    const auto same = std::ranges::find_if(
        late, [&](const Resonance& other) { return std::abs(other.frequency - mode.frequency) * length < 1e-3; });
    if (same != late.end() && same->error < mode.error && mode.quality > std::numbers::pi * mode.frequency * length) {
      mode.quality = same->quality;
    }
  }
  return found;
}

}  // namespace fluxarium::fdtd
