#include "compute/fdtd/monitor/plan.h"

#include <algorithm>

#include "compute/fdtd/monitor/monitor_kernels.h"

namespace fluxarium::fdtd {
namespace {

using Kind = Monitor::Kind;

bool isShare(const Monitor& monitor) {
  return monitor.kind == Kind::Reflection || monitor.kind == Kind::Transmission;
}

/// A plane wave is known without one.
bool needsEmptyRun(const Setup& setup) {
  return setup.solePlaneWave() == nullptr && std::ranges::any_of(setup.monitors, isShare);
}

Setup bare(const Setup& setup) {
  return {.domain = setup.domain, .objects = setup.objects, .sources = setup.sources};
}

Setup emptyRunOf(const Setup& setup) {
  Setup empty = bare(setup);
  if (const Source& source = setup.sources.front(); source.kind == Source::Kind::Mode) {
    empty.straightened = Cut{source.axis(), source.block.low[source.axis()]};
  } else {
    std::erase_if(empty.objects, [](const Object& object) { return !object.isBackground; });
  }
  return empty;
}

std::vector<Patch> patchesOf(const Domain& domain, const Block& block) {
  std::vector<Patch> patches;
  for (const Sheet& sheet : surfaceOf(domain, block)) {
    patches.push_back({sheet.e, sheet.first, sheet.count});
    patches.push_back({sheet.h(), sheet.first, sheet.count, sheet.normal});
  }
  return patches;
}

Patch fieldPatchOf(const Domain& domain, const Monitor& monitor) {
  Patch patch{monitor.component, monitor.block.low, monitor.block.high - monitor.block.low + 1};
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    if (isStaggered(monitor.component, axis)) {
      patch.count[axis] = std::max(1, patch.count[axis] - 1);
      patch.first[axis] = std::min(patch.first[axis], domain.cells[axis] - 1);
    }
  }
  return patch;
}

}  // namespace

std::size_t Watch::entries() const {
  std::size_t count = 0;
  for (const Patch& patch : patches) {
    count += patch.size();
  }
  return count;
}

std::vector<const Source*> portsOf(const Setup& setup) {
  std::vector<const Source*> ports;
  for (const Source& source : setup.sources) {
    if (source.kind == Source::Kind::Port) {
      ports.push_back(&source);
    }
  }
  return ports;
}

std::vector<Component> ringingComponentsOf(const Domain& domain) {
  if (domain.isFlat()) {
    return {mainComponent(domain.polarization)};
  }
  return {Component::Ex, Component::Ey, Component::Ez};
}

std::vector<Setup> runsOf(const Setup& setup) {
  std::vector<Setup> runs{bare(setup)};
  runs.front().probes = setup.probes;
  for (const Monitor& monitor : setup.monitors) {
    if (monitor.kind == Kind::Resonances) {
      for (const Component component : ringingComponentsOf(setup.domain)) {
        runs.front().probes.push_back({monitor.name, component, monitor.at});
      }
    }
  }
  if (needsEmptyRun(setup)) {
    runs.push_back(emptyRunOf(setup));
  }
  if (std::ranges::count(setup.monitors, Kind::SParameters, &Monitor::kind) > 0) {
    for (std::size_t port = 1; port < setup.sources.size(); ++port) {
      std::vector<Source>& ports = runs.emplace_back(bare(setup)).sources;
      std::swap(ports.front().amplitude, ports[port].amplitude);
    }
  }
  return runs;
}

Block incidentBlockOf(const Setup& setup, const Monitor& monitor) {
  constexpr int kLead = 2;
  const Source& source = setup.sources.front();
  if (monitor.kind == Kind::Reflection || setup.solePlaneWave() != nullptr) {
    return monitor.block;
  }
  if (source.kind == Source::Kind::Mode) {
    Block ahead = source.block;
    ahead.high[source.axis()] = ahead.low[source.axis()] += kLead * source.heading();
    return ahead;
  }
  const auto reflection = std::ranges::find(setup.monitors, Kind::Reflection, &Monitor::kind);
  return (reflection != setup.monitors.end() ? *reflection : monitor).block;
}

std::vector<Watch> watchesOf(const Setup& setup, const Monitor& monitor) {
  const Domain& domain = setup.domain;
  if (monitor.kind == Kind::Resonances) {
    return {};
  }
  if (monitor.kind == Kind::Field) {
    return {{0, {fieldPatchOf(domain, monitor)}}};
  }
  if (monitor.kind == Kind::SParameters) {
    std::vector<Watch> watches(setup.sources.size());
    for (std::size_t driven = 0; driven < watches.size(); ++driven) {
      watches[driven].run = driven > 0 && needsEmptyRun(setup) ? driven + 1 : driven;
      for (const Source& port : setup.sources) {
        watches[driven].patches.push_back(
            {electric(port.axis()), port.block.low, glm::max(port.block.high - port.block.low, 1)});
      }
    }
    return watches;
  }
  std::vector<Watch> watches{{0, patchesOf(domain, monitor.block)}};
  if (isShare(monitor) && needsEmptyRun(setup)) {
    watches.push_back({1, patchesOf(domain, incidentBlockOf(setup, monitor))});
  }
  return watches;
}

int samplingStepsOf(const Setup& setup) {
  constexpr double kMostSteps = 32;
  double highest = 0;
  for (const Source& source : setup.sources) {
    // A pulse's spectrum is down to a float's last digit there. A sine's swelling has slower tails.
    highest =
        std::max(highest, source.bandwidth > 0 ? source.frequency + 1.4 * source.bandwidth : 3 * source.frequency);
  }
  double wanted = 0;
  for (const Monitor& monitor : setup.monitors) {
    // A fit takes in the band's skirts too, and Harminv cannot judge a mode with four samples a period or fewer.
    wanted = std::max(wanted, monitor.kind == Kind::Resonances ? std::max(highest, 4.2 * monitor.band.max - highest)
                                                               : monitor.frequencies.back());
  }
  const auto steps = static_cast<int>(std::clamp(1 / ((highest + wanted) * setup.domain.timeStep()), 1.0, kMostSteps));
  return steps < kHalo ? steps : steps / kHalo * kHalo;
}

double monitorBytesOf(const Setup& setup) {
  double bytes = 0;
  for (const Monitor& monitor : setup.monitors) {
    for (const Watch& watch : watchesOf(setup, monitor)) {
      bytes += sizeof(Phasor) * static_cast<double>(watch.entries()) * static_cast<double>(monitor.frequencies.size());
    }
  }
  return bytes;
}

}  // namespace fluxarium::fdtd
