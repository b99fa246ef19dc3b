#include "compute/reservoir/results/earlier_summary.h"

#include <algorithm>
#include <map>

#include "compute/reservoir/deck/ecl_file.h"

namespace fluxarium::reservoir {
namespace {

float daysOf(double time) {
  return static_cast<float>(time / kDay);
}

/// For each vector, its place in a row of the summary that `path` specifies.
std::vector<std::optional<std::size_t>> placesIn(const std::string& path, const std::vector<SummaryVector>& vectors) {
  const auto keywords = readEclArrays<std::string>(path, "KEYWORDS").at(0);
  const auto longNames = readEclArrays<std::string>(path, "NAMES");
  const auto wells = (longNames.empty() ? readEclArrays<std::string>(path, "WGNAMES") : longNames).at(0);
  const auto numbers = readEclArrays<int>(path, "NUMS").at(0);
  std::map<std::tuple<std::string, std::string, int>, std::size_t> known;
  for (std::size_t index = 0; index < keywords.size(); ++index) {
    known[{keywords[index], wells.at(index).starts_with(":+") ? "" : wells[index], numbers.at(index) - 1}] = index;
  }
  std::vector<std::optional<std::size_t>> places(vectors.size());
  std::ranges::transform(vectors, places.begin(), [&](const SummaryVector& vector) {
    const auto found = known.find({vector.keyword, vector.well, vector.place});
    return found == known.end() ? std::nullopt : std::optional{found->second};
  });
  return places;
}

std::optional<std::vector<SummaryRow>> read(const std::string& stem, const Case& deck,
                                            const std::vector<SummaryVector>& vectors, const SummaryRow& present) {
  const auto places = placesIn(stem + ".SMSPEC", vectors);
  std::vector<SummaryRow> rows;
  std::vector<float> values(vectors.size());
  float days = -1;
  for (const std::vector<float>& stored : readEclArrays<float>(stem + ".UNSMRY", "PARAMS")) {
    days = stored.at(0);
    std::ranges::transform(places, values.begin(), [&](const auto& place) { return place ? stored.at(*place) : 0; });
    const auto period =
        std::ranges::lower_bound(deck.schedule, days, {}, [](const Period& p) { return daysOf(p.end); });
    if (period != deck.schedule.end() && daysOf(period->end) == days && period->end <= present.time) {
      rows.push_back({period->end, values});
    }
  }
  for (std::size_t index = 0; index < vectors.size(); ++index) {
    if (vectors[index].well.empty() && values[index] != present.values[index]) {
      return std::nullopt;
    }
  }
  return days == daysOf(present.time) ? std::optional{std::move(rows)} : std::nullopt;
}

}  // namespace

std::optional<std::vector<SummaryRow>> readEarlierSummary(const std::string& stem, const Case& deck,
                                                          const std::vector<SummaryVector>& vectors,
                                                          const SummaryRow& present) {
  try {
    return present.time > 0 ? read(stem, deck, vectors, present) : std::nullopt;
  } catch (const std::exception&) {
    return std::nullopt;  // There is none, or it is not ours.
  }
}

}  // namespace fluxarium::reservoir
