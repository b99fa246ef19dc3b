#pragma once

#include <filesystem>
#include <optional>

#include "compute/io/image.h"

namespace fluxarium {

struct ImageSize {
  int width = 0;
  int height = 0;

  bool operator==(const ImageSize&) const = default;
};

// The readers throw InputError, with the file and the cause.

/// A 16-bit grey PNG.
Image<std::uint16_t> readDepthImage(const std::filesystem::path& path);
/// A JPEG, or a PNG of any kind, whatever the name says. What is transparent shows the `ground`, if one is given.
Image<Rgb> readColorImage(const std::filesystem::path& path, std::optional<Rgb> ground = std::nullopt);
/// A PNG's grey values or palette indices.
Image<std::uint16_t> readLabelImage(const std::filesystem::path& path);

/// From the header alone. Empty unless the file begins as a PNG does.
std::optional<ImageSize> sizeOfPng(const std::filesystem::path& path);
/// Whether the file is there and has its format's closing mark. Nothing is decoded.
bool isWholeImage(const std::filesystem::path& path);

}  // namespace fluxarium
