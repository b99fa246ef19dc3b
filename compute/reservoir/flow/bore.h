#pragma once

#include <cmath>
#include <cstdint>

#include "compute/reservoir/case/reports.h"
#include "compute/reservoir/flow/cell_fluids.h"

// A well as kernels see it, and what flows in it at a given pressure. Rates are positive out of the reservoir.
namespace fluxarium::reservoir {

/// A bore's mixture is in shares of surface volume, with gas counted at about its size in the reservoir.
HOST_DEVICE double bulkOf(int component) {
  return component == kGas ? 0.01 : 1;
}

HOST_DEVICE double bulkOf(const PerPhase<double>& volumes) {
  return volumes[kWater] + volumes[kOil] + bulkOf(kGas) * volumes[kGas];
}

/// A weighted sum of a well's rates, taken in its own direction, may not exceed `most`.
struct RateLimit {
  PerPhase<double> weights{};
  double most = 0;
  Control control = Control::Closed;

  HOST_DEVICE double of(const PerPhase<double>& rates) const {
    return weights[0] * rates[0] + weights[1] * rates[1] + weights[2] * rates[2];
  }
};

struct Bore {
  static constexpr int kMostLimits = 5;

  int first = 0;      ///< Of its Perforations: the open ones from the top down, then the closed ones.
  int openCount = 0;  ///< Zero if it is shut.
  int count = 0;
  int phase = kOil;
  bool isInjector = false;
  bool isStopped = false;
  bool crossFlow = true;
  bool knowsHeads = false;  ///< Whether Perforation::head is set.
  double efficiency = 1;
  double referenceDepth = 0;
  double pressureLimit = 0;
  int limitCount = 0;
  RateLimit limits[kMostLimits];

  HOST_DEVICE double direction() const { return isInjector ? -1 : 1; }
};

struct Perforation {
  int cell = 0;
  int place = 0;  ///< Of its ConnectionFlow. Less Bore::first, also its rank among the cells of the well's row.
  double factor = 0;
  double depth = 0;
  double head = 0;  ///< The bore's pressure there, less that at the reference depth.
};

/// What a well needs of a cell that it is open to.
template <class S>
struct SandFace {
  S pressure{};
  PerPhase<S> yield{};  ///< Of each component, for each unit of connection factor and drawdown.
  S totalMobility{};    ///< In reservoir volumes.
  PerPhase<S> room{};   ///< The reservoir volume that a surface volume of each component takes up there.
};

struct PerforationState {
  SandFace<double> face;
  SandFace<Dual> slopes;
};

/// Which connections flow, and by which law.
enum class Passage : std::int32_t {
  None,
  Forward,  ///< Those that go the well's own way.
  Both,
  Forced,  ///< All, by the law of the well's own way even against the pressure. Never a solution; see chooseControl.
};

struct BoreState {
  double pressure = 0;
  PerPhase<double> mixture{};
  PerPhase<double> rates{};
  double throughput = 0;  ///< The bulk of all that enters the bore, from the rock and from the surface.
  bool mixes = false;     ///< Whether what comes in at one connection goes out at another.
  Passage passage = Passage::None;
  Control control = Control::Closed;
  bool isSettled = true;   ///< Whether it keeps all its limits.
  bool holdsRate = false;  ///< Whether `held` is met, rather than a pressure.
  RateLimit held;
};

/// What goes from the bore into the rock: the cell's total mobility lets in a reservoir volume of the mixture.
template <class S, class M>
HOST_DEVICE auto outflow(const SandFace<S>& face, const PerPhase<M>& mixture, const decltype(S{} * M{}) & push) {
  using Number = decltype(S{} * M{});
  Number room{};
  for (int c = 0; c < kPhases; ++c) {
    room += face.room[c] * mixture[c] * (1 / bulkOf(c));
  }
  // Oil that is far leaner than the cell's would take up no room at all.
  constexpr double kLeastRoom = 0.01;
  const Number bulk = push * face.totalMobility / (valueOf(room) > kLeastRoom ? room : Number{kLeastRoom});
  return PerPhase<Number>{bulk * mixture[kWater], bulk * mixture[kOil], bulk * mixture[kGas] * (1 / bulkOf(kGas))};
}

template <class S, class P>
HOST_DEVICE auto inflow(const SandFace<S>& face, const P& push) {
  return PerPhase<decltype(S{} * P{})>{face.yield[kWater] * push, face.yield[kOil] * push, face.yield[kGas] * push};
}

/// One well, with the reservoir held still.
struct WellView {
  enum class Way { Closed, In, Out };

  const Bore& bore;
  Perforation* perforations;
  const PerforationState* states;

  /// The connection factor times the drawdown.
  HOST_DEVICE double push(int k, double pressure) const {
    return perforations[k].factor * (states[k].face.pressure - perforations[k].head - pressure);
  }

  HOST_DEVICE Way wayOf(int k, const BoreState& state) const {
    const Way own = bore.isInjector ? Way::Out : Way::In;
    if (state.passage == Passage::None || k >= bore.openCount) {
      return Way::Closed;
    }
    if (state.passage == Passage::Forced || bore.direction() * push(k, state.pressure) >= 0) {
      return own;
    }
    if (state.passage == Passage::Forward) {
      return Way::Closed;
    }
    return bore.isInjector ? Way::In : Way::Out;
  }

  /// The sum of the connections that go one way.
  HOST_DEVICE PerPhase<double> total(Way way, const BoreState& state) const {
    PerPhase<double> sum{};
    for (int k = 0; k < bore.openCount; ++k) {
      if (wayOf(k, state) == way) {
        const PerPhase<double> rates = ratesAt(k, state);
        for (int c = 0; c < kPhases; ++c) {
          sum[c] += rates[c];
        }
      }
    }
    return sum;
  }

  HOST_DEVICE PerPhase<double> ratesAt(int k, const BoreState& state) const {
    const Way way = wayOf(k, state);
    if (way == Way::Closed) {
      return {};
    }
    const double drive = push(k, state.pressure);
    return way == Way::In ? inflow(states[k].face, drive) : outflow(states[k].face, state.mixture, drive);
  }

  /// The mixture of `volumes`, topped up to `throughput` with the well's own phase.
  HOST_DEVICE PerPhase<double> mixtureOf(const PerPhase<double>& volumes, double throughput) const {
    PerPhase<double> mixture{};
    const double supply = throughput - bulkOf(volumes);
    for (int c = 0; c < kPhases; ++c) {
      mixture[c] = (bulkOf(c) * volumes[c] + (c == bore.phase ? supply : 0)) / throughput;
    }
    return mixture;
  }

  /// What it holds while nothing comes in from the rock.
  HOST_DEVICE PerPhase<double> restingMixture() const {
    PerPhase<double> yield{};
    for (int k = 0; k < bore.openCount && !bore.isInjector; ++k) {
      for (int c = 0; c < kPhases; ++c) {
        yield[c] += perforations[k].factor * states[k].face.yield[c];
      }
    }
    return mixtureOf(yield, bulkOf(yield) > 0 ? bulkOf(yield) : 1);
  }

  /// An injector makes up from the surface what goes out, which itself depends on the mixture. The throughput over the
  /// outflow is linear in the throughput if the cells are alike, so the secant method soon brings it to one.
  HOST_DEVICE void supply(const PerPhase<double>& in, PerPhase<double>& out, BoreState& state) const {
    double shortfall = 1 + state.throughput / bulkOf(out);
    double next = -bulkOf(out);
    constexpr int kMostRounds = 30;
    for (int round = 0; round < kMostRounds && std::abs(shortfall) > 1e-14; ++round) {
      const double stride = next - state.throughput;
      const double before = shortfall;
      state.throughput = next;
      state.mixture = mixtureOf(in, next);
      out = total(Way::Out, state);
      shortfall = 1 + next / bulkOf(out);
      if (shortfall == before) {
        break;
      }
      next = std::max(next + stride * shortfall / (before - shortfall), bulkOf(in));
    }
  }

  HOST_DEVICE BoreState flowAt(double pressure, Passage passage) const {
    BoreState state{.pressure = pressure, .passage = passage};
    const PerPhase<double> in = total(Way::In, state);
    state.throughput = bulkOf(in);
    const bool isFed = state.throughput > 0;
    state.mixture = isFed ? mixtureOf(in, state.throughput) : restingMixture();
    PerPhase<double> out = total(Way::Out, state);
    state.mixes = isFed && bulkOf(out) < 0;
    if (state.mixes && bore.isInjector && -bulkOf(out) > state.throughput) {
      supply(in, out, state);
    }
    for (int c = 0; c < kPhases; ++c) {
      state.rates[c] = in[c] + out[c];
    }
    return state;
  }

  /// The pressure at which no connection goes the well's own way any more; or with `direction` of -1, the other way.
  HOST_DEVICE double stallPressure(double direction) const {
    const double sign = direction * bore.direction();
    double furthest = -kNoLimit;
    for (int k = 0; k < bore.openCount; ++k) {
      furthest = std::max(furthest, sign * (states[k].face.pressure - perforations[k].head));
    }
    return sign * furthest;
  }
};

}  // namespace fluxarium::reservoir
