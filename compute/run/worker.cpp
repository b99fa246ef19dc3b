#include "compute/run/worker.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/run/solver.h"

namespace fluxarium {
namespace {

constexpr Seconds kUntilWoken{3600};
/// Before a long step, so that the view gets its frame first, and the next edit of a drag has nothing to abandon.
constexpr Seconds kLullAfterEdit{0.2};

}  // namespace

Worker::Worker(Executor& executor, Executor* cpu, Mailbox& mailbox, StartOptions options)
    : main_{&executor},
      cpu_{cpu},
      executor_{&executor},
      mailbox_{&mailbox},
      options_{options},
      frames_{executor, [&mailbox] { mailbox.wake(); }, [&mailbox] { mailbox.interrupter().urge(); }},
      log_{&mailbox.log()},
      history_{&mailbox.history()} {}

Worker::~Worker() {
  for (const Command& unread : waiting_) {
    if (const auto* attach = std::get_if<command::Attach>(&unread)) {
      attach->channel->close();
    }
  }
}

void Worker::loop(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::stop_token abandon = mailbox_->interrupter().renew();
    applyWaiting();
    Seconds idle = kUntilWoken;
    try {
      idle = work(abandon);
    } catch (...) {
      fail(std::current_exception());
    }
    publishStatus();
    if (idle > Seconds::zero() && (waiting_.empty() || seeking_)) {
      mailbox_->sleep(stop, idle);
    }
  }
}

void Worker::applyWaiting() {
  std::ranges::move(mailbox_->takeCommands(), std::back_inserter(waiting_));
  for (; !waiting_.empty() && !awaitsSeek(); waiting_.pop_front()) {
    try {
      std::visit([this](const auto& each) { this->apply(each); }, waiting_.front());
    } catch (...) {
      fail(std::current_exception());
    }
  }
}

void Worker::apply(const command::Run& run) {
  goal_ = run.goal;
  draggedAt_.reset();
  lastAdvance_ = Clock::now();
  playback_.resume(simulation_ ? simulation_->time() : 0, lastAdvance_);
}

void Worker::apply(const command::Pause& /*pause*/) {
  goal_.reset();
  speed_ = {};
}

void Worker::apply(const command::SetSpeed& setSpeed) {
  playback_.setSpeed(setSpeed.speed);
}

void Worker::apply(const command::Attach& attach) {
  frames_.attach(attach.channel, attach.cadence, simulation_ ? simulation_->time() : 0);
}

void Worker::apply(const command::Inspect& inspect) {
  try {
    if (!simulation_) {
      throw std::runtime_error("no simulation is running");
    }
    inspect.task(*simulation_);
    frames_.invalidate();
  } catch (...) {
    report(event::Rejected{scene_, scene_, std::current_exception()});
  }
}

Seconds Worker::work(const std::stop_token& stop) {
  if (!simulation_) {
    frames_.closeCaptures();
    return kUntilWoken;
  }
  if (seeking_) {
    return seekOn(stop);
  }
  serveFrames();
  if (goal_ && abandoned_ && Clock::now() - revisedAt_ < kLullAfterEdit) {
    return kSlice;
  }
  Seconds idle = Seconds::zero();
  if (goal_ && !instability_ && !hasMet(*goal_) && !frames_.holdsBack(*simulation_)) {
    const double nextFrame = frames_.nextRecordedTime();
    const double due = playback_.due(simulation_->time(), Clock::now());
    const bool recording = std::isfinite(nextFrame);
    idle = advance({goal_->steps, std::min(goal_->until, recording ? nextFrame : due)}, stop);
    if (!recording && simulation_->hasReached(due)) {
      idle = kSlice;
    }
  }
  tellOfRecall();
  reportNotes();
  if (goal_ && instability_) {
    haltUnstable();
  }
  serveFrames();
  if (!goal_ || frames_.holdsBack(*simulation_)) {
    return kUntilWoken;
  }
  if (hasMet(*goal_)) {
    apply(command::Pause{});
    report(event::Arrived{});
    return kUntilWoken;
  }
  return idle;
}

Seconds Worker::advance(Goal goal, const std::stop_token& stop) {
  if (!follow()) {
    return Seconds::zero();
  }
  keepSnapshot();
  const Instant first = now();
  const bool retraces = first.step < sampled_;
  const std::int64_t nextStop = std::min(
      {log_->stepOf(made_), cues_.empty() ? Goal{}.steps : cues_.front().at.step, retraces ? sampled_ : Goal{}.steps});
  goal.steps = std::min({goal.steps, slice_.steps(), nextStop - first.step});
  const Clock::time_point begin = Clock::now();
  Samples samples;
  try {
    simulation_->advance(goal, samples, stop);
  } catch (const Instability& instability) {
    instability_ = instability.what();
  }
  const Clock::time_point end = Clock::now();
  if (retraces) {
    simulation_->takeNotes();
  }

  const std::int64_t steps = simulation_->step() - first.step;
  abandoned_ = steps == 0 && stop.stop_requested();
  if (steps == 0 && !instability_) {
    starved_ = !simulation_->hasReached(goal.until);
    return kSlice - (end - begin);
  }
  if (std::exchange(starved_, false)) {
    playback_.resume(simulation_->time(), end);  // A gap in live input has been waited out once already.
  }
  if (!seeking_) {
    goal_->steps -= steps;
    speed_.add(simulation_->time() - first.time, end - lastAdvance_);
    busyShare_.add(Seconds{end - begin}.count(), end - lastAdvance_);
  }
  slice_.observe(steps, end - begin);
  workRate_.add(static_cast<double>(steps) * simulation_->workPerStep(), end - begin);
  lastAdvance_ = end;
  log_->pass(first, now());
  history_->pass(first.step, simulation_->step(), end - begin);
  frames_.invalidate();
  if (!retraces) {
    sampled_ = simulation_->step();
    tellOfRecall();
    report(std::move(samples));
  }
  follow();
  if (retraces) {
    simulation_->takeNotes();
  }
  return Seconds::zero();
}

void Worker::reportNotes() {
  for (Note& note : simulation_->takeNotes()) {
    report(std::move(note));
  }
}

void Worker::serveFrames() {
  const auto header = [this] {
    return Frame{.step = simulation_->step(),
                 .time = simulation_->time(),
                 .timeUnit = std::string{scene_->solver->timeUnit},
                 .runNumber = runNumber_,
                 .revision = revision_,
                 .title = scene_->title,
                 .view = scene_->view};
  };
  frames_.serve(*simulation_, header, seeking_.has_value(), scene_);
}

bool Worker::hasMet(const Goal& goal) const {
  return goal.steps <= 0 || simulation_->hasReached(goal.until) || simulation_->hasEnded();
}

void Worker::haltUnstable() {
  apply(command::Pause{});
  frames_.closeRecordings();
  report(event::Unstable{*instability_});
}

void Worker::fail(const std::exception_ptr& error) {
  if (simulation_) {
    publishStatus();
    reportNotes();
  }
  simulation_.reset();
  goal_.reset();
  history_->clear();
  endSeek();
  frames_.closeCaptures();
  report(event::Failed{error});
}

void Worker::report(Event event) {
  publishStatus();
  mailbox_->report(std::move(event));
}

void Worker::publishStatus() {
  Status status = mailbox_->status();  // After a failure it goes on telling how far the run got.
  if (simulation_) {
    status.step = simulation_->step();
    status.time = simulation_->time();
    status.end = log_->end();
    status.tallies = simulation_->tallies();
  }
  status.ended = simulation_ && simulation_->hasEnded();
  status.running = goal_ && simulation_;
  status.workRate = workRate_.rate();
  status.speed = speed_.rate();
  status.busyShare = busyShare_.rate();
  status.usedBytes = executor_->usedBytes();
  mailbox_->setStatus(status);
}

}  // namespace fluxarium
