#include "compute/sph/particles/readings.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <limits>

#include "compute/sph/kernels/probe_kernels.h"
#include "compute/sph/kernels/view_kernels.h"
#include "compute/sph/kernels/wall_kernels.h"
#include "compute/sph/particles/convert.h"
#include "compute/sph/particles/particle_store.h"

namespace fluxarium::sph {
namespace {

constexpr double kInfinite = std::numeric_limits<double>::infinity();
constexpr Box3 kEverywhere{glm::dvec3{-kInfinite}, glm::dvec3{kInfinite}};

/// The part of the world whose particles a picture may show. What lies behind an opening is left out.
Box3 regionInSight(const Setup& setup, const ViewRequest& request) {
  Box3 region = kEverywhere;
  if (setup.domain.dimensions == 2 && !request.region.empty()) {
    const double margin = 4 * setup.domain.spacing;
    region = {{request.region.min - margin, -kInfinite}, {request.region.max + margin, kInfinite}};
  }
  for (const Opening& opening : setup.openings) {
    const int axis = opening.face / 2;
    if (opening.face % 2 == 0) {
      region.min[axis] = std::max(region.min[axis], opening.patch.min[axis]);
    } else {
      region.max[axis] = std::min(region.max[axis], opening.patch.max[axis]);
    }
  }
  return region;
}

/// Outside this, liquid may be bare though it has neighbours all round: they lie across a periodic face or in a duct.
Box3 innerRegionOf(const Setup& setup) {
  const Domain& domain = setup.domain;
  Box3 inner = regionInSight(setup, {});
  for (int axis = 0; axis < domain.dimensions; ++axis) {
    if (domain.isPeriodic(axis)) {
      inner.min[axis] = domain.bounds.min[axis];
      inner.max[axis] = domain.bounds.max[axis];
    }
  }
  return {inner.min + 2 * domain.spacing, inner.max - 2 * domain.spacing};
}

template <class Real>
class ParticleReadings final : public Readings {
public:
  explicit ParticleReadings(ParticleStore<Real>& store)
      : store_{&store}, gauges_{*store.executor}, counted_{*store.executor}, sums_{*store.executor} {}

  double mass() const override { return particleMass() * store_->liquid.count; }

  std::vector<GaugeReading> gauges(std::span<const GaugeLine> lines) override {
    std::vector<Gauge<Real>> gauges;
    int points = 0;
    for (const GaugeLine& line : lines) {
      gauges.push_back(
          {vecOf<Real>(line.first - store_->origin), vecOf<Real>(line.stride), vecOf<Real>(line.gravity), line.points});
      points = std::max(points, line.points);
    }
    gauges_.write(0, gauges);
    const Sampler<Real> sampler{store_->physics,     store_->liquid.view(), store_->walls.view(), store_->liquidCells(),
                                store_->wallCells(), store_->bodies.data(), store_->reach};
    std::vector<GaugeReading> readings;
    for (const Totals& totals : store_->reducer.reduceRows("sph/read_gauges", static_cast<int>(lines.size()), {points},
                                                           ReadGauges<Real>{sampler, gauges_.data()})) {
      readings.push_back({hostOf(totals.first), store_->density * totals.second.x, totals.second.y});
    }
    return readings;
  }

  std::vector<Load> loads(std::span<const LoadRequest> requests) override {
    const std::size_t bodies = store_->bodies.size();
    std::vector<std::uint8_t> counted(requests.size() * bodies);
    for (std::size_t row = 0; row < requests.size(); ++row) {
      for (const int body : requests[row].bodies) {
        counted[row * bodies + body] = 1;
      }
    }
    counted_.write(0, counted);
    const auto totals = store_->reducer.reduceRows(
        "sph/sum_loads", static_cast<int>(requests.size()), {store_->walls.count, store_->workOfPass / 8},
        SumLoads<Real>{store_->physics, store_->walls.view(), store_->liquid.view(), store_->liquidNearWalls.view(),
                       store_->bodies.data(), static_cast<int>(bodies), counted_.data()});
    std::vector<Load> loads;
    for (std::size_t row = 0; row < requests.size(); ++row) {
      const glm::dvec3 force = particleMass() * hostOf(totals[row].first);
      const glm::dvec3 moment = particleMass() * hostOf(totals[row].second);
      loads.push_back({force, moment - glm::cross(requests[row].pivot - store_->origin, force)});
    }
    return loads;
  }

  Energy energy(const Domain& domain) override {
    const SumEnergy<Real> sum{store_->liquid.view(), vecOf<double>(restingGravityOf(domain)),
                              vecOf<double>(domain.bounds.min - store_->origin), store_->physics.soundSquared};
    const Vec<double> energies =
        store_->reducer.reduce("sph/sum_energy", {store_->liquid.count, 20}, sum).first * particleMass();
    return {energies.x, energies.y, energies.z};
  }

  PointCloud cloud(bool rates) override {
    const LiquidStore<Real>& liquid = store_->liquid;
    const auto density = static_cast<Real>(store_->density);
    PointCloud cloud{.dimensions = static_cast<int>(store_->physics.dimensions)};
    const std::vector<Quad<Real>> anchors = liquid.anchor.download(liquid.count);
    const std::vector<Quad<Real>> drifts = liquid.drift.download(liquid.count);
    const std::vector<Quad<Real>> flows = liquid.flow.download(liquid.count);
    std::vector<Real> pressures;
    std::vector<Real> densities;
    for (int i = 0; i < liquid.count; ++i) {
      const Vec<Real> image = wrapped(store_->physics.period, anchors[i].v + drifts[i].v);
      const glm::dvec3 position = store_->origin + hostOf(image);
      cloud.positions.insert(cloud.positions.end(), {position.x, position.y, position.z});
      pressures.push_back(density * pressureOf(store_->physics.soundSquared, flows[i].w));
      densities.push_back(density / flows[i].w);
    }
    cloud.attributes.push_back({"velocity", 3, vectorsOf(flows)});
    cloud.attributes.push_back({"pressure", 1, std::move(pressures)});
    cloud.attributes.push_back({"density", 1, std::move(densities)});
    cloud.attributes.push_back({"id", 1, liquid.id.download(liquid.count)});
    if (rates) {
      const std::vector<Quad<Real>> all = liquid.rates.download(liquid.count);
      std::vector<Real> densityRates(all.size());
      std::ranges::transform(all, densityRates.begin(), [density](const Quad<Real>& each) { return density * each.w; });
      cloud.attributes.push_back({"acceleration", 3, vectorsOf(all)});
      cloud.attributes.push_back({"density_rate", 1, std::move(densityRates)});
    }
    return cloud;
  }

  ParticleLayer picture(const Setup& setup, const ViewRequest& request, FrameStorage& storage) override {
    const View& view = setup.view;
    const int count = store_->liquid.count;
    const auto factorOf = [&view](View::Field field, double factor) {
      return static_cast<Real>(view.field == field ? factor : 0);
    };
    const Colouring<Real> colouring{factorOf(View::Field::Speed, 1),
                                    factorOf(View::Field::Pressure, store_->density * store_->physics.soundSquared),
                                    factorOf(View::Field::Density, store_->density)};
    // In bulk, a particle's cover is the integral of 1 - (r / support)^2 over the number density. The second layer
    // under a surface lacks a tenth of it, and disorder takes a few hundredths.
    const double fullCover = 8 * std::numbers::pi / 15 * cubed(setup.support()) / store_->facts.particleVolume;
    // Of its list, that layer lacks a fifth.
    const double fullList = 4 * std::numbers::pi / 3 * cubed<double>(store_->reach) / store_->facts.particleVolume;
    store_->scratch.grow(count + 1);
    auto* flags = reinterpret_cast<std::uint32_t*>(store_->scratch.data());
    forEachItem(*store_->executor, "sph/find_visible",
                {count, setup.domain.dimensions == 3 ? store_->workOfPass / 2 : 10},
                FindVisible<Real>{store_->physics, store_->liquid.view(), store_->liquidNearLiquid.view(), colouring,
                                  boundsFrom<Real>(store_->origin, regionInSight(setup, request)),
                                  boundsFrom<Real>(store_->origin, innerRegionOf(setup)), vecOf<Real>(view.cutNormal),
                                  static_cast<Real>(view.cutNormal == glm::dvec3{0}
                                                        ? kInfinite
                                                        : view.cutOffset - glm::dot(view.cutNormal, store_->origin)),
                                  static_cast<Real>(0.94 * fullCover), static_cast<int>(0.92 * fullList), flags});
    const auto measure = store_->reducer.reduce("sph/measure_picture", {count, 10},
                                                MeasurePicture<Real>{store_->liquid.view(), colouring, flags});

    ParticleLayer layer{.style = view.style,
                        .count = accumulate(*store_->executor, flags, count, sums_),
                        .origin = store_->origin,
                        .radius = setup.domain.spacing / 2,
                        .base = factorOf(View::Field::Density, store_->density)};
    const double mean = measure.sum / std::max(count, 1);
    const double deviation = std::sqrt(std::max(measure.squares / std::max(count, 1) - mean * mean, 0.0));
    layer.peak = layer.base + measure.peak;
    layer.level = std::min(layer.base + mean + 3 * deviation, layer.peak);
    if (layer.count > 0) {
      layer.bounds = Box3{layer.origin + hostOf(measure.seen.min), layer.origin + hostOf(measure.seen.max)};
      auto* visible = reinterpret_cast<Quad<float>*>(storage.acquire(layer.count * sizeof(Quad<float>)));
      forEachItem(*store_->executor, "sph/write_visible", {count, 10},
                  WriteVisible<Real>{store_->liquid.view(), colouring, static_cast<Real>(layer.base), flags, visible});
    }
    return layer;
  }

private:
  double particleMass() const { return store_->density * store_->facts.particleVolume; }

  static std::vector<Real> vectorsOf(const std::vector<Quad<Real>>& quads) {
    std::vector<Real> values;
    values.reserve(3 * quads.size());
    for (const Quad<Real>& quad : quads) {
      values.insert(values.end(), {quad.v.x, quad.v.y, quad.v.z});
    }
    return values;
  }

  ParticleStore<Real>* store_;
  Buffer<Gauge<Real>> gauges_;
  Buffer<std::uint8_t> counted_;
  Buffer<std::byte> sums_;
};

}  // namespace

template <class Real>
std::unique_ptr<Readings> makeReadings(ParticleStore<Real>& store) {
  return std::make_unique<ParticleReadings<Real>>(store);
}

template std::unique_ptr<Readings> makeReadings(ParticleStore<float>&);
template std::unique_ptr<Readings> makeReadings(ParticleStore<double>&);

}  // namespace fluxarium::sph
