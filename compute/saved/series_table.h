#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "compute/io/series.h"

namespace fluxarium {

struct Solver;

/// For each of `after`, the place of the same column in `before`.
std::vector<std::optional<std::size_t>> placesAmong(const std::vector<Column>& before,
                                                    const std::vector<Column>& after);

/// `samples`, whose columns are `before`, with the columns `after`. Those that it lacks read zero.
Samples rearranged(const Samples& samples, const std::vector<Column>& before, const std::vector<Column>& after);

/// Every sample of a run. Copies share all but the newest few, so one is cheap, and another thread may read it while
/// the run goes on. Past its budget it thins the older half; thinnedUntil tells.
class SeriesTable {
public:
  static constexpr std::size_t kBudgetBytes = std::size_t{1} << 30U;

  SeriesTable() = default;
  explicit SeriesTable(std::size_t budgetBytes) : budgetBytes_{budgetBytes} {}

  /// For the samples to come. A column reads zero where it was not there, and one that comes back has its old values.
  void setColumns(const std::vector<Column>& columns);
  /// Samples that do not fit the columns are left out.
  void append(const Samples& samples);
  /// Forgets the samples later than `time`, as a branch from there does.
  void dropAfter(double time);
  /// Records that rows up to `time` were left out before they came here.
  void markThinned(double time);
  /// As `run --out` writes series.csv. Throws InputError if there is nothing to write.
  void write(const std::filesystem::path& path, const Solver& solver) const;

  const std::vector<Column>& columns() const { return columns_; }
  /// Those, and any that only earlier samples had.
  std::vector<Column> allColumns() const;
  std::size_t rows() const;
  /// Up to this time only some of the rows are kept. Empty if all are.
  std::optional<double> thinnedUntil() const { return thinnedUntil_; }
  /// Hands over every row in order, some thousands at a time, laid out for `columns`.
  void visit(const std::vector<Column>& columns, const std::function<void(const Samples&)>& visitor) const;
  /// A copy of everything, laid out for columns().
  Samples samples() const;

private:
  struct Block {
    std::vector<Column> columns;
    Samples samples;
    int halvings = 0;  ///< How often it has been thinned.
  };

  void seal();
  /// Returns whether there was anything left to thin.
  bool thin();

  std::size_t budgetBytes_ = kBudgetBytes;
  std::vector<std::shared_ptr<const Block>> blocks_;
  std::size_t blockBytes_ = 0;  ///< Of all of them.
  std::vector<Column> columns_;
  Samples newest_;
  std::optional<double> thinnedUntil_;
};

}  // namespace fluxarium
