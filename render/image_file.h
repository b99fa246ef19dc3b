#pragma once

#include <filesystem>

class QImage;

namespace fluxarium::render {

/// Throws InputError unless `path` ends in .png, .jpg or .jpeg and could be written.
void validateImagePath(const std::filesystem::path& path);

/// Replaces the file atomically. Throws std::runtime_error.
void writeImage(const QImage& image, const std::filesystem::path& path);

}  // namespace fluxarium::render
