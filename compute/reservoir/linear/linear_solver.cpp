#include "compute/reservoir/linear/linear_solver.h"

#include <algorithm>
#include <cmath>

#include "compute/reservoir/linear/preconditioner.h"

namespace fluxarium::reservoir {
namespace {

constexpr int kMostIterations = 200;
/// A round that leaves more of the residual than this is the last.
constexpr double kStalled = 0.9;
/// A basis in single precision is good for about this much reduction.
constexpr double kDeepestRound = 1e-4;

/// The iterations between restarts: as many as 500 MB hold, within limits.
int roundLength(int rows) {
  const double bytesEach = std::max(rows, 1) * static_cast<double>(sizeof(Single) + sizeof(Direction));
  return static_cast<int>(std::clamp(500e6 / bytesEach, 12.0, 40.0));
}

/// The small least-squares problem of GMRES, kept triangular by Givens rotations.
class LeastSquares {
public:
  explicit LeastSquares(double norm) : side_{norm} {}

  int size() const { return static_cast<int>(columns_.size()); }
  double residual() const { return std::abs(side_.back()); }

  /// Takes the next column of the Hessenberg matrix.
  void add(std::vector<double> column) {
    const int last = size();
    for (int i = 0; i < last; ++i) {
      rotations_[i].apply(column[i], column[i + 1]);
    }
    const double length = std::hypot(column[last], column[last + 1]);
    rotations_.push_back({column[last] / length, column[last + 1] / length});
    column[last] = length;
    side_.push_back(0);
    rotations_.back().apply(side_[last], side_[last + 1]);
    columns_.push_back(std::move(column));
  }

  std::vector<double> solution() const {
    std::vector<double> x(side_.begin(), side_.end() - 1);
    for (int j = size() - 1; j >= 0; --j) {
      x[j] /= columns_[j][j];
      for (int i = 0; i < j; ++i) {
        x[i] -= columns_[j][i] * x[j];
      }
    }
    return x;
  }

private:
  struct Rotation {
    double cosine;
    double sine;

    void apply(double& a, double& b) const {
      const double first = cosine * a + sine * b;
      b = cosine * b - sine * a;
      a = first;
    }
  };

  std::vector<double> side_;
  std::vector<Rotation> rotations_;
  std::vector<std::vector<double>> columns_;
};

}  // namespace

/// Rounds of flexible GMRES in single precision, each of which corrects a solution in double precision. The host reads
/// one column of the Hessenberg matrix in each iteration, and no more.
class LinearSolver::Parts {
public:
  Parts(Executor& executor, const Pattern& pattern, const BlockMatrix& matrix)
      : executor_{&executor},
        matrix_{matrix.view()},
        rows_{pattern.rows()},
        roundLength_{roundLength(rows_)},
        preconditioner_{executor, pattern, matrix},
        rightSide_{executor, static_cast<std::size_t>(rows_)},
        solution_{executor, rightSide_.size()},
        residual_{executor, rightSide_.size()},
        firstOfBasis_{executor, rightSide_.size()},
        scalars_{executor, static_cast<std::size_t>(roundLength_) + 1},
        table_{executor, scalars_.size()},
        start_{executor} {
    vectors_.push_back({firstOfBasis_.data()});
    addRestart(start_, nullptr);
  }

  LinearOutcome solve(const Triple* rightSide, Triple* solution, double reduction, const std::stop_token& stop) {
    if (rows_ == 0) {
      return {.reduction = 0};
    }
    executor_->copy(rightSide_.data(), rightSide, rightSide_.bytes());
    executor_->zero(solution_.data(), solution_.bytes());
    start_.run();
    const double initial = scalars_.read(0);
    double norm = initial;
    int iterations = 0;
    while (norm > reduction * initial && iterations < kMostIterations && !stop.stop_requested()) {
      if (iterations == 0) {
        preconditioner_.setUp();
      }
      const double before = norm;
      iterations += runRound(norm, std::max(reduction * initial, kDeepestRound * norm), stop);
      norm = scalars_.read(0);
      if (norm > kStalled * before) {
        break;
      }
    }
    executor_->copy(solution, solution_.data(), solution_.bytes());
    return {.iterations = iterations, .reduction = initial == 0 ? 0 : norm / initial};
  }

private:
  /// What the nth iteration of a round needs. It is made when a round first gets that far.
  struct Iteration {
    Buffer<Direction> direction;
    Buffer<Single> image;
    Program extend;    ///< Adds to the basis, after the preconditioner.
    Program conclude;  ///< If the round ends here.
  };

  /// Leaves the norm of the true residual as the first scalar.
  void addRestart(Program& program, const Triple* solution) {
    program.add(0, rows_, FindResidual{matrix_, rightSide_.data(), solution, residual_.data(), scalars_.data()});
    program.add(0, rows_,
                StartBasis{preconditioner_.ports(), preconditioner_.placeOfRow(), residual_.data(), scalars_.data(),
                           firstOfBasis_.data()});
  }

  void addIteration() {
    const int count = static_cast<int>(vectors_.size());
    Iteration next{
        {*executor_, residual_.size()}, {*executor_, residual_.size()}, Program{*executor_}, Program{*executor_}};
    Direction* const direction = next.direction.data();
    Single* const image = next.image.data();
    vectors_.push_back({image, direction});
    table_.write(0, vectors_);

    next.extend.add(0, rows_, TakeDirection{preconditioner_.smoother(), preconditioner_.ports(), direction, image});
    for (int first = 0; first < count; first += Sums::kCount) {
      Project project{{}, image, scalars_.data() + first, std::min(Sums::kCount, count - first)};
      for (int i = 0; i < project.count; ++i) {
        project.basis[i] = vectors_[first + i].basis;
      }
      next.extend.add(0, rows_, project);
    }
    next.extend.add(0, rows_, Orthogonalize{table_.data(), scalars_.data(), count});
    next.extend.add(0, rows_, Normalize{preconditioner_.ports(), scalars_.data() + count, image});

    next.conclude.add(
        0, rows_, AddDirections{preconditioner_.placeOfRow(), table_.data(), scalars_.data(), solution_.data(), count});
    addRestart(next.conclude, solution_.data());
    iterations_.push_back(std::move(next));
  }

  /// Returns how many iterations it took.
  int runRound(double norm, double goal, const std::stop_token& stop) {
    LeastSquares problem{norm};
    do {
      const std::size_t index = problem.size();
      if (index == iterations_.size()) {
        addIteration();
      }
      preconditioner_.apply();
      iterations_[index].extend.run();
      problem.add(scalars_.download(index + 2));
    } while (problem.residual() > goal && problem.size() < roundLength_ && !stop.stop_requested());
    scalars_.write(0, problem.solution());
    iterations_[problem.size() - 1].conclude.run();
    return problem.size();
  }

  Executor* executor_;
  MatrixView matrix_;
  int rows_;
  int roundLength_;
  Preconditioner preconditioner_;
  Buffer<Triple> rightSide_;
  Buffer<Triple> solution_;
  Buffer<Triple> residual_;
  Buffer<Single> firstOfBasis_;
  Buffer<double> scalars_;
  Buffer<KrylovVectors> table_;
  std::vector<KrylovVectors> vectors_;
  std::vector<Iteration> iterations_;
  Program start_;
};

LinearSolver::LinearSolver(Executor& executor, const Pattern& pattern, const BlockMatrix& matrix)
    : parts_{std::make_unique<Parts>(executor, pattern, matrix)} {}

LinearSolver::~LinearSolver() = default;

LinearOutcome LinearSolver::solve(const Triple* rightSide, Triple* solution, double reduction,
                                  const std::stop_token& stop) {
  return parts_->solve(rightSide, solution, reduction, stop);
}

}  // namespace fluxarium::reservoir
