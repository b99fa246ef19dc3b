#include "gui/files/scene_loader.h"

#include "gui/text.h"

namespace fluxarium::gui {
namespace {

/// Too short to be felt, and long enough for most scenes.
constexpr std::chrono::milliseconds kWaitInPlace{25};
constexpr std::chrono::milliseconds kPollInterval{10};

}  // namespace

SceneLoader::SceneLoader() {
  connect(&timer_, &QTimer::timeout, this, &SceneLoader::collect);
}

void SceneLoader::start(const QString& message, Job job, Receiver receive) {
  loading_ = std::make_unique<Loading<Result>>(std::move(job));
  receive_ = std::move(receive);
  message_ = message;
  timer_.start(kPollInterval);
  if (loading_->isDone(kWaitInPlace)) {
    collect();
  }
}

void SceneLoader::cancel() {
  loading_.reset();
  timer_.stop();
}

void SceneLoader::collect() {
  if (!loading_->isDone()) {
    return;
  }
  const std::unique_ptr<Loading<Result>> done = std::move(loading_);
  cancel();
  try {
    std::exchange(receive_, {})(done->take());
  } catch (const std::exception& error) {
    emit failed(toQt(error.what()));
  }
}

}  // namespace fluxarium::gui
