#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fluxarium {

std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
/// Trims, and replaces the minus sign and the spaces that come with text copied from a typeset page.
std::string plainText(std::string_view typeset);
/// Changes only the letters A to Z, whatever the locale.
std::string lowerCase(std::string text);

/// The trimmed elements of "[a, [b, c]]" or "{a = 1, b = 2}"; nothing unless `open` and its partner enclose `text`.
std::optional<std::vector<std::string_view>> splitBracketed(std::string_view text, char open);

/// "a, b or c", where `conjunction` is "or".
std::string listed(const std::vector<std::string>& words, std::string_view conjunction);

/// `text`, cut short if it is too long to quote in a message.
std::string abridged(std::string_view text);

/// The insertions, deletions, substitutions and swaps of neighbours that turn one word into the other, ignoring case.
std::size_t editDistance(std::string_view from, std::string_view to);

}  // namespace fluxarium
