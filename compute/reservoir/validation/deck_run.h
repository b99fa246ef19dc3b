#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "compute/io/table_file.h"
#include "compute/reservoir/flow/reservoir.h"
#include "compute/run/cases.h"

namespace fluxarium::reservoir {

/// Takes a reservoir through its deck's schedule, and calls `atReport` at the end of each period.
void followSchedule(Reservoir& reservoir, const Case& deck, const std::function<void(const Period&)>& atReport);

struct DeckRun {
  Table summary;            ///< As series.csv: TIME in days, then the deck's vectors; a row for each report.
  double balanceError = 0;  ///< The largest of any component at any report.
};

DeckRun runDeck(Executor& executor, const std::shared_ptr<const Case>& deck, const Numerics& numerics = {});

/// The deck, less the reports that come after `time`.
std::shared_ptr<const Case> cutShort(const Case& deck, double time);

/// Null if there is none of that name.
const std::vector<double>* findColumn(const Table& table, std::string_view name);

/// As std::max of the magnitude, but a NaN is never passed over.
double worseOf(double worst, double error);

double balanceErrorOf(const FieldReport& report);
Check balanceCheck(double error);
Check atMost(std::string name, double got, double limit, std::string unit = {});

}  // namespace fluxarium::reservoir
