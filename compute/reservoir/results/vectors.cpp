#include "compute/reservoir/results/vectors.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "compute/reservoir/results/ecl_headers.h"
#include "compute/reservoir/results/history.h"
#include "compute/reservoir/results/mnemonics.h"

namespace fluxarium::reservoir {
namespace {

using Scope = Mnemonic::Scope;

constexpr std::array kFieldKeywords{"FOPR", "FWPR", "FGPR", "FWIR", "FGIR", "FOPT", "FWPT", "FGPT",
                                    "FWIT", "FGIT", "FPR",  "FGOR", "FWCT", "FOIP", "FWIP", "FGIP"};
constexpr std::array kWellKeywords{"WBHP", "WOPR", "WWPR", "WGPR", "WWIR", "WGIR", "WGOR",
                                   "WWCT", "WOPT", "WWPT", "WGPT", "WWIT", "WGIT"};

std::string indexText(const Grid& grid, int place, std::string_view separator) {
  const glm::ivec3 index = grid.indexOfPlace(place) + 1;
  return fmt::format("{1}{0}{2}{0}{3}", separator, index.x, index.y, index.z);
}

std::string nameOf(const Grid& grid, const std::string& keyword, const std::string& well, int place) {
  if (place >= 0) {
    return keyword + ':' + indexText(grid, place, ",");
  }
  return well.empty() ? keyword : keyword + ':' + well;
}

/// Null unless the request names what its keyword needs.
const Mnemonic* meaningOf(const Case& deck, const SummaryRequest& request) {
  const Mnemonic* mnemonic = findMnemonic(request.keyword);
  if (mnemonic != nullptr && mnemonic->scope == Scope::Block) {
    const std::vector<int>& cells = deck.grid.cellOfPlace;
    return request.place >= 0 && request.place < std::ssize(cells) && cells[request.place] >= 0 ? mnemonic : nullptr;
  }
  return request.keyword.starts_with('W') == request.well.empty() ? nullptr : mnemonic;
}

SummaryVector vectorOf(const Case& deck, const SummaryRequest& request) {
  const Mnemonic* mnemonic = findMnemonic(request.keyword);
  return {.mnemonic = mnemonic,
          .keyword = request.keyword,
          .well = request.well,
          .place = mnemonic->scope == Scope::Block ? request.place : -1,
          .unit = mnemonic->unit == nullptr ? DeckUnit{} : unitsOf(deck.units).*mnemonic->unit};
}

bool isPlottedAtFirst(const Case& deck, const std::string& keyword) {
  const PerPhase<bool>& has = deck.fluids.phases.has;
  return keyword == "FPR" || ((keyword == "FOPR" || keyword == "FOPT") && has[kOil]) ||
         (keyword == "FWPR" && has[kWater]) || (keyword == "FGPR" && has[kGas]);
}

/// Finds each vector's subject in a snapshot, and fetches nothing twice.
class Subjects {
public:
  Subjects(const Case& deck, const Snapshot& snapshot) : deck_{&deck}, snapshot_{&snapshot} {
    const std::vector<Well>& wells = snapshot.conditions->wells;
    for (std::size_t index = 0; index < std::min(wells.size(), snapshot.field->wells.size()); ++index) {
      wells_.emplace(wells[index].name, index);
    }
  }

  Subject of(const SummaryVector& vector) {
    Subject subject{.flows = &snapshot_->field->flows, .field = snapshot_->field};
    std::size_t well = std::numeric_limits<std::size_t>::max();
    if (!vector.well.empty()) {
      const auto found = wells_.find(vector.well);
      well = found == wells_.end() ? well : found->second;
      subject.well = found == wells_.end() ? &absent_ : &snapshot_->field->wells[well];
      subject.flows = &subject.well->flows;
    }
    if (isHistory(*vector.mnemonic, vector.keyword)) {
      subject.flows = vector.well.empty() ? &history().field : &historyOf(well);
    } else if (vector.mnemonic->scope == Scope::Block) {
      subject.cell = &cellAt(vector.place);
    } else if (vector.mnemonic->scope == Scope::Calendar) {
      subject.date = dateOf(*deck_, snapshot_->field->time).day;
    }
    return subject;
  }

private:
  const History& history() {
    if (!history_) {
      history_ = historyUntil(*deck_, snapshot_->field->time);
    }
    return *history_;
  }

  const Flows& historyOf(std::size_t well) {
    return well < history().wells.size() ? history().wells[well] : absent_.flows;
  }

  const CellReport& cellAt(int place) {
    const auto [entry, isNew] = cells_.try_emplace(place);
    if (isNew) {
      entry->second = snapshot_->cells(deck_->grid.cellOfPlace[place], 1).front();
    }
    return entry->second;
  }

  const Case* deck_;
  const Snapshot* snapshot_;
  std::map<std::string_view, std::size_t> wells_;
  std::map<int, CellReport> cells_;
  std::optional<History> history_;
  WellReport absent_;
};

}  // namespace

SummaryVectors::SummaryVectors(std::shared_ptr<const Case> deck, const Conditions& conditions)
    : deck_{std::move(deck)} {
  for (const char* keyword : kFieldKeywords) {
    vectors_.push_back(vectorOf(*deck_, {.keyword = keyword}));
  }
  addWells(conditions);

  std::set<std::string> names;
  const auto isNew = [&](const auto& vector) {
    return names.insert(nameOf(deck_->grid, vector.keyword, vector.well, vector.place)).second;
  };
  std::ranges::for_each(vectors_, isNew);
  for (const SummaryRequest& request : deck_->summary) {
    if (meaningOf(*deck_, request) != nullptr && isNew(request)) {
      vectors_.push_back(vectorOf(*deck_, request));
    }
  }
}

bool SummaryVectors::addWells(const Conditions& conditions) {
  std::set<std::string> known;
  for (const SummaryVector& vector : vectors_) {
    if (vector.keyword == kWellKeywords.front()) {
      known.insert(vector.well);
    }
  }
  const std::size_t before = vectors_.size();
  for (const Well& well : conditions.wells) {
    if (known.insert(well.name).second) {
      for (const char* keyword : kWellKeywords) {
        vectors_.push_back(vectorOf(*deck_, {.keyword = keyword, .well = well.name}));
      }
    }
  }
  return vectors_.size() > before;
}

std::vector<Column> SummaryVectors::columns() const {
  std::vector<Column> columns;
  for (const SummaryVector& vector : vectors_) {
    std::string group = vector.well.empty() ? "Field" : vector.well;
    if (vector.place >= 0) {
      group = "Cell " + indexText(deck_->grid, vector.place, ", ");
    }
    columns.push_back({.name = nameOf(deck_->grid, vector.keyword, vector.well, vector.place),
                       .quantity = fmt::format("{}{}", vector.mnemonic->quantity,
                                               isHistory(*vector.mnemonic, vector.keyword) ? ", observed" : ""),
                       .unit = std::string{vector.unit.label},
                       .group = std::move(group),
                       .isSi = false,
                       .plotted = isPlottedAtFirst(*deck_, vector.keyword)});
  }
  return columns;
}

std::vector<float> SummaryVectors::row(const Snapshot& snapshot) const {
  constexpr double kMost = std::numeric_limits<float>::max();  // A ratio to a trace of oil can exceed it.
  Subjects subjects{*deck_, snapshot};
  std::vector<float> values;
  values.reserve(vectors_.size());
  for (const SummaryVector& vector : vectors_) {
    const double value = vector.mnemonic->read(subjects.of(vector)) / vector.unit.inSi;
    values.push_back(static_cast<float>(std::min(value, kMost)));
  }
  return values;
}

std::string missingVectorsWarning(const Case& deck) {
  std::set<std::string> missing;
  for (const SummaryRequest& request : deck.summary) {
    if (meaningOf(deck, request) != nullptr || request.keyword == "TIME" || request.keyword == "YEARS") {
      continue;
    }
    const bool lacksCell = request.place >= 0 && findMnemonic(request.keyword) != nullptr;
    missing.insert(lacksCell ? nameOf(deck.grid, request.keyword, {}, request.place) + " (an inactive cell)"
                             : request.keyword);
  }
  std::string warning;
  for (const std::string& name : missing) {
    warning += (warning.empty() ? "the SUMMARY section asks for vectors that are not written: " : ", ") + name;
  }
  return warning;
}

}  // namespace fluxarium::reservoir
