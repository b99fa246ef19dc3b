#pragma once

#include <filesystem>
#include <memory>
#include <string>

class QImage;

namespace fluxarium::render {

struct VideoSettings {
  /// .mp4, .webm or .gif; or .png for numbered pictures: wave.png gives wave_00000.png, wave%03d.png gives wave000.png.
  std::filesystem::path path;
  double fps = 30;
};

/// Throws InputError for an unknown extension, a bad rate or pattern, a place that cannot be written, or a format
/// that needs an ffmpeg, or an encoder, that is missing.
void validateVideo(const VideoSettings& settings);

/// The file that a recording to `path` writes first. `path` has passed validateVideo.
std::filesystem::path firstFileOf(const std::filesystem::path& path);

/// Turns each picture into exactly one frame of a video. However it ends, even by a kill, what it has written can be
/// played, and an older video at the path is replaced only by finish(). Failures throw std::runtime_error, with the
/// cause and where the frames so far are.
class VideoWriter {
public:
  virtual ~VideoWriter() = default;

  /// Every picture has the size given to openVideo.
  virtual void write(const QImage& picture) = 0;
  /// Completes the video. Returns what the user should know about it, usually nothing.
  virtual std::string finish() = 0;
  /// An ending for an error message, "; the frames so far are in wave.partial.mp4", or nothing if there are none.
  virtual std::string whereKept() const = 0;
};

/// `settings` have passed validateVideo.
std::unique_ptr<VideoWriter> openVideo(const VideoSettings& settings, int width, int height);

}  // namespace fluxarium::render
