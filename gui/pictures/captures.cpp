#include "gui/pictures/captures.h"

#include <QClipboard>
#include <QDateTime>
#include <QDir>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

#include <algorithm>
#include <utility>

#include "compute/io/atomic_file.h"
#include "compute/run/picture_settings.h"
#include "compute/run/solver.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"
#include "render/capture.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;

/// The desktop's folder for pictures or videos, made if it is missing. If it cannot be, writing there will say why.
QString standardFolder(QStandardPaths::StandardLocation location) {
  QString folder = QStandardPaths::writableLocation(location);
  QDir{}.mkpath(folder);
  return folder;
}

}  // namespace

QString stemFor(const Scene& scene) {
  static const QRegularExpression kSeparators{R"([^\p{L}\p{N}]+)"};
  QStringList words = toQt(scene.title).left(48).toLower().split(kSeparators, Qt::SkipEmptyParts);
  if (words.isEmpty()) {
    words << "fluxarium";
  }
  return words.join('-') + QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss");
}

bool hasFfmpeg() {
  return !QStandardPaths::findExecutable("ffmpeg").isEmpty();
}

Captures::Captures(Session& session, const Viewport& viewport) : session_{&session}, viewport_{&viewport} {
  connect(&session, &Session::polled, this, &Captures::collect);
  // An interval that suits one scene may be a millionth of a step in the next.
  connect(&session, &Session::opening, this, [this] {
    stopRecording();
    rememberedInterval_.reset();
  });
  connect(&session, &Session::failed, this, [this] {
    stopRecording();
    for (const Job& job : jobs_) {
      job.capture->stop();  // No frame will come.
    }
  });
  connect(&viewport, &Viewport::cameraChanged, this, [this] {
    if (recording_ != nullptr && cameraIsPlaced_) {
      recording_->setCamera(viewport_->camera());
    }
  });
}

Captures::~Captures() = default;

render::CaptureSettings Captures::settingsFor(std::optional<QSize> size) const {
  return {.backend = session_->runner().executor().backend(),
          .canvas = size ? render::Canvas::forCapture(size->width(), size->height()) : viewport_->canvas(),
          .camera = viewport_->camera(),
          .theme = currentTheme(),
          .range = viewport_->range(),
          .scene = session_->scene(),
          .cameraIsPlaced = cameraIsPlaced_};
}

QSize Captures::viewSize() const {
  return {viewport_->canvas().width, viewport_->canvas().height};
}

double Captures::defaultInterval(int fps) const {
  return session_->scene()->speed / fps;
}

std::string Captures::timeUnit() const {
  const std::string_view unit = session_->scene()->solver->timeUnit;
  return std::string{unit == "s" ? "" : unit};
}

void Captures::requireSimulation() const {
  if (!session_->isAlive()) {
    throw std::runtime_error{"there is no run to show. Reset it, or open a scene."};
  }
}

fs::path Captures::freshPath(const QString& folder, const QString& extension) const {
  const QString stem = folder + "/" + stemFor(*session_->scene());
  const auto isTaken = [this](const QString& name) { return QFile::exists(name) || taken_.contains(toPath(name)); };
  QString name = stem;
  for (int copy = 2; isTaken(name) || isTaken(name + extension); ++copy) {
    name = stem + "-" + QString::number(copy);
  }
  return toPath(name + extension);
}

fs::path Captures::freshPicturePath() const {
  return freshPath(standardFolder(QStandardPaths::PicturesLocation), ".png");
}

void Captures::screenshot(const fs::path& path, std::optional<QSize> size) {
  try {
    requireSimulation();
    auto capture = render::Capture::screenshot(render::makeQtContext(), settingsFor(size), path);
    session_->runner().attach(capture->channel(), {.mode = Cadence::Mode::Once});
    jobs_.push_back({std::move(capture), path});
    taken_.insert(path);
  } catch (const std::exception& error) {
    emit failed("No screenshot was taken: " + toQt(error.what()));
  }
}

void Captures::quickScreenshot() {
  screenshot(freshPicturePath());
}

void Captures::preview(const PictureSettings& picture, std::optional<QSize> size,
                       const std::function<void(const QImage&)>& show) {
  constexpr double kLongestSide = 900;
  try {
    requireSimulation();
    render::CaptureSettings settings = settingsFor(size);
    render::Canvas& canvas = settings.canvas;
    const double share = std::min(1.0, kLongestSide / std::max(canvas.width, canvas.height));
    canvas = {std::max(1, qRound(share * canvas.width)), std::max(1, qRound(share * canvas.height)),
              share * canvas.scale};
    auto plain = std::make_shared<PictureSettings>(picture);
    plain->supersample = 1;
    auto scene = std::make_shared<Scene>(*settings.scene);
    scene->picture = std::move(plain);
    settings.scene = std::move(scene);
    auto capture = render::Capture::screenshot(render::makeQtContext(), settings);
    session_->runner().attach(capture->channel(), {.mode = Cadence::Mode::Once});
    jobs_.push_back({.capture = std::move(capture), .show = show});
  } catch (const std::exception&) {
    show({});  // The screenshot itself will say why.
  }
}

void Captures::record(const RecordingPlan& plan) {
  stopRecording();
  try {
    requireSimulation();
    auto capture = render::Capture::record(render::makeQtContext(), settingsFor(plan.size),
                                           {.path = plan.path, .fps = static_cast<double>(plan.fps)});
    session_->runner().attach(capture->channel(), {.mode = Cadence::Mode::Every,
                                                   .interval = plan.interval.value_or(defaultInterval(plan.fps))});
    recording_ = capture.get();
    jobs_.push_back({std::move(capture), plan.path, true});
    taken_.insert(plan.path);
  } catch (const std::exception& error) {
    emit failed("The recording did not start: " + toQt(error.what()));
  }
  emit recordingChanged();
}

void Captures::quickRecord() {
  RecordingPlan plan = rememberedPlan();
  if (plan.path.extension() == ".png" && session_->isAlive()) {
    // Hundreds of pictures get a folder of their own.
    QDir{}.mkpath(fromPath(plan.path.replace_extension()));
    plan.path /= "frame.png";
  }
  record(plan);
  if (isRecording() && !hasFfmpeg()) {
    emit noted(
        "Recording numbered PNG pictures, because ffmpeg is not installed. For MP4, WebM or GIF: "
        "sudo apt install ffmpeg");
  }
}

void Captures::stopRecording() {
  if (render::Capture* recording = std::exchange(recording_, nullptr)) {
    recording->stop();
    emit recordingChanged();
  }
}

bool Captures::isRecording() const {
  return recording_ != nullptr;
}

std::int64_t Captures::framesRecorded() const {
  return recording_ != nullptr ? recording_->framesWritten() : 0;
}

RecordingPlan Captures::rememberedPlan() const {
  const QSettings settings;
  const QString extension = hasFfmpeg() ? settings.value("recording/format", ".mp4").toString() : ".png";
  const QSize size = settings.value("recording/size").toSize();
  const int fps = settings.value("recording/fps").toInt();
  return {.path = freshPath(standardFolder(QStandardPaths::MoviesLocation), extension),
          .size = size.isEmpty() ? std::nullopt : std::optional{size},
          .fps = fps > 0 ? fps : RecordingPlan{}.fps,
          .interval = rememberedInterval_};
}

void Captures::remember(const RecordingPlan& plan) {
  QSettings settings;
  settings.setValue("recording/format", toQt(lowerCaseExtension(plan.path)));
  settings.setValue("recording/size", plan.size.value_or(QSize{}));
  settings.setValue("recording/fps", plan.fps);
  rememberedInterval_ = plan.interval;
}

void Captures::collect() {
  const auto done = std::ranges::find_if(jobs_, [](const Job& job) { return job.capture->isDone(); });
  if (done != jobs_.end()) {
    Job job = std::move(*done);
    jobs_.erase(done);
    if (job.show) {
      job.show(job.capture->image());
    } else {
      conclude(job);
    }
  }
}

bool Captures::finishAll() {
  stopRecording();
  bool well = true;
  for (Job& job : std::exchange(jobs_, {})) {
    if (!session_->isAlive() || job.show) {
      job.capture->stop();
    }
    well = (job.show || conclude(job)) && well;
  }
  return well;
}

bool Captures::conclude(Job& job) {
  if (job.capture.get() == recording_) {
    stopRecording();
  }
  try {
    job.capture->finish();
  } catch (const std::exception& error) {
    emit failed((job.isVideo ? "The recording failed: " : "The screenshot failed: ") + toQt(error.what()));
    return false;
  }
  QString message;
  if (job.isVideo) {
    const std::int64_t frames = job.capture->framesWritten();
    const bool numbered = lowerCaseExtension(job.path) == ".png";
    message = "Recorded " + groupDigits(frames) + (frames == 1 ? " frame " : " frames ") +
              (numbered ? "as numbered pictures in " + fromPath(fs::absolute(job.path).parent_path())
                        : "to " + fromPath(job.path));
  } else {
    const QImage image = job.capture->image();
    const QString what = QStringLiteral("a picture of %1 × %2 pixels").arg(image.width()).arg(image.height());
    if (job.path.empty()) {
      QGuiApplication::clipboard()->setImage(image);
    }
    message = job.path.empty() ? "Copied " + what + " to the clipboard" : "Saved " + what + " to " + fromPath(job.path);
  }
  if (const std::string note = job.capture->note(); !note.empty()) {
    emit noted(message + "\n" + toQt(note));
  } else {
    emit succeeded(message);
  }
  return true;
}

}  // namespace fluxarium::gui
