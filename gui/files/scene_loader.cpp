#include "gui/files/scene_loader.h"

#include <atomic>
#include <thread>
#include <utility>

#include "gui/text.h"

namespace fluxarium::gui {
namespace {

/// Too short to be felt, and long enough that most scenes need no notice.
constexpr std::chrono::milliseconds kWaitInPlace{100};
constexpr std::chrono::milliseconds kPollInterval{20};

std::atomic<int> threadCount{0};

}  // namespace

SceneLoader::SceneLoader() {
  connect(&timer_, &QTimer::timeout, this, &SceneLoader::collect);
}

void SceneLoader::start(const QString& message, Job job, Receiver receive) {
  std::packaged_task<Result()> task{std::move(job)};
  result_ = task.get_future();
  receive_ = std::move(receive);
  ++threadCount;
  std::thread{[task = std::move(task)]() mutable {
    std::exchange(task, {})();
    --threadCount;
  }}.detach();

  if (result_.wait_for(kWaitInPlace) == std::future_status::ready) {
    collect();
  } else {
    timer_.start(kPollInterval);
    emit busy(message);
  }
}

void SceneLoader::cancel() {
  result_ = {};
  timer_.stop();
  emit busy({});
}

bool SceneLoader::hasThreads() {
  return threadCount > 0;
}

void SceneLoader::collect() {
  if (result_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
    return;
  }
  std::future<Result> result = std::move(result_);
  cancel();
  try {
    std::exchange(receive_, {})(result.get());
  } catch (const std::exception& error) {
    emit failed(toQt(error.what()));
  }
}

}  // namespace fluxarium::gui
