#include "compute/scene/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace fluxarium {
namespace {

char lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

bool sameLetter(char a, char b) {
  return lower(a) == lower(b);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

std::string plainText(std::string_view typeset) {
  constexpr auto kReplacements = std::to_array<std::pair<std::string_view, char>>(
      {{"\u2212", '-'}, {"\u00A0", ' '}, {"\u2009", ' '}, {"\u202F", ' '}, {"\t", ' '}});
  std::string text;
  while (!typeset.empty()) {
    const auto* found = std::ranges::find_if(kReplacements, [&](auto pair) { return typeset.starts_with(pair.first); });
    text += found == kReplacements.end() ? typeset.front() : found->second;
    typeset.remove_prefix(found == kReplacements.end() ? 1 : found->first.size());
  }
  return std::string{trimmed(text)};
}

std::string lowerCase(std::string text) {
  std::ranges::transform(text, text.begin(), lower);
  return text;
}

std::optional<std::vector<std::string_view>> splitBracketed(std::string_view text, char open) {
  constexpr int kDeepest = 32;  // Callers recurse into the elements.
  if (!text.starts_with(open) || !text.ends_with(open == '[' ? ']' : '}')) {
    return std::nullopt;
  }
  text = text.substr(1, text.size() - 2);
  std::vector<std::string_view> elements;
  std::size_t start = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size() && depth >= 0 && depth < kDeepest; ++i) {
    const char c = text[i];
    if (quote == '"' && c == '\\') {
      ++i;
    } else if (quote != 0) {
      quote = c == quote ? '\0' : quote;
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == '[' || c == '{' || c == '(') {
      ++depth;
    } else if (c == ']' || c == '}' || c == ')') {
      --depth;
    } else if (c == ',' && depth == 0) {
      elements.push_back(trimmed(text.substr(start, i - start)));
      start = i + 1;
    }
  }
  if (const std::string_view last = trimmed(text.substr(start)); !last.empty()) {
    elements.push_back(last);
  }
  return depth == 0 && quote == 0 ? std::optional{elements} : std::nullopt;
}

std::string listed(const std::vector<std::string>& words, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) {
      text += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
    }
    text += words[i];
  }
  return text;
}

std::string abridged(std::string_view text) {
  std::size_t end = 60;
  if (text.size() <= end) {
    return std::string{text};
  }
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {  // Inside a UTF-8 sequence.
    --end;
  }
  return fmt::format("{}...", text.substr(0, end));
}

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> twoAbove = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    twoAbove.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (sameLetter(from[i - 1], to[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && sameLetter(from[i - 1], to[j - 2]) && sameLetter(from[i - 2], to[j - 1])) {
        row[j] = std::min(row[j], twoAbove[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace fluxarium
