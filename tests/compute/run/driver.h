#pragma once

#include <gtest/gtest.h>

#include "compute/run/failure.h"
#include "compute/run/runner.h"

namespace fluxarium::test {

/// Drives a runner as the window does, and keeps what it hears. An answer that never comes fails by time-out.
class Driver {
public:
  struct Row {
    double time = 0;
    std::vector<std::string> names;
    std::vector<std::byte> values;  ///< As bits, since a reading may be NaN.

    bool operator==(const Row&) const = default;
  };

  explicit Driver(std::shared_ptr<Executor> executor = makeCpuExecutor(1), bool watched = false)
      : runner{std::move(executor), watched} {}

  template <class Wanted>
  Wanted await() {
    while (true) {
      for (; next_ < events.size(); ++next_) {
        std::visit([this](const auto& event) { this->hear(event); }, events[next_]);
        if (const auto* wanted = std::get_if<Wanted>(&events[next_])) {
          ++next_;
          return *wanted;
        }
        if (const auto* failed = std::get_if<event::Failed>(&events[next_])) {
          std::rethrow_exception(failed->error);
        }
        if (const auto* rejected = std::get_if<event::Rejected>(&events[next_])) {
          std::rethrow_exception(rejected->error);
        }
      }
      std::ranges::move(runner.takeEvents(std::chrono::milliseconds{100}), std::back_inserter(events));
    }
  }

  template <class Kind>
  std::ptrdiff_t count() const {
    return std::ranges::count_if(events, [](const Event& event) { return std::holds_alternative<Kind>(event); });
  }

  void load(const ScenePtr& first) {
    runner.load(first);
    await<event::Started>();
  }

  void run(std::int64_t steps) {
    runner.run({.steps = steps});
    await<event::Arrived>();
  }

  void seek(double time) {
    runner.seek(time);
    run(0);
  }

  void set(const std::string& key, const std::string& typed) { edit({{key, parseValue(typed)}}); }

  void edit(const std::vector<Edit>& edits) {
    runner.edit(scene->with(edits));
    await<event::Retuned>();
  }

  Checkpoint checkpoint() {
    runner.checkpoint();
    return await<event::SetAside>().checkpoint();
  }

  /// Takes one step, before which it leaves a snapshot.
  void stepFromSnapshot() {
    const std::int64_t step = runner.status().step;
    runner.setHistoryBudget(budget);
    run(1);
    while (std::ranges::count(runner.landmarks().snapshots, step, &Instant::step) == 0) {
      std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
  }

  Instant now() const { return {runner.status().step, runner.status().time}; }

  Runner runner;
  std::size_t budget = std::size_t{1} << 28;
  std::vector<Event> events;
  ScenePtr scene;
  std::vector<Row> rows;

private:
  template <class Kind>
  void hear(const Kind& event) {
    if constexpr (requires { event.columns; }) {
      scene = event.scene;
      names_.clear();
      std::ranges::transform(event.columns, std::back_inserter(names_), &Column::name);
    }
    if constexpr (std::is_same_v<Kind, event::Started>) {
      rows.clear();
    }
  }

  void hear(const event::Branched& branched) {
    std::erase_if(rows, [&](const Row& row) { return branched.at.step == 0 || row.time > branched.at.time; });
  }

  void hear(const Samples& samples) {
    ASSERT_EQ(samples.values.size(), samples.times.size() * names_.size());
    for (std::size_t row = 0; row < samples.times.size(); ++row) {
      const auto bytes = std::as_bytes(std::span{samples.values}.subspan(row * names_.size(), names_.size()));
      rows.push_back({samples.times[row], names_, {bytes.begin(), bytes.end()}});
    }
  }

  std::size_t next_ = 0;
  std::vector<std::string> names_;
};

}  // namespace fluxarium::test
