#include "gui/plots/sample_store.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fluxarium::gui {
namespace {

/// A NaN that no arithmetic gives, unlike that of a run that has blown up.
constexpr std::uint32_t kAbsent = 0x7fc00001;

bool areTheSame(const Column& a, const Column& b) {
  return a.name == b.name && a.quantity == b.quantity && a.unit == b.unit;
}

}  // namespace

std::shared_ptr<const SampleStore> SampleStore::of(const Samples& samples) {
  auto store = std::make_shared<SampleStore>();
  store->setColumns({Column{}});
  store->append(samples);
  return store;
}

std::optional<std::size_t> SampleStore::find(const Column& column) const {
  const auto found = std::ranges::find_if(columns_, [&](const Column& each) { return areTheSame(each, column); });
  return found == columns_.end() ? std::nullopt : std::optional<std::size_t>{found - columns_.begin()};
}

void SampleStore::setColumns(const std::vector<Column>& columns) {
  const bool isFirst = columns_.empty();
  present_.clear();
  for (const Column& column : columns) {
    // Most follow the one that they followed before, which spares thousands of columns a search each.
    std::size_t track = present_.empty() ? 0 : present_.back() + 1;
    if (!isFirst && (track >= columns_.size() || !areTheSame(columns_[track], column))) {
      track = find(column).value_or(columns_.size());
    }
    if (track == columns_.size()) {
      columns_.push_back(column);
      tracks_.emplace_back(xs_.size());
      ends_.push_back(xs_.size());
    }
    present_.push_back(track);
  }
}

void SampleStore::append(const Samples& samples) {
  const std::vector<double>& times = samples.times;
  if (present_.empty() || times.empty() || samples.values.size() != times.size() * present_.size()) {
    return;
  }
  const bool overlaps = !empty() && times.front() < lastX();
  const std::size_t skipped = overlaps ? std::ranges::upper_bound(times, lastX()) - times.begin() : 0;
  if (skipped == times.size()) {
    return;
  }
  for (std::size_t row = skipped; row < times.size(); ++row) {
    xs_.push(times[row]);
  }
  for (std::size_t column = 0; column < present_.size(); ++column) {
    Pyramid& track = tracks_[present_[column]];
    for (std::size_t row = skipped; row < times.size() && ends_[present_[column]] < xs_.size(); ++row) {
      track.push(samples.values[row * present_.size() + column]);
    }
    ends_[present_[column]] = xs_.size();
  }
  for (Pyramid& track : tracks_) {
    while (track.rows().end < xs_.size()) {
      track.push(std::bit_cast<float>(kAbsent));
    }
  }
}

void SampleStore::truncate(double x) {
  std::size_t end = rowAfter(x, rows());
  if (end == first_) {
    xs_ = {};
    first_ = 0;
    end = 0;
  }
  xs_.truncate(end);
  for (std::size_t track = 0; track < tracks_.size(); ++track) {
    tracks_[track].truncate(end);
    ends_[track] = std::min(ends_[track], end);
  }
}

void SampleStore::limit(std::size_t most) {
  if (bytes() > most) {
    first_ = xs_.size() - most / bytesInRow();
    xs_.release(first_);
    for (Pyramid& track : tracks_) {
      track.release(first_);
    }
  }
}

std::size_t SampleStore::rowAfter(double x, Rows among) const {
  while (among.begin < among.end) {
    const std::size_t middle = among.begin + among.size() / 2;
    among = xs_[middle] > x ? Rows{among.begin, middle} : Rows{middle + 1, among.end};
  }
  return among.begin;
}

Rows SampleStore::rowsWithin(Range range, Rows among) const {
  return {rowAfter(std::nextafter(range.min, Range{}.min), among), rowAfter(range.max, among)};
}

bool SampleStore::wasPresent(std::size_t track, std::size_t row) const {
  return row >= tracks_[track].rows().begin && std::bit_cast<std::uint32_t>(tracks_[track][row]) != kAbsent;
}

Rows SampleStore::rowsOf(std::size_t track) const {
  const std::size_t begin = std::max(first_, tracks_[track].rows().begin);
  return {begin, std::max(begin, ends_[track])};
}

}  // namespace fluxarium::gui
