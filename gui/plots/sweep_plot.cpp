#include "gui/plots/sweep_plot.h"

#include <QStringList>

#include <algorithm>
#include <cmath>
#include <map>

#include "compute/scene/unit_table.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::size_t kMostCurves = 24;

/// A deck's units, such as "STB/DAY", are only labels.
Measure measureOf(const sweep::SweepColumn& column) {
  const std::optional<Unit> unit = parseUnit(column.unit);
  return {column.name, column.unit, unit && unit->factor == 1 && unit->decade == 0};
}

QString curveNameOf(const sweep::SweepTable& table, std::size_t along, std::size_t row) {
  QStringList parts;
  for (std::size_t key = 1; key < table.keys.size() && along > 0; ++key) {
    const sweep::SweepColumn& column = table.keys[key];
    if (key != along) {
      const double number = column.numbers[row];
      parts << toQt(column.name).section('.', -1) + ' ' +
                   (std::isfinite(number) ? measureOf(column).format(number, 6) : toQt(column.texts[row]));
    }
  }
  return parts.join(", ");
}

QString noteOn(const sweep::SweepTable& table, std::size_t curves) {
  QStringList parts;
  for (const char* status : {"failed", "pending"}) {
    if (const auto count = std::ranges::count(table.statuses, status); count > 0) {
      parts << QString::number(count) + ' ' + status;
    }
  }
  if (curves > kMostCurves) {
    parts << QStringLiteral("the first %1 of %2 curves").arg(kMostCurves).arg(curves);
  }
  return parts.join(", ");
}

}  // namespace

bool canBeAxis(const sweep::SweepColumn& key) {
  return std::ranges::all_of(key.numbers, [](double number) { return std::isfinite(number); });
}

Plot sweepPlotOf(const sweep::SweepTable& table, std::size_t key, std::size_t result) {
  const sweep::SweepColumn& x = table.keys.at(key);
  const sweep::SweepColumn& y = table.results.at(result);
  QStringList names;
  std::map<QString, std::map<double, double>> curves;
  for (std::size_t row = 0; row < x.numbers.size(); ++row) {
    const auto [curve, isNew] = curves.try_emplace(curveNameOf(table, key, row));
    if (isNew) {
      names << curve->first;
    }
    curve->second.emplace(x.numbers[row], y.numbers[row]);
  }
  Graph graph{.measure = measureOf(y)};
  for (const QString& name : names.mid(0, kMostCurves)) {
    Samples samples;
    for (const auto& [place, value] : curves[name]) {
      samples.times.push_back(place);
      samples.values.push_back(static_cast<float>(value));
    }
    graph.curves.push_back({.store = SampleStore::of(samples),
                            .name = name.isEmpty() ? toQt(y.name) : name,
                            .color = static_cast<int>(graph.curves.size()),
                            .isDotted = true});
  }
  const auto [least, most] = std::ranges::minmax(x.numbers);
  const double margin = most > least ? 0.04 * (most - least) : std::max(0.1 * std::abs(most), 1e-30);
  const Range whole{least - margin, most + margin};
  return {.x = {measureOf(x), whole},
          .whole = whole,
          .graphs = {std::move(graph)},
          .isSteady = false,
          .note = noteOn(table, curves.size())};
}

}  // namespace fluxarium::gui
