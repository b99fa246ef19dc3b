#include <algorithm>

#include "compute/run/scene_changes.h"
#include "compute/run/solver.h"
#include "compute/run/start.h"
#include "compute/run/worker.h"
#include "compute/scene/progress.h"

namespace fluxarium {

std::unique_ptr<Simulation> Worker::start(const Scene& scene, Executor& executor) {
  // The old run stays until the new one stands, unless there is room for only one of them.
  requireMemory(scene, executor, options_, executor.usedBytes());
  if (!fitsInMemory(scene, executor, options_)) {
    simulation_.reset();
    history_->clear();
  }
  return scene.model->start(executor, options_);
}

void Worker::begin(const Checkpoint& from, bool restores) {
  const Scene& first = *from.course.start;
  const std::string reasonForCpu = cpu_ != nullptr ? first.model->reasonForCpu() : std::string{};
  Executor& executor = reasonForCpu.empty() ? *main_ : *cpu_;
  try {
    const std::stop_token cancel = mailbox_->beginStart();
    const ProgressScope scope{std::bind_front(&Mailbox::setStage, mailbox_), cancel};
    CourseLog::requireOrder(from.course, from.at, from.made);
    // What a solver settles when it starts is in no state, so it starts as it did the first time.
    std::unique_ptr<Simulation> simulation = start(first, executor);
    if (restores) {
      if (from.scene != from.course.start) {
        requireSameRun(first, *from.scene);
        simulation->retune(from.scene->model);
      }
      simulation->restore(from.state);
      if (simulation->step() != from.at.step) {
        throw InputError("the saved state is of another step than the run's log");
      }
      simulation->takeNotes();
    }
    if (cancel.stop_requested() && simulation_) {
      throw Cancelled{};
    }
    simulation_ = std::move(simulation);
    mailbox_->setStage({});
  } catch (...) {
    mailbox_->setStage({});
    if (scene_ && !simulation_) {
      throw;
    }
    report(event::Rejected{from.scene, told_, std::current_exception()});
    return;
  }
  executor_ = &executor;
  frames_.setOnHost(executor_ != main_);
  told_ = scene_ = from.scene;
  outdated_.clear();
  ++runNumber_;
  ++revision_;
  revisedAt_ = Clock::now();
  history_->clear();
  made_ = log_->assign(from.course, from.made);
  touch_ = log_->touchAfter(made_);
  sampled_ = std::clamp(from.sampled.value_or(from.course.end.step), from.at.step, from.course.end.step);
  cues_ = from.sampled ? log_->displayFrom(restores ? sampled_ + 1 : 0) : std::deque<Change>{};
  draggedAt_.reset();
  starved_ = false;
  abandoned_ = false;
  instability_.reset();
  slice_ = SliceSizer{simulation_->stepsPerPass()};
  workRate_ = {};
  playback_.resume(simulation_->time(), Clock::now());
  frames_.restart(simulation_->time());
  endSeek();
  report(event::Started{scene_, simulation_->columns(), std::string{scene_->solver->workUnit}, reasonForCpu, now()});
  reportNotes();
  follow();
  tellOfRecall();
}

void Worker::apply(const command::Load& load) {
  begin({.course = {.start = load.scene}, .scene = load.scene}, false);
}

void Worker::apply(const command::Reset& /*reset*/) {
  if (scene_) {
    apply(command::Load{told_});
  }
}

void Worker::apply(const command::Resume& resume) {
  begin(resume.checkpoint, true);
}

void Worker::apply(const command::Replay& replay) {
  begin({.course = replay.course, .scene = replay.course.start, .sampled = 0}, false);
}

void Worker::apply(const command::SetAside& /*setAside*/) {
  event::SetAside answer;
  if (simulation_) {
    try {
      Checkpoint checkpoint{log_->course(), now(), log_->madeInCourse(made_, simulation_->step()), scene_};
      if (sampled_ < log_->end().step) {
        checkpoint.sampled = sampled_;
      }
      answer.checkpoint = [checkpoint = std::move(checkpoint), frozen = simulation_->freeze()]() mutable {
        checkpoint.state = frozen();
        return std::move(checkpoint);
      };
    } catch (...) {
      answer.checkpoint = [error = std::current_exception()]() -> Checkpoint { std::rethrow_exception(error); };
    }
  }
  report(std::move(answer));
}

}  // namespace fluxarium
