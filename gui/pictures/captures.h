#pragma once

#include <QObject>
#include <QSize>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

class QImage;

namespace fluxarium {
struct PictureSettings;
struct Scene;
}  // namespace fluxarium
namespace fluxarium::render {
class Capture;
struct CaptureSettings;
}  // namespace fluxarium::render

namespace fluxarium::gui {

class Session;
class Viewport;

/// How to record.
struct RecordingPlan {
  std::filesystem::path path;
  std::optional<QSize> size;  ///< By default, the view's.
  int fps = 30;
  std::optional<double> interval;  ///< Simulated seconds a frame; by default, the playback speed over `fps`.
};

/// The window's screenshots and recordings. They are drawn and written on other threads; signals tell how they ended.
class Captures : public QObject {
  Q_OBJECT

public:
  Captures(Session& session, const Viewport& viewport);
  ~Captures() override;
  Captures(const Captures&) = delete;
  Captures& operator=(const Captures&) = delete;

  /// To the clipboard if `path` is empty. With no `size`, it is the view's own picture.
  void screenshot(const std::filesystem::path& path, std::optional<QSize> size = {});
  /// To a fresh name in the Pictures folder.
  void quickScreenshot();
  /// Gives `show` a small likeness of a screenshot with these settings, once it is drawn; a null one if it fails.
  void preview(const PictureSettings& picture, std::optional<QSize> size,
               const std::function<void(const QImage&)>& show);
  /// While the view has not met a new scene, captures start from that scene's own viewpoint.
  void setCameraPlaced(bool placed) { cameraIsPlaced_ = placed; }

  /// Ends any recording in progress first.
  void record(const RecordingPlan& plan);
  /// With the remembered plan, to a fresh name in the Videos folder.
  void quickRecord();
  void stopRecording();
  bool isRecording() const;
  std::int64_t framesRecorded() const;

  /// The format, size and rate last remembered, and a fresh path. The format is PNG if there is no ffmpeg.
  RecordingPlan rememberedPlan() const;
  /// The interval holds until another scene is opened; the rest, from one start of the program to the next.
  void remember(const RecordingPlan& plan);
  std::filesystem::path freshPicturePath() const;
  QSize viewSize() const;
  double defaultInterval(int fps) const;
  /// In which to show an interval; empty for seconds with a prefix.
  std::string timeUnit() const;

  /// Ends the recording and waits until every file is complete. Returns whether all of them ended well.
  bool finishAll();

signals:
  void recordingChanged();
  void succeeded(const QString& message);
  /// It ended well, but there is more to know.
  void noted(const QString& message);
  void failed(const QString& message);

private:
  struct Job {
    std::unique_ptr<render::Capture> capture;
    std::filesystem::path path;
    bool isVideo = false;
    std::function<void(const QImage&)> show;  ///< For a preview.
  };

  render::CaptureSettings settingsFor(std::optional<QSize> size) const;
  std::filesystem::path freshPath(const QString& folder, const QString& extension) const;
  void requireSimulation() const;
  void collect();
  bool conclude(Job& job);

  Session* session_;
  const Viewport* viewport_;
  std::vector<Job> jobs_;
  render::Capture* recording_ = nullptr;   ///< One of jobs_, until it is stopped.
  std::set<std::filesystem::path> taken_;  ///< Paths that may not be on the disk yet.
  std::optional<double> rememberedInterval_;
  bool cameraIsPlaced_ = true;
};

/// A name for an output of `scene` that is made now: "double-slit-20250131-142530".
QString stemFor(const Scene& scene);
bool hasFfmpeg();

}  // namespace fluxarium::gui
