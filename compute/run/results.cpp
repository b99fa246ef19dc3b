#include "compute/run/results.h"

#include <algorithm>
#include <stdexcept>

#include "compute/io/atomic_file.h"
#include "compute/io/text_fields.h"

namespace fluxarium {

std::vector<double> Result::column(const std::string& heading) const {
  const auto found = std::ranges::find(header, heading);
  if (found == header.end()) {
    throw std::out_of_range{name + " has no column " + heading};
  }
  std::vector<double> values(rows.size());
  std::ranges::transform(rows, values.begin(), [&](const auto& row) { return row[found - header.begin()]; });
  return values;
}

const Result& Results::named(const std::string& name) const {
  return all.at(std::ranges::find(all, name, &Result::name) - all.begin());
}

void writeTable(const std::filesystem::path& path, const Result& result) {
  AtomicFile file{path};
  std::string line;
  for (const std::string& heading : result.header) {
    line += csvHeading(heading) + ',';
  }
  line.back() = '\n';
  file.write(line);
  for (const std::vector<double>& row : result.rows) {
    line.clear();
    for (const double value : row) {
      appendRounded(line, value);
      line += ',';
    }
    line.back() = '\n';
    file.write(line);
  }
  file.commit();
}

std::vector<std::string> writeResults(const std::filesystem::path& folder, const Results& results) {
  std::vector<std::string> names;
  for (const Result& result : results.all) {
    writeTable(folder / names.emplace_back(result.name + ".csv"), result);
    if (!result.extension.empty()) {
      writeAtomically(folder / names.emplace_back(result.name + result.extension), result.text);
    }
  }
  return names;
}

}  // namespace fluxarium
