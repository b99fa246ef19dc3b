#include "gui/plots/chores.h"

#include <algorithm>

#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kPollInterval{15};

}  // namespace

Chores::Chores() {
  QObject::connect(&timer_, &QTimer::timeout, [this] { collect(); });
}

void Chores::start(Job job, std::function<void(const QString&)> fail) {
  jobs_.push_back(std::async(std::launch::async,
                             [job = std::move(job), fail = std::move(fail), stop = stop_.get_token()]() -> Finish {
                               try {
                                 return job(stop);
                               } catch (const std::exception& error) {
                                 return [fail, cause = toQt(error.what())] { fail(cause); };
                               }
                             }));
  timer_.start(kPollInterval);
}

void Chores::collect() {
  const auto done = std::ranges::find_if(
      jobs_, [](const auto& job) { return job.wait_for(std::chrono::seconds{0}) == std::future_status::ready; });
  if (done != jobs_.end()) {
    const Finish finish = done->get();
    jobs_.erase(done);
    finish();
  }
  if (jobs_.empty()) {
    timer_.stop();
  }
}

}  // namespace fluxarium::gui
