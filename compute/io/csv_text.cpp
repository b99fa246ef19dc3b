#include "compute/io/csv_text.h"

#include <algorithm>
#include <charconv>

#include "compute/scene/strings.h"

namespace fluxarium::csv {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// What a spreadsheet writes for a failed formula, such as #DIV/0! or #N/A, is no comment.
bool isComment(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;\""));
  const bool capitals = word.size() > 3 && word.find_first_of("abcdefghijklmnopqrstuvwxyz") == kNowhere;
  const bool failure = word == "#N/A" || word == "#NV" || (capitals && (word.ends_with('!') || word.ends_with('?')));
  return text.starts_with('#') && !failure;
}

}  // namespace

std::vector<Line> linesOf(std::string_view text) {
  text = withoutByteOrderMark(text);
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    if (const std::size_t first = line.find_first_not_of(" \t,;\"");
        first != kNowhere && !isComment(line.substr(first))) {
      lines.push_back({number, line});
    }
  }
  return lines;
}

Fields fieldsOf(std::string_view line, char separator) {
  Fields fields(1);
  bool quoted = false;
  for (std::size_t i = 0; i < line.size() && (quoted || i == 0 || line[i - 1] != ' ' || !isComment(line.substr(i)));
       ++i) {
    const char c = line[i] == '\t' && separator == ' ' ? ' ' : line[i];
    if (quoted && line.substr(i).starts_with("\"\"")) {
      fields.back() += line[i++];
    } else if (c == '"') {
      quoted = !quoted;
    } else if (quoted || c != separator) {
      fields.back() += c;
    } else if (separator != ' ' || !fields.back().empty()) {
      fields.emplace_back();
    }
  }
  for (std::string& field : fields) {
    field = std::string{trimmed(field)};
  }
  while (!fields.empty() && fields.back().empty()) {
    fields.pop_back();
  }
  return fields;
}

std::optional<double> numberIn(std::string_view field) {
  std::string text = plainText(field);
  std::ranges::replace(text, ',', '.');
  const char* begin = text.starts_with('+') && !text.starts_with("+-") ? &text[1] : text.data();
  double value = 0;
  const auto [end, status] = std::from_chars(begin, text.data() + text.size(), value);
  return status == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

}  // namespace fluxarium::csv
