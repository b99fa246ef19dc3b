#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Both give what sha256sum prints.
namespace fluxarium {

std::string sha256Of(std::string_view bytes);
/// Of the file's first `bytes`. Empty if so many cannot be read.
std::optional<std::string> sha256OfFile(const std::filesystem::path& path, std::uintmax_t bytes);

}  // namespace fluxarium
