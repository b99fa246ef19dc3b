#pragma once

#include <span>

#include "compute/io/atomic_file.h"
#include "compute/io/series.h"

namespace fluxarium {

/// Streams a time series to CSV: a header row, then `time` in seconds and a column per probe.
class SeriesFile {
public:
  SeriesFile(const std::filesystem::path& path, std::span<const Column> columns);

  void append(const Samples& samples);
  void commit() { file_.commit(); }

private:
  AtomicFile file_;
  std::size_t columnCount_;
};

}  // namespace fluxarium
