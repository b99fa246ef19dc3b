#include "compute/mapping/input/line_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/strings.h"

namespace fluxarium::mapping {
namespace {

constexpr FileRole kList{.noun = "recording's list", .form = "text in UTF-8", .megabytes = 1000};
constexpr std::string_view kSeparators = " \t,;\"[]";
constexpr std::size_t kBytesRemembered = 64;

/// Removes a line and its end from `text`. Empty if there is none, or if more of it may come.
std::optional<std::string_view> takeLine(std::string_view& text, bool isFinal) {
  const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
  const std::string_view ending = text.substr(end, 2);
  if (text.empty() || (!isFinal && (ending.empty() || ending == "\r"))) {
    return {};
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end + (ending == "\r\n" ? 2 : std::min<std::size_t>(ending.size(), 1)));
  return line;
}

std::string_view contentOf(std::string_view line) {
  line = withoutByteOrderMark(line);
  const std::size_t first = line.find_first_not_of(kSeparators);
  if (first == std::string_view::npos || line[first] == '#') {
    return {};
  }
  return trimmed(line.substr(0, std::min(line.find(" # "), line.find("\t#"))));
}

bool isTitle(std::string_view line) {
  const std::string plain = plainText(line);
  std::string_view rest = plain;
  const std::string_view field = takeField(rest);
  return !parseNumber(field) && field.find_first_of("0123456789") > 1;
}

}  // namespace

std::string LineFile::readRest(bool isFinal) {
  // A driver that has finished may move its files away. What they said still holds.
  if (std::error_code ignored; given_ > 0 && !std::filesystem::exists(path_, ignored)) {
    return {};
  }
  if (isFinal && offset_ == 0) {
    return readText(path_, kList);
  }
  std::ifstream file{path_, std::ios::binary};
  file.seekg(static_cast<std::streamoff>(offset_ - lastBytes_.size()));
  std::ostringstream bytes;
  bytes << file.rdbuf();
  const std::string text = std::move(bytes).str();
  if (!text.starts_with(lastBytes_)) {
    offset_ = 0;
    lines_ = 0;
    passed_ = 0;
    lastBytes_.clear();
    return readRest(isFinal);
  }
  if (offset_ == 0 && (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))) {
    return readText(path_, kList);  // For its message about UTF-16.
  }
  // Zeros are room that the writer has yet to fill.
  return text.substr(0, text.find('\0')).substr(lastBytes_.size());
}

std::vector<TextLine> LineFile::takeNew(bool isFinal) {
  const std::string text = readRest(isFinal);
  std::string_view rest = text;
  std::vector<TextLine> lines;
  while (const auto line = takeLine(rest, isFinal)) {
    ++lines_;
    const std::string_view content = contentOf(*line);
    if (content.empty() || (passed_ == 0 && isTitle(content))) {
      continue;
    }
    if (++passed_ > given_) {
      given_ = passed_;
      lines.push_back({lines_, std::string{content}});
    }
  }
  const std::size_t used = text.size() - rest.size();
  const std::size_t kept = std::min(used, kBytesRemembered);
  offset_ += used;
  lastBytes_.append(text, used - kept, kept);
  lastBytes_.erase(0, lastBytes_.size() - std::min(lastBytes_.size(), kBytesRemembered));
  return lines;
}

std::string LineFile::place(std::int64_t line) const {
  return fmt::format("{}:{}", path_.string(), line);
}

std::optional<double> parseNumber(std::string_view field) {
  if (field.starts_with('+')) {
    field.remove_prefix(1);
  }
  double value = 0;
  const auto [end, error] = std::from_chars(field.data(), field.data() + field.size(), value);
  if (error != std::errc{} || end != field.data() + field.size()) {
    return {};
  }
  return value;
}

std::string_view takeField(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSeparators), text.size()));
  const std::string_view field = text.substr(0, text.find_first_of(kSeparators));
  text.remove_prefix(field.size());
  return field;
}

std::vector<double> parseNumbers(std::string_view text) {
  const std::string plain = plainText(text);
  std::string_view rest = plain;
  std::vector<double> numbers;
  for (auto field = takeField(rest); !field.empty() && !field.starts_with('#'); field = takeField(rest)) {
    const auto number = parseNumber(field);
    if (!number) {
      throw InputError(fmt::format("\"{}\" is not a number", abridged(field)));
    }
    numbers.push_back(*number);
  }
  return numbers;
}

std::vector<double> readNumbers(const std::filesystem::path& path) {
  LineFile file{path};
  std::vector<double> numbers;
  for (const TextLine& line : file.takeNew(true)) {
    try {
      const std::vector<double> row = parseNumbers(line.text);
      numbers.insert(numbers.end(), row.begin(), row.end());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", file.place(line.number), error.what()));
    }
  }
  return numbers;
}

}  // namespace fluxarium::mapping
