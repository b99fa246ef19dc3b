#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Takes apart text as spreadsheets save it.
namespace fluxarium::csv {

struct Line {
  int number = 0;
  std::string_view text;
};

using Fields = std::vector<std::string>;

/// Without blank lines, rows of empty fields and comments.
std::vector<Line> linesOf(std::string_view text);
/// Splits at `separator` outside quotes; a space stands for any run of blanks. Empty fields at the end are dropped.
Fields fieldsOf(std::string_view line, char separator);
/// With a decimal point or a decimal comma. It may be infinite or NaN.
std::optional<double> numberIn(std::string_view field);

}  // namespace fluxarium::csv
