#include "compute/sweep/sweep_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>

#include "compute/io/atomic_file.h"
#include "compute/io/csv_text.h"
#include "compute/io/text_fields.h"
#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/strings.h"
#include "compute/scene/units.h"

namespace fluxarium::sweep {
namespace {

namespace fs = std::filesystem;

constexpr FileRole kTableFile{.noun = "table", .form = "CSV text", .megabytes = 256};
constexpr const char* kUnitsName = "units.csv";

/// In SI units, if it is a quantity.
std::string fieldOf(const std::string& value, const Variation& variation) {
  try {
    if (variation.unit) {
      std::string field;
      appendRounded(field, parseQuantity(value, *variation.unit));
      return field;
    }
  } catch (const InputError&) {
    // Its case has failed, and says why.
  }
  return csvHeading(value);
}

std::string endOfRow(const std::optional<CaseRecord>& record, const std::map<std::string, std::size_t>& places) {
  if (!record) {
    return "pending" + std::string(places.size() + 1, ',');
  }
  std::vector<std::string> fields(places.size());
  for (const Figure& figure : record->figures) {
    std::string& field = fields[places.at(figure.name)];
    field.clear();
    appendRounded(field, figure.value);
  }
  std::string row = record->error.empty() ? "done," : "failed,";
  for (const std::string& field : fields) {
    row += field + ',';
  }
  return row + csvHeading(record->error);
}

struct Header {
  std::size_t line = 0;
  char separator = ',';
  csv::Fields names;
  std::size_t status = 0;  ///< Which column that is.
};

/// The first row that holds one.
std::optional<std::size_t> wordAmongNumbers(const SweepColumn& column) {
  const bool hasNumbers = std::ranges::any_of(column.numbers, [](double number) { return std::isfinite(number); });
  for (std::size_t row = 0; hasNumbers && row < column.texts.size(); ++row) {
    if (!column.texts[row].empty() && !csv::numberIn(column.texts[row])) {
      return row;
    }
  }
  return std::nullopt;
}

std::optional<Header> headerAmong(std::span<const csv::Line> lines) {
  constexpr std::size_t kMostTitles = 10;
  for (std::size_t line = 0; line < std::min(lines.size(), kMostTitles); ++line) {
    for (const char separator : {',', ';', '\t'}) {
      const csv::Fields names = csv::fieldsOf(lines[line].text, separator);
      const auto status = std::ranges::find(names, "status", lowerCase);
      if (status != names.end() && lowerCase(names.front()) == "case") {
        return Header{line, separator, names, static_cast<std::size_t>(status - names.begin())};
      }
    }
  }
  return std::nullopt;
}

std::map<std::string, std::string> unitsBeside(const fs::path& table) {
  std::map<std::string, std::string> units;
  std::ifstream file{table.parent_path() / kUnitsName};
  for (std::string line; std::getline(file, line);) {
    if (const csv::Fields fields = csv::fieldsOf(line, ','); fields.size() == 2) {
      units[fields[0]] = fields[1];
    }
  }
  return units;
}

}  // namespace

void writeSweepTable(const fs::path& folder, const Grid& grid, std::span<const std::optional<CaseRecord>> records) {
  std::string header = "case";
  std::string units = "column,unit\n";
  const auto addColumn = [&](const std::string& name, const std::string& unit) {
    header += ',' + csvHeading(name);
    units += csvHeading(name) + ',' + csvHeading(unit) + '\n';
  };
  for (const Variation& variation : grid.variations) {
    addColumn(variation.key, variation.unit.value_or(""));
  }
  header += ",status";
  std::map<std::string, std::size_t> places;
  for (const std::optional<CaseRecord>& record : records) {
    for (const Figure& figure : record ? std::span{record->figures} : std::span<const Figure>{}) {
      if (places.emplace(figure.name, places.size()).second) {
        addColumn(figure.name, figure.unit);
      }
    }
  }
  writeAtomically(folder / kUnitsName, units);

  AtomicFile file{folder / kTableName};
  file.write(header + ",error\n");
  for (std::size_t index = 0; index < records.size(); ++index) {
    std::string row = fmt::format("{},", index + 1);
    for (std::size_t variation = 0; variation < grid.variations.size(); ++variation) {
      row += fieldOf(grid.valueOf(index, variation), grid.variations[variation]) + ',';
    }
    file.write(row + endOfRow(records[index], places) + '\n');
  }
  file.commit();
}

std::optional<fs::path> sweepTableOf(const fs::path& input) {
  std::error_code ignored;
  if (!input.empty() && fs::exists(input / kManifestName, ignored)) {
    return input / kTableName;
  }
  return lowerCaseExtension(input) == ".csv" && !fs::is_directory(input, ignored) ? std::optional{input} : std::nullopt;
}

SweepTable readSweepTable(const fs::path& path) {
  constexpr std::size_t kMostFields = 50'000'000;
  const std::string text = readText(path, kTableFile);
  const std::vector<csv::Line> lines = csv::linesOf(text);
  const std::optional<Header> header = headerAmong(lines);
  if (!header) {
    throw InputError(
        fmt::format(R"({} is not a sweep's table, which has the columns "case" and "status")", path.string()));
  }
  if (lines.size() * header->names.size() > kMostFields) {
    throw InputError(fmt::format("{} has over {} fields, which is too many to plot", path.string(), kMostFields));
  }
  std::map<std::string, std::string> units = unitsBeside(path);
  std::vector<SweepColumn> columns;
  for (const std::string& name : header->names) {
    columns.push_back({name, units[name]});
  }
  for (const csv::Line line : std::span{lines}.subspan(header->line + 1)) {
    csv::Fields fields = csv::fieldsOf(line.text, header->separator);
    if (fields.size() <= header->status || fields.size() > columns.size()) {
      throw InputError(fmt::format("{}:{}: this row has {} fields, but the header names {}", path.string(), line.number,
                                   fields.size(), columns.size()));
    }
    fields.resize(columns.size());
    for (std::size_t column = 0; column < columns.size(); ++column) {
      columns[column].numbers.push_back(csv::numberIn(fields[column]).value_or(NAN));
      columns[column].texts.push_back(std::move(fields[column]));
    }
  }
  // A key may be a number in one case and a word in the next. Elsewhere a word among numbers would leave a silent gap.
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const bool mayMix = (column > 0 && column <= header->status) || lowerCase(columns[column].name) == "error";
    if (const std::optional<std::size_t> row = mayMix ? std::nullopt : wordAmongNumbers(columns[column])) {
      throw InputError(fmt::format(R"({}:{}: "{}" in the column "{}" is not a number)", path.string(),
                                   lines[header->line + 1 + *row].number, abridged(columns[column].texts[*row]),
                                   columns[column].name));
    }
  }
  const auto status = columns.begin() + static_cast<std::ptrdiff_t>(header->status);
  SweepTable table{{columns.begin(), status}, status->texts, {status + 1, columns.end()}};
  std::erase_if(table.results, [](const SweepColumn& column) {
    return std::ranges::none_of(column.numbers, [](double number) { return std::isfinite(number); });
  });
  return table;
}

}  // namespace fluxarium::sweep
