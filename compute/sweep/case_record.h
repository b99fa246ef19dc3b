#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace fluxarium::sweep {

struct Figure {
  std::string name;
  double value = 0;
  std::string unit;
};

/// How a case ended. It is the case's case.json, which is written last.
struct CaseRecord {
  std::string sweep;  ///< The fingerprint of the one that it belongs to.
  std::vector<std::string> assignments;
  double endedAt = 0;  ///< Seconds since 1970.
  std::string error;   ///< Empty if it is done.
  std::vector<Figure> figures;
};

/// Empty if there is none that can be read.
std::optional<CaseRecord> readRecord(const std::filesystem::path& caseFolder);
void writeRecord(const std::filesystem::path& caseFolder, const CaseRecord& record);

/// The numbers of the summary.json that a run has left, and the statistics of each column of its series.csv. Throws
/// std::runtime_error.
std::vector<Figure> figuresIn(const std::filesystem::path& caseFolder);

}  // namespace fluxarium::sweep
