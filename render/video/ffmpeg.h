#pragma once

#include <span>
#include <string_view>

#include "render/video/process.h"

namespace fluxarium::render {

/// A kind of video, and how ffmpeg is to write it so that each frame reaches the disk soon after it is given.
struct VideoFormat {
  std::string_view extension;
  std::string_view muxer;
  std::string_view encoder;
  std::string_view options;   ///< Separated by spaces.
  bool hasPalette = false;    ///< Otherwise it is BT.709 4:2:0.
  bool isFragmented = false;  ///< Then it is rewritten at the end, as an ordinary file that any player takes.
  double mostFps = 1000;
};

std::span<const VideoFormat> videoFormats();

/// The arguments that encode raw QImage::Format_RGB32 pictures from standard input into `file`.
std::vector<std::string> encodingArguments(const VideoFormat& format, int width, int height, double fps,
                                           const std::filesystem::path& file);

/// The arguments that copy a fragmented MP4 into an ordinary one.
std::vector<std::string> remuxArguments(const std::filesystem::path& from, const std::filesystem::path& to);

/// What went wrong in a run of ffmpeg, in its own words too, or nothing.
std::string ffmpegFailure(const Process::Outcome& outcome);

}  // namespace fluxarium::render
