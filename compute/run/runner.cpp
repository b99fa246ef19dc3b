#include "compute/run/runner.h"

#include "compute/run/worker.h"

namespace fluxarium {

Runner::Runner(std::shared_ptr<Executor> executor, bool watched, std::shared_ptr<Executor> cpu)
    : executor_{std::move(executor)},
      cpu_{std::move(cpu)},
      mailbox_{std::make_unique<Mailbox>()},
      thread_{[this, watched](const std::stop_token& stop) {
        Worker{*executor_, cpu_.get(), *mailbox_, {.watched = watched}}.loop(stop);
      }} {}

Runner::~Runner() {
  thread_.request_stop();
  mailbox_->interrupter().quit();
  mailbox_->cancelStart();
  thread_.join();
  for (const Command& unread : mailbox_->takeCommands()) {
    if (const auto* attach = std::get_if<command::Attach>(&unread)) {
      attach->channel->close();
    }
  }
}

const Executor& Runner::executor() const {
  return *executor_;
}

void Runner::load(ScenePtr scene) {
  mailbox_->post(command::Load{std::move(scene)});
}

void Runner::edit(ScenePtr scene) {
  mailbox_->post(command::Edit{std::move(scene)});
}

void Runner::reset() {
  mailbox_->post(command::Reset{});
}

void Runner::cancelStart() {
  mailbox_->cancelStart();
}

void Runner::resume(Checkpoint checkpoint) {
  mailbox_->post(command::Resume{std::move(checkpoint)});
}

void Runner::replay(Course course) {
  mailbox_->post(command::Replay{std::move(course)});
}

void Runner::seek(double time) {
  mailbox_->post(command::Seek{time});
}

void Runner::checkpoint() {
  mailbox_->post(command::SetAside{});
}

void Runner::setHistoryBudget(std::size_t bytes) {
  mailbox_->post(command::SetBudget{bytes});
}

void Runner::run(Goal goal) {
  mailbox_->post(command::Run{goal});
}

void Runner::pause() {
  mailbox_->post(command::Pause{});
}

void Runner::setSpeed(double speed) {
  mailbox_->post(command::SetSpeed{speed});
}

void Runner::touch(std::optional<Touch> touch) {
  mailbox_->post(command::Point{touch});
}

void Runner::attach(std::shared_ptr<FrameChannel> channel, Cadence cadence) {
  mailbox_->post(command::Attach{std::move(channel), cadence});
}

void Runner::inspect(std::function<void(Simulation&)> task) {
  mailbox_->post(command::Inspect{std::move(task)});
}

Status Runner::status() const {
  return mailbox_->status();
}

Landmarks Runner::landmarks() const {
  Landmarks landmarks{.marks = mailbox_->log().marks()};
  mailbox_->history().describe(landmarks);
  return landmarks;
}

Course Runner::course() const {
  return mailbox_->log().course();
}

std::vector<Event> Runner::takeEvents(std::chrono::milliseconds patience) {
  return mailbox_->takeEvents(patience);
}

}  // namespace fluxarium
