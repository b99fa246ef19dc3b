#include "compute/saved/series_table.h"

#include <algorithm>
#include <map>
#include <utility>

#include "compute/io/series_file.h"
#include "compute/run/solver.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

constexpr std::size_t kLargestBlockBytes = std::size_t{1} << 20U;
constexpr std::size_t kFewestBlocks = 32;  ///< In a table that has filled its budget.

std::size_t bytesOf(const Samples& samples) {
  return samples.times.size() * sizeof(double) + samples.values.size() * sizeof(float);
}

void appendRows(Samples& to, const Samples& from, std::size_t first, std::size_t count) {
  const std::size_t width = from.times.empty() ? 0 : from.values.size() / from.times.size();
  to.times.insert(to.times.end(), from.times.data() + first, from.times.data() + first + count);
  to.values.insert(to.values.end(), from.values.data() + first * width, from.values.data() + (first + count) * width);
}

Samples rowsUntil(const Samples& samples, double time) {
  Samples kept;
  appendRows(kept, samples, 0, std::ranges::upper_bound(samples.times, time) - samples.times.begin());
  return kept;
}

/// `later`, followed by those of `earlier` that it lacks.
std::vector<Column> unionOf(std::vector<Column> later, const std::vector<Column>& earlier) {
  const auto places = placesAmong(later, earlier);
  for (std::size_t index = 0; index < earlier.size(); ++index) {
    if (!places[index]) {
      later.push_back(earlier[index]);
    }
  }
  return later;
}

}  // namespace

std::vector<std::optional<std::size_t>> placesAmong(const std::vector<Column>& before,
                                                    const std::vector<Column>& after) {
  using Identity = std::pair<std::string_view, std::string_view>;
  std::map<Identity, std::size_t> placeOf;
  for (std::size_t index = 0; index < before.size(); ++index) {
    placeOf.emplace(Identity{before[index].name, before[index].quantity}, index);
  }
  std::vector<std::optional<std::size_t>> places(after.size());
  for (std::size_t index = 0; index < after.size(); ++index) {
    if (const auto found = placeOf.find({after[index].name, after[index].quantity}); found != placeOf.end()) {
      places[index] = found->second;
    }
  }
  return places;
}

Samples rearranged(const Samples& samples, const std::vector<Column>& before, const std::vector<Column>& after) {
  if (before == after) {
    return samples;
  }
  const auto places = placesAmong(before, after);
  Samples result{.times = samples.times};
  result.values.reserve(samples.times.size() * after.size());
  for (std::size_t row = 0; row < samples.times.size(); ++row) {
    for (const std::optional<std::size_t>& place : places) {
      result.values.push_back(place ? samples.values[row * before.size() + *place] : 0);
    }
  }
  return result;
}

void SeriesTable::setColumns(const std::vector<Column>& columns) {
  if (columns != columns_) {
    seal();
    columns_ = columns;
  }
}

void SeriesTable::append(const Samples& samples) {
  if (samples.values.size() != samples.times.size() * columns_.size()) {
    return;
  }
  const std::size_t rowBytes = sizeof(double) + columns_.size() * sizeof(float);
  const std::size_t blockRows = std::min(kLargestBlockBytes, budgetBytes_ / kFewestBlocks) / rowBytes + 1;
  for (std::size_t row = 0; row < samples.times.size();) {
    if (newest_.times.size() >= blockRows) {
      seal();
    }
    const std::size_t count = std::min(samples.times.size() - row, blockRows - newest_.times.size());
    appendRows(newest_, samples, row, count);
    row += count;
  }
}

void SeriesTable::seal() {
  if (newest_.times.empty()) {
    return;
  }
  blocks_.push_back(std::make_shared<const Block>(Block{columns_, newest_}));
  blockBytes_ += bytesOf(std::exchange(newest_, {}));
  while (blockBytes_ > budgetBytes_ && thin()) {
  }
}

/// Of the blocks in the older half of the budget, the densest loses every second row.
bool SeriesTable::thin() {
  std::shared_ptr<const Block>* densest = nullptr;
  std::size_t olderBytes = 0;
  for (auto& block : blocks_) {
    olderBytes += bytesOf(block->samples);
    if (olderBytes > blockBytes_ / 2) {
      break;
    }
    if (block->samples.times.size() > 1 && (densest == nullptr || block->halvings < (*densest)->halvings)) {
      densest = &block;
    }
  }
  if (densest == nullptr) {
    return false;
  }
  const Block& old = **densest;
  Block thinned{.columns = old.columns, .halvings = old.halvings + 1};
  for (std::size_t row = 0; row < old.samples.times.size(); row += 2) {
    appendRows(thinned.samples, old.samples, row, 1);
  }
  blockBytes_ -= bytesOf(old.samples) - bytesOf(thinned.samples);
  markThinned(old.samples.times.back());
  *densest = std::make_shared<const Block>(std::move(thinned));
  return true;
}

void SeriesTable::dropAfter(double time) {
  newest_ = rowsUntil(newest_, time);
  while (!blocks_.empty() && blocks_.back()->samples.times.back() > time) {
    const std::shared_ptr<const Block> last = std::move(blocks_.back());
    blocks_.pop_back();
    blockBytes_ -= bytesOf(last->samples);
    if (Samples kept = rowsUntil(last->samples, time); !kept.times.empty()) {
      blockBytes_ += bytesOf(kept);
      blocks_.push_back(std::make_shared<const Block>(Block{last->columns, std::move(kept), last->halvings}));
    }
  }
  if (thinnedUntil_) {
    thinnedUntil_ =
        blocks_.empty() && newest_.times.empty() ? std::nullopt : std::optional{std::min(*thinnedUntil_, time)};
  }
}

void SeriesTable::markThinned(double time) {
  thinnedUntil_ = std::max(thinnedUntil_.value_or(time), time);
}

void SeriesTable::write(const std::filesystem::path& path, const Solver& solver) const {
  const std::vector<Column> columns = allColumns();
  if (columns.empty() || rows() == 0) {
    throw InputError{"this run has no samples yet"};
  }
  SeriesFile file{path, columns, {solver.timeColumn, unitInSi(solver.timeUnit)}};
  visit(columns, [&](const Samples& samples) { file.append(samples); });
  file.commit();
}

std::vector<Column> SeriesTable::allColumns() const {
  std::vector<Column> all = columns_;
  const std::vector<Column>* seen = &columns_;
  for (const auto& block : blocks_) {
    if (block->columns != *std::exchange(seen, &block->columns)) {
      all = unionOf(std::move(all), block->columns);
    }
  }
  return all;
}

std::size_t SeriesTable::rows() const {
  std::size_t count = newest_.times.size();
  for (const auto& block : blocks_) {
    count += block->samples.times.size();
  }
  return count;
}

void SeriesTable::visit(const std::vector<Column>& columns, const std::function<void(const Samples&)>& visitor) const {
  for (const auto& block : blocks_) {
    visitor(rearranged(block->samples, block->columns, columns));
  }
  if (!newest_.times.empty()) {
    visitor(rearranged(newest_, columns_, columns));
  }
}

Samples SeriesTable::samples() const {
  Samples all;
  visit(columns_, [&](const Samples& part) { appendRows(all, part, 0, part.times.size()); });
  return all;
}

}  // namespace fluxarium
