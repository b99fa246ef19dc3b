#include "compute/reservoir/validation/deck_run.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compute/reservoir/results/vectors.h"

namespace fluxarium::reservoir {

void followSchedule(Reservoir& reservoir, const Case& deck, const std::function<void(const Period&)>& atReport) {
  for (const Period& period : deck.schedule) {
    reservoir.setConditions(*period.conditions);
    while (reservoir.report().time < period.end) {
      reservoir.step(period.end);
    }
    atReport(period);
  }
}

DeckRun runDeck(Executor& executor, const std::shared_ptr<const Case>& deck, const Numerics& numerics) {
  const SummaryVectors vectors{deck, *deck->schedule.front().conditions};
  DeckRun run{.summary = {.header = {"TIME"}}};
  for (const Column& column : vectors.columns()) {
    run.summary.header.push_back(column.name);
  }
  std::vector<std::vector<double>>& columns = run.summary.columns;
  columns.resize(run.summary.header.size());

  Reservoir reservoir{executor, deck, numerics};
  const CellSource cells = [&reservoir](int first, int count) { return reservoir.cellReports(first, count); };
  followSchedule(reservoir, *deck, [&](const Period& period) {
    const std::vector<float> row = vectors.row({period.conditions.get(), &reservoir.report(), cells});
    columns.front().push_back(period.end / kDay);
    for (std::size_t index = 0; index < row.size(); ++index) {
      columns[index + 1].push_back(row[index]);
    }
    run.balanceError = worseOf(run.balanceError, balanceErrorOf(reservoir.report()));
  });
  return run;
}

std::shared_ptr<const Case> cutShort(const Case& deck, double time) {
  const auto shorter = std::make_shared<Case>(deck);
  std::erase_if(shorter->schedule, [time](const Period& period) { return period.end > time; });
  return shorter;
}

const std::vector<double>* findColumn(const Table& table, std::string_view name) {
  const auto found = std::ranges::find(table.header, name);
  return found == table.header.end() ? nullptr : &table.columns[found - table.header.begin()];
}

double worseOf(double worst, double error) {
  return std::isnan(error) ? error : std::max(worst, std::abs(error));
}

double balanceErrorOf(const FieldReport& report) {
  return std::accumulate(report.balanceError.begin(), report.balanceError.end(), 0.0, worseOf);
}

Check balanceCheck(double error) {
  return atMost("mass balance, of what is in place", error, 1e-6);
}

Check atMost(std::string name, double got, double limit, std::string unit) {
  return {.name = std::move(name), .unit = std::move(unit), .expected = limit, .got = got, .rule = Check::Rule::AtMost};
}

}  // namespace fluxarium::reservoir
