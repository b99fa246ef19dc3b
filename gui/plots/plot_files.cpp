#include "gui/plots/plot_files.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "compute/io/text_fields.h"
#include "gui/plots/chart_legend.h"
#include "gui/plots/chart_painter.h"

namespace fluxarium::gui {
namespace {

constexpr int kUnitsAnInch = 96;
constexpr int kPngScale = 4;
constexpr int kTallestPng = 16384;
constexpr double kPartsAUnit = 2;
constexpr int kMostLegendRows = 12;
constexpr std::size_t kRowsAtOnce = 4096;

std::string headingOf(const std::string& name, const std::string& unit) {
  return csvHeading(unit.empty() ? name : name + " (" + unit + ")");
}

struct Panel {
  QRectF rect;
  int legendRows = 1;
};

/// One under another; or two abreast, if there are several and each is left a column's width.
std::vector<Panel> layOut(const std::vector<Chart>& charts, const ChartStyle& style, const FigureFormat& format) {
  const std::size_t abreast = charts.size() > 3 && format.width > 50 * format.textSize ? 2 : 1;
  const double width = format.width / static_cast<double>(abreast);
  const double height = std::max(width * (charts.size() > abreast ? 0.3 : 0.48), 15.0 * format.textSize);
  int rows = 1;
  for (const Chart& chart : charts) {
    rows = std::max(rows, ChartLegend{chart, style, ChartPainter::legendWidth(width), kMostLegendRows}.rows());
  }
  const QSizeF size{width, std::ceil(height + rows * ChartLegend::rowHeight(style))};
  std::vector<Panel> panels;
  for (std::size_t index = 0; index < charts.size(); ++index) {
    const std::size_t row = index / abreast;
    const QPointF corner{static_cast<double>(index % abreast) * width, 4 + static_cast<double>(row) * size.height()};
    panels.push_back({{corner, size}, rows});
  }
  return panels;
}

}  // namespace

void writePlotTable(const std::filesystem::path& path, const std::vector<Chart>& charts) {
  const Axis& axis = charts.at(0).x;
  AtomicFile file{path};
  std::string line = headingOf(axis.measure.name, axis.measure.unit);
  std::vector<std::pair<const Curve*, Rows>> columns;
  for (const Chart& chart : charts) {
    for (const Curve& curve : chart.graph.curves) {
      line += ',' + headingOf(curve.fullName().toStdString(), chart.y.measure.unit);
      columns.emplace_back(&curve, curve.store->rowsWithin(axis.range, curve.rows()));
    }
  }
  const auto nextOf = [](const auto& column) {
    return column.second.size() > 0 ? column.first->store->x(column.second.begin) : Range{}.max;
  };
  while (true) {
    file.write(line += '\n');
    const double x = nextOf(*std::ranges::min_element(columns, {}, nextOf));
    if (x == Range{}.max) {
      break;
    }
    line.clear();
    (axis.measure.inUnit == 1 ? appendDouble : appendRounded)(line, x / axis.measure.inUnit);
    for (auto& column : columns) {
      line += ',';
      if (nextOf(column) == x) {
        if (const double value = column.first->point(column.second.begin++).y; !std::isnan(value)) {
          appendFloat(line, static_cast<float>(value));
        }
      }
    }
  }
  file.commit();
}

void writeSeries(const std::filesystem::path& path, const SampleStore& samples, const TimeColumn& time) {
  std::vector<Column> columns;
  for (const std::size_t track : samples.present()) {
    columns.push_back(samples.columns()[track]);
  }
  SeriesFile file{path, columns, time};
  Samples some;
  for (std::size_t row = samples.rows().begin; row < samples.rows().end; ++row) {
    some.times.push_back(samples.x(row));
    for (const std::size_t track : samples.present()) {
      some.values.push_back(samples.wasPresent(track, row) ? samples.track(track)[row] : 0);
    }
    if (some.times.size() == kRowsAtOnce || row + 1 == samples.rows().end) {
      file.append(std::exchange(some, {}));
    }
  }
  file.commit();
}

void writeFigure(const std::filesystem::path& path, std::vector<Chart> charts, const FigureFormat& format) {
  const ChartStyle style = ChartStyle::onPaper(format.font, format.textSize);
  const std::vector<Panel> panels = layOut(charts, style, format);
  const QSize size{format.width, static_cast<int>(panels.at(charts.size() - 1).rect.bottom())};
  const auto paint = [&](QPaintDevice& device, double scale) {
    QPainter painter{&device};
    painter.scale(scale, scale);
    painter.fillRect(QRect{{}, size}, style.ground);
    for (std::size_t index = 0; index < charts.size(); ++index) {
      charts[index].trace(kPartsAUnit * panels[index].rect.width());
      ChartPainter{charts[index], style, panels[index].rect, panels[index].legendRows}.paint(painter);
    }
  };
  QBuffer bytes;
  if (lowerCaseExtension(path) == ".svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&bytes);
    svg.setResolution(kUnitsAnInch);
    svg.setSize(size);
    svg.setViewBox(QRect{{}, size});
    svg.setTitle("Plot");
    svg.setDescription("Made with Fluxarium");
    paint(svg, 1);
  } else {
    const int scale = std::clamp(kTallestPng / size.height(), 1, kPngScale);
    QImage image{size * scale, QImage::Format_RGB32};
    paint(image, scale);
    image.setDotsPerMeterX(qRound(kUnitsAnInch * scale / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    if (!image.save(&bytes, "PNG")) {
      throw std::runtime_error{"cannot encode " + path.string() + " as PNG"};
    }
  }
  writeAtomically(path, {bytes.data().constData(), static_cast<std::size_t>(bytes.size())});
}

}  // namespace fluxarium::gui
