#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compute/run/picture_settings.h"

namespace fluxarium {

struct Frame;

/// The text chunks, by keyword, with which a PNG of `frame` carries its scene. That scene names its files by absolute
/// paths, and opens on `camera` if there is one. Throws InputError for a path that TOML cannot hold.
std::vector<std::pair<std::string, std::string>> pictureTexts(const Scene& scene, const Frame& frame,
                                                              std::optional<Viewpoint> camera);

bool namesPng(const std::filesystem::path& path);

/// The scene that a PNG carries. It has no folder. Throws InputError if there is none, or the file is not whole.
Document documentInPng(const std::filesystem::path& path);

}  // namespace fluxarium
