#include "compute/reservoir/linear/multigrid.h"

#include <algorithm>

#include "compute/reservoir/linear/coarsening.h"

namespace fluxarium::reservoir {
namespace {

/// The least by which a level shrinks: two pairings at first, and three below, where each level is visited twice as
/// often as the one before.
constexpr double kFirstRatio = 3.5;
constexpr double kLaterRatio = 6;
/// Keeps the work of a cycle in proportion to the first level's, however slowly the levels shrink.
constexpr double kShrinkageForSecondTry = 3;

/// Of a step of Jacobi.
constexpr double kDamping = 0.8;

class StoredGroups {
public:
  explicit StoredGroups(Executor& executor) : start_{executor}, items_{executor} {}

  void assign(const Groups& groups) {
    start_.assign(groups.start);
    items_.assign(groups.items);
  }
  GroupsView view() const { return {start_.data(), items_.data()}; }

private:
  Buffer<int> start_;
  Buffer<int> items_;
};

/// The inverse of `map`, after the things on both sides of it have moved to new places.
Groups groupsInPlace(std::vector<int> map, const std::vector<int>& fromPlaces, const std::vector<int>& toPlaces,
                     std::size_t toCount) {
  for (int& to : map) {
    to = to < 0 ? to : toPlaces[to];
  }
  Groups groups{map, static_cast<int>(toCount)};
  for (int& item : groups.items) {
    item = fromPlaces[item];
  }
  return groups;
}

std::vector<int> groupOfEach(const Groups& groups, int count) {
  std::vector<int> groupOf(count, -1);
  for (int group = 0; group + 1 < static_cast<int>(groups.start.size()); ++group) {
    for (int i = groups.start[group]; i < groups.start[group + 1]; ++i) {
      groupOf[groups.items[i]] = group;
    }
  }
  return groupOf;
}

}  // namespace

struct Multigrid::Level {
  Level(Executor& executor, const Pattern& pattern, const Ordering& ordering)
      : cells{pattern.cells},
        rows{pattern.rows()},
        colorStart{ordering.colorStart},
        lower{executor},
        upper{executor},
        columns{executor},
        values{executor, ordering.columns.size()},
        vectors{executor, 6 * static_cast<std::size_t>(rows)},
        mix{executor},
        coarseRow{executor},
        members{executor},
        sources{executor} {
    lower.assign(ordering.lower);
    upper.assign(ordering.upper);
    columns.assign(ordering.columns);
    mix.assign(std::vector<Mix>(1));
  }

  double* vector(std::size_t index) { return vectors.data() + index * rows; }
  double* rightSide() { return vector(1); }
  double* leftover() { return vector(2); }
  double* first() { return vector(3); }
  double* firstImage() { return vector(4); }
  double* second() { return vector(5); }
  PressureMatrix matrix() { return {{lower.data(), upper.data(), columns.data()}, values.data(), vector(0)}; }

  /// Finds `x` from zero, and its residual as the leftover.
  void addFirstSmoothing(Program& program, double* x) {
    if (swept) {
      for (std::size_t color = 0; color + 1 < colorStart.size(); ++color) {
        program.add(colorStart[color], colorStart[color + 1], Relax<true>{matrix(), rightSide(), x});
      }
      program.add(0, cells, FindLeftover{matrix(), x, leftover()});
      return;
    }
    program.add(0, rows, DampZero{matrix().inverseDiagonal, rightSide(), leftover(), kDamping});
    program.add(0, rows, Damp{matrix(), rightSide(), leftover(), x, kDamping});
    program.add(cells, rows, Relax<true>{matrix(), rightSide(), x});
    program.add(0, rows, FindRemainder{matrix(), rightSide(), x, leftover()});
  }

  void addLastSmoothing(Program& program, double* x) {
    if (swept) {
      for (std::size_t color = colorStart.size() - 1; color > 0; --color) {
        program.add(colorStart[color - 1], colorStart[color], Relax<false>{matrix(), rightSide(), x});
      }
      return;
    }
    program.add(0, rows, Damp{matrix(), rightSide(), x, leftover(), kDamping});
    program.add(0, rows, Damp{matrix(), rightSide(), leftover(), x, kDamping});
  }

  int cells;
  int rows;
  /// By Gauss-Seidel. The coarse levels are small, often visited and have a dozen colours, so that a sweep of them
  /// would be all waiting; they take two steps of Jacobi instead.
  bool swept = false;
  bool triedTwice = false;
  std::vector<int> colorStart;
  Buffer<Slots> lower;
  Buffer<Slots> upper;
  Buffer<int> columns;
  Buffer<double> values;
  Buffer<double> vectors;
  Buffer<Mix> mix;
  Buffer<int> coarseRow;  ///< For each row, on the next level.
  StoredGroups members;   ///< Of each row, on the level before.
  StoredGroups sources;   ///< Of each slot, likewise.
};

Multigrid::Multigrid(Executor& executor, const Pattern& pattern, const Ordering& ordering) : dense_{executor} {
  levels_.push_back(std::make_unique<Level>(executor, pattern, ordering));
  levels_.front()->swept = true;
  Coarsening latest;
  Ordering latestOrdering;
  double shrinkage = 1;  // Since the last level that is tried twice.
  while (!latest.last) {
    const bool top = levels_.size() == 1;
    const Ordering& fine = top ? ordering : latestOrdering;
    latest = coarsen(top ? pattern : latest.pattern, top ? kFirstRatio : kLaterRatio);
    Ordering coarse = orderByColor(latest.pattern, 1, executor.backend());
    auto level = std::make_unique<Level>(executor, latest.pattern, coarse);

    const Groups members = groupsInPlace(std::move(latest.rowOf), fine.placeOfRow, coarse.placeOfRow, level->rows);
    levels_.back()->coarseRow.assign(groupOfEach(members, levels_.back()->rows));
    level->members.assign(members);
    level->sources.assign(
        groupsInPlace(std::move(latest.entryOf), fine.slotOfEntry, coarse.slotOfEntry, coarse.columns.size()));
    shrinkage *= levels_.back()->rows / std::max(level->rows * 1.0, 1.0);
    if (shrinkage >= kShrinkageForSecondTry) {
      level->triedTwice = true;
      shrinkage = 1;
    }
    levels_.push_back(std::move(level));
    latestOrdering = std::move(coarse);
  }
  if (levels_.size() > 3) {
    // It is the most visited of the levels that cycle, and with an exact solve below it one try does as well.
    levels_[levels_.size() - 2]->triedTwice = false;
  }
  dense_.reset(2 * latest.pattern.cells * latest.pattern.cells);
}

Multigrid::~Multigrid() = default;

PressureMatrix Multigrid::matrix() {
  return levels_.front()->matrix();
}

double* Multigrid::rightSide() {
  return levels_.front()->rightSide();
}

const double* Multigrid::solution() const {
  return levels_.front()->first();
}

void Multigrid::addSetUp(Program& program) {
  for (std::size_t depth = 1; depth < levels_.size(); ++depth) {
    Level& level = *levels_[depth];
    program.add(0, static_cast<int>(level.values.size()),
                SumEntries{level.sources.view(), levels_[depth - 1]->values.data(), level.values.data(),
                           level.matrix().inverseDiagonal, level.rows});
  }
  const int size = levels_.back()->cells;
  const auto denseWith = [&](int pivotsLeft) { return dense_.data() + pivotsLeft % 2 * size * size; };
  program.add(0, size, SpreadRow{levels_.back()->matrix(), denseWith(size), size});
  for (int pivot = 0; pivot < size; ++pivot) {
    program.add(0, size * size, Eliminate{denseWith(size - pivot), denseWith(size - pivot - 1), size, pivot});
  }
}

void Multigrid::addCycle(Program& program) {
  addCycle(program, 0, levels_.front()->first());
}

void Multigrid::addCycle(Program& program, std::size_t depth, double* x) {
  Level& level = *levels_[depth];
  Level& next = *levels_[depth + 1];
  level.addFirstSmoothing(program, x);
  program.add(0, next.rows, Restrict{next.members.view(), level.leftover(), next.rightSide()});
  addSolve(program, depth + 1);
  program.add(0, level.rows, Prolong{level.coarseRow.data(), next.first(), next.second(), next.mix.data(), x});
  level.addLastSmoothing(program, x);
}

void Multigrid::addSolve(Program& program, std::size_t depth) {
  Level& level = *levels_[depth];
  if (depth + 1 == levels_.size()) {
    // Wells are swept last, so the level before has left them no residual.
    program.add(0, level.cells, ApplyInverse{dense_.data(), level.rightSide(), level.first(), level.cells});
    program.add(level.cells, level.rows, Relax<true>{level.matrix(), level.rightSide(), level.first()});
    return;
  }
  addCycle(program, depth, level.first());
  program.add(
      0, level.rows,
      WeighFirst{level.matrix(), level.rightSide(), level.first(), level.firstImage(), level.mix.data(), level.cells});
  if (!level.triedTwice) {
    return;
  }
  program.add(0, level.rows, DeductFirst{level.firstImage(), level.mix.data(), level.rightSide()});
  addCycle(program, depth, level.second());
  program.add(0, level.cells,
              WeighSecond{level.matrix(), level.rightSide(), level.first(), level.firstImage(), level.second(),
                          level.mix.data()});
}

}  // namespace fluxarium::reservoir
