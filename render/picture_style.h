#pragma once

#include <filesystem>
#include <string>

#include "compute/run/picture_settings.h"
#include "render/canvas.h"

namespace fluxarium::render {

/// How a capture is drawn: what the scene asks for, as far as the file's format and the driver allow.
struct PictureStyle {
  /// `path` is empty for a picture that is not written. `largestSide` is the driver's.
  PictureStyle(const PictureSettings& picture, const Canvas& onCanvas, Theme usual, const std::filesystem::path& path,
               int largestSide);

  Canvas canvas;
  Theme theme;
  int samples = 1;  ///< Each way.
  bool transparent = false;
  std::string note;  ///< What could not be had, or nothing.
};

}  // namespace fluxarium::render
