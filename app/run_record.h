#pragma once

#include "app/run_plan.h"
#include "compute/io/series_file.h"
#include "compute/run/runner.h"

namespace fluxarium {

/// What `fluxarium run` makes of the samples: series.csv and the saved run.
class RunRecord {
public:
  RunRecord(const Options& options, const RunPlan& plan);

  void setColumns(const std::vector<Column>& columns) { table_.setColumns(columns); }
  /// Those of series.csv.
  const std::vector<Column>& columns() const { return written_; }
  /// The first columns have been set.
  void begin();
  /// If it throws, series.csv is given up.
  void append(const Samples& samples);
  void branch(Instant at);

  /// Whether either file is still to be written.
  bool isWanted() const { return stream_ || keepsTable_; }
  const SeriesTable& table() const { return table_; }
  std::optional<double> thinnedUntil() const { return keepsTable_ ? table_.thinnedUntil() : std::nullopt; }

  void finishSeries(const Status& status);
  /// With no checkpoint, it saves the run wound back to where this command took it up.
  void save(const Runner& runner, std::optional<Checkpoint> checkpoint, Backend backend) const;

private:
  void open(const std::vector<Column>& columns);
  Checkpoint woundBack(const Runner& runner) const;

  const Options* options_;
  const Solver* solver_;
  /// A logged change may add a column, so the series of a saved run is written at the end, from the table.
  bool writesLate_;
  bool keepsTable_;
  SeriesTable table_;
  std::map<std::string, std::string> labels_;
  std::vector<Column> written_;
  std::optional<SeriesFile> stream_;
};

}  // namespace fluxarium
