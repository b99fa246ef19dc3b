#include "compute/fdtd/wiring.h"

#include <map>

#include "compute/fdtd/taps.h"

namespace fluxarium::fdtd {
namespace {

class Builder {
public:
  Builder(const Domain& domain, const Media& media) : domain_{&domain}, media_{media.map()} {}

  /// All probes come before the first source.
  void add(const Probe& probe) {
    std::vector<Term> terms;
    for (const Tap& tap : interpolate(*domain_, probe.at, probe.component)) {
      terms.push_back({siteAt(tap), static_cast<float>(tap.weight)});
    }
    wiring_.probeTerms.push_back(std::move(terms));
    wiring_.readSites = static_cast<int>(wiring_.sites.size());
  }

  void add(const Source& source) {
    for (int element = 0; element < source.elements; ++element, ++wiring_.channels) {
      for (const Tap& tap : sourceTaps(*domain_, source, element)) {
        connect(tap, source.hard);
      }
    }
  }

  Wiring finish() {
    wiring_.firstKickTerm = {0};
    for (const std::vector<Term>& terms : termsBySite_) {
      wiring_.kickTerms.insert(wiring_.kickTerms.end(), terms.begin(), terms.end());
      wiring_.firstKickTerm.push_back(static_cast<int>(wiring_.kickTerms.size()));
    }
    return std::move(wiring_);
  }

private:
  int siteAt(const Tap& tap) {
    const auto [found, isNew] = siteByNode_.try_emplace({tap.i, tap.j}, static_cast<int>(wiring_.sites.size()));
    if (isNew) {
      wiring_.sites.push_back({tap.i, tap.j});
      termsBySite_.emplace_back();
    }
    return found->second;
  }

  /// Metal shorts any source. On one node currents add up, and a hard source overrides whatever else acts there.
  void connect(const Tap& tap, bool hard) {
    const Medium medium = media_.find(tap.i, tap.j)->medium;
    if (medium == Medium{}) {
      return;
    }
    const auto site = static_cast<std::size_t>(siteAt(tap));
    if (hard) {
      wiring_.sites[site].hard = true;
      termsBySite_[site] = {{wiring_.channels, static_cast<float>(tap.weight)}};
    } else if (!wiring_.sites[site].hard) {
      // Jz = I / dx^2 enters Ampere's law against the circulation of H, which `drive` takes per dx.
      termsBySite_[site].push_back({wiring_.channels, static_cast<float>(-medium.drive * tap.weight / domain_->cell)});
    }
  }

  const Domain* domain_;
  MediumMap media_;
  Wiring wiring_;
  std::map<std::pair<int, int>, int> siteByNode_;
  std::vector<std::vector<Term>> termsBySite_;
};

}  // namespace

Wiring wire(const Setup& setup, const Media& media) {
  Builder builder{setup.domain, media};
  for (const Probe& probe : setup.probes) {
    builder.add(probe);
  }
  for (const Source& source : setup.sources) {
    builder.add(source);
  }
  return builder.finish();
}

}  // namespace fluxarium::fdtd
