#pragma once

#include <cstdint>

#include "render/video_writer.h"

namespace fluxarium::render {

/// The names of numbered pictures.
class NumberedPath {
public:
  /// The file's name may hold one %d or %0Nd; without one, _%05d goes before the extension. Throws InputError for any
  /// other use of % there.
  explicit NumberedPath(const std::filesystem::path& pattern);

  std::filesystem::path at(std::int64_t number) const;

private:
  std::filesystem::path folder_;
  std::string before_;
  std::string after_;
  int digits_ = 5;
};

std::unique_ptr<VideoWriter> openPngSequence(const std::filesystem::path& pattern);

}  // namespace fluxarium::render
