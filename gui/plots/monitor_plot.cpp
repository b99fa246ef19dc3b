#include "gui/plots/monitor_plot.h"

#include <algorithm>

#include "gui/text.h"

namespace fluxarium::gui {
namespace {

using Style = ResultPlot::Style;

QString pageOf(const Result& result) {
  const auto isShared = [](const ResultPlot& plot) { return plot.style == Style::Polar || plot.x.unit == "Hz"; };
  return std::ranges::all_of(result.plots, isShared) ? "Spectra" : toQt(result.name);
}

std::shared_ptr<const SampleStore> storeOf(const ResultPlot& plot, const ResultPlot::Curve& curve) {
  return SampleStore::of({plot.places, {curve.values.begin(), curve.values.end()}});
}

const ResultPlot::Curve* counterpartIn(const Results& results, const Result& result, std::size_t plot,
                                       const std::string& curve, const ResultPlot*& holder) {
  const auto same = std::ranges::find(results.all, result.name, &Result::name);
  if (same == results.all.end() || plot >= same->plots.size() ||
      same->plots[plot].y.label != result.plots[plot].y.label) {
    return nullptr;
  }
  holder = &same->plots[plot];
  const auto found = std::ranges::find(holder->curves, curve, &ResultPlot::Curve::name);
  return found == holder->curves.end() ? nullptr : &*found;
}

/// Plots of one quantity share a chart, but for patterns.
Graph& graphFor(const Result& result, const ResultPlot& plot, std::vector<Graph>& graphs) {
  const bool isPolar = plot.style == Style::Polar;
  Graph graph{.measure = {isPolar ? result.name : plot.y.label, plot.y.unit, !isPolar}, .isPolar = isPolar};
  const auto same = std::ranges::find(graphs, graph.key(), &Graph::key);
  return same != graphs.end() ? *same : graphs.emplace_back(std::move(graph));
}

void addCurves(const Result& result, std::size_t index, bool isNamed, const std::vector<EarlierResults>& earlier,
               Graph& graph) {
  const ResultPlot& plot = result.plots[index];
  for (const ResultPlot::Curve& each : plot.curves) {
    const bool isPlain = !isNamed || each.name == result.name;
    const Curve curve{.store = storeOf(plot, each),
                      .name = toQt(isPlain ? each.name : result.name + ' ' + each.name),
                      .color = graph.curves.empty() ? 0 : graph.curves.back().color + 1,
                      .kind = plot.style == Style::Points ? Curve::Kind::Measured : Curve::Kind::Present,
                      .headline = toQt(each.headline)};
    graph.curves.push_back(curve);
    for (const EarlierResults& run : earlier) {
      const ResultPlot* holder = nullptr;
      if (const ResultPlot::Curve* old = counterpartIn(*run.results, result, index, each.name, holder)) {
        const bool isPoints = plot.style == Style::Points;
        graph.curves.push_back({storeOf(*holder, *old), 0, curve.name, curve.color,
                                isPoints ? Curve::Kind::Measured : Curve::Kind::Earlier, run.name,
                                run.pattern + (isPoints ? 1 : 0)});
      }
    }
  }
}

}  // namespace

QStringList monitorPagesOf(const Results& results) {
  QStringList pages;
  std::ranges::transform(results.all, std::back_inserter(pages), pageOf);
  pages.removeDuplicates();
  return pages;
}

Plot monitorPlotOf(const Results& results, const QString& page, const std::vector<EarlierResults>& earlier) {
  Plot plot{.whole = {Range{}.max, Range{}.min}, .isSteady = false, .note = "converged"};
  std::vector<std::string> labels;
  for (const Result& result : results.all) {
    std::ranges::transform(result.plots, std::back_inserter(labels),
                           [](const ResultPlot& each) { return each.y.label; });
  }
  bool hasPoints = false;
  for (const Result& result : results.all) {
    if (pageOf(result) != page) {
      continue;
    }
    plot.note = result.doubt.empty() ? plot.note : "not converged";
    for (std::size_t index = 0; index < result.plots.size(); ++index) {
      const ResultPlot& each = result.plots[index];
      addCurves(result, index, std::ranges::count(labels, each.y.label) > 1, earlier,
                graphFor(result, each, plot.graphs));
      if (each.style != Style::Polar) {
        plot.x.measure = {each.x.label, each.x.unit};
        hasPoints = hasPoints || each.style == Style::Points;
        for (const double place : each.places) {
          plot.whole = {std::min(plot.whole.min, place), std::max(plot.whole.max, place)};
        }
      }
    }
  }
  std::ranges::stable_partition(plot.graphs, [](const Graph& graph) { return !graph.isPolar; });
  if (plot.whole.min > plot.whole.max) {
    plot.whole = {0, 1};
  } else if (hasPoints) {
    const double span = plot.whole.max - plot.whole.min;
    const double margin = span > 0 ? 0.05 * span : std::max(0.1 * std::abs(plot.whole.max), 1e-9);
    plot.whole = {plot.whole.min - margin, plot.whole.max + margin};
  }
  plot.x.range = plot.whole;
  return plot;
}

}  // namespace fluxarium::gui
