#pragma once

#include <QImage>
#include <filesystem>
#include <memory>

#include "compute/run/frame_channel.h"
#include "compute/run/scene.h"
#include "render/camera.h"
#include "render/color_range.h"
#include "render/gl_context.h"
#include "render/image_file.h"
#include "render/transfer.h"
#include "render/video_writer.h"

namespace fluxarium::render {

struct CaptureSettings {
  Backend backend = Backend::Cpu;
  Canvas canvas;  ///< From Canvas::forCapture or Canvas::parse, or a window's own.
  Camera camera;
  Theme theme = Theme::Dark;
  ColorRange range;  ///< A window's, to match it.
  ScenePtr scene;    ///< The one on show, for its picture settings and a PNG's metadata. May be null.
  /// Whether a person has placed `camera`, which then counts for more than the scene's picture.viewpoint.
  bool cameraIsPlaced = false;
};

/// A screenshot or a recording, drawn and encoded on a thread of its own. Attach channel() to the runner, with
/// Cadence::Mode::Once for a screenshot and Every for a recording. When it fails it closes the channel, so the solver
/// never waits for it in vain. Use it from the thread that made it. It heeds the scene's picture settings as they are
/// at its start.
class Capture {
public:
  /// One picture, also written to `path` unless that is empty. Throws InputError as validateImagePath does.
  static std::unique_ptr<Capture> screenshot(std::unique_ptr<GlContext> context, const CaptureSettings& settings,
                                             const std::filesystem::path& path = {});
  /// Every frame that comes, until stopped. Throws InputError as validateVideo does.
  static std::unique_ptr<Capture> record(std::unique_ptr<GlContext> context, const CaptureSettings& settings,
                                         const VideoSettings& video);
  /// Stops, and waits for the file to be completed.
  ~Capture();
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  const std::shared_ptr<FrameChannel>& channel() const;
  /// For the later frames of a recording.
  void setCamera(const Camera& camera);

  /// Takes no more frames; those that have come are still written. Does not wait.
  void stop();
  /// Whether it has ended, well or badly, and its file is complete.
  bool isDone() const;
  /// Stops a recording, or lets a screenshot's frame come; waits until done; throws whatever went wrong.
  void finish();

  std::int64_t framesWritten() const;
  /// What went wrong, or nothing.
  std::string error() const;
  /// What else the user should know, such as that files of an older recording remain, or nothing.
  std::string note() const;
  /// The screenshot, once done.
  QImage image() const;
  /// How the latest frame came.
  Transfer transfer() const;

private:
  class Job;
  explicit Capture(std::unique_ptr<Job> job);

  std::unique_ptr<Job> job_;
};

}  // namespace fluxarium::render
