#include "compute/fdtd/resonances.h"

#include <harminv.h>

#include <algorithm>
#include <memory>

namespace fluxarium::fdtd {

std::vector<Resonance> findResonances(std::span<const double> signal, double interval, Range band) {
  constexpr int kBasisFunctions = 200;
  constexpr double kLargestError = 1e-4;
  // Whatever rings outside the fitted range pulls at the weak modes inside it, by up to 1e-3. So the fit takes in the
  // skirts of the band and the negative frequencies too.
  const double reach = std::min(2 * band.max * interval, 0.49);
  const std::vector<harminv_complex> samples(signal.begin(), signal.end());
  const std::unique_ptr<harminv_data_struct, decltype(&harminv_data_destroy)> fit{
      harminv_data_create(static_cast<int>(samples.size()), samples.data(), -reach, reach, kBasisFunctions),
      harminv_data_destroy};
  harminv_solve(fit.get());

  std::vector<Resonance> found;
  for (int mode = 0; mode < harminv_get_num_freqs(fit.get()); ++mode) {
    const double frequency = harminv_get_freq(fit.get(), mode) / interval;
    harminv_complex amplitude;
    harminv_get_amplitude(&amplitude, fit.get(), mode);
    if (frequency >= band.min && frequency <= band.max && harminv_get_freq_error(fit.get(), mode) < kLargestError) {
      found.push_back({frequency, 2 * std::abs(amplitude)});  // A real signal has its other half at -frequency.
    }
  }
  std::ranges::sort(found, {}, &Resonance::frequency);
  return found;
}

}  // namespace fluxarium::fdtd
