#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "compute/io/series.h"

namespace fluxarium {

struct Solver;

/// For each of `after`, the place of the same column in `before`.
std::vector<std::optional<std::size_t>> placesAmong(const std::vector<Column>& before,
                                                    const std::vector<Column>& after);

/// Every sample of a run, for export, until there are too many to keep.
class SeriesTable {
public:
  static constexpr std::size_t kMostValues = std::size_t{1} << 23U;

  /// Columns that stay keep their values, and new ones read zero until now.
  void setColumns(const std::vector<Column>& columns);
  void append(const Samples& samples);
  /// As `run --out` writes series.csv. Throws InputError if there is nothing to write, or no longer everything.
  void write(const std::filesystem::path& path, const Solver& solver) const;

  const std::vector<Column>& columns() const { return columns_; }
  const Samples& samples() const { return samples_; }

private:
  std::vector<Column> columns_;
  Samples samples_;
  bool overflowed_ = false;
};

}  // namespace fluxarium
