#pragma once

#include "compute/sph/kernels/neighbours.h"
#include "compute/sph/kernels/particles.h"

namespace fluxarium::sph {

/// The value that particles are coloured by, less ParticleLayer::base. Two of the three factors are zero.
template <class Real>
struct Colouring {
  Real perSpeed;
  Real perPressure;  ///< rho0 c^2
  Real perStrain;

  HOST_DEVICE Real of(const LiquidArrays<Real>& liquid, int i) const {
    const Quad<Real> flow = liquid.flow[i];
    return perSpeed * squareRoot(dot(flow.v, flow.v)) + pressureOf(perPressure, flow.w) + perStrain * (1 / flow.w - 1);
  }
};

/// Flags the particles that can be seen.
template <class Real>
struct FindVisible {
  using T = Wide<Real>;

  Physics<Real> physics;
  LiquidArrays<Real> liquid;
  Neighbours neighbours;
  Colouring<Real> colouring;
  Bounds<Real> inSight;
  Bounds<Real> inner;  ///< Outside this, the liquid counts as bare.
  Vec<Real> cutNormal;
  Real cutOffset;
  Real buried;  ///< The least `cover` of a particle that others hide; infinite in 2-D.
  int crowded;  ///< With so long a list of neighbours it is taken to be hidden, which is much quicker to tell.
  std::uint32_t* flags;

  HOST_DEVICE void operator()(int i) const {
    const Vec<Real> position = liquid.place[i].v;
    const bool sound = std::isfinite(colouring.of(liquid, i)) && inSight.contains(position);
    const Real behindCut = cutOffset - dot(cutNormal, position);
    const bool bare = physics.dimensions < 3 || behindCut < 2 * physics.spacing || !inner.contains(position);
    const int listed = neighbours.sizes[i];
    flags[i] = sound && behindCut >= 0 && (bare || (listed < crowded && cover(i) < buried)) ? 1 : 0;
  }

private:
  /// Neighbours, weighted by 1 - (r / support)^2, which feels a surface two particles away.
  HOST_DEVICE Real cover(int i) const {
    const Vec<T> here = liquid.place[i].v.template as<T>();
    const T perSquare = T(-1 / squared(physics.support));
    T sum{};
    neighbours.forEach<Real>(i, [&](const auto& other) INLINED {
      const Pair<T> pair = other.pairWith(physics, here, other.of(liquid.place).v);
      sum = sum + maxOf(multiplyAdd(pair.distanceSquared, perSquare, T(1.0F)), T(0.0F));
    });
    return total(sum);
  }
};

/// Takes the measure of the colouring over all particles, and the bounds of those that are flagged. It is kept apart
/// from FindVisible, whose work is too uneven for the few threads of a reduction.
template <class Real>
struct MeasurePicture {
  struct Result {
    static constexpr float kHuge = 1e30F;

    double sum = 0;
    double squares = 0;
    double peak = 0;
    Bounds<float> seen{{kHuge, kHuge, kHuge}, {-kHuge, -kHuge, -kHuge}};

    HOST_DEVICE void absorb(const Result& other) {
      sum += other.sum;
      squares += other.squares;
      peak = maxOf(peak, other.peak);
      seen.include(other.seen);
    }
  };

  LiquidArrays<Real> liquid;
  Colouring<Real> colouring;
  const std::uint32_t* flags;

  HOST_DEVICE void operator()(int /*row*/, int i, Result& result) const {
    if (const double value = colouring.of(liquid, i); std::isfinite(value)) {
      result.absorb({value, value * value, value});
    }
    if (flags[i] != 0) {
      const Vec<float> position = liquid.place[i].v.template as<float>();
      result.seen.include({position, position});
    }
  }
};

template <class Real>
struct WriteVisible {
  LiquidArrays<Real> liquid;
  Colouring<Real> colouring;
  Real base;
  const std::uint32_t* places;  ///< The sums of the flags.
  Quad<float>* visible;

  HOST_DEVICE void operator()(int i) const {
    if (places[i + 1] > places[i]) {
      visible[places[i]] = Quad<Real>{liquid.place[i].v, base + colouring.of(liquid, i)}.template as<float>();
    }
  }
};

}  // namespace fluxarium::sph
