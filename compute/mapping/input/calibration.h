#pragma once

#include "compute/io/image_file.h"
#include "compute/mapping/input/catalog.h"
#include "compute/mapping/map/image.h"

namespace fluxarium::mapping {

/// How a recording's depth images are to be read.
struct Calibration {
  Layout layout = Layout::Tum;
  Intrinsics intrinsics;
  std::string intrinsicsOrigin;  ///< Words to follow the values.
  bool isAssumed = false;        ///< Some of the intrinsics are from neither a file nor the user.
  double unitsPerMetre = 1000;
  std::string scaleOrigin;
  std::optional<ImageSize> size;  ///< Of most depth images. Set by `introduce`.
};

double customaryScale(Layout layout);

/// The layout's customs, overruled by the recording's files, overruled by the user. Throws InputError.
Calibration calibrate(const Location& location, const RecordingSettings& settings);
/// The same with no file read.
Calibration assumeCalibration(const Location& location, const RecordingSettings& settings);
/// The files that `calibrate` would read if they were there.
std::vector<std::filesystem::path> calibrationFiles(const Location& location);

/// Finds the size of the depth images, and says what will be used and whether that suits them.
std::vector<Note> introduce(Calibration& calibration, const Location& location, const Catalog& catalog);

}  // namespace fluxarium::mapping
