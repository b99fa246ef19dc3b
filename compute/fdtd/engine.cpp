#include "compute/fdtd/engine.h"

#include <algorithm>

#include "compute/fdtd/grid/fields.h"

namespace fluxarium::fdtd {

bool haveSameMatter(const Setup& one, const Setup& other) {
  const auto loadsOf = [](const Setup& setup) {
    std::vector<std::pair<Block, double>> loads;
    for (const Source& source : setup.sources) {
      if (source.kind == Source::Kind::Port) {
        loads.emplace_back(source.block, source.resistance);
      }
    }
    return loads;
  };
  const auto isSame = [](const Object& a, const Object& b) { return a.figure == b.figure && a.material == b.material; };
  return std::ranges::equal(one.objects, other.objects, isSame) && one.straightened == other.straightened &&
         loadsOf(one) == loadsOf(other);
}

Engine::Engine(Executor& executor, Setup setup, bool plain)
    : executor_{&executor},
      setup_{std::move(setup)},
      coefficients_{executor, setup_},
      fields_{executor, static_cast<std::size_t>(grid().values)},
      poles_{executor, static_cast<std::size_t>(coefficients_.hostMedia().poleStates)},
      instruments_{executor, setup_},
      stepper_{makeStepper(executor, setup_.domain, methodFor(setup_, executor.backend(), plain))} {
  connect();
}

double Engine::bytesFor(const Setup& setup, Backend backend, bool plain) {
  constexpr double kMostCellsCounted = 1e15;  // More would overflow a Place.
  const double cells = setup.domain.cellCount();
  const double values = cells < kMostCellsCounted ? static_cast<double>(bareGridOf(setup.domain).values) : 6 * cells;
  return sizeof(float) * values * (keepsSecondCopy(methodFor(setup, backend, plain)) ? 2 : 1) + poleBytesOf(setup);
}

void Engine::connect() {
  instruments_.connect(setup_, coefficients_);
  stepper_->prepare(coefficients_, instruments_.sites());
}

std::vector<float> Engine::advance(std::int64_t stepsDone, int steps, float* meanSquare, float meanWeight) {
  Batch batch = instruments_.beginBatch(setup_, stepsDone, steps);
  batch.meanSquare = meanSquare;
  batch.meanWeight = meanWeight;
  stepper_->advance(fields_, poles_, batch);
  return instruments_.endBatch(batch);
}

void Engine::retune(Setup setup, double time) {
  const Setup before = std::exchange(setup_, std::move(setup));
  instruments_.retune(before, setup_, time);
  if (!haveSameMatter(before, setup_)) {
    coefficients_.setMatter(setup_);
    poles_.reset(coefficients_.hostMedia().poleStates);
  }
  connect();
}

void Engine::save(const std::string& prefix, Freezer& freezer) const {
  saveFields(grid(), fields_, prefix, freezer);
  instruments_.save(prefix, freezer.state());
  if (poles_.size() > 0) {
    freezer.add(prefix + "poles", poles_, poles_.size());
  }
}

void Engine::require(const std::string& prefix, const State& state) const {
  requireFields(grid(), prefix, state);
  instruments_.require(prefix, state);
  if (poles_.size() > 0) {
    requireArray<float>(state, prefix + "poles", poles_.size());
  }
}

void Engine::restore(const std::string& prefix, const State& state) {
  restoreFields(*executor_, grid(), prefix, state, fields_);
  instruments_.restore(prefix, state);
  if (poles_.size() > 0) {
    executor_->upload(poles_.data(), state.at(prefix + "poles").data(), poles_.bytes());
  }
}

}  // namespace fluxarium::fdtd
