#include "compute/io/series_file.h"

#include <fmt/core.h>

#include <stdexcept>

#include "compute/io/text_fields.h"

namespace fluxarium {

SeriesFile::SeriesFile(const std::filesystem::path& path, std::span<const Column> columns, const TimeColumn& time)
    : file_{path}, columnCount_{columns.size()}, secondsInUnit_{time.secondsInUnit} {
  file_.write(time.name);
  for (const Column& column : columns) {
    file_.write(",");
    file_.write(csvHeading(column.name));
  }
  file_.write("\n");
}

void SeriesFile::append(const Samples& samples) {
  if (samples.values.size() != samples.times.size() * columnCount_) {
    throw std::invalid_argument(fmt::format("{} rows of {} columns cannot hold {} values", samples.times.size(),
                                            columnCount_, samples.values.size()));
  }
  std::string line;
  for (std::size_t row = 0; row < samples.times.size(); ++row) {
    line.clear();
    (secondsInUnit_ == 1 ? appendDouble : appendRounded)(line, samples.times[row] / secondsInUnit_);
    for (const float value : std::span{samples.values}.subspan(row * columnCount_, columnCount_)) {
      line += ',';
      appendFloat(line, value);
    }
    line += '\n';
    file_.write(line);
  }
}

}  // namespace fluxarium
