#include "compute/sph/particles/flow.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <utility>

#include "compute/sph/kernels/wall_kernels.h"
#include "compute/sph/particles/convert.h"
#include "compute/sph/particles/particle_store.h"

namespace fluxarium::sph {
namespace {

constexpr double kLightWork = 10;
constexpr const char* kCounts = "liquid.counts";

template <class Real>
class ParticleFlow final : public Flow {
public:
  ParticleFlow(Executor& executor, const Setup& setup, const Layout& layout, bool plain)
      : executor_{&executor},
        plain_{plain},
        store_{executor, setup, layout},
        readings_{makeReadings(store_)},
        sorter_{executor},
        passages_{executor} {}

  int liquidCount() const override { return store_.liquid.count; }
  int wallCount() const override { return store_.walls.count; }
  Readings& readings() override { return *readings_; }

  void tune(const Setup& setup, double soundSpeed) override {
    store_.physics = physicsOf<Real>(setup, store_.facts, soundSpeed);
    store_.liquid.fit(store_.physics.shifting > 0);
    passages_.assign(passagesOf<Real>(setup, store_.facts));
    placeLiquid();
  }

  void pose(const Setup& setup, std::span<const BodyState> bodies) override {
    store_.bodies.assign(rigidBodiesOf<Real>(setup, bodies));
    placeWalls(false);
  }

  void add(std::span<const FluidSeed> seeds, glm::dvec3 offset) override {
    store_.liquid.add(seeds, offset - store_.origin, store_.density * store_.physics.soundSquared);
  }

  Departures sort(const Setup& setup, const BodyState& tank, bool wallsMoved) override {
    store_.grid = gridOf<Real>(setup, store_.facts.particles, tank);
    if (wallsMoved) {
      placeWalls(true);
      sortByAnchor(store_.walls);
      placeWalls(false);
    }
    const Departures departures = sortLiquid(setup, tank);
    placeLiquid();
    listNeighbours();
    return departures;
  }

  void findRates(double lastStep) override {
    const LiquidArrays<Real> liquid = store_.liquid.view();
    const WallArrays<Real> walls = store_.walls.view();
    forEachItem(*executor_, "sph/dress_walls", {wallCount(), store_.workOfPass / 4},
                DressWalls<Real>{store_.physics, walls, liquid, store_.liquidNearWalls.view(), store_.bodies.data(),
                                 static_cast<Real>(lastStep)});
    const Items items{liquidCount(), store_.workOfPass};
    const Neighbours inLiquid = store_.liquidNearLiquid.view();
    const Neighbours inWalls = store_.wallsNearLiquid.view();
    if (isCommon(store_.physics) && !plain_) {
      forEachItem(*executor_, "sph/find_rates", items,
                  FindRates<Real, true>{store_.physics, liquid, walls, inLiquid, inWalls});
    } else {
      forEachItem(*executor_, "sph/find_rates", items,
                  FindRates<Real, false>{store_.physics, liquid, walls, inLiquid, inWalls});
    }
  }

  void checkPacking() override {
    if (store_.physics.repacking > 0) {
      forEachItem(*executor_, "sph/check_packing", {liquidCount(), store_.workOfPass / 2},
                  CheckPacking<Real>{store_.physics, store_.liquid.view(), store_.walls.view(),
                                     store_.liquidNearLiquid.view(), store_.wallsNearLiquid.view()});
    }
  }

  std::pair<Extremes, std::optional<Fault>> move(const Stride& stride) override {
    const auto kick = static_cast<Real>((stride.last + stride.step) / 2);
    if (store_.physics.walls == WallKind::Dynamic) {
      forEachItem(*executor_, "sph/strain_walls", {wallCount()}, StrainWalls<Real>{store_.walls.view(), kick});
    }
    // Carrying values on by half a step makes the shortest sound waves grow by (w dt)^4 / 4 a step. Going further by a
    // share e of the step damps them by e (w dt)^2, and w is at most about 1.4 c / h.
    const double courantSquared = store_.physics.soundSquared * squared(stride.step * store_.physics.perLength);
    const double ahead = stride.step * (0.5 + std::min(courantSquared / 2, 0.1));
    const Stirring& stirring = stride.stirring;
    const Rod<Real> rod{vecOf<Real>(stirring.rod.point - store_.origin), vecOf<Real>(stirring.rod.direction),
                        vecOf<Real>(stirring.velocity), static_cast<Real>(stirring.rod.radius),
                        static_cast<Real>(stirring.grip)};
    const auto most =
        store_.reducer.reduce("sph/move", {liquidCount(), 2 * kLightWork},
                              MoveLiquid<Real>{store_.liquid.view(), passages(), rod, store_.physics.soundSquared, kick,
                                               static_cast<Real>(stride.step), static_cast<Real>(ahead),
                                               static_cast<Real>(stride.topSpeed), store_.physics.leastStrain});
    const Extremes extremes{std::sqrt(most.speed), std::sqrt(most.acceleration), std::sqrt(most.drift)};
    return {extremes, most.fault < liquidCount() ? std::optional{faultAt(most.fault)} : std::nullopt};
  }

  void save(Freezer& freezer) override {
    store(freezer.state(), kCounts, std::vector{static_cast<std::uint32_t>(liquidCount()), store_.liquid.nextId});
    store_.liquid.forEachLasting([&](const char* name, const auto& array) { freezer.add(name, array, liquidCount()); });
    store_.walls.forEachLasting([&](const char* name, const auto& array) { freezer.add(name, array, wallCount()); });
  }

  void require(const Setup& setup, const State& state) override {
    const std::uint32_t count = fetch<std::uint32_t>(state, kCounts, 2).front();
    store_.liquid.forEachLasting(
        [&]<class T>(const char* name, const Buffer<T>& /*array*/) { requireArray<T>(state, name, count); });
    store_.walls.forEachLasting(
        [&]<class T>(const char* name, const Buffer<T>& /*array*/) { requireArray<T>(state, name, wallCount()); });
    // The search for neighbours starts from these.
    const auto isPlace = [](const Quad<Real>& anchor) { return std::isfinite(dot(anchor.v, anchor.v)); };
    requireSound(std::ranges::all_of(fetch<Quad<Real>>(state, "liquid.anchor", count), isPlace), "liquid.anchor");
    requireSound(std::ranges::all_of(fetch<Quad<Real>>(state, "walls.anchor", wallCount()), isPlace), "walls.anchor");
    for (const char* name : {"walls.body", "walls.partner"}) {
      for (const std::uint32_t body : fetch<std::uint32_t>(state, name, wallCount())) {
        if (std::cmp_greater_equal(body, setup.bodyCount())) {
          throw InputError("the saved state does not belong to this scene: it has more objects");
        }
      }
    }
  }

  void restore(const Setup& setup, const State& state, const BodyState& tank) override {
    const auto counts = fetch<std::uint32_t>(state, kCounts, 2);
    store_.liquid.count = static_cast<int>(counts[0]);
    store_.liquid.nextId = counts[1];
    store_.liquid.forEachLasting(
        [&]<class T>(const char* name, Buffer<T>& array) { array.write(0, fetch<T>(state, name, liquidCount())); });
    store_.walls.forEachLasting(
        [&]<class T>(const char* name, Buffer<T>& array) { array.write(0, fetch<T>(state, name, wallCount())); });
    // The anchors are in order already, so this gives the very lists that were in use.
    store_.grid = gridOf<Real>(setup, store_.facts.particles, tank);
    sortByAnchor(store_.liquid);
    sortByAnchor(store_.walls);
    listNeighbours();
  }

private:
  Passages<Real> passages() const { return {passages_.data(), static_cast<int>(passages_.size())}; }

  void placeLiquid() {
    forEachItem(*executor_, "sph/place_liquid", {liquidCount(), kLightWork},
                PlaceLiquid<Real>{store_.liquid.view(), store_.physics.soundSquared});
  }

  void placeWalls(bool anchors) {
    forEachItem(*executor_, "sph/place_walls", {wallCount(), kLightWork},
                PlaceWalls<Real>{store_.walls.view(), store_.bodies.data(), store_.physics.period, anchors});
  }

  /// Puts the first `set.count` particles of the sorter's order in that order.
  template <class Set>
  void reorder(Set& set) {
    store_.scratch.grow(set.count);
    set.forEachLasting([&]<class T>(const char* /*name*/, Buffer<T>& array) {
      if (set.count > 0) {
        auto* sorted = reinterpret_cast<T*>(store_.scratch.data());
        forEachItem(*executor_, "sph/gather", {set.count}, Gather<T>{array.data(), sorter_.order(), sorted});
        executor_->copy(array.data(), sorted, set.count * sizeof(T));
      }
    });
  }

  template <class Set>
  void sortByAnchor(Set& set) {
    forEachItem(*executor_, "sph/find_cells", {set.count, kLightWork},
                FindCells<Real>{set.anchor.data(), store_.grid, sorter_.prepare(set.count)});
    sorter_.sort(store_.grid.cellCount(), set.cellStarts);
    reorder(set);
  }

  Departures sortLiquid(const Setup& setup, const BodyState& tank) {
    using Anchor = AnchorLiquid<Real>;
    LiquidStore<Real>& liquid = store_.liquid;
    const glm::dmat3 tankFromWorld = glm::transpose(tank.rotation);
    const glm::dvec3 originInTank = tank.start + tankFromWorld * (store_.origin - tank.center) - store_.origin;
    forEachItem(*executor_, "sph/anchor", {liquid.count, 2 * kLightWork},
                Anchor{liquid.view(), store_.grid, store_.physics.period, passages(),
                       boundsFrom<Real>(store_.origin, keptRegionOf(setup.domain)), matrixOf<Real>(tankFromWorld),
                       vecOf<Real>(originInTank), sorter_.prepare(liquid.count)});
    const int cells = store_.grid.cellCount();
    sorter_.sort(cells + 2, liquid.cellStarts);
    std::array<std::uint32_t, 2> starts{};
    executor_->download(starts.data(), liquid.cellStarts.data() + cells, sizeof starts);
    const Departures departures{starts[Anchor::kLost] - starts[Anchor::kDrained], liquid.count - starts[Anchor::kLost]};
    liquid.count = static_cast<int>(starts[Anchor::kDrained]);
    reorder(liquid);
    return departures;
  }

  void listNeighbours() {
    const Quad<Real>* liquid = store_.liquid.anchor.data();
    const Quad<Real>* walls = store_.walls.anchor.data();
    const Period<Real>& period = store_.physics.period;
    store_.liquidNearLiquid.build(Search<Real>{liquid, liquid, store_.liquidCells(), period, store_.reach},
                                  {liquidCount(), store_.workOfPass});
    store_.wallsNearLiquid.build(Search<Real>{liquid, walls, store_.wallCells(), period, store_.reach},
                                 {liquidCount(), store_.workOfPass / 8});
    store_.liquidNearWalls.build(Search<Real>{walls, liquid, store_.liquidCells(), period, store_.reach},
                                 {wallCount(), store_.workOfPass / 4});
  }

  Fault faultAt(int particle) const {
    const Quad<Real> flow = store_.liquid.flow.read(particle);
    return {store_.origin + hostOf(store_.liquid.anchor.read(particle).v), std::sqrt(dot(flow.v, flow.v)),
            store_.density / flow.w};
  }

  Executor* executor_;
  bool plain_;
  ParticleStore<Real> store_;
  std::unique_ptr<Readings> readings_;
  BinSort sorter_;
  Buffer<Passage<Real>> passages_;
};

}  // namespace

std::unique_ptr<Flow> makeFlow(Executor& executor, const Setup& setup, const Layout& layout, bool plain) {
  if (setup.scheme.doublePrecision) {
    return std::make_unique<ParticleFlow<double>>(executor, setup, layout, plain);
  }
  return std::make_unique<ParticleFlow<float>>(executor, setup, layout, plain);
}

}  // namespace fluxarium::sph
