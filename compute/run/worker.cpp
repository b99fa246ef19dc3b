#include "compute/run/worker.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/run/solver.h"
#include "compute/run/start.h"
#include "compute/scene/input_error.h"

namespace fluxarium {
namespace {

constexpr Seconds kUntilWoken{3600};
/// Before a long step, so that the view gets its frame first, and the next edit of a drag has nothing to abandon.
constexpr Seconds kLullAfterEdit{0.2};

Value valueOf(const glm::dvec3& vector) {
  return {Value::List{{vector.x}, {vector.y}, {vector.z}}};
}

Value valueOf(const std::optional<Touch>& touch) {
  return touch ? Value{Value::List{valueOf(touch->point), valueOf(touch->direction), {touch->radius}}} : Value{false};
}

/// What turns one document into the other, in an order that can be replayed. An erased key has an empty list for its
/// value. Defaults that follow from these keys are left out, as a replay would pin them.
std::vector<LoggedChange> changesBetween(const Document& before, const Document& after, std::int64_t step) {
  std::vector<LoggedChange> changes;
  for (const auto& [key, entry] : before.entries()) {
    if (entry.form == Entry::Form::Leaf && after.find(key) == nullptr) {
      changes.push_back({step, key, Value{Value::List{}}});
    }
  }
  for (const auto& entry : after.entries()) {
    const std::string& key = entry.first;
    const Value* old = before.find(key);
    const Value* now = after.find(key);
    // Setting a key erases those below it.
    const auto isAbove = [&](const LoggedChange& change) {
      return isBelow(key, change.key) && after.find(change.key) != nullptr;
    };
    if (now != nullptr && (old == nullptr || *old != *now || std::ranges::any_of(changes, isAbove))) {
      changes.push_back({step, key, *now});
    }
  }
  return changes;
}

}  // namespace

Worker::Worker(Executor& executor, Executor* cpu, Mailbox& mailbox, StartOptions options)
    : main_{&executor},
      cpu_{cpu},
      executor_{&executor},
      mailbox_{&mailbox},
      options_{options},
      frames_{executor, [&mailbox] { mailbox.wake(); }, [&mailbox] { mailbox.interrupter().urge(); }} {}

void Worker::loop(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    const std::stop_token abandon = mailbox_->interrupter().renew();
    for (const Command& command : mailbox_->takeCommands()) {
      try {
        std::visit([this](const auto& each) { this->apply(each); }, command);
      } catch (...) {
        fail(std::current_exception());
      }
    }
    Seconds idle = kUntilWoken;
    try {
      idle = work(abandon);
    } catch (...) {
      fail(std::current_exception());
    }
    publishStatus();
    if (idle > Seconds::zero()) {
      mailbox_->sleep(stop, idle);
    }
  }
}

void Worker::apply(const command::Load& load) {
  const std::string reasonForCpu = cpu_ != nullptr ? load.scene->model->reasonForCpu() : std::string{};
  Executor& executor = reasonForCpu.empty() ? *main_ : *cpu_;
  try {
    // The old run stays until the new one stands, unless there is room for only one of them.
    requireMemory(*load.scene, executor, options_, executor.usedBytes());
    if (!fitsInMemory(*load.scene, executor, options_)) {
      simulation_.reset();
    }
    simulation_ = load.scene->model->start(executor, options_);
  } catch (...) {
    if (scene_ && !simulation_) {
      throw;
    }
    report(event::Rejected{load.scene, scene_, std::current_exception()});
    return;
  }
  executor_ = &executor;
  frames_.setOnHost(executor_ != main_);
  scene_ = load.scene;
  ++runNumber_;
  ++revision_;
  revisedAt_ = Clock::now();
  touch_.reset();
  starved_ = false;
  abandoned_ = false;
  instability_.reset();
  slice_ = SliceSizer{simulation_->stepsPerPass()};
  workRate_ = {};
  playback_.resume(0, Clock::now());
  frames_.restart();
  mailbox_->clearLog();
  report(event::Started{scene_, simulation_->columns(), std::string{scene_->solver->workUnit}, reasonForCpu});
  reportNotes();
}

void Worker::apply(const command::Edit& edit) {
  if (!simulation_ || needsRestart(*scene_, *edit.scene)) {
    apply(command::Load{edit.scene});
    return;
  }
  try {
    const auto bytesOf = [this](const Scene& scene) {
      return scene.model->footprint(executor_->backend(), options_).executorBytes;
    };
    if (bytesOf(*edit.scene) > bytesOf(*scene_)) {
      requireMemory(*edit.scene, *executor_, options_, executor_->usedBytes());
    }
    simulation_->retune(edit.scene->model);
  } catch (const InputError&) {
    report(event::Rejected{edit.scene, scene_, std::current_exception()});
    return;
  }
  for (const LoggedChange& change : changesBetween(scene_->document, edit.scene->document, simulation_->step())) {
    mailbox_->log(change);
  }
  scene_ = edit.scene;
  ++revision_;
  revisedAt_ = Clock::now();
  frames_.invalidate();
  report(event::Retuned{scene_, simulation_->columns()});
}

void Worker::apply(const command::Reset& /*reset*/) {
  if (scene_) {
    apply(command::Load{scene_});
  }
}

void Worker::apply(const command::Run& run) {
  goal_ = run.goal;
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

void Worker::apply(const command::Point& point) {
  if (simulation_ && point.touch != touch_) {
    touch_ = point.touch;
    simulation_->touch(touch_);
    mailbox_->log({simulation_->step(), std::string{LoggedChange::kTouch}, valueOf(touch_)});
  }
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
  serveFrames();
  if (goal_ && abandoned_ && Clock::now() - revisedAt_ < kLullAfterEdit) {
    return kSlice;
  }
  Seconds idle = Seconds::zero();
  if (goal_ && !instability_ && !atGoal() && !frames_.holdsBack(*simulation_)) {
    const double nextFrame = frames_.nextRecordedTime();
    const double due = playback_.due(simulation_->time(), Clock::now());
    const bool recording = std::isfinite(nextFrame);
    idle = advance(std::min(goal_->until, recording ? nextFrame : due), stop);
    if (!recording && simulation_->hasReached(due)) {
      idle = kSlice;
    }
  }
  reportNotes();
  if (goal_ && instability_) {
    haltUnstable();
  }
  serveFrames();
  if (!goal_ || frames_.holdsBack(*simulation_)) {
    return kUntilWoken;
  }
  if (atGoal()) {
    apply(command::Pause{});
    report(event::Arrived{});
    return kUntilWoken;
  }
  return idle;
}

Seconds Worker::advance(double until, const std::stop_token& stop) {
  const std::int64_t firstStep = simulation_->step();
  const double firstTime = simulation_->time();
  const Clock::time_point begin = Clock::now();
  Samples samples;
  try {
    simulation_->advance({.steps = std::min(slice_.steps(), goal_->steps), .until = until}, samples, stop);
  } catch (const Instability& instability) {
    instability_ = instability.what();
  }
  const Clock::time_point end = Clock::now();

  const std::int64_t steps = simulation_->step() - firstStep;
  abandoned_ = steps == 0 && stop.stop_requested();
  if (steps == 0 && !instability_) {
    starved_ = !simulation_->hasReached(until);
    return kSlice - (end - begin);
  }
  if (std::exchange(starved_, false)) {
    playback_.resume(simulation_->time(), end);  // A gap in live input has been waited out once already.
  }
  goal_->steps -= steps;
  slice_.observe(steps, end - begin);
  workRate_.add(static_cast<double>(steps) * simulation_->workPerStep(), end - begin);
  speed_.add(simulation_->time() - firstTime, end - lastAdvance_);
  lastAdvance_ = end;
  frames_.invalidate();
  report(std::move(samples));
  return Seconds::zero();
}

void Worker::reportNotes() {
  for (Note& note : simulation_->takeNotes()) {
    report(std::move(note));
  }
}

void Worker::serveFrames() {
  frames_.serve(*simulation_, [this] {
    return Frame{.step = simulation_->step(),
                 .time = simulation_->time(),
                 .timeUnit = std::string{scene_->solver->timeUnit},
                 .runNumber = runNumber_,
                 .revision = revision_,
                 .title = scene_->title,
                 .view = scene_->view};
  });
}

bool Worker::atGoal() const {
  return goal_->steps <= 0 || simulation_->hasReached(goal_->until) || simulation_->hasEnded();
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
    status.tallies = simulation_->tallies();
  }
  status.ended = simulation_ && simulation_->hasEnded();
  status.running = goal_ && simulation_;
  status.workRate = workRate_.rate();
  status.speed = speed_.rate();
  status.usedBytes = executor_->usedBytes();
  mailbox_->setStatus(status);
}

}  // namespace fluxarium
