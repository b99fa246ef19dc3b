#include "compute/run/mailbox.h"

#include <utility>

namespace fluxarium {
namespace {

/// A drag sends commands faster than a large scene can take them. A release is kept, since it ends a stroke.
bool supersedes(const Command& next, const Command& waiting) {
  if (next.index() != waiting.index()) {
    return false;
  }
  const auto* point = std::get_if<command::Point>(&waiting);
  return std::holds_alternative<command::Edit>(waiting) || std::holds_alternative<command::Seek>(waiting) ||
         (point != nullptr && point->touch.has_value());
}

/// The others change nothing that shows before the step in progress has ended.
bool isUrgent(const Command& command) {
  if (const auto* run = std::get_if<command::Run>(&command)) {
    return run->goal.steps == 0;
  }
  return !std::holds_alternative<command::SetSpeed>(command) && !std::holds_alternative<command::Point>(command) &&
         !std::holds_alternative<command::SetBudget>(command);
}

}  // namespace

void Mailbox::post(Command command) {
  {
    const std::scoped_lock lock{mutex_};
    if (!commands_.empty() && supersedes(command, commands_.back())) {
      commands_.pop_back();
    } else if (std::holds_alternative<command::Seek>(command)) {
      ++seeks_;
    }
    commands_.push_back(std::move(command));
    if (isUrgent(commands_.back())) {
      interrupter_.urge();
    }
  }
  wake();
}

std::deque<Command> Mailbox::takeCommands() {
  const std::scoped_lock lock{mutex_};
  return std::exchange(commands_, {});
}

void Mailbox::wake() {
  const std::scoped_lock lock{mutex_};
  awake_ = true;
  woken_.notify_one();
}

void Mailbox::sleep(const std::stop_token& stop, Seconds limit) {
  std::unique_lock lock{mutex_};
  woken_.wait_for(lock, stop, limit, [this] { return awake_; });
  awake_ = false;
}

void Mailbox::report(Event event) {
  const std::scoped_lock lock{mutex_};
  if (!std::holds_alternative<Samples>(event)) {
    urgent_ = true;
    reported_.notify_all();
  }
  events_.push_back(std::move(event));
}

std::vector<Event> Mailbox::takeEvents(std::chrono::milliseconds patience) {
  std::unique_lock lock{mutex_};
  if (patience.count() > 0) {
    reported_.wait_for(lock, patience, [this] { return urgent_; });
  }
  urgent_ = false;
  return std::exchange(events_, {});
}

void Mailbox::setStatus(const Status& status) {
  const std::scoped_lock lock{mutex_};
  status_ = status;
}

Status Mailbox::status() const {
  const std::scoped_lock lock{mutex_};
  Status status = status_;
  status.seeking = seeks_ > 0;
  return status;
}

std::stop_token Mailbox::beginStart() {
  const std::scoped_lock lock{mutex_};
  status_.stage = "Starting";
  start_ = {};
  return start_.get_token();
}

void Mailbox::setStage(std::string_view stage, std::optional<double> done) {
  const std::scoped_lock lock{mutex_};
  status_.stage = stage;
  status_.stageDone = done;
}

void Mailbox::cancelStart() {
  const std::scoped_lock lock{mutex_};
  start_.request_stop();
}

void Mailbox::settleSeek() {
  const std::scoped_lock lock{mutex_};
  --seeks_;
}

}  // namespace fluxarium
