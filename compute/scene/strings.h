#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fluxarium {

std::string_view trimmed(std::string_view text);

/// "a, b or c", where `conjunction` is "or".
std::string listed(const std::vector<std::string>& words, std::string_view conjunction);

/// `text`, cut short if it is too long to quote in a message.
std::string abridged(std::string_view text);

/// The insertions, deletions, substitutions and swaps of neighbours that turn one word into the other, ignoring case.
std::size_t editDistance(std::string_view from, std::string_view to);

}  // namespace fluxarium
