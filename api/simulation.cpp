#include <fluxarium/simulation.h>

#include <algorithm>
#include <cmath>

#include "api/executor_for.h"
#include "compute/run/results.h"
#include "compute/run/start.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"

namespace fluxarium::api {

struct Simulation::Parts {
  void start(const ScenePtr& next) {
    simulation = startSimulation(*next, *executor);
    scene = next;
    notes.clear();
    series.clear();
    keep({});
  }

  void keep(const Samples& samples) {
    const std::vector<Column> columns = simulation->columns();
    std::vector<double>& times = series["time"];
    for (std::size_t column = 0; column < columns.size(); ++column) {
      std::vector<double>& values = series[columns[column].name];
      values.resize(times.size(), NAN);
      for (std::size_t row = 0; row < samples.times.size(); ++row) {
        values.push_back(samples.values[row * columns.size() + column]);
      }
    }
    times.insert(times.end(), samples.times.begin(), samples.times.end());
    for (auto& [name, values] : series) {
      values.resize(times.size(), NAN);
    }
    for (const Note& note : simulation->takeNotes()) {
      if (note.isWarning) {
        notes.push_back(note.text);
      }
    }
  }

  /// The goal's steps count from time zero.
  void advanceTo(Goal goal) {
    constexpr std::int64_t kSlice = 1 << 16;
    while (simulation->step() < goal.steps && !simulation->hasReached(goal.until) && !simulation->hasEnded()) {
      Samples samples;
      try {
        simulation->advance({std::min(goal.steps - simulation->step(), kSlice), goal.until}, samples, {});
      } catch (const Instability&) {
        keep(samples);
        throw;
      }
      keep(samples);
    }
  }

  std::shared_ptr<Executor> executor;
  ScenePtr scene;
  std::unique_ptr<fluxarium::Simulation> simulation;
  Table series;
  std::vector<std::string> notes;
};

Simulation::Simulation(const std::string& input, const std::vector<std::string>& settings, Device device, int threads)
    : parts_{std::make_unique<Parts>()} {
  const ScenePtr scene = openScene(input, settings);
  const bool prefersCpu = device == Device::Auto && !scene->model->reasonForCpu().empty();
  parts_->executor = executorFor(prefersCpu ? Device::Cpu : device, threads);
  parts_->start(scene);
}

Simulation::~Simulation() = default;
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;

void Simulation::step(std::int64_t steps) {
  parts_->advanceTo({.steps = this->steps() + std::clamp<std::int64_t>(steps, 0, Goal{}.steps - this->steps())});
}

void Simulation::runUntil(double time) {
  if (std::isnan(time)) {
    throw InputError("the time to run until is not a number");
  }
  parts_->advanceTo({.until = time});
}

void Simulation::run() {
  const Scene& scene = *parts_->scene;
  if (!scene.until && !scene.model->hasOwnEnd()) {
    throw InputError("nothing ends this run; set run.until, or call step or runUntil");
  }
  parts_->advanceTo({.until = scene.until.value_or(Goal{}.until)});
}

bool Simulation::set(const std::string& key, const std::string& value) {
  const ScenePtr next = parts_->scene->with({{key, parseValue(value)}});
  if (needsRestart(*parts_->scene, *next)) {
    parts_->start(next);
    return false;
  }
  parts_->simulation->retune(next->model);
  parts_->scene = next;
  return true;
}

double Simulation::number(const std::string& key) const {
  const Parameter* parameter = parts_->scene->find(key);
  if (parameter == nullptr || !std::holds_alternative<double>(parameter->value.data)) {
    throw InputError(key + (parameter == nullptr ? ": the scene has no such key" : ": this is not one number"));
  }
  return parameter->value.number();
}

std::int64_t Simulation::steps() const {
  return parts_->simulation->step();
}

double Simulation::time() const {
  return parts_->simulation->time();
}

bool Simulation::hasEnded() const {
  return parts_->simulation->hasEnded();
}

Device Simulation::device() const {
  return parts_->executor->backend() == Backend::Cuda ? Device::Cuda : Device::Cpu;
}

const Table& Simulation::series() const {
  return parts_->series;
}

void Simulation::clearSeries() {
  parts_->series.clear();
  parts_->keep({});
}

Table Simulation::monitor(const std::string& name) {
  const std::shared_ptr<const Results> results = parts_->simulation->results(true);
  if (!results || std::ranges::count(results->all, name, &Result::name) == 0) {
    throw InputError("the scene has no monitor named \"" + name + '"');
  }
  const Result& result = results->named(name);
  Table table;
  for (const std::string& heading : result.header) {
    table[heading] = result.column(heading);
  }
  return table;
}

std::map<std::string, double> Simulation::figures() {
  std::map<std::string, double> all = parts_->simulation->figures();
  for (const Tally& tally : parts_->simulation->tallies()) {
    all[tally.key] = static_cast<double>(tally.count);
  }
  if (const std::shared_ptr<const Results> results = parts_->simulation->results(true)) {
    for (const Result& result : results->all) {
      for (const auto& [key, value] : result.figures) {
        all[result.name + '.' + key] = value;
      }
    }
  }
  return all;
}

std::vector<std::string> Simulation::warnings() const {
  std::vector<std::string> all = parts_->scene->warnings;
  all.insert(all.end(), parts_->notes.begin(), parts_->notes.end());
  return all;
}

void Simulation::exportTo(const std::string& path) const {
  parts_->scene->model->requireExportFormat(path);
  parts_->simulation->exportTo(path);
}

}  // namespace fluxarium::api
