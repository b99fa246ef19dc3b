#pragma once

#include "compute/fdtd/physics.h"

// One step as four passes over the grid, with nothing clever in them.
namespace fluxarium::fdtd {

struct UpdateH {
  Grid grid;
  FieldArrays fields;

  HOST_DEVICE void operator()(int i, int j) const {
    const std::size_t here = grid.layout.index(i, j);
    float alongX = fields.ez[here + 1] - fields.ez[here];
    float alongY = fields.ez[here + grid.layout.pitch()] - fields.ez[here];
    if (const int slot = grid.absorberX.slot(i); slot >= 0) {
      alongX = stretch(alongX, grid.absorberX.decayH[slot], fields.memoryXh[grid.indexInX(slot, j)]);
    }
    if (const int slot = grid.absorberY.slot(j); slot >= 0) {
      alongY = stretch(alongY, grid.absorberY.decayH[slot], fields.memoryYh[grid.indexInY(i, slot)]);
    }
    fields.hx[here] = nextHx(fields.hx[here], alongY, grid.magneticDrive);
    fields.hy[here] = nextHy(fields.hy[here], alongX, grid.magneticDrive);
  }
};

struct UpdateE {
  Grid grid;
  FieldArrays fields;

  HOST_DEVICE void operator()(int i, int j) const {
    const std::size_t here = grid.layout.index(i, j);
    float alongX = fields.hy[here] - fields.hy[here - 1];
    float alongY = fields.hx[here] - fields.hx[here - grid.layout.pitch()];
    if (const int slot = grid.absorberX.slot(i); slot >= 0) {
      alongX = stretch(alongX, grid.absorberX.decayE[slot], fields.memoryXe[grid.indexInX(slot, j)]);
    }
    if (const int slot = grid.absorberY.slot(j); slot >= 0) {
      alongY = stretch(alongY, grid.absorberY.decayE[slot], fields.memoryYe[grid.indexInY(i, slot)]);
    }
    const Medium medium = grid.media.find(i, j)->medium;
    fields.ez[here] = nextEz(fields.ez[here], alongX, alongY, medium.keep, medium.drive);
  }
};

struct VisitSites {
  Layout layout;
  FieldArrays fields;
  const Site* sites;
  Batch batch;
  int step;

  HOST_DEVICE void operator()(int site, int /*j*/) const {
    const std::size_t here = layout.index(sites[site].i, sites[site].j);
    fields.ez[here] = batch.kick(fields.ez[here], site, sites[site].hard, step);
    batch.record(site, step, {fields.ez[here], fields.hx[here], fields.hy[here]});
  }
};

struct UpdateMeanSquare {
  Layout layout;
  const float* ez;
  Batch batch;

  HOST_DEVICE void operator()(int i, int j) const {
    const std::size_t here = layout.index(i, j);
    batch.meanSquare[here] = nextMeanSquare(batch.meanSquare[here], ez[here], batch.meanWeight);
  }
};

}  // namespace fluxarium::fdtd
