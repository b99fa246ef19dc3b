#include "gui/plots/probe_plot.h"

#include <algorithm>

#include "compute/run/solver.h"
#include "compute/scene/units.h"
#include "gui/plots/curve_chooser.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

/// The indices of the columns of each unit, in the order in which the units first come. Numbers with no unit
/// compare only if they are of one quantity.
std::vector<std::vector<std::size_t>> groupByUnit(const std::vector<Column>& columns) {
  std::vector<std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const auto group = std::ranges::find_if(groups, [&](const auto& indices) {
      const Column& first = columns[indices.front()];
      return first.unit == columns[i].unit && (!first.unit.empty() || first.quantity == columns[i].quantity);
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(i);
  }
  return groups;
}

/// "Hx, Hy".
std::string quantitiesOf(const std::vector<std::size_t>& chosen, const std::vector<Column>& columns) {
  QStringList names;
  for (const std::size_t index : chosen) {
    names << toQt(columns[index].quantity);
  }
  names.removeDuplicates();
  return names.join(", ").toStdString();
}

/// The latest reading by `time`.
double readingBy(const Curve& curve, double time) {
  const Rows rows = curve.store->rowsOf(curve.track);
  const std::size_t after = curve.store->rowAfter(time, rows);
  return after > rows.begin ? curve.point(after - 1).y : std::numeric_limits<double>::quiet_NaN();
}

void writeHeadlines(Graph& graph, double time) {
  for (Curve& curve : graph.curves) {
    if (curve.kind != Curve::Kind::Measured) {
      curve.headline = graph.measure.format(readingBy(curve, time), graph.isOfGroup ? 5 : 4);
    }
  }
}

Column columnOf(const Measure& measure) {
  return {.name = measure.name, .quantity = measure.name, .unit = measure.unit, .isSi = measure.isSi};
}

}  // namespace

std::optional<double> ProbePlot::playhead() const {
  const Status& status = session_->status();
  return status.step < status.end.step ? std::optional{status.time} : std::nullopt;
}

Measure ProbePlot::timeMeasure() const {
  const std::string unit{session_->scene()->solver->timeUnit};
  return {"Time", unit, unit == "s", unitInSi(unit)};
}

void ProbePlot::findColumns() {
  const SampleStore& samples = *history_.present();
  std::vector<bool> shown(samples.columns().size());
  for (const std::size_t track : samples.present()) {
    shown[track] = true;
  }
  const double now = playhead().value_or(Range{}.max);
  std::vector<std::size_t> tracks;
  for (std::size_t track = 0; track < shown.size(); ++track) {
    if (const Rows rows = samples.rowsOf(track); shown[track] || (rows.size() > 0 && samples.x(rows.end - 1) > now)) {
      tracks.push_back(track);
    }
  }
  tracks_ = std::move(tracks);
  const auto columnAt = [&](std::size_t track) -> const Column& { return samples.columns()[track]; };
  if (!std::ranges::equal(tracks_, columns_, {}, columnAt)) {
    columns_.clear();
    std::ranges::transform(tracks_, std::back_inserter(columns_), columnAt);
    chooser_->refresh();
  }
}

std::vector<std::vector<std::size_t>> ProbePlot::wantedCharts() const {
  if (!chooser_->hasGroups()) {
    return groupByUnit(columns_);
  }
  // Of one unit, a gas rate may be a hundred times an oil rate.
  std::vector<std::vector<std::size_t>> wanted;
  for (const std::size_t column : chooser_->chosen()) {
    wanted.push_back({column});
  }
  return wanted;
}

void ProbePlot::addMeasured(Graph& graph, const Column& column, const Curve& like, bool alongLine) const {
  for (const Measurement& each : measurements_) {
    if (each.isAlongLine == alongLine && each.over.name == column.name && each.over.unit == column.unit) {
      graph.curves.push_back({each.samples, 0, like.name, like.color, Curve::Kind::Measured, each.name, each.number});
    }
  }
}

Plot ProbePlot::timePlot() const {
  const std::shared_ptr<const SampleStore> samples = history_.present();
  if (session_->isAtEnd() && session_->status().step == 0 && samples->empty()) {
    return {};
  }
  const bool grouped = chooser_->hasGroups();
  const double now = playhead().value_or(samples->lastX());
  Plot plot{.playhead = playhead(), .cutsSpikes = !grouped};
  for (const std::vector<std::size_t>& chosen : wantedCharts()) {
    Graph graph{.measure = measureOf(columns_[chosen.front()]), .isOfGroup = grouped};
    graph.measure.name = quantitiesOf(chosen, columns_);
    int color = grouped ? static_cast<int>(plot.graphs.size()) : 0;
    for (const std::size_t index : chosen) {
      const Column& column = columns_[index];
      const Curve curve{samples, tracks_[index], toQt(column.name), color++};
      graph.curves.push_back(curve);
      for (const EarlierRun& run : history_.earlier()) {
        if (const std::optional<std::size_t> track = run.samples->find(column)) {
          graph.curves.push_back(
              {run.samples, *track, curve.name, curve.color, Curve::Kind::Earlier, run.name, run.pattern, run.from});
        }
      }
      addMeasured(graph, column, curve, false);
    }
    writeHeadlines(graph, now);
    plot.graphs.push_back(std::move(graph));
  }
  for (const Landmarks::Mark& mark : session_->runner().landmarks().marks) {
    if (!mark.keys.empty()) {
      plot.marks.push_back(mark.from.time);
    }
  }
  plot.x.range = {0, 0};
  plot.measureWhole();
  plot.x = {timeMeasure(), window_.range(*session_, now, std::max(plot.whole.max, samples->lastX()))};
  if (plot.whole.max == plot.whole.min) {
    plot.whole = plot.x.range;
  }
  return plot;
}

Plot ProbePlot::profilePlot() const {
  Plot plot = profile_;
  for (Graph& graph : plot.graphs) {
    addMeasured(graph, columnOf(graph.measure), Curve{graph.curves.front()}, true);
  }
  return plot;
}

std::vector<Column> ProbePlot::measurable(std::size_t chart) const {
  if (mode_ >= Mode::Profile) {
    std::vector<Column> columns;
    for (std::size_t index = 0; index < profile_.graphs.size() && !profile_.graphs[index].isPolar; ++index) {
      columns.insert(index == chart ? columns.begin() : columns.end(), columnOf(profile_.graphs[index].measure));
    }
    return columns;
  }
  std::vector<int> ranks(columns_.size(), 2);
  for (std::size_t index = 0; const std::vector<std::size_t>& chosen : wantedCharts()) {
    std::ranges::for_each(chosen, [&](std::size_t column) { ranks[column] = index == chart ? 0 : 1; });
    ++index;
  }
  std::vector<Column> columns;
  for (const int rank : {0, 1, 2}) {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      if (ranks[column] == rank) {
        columns.push_back(columns_[column]);
      }
    }
  }
  return columns;
}

Measure ProbePlot::measuredAcross() const {
  return mode_ >= Mode::Profile ? profile_.x.measure : timeMeasure();
}

}  // namespace fluxarium::gui
