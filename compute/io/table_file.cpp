#include "compute/io/table_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include "compute/io/csv_text.h"
#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

using namespace csv;

constexpr FileRole kTableFile{.noun = "table", .form = "CSV text; save it as CSV", .megabytes = 256};
constexpr std::size_t kNowhere = std::string_view::npos;

bool isNumber(const std::string& field) {
  return numberIn(field).has_value();
}

bool beginsAsNumber(const std::string& field) {
  constexpr std::string_view kFullWidthForm = "\xEF\xBC";  // How UTF-8 begins the digits of East Asian keyboards.
  const std::size_t digit = field.find_first_of("0123456789");
  return isNumber(field) || field.starts_with(kFullWidthForm) ||
         (digit != kNowhere && digit == field.find_first_not_of("+-.,"));
}

/// Whether the fields are meant as numbers, even if they are mistyped.
bool isRow(const Fields& fields) {
  const auto first = std::ranges::find_if_not(fields, &std::string::empty);
  return first != fields.end() && (isNumber(*first) || std::all_of(first, fields.end(), beginsAsNumber));
}

/// The one that makes numbers of most lines. A comma comes last, since beside any other it is a decimal comma.
char separatorOf(std::span<const Line> lines) {
  char best = ',';
  std::ptrdiff_t most = 0;
  for (const char separator : {';', '\t', ' ', ','}) {
    const auto count = std::ranges::count_if(lines.first(std::min<std::size_t>(lines.size(), 200)), [&](Line line) {
      const Fields fields = fieldsOf(line.text, separator);
      const auto plain = [](const std::string& field) {
        return isNumber(field) && !field.starts_with(',') && !field.ends_with(',');
      };
      return std::ranges::count_if(fields, plain) >= 2;
    });
    if (count > most) {
      best = separator;
      most = count;
    }
  }
  const auto hasSemicolon = [](Line line) { return line.text.find(';') != kNowhere; };
  return most == 0 && hasSemicolon(lines.back()) ? ';' : best;
}

/// Whether "1,234" could as well be a whole number with a thousands separator.
bool mayBeGrouped(std::string_view field) {
  field.remove_prefix(std::min(field.find_first_not_of("+-"), field.size()));
  const std::size_t comma = field.find(',');
  return comma >= 1 && comma <= 3 && field.size() == comma + 4 && field[0] != '0' &&
         field.find_first_of("eE") == kNowhere;
}

std::string valuesIn(std::size_t count) {
  return fmt::format("{} value{}", count, count == 1 ? "" : "s");
}

class TableReader {
public:
  TableReader(std::string name, char separator) : name_{std::move(name)}, separator_{separator} {}

  Table read(std::span<const Line> lines) {
    const auto first = std::ranges::find_if(lines, [&](Line line) { return isRow(fieldsOf(line.text, separator_)); });
    if (first == lines.end()) {
      fail(lines.back(), fmt::format("expected rows of numbers, got \"{}\"", abridged(lines.back().text)));
    }
    measure({first, lines.end()});
    if (first != lines.begin()) {
      requireWords(*std::prev(first));
    }
    for (const Line line : std::span{first, lines.end()}) {
      readRow(line);
    }
    if (doubtful_ && !commaIsDecimal_ && separator_ != ';') {
      fail(*doubtful_, "a comma here may be a decimal comma or a thousands separator; write decimal points only");
    }
    readHeader({lines.begin(), first}, *first);
    return std::move(table_);
  }

private:
  [[noreturn]] void fail(Line line, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}: {}", name_, line.number, cause));
  }

  /// Finds the empty columns on the left, the columns of numbers, and those of notes on the right.
  void measure(std::span<const Line> rows) {
    constexpr std::ptrdiff_t kLeastBeforeNotes = 2;
    std::ptrdiff_t numbers = 0;
    for (const Line row : rows) {
      const Fields fields = fieldsOf(row.text, separator_);
      margin_ = std::min(margin_, std::ranges::find_if_not(fields, &std::string::empty) - fields.begin());
      numbers = std::max(numbers, fields.rend() - std::find_if(fields.rbegin(), fields.rend(), beginsAsNumber));
      widest_ = std::max(widest_, std::ssize(fields));
    }
    lastNumbers_ = numbers - margin_ >= kLeastBeforeNotes ? numbers : widest_;
    table_.columns.resize(cellsOf(rows.front()).size());
  }

  /// Without the margin and the notes.
  Fields cellsOf(Line line) const {
    Fields fields = fieldsOf(line.text, separator_);
    if (std::ssize(fields) > lastNumbers_ && std::ssize(fields) <= widest_) {
      fields.resize(lastNumbers_);
    }
    if (std::ranges::find_if_not(fields, &std::string::empty) - fields.begin() >= margin_) {
      fields.erase(fields.begin(), fields.begin() + margin_);
    }
    return fields;
  }

  /// A first row whose first value is spoilt must not pass for a header.
  void requireWords(Line line) const {
    if (const Fields cells = cellsOf(line);
        cells.size() == table_.columns.size() && std::ranges::any_of(cells, isNumber)) {
      fail(line, fmt::format("column 1: expected a finite number, got \"{}\"; if this line is not a row of the table, "
                             "begin it with #",
                             abridged(cells.front())));
    }
  }

  void readRow(Line line) {
    const Fields cells = cellsOf(line);
    if (cells.size() != table_.columns.size()) {
      fail(line, fmt::format("this row has {}, but the first has {}: \"{}\"{}", valuesIn(cells.size()),
                             table_.columns.size(), abridged(line.text), commaAdvice()));
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::optional<double> value = numberIn(cells[i]);
      if (!value || !std::isfinite(*value)) {
        fail(line, fmt::format("column {}: expected a finite number, got \"{}\"", i + 1, abridged(cells[i])));
      }
      noteDecimalMark(line, cells[i]);
      table_.columns[i].push_back(*value);
    }
  }

  void noteDecimalMark(Line line, std::string_view cell) {
    const std::size_t at = cell.find_first_of(".,");
    if (at == kNowhere) {
      return;
    }
    if (mark_.value_or(cell[at]) != cell[at]) {
      fail(line, fmt::format("\"{}\" has a {}, but numbers before it have a {}; use one decimal mark and no thousands "
                             "separators",
                             cell, cell[at] == ',' ? "comma" : "point", cell[at] == ',' ? "point" : "comma"));
    }
    mark_ = cell[at];
    if (mayBeGrouped(cell)) {
      doubtful_ = doubtful_.value_or(line);
    } else if (mark_ == ',') {
      commaIsDecimal_ = true;
    }
  }

  /// The names are the first line that has a field for each column; units may follow it.
  void readHeader(std::span<const Line> above, Line firstRow) {
    for (std::size_t index = 0; index < above.size(); ++index) {
      if (Fields names = cellsOf(above[index]); names.size() == table_.columns.size()) {
        table_.header = std::move(names);
        if (index + 1 < above.size() && cellsOf(above[index + 1]).size() == table_.columns.size()) {
          table_.units = cellsOf(above[index + 1]);
        }
        return;
      }
    }
    // Only spaces are as much at home within a name as between two.
    if (const std::size_t named = above.empty() ? 0 : cellsOf(above.back()).size(); named > 1 && separator_ != ' ') {
      fail(firstRow, fmt::format("this row has {}, but the header names {} columns{}", valuesIn(table_.columns.size()),
                                 named, commaAdvice()));
    }
  }

  std::string_view commaAdvice() const {
    return separator_ == ',' && mark_ != '.' ? "; with decimal commas, separate the columns by semicolons" : "";
  }

  std::string name_;
  char separator_;
  std::ptrdiff_t margin_ = std::numeric_limits<std::ptrdiff_t>::max();  ///< Fields that are empty in every row.
  std::ptrdiff_t lastNumbers_ = 0;                                      ///< Fields up to the notes.
  std::ptrdiff_t widest_ = 0;
  std::optional<char> mark_;
  std::optional<Line> doubtful_;  ///< The first with a number such as "1,234".
  bool commaIsDecimal_ = false;   ///< A number such as "0,5" has settled that.
  Table table_;
};

}  // namespace

Table readTable(const std::filesystem::path& path) {
  const std::string text = readText(path, kTableFile);
  const std::vector<Line> lines = linesOf(text);
  if (lines.empty()) {
    throw InputError(fmt::format("cannot read {}: it holds no numbers", path.string()));
  }
  return TableReader{path.string(), separatorOf(lines)}.read(lines);
}

}  // namespace fluxarium
