#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "compute/reservoir/flow/newton.h"
#include "compute/run/note.h"
#include "compute/run/state.h"

namespace fluxarium::reservoir {

/// Puts into words what a run's user should know of its wells and its convergence.
class Advice {
public:
  explicit Advice(const Case& deck) : deck_{&deck} {}

  /// Of a step that begins with `before` and ends with `bores`.
  void watchWells(const std::vector<Well>& wells, const FieldReport& before, const std::vector<BoreState>& bores);
  /// `cuts` counts this one.
  void watchCut(const Attempt& failed, double time, std::int64_t cuts);
  std::vector<Note> takeNotes() { return std::exchange(notes_, {}); }

  /// `pressure` is that of the attempt's worst cell.
  std::string describeFailure(const Attempt& failed, const std::vector<Well>& wells, double time, double length,
                              double pressure) const;

  void save(State& state) const;
  /// Throws InputError if the state does not fit.
  static Advice restored(const Case& deck, const State& state);

private:
  std::string nameOfCell(int cell) const;
  std::string pressureText(double pressure) const;

  const Case* deck_;
  std::map<std::string, int> stalls_;  ///< How often each well has become idle.
  std::vector<Note> notes_;
};

}  // namespace fluxarium::reservoir
