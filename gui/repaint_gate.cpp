#include "gui/repaint_gate.h"

#include <QApplication>

#include "gui/session.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kLongestWait{40};

}  // namespace

RepaintGate::RepaintGate(QWidget& window, const Session& session, Viewport& view)
    : QObject{&view}, window_{&window}, session_{&session} {
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, &RepaintGate::open);
  connect(&view, &Viewport::repaintAsked, this, &RepaintGate::open);
  window.installEventFilter(this);
}

void RepaintGate::open() {
  patience_.stop();
  isOpen_ = true;
  // Qt asks only once until it has painted, and that request may be the one that was held back.
  QApplication::postEvent(window_, new QEvent{QEvent::UpdateRequest}, Qt::LowEventPriority);
}

bool RepaintGate::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() != QEvent::UpdateRequest || std::exchange(isOpen_, false) || !session_->isRunning()) {
    return false;
  }
  if (!patience_.isActive()) {
    patience_.start(kLongestWait);
  }
  return true;
}

}  // namespace fluxarium::gui
