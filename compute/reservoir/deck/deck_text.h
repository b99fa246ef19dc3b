#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace fluxarium::reservoir {

/// A deck as one text, with its included files in place and without its comments and skipped parts.
///
/// OPM would follow INCLUDE itself, but round a cycle for ever, and without telling which files it read or from where.
class DeckText {
public:
  /// `name` stands for `text` in messages; included files are sought from `folder`. Throws InputError.
  DeckText(std::string_view text, std::string name, std::filesystem::path folder);

  static std::string readFile(const std::filesystem::path& path);

  const std::string& text() const { return text_; }
  const std::string& name() const { return name_; }
  const std::string& title() const { return title_; }
  const std::vector<std::filesystem::path>& includedFiles() const { return included_; }

  /// "FILE:LINE" for a line of the joined text, from 1.
  std::string where(std::size_t line) const;
  /// The first line of the joined text that begins with that word, or zero.
  std::size_t firstLineOf(std::string_view word) const;

private:
  class Joiner;

  /// From `line` of the joined text on, the lines are those of `file` from `fileLine` on.
  struct Stretch {
    std::size_t line = 0;
    std::size_t fileLine = 0;
    std::string file;
  };

  std::string name_;
  std::string text_;
  std::string title_;
  std::vector<std::filesystem::path> included_;
  std::vector<Stretch> stretches_;
};

}  // namespace fluxarium::reservoir
