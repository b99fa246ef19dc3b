#include "compute/sweep/case_record.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>

#include "compute/io/atomic_file.h"
#include "compute/io/csv_text.h"

namespace fluxarium::sweep {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// Means are over time, by the trapezoidal rule, since rows need not be evenly spaced.
class Statistics {
public:
  void add(double time, double value) {
    if (!std::isfinite(value)) {
      return;
    }
    if (!std::isnan(last_)) {
      const double interval = time - time_;
      span_ += interval;
      sum_ += 0.5 * interval * (value + last_);
      squares_ += 0.5 * interval * (value * value + last_ * last_);
    }
    least_ = std::fmin(least_, value);
    most_ = std::fmax(most_, value);
    last_ = value;
    time_ = time;
  }

  void appendTo(std::vector<Figure>& figures, const std::string& name, const std::string& unit) const {
    if (!std::isnan(last_)) {
      figures.insert(figures.end(), {{name + ".final", last_, unit},
                                     {name + ".min", least_, unit},
                                     {name + ".max", most_, unit},
                                     {name + ".mean", span_ > 0 ? sum_ / span_ : last_, unit},
                                     {name + ".rms", span_ > 0 ? std::sqrt(squares_ / span_) : std::abs(last_), unit}});
    }
  }

private:
  double time_ = 0;
  double last_ = NAN;
  double least_ = NAN;
  double most_ = NAN;
  double span_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// `units` names the columns after the first, in their order.
void addStatistics(const fs::path& series, const Json& units, std::vector<Figure>& figures) {
  std::ifstream file{series};
  std::string line;
  if (!std::getline(file, line)) {
    throw std::runtime_error{"cannot read " + series.string()};
  }
  std::vector<Statistics> columns(units.size());
  while (std::getline(file, line)) {
    const csv::Fields fields = csv::fieldsOf(line, ',');
    for (std::size_t column = 0; column < columns.size() && column + 1 < fields.size(); ++column) {
      columns[column].add(csv::numberIn(fields.front()).value_or(0), csv::numberIn(fields[column + 1]).value_or(NAN));
    }
  }
  for (std::size_t column = 0; const auto& [name, unit] : units.items()) {
    columns[column++].appendTo(figures, name, unit);
  }
}

}  // namespace

std::optional<CaseRecord> readRecord(const fs::path& caseFolder) try {
  std::ifstream file{caseFolder / "case.json"};
  if (!file) {
    return std::nullopt;
  }
  const Json json = Json::parse(file);
  CaseRecord record{json.at("sweep"), json.at("set"), json.at("ended_at"), json.at("error")};
  for (const Json& figure : json.at("figures")) {
    record.figures.push_back({figure.at(0), figure.at(1), figure.at(2)});
  }
  return record;
} catch (const Json::exception&) {
  return std::nullopt;
}

void writeRecord(const fs::path& caseFolder, const CaseRecord& record) {
  Json json{{"sweep", record.sweep},
            {"set", record.assignments},
            {"ended_at", record.endedAt},
            {"error", record.error},
            {"figures", Json::array()}};
  for (const Figure& figure : record.figures) {
    json["figures"].push_back(Json::array({figure.name, figure.value, figure.unit}));
  }
  writeAtomically(caseFolder / "case.json", json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

std::vector<Figure> figuresIn(const fs::path& caseFolder) {
  const Json summary = Json::parse(std::ifstream{caseFolder / "summary.json"}, nullptr, false);
  if (!summary.contains("units")) {
    throw std::runtime_error{"cannot read " + (caseFolder / "summary.json").string()};
  }
  std::vector<Figure> figures;
  addStatistics(caseFolder / "series.csv", summary["units"], figures);
  for (const auto& [name, value] : summary.items()) {
    if (value.is_number()) {
      figures.push_back({name, value, name == "time" || name == "wall_seconds" ? "s" : ""});
    }
  }
  // What the scene measures comes before what the run cost.
  std::ranges::stable_partition(figures, [](const Figure& figure) {
    return figure.name != "steps" && figure.name != "time" && figure.name != "wall_seconds";
  });
  return figures;
}

}  // namespace fluxarium::sweep
