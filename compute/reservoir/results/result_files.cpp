#include "compute/reservoir/results/result_files.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "compute/reservoir/deck/ecl_file.h"
#include "compute/reservoir/results/earlier_summary.h"
#include "compute/reservoir/results/ecl_headers.h"
#include "compute/reservoir/results/grid_files.h"
#include "compute/reservoir/results/vectors.h"

namespace fluxarium::reservoir {
namespace {

namespace fs = std::filesystem;

/// That of the period in which `time` lies, or which it ends, from 1; 0 for the start.
int reportNumberAt(const Case& deck, double time) {
  const auto period = std::ranges::lower_bound(deck.schedule, time, {}, &Period::end);
  return time > 0 ? static_cast<int>(period - deck.schedule.begin()) + 1 : 0;
}

void writeSpecification(const fs::path& path, const Case& deck, const std::vector<SummaryVector>& vectors) {
  const std::string noWell = ":+:+:+:+";
  std::vector<std::string> keywords{"TIME", "YEARS"};
  std::vector<std::string> units{"DAYS", "YEARS"};
  std::vector<std::string> wells(keywords.size(), noWell);
  std::vector<int> numbers(keywords.size());
  for (const SummaryVector& vector : vectors) {
    keywords.push_back(vector.keyword);
    units.emplace_back(vector.unit.mnemonic);
    wells.push_back(vector.well.empty() ? noWell : vector.well);
    numbers.push_back(vector.place + 1);
  }
  const bool hasLongNames = std::ranges::any_of(wells, [](const std::string& name) { return name.size() > 8; });
  const Date start = dateOf(deck, 0);
  const glm::ivec3 size = deck.grid.size;

  EclFile file{path};
  file.add<int>("INTEHEAD", {unitCodeOf(deck), kProgramCode});
  file.add("RESTART", std::vector<std::string>(9));
  file.add<int>("DIMENS", {static_cast<int>(keywords.size()), size.x, size.y, size.z, 0, 0});
  file.add("KEYWORDS", keywords);
  file.add(hasLongNames ? "NAMES" : "WGNAMES", wells);
  file.add("NUMS", numbers);
  file.add("UNITS", units);
  file.add<int>("STARTDAT", {static_cast<int>(unsigned{start.day.day()}), static_cast<int>(unsigned{start.day.month()}),
                             int{start.day.year()}, start.hour, start.minute, start.microsecond});
  file.commit();
}

void addRows(EclFile& file, const std::vector<SummaryRow>& rows, std::size_t vectors) {
  constexpr double kYear = 365.25 * kDay;
  int number = 0;
  for (const SummaryRow& row : rows) {
    std::vector<float> values(2 + vectors);
    values[0] = static_cast<float>(row.time / kDay);
    values[1] = static_cast<float>(row.time / kYear);
    std::ranges::copy(row.values, values.begin() + 2);
    file.add<int>("SEQHDR", {number + 1});
    file.add<int>("MINISTEP", {number++});
    file.add("PARAMS", values);
  }
}

struct CellArray {
  const char* name = nullptr;
  bool isWanted = true;
  double unit = 1;
  double (*read)(const CellReport&) = nullptr;
  std::vector<float> values;
};

std::vector<CellArray> fetchSolution(const Case& deck, const Snapshot& snapshot) {
  const DeckUnits units = unitsOf(deck.units);
  const Phases& phases = deck.fluids.phases;
  std::vector<CellArray> arrays{
      {"PRESSURE", true, units.pressure.inSi, [](const CellReport& cell) { return cell.pressure; }},
      {"RS", phases.dissolvedGas, units.gasOilRatio.inSi, [](const CellReport& cell) { return cell.rs; }},
      {"RV", phases.vaporisedOil, units.oilGasRatio.inSi, [](const CellReport& cell) { return cell.rv; }},
      {"SGAS", phases.has[kGas], 1, [](const CellReport& cell) { return cell.saturation[kGas]; }},
      {"SWAT", phases.has[kWater], 1, [](const CellReport& cell) { return cell.saturation[kWater]; }}};
  std::erase_if(arrays, [](const CellArray& array) { return !array.isWanted; });
  forEachBatch(snapshot.cells, deck.grid.cellCount(), [&](int /*first*/, const std::vector<CellReport>& cells) {
    for (CellArray& array : arrays) {
      for (const CellReport& cell : cells) {
        array.values.push_back(static_cast<float>(array.read(cell) / array.unit));
      }
    }
  });
  return arrays;
}

void addSolution(EclFile& file, const Case& deck, const Snapshot& snapshot, const std::vector<CellArray>& arrays) {
  const double time = snapshot.field->time;
  const int report = reportNumberAt(deck, time);
  file.add<int>("SEQNUM", {report});
  addHeaders(file, deck, report, time, snapshot.conditions->wells);
  file.addMark("STARTSOL");
  for (const CellArray& array : arrays) {
    file.add(array.name, array.values);
  }
  file.addMark("ENDSOL");
}

}  // namespace

class ResultFiles::Parts {
public:
  Parts(const fs::path& folder, std::shared_ptr<const Case> deck, const Snapshot& start)
      : stem_{folder / deck->name}, deck_{std::move(deck)}, vectors_{deck_, *start.conditions} {
    for (const char* extension : {".EGRID", ".INIT", ".SMSPEC", ".UNSMRY", ".UNRST"}) {
      requireWritable(stem_ + extension);
    }
    attempt([&] { writeEgrid(stem_ + ".EGRID", *deck_); });
    attempt([&] { writeInit(stem_ + ".INIT", *deck_); });
    attempt([&] { restart_ = std::make_unique<EclFile>(stem_ + ".UNRST"); });
    firstRow_ = {start.field->time, vectors_.row(start)};
    if (auto earlier = readEarlierSummary(stem_, *deck_, vectors_.vectors(), firstRow_)) {
      rows_ = std::move(*earlier);
      goOnWithRestart(start);
    } else {
      addRestart(start);
    }
  }

  void addReport(int period, const Snapshot& snapshot) {
    addRow(snapshot);
    if (deck_->schedule[period].writesRestart) {
      addRestart(snapshot);
    }
  }

  void finish(const Snapshot& last) {
    addRow(last);
    addRestart(last);
    commit();
    if (!failures_.empty()) {
      throw std::runtime_error(failures_);
    }
  }

  void commit() {
    if (std::exchange(isCommitted_, true)) {
      return;
    }
    attempt([&] {
      if (rows_.empty()) {
        rows_.push_back(firstRow_);  // Readers refuse a summary with no rows.
      }
      // The rows mean nothing under another run's specification, so they are put in place last.
      EclFile rows{stem_ + ".UNSMRY"};
      addRows(rows, rows_, vectors_.vectors().size());
      writeSpecification(stem_ + ".SMSPEC", *deck_, vectors_.vectors());
      rows.commit();
    });
    if (const std::unique_ptr<EclFile> restart = std::move(restart_)) {
      attempt([&] { restart->commit(); });
    }
  }

private:
  bool attempt(const std::function<void()>& write) {
    try {
      write();
      return true;
    } catch (const std::exception& error) {
      failures_ += failures_.empty() ? "" : "; ";
      failures_ += error.what();
      return false;
    }
  }

  /// The last record of the earlier file is of `start`, and may be there only because the run stopped.
  void goOnWithRestart(const Snapshot& start) {
    const bool isThere = restart_ && fs::exists(stem_ + ".UNRST");
    if (isThere && !attempt([&] { restart_->addFile(stem_ + ".UNRST", "SEQNUM  "); })) {
      restart_.reset();
    }
    const auto period = std::ranges::find(deck_->schedule, start.field->time, &Period::end);
    if (!isThere || (period != deck_->schedule.end() && period->writesRestart)) {
      addRestart(start);
    }
  }

  void addRow(const Snapshot& snapshot) {
    if (snapshot.field->time > (rows_.empty() ? 0 : rows_.back().time)) {
      vectors_.addWells(*snapshot.conditions);
      rows_.push_back({snapshot.field->time, vectors_.row(snapshot)});
    }
  }

  void addRestart(const Snapshot& snapshot) {
    if (!restart_ || snapshot.field->time <= restartTime_) {
      return;
    }
    const std::vector<CellArray> arrays = fetchSolution(*deck_, snapshot);
    if (!attempt([&] { addSolution(*restart_, *deck_, snapshot, arrays); })) {
      restart_.reset();
    }
    restartTime_ = snapshot.field->time;
  }

  std::string stem_;
  std::shared_ptr<const Case> deck_;
  SummaryVectors vectors_;
  SummaryRow firstRow_;
  std::vector<SummaryRow> rows_;
  std::unique_ptr<EclFile> restart_;  ///< Null once it is lost or in place.
  double restartTime_ = -1;
  std::string failures_;
  bool isCommitted_ = false;
};

ResultFiles::ResultFiles(const fs::path& folder, std::shared_ptr<const Case> deck, const Snapshot& start)
    : parts_{std::make_unique<Parts>(folder, std::move(deck), start)} {}

ResultFiles::~ResultFiles() {
  parts_->commit();
}

void ResultFiles::addReport(int period, const Snapshot& snapshot) {
  parts_->addReport(period, snapshot);
}

void ResultFiles::finish(const Snapshot& last) {
  parts_->finish(last);
}

}  // namespace fluxarium::reservoir
