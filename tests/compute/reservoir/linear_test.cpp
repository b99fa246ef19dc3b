#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "compute/reservoir/linear/linear_solver.h"
#include "tests/support/executors.h"

namespace fluxarium::reservoir {
namespace {

enum class Control { Pressure, Rate, Shut };

/// A box of cells, in which two tracers are carried along by a pressure field.
struct Recipe {
  int nx = 1;
  int ny = 1;
  int nz = 1;
  double contrast = 1;  ///< Between the highest permeability and the lowest.
  double vertical = 1;  ///< A factor on ties along z.
  double compressibility = 1e-4;
  int throwLayers = 0;  ///< Across the middle in x, a cell meets those this far above and below it too.
  double holes = 0;     ///< The share of cells that are cut off.
  bool twoPhase = false;
  std::vector<Control> wells;  ///< Each goes through every layer.
};

class System {
public:
  explicit System(const Recipe& recipe) : recipe_{recipe} {
    pattern.cells = recipe.nx * recipe.ny * recipe.nz;
    rows_.resize(pattern.cells + recipe.wells.size());
    for (int row = 0; std::cmp_less(row, rows_.size()); ++row) {
      rows_[row].push_back({.column = row});
      permeability_.push_back(uniform() < recipe.holes ? 0 : std::pow(recipe.contrast, uniform() - 0.5));
      rightSide.push_back({{uniform() - 0.5, uniform() - 0.5, uniform() - 0.5}});
      rows_[row][0].block = {{{row < pattern.cells ? recipe.compressibility : 0, 0, 0}, {0, 1, 0.1}, {0, -0.2, 1}}};
    }
    for (int cell = 0; cell < pattern.cells; ++cell) {
      joinToNeighbors(cell);
    }
    for (std::size_t well = 0; well < recipe.wells.size(); ++well) {
      addWell(static_cast<int>(well));
    }
    pattern.rowStart.push_back(0);
    for (const std::vector<Entry>& row : rows_) {
      for (const Entry& entry : row) {
        pattern.columns.push_back(entry.column);
        pattern.strengths.push_back(entry.strength);
        blocks.push_back(recipe.twoPhase ? withoutThirdPhase(entry.block, &entry == row.data()) : entry.block);
      }
      pattern.rowStart.push_back(static_cast<int>(pattern.columns.size()));
    }
  }

  template <class Visit>
  void forEachNumber(const Visit& visit) const {
    for (int row = 0; row < pattern.rows(); ++row) {
      for (int entry = pattern.rowStart[row]; entry < pattern.rowStart[row + 1]; ++entry) {
        for (int i = 0; i < 9; ++i) {
          visit(row, entry, i / 3, i % 3, blocks[entry].at[i / 3][i % 3]);
        }
      }
    }
  }

  Pattern pattern;
  std::vector<Block> blocks;
  std::vector<Triple> rightSide;

private:
  struct Entry {
    int column = 0;
    float strength = 0;
    Block block;
  };

  /// The second equation then only pins the third unknown, so that the block has zeros on its diagonal.
  static Block withoutThirdPhase(const Block& block, bool diagonal) {
    return {{{block.at[0][0], block.at[0][1], 0}, {0, 0, diagonal ? 1.0 : 0.0}, {block.at[1][0], block.at[1][1], 0}}};
  }

  double uniform() { return static_cast<double>(random_()) / std::mt19937::max(); }

  /// What leaves `from` enters `to`.
  void join(int from, int to, double strength) {
    const double flow = 2 * uniform() * std::min(strength, 1.0);
    const Block byFrom{{{strength, 0.02 * flow, 0}, {0.3 * strength, flow, 0}, {0.2 * strength, 0.1 * flow, flow}}};
    const Block byTo{{{-strength, 0, 0}, {-0.3 * strength, 0, 0}, {-0.2 * strength, 0, 0}}};
    rows_[from].push_back({to, static_cast<float>(strength), byTo});
    rows_[to].push_back({from, static_cast<float>(strength), {}});
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        rows_[from][0].block.at[i][j] += byFrom.at[i][j];
        rows_[to][0].block.at[i][j] -= byTo.at[i][j];
        rows_[to].back().block.at[i][j] = -byFrom.at[i][j];
      }
    }
  }

  void joinToNeighbors(int cell) {
    const int layer = recipe_.nx * recipe_.ny;
    const auto joinTo = [&](int other, double factor) {
      if (other >= 0 && other < pattern.cells && factor * permeability_[cell] * permeability_[other] > 0) {
        join(cell, other, 2 * factor / (1 / permeability_[cell] + 1 / permeability_[other]));
      }
    };
    const int next = cell % recipe_.nx + 1;
    const int reach = next == recipe_.nx / 2 ? recipe_.throwLayers : 0;
    for (int shift = -reach; shift <= reach && next < recipe_.nx; ++shift) {
      joinTo(cell + 1 + shift * layer, 1);
    }
    if (cell % layer + recipe_.nx < layer) {
      joinTo(cell + recipe_.nx, 1);
    }
    joinTo(cell + layer, recipe_.vertical);
  }

  void addWell(int well) {
    const int row = pattern.cells + well;
    const int layer = recipe_.nx * recipe_.ny;
    const Control control = recipe_.wells[well];
    for (int cell = well * (layer - 1) / std::max<int>(recipe_.wells.size() - 1, 1); cell < pattern.cells;
         cell += layer) {
      join(cell, row, control == Control::Shut ? 0 : 1);
    }
    if (control != Control::Rate) {
      for (Entry& entry : rows_[row]) {
        std::fill_n(entry.block.at[0], 3, 0);
      }
      rows_[row][0].block.at[0][0] = 1;
    }
  }

  Recipe recipe_;
  std::mt19937 random_{5};
  std::vector<double> permeability_;
  std::vector<std::vector<Entry>> rows_;
};

/// A solver with its matrix, for one pattern.
class Rig {
public:
  Rig(Executor& executor, const Pattern& pattern)
      : executor_{&executor}, matrix_{executor, pattern}, solver_{executor, pattern, matrix_} {}

  LinearOutcome solve(const System& system, double reduction, const std::stop_token& stop = {}) {
    std::vector<double> values(9 * static_cast<std::size_t>(matrix_.slotCount()));
    MatrixView onHost = matrix_.view();
    onHost.values = values.data();
    system.forEachNumber([&](int row, int entry, int i, int j, double value) {
      onHost.entry(matrix_.slot(row, entry - system.pattern.rowStart[row]), i, j) = value;
    });
    executor_->upload(matrix_.view().values, values.data(), values.size() * sizeof(double));
    Buffer<Triple> rightSide{*executor_};
    Buffer<Triple> x{*executor_};
    rightSide.assign(system.rightSide);
    x.assign(std::vector<Triple>(rightSide.size(), {{7, 7, 7}}));
    const LinearOutcome outcome = solver_.solve(rightSide.data(), x.data(), reduction, stop);
    solution.resize(3 * x.size());
    executor_->download(solution.data(), x.data(), x.bytes());
    return outcome;
  }

  std::vector<double> solution;

private:
  Executor* executor_;
  BlockMatrix matrix_;
  LinearSolver solver_;
};

double reductionOf(const System& system, const std::vector<double>& x) {
  std::vector<Triple> left = system.rightSide;
  system.forEachNumber([&](int row, int entry, int i, int j, double value) {
    left[row].at[i] -= value * x[3 * system.pattern.columns[entry] + j];
  });
  double before = 0;
  double after = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    before += std::pow(system.rightSide[i / 3].at[i % 3], 2);
    after += std::pow(left[i / 3].at[i % 3], 2);
  }
  return std::sqrt(after / before);
}

/// Gaussian elimination with exchanges of rows.
std::vector<double> solveDensely(const System& system) {
  const int size = 3 * system.pattern.rows();
  std::vector<std::vector<double>> rows(size, std::vector<double>(size + 1));
  system.forEachNumber([&](int row, int entry, int i, int j, double value) {
    rows[3 * row + i][3 * system.pattern.columns[entry] + j] = value;
    rows[3 * row + i][size] = system.rightSide[row].at[i];
  });
  for (int k = 0; k < size; ++k) {
    rows[k].swap(*std::max_element(rows.begin() + k, rows.end(),
                                   [k](const auto& a, const auto& b) { return std::abs(a[k]) < std::abs(b[k]); }));
    for (int i = k + 1; i < size; ++i) {
      const double factor = rows[i][k] / rows[k][k];
      for (int j = k; j <= size && factor != 0; ++j) {
        rows[i][j] -= factor * rows[k][j];
      }
    }
  }
  std::vector<double> x(size);
  for (int i = size - 1; i >= 0; --i) {
    x[i] = (rows[i][size] - std::inner_product(x.begin(), x.end(), rows[i].begin(), 0.0)) / rows[i][i];
  }
  return x;
}

std::vector<Control> allControls() {
  return {Control::Rate, Control::Shut, Control::Pressure};
}

class LinearSolve : public test::OnEachExecutor {
protected:
  /// To a thousandth, which is checked.
  int iterationsFor(const Recipe& recipe) {
    const System system{recipe};
    Rig rig{executor(), system.pattern};
    const LinearOutcome outcome = rig.solve(system, 1e-3);
    EXPECT_LE(outcome.reduction, 1e-3);
    EXPECT_NEAR(reductionOf(system, rig.solution), outcome.reduction, 1e-5);
    return outcome.iterations;
  }
};
RUN_ON_EACH_EXECUTOR(LinearSolve);

TEST_P(LinearSolve, AgreesWithADenseSolve) {
  const Recipe recipes[] = {
      {},
      {.wells = {Control::Rate}},
      {.nx = 2, .twoPhase = true},
      {.nx = 131, .wells = {Control::Rate, Control::Pressure}},
      {.nx = 7, .ny = 5, .nz = 5, .contrast = 1e3, .wells = allControls()},
      {.nx = 5, .ny = 3, .nz = 11, .throwLayers = 4, .holes = 0.3, .twoPhase = true, .wells = allControls()},
      {.nx = 11, .ny = 3, .holes = 1},
  };
  for (const Recipe& recipe : recipes) {
    SCOPED_TRACE(&recipe - recipes);
    const System system{recipe};
    Rig rig{executor(), system.pattern};
    EXPECT_LE(rig.solve(system, 1e-10).reduction, 1e-10);
    const std::vector<double> expected = solveDensely(system);
    for (std::size_t i = 0; i < expected.size(); ++i) {
      // The residual is below 1e-9, and the compressibility lets a pressure err by 1e4 times that.
      ASSERT_NEAR(rig.solution[i], expected[i], 1e-5) << i;
    }
  }
}

TEST_P(LinearSolve, HardReservoirsTakeFewIterations) {
  const Recipe recipes[] = {
      {.nx = 101, .nz = 21, .contrast = 1e6, .compressibility = 1e-9, .wells = {Control::Rate, Control::Pressure}},
      {.nx = 23, .ny = 19, .nz = 7, .compressibility = 1e-10, .wells = {Control::Rate, Control::Rate}},
      {.nx = 23, .ny = 19, .nz = 13, .contrast = 1e6, .wells = allControls()},
      {.nx = 23, .ny = 19, .nz = 13, .vertical = 1e4, .twoPhase = true, .wells = allControls()},
      {.nx = 23, .ny = 19, .nz = 13, .vertical = 1e-4, .compressibility = 1e-7, .wells = allControls()},
      {.nx = 13, .ny = 11, .nz = 29, .vertical = 0, .compressibility = 1e-7, .wells = {Control::Rate}},
      {.nx = 13, .ny = 11, .nz = 31, .contrast = 100, .throwLayers = 12, .wells = allControls()},
      {.nx = 29, .ny = 23, .nz = 11, .compressibility = 1e-7, .holes = 0.65, .wells = allControls()},
      {.nx = 5, .ny = 3, .nz = 301, .wells = allControls()},
      {.nx = 5, .ny = 3, .nz = 301, .vertical = 0, .wells = allControls()},
      {.nx = 41, .ny = 37, .nz = 3, .compressibility = 1e-7, .wells = std::vector<Control>(300, Control::Rate)},
      {.nx = 5003, .compressibility = 1e-8, .wells = {Control::Rate, Control::Pressure}},
  };
  for (const Recipe& recipe : recipes) {
    SCOPED_TRACE(&recipe - recipes);
    EXPECT_LE(iterationsFor(recipe), 15);
  }
}

TEST_P(LinearSolve, IterationsHardlyGrowWithTheGrid) {
  const auto iterationsAt = [&](int side) {
    return iterationsFor({.nx = side, .ny = side, .nz = 3, .compressibility = 1e-7, .wells = allControls()});
  };
  // Without the coarse levels they would grow as the side does.
  EXPECT_LE(iterationsAt(151), 2 * iterationsAt(19));
}

TEST_P(LinearSolve, EarlierSolvesLeaveNoTraceEvenIfTheyFailed) {
  const System system{{.nx = 23, .ny = 19, .nz = 7, .contrast = 100, .wells = allControls()}};
  Rig rig{executor(), system.pattern};
  rig.solve(system, 1e-3);
  const std::vector<double> first = rig.solution;

  System spoilt = system;
  spoilt.blocks[40].at[0][0] = std::nan("");
  EXPECT_FALSE(std::isfinite(rig.solve(spoilt, 1e-3).reduction));
  std::fill(spoilt.blocks.begin(), spoilt.blocks.end(), Block{});
  EXPECT_FALSE(std::isfinite(rig.solve(spoilt, 1e-3).reduction));
  rig.solve(system, 1e-3);
  EXPECT_EQ(rig.solution, first);
}

TEST_P(LinearSolve, NothingToSolveGivesZero) {
  System system{{.nx = 9, .ny = 7}};
  std::fill(system.rightSide.begin(), system.rightSide.end(), Triple{});
  Rig rig{executor(), system.pattern};
  EXPECT_EQ(rig.solve(system, 1e-3).reduction, 0);
  EXPECT_EQ(rig.solution, std::vector<double>(3 * 63));
}

TEST_P(LinearSolve, StopsWhenAskedAndWhenProgressEnds) {
  const System system{{.nx = 9, .ny = 7}};
  Rig rig{executor(), system.pattern};
  std::stop_source source;
  source.request_stop();
  EXPECT_EQ(rig.solve(system, 1e-3, source.get_token()).reduction, 1);

  const LinearOutcome outcome = rig.solve(system, 0);
  EXPECT_LT(outcome.reduction, 1e-10);
  EXPECT_LT(outcome.iterations, 100);
}

TEST(LinearSolveOnCpu, ThreadsChangeNoBit) {
  const System system{{.nx = 31, .ny = 29, .nz = 11, .contrast = 100, .throwLayers = 2, .wells = allControls()}};
  const auto solveWith = [&](int threads) {
    const auto executor = makeCpuExecutor(threads);
    Rig rig{*executor, system.pattern};
    rig.solve(system, 1e-3);
    return rig.solution;
  };
  EXPECT_EQ(solveWith(1), solveWith(3));
}

}  // namespace
}  // namespace fluxarium::reservoir
