#include "render/video_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compute/io/atomic_file.h"
#include "compute/scene/input_error.h"
#include "render/diagnostics.h"
#include "render/video/ffmpeg.h"
#include "render/video/ffmpeg_writer.h"
#include "render/video/png_sequence.h"

namespace fluxarium::render {
namespace {

constexpr double kLeastFps = 0.1;
constexpr double kMostFps = 240;
constexpr std::string_view kPngHint = "or record to a name that ends in .png, for numbered pictures, which need none";

/// Null for numbered pictures.
const VideoFormat* formatFor(const std::filesystem::path& path) {
  const std::string extension = lowerCaseExtension(path);
  if (extension == ".png") {
    return nullptr;
  }
  const auto formats = videoFormats();
  const auto found = std::ranges::find(formats, extension, &VideoFormat::extension);
  if (found == formats.end()) {
    throw InputError(fmt::format("{}: a recording's name must end in .mp4, .webm, .gif or .png", path.string()));
  }
  return &*found;
}

void requireEncoder(const std::filesystem::path& path, const VideoFormat& format) {
  std::optional<FfmpegInfo> ffmpeg;
  try {
    ffmpeg = describeFfmpeg();
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("{}: {}. Reinstall ffmpeg, {}", path.string(), error.what(), kPngHint));
  }
  if (!ffmpeg) {
    throw InputError(fmt::format(
        "{}: this format needs ffmpeg, which is not on the PATH. Install it (sudo apt-get install ffmpeg), {}",
        path.string(), kPngHint));
  }
  if (std::ranges::none_of(ffmpeg->encoders,
                           [&](const auto& one) { return one.present && one.name == format.encoder; })) {
    throw InputError(fmt::format("{}: {} has no {} encoder. Use another format or another ffmpeg, {}", path.string(),
                                 ffmpeg->path.string(), format.encoder, kPngHint));
  }
}

}  // namespace

void validateVideo(const VideoSettings& settings) {
  const VideoFormat* const format = formatFor(settings.path);
  const double mostFps = format != nullptr ? std::min(kMostFps, format->mostFps) : kMostFps;
  if (std::isnan(settings.fps) || settings.fps < kLeastFps || settings.fps > mostFps) {
    throw InputError(fmt::format("{}: the rate must be from {} to {} frames a second, got {}", settings.path.string(),
                                 kLeastFps, mostFps, settings.fps));
  }
  requireWritable(firstFileOf(settings.path));
  if (format != nullptr) {
    requireEncoder(settings.path, *format);
  }
}

std::filesystem::path firstFileOf(const std::filesystem::path& path) {
  return formatFor(path) == nullptr ? NumberedPath{path}.at(0) : path;
}

std::unique_ptr<VideoWriter> openVideo(const VideoSettings& settings, int width, int height) {
  const VideoFormat* const format = formatFor(settings.path);
  return format != nullptr ? openFfmpegWriter(*format, settings, width, height) : openPngSequence(settings.path);
}

}  // namespace fluxarium::render
