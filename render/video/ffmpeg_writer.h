#pragma once

#include "render/video/ffmpeg.h"
#include "render/video_writer.h"

namespace fluxarium::render {

/// Records straight into a new file. Beside an existing one it records into NAME.partial.EXT, renamed by finish().
std::unique_ptr<VideoWriter> openFfmpegWriter(const VideoFormat& format, const VideoSettings& settings, int width,
                                              int height);

}  // namespace fluxarium::render
