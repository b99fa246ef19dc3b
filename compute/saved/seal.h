#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// A saved run is HDF5 behind a user block of text, the seal, which gives its format, its length and its SHA-256.
namespace fluxarium {

/// Rises with any change to the layout, or to a solver's state, that an older program would misread.
inline constexpr int kSavedRunFormat = 1;

/// Writes the seal and then `body`, atomically.
void writeSealed(const std::filesystem::path& path, std::string_view body, int format = kSavedRunFormat);

/// The body. Throws InputError unless every byte is as it was written, in a format that this program knows.
std::string readSealed(const std::filesystem::path& path);

}  // namespace fluxarium
