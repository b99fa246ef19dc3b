#include "compute/sph/water_simulation.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/sph/particles/calibration.h"
#include "compute/sph/probes.h"
#include "compute/sph/time_step.h"
#include "compute/sph/view_field.h"

namespace fluxarium::sph {
namespace {

/// A sum of steps may fall short of a round time by this share of it.
constexpr double kRounding = 1e-10;
constexpr int kStepsBetweenPackingChecks = 16;

}  // namespace

WaterSimulation::WaterSimulation(Executor& executor, std::shared_ptr<const WaterModel> model, const Layout& layout,
                                 const StartOptions& options)
    : executor_{&executor},
      model_{std::move(model)},
      bodies_{setup(), layout.bulks},
      scenery_{setup()},
      flow_{makeFlow(executor, setup(), layout, options.plain)},
      ducts_{layout.ducts},
      pitch_{layout.pitch},
      lightness_{lightnessOf(setup(), layout, bodies_)},
      progress_{.soundSpeed = soundSpeedOf(setup())},
      poured_(layout.ducts.size()) {
  for (const FluidSeed& seed : layout.fluid) {
    progress_.extremes.speed = std::max(progress_.extremes.speed, glm::length(seed.velocity));
  }
  flow_->tune(setup(), progress_.soundSpeed);
  flow_->pose(setup(), bodies_.states());
  flow_->add(layout.fluid, {});
  sort(true);
  evaluate();
  executor.synchronize();
}

bool WaterSimulation::hasReached(double time) const {
  return progress_.time * (1 + kRounding) >= time;
}

std::vector<Column> WaterSimulation::columns() const {
  return columnsOf(setup());
}

std::vector<Tally> WaterSimulation::tallies() const {
  std::vector<Tally> tallies{{"particles", "particles", flow_->liquidCount()},
                             {"lost_particles", "particles left the domain", progress_.departures.lost, true}};
  if (std::ranges::count(setup().openings, false, &Opening::isInlet) > 0) {
    tallies.push_back({"drained_particles", "drained", progress_.departures.drained});
  }
  return tallies;
}

void WaterSimulation::advance(const Goal& goal, Samples& samples, const std::stop_token& stop) {
  const auto intervals = [this] { return std::floor(progress_.time * (1 + kRounding) / setup().sampleInterval); };
  for (std::int64_t done = 0; done < goal.steps && !hasReached(goal.until) && !stop.stop_requested(); ++done) {
    if (instability_) {
      throw Instability(*instability_);
    }
    if (progress_.step == 0) {
      sample(samples);
    }
    const double before = intervals();
    takeStep();
    if (intervals() > before) {
      sample(samples);
    }
  }
  executor_->synchronize();
}

void WaterSimulation::takeStep() {
  const double stable = lightness_ * stableStep(setup(), progress_.soundSpeed, progress_.extremes);
  const double step = setup().scheme.timeStep.value_or(stable);
  const auto [extremes, fault] = flow_->move({progress_.lastStep, step, progress_.extremes.speed, stir(step)});
  bodies_.advance(setup(), progress_.time, step, loads_);
  ++progress_.step;
  progress_.time += step;
  progress_.lastStep = step;
  if (fault) {
    instability_ = describeFault(setup(), *fault, progress_.time, progress_.soundSpeed,
                                 lightness_ * stableStep(setup(), progress_.soundSpeed, {}));
    throw Instability(*instability_);
  }
  progress_.extremes = extremes;

  double wallDrift = 0;
  if (bodies_.move()) {
    flow_->pose(setup(), bodies_.states());
    wallDrift = bodies_.farthestTravel(bodiesAtSort_);
  }
  if (pour(step) || extremes.drift + std::max(extremes.drift, wallDrift) > marginOf(setup())) {
    sort(bodies_.move());
  }
  if (progress_.step % kStepsBetweenPackingChecks == 0) {
    flow_->checkPacking();
  }
  evaluate();
}

Stirring WaterSimulation::stir(double step) {
  const Touch& pointer = progress_.pointer;
  if (pointer.radius <= 0) {
    return {};
  }
  // However fast the hand, the rod keeps to a speed that the liquid can follow without being squashed.
  const double topSpeed = 0.7 * progress_.soundSpeed / kSoundSpeedFactor;
  const double radius = std::max(pointer.radius, 2 * setup().domain.spacing);
  const glm::dvec3 way = pointer.point - progress_.stirrer;
  const glm::dvec3 along = pointer.direction * glm::dot(way, pointer.direction);
  const glm::dvec3 velocity = (way - along) * (topSpeed / std::max(glm::length(way - along), radius));
  progress_.stirrer += along + velocity * step;
  return {{progress_.stirrer, pointer.direction, radius}, velocity, std::min(6 * topSpeed / radius * step, 0.5)};
}

bool WaterSimulation::pour(double step) {
  bool added = false;
  for (std::size_t index = 0; index < ducts_.size(); ++index) {
    const Opening& opening = setup().openings[index];
    const double pitch = pitch_[opening.face / 2];
    poured_[index] += opening.isInlet ? opening.speed * step : 0;
    if (poured_[index] >= pitch) {
      poured_[index] = std::fmod(poured_[index], pitch);
      const glm::dvec3 inwards = inwardNormalOf(opening.face);
      for (FluidSeed& seed : ducts_[index].layer) {
        seed.velocity = inwards * opening.speed;
      }
      flow_->add(ducts_[index].layer, inwards * poured_[index]);
      added = true;
    }
  }
  return added;
}

void WaterSimulation::sort(bool wallsMoved) {
  bodiesAtSort_.assign(bodies_.states().begin(), bodies_.states().end());
  const Departures departures = flow_->sort(setup(), bodiesAtSort_.front(), wallsMoved);
  progress_.departures.drained += departures.drained;
  progress_.departures.lost += departures.lost;
}

void WaterSimulation::settle() {
  flow_->tune(setup(), progress_.soundSpeed);
  flow_->pose(setup(), bodies_.states());
  evaluate();
  executor_->synchronize();
}

void WaterSimulation::evaluate() {
  flow_->findRates(progress_.lastStep);
  std::vector<LoadRequest> requests;
  for (const int body : bodies_.floating()) {
    requests.push_back({{body}, bodies_.states()[body].center});
  }
  loads_ = readings().loads(requests);
}

void WaterSimulation::sample(Samples& samples) const {
  samples.times.push_back(progress_.time);
  readProbes(setup(), bodies_.states(), readings(), samples.values);
}

void WaterSimulation::retune(std::shared_ptr<const Model> model) {
  const double asked = soundSpeedOf(setup());
  model_ = std::static_pointer_cast<const WaterModel>(model);
  scenery_.retune(setup());
  if (soundSpeedOf(setup()) != asked) {
    progress_.soundSpeed =
        soundSpeedOf(setup(), std::min(progress_.soundSpeed, kSoundSpeedFactor * progress_.extremes.speed));
  }
  settle();
}

void WaterSimulation::touch(const std::optional<Touch>& touch) {
  if (touch && progress_.pointer.radius <= 0) {
    progress_.stirrer = touch->point;
  }
  progress_.pointer = touch.value_or(Touch{});
}

void WaterSimulation::publish(const ViewRequest& request, FrameStorage& storage, Frame& frame) {
  scenery_.describe(setup(), bodies_.states(), frame);
  frame.touchable = true;
  ParticleLayer& layer = frame.particles.emplace(readings().picture(setup(), request, storage));
  const FieldInView field{setup(), progress_.soundSpeed};
  layer.label = field.label();
  layer.unit = field.unit();
  layer.level = std::max(layer.level, field.leastLevel());
  if (request.cursor && setup().domain.dimensions == 2 && !instability_) {
    const GaugeLine cursor = gaugeAt(setup(), bodies_.states().front(), {*request.cursor, 0});
    layer.atCursor = field.valueOf(readings().gauges({&cursor, 1}).front());
  }
}

void WaterSimulation::exportTo(const std::filesystem::path& path) const {
  PointCloud cloud = readings().cloud(false);
  cloud.time = progress_.time;
  writePoints(path, cloud);
}

State WaterSimulation::save() const {
  return freeze()();
}

FrozenState WaterSimulation::freeze() const {
  static_assert(sizeof(Progress) == 152 && sizeof(BodyState) == 216, "saved runs hold them as they lie in memory");
  Freezer freezer{*executor_};
  store(freezer.state(), "progress", std::vector{progress_});
  store(freezer.state(), "poured", poured_);
  store(freezer.state(), "bodies_at_sort", bodiesAtSort_);
  bodies_.save(freezer.state());
  flow_->save(freezer);
  return freezer.freeze();
}

void WaterSimulation::restore(const State& state) {
  const Progress progress = fetch<Progress>(state, "progress", 1).front();
  auto poured = fetch<double>(state, "poured", poured_.size());
  auto bodiesAtSort = fetch<BodyState>(state, "bodies_at_sort", bodiesAtSort_.size());
  requireSound(progress.step >= 0 && std::isfinite(progress.time) && progress.soundSpeed > 0, "progress");
  requireSound(std::isfinite(glm::length(bodiesAtSort.front().worldFromStart(glm::dvec3{1}))), "bodies_at_sort");
  flow_->require(setup(), state);
  bodies_.restore(state);

  progress_ = progress;
  poured_ = std::move(poured);
  bodiesAtSort_ = std::move(bodiesAtSort);
  instability_.reset();
  flow_->restore(setup(), state, bodiesAtSort_.front());
  settle();
}

}  // namespace fluxarium::sph
