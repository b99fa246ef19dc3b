#pragma once

#include "compute/fdtd/grid/sheet.h"
#include "compute/fdtd/setup.h"

// What has to be run and watched for a setup's monitors.
namespace fluxarium::fdtd {

/// A box of one component's cells.
struct Patch {
  Component component = Component::Ez;
  glm::ivec3 first{0};
  glm::ivec3 count{1};
  int averagedAlong = -1;  ///< The axis along which each is averaged with the cell before it, if any.

  std::size_t size() const { return static_cast<std::size_t>(count.x) * count.y * count.z; }
};

/// Cells of one run whose spectra are wanted.
struct Watch {
  std::size_t run = 0;  ///< An index into runsOf.
  std::vector<Patch> patches;

  std::size_t entries() const;
};

/// First the scene itself, with the probes of its resonances after its own. Then those that are stepped beside it: one
/// with no objects but the background, if a reflection or a transmission needs that, and for S-parameters one with each
/// further port driven.
std::vector<Setup> runsOf(const Setup& setup);

/// Of a surface there are, for each of its sheets, the E and then the H. A second watch is of the wave that comes in.
std::vector<Watch> watchesOf(const Setup& setup, const Monitor& monitor);

/// Where the power is measured that a reflection or a transmission is a share of.
Block incidentBlockOf(const Setup& setup, const Monitor& monitor);

/// The components that a monitor of resonances listens to.
std::vector<Component> ringingComponentsOf(const Domain& domain);

std::vector<const Source*> portsOf(const Setup& setup);

/// The most steps between samples with which nothing that the sources send out is mistaken for a monitor's frequency.
int samplingStepsOf(const Setup& setup);

/// Of the monitors' sums.
double monitorBytesOf(const Setup& setup);

}  // namespace fluxarium::fdtd
