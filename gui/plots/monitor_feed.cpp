#include "gui/plots/monitor_feed.h"

#include "compute/run/simulation.h"
#include "gui/session.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kShortestRest{150};
/// While the run is going, times as long as the last answer took.
constexpr int kRest = 12;

/// If the worker drops the task unrun, the promise is broken.
template <class Task>
auto onWorker(Session& session, Task task) {
  using Answer = std::invoke_result_t<Task, Simulation&>;
  auto packaged = std::make_shared<std::packaged_task<Answer(Simulation&)>>(std::move(task));
  std::future<Answer> answer = packaged->get_future();
  session.runner().inspect([packaged = std::move(packaged)](Simulation& simulation) { (*packaged)(simulation); });
  return answer;
}

}  // namespace

MonitorFeed::MonitorFeed(Session& session) : session_{&session} {
  connect(&session, &Session::polled, this, &MonitorFeed::poll);
  connect(&session, &Session::retuned, this, [this] { stepAsked_ = -1; });
}

std::shared_ptr<const Results> MonitorFeed::takeResults() {
  pending_ = {};
  stepAsked_ = -1;
  next_ = {};
  return std::exchange(results_, nullptr);
}

void MonitorFeed::poll() {
  if (pending_.valid()) {
    if (pending_.wait_for(Clock::duration{}) != std::future_status::ready) {
      return;
    }
    try {
      const Answer answer = pending_.get();
      results_ = answer.results;
      next_ = Clock::now() + kShortestRest + kRest * answer.took;
      emit arrived();
    } catch (const std::exception&) {
      // The run has failed, which the session reports.
    }
  }
  const Status& status = session_->status();
  if (wanted_ && session_->isAlive() && !status.seeking && status.step != stepAsked_ &&
      (Clock::now() >= next_ || !status.running)) {
    stepAsked_ = status.step;
    pending_ = onWorker(*session_, [](Simulation& simulation) {
      const Clock::time_point start = Clock::now();
      std::shared_ptr<const Results> results = simulation.results(false);
      return Answer{std::move(results), Clock::now() - start};
    });
  }
}

std::shared_future<std::shared_ptr<const Results>> askForResults(Session& session) {
  return onWorker(session, [](Simulation& simulation) { return simulation.results(true); });
}

}  // namespace fluxarium::gui
