#include "render/capture.h"

#include <atomic>
#include <mutex>
#include <thread>

#include "compute/run/picture_scene.h"
#include "compute/scene/input_error.h"
#include "render/camera_path.h"
#include "render/gl/picture_buffer.h"
#include "render/matte.h"
#include "render/picture_style.h"
#include "render/renderer.h"

namespace fluxarium::render {
namespace {

/// Draws a capture's frames in its style.
class Easel {
public:
  Easel(const CaptureSettings& settings, const PictureStyle& style, const std::shared_ptr<FrameChannel>& channel)
      : style_{style}, target_{style.canvas}, renderer_{settings.backend, channel, requestedFor(style)} {
    renderer_.setRange(settings.range);
  }

  /// What to ask the solver's frames for. A field gains nothing from more than twice the pixels.
  static Canvas requestedFor(const PictureStyle& style) { return style.canvas.finer(std::min(style.samples, 2)); }

  Renderer& renderer() { return renderer_; }
  const PictureStyle& style() const { return style_; }

  QImage draw(const Camera& camera) {
    Canvas canvas = style_.canvas;
    if (!style_.transparent) {
      renderer_.draw(target_.name(), canvas, camera, style_.theme, style_.samples);
      return target_.read();
    }
    canvas.matte = 0;
    renderer_.draw(target_.name(), canvas, camera, style_.theme, style_.samples);
    const QImage onBlack = target_.read();
    canvas.matte = 255;
    renderer_.redraw(target_.name(), canvas, camera, style_.theme, style_.samples);
    return pullMatte(onBlack, target_.read(), style_.theme);
  }

private:
  PictureStyle style_;
  PictureBuffer target_;
  Renderer renderer_;
};

const PictureSettings& pictureOf(const CaptureSettings& settings) {
  static const PictureSettings kUsual;
  return settings.scene ? *settings.scene->picture : kUsual;
}

/// Returns why it could not, or nothing.
std::string embed(QImage& image, const Scene& scene, const Frame& frame, const Camera& camera) {
  // The scene's own view.follow brings such a camera back.
  const bool follows = frame.space && camera.inSpace().isBehindSensor();
  try {
    for (const auto& [keyword, text] :
         pictureTexts(scene, frame, follows ? std::nullopt : std::optional{camera.viewpoint(frame)})) {
      image.setText(QString::fromStdString(keyword), QString::fromStdString(text));
    }
  } catch (const InputError& error) {
    return std::string{"the picture does not carry its scene: "} + error.what();
  }
  return {};
}

}  // namespace

class Capture::Job {
public:
  /// What the thread tells the owner.
  struct Report {
    std::int64_t frames = 0;
    std::exception_ptr failure;
    std::string error;
    std::string note;
    QImage image;
    Transfer transfer;
  };

  /// A recording if there is a `video`, else a screenshot.
  Job(std::unique_ptr<GlContext> context, CaptureSettings settings, std::filesystem::path imagePath,
      std::optional<VideoSettings> video)
      : context_{std::move(context)},
        settings_{std::move(settings)},
        imagePath_{std::move(imagePath)},
        video_{std::move(video)},
        first_{rigFor(settings_.camera, settings_.cameraIsPlaced)},
        rig_{first_} {
    thread_ = std::thread{&Job::run, this};
  }

  ~Job() {
    channel_->close();
    join();
  }

  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  const std::shared_ptr<FrameChannel>& channel() const { return channel_; }
  bool isRecording() const { return video_.has_value(); }
  bool isDone() const { return done_; }

  void join() {
    if (thread_.joinable()) {
      thread_.join();
    }
  }

  void setCamera(const Camera& camera) {
    const std::scoped_lock lock{mutex_};
    rig_ = rigFor(camera, true);
  }

  Report report() const {
    const std::scoped_lock lock{mutex_};
    return report_;
  }

private:
  struct Rig {
    Camera camera;
    CameraPath path;
  };

  Rig rigFor(const Camera& camera, bool isPlaced) const {
    return {camera, {pictureOf(settings_), isPlaced, video_.has_value()}};
  }

  void run() {
    try {
      const CurrentContext current{*context_};
      const PictureStyle style{pictureOf(settings_), settings_.canvas, settings_.theme,
                               video_ ? video_->path : imagePath_, largestGlSide()};
      addNote(style.note);
      channel_->setView(first_.path.firstRequest(first_.camera, Easel::requestedFor(style)));
      Easel easel{settings_, style, channel_};
      if (video_) {
        record(easel, *video_);
      } else {
        shoot(easel);
      }
    } catch (const std::exception& error) {
      const std::scoped_lock lock{mutex_};
      report_.failure = std::current_exception();
      report_.error = error.what();
    }
    channel_->close();
    done_ = true;
  }

  void addNote(const std::string& note) {
    const std::scoped_lock lock{mutex_};
    report_.note += (report_.note.empty() || note.empty() ? "" : "; ") + note;
  }

  void count(const Renderer& renderer) {
    const std::scoped_lock lock{mutex_};
    ++report_.frames;
    report_.transfer = renderer.transfer();
    if (report_.transfer.interop && !renderer.frame()->inLentMemory) {
      report_.transfer = {.interop = false, .reason = "the frame did not fit the shared buffer"};
    }
  }

  void shoot(Easel& easel) {
    Renderer& renderer = easel.renderer();
    if (!renderer.wait()) {
      throw std::runtime_error("there is no picture: the run ended before it gave one");
    }
    const Frame& frame = *renderer.frame();
    Camera camera = settings_.camera;
    camera.inSpace().follow(frame, easel.style().canvas);
    camera = first_.path.at(camera, frame, easel.style().canvas, {});
    QImage image = easel.draw(camera);
    if (settings_.scene && namesPng(imagePath_)) {
      // An edit may have reached the run between the request and the frame.
      const ScenePtr inForce = channel_->answeredScene();
      addNote(embed(image, inForce ? *inForce : *settings_.scene, frame, camera));
    }
    if (!imagePath_.empty()) {
      writeImage(image, imagePath_);
    }
    count(renderer);
    const std::scoped_lock lock{mutex_};
    report_.image = image;
  }

  void record(Easel& easel, const VideoSettings& video) {
    Renderer& renderer = easel.renderer();
    const Canvas& canvas = easel.style().canvas;
    const auto writer = openVideo(video, canvas.width, canvas.height);
    // Each frame is drawn through the camera that it was asked for with, so it always fills the view.
    Rig asked = first_;
    OrbitCamera earlier = asked.camera.inSpace();
    DueTime due;
    for (std::int64_t number = 0;; ++number) {
      auto [camera, path] = std::exchange(asked, latestRig());
      CameraPath::Moment moment{.played = static_cast<double>(number) / video.fps};
      const auto askForNext = [&](const Frame& frame) {
        moment.time = due.advance(frame.time, channel_->interval());
        Camera next = asked.camera;
        next.inSpace().follow(frame, canvas);
        return asked.path.at(next, frame, canvas, {.time = due.next()}).request(Easel::requestedFor(easel.style()));
      };
      QImage picture;
      try {
        if (!renderer.wait(askForNext)) {
          break;
        }
        // It glides by the video's clock, so the same frames always give the same video.
        camera.inSpace().carryOn(earlier);
        camera.inSpace().follow(*renderer.frame(), canvas);
        camera.inSpace().glide(1 / video.fps);
        earlier = camera.inSpace();
        picture = easel.draw(path.at(camera, *renderer.frame(), canvas, moment));
      } catch (const std::exception& error) {
        throw std::runtime_error(error.what() + writer->whereKept());
      }
      writer->write(picture);
      count(renderer);
    }
    addNote(writer->finish());
  }

  Rig latestRig() const {
    const std::scoped_lock lock{mutex_};
    return rig_;
  }

  std::unique_ptr<GlContext> context_;
  CaptureSettings settings_;
  std::filesystem::path imagePath_;
  std::optional<VideoSettings> video_;
  Rig first_;
  std::shared_ptr<FrameChannel> channel_ = std::make_shared<FrameChannel>();

  mutable std::mutex mutex_;  // Guards the next two.
  Rig rig_;
  Report report_;

  std::atomic<bool> done_{false};
  std::thread thread_;
};

std::unique_ptr<Capture> Capture::screenshot(std::unique_ptr<GlContext> context, const CaptureSettings& settings,
                                             const std::filesystem::path& path) {
  if (!path.empty()) {
    validateImagePath(path);
  }
  return std::unique_ptr<Capture>{new Capture{std::make_unique<Job>(std::move(context), settings, path, std::nullopt)}};
}

std::unique_ptr<Capture> Capture::record(std::unique_ptr<GlContext> context, const CaptureSettings& settings,
                                         const VideoSettings& video) {
  validateVideo(video);
  return std::unique_ptr<Capture>{new Capture{std::make_unique<Job>(std::move(context), settings, "", video)}};
}

Capture::Capture(std::unique_ptr<Job> job) : job_{std::move(job)} {}

Capture::~Capture() = default;

const std::shared_ptr<FrameChannel>& Capture::channel() const {
  return job_->channel();
}

void Capture::setCamera(const Camera& camera) {
  job_->setCamera(camera);
}

void Capture::stop() {
  job_->channel()->close();
}

bool Capture::isDone() const {
  return job_->isDone();
}

void Capture::finish() {
  if (job_->isRecording()) {
    stop();
  }
  job_->join();
  if (const std::exception_ptr failure = job_->report().failure) {
    std::rethrow_exception(failure);
  }
}

std::int64_t Capture::framesWritten() const {
  return job_->report().frames;
}

std::string Capture::error() const {
  return job_->report().error;
}

std::string Capture::note() const {
  return job_->report().note;
}

QImage Capture::image() const {
  return job_->report().image;
}

Transfer Capture::transfer() const {
  return job_->report().transfer;
}

}  // namespace fluxarium::render
