#include "compute/sweep/sweep_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>

#include "compute/io/atomic_file.h"
#include "compute/scene/input_error.h"
#include "compute/sweep/file_lock.h"
#include "compute/sweep/sweep_table.h"

namespace fluxarium::sweep {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* kLockName = ".lock";

bool isDone(const std::optional<CaseRecord>& record) {
  return record && record->error.empty();
}

}  // namespace

double secondsSince1970() {
  return std::chrono::duration<double>{std::chrono::system_clock::now().time_since_epoch()}.count();
}

SweepFolder::SweepFolder(fs::path folder, Grid grid, const std::vector<std::string>& command, std::string fingerprint)
    : folder_{std::move(folder)}, grid_{std::move(grid)}, fingerprint_{std::move(fingerprint)}, records_(grid_.size) {
  requireWritable(tablePath());
  const FileLock lock{folder_ / kLockName, FileLock::Patience::Waits};
  const fs::path manifest = folder_ / kManifestName;
  if (!fs::exists(manifest)) {
    const Json json{{"format", 1}, {"command", command}, {"fingerprint", fingerprint_}};
    writeAtomically(manifest, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
  } else if (const Json json = Json::parse(std::ifstream{manifest}, nullptr, false);
             !json.contains("fingerprint") || json["fingerprint"] != fingerprint_) {
    throw InputError(
        fmt::format("{} holds another sweep: the scene, its files or the options differ from those in {}; give "
                    "--out another folder, or delete this one",
                    folder_.string(), kManifestName));
  }
}

fs::path SweepFolder::tablePath() const {
  return folder_ / kTableName;
}

fs::path SweepFolder::folderOf(std::size_t index) const {
  return folder_ / fmt::format("case_{:05}", index + 1);
}

const std::optional<CaseRecord>& SweepFolder::recordOf(std::size_t index) {
  std::optional<CaseRecord>& record = records_[index];
  if (!isDone(record)) {
    record = readRecord(folderOf(index));
    if (record && record->sweep != fingerprint_) {
      record.reset();
    }
  }
  return record;
}

const CaseRecord& SweepFolder::record(std::size_t index, std::string error) {
  CaseRecord record{fingerprint_, grid_.assignmentsOf(index), secondsSince1970(), std::move(error)};
  try {
    record.figures = record.error.empty() ? figuresIn(folderOf(index)) : record.figures;
  } catch (const std::runtime_error& cause) {
    record.error = cause.what();
  }
  writeRecord(folderOf(index), record);
  return records_[index].emplace(std::move(record));
}

std::size_t SweepFolder::doneCount() const {
  return std::ranges::count_if(records_, isDone);
}

std::size_t SweepFolder::failedCount() const {
  return std::ranges::count_if(records_, [](const auto& record) { return record && !isDone(record); });
}

void SweepFolder::writeTable() {
  // Under the lock, so that an older table never replaces a newer one.
  const FileLock lock{folder_ / kLockName, FileLock::Patience::Waits};
  for (std::size_t index = 0; index < records_.size(); ++index) {
    recordOf(index);
  }
  writeSweepTable(folder_, grid_, records_);
}

}  // namespace fluxarium::sweep
