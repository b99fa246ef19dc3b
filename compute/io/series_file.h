#pragma once

#include <span>

#include "compute/io/atomic_file.h"
#include "compute/io/series.h"

namespace fluxarium {

/// The first column of a SeriesFile.
struct TimeColumn {
  std::string_view name = "time";
  double secondsInUnit = 1;
};

/// Streams a time series to CSV: a header row, then the time and a column per probe.
class SeriesFile {
public:
  SeriesFile(const std::filesystem::path& path, std::span<const Column> columns, const TimeColumn& time = {});

  void append(const Samples& samples);
  void commit() { file_.commit(); }

private:
  AtomicFile file_;
  std::size_t columnCount_;
  double secondsInUnit_;
};

}  // namespace fluxarium
