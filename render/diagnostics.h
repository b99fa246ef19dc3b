#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "compute/device/executor.h"

namespace fluxarium::render {

struct GlInfo {
  std::string vendor;
  std::string renderer;
  std::string version;
  bool isSoftware = false;
  int largestSide = 0;  ///< Of a picture, in pixels.
};

/// Describes the current context.
GlInfo describeGl();

struct InteropReport {
  bool works = false;
  std::string cause;  ///< If it does not.
  std::string cure;
};

/// Has `cuda`, a CUDA executor, write a pattern into a buffer lent by the current context, and reads it back through
/// OpenGL. It reports failures and does not throw them.
InteropReport testInterop(Executor& cuda);

struct FfmpegInfo {
  struct Encoder {
    std::string extension;  ///< ".mp4"
    std::string name;       ///< "libx264"
    bool present = false;
  };
  std::filesystem::path path;
  std::string version;
  std::vector<Encoder> encoders;  ///< One for each format that we record through ffmpeg.
};

/// Runs the ffmpeg on the PATH; empty if there is none. Throws std::runtime_error if there is one and it fails.
std::optional<FfmpegInfo> describeFfmpeg();

}  // namespace fluxarium::render
