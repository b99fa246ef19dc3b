#pragma once

#include "compute/fdtd/grid/images.h"
#include "compute/fdtd/matter/media.h"

// One step as several passes, with nothing clever in them.
namespace fluxarium::fdtd {

/// Across a cell along `axis`, of the component that drives `component` at `index`.
HOST_DEVICE float differenceFor(const Layout& layout, const float* fields, Component component, int axis, Place index) {
  if (axis >= layout.dimensions()) {
    return 0;
  }
  const float* here = fields + layout.start(partnerOf(component, axis)) + index;
  return isElectric(component) ? here[0] - here[-layout.stride(axis)] : here[layout.stride(axis)] - here[0];
}

/// Its rows are those of every plane in turn.
template <bool Electric>
struct UpdateCells {
  Grid grid;
  float* fields;

  HOST_DEVICE void operator()(int i, int row) const {
    const int j = row % grid.layout.ny;
    const int k = row / grid.layout.ny;
    const Medium* medium = Electric ? &grid.media.find(i, j, k)->medium : nullptr;
    update<0>(i, j, k, medium);
    update<1>(i, j, k, medium);
    update<2>(i, j, k, medium);
  }

  template <int Axis>
  HOST_DEVICE void update(int i, int j, int k, const Medium* medium) const {
    constexpr Component kOwn = Electric ? electric(Axis) : magnetic(Axis);
    if (has(grid.layout.polarization, kOwn)) {
      const float curl = slope<kOwn, (Axis + 1) % 3>(i, j, k) - slope<kOwn, (Axis + 2) % 3>(i, j, k);
      float& field = fields[grid.layout.place(kOwn, i, j, k)];
      field = Electric ? nextE(field, curl, medium->keep[Axis], medium->drive[Axis])
                       : nextH(field, curl, grid.magneticDrive);
    }
  }

  template <Component Own, int Along>
  HOST_DEVICE float slope(int i, int j, int k) const {
    const float difference = differenceFor(grid.layout, fields, Own, Along, grid.layout.index(i, j, k));
    const AbsorberAxis& absorber = grid.absorbers[Along];
    const int slot = absorber.slot(Layout::pick(Along, i, j, k));
    return slot < 0 ? difference
                    : stretch(difference, (Electric ? absorber.decayE : absorber.decayH)[slot],
                              fields[absorber.memory[numberOf(Own)] + grid.memoryIndex(Along, slot, i, j, k)]);
  }
};

/// Fills the cells that are stored beyond the ends of an axis that wraps.
struct CopyImages {
  Layout layout;
  float* fields;
  int axis;
  Wall wall;

  HOST_DEVICE int across() const { return axis == 0 ? 1 : 0; }
  HOST_DEVICE int up() const { return axis == 2 ? 1 : 2; }

  HOST_DEVICE void operator()(int u, int v) const {
    const int cells = layout.count(axis) - 3;
    const Place stride = layout.stride(axis);
    for (int number = 0; number < 6; ++number) {
      const auto component = static_cast<Component>(number);
      if (has(layout.polarization, component)) {
        float* line = fields + layout.start(component) + layout.first + u * layout.stride(across()) +
                      v * layout.stride(up()) + stride;
        for (const int index : {-1, cells, cells + 1}) {
          const Image image = imageOf(index, cells, wall, isStaggered(component, axis));
          line[index * stride] = image.sign * line[image.index * stride];
        }
      }
    }
  }
};

struct CoupleEdges {
  Layout layout;
  float* fields;
  const CoupledEdge* edges;

  HOST_DEVICE float curl(int axis, Place index) const {
    return differenceFor(layout, fields, electric(axis), (axis + 1) % 3, index) -
           differenceFor(layout, fields, electric(axis), (axis + 2) % 3, index);
  }

  HOST_DEVICE void operator()(int item) const {
    const CoupledEdge& edge = edges[item];
    float sum = 0;
    for (int turn = 0; turn < 2; ++turn) {
      const int other = (edge.axis + 1 + turn) % 3;
      for (int end = 0; end < 2; ++end) {
        if (const float coupling = edge.couplings[turn][end]; coupling != 0) {
          const Place node = edge.index + end * layout.stride(edge.axis);
          sum += coupled(coupling, curl(other, node - layout.stride(other)), curl(other, node));
        }
      }
    }
    fields[layout.start(electric(edge.axis)) + edge.index] += sum;
  }
};

/// The sweep has dealt with what the poles gain from this step's E. This takes from E what they gain from their past.
struct StepPoles {
  float* fields;
  float* states;
  const PoleEdge* edges;
  const PoleStep* steps;

  HOST_DEVICE void operator()(int item) const {
    const PoleEdge edge = edges[item];
    const PoleStep* poles = steps + edge.firstPole;
    float* state = states + edge.firstState;
    const auto fromPast = [&](int pole) {
      return poles[pole].fromCurrent * state[2 * pole + 2] - poles[pole].fromPolarization * state[2 * pole + 1];
    };
    float gained = 0;
    for (int pole = 0; pole < edge.poles; ++pole) {
      gained += fromPast(pole);
    }
    const float field = fields[edge.place] - edge.gain * gained;
    const float mean = 0.5F * (state[0] + field);
    fields[edge.place] = state[0] = field;
    for (int pole = 0; pole < edge.poles; ++pole) {
      const float change = fromPast(pole) + poles[pole].fromField * mean;
      state[2 * pole + 1] += change;
      state[2 * pole + 2] = poles[pole].fromCurrent == 0 ? 0 : 2 * change - state[2 * pole + 2];
    }
  }
};

struct VisitSites {
  enum class Task { KickH, KickE, Read };

  Layout layout;
  float* fields;
  const Site* sites;
  Batch batch;
  int step;
  Task task;

  HOST_DEVICE void operator()(int item) const {
    const Site site = sites[item];
    float& field = fields[layout.place(site.component, site.i, site.j, site.k)];
    if (task == Task::Read) {
      batch.record(item, step, field);
    } else if (isElectric(site.component) == (task == Task::KickE)) {
      field = batch.kick(field, item, site.hard, step);
    }
  }
};

struct UpdateMeanSquare {
  Layout layout;
  const float* ez;
  Batch batch;

  HOST_DEVICE void operator()(int i, int j) const {
    const Place here = layout.index(i, j);
    batch.meanSquare[here] = nextMeanSquare(batch.meanSquare[here], ez[here], batch.meanWeight);
  }
};

}  // namespace fluxarium::fdtd
