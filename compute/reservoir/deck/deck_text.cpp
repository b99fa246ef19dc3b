#include "compute/reservoir/deck/deck_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "compute/device/executor.h"
#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/progress.h"
#include "compute/scene/strings.h"

namespace fluxarium::reservoir {
namespace {

constexpr FileRole kDeckRole{.noun = "deck", .form = "ECLIPSE keywords in plain text", .megabytes = 4000};
constexpr std::string_view kSeparators = " \t\r\v\f,";
constexpr std::size_t kMostDepth = 100;
constexpr std::size_t kMostInclusions = 100'000;
constexpr double kBytesPerValue = 32;

bool isQuote(char c) {
  return c == '\'' || c == '"';
}

std::string_view withoutComment(std::string_view line) {
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (quote != 0) {
      quote = line[i] == quote ? '\0' : quote;
    } else if (isQuote(line[i])) {
      quote = line[i];
    } else if (line[i] == '-' && line.substr(i).starts_with("--")) {
      return line.substr(0, i);
    }
  }
  return line;
}

std::string_view withoutIndent(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(kSeparators), line.size()));
}

/// In lower case.
std::string firstWord(std::string_view line) {
  return lowerCase(std::string{line.substr(0, line.find_first_of(kSeparators))});
}

/// How many values the likes of "100*0.2" stand for.
double repeatsIn(std::string_view line) {
  line = line.substr(0, line.find('/'));
  double sum = 0;
  for (std::size_t star = line.find('*'); star != std::string_view::npos; star = line.find('*', star + 1)) {
    double count = 0;
    std::from_chars(line.data() + (line.find_last_of(kSeparators, star) + 1), line.data() + star, count);
    sum += count > 0 ? count : 0;
  }
  return sum;
}

/// The lines of one file.
struct Lines {
  std::string_view rest;
  std::string file;
  std::size_t number = 0;

  /// Without comment and indent.
  std::string_view next() {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    const std::string_view line = rest.substr(0, end);
    rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    ++number;
    return withoutIndent(withoutComment(line));
  }

  std::string where() const { return fmt::format("{}:{}", file, number); }

  /// The words up to the next slash. `context` begins any message.
  std::vector<std::string> record(const std::string& context) {
    std::vector<std::string> words;
    while (!rest.empty()) {
      for (std::string_view line = next(); !line.empty(); line = withoutIndent(line)) {
        if (line.front() == '/') {
          return words;
        }
        const std::size_t quoted = isQuote(line.front()) ? 1 : 0;
        const std::size_t end = quoted != 0 ? line.find(line.front(), 1) : line.find_first_of("/ \t\r\v\f,");
        if (quoted != 0 && end == std::string_view::npos) {
          throw InputError(context + ": a quotation mark is not closed");
        }
        words.emplace_back(line.substr(quoted, end - quoted));
        line.remove_prefix(std::min(end + quoted, line.size()));
      }
    }
    throw InputError(context + ": the file ends before the closing slash");
  }
};

}  // namespace

class DeckText::Joiner {
public:
  Joiner(DeckText& deck, std::filesystem::path folder) : deck_{deck}, folder_{std::move(folder)} {}

  void add(std::string_view text, const std::string& file) {
    Lines lines{.rest = withoutByteOrderMark(text), .file = file};
    resume(lines);
    while (!lines.rest.empty() && !ended_) {
      if (constexpr std::size_t kBetweenReports = 4096; lines.number % kBetweenReports == 0) {
        reportProgress("Reading " + std::filesystem::path{file}.filename().string(),
                       1 - static_cast<double>(lines.rest.size()) / static_cast<double>(text.size()));
      }
      const std::string_view line = lines.next();
      const bool startsWithLetter = !line.empty() && line.front() >= 'A';
      if (startsWithLetter && obey(line, lines)) {
        resume(lines);
      } else {
        checkRepeats(line, lines);
        append(line);
      }
    }
  }

private:
  void append(std::string_view line) {
    deck_.text_.append(line).push_back('\n');
    ++lineCount_;
  }

  void resume(const Lines& lines) { deck_.stretches_.push_back({lineCount_ + 1, lines.number + 1, lines.file}); }

  void checkRepeats(std::string_view line, const Lines& lines) {
    repeats_ += repeatsIn(line);
    if (repeats_ * kBytesPerValue > freeBytes_) {
      throw InputError(fmt::format("{}: the repeat counts up to here stand for {:.0f} values, too many for the memory",
                                   lines.where(), repeats_));
    }
  }

  /// Whether the line is one of the keywords that are dealt with here.
  bool obey(std::string_view line, Lines& lines) {
    const std::string word = firstWord(line);
    if (word == "include") {
      include(lines);
    } else if (word == "paths") {
      readPaths(lines);
    } else if (word == "title") {
      deck_.title_ = trimmed(lines.next());
    } else if (word == "skip" || word == "skip100") {
      skip(lines);
    } else if (word == "endinc") {
      lines.rest = {};
    } else if (word == "end" && trimmed(line).size() == word.size()) {
      ended_ = true;
    } else if (word == "pyinput") {
      throw InputError(lines.where() + ": PYINPUT is not supported: a deck may not run code");
    } else if (word == "udt") {
      throw InputError(lines.where() + ": UDT is not supported: there are no user-defined quantities");
    } else if (word == "import") {
      throw InputError(lines.where() + ": IMPORT is not supported: give the arrays as text");
    } else {
      return word == "skip300" || word == "endskip";
    }
    return true;
  }

  static void skip(Lines& lines) {
    const std::string where = lines.where();
    while (!lines.rest.empty()) {
      if (firstWord(lines.next()) == "endskip") {
        return;
      }
    }
    throw InputError(where + ": SKIP: the file ends before ENDSKIP");
  }

  void readPaths(Lines& lines) {
    const std::string context = lines.where() + ": PATHS";
    for (auto words = lines.record(context); !words.empty(); words = lines.record(context)) {
      if (words.size() != 2) {
        throw InputError(context + ": expected a name and a folder in quotes");
      }
      aliases_[words[0]] = words[1];
    }
  }

  std::filesystem::path resolve(std::string path, const std::string& context) const {
    std::replace(path.begin(), path.end(), '\\', '/');
    if (const std::size_t dollar = path.find('$'); dollar != std::string::npos) {
      const std::string alias = path.substr(dollar + 1, path.find_first_of("/.", dollar) - dollar - 1);
      const auto found = aliases_.find(alias);
      if (found == aliases_.end()) {
        throw InputError(fmt::format("{}: PATHS does not define ${}", context, alias));
      }
      path.replace(dollar, alias.size() + 1, found->second);
      std::replace(path.begin(), path.end(), '\\', '/');
    }
    return folder_ / path;
  }

  void include(Lines& lines) {
    const std::string context = lines.where() + ": INCLUDE";
    const std::vector<std::string> words = lines.record(context);
    if (words.size() != 1) {
      throw InputError(context + ": expected one file name in quotes");
    }
    const std::filesystem::path path = resolve(words[0], context);
    std::string text;
    try {
      text = readFile(path);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", context, error.what()));
    }
    std::error_code ignored;
    const std::filesystem::path canonical = std::filesystem::weakly_canonical(path, ignored);
    if (std::find(open_.begin(), open_.end(), canonical) != open_.end()) {
      throw InputError(fmt::format("{}: {} includes itself", context, path.string()));
    }
    if (open_.size() == kMostDepth || ++inclusions_ > kMostInclusions ||
        4.0 * static_cast<double>(deck_.text_.size() + text.size()) > freeBytes_) {
      throw InputError(context + ": the included files are too many, too large or too deeply nested");
    }
    if (std::find(deck_.included_.begin(), deck_.included_.end(), canonical) == deck_.included_.end()) {
      deck_.included_.push_back(canonical);
    }
    open_.push_back(canonical);
    add(text, path.string());
    open_.pop_back();
  }

  DeckText& deck_;
  std::filesystem::path folder_;
  std::map<std::string, std::string> aliases_;
  std::vector<std::filesystem::path> open_;
  std::size_t lineCount_ = 0;
  std::size_t inclusions_ = 0;
  double repeats_ = 0;
  double freeBytes_ = static_cast<double>(freeHostBytes());
  bool ended_ = false;
};

DeckText::DeckText(std::string_view text, std::string name, std::filesystem::path folder) : name_{std::move(name)} {
  Joiner{*this, std::move(folder)}.add(text, name_);
}

std::string DeckText::readFile(const std::filesystem::path& path) {
  return readText(path, kDeckRole);
}

std::size_t DeckText::firstLineOf(std::string_view word) const {
  const std::string wanted = lowerCase(std::string{word});
  for (Lines lines{.rest = text_}; !lines.rest.empty();) {
    if (firstWord(lines.next()) == wanted) {
      return lines.number;
    }
  }
  return 0;
}

std::string DeckText::where(std::size_t line) const {
  const auto after = std::partition_point(stretches_.begin(), stretches_.end(),
                                          [&](const Stretch& stretch) { return stretch.line <= line; });
  if (after == stretches_.begin()) {
    return name_;
  }
  const Stretch& stretch = *std::prev(after);
  return fmt::format("{}:{}", stretch.file, stretch.fileLine + line - stretch.line);
}

}  // namespace fluxarium::reservoir
