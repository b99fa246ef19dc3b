#include "gui/files/run_writer.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include "compute/saved/saved_run.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {

RunWriter::RunWriter(Session& session) : session_{&session} {
  pool_.setMaxThreadCount(1);
  connect(&session, &Session::setAside, this, &RunWriter::write);
  connect(&session, &Session::started, this, [this] {
    if (!session_->scene()->files.empty()) {
      // Left to itself, since hashing a big recording must not hold up quitting.
      const Loading<void> hashing{[scene = session_->scene()] { rememberInputs(*scene); }};
    }
  });
}

void RunWriter::save(Order order) {
  ++unfinished_;
  orders_.push_back(std::move(order));
  session_->runner().checkpoint();
}

void RunWriter::finish() const {
  while (isBusy()) {
    QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
  }
}

void RunWriter::write(const event::SetAside& run) {
  if (orders_.empty()) {
    return;
  }
  then([this, run, order = std::move(orders_.front()), series = session_->series()] {
    QElapsedTimer clock;
    clock.start();
    Outcome outcome;
    try {
      if (!run.checkpoint) {
        throw std::runtime_error{"no simulation is running"};
      }
      SavedRun saved{run.checkpoint(), series};
      if (order.labels) {
        saved.labels = order.labels();
      }
      writeSavedRun(order.path, saved);
      outcome.at = saved.checkpoint.at;
    } catch (const std::exception& error) {
      outcome.error = toQt(error.what());
    }
    outcome.took = std::chrono::milliseconds{clock.elapsed()};
    const auto conclude = [this, done = order.done, outcome] {
      --unfinished_;
      done(outcome);
    };
    QMetaObject::invokeMethod(this, conclude, Qt::QueuedConnection);
  });
  orders_.pop_front();
}

}  // namespace fluxarium::gui
