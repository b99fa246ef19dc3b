#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <utility>

#include "compute/scene/progress.h"

namespace fluxarium::gui {

struct Progress {
  std::string stage;
  std::optional<double> done;  ///< The share of that stage, if it is known.
};

/// How many jobs in the program are still running, cancelled or not.
inline std::atomic<int> loadingThreads{0};

/// A job on a thread of its own, whose readers report their progress. Destroying it asks the job to stop, and does not
/// wait, so the job must own all that it uses.
template <class Result>
class Loading {
public:
  explicit Loading(std::function<Result()> job) {
    std::packaged_task<Result()> task{std::move(job)};
    result_ = task.get_future();
    ++loadingThreads;
    thread_ = std::jthread{[task = std::move(task), shared = shared_](const std::stop_token& stop) mutable {
      const auto listen = [&](std::string_view stage, std::optional<double> done) {
        const std::scoped_lock lock{shared->mutex};
        shared->progress = {std::string{stage}, done};
      };
      const ProgressScope scope{listen, stop};
      std::exchange(task, {})();
      --loadingThreads;
    }};
  }

  ~Loading() {
    if (thread_.joinable()) {
      thread_.request_stop();
      thread_.detach();
    }
  }
  Loading(const Loading&) = delete;
  Loading& operator=(const Loading&) = delete;

  bool isDone(std::chrono::milliseconds patience = {}) const {
    return result_.wait_for(patience) == std::future_status::ready;
  }

  Progress progress() const {
    const std::scoped_lock lock{shared_->mutex};
    return shared_->progress;
  }

  /// Waits for the job, and throws what it threw. Call it once.
  Result take() {
    thread_.join();
    return result_.get();
  }

private:
  struct Shared {
    std::mutex mutex;
    Progress progress;
  };

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::future<Result> result_;
  std::jthread thread_;
};

}  // namespace fluxarium::gui
