#include "compute/fdtd/drive/wiring.h"

#include <algorithm>

#include "compute/fdtd/drive/incident_line.h"
#include "compute/fdtd/drive/launch.h"
#include "compute/fdtd/drive/taps.h"

namespace fluxarium::fdtd {
namespace {

class Builder {
public:
  Builder(const Setup& setup, const Coefficients& coefficients)
      : setup_{&setup}, domain_{&setup.domain}, grid_{coefficients.grid()} {
    grid_.media = coefficients.hostMedia().map();
    for (const Source& source : setup.sources) {
      if (source.kind == Source::Kind::PlaneWave) {
        wiring_.lineRows += static_cast<int>(IncidentLine{*domain_, source}.fields().size());
      }
    }
  }

  void add(int index) {
    const Source& source = setup_->sources[index];
    if (source.kind == Source::Kind::PlaneWave) {
      addPlaneWave(source);
    } else if (source.kind == Source::Kind::Beam || source.kind == Source::Kind::Mode) {
      addLaunched(index);
    } else {
      for (int element = 0; element < source.elements; ++element) {
        for (const Component component : source.components) {
          addCurrent(index, element, component);
        }
      }
    }
  }

  Wiring finish() {
    for (const Probe& probe : setup_->probes) {
      for (const Tap& tap : interpolate(*domain_, probe.at, probe.component)) {
        entries_.push_back({siteAt(tap.cell, probe.component)});
      }
    }
    std::ranges::stable_sort(entries_, {}, [&](const Entry& entry) { return rankOf(entry.site); });
    for (auto entry = entries_.begin(); entry != entries_.end();) {
      const auto end = std::find_if(entry, entries_.end(),
                                    [&](const Entry& other) { return rankOf(other.site) != rankOf(entry->site); });
      addSite({entry, end});
      entry = end;
    }
    for (const Probe& probe : setup_->probes) {
      for (const Tap& tap : interpolate(*domain_, probe.at, probe.component)) {
        const auto site = std::ranges::lower_bound(wiring_.sites, rankOf(siteAt(tap.cell, probe.component)), {},
                                                   [&](const Site& each) { return rankOf(each); });
        wiring_.probes.terms.push_back(
            {static_cast<int>(site - wiring_.sites.begin()), static_cast<float>(tap.weight)});
      }
      wiring_.probes.close();
    }
    return std::move(wiring_);
  }

private:
  struct Entry {
    Site site;
    Term term;
  };

  Site siteAt(glm::ivec3 cell, Component component, bool hard = false) const {
    cell += domain_->margin();
    return {cell.x, cell.y, cell.z, component, hard};
  }

  Place rankOf(const Site& site) const {
    return 6 * grid_.layout.index(site.i, site.j, site.k) + grid_.layout.arrayOf(site.component);
  }

  /// Zero in metal, which shorts any source.
  double driveAt(glm::ivec3 cell, Component component) const {
    const Site site = siteAt(cell, component);
    return isElectric(component) ? grid_.media.find(site.i, site.j, site.k)->medium.drive[axisOf(component)]
                                 : grid_.magneticDrive;
  }

  int rowOf(const Channel& channel) {
    wiring_.channels.push_back(channel);
    return wiring_.lineRows + static_cast<int>(wiring_.channels.size()) - 1;
  }

  /// On one site currents add up, and a hard source overrides whatever else acts there.
  void addSite(std::span<const Entry> entries) {
    const auto hard =
        std::find_if(entries.rbegin(), entries.rend(), [](const Entry& entry) { return entry.site.hard; });
    if (hard != entries.rend()) {
      entries = {&*hard, 1};
    }
    wiring_.sites.push_back(entries.front().site);
    for (const Entry& entry : entries) {
      if (entry.term.weight != 0) {
        wiring_.kicks.terms.push_back(entry.term);
        wiring_.kicksMagnetic = wiring_.kicksMagnetic || !isElectric(entry.site.component);
      }
    }
    wiring_.kicks.close();
  }

  void addCurrent(int index, int element, Component component) {
    const Source& source = setup_->sources[index];
    // A current acts in the middle of its field's step; a hard source sets the field at its end.
    const double intoStep = (isElectric(component) ? 0.5 : 0) + (source.hard ? 0.5 : 0);
    const int row = rowOf({index, element, intoStep});
    // The density enters against a circulation, which a drive takes per cell. Z0 makes a magnetic current as strong.
    const double perCell =
        (isElectric(component) ? 1 : kImpedance0) / std::pow(domain_->cell, domain_->dimensions() - 1);
    for (const Tap& tap : sourceTaps(*domain_, source, element, component)) {
      if (const double drive = driveAt(tap.cell, component); drive != 0) {
        const double weight = source.hard ? tap.weight : -drive * tap.weight * perCell;
        entries_.push_back({siteAt(tap.cell, component, source.hard), {row, static_cast<float>(weight)}});
      }
    }
  }

  /// Each E on a face gets the wave's H that lies outside, which its update lacks, and that H loses the wave's E.
  /// `termsOf(cell, component)` gives the wave as a sum over signals.
  template <class TermsOf>
  void addFaces(const Source& source, const TermsOf& termsOf) {
    const glm::ivec3 last =
        domain_->cells - glm::ivec3{domain_->walls[0] != Wall::Magnetic, domain_->walls[1] != Wall::Magnetic,
                                    domain_->walls[2] != Wall::Magnetic};
    for (const Sheet& sheet : launchSheetsOf(*domain_, source)) {
      const auto connect = [&](glm::ivec3 cell, Component component, glm::ivec3 partnerCell) {
        const double gain = sheet.turn() * sheet.facing * driveAt(cell, component);
        for (const Term& term : termsOf(partnerCell, partnerOf(component, sheet.normal))) {
          if (term.weight != 0) {
            entries_.push_back({siteAt(cell, component), {term.index, static_cast<float>(gain * term.weight)}});
          }
        }
      };
      for (std::size_t index = 0; index < sheet.size(); ++index) {
        const glm::ivec3 cell = sheet.cell(index);
        if (glm::min(cell, last) == cell && driveAt(cell, sheet.e) != 0) {
          glm::ivec3 outside = cell;
          outside[sheet.normal] -= sheet.facing > 0 ? 1 : 0;
          connect(cell, sheet.e, outside);
          connect(outside, sheet.h(), cell);
        }
      }
    }
  }

  void addPlaneWave(const Source& source) {
    const IncidentLine line{*domain_, source};
    addFaces(source, [&](glm::ivec3 cell, Component component) {
      std::array terms = line.termsAt(glm::dvec3{cell} + domain_->offsetOf(component), component);
      for (Term& term : terms) {
        term.index += nextLineRow_;
      }
      return terms;
    });
    nextLineRow_ += static_cast<int>(line.fields().size());
  }

  void addLaunched(int index) {
    const Source& source = setup_->sources[index];
    const LaunchedField field = launchedFieldOf(*setup_, source);
    const std::array rowsOfE{rowOf({index, 0, 0, false}), rowOf({index, 0, 0, true})};
    const std::array rowsOfH{rowOf({index, 0, 0.5, false}), rowOf({index, 0, 0.5, true})};
    addFaces(source, [&](glm::ivec3 cell, Component component) {
      constexpr double kFaintest = 1e-7;
      std::complex<double> value = field(cell, component);
      value = std::abs(value) * (isElectric(component) ? 1 : kImpedance0) < kFaintest ? 0 : value;
      const std::array<int, 2>& rows = isElectric(component) ? rowsOfE : rowsOfH;
      return std::array{Term{rows[0], static_cast<float>(value.real())},
                        Term{rows[1], static_cast<float>(-value.imag())}};
    });
  }

  const Setup* setup_;
  const Domain* domain_;
  Grid grid_;
  Wiring wiring_;
  std::vector<Entry> entries_;
  int nextLineRow_ = 0;
};

}  // namespace

Wiring wire(const Setup& setup, const Coefficients& coefficients) {
  Builder builder{setup, coefficients};
  for (int source = 0; source < std::ssize(setup.sources); ++source) {
    builder.add(source);
  }
  return builder.finish();
}

}  // namespace fluxarium::fdtd
