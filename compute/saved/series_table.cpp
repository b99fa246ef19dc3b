#include "compute/saved/series_table.h"

#include <map>

#include "compute/io/series_file.h"
#include "compute/run/solver.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"

namespace fluxarium {

std::vector<std::optional<std::size_t>> placesAmong(const std::vector<Column>& before,
                                                    const std::vector<Column>& after) {
  std::map<std::string_view, std::size_t> byName;
  for (std::size_t index = 0; index < before.size(); ++index) {
    byName.emplace(before[index].name, index);
  }
  std::vector<std::optional<std::size_t>> places(after.size());
  for (std::size_t index = 0; index < after.size(); ++index) {
    const auto found = byName.find(after[index].name);
    if (found != byName.end() && before[found->second].quantity == after[index].quantity) {
      places[index] = found->second;
    }
  }
  return places;
}

void SeriesTable::setColumns(const std::vector<Column>& columns) {
  const auto places = placesAmong(columns_, columns);
  std::vector<float> values;
  values.reserve(samples_.times.size() * columns.size());
  for (std::size_t row = 0; row < samples_.times.size(); ++row) {
    for (const std::optional<std::size_t>& place : places) {
      values.push_back(place ? samples_.values[row * columns_.size() + *place] : 0);
    }
  }
  samples_.values = std::move(values);
  columns_ = columns;
}

void SeriesTable::append(const Samples& samples) {
  overflowed_ = overflowed_ || samples_.values.size() + samples.values.size() > kMostValues;
  if (overflowed_) {
    samples_ = {};
  } else if (!columns_.empty() && samples.values.size() == samples.times.size() * columns_.size()) {
    samples_.times.insert(samples_.times.end(), samples.times.begin(), samples.times.end());
    samples_.values.insert(samples_.values.end(), samples.values.begin(), samples.values.end());
  }
}

void SeriesTable::write(const std::filesystem::path& path, const Solver& solver) const {
  if (overflowed_) {
    throw InputError{
        "this run has more samples than the window keeps; `fluxarium run INPUT --out DIR` writes them all"};
  }
  if (samples_.times.empty()) {
    throw InputError{"this run has no samples yet"};
  }
  SeriesFile file{path, columns_, {solver.timeColumn, unitInSi(solver.timeUnit)}};
  file.append(samples_);
  file.commit();
}

}  // namespace fluxarium
