#pragma once

#include <QFont>

#include <filesystem>
#include <vector>

#include "compute/io/series_file.h"
#include "gui/plots/plot.h"

namespace fluxarium::gui {

// Each may be called on any thread, writes atomically, and throws if it cannot.

/// Every sample that lies within the charts' x axis, with a column for each curve and its unit in its heading. A field
/// is empty where its curve has no sample.
void writePlotTable(const std::filesystem::path& path, const std::vector<Chart>& charts);

/// The present columns of `samples`, as series.csv has them.
void writeSeries(const std::filesystem::path& path, const SampleStore& samples, const TimeColumn& time);

struct FigureFormat {
  int width = 640;  ///< In 96ths of an inch, as is the text's size.
  int textSize = 12;
  QFont font;
};

/// PNG or SVG, by the extension. The charts are traced again for their size.
void writeFigure(const std::filesystem::path& path, std::vector<Chart> charts, const FigureFormat& format);

}  // namespace fluxarium::gui
