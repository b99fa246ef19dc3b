#pragma once

#include "compute/reservoir/fluid/dual.h"
#include "compute/reservoir/fluid/packed_tables.h"

namespace fluxarium::reservoir {

template <class S>
struct Pvt {
  S b;  ///< 1 / B
  S bOverViscosity;
};

/// The properties of a deck's fluids and rock. S is double or Dual. A FluidStore owns what it points to.
///
/// PVT tables are linear in 1/B and 1/(B mu), and go on past their ends. A phase that the deck lacks has B = 1.
struct FluidView {
  Phases phases;
  const PackedPvt* pvtRegions = nullptr;
  const PackedSaturation* saturationRegions = nullptr;
  const Swelling* rockRegions = nullptr;
  const Segment* segments = nullptr;
  const Strip* strips = nullptr;
  const Patch* patches = nullptr;

  template <class S>
  HOST_DEVICE Pvt<S> water(int region, const S& pw) const {
    return swollen(pvtRegions[region].water, pw);
  }

  /// Between two branches, both are read at the same distance above their bubble points.
  template <class S>
  HOST_DEVICE Pvt<S> oil(int region, const S& po, const S& rs) const {
    const PackedPhase& phase = pvtRegions[region].oil;
    if (phase.strips.count == 0) {
      return pure(phase, po);
    }
    const Strip& strip = pieceAt(strips, phase.strips, valueOf(rs));
    const double across = valueOf(rs) - strip.x;
    const Tangent bubblePoint = strip.saturated.movedBy(across);
    const Pvt<Plane> found = inStrip(strip, across, valueOf(po) - bubblePoint.value);
    const auto chained = [&](const Plane& f) INLINED {
      return chain(po, rs, f.value, f.along, multiplyAdd(-f.along, bubblePoint.slope, f.across));
    };
    return {chained(found.b), chained(found.bOverViscosity)};
  }

  /// Between two branches, both are read at the same share of their saturated Rv. Gas that can hold no oil counts as
  /// saturated.
  template <class S>
  HOST_DEVICE Pvt<S> gas(int region, const S& pg, const S& rv) const {
    const PackedPhase& phase = pvtRegions[region].gas;
    if (phase.strips.count == 0) {
      return pure(phase, pg);
    }
    const Strip& strip = pieceAt(strips, phase.strips, valueOf(pg));
    const double across = valueOf(pg) - strip.x;
    const Tangent most = strip.saturated.movedBy(across);
    const double shareByRv = most.value > 0 ? 1 / most.value : 0;
    const double share = most.value > 0 ? valueOf(rv) * shareByRv : 1;
    const double shareByPressure = -share * shareByRv * most.slope;
    const Pvt<Plane> found = inStrip(strip, across, share);
    const auto chained = [&](const Plane& f) INLINED {
      return chain(pg, rv, f.value, multiplyAdd(f.along, shareByPressure, f.across), f.along * shareByRv);
    };
    return {chained(found.b), chained(found.bOverViscosity)};
  }

  /// Never negative, and zero if gas does not dissolve.
  template <class S>
  HOST_DEVICE S saturatedRs(int region, const S& po) const {
    return saturatedRatio(pvtRegions[region].oil, po);
  }

  /// Never negative, and zero if oil does not vaporise.
  template <class S>
  HOST_DEVICE S saturatedRv(int region, const S& pg) const {
    return saturatedRatio(pvtRegions[region].gas, pg);
  }

  HOST_DEVICE PerPhase<double> surfaceDensity(int region) const { return pvtRegions[region].surfaceDensity; }

  /// The pore volume, over that at the rock's reference pressure.
  template <class S>
  HOST_DEVICE S poreFactor(int rockRegion, const S& p) const {
    return through(p, rockRegions[rockRegion].at(valueOf(p)));
  }

  /// po - pw, or with no oil pg - pw.
  template <class S>
  HOST_DEVICE S pcow(int satRegion, const S& sw) const {
    return through(sw, read(saturationRegions[satRegion].pcow, valueOf(sw)));
  }

  /// pg - po
  template <class S>
  HOST_DEVICE S pcgo(int satRegion, const S& sg) const {
    return through(sg, read(saturationRegions[satRegion].pcgo, valueOf(sg)));
  }

  /// Zero for a phase that the deck lacks.
  template <class S>
  HOST_DEVICE PerPhase<S> relativePermeability(int satRegion, const S& sw, const S& so, const S& sg) const {
    const PackedSaturation& curves = saturationRegions[satRegion];
    const S krw = through(sw, read(curves.krw, valueOf(sw)));
    const S krg = through(sg, read(curves.krg, valueOf(sg)));
    if (phases.has[kWater] && phases.has[kOil] && phases.has[kGas]) {
      return {krw, threePhaseKro(curves, sw, so, sg), krg};
    }
    return {krw, through(so, read(phases.has[kWater] ? curves.krow : curves.krog, valueOf(so))), krg};
  }

private:
  /// A value, with its slopes along a strip's patches and across them.
  struct Plane {
    double value;
    double along;
    double across;
  };

  template <class S>
  HOST_DEVICE static S through(const S& x, Tangent f) {
    return chain(x, f.value, f.slope);
  }

  template <class S>
  HOST_DEVICE static Pvt<S> swollen(const PackedPhase& phase, const S& p) {
    return {through(p, phase.b.at(valueOf(p))), through(p, phase.bOverViscosity.at(valueOf(p)))};
  }

  template <class S>
  HOST_DEVICE Pvt<S> pure(const PackedPhase& phase, const S& p) const {
    if (phase.patches.count == 0) {
      return swollen(phase, p);
    }
    const Patch& patch = pieceAt(patches, phase.patches, valueOf(p));
    const double along = valueOf(p) - patch.x;
    return {through(p, patch.b.movedBy(along)), through(p, patch.bOverViscosity.movedBy(along))};
  }

  HOST_DEVICE static Plane planeOf(Tangent base, Tangent gain, double across) {
    return {multiplyAdd(gain.value, across, base.value), multiplyAdd(gain.slope, across, base.slope), gain.value};
  }

  HOST_DEVICE Pvt<Plane> inStrip(const Strip& strip, double across, double position) const {
    const Patch& patch = pieceAt(patches, strip.patches, position);
    const double along = position - patch.x;
    return {planeOf(patch.b.movedBy(along), patch.bGain.movedBy(along), across),
            planeOf(patch.bOverViscosity.movedBy(along), patch.bOverViscosityGain.movedBy(along), across)};
  }

  template <class S>
  HOST_DEVICE S saturatedRatio(const PackedPhase& phase, const S& p) const {
    if (phase.saturatedRatio.count == 0) {
      return S{0.0};
    }
    const Segment& segment = pieceAt(segments, phase.saturatedRatio, valueOf(p));
    const Tangent ratio = segment.y.movedBy(valueOf(p) - segment.x);
    return through(p, ratio.value < 0 ? Tangent{} : ratio);
  }

  /// At an end, or past it by no more than rounding, the slope is that of the inner segment.
  HOST_DEVICE Tangent read(const BoundedCurve& curve, double s) const {
    constexpr double kRounding = 1e-14;
    if (s <= curve.lowest) {
      const Tangent first = segments[curve.segments.first].y;
      return {first.value, s < curve.lowest - kRounding ? 0 : first.slope};
    }
    if (s >= curve.highest) {
      const Tangent last = segments[curve.segments.first + curve.segments.count - 1].y;
      return {curve.valueAtHighest, s > curve.highest + kRounding ? 0 : last.slope};
    }
    const Segment& segment = pieceAt(segments, curve.segments, s);
    return segment.y.movedBy(s - segment.x);
  }

  /// ECLIPSE's default: krog and krow, weighted by the gas and by the water beyond the connate. As both weights vanish
  /// it turns into their plain mean.
  template <class S>
  HOST_DEVICE S threePhaseKro(const PackedSaturation& curves, const S& sw, const S& so, const S& sg) const {
    constexpr double kBlendFrom = 1e-5;
    constexpr double kBlendTo = kBlendFrom / 2;
    const double excess = valueOf(sw) - curves.krw.lowest;
    const bool tooDry = excess < 0;  // Then what water lacks of the connate is taken from the oil.
    const double oil = tooDry ? valueOf(so) + excess : valueOf(so);
    const double others = tooDry ? valueOf(sg) : valueOf(sg) + excess;
    const Tangent krow = read(curves.krow, oil);
    const Tangent krog = read(curves.krog, oil);

    double weight = 0.5;  // Of krog.
    double weightByWater = 0;
    double weightByGas = 0;
    if (others > kBlendTo) {
      const double inverse = 1 / others;
      weight = valueOf(sg) * inverse;
      weightByWater = -weight * inverse;
      weightByGas = inverse + weightByWater;
      if (others < kBlendFrom) {
        constexpr double kBlendRate = 1 / (kBlendFrom - kBlendTo);
        const double blend = (others - kBlendTo) * kBlendRate;
        const double byBlend = (weight - 0.5) * kBlendRate;
        weightByWater = multiplyAdd(blend, weightByWater, byBlend);
        weightByGas = multiplyAdd(blend, weightByGas, byBlend);
        weight = multiplyAdd(blend, weight - 0.5, 0.5);
      }
    }
    const double gap = krog.value - krow.value;
    const double byOil = multiplyAdd(weight, krog.slope - krow.slope, krow.slope);
    const double byWater = tooDry ? byOil : gap * weightByWater;
    return chain(sw, sg, multiplyAdd(weight, gap, krow.value), byWater, gap * weightByGas) + chain(so, 0.0, byOil);
  }
};

}  // namespace fluxarium::reservoir
