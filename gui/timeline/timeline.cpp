#include "gui/timeline/timeline.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include <limits>
#include <utility>

#include "gui/command_bar.h"
#include "gui/controls/number_control.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/theme.h"
#include "gui/timeline/history_budget.h"
#include "gui/timeline/time_text.h"
#include "gui/timeline/track.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kRewoundHint =
    "Run follows the recorded course from here. A change starts a branch, and the old curves stay on the plots.";

/// The playhead's time, over what the run is doing there.
class Readout : public QWidget {
public:
  Readout(MainWindow& window, const Track& track) : window_{&window}, track_{&track} {
    time_->setObjectName("timelineTime");
    state_->setObjectName("timelineState");
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.82);
    state_->setFont(small);
    setFixedWidth(
        std::max(fontMetrics().horizontalAdvance("8888.8 day"), state_->fontMetrics().horizontalAdvance("replaying…")));
    auto* column = new QVBoxLayout{this};
    column->setContentsMargins(0, 2, 0, 2);
    column->setSpacing(0);
    for (QLabel* label : {time_, state_}) {
      column->addWidget(label, 0, Qt::AlignRight);
    }
    connect(&window.session(), &Session::polled, this, &Readout::refresh);
    connect(&window.session(), &Session::started, this, [this] { hinted_ = false; });
  }

private:
  void refresh() {
    const Session& session = window_->session();
    const Status& status = session.status();
    if (!session.scene()) {
      return;
    }
    const bool rewound = status.step < status.end.step;
    time_->setText(timeText(*session.scene(), track_->shownTime()));
    if (status.seeking) {
      state_->setText("seeking…");
    } else if (rewound) {
      state_->setText(session.isRunning() ? "replaying" : "rewound");
    } else {
      state_->setText(session.isRunning() ? "live" : "paused");
    }
    state_->setForegroundRole(rewound || status.seeking ? QPalette::Highlight : QPalette::PlaceholderText);
    setToolTip(rewound ? kRewoundHint : "The simulated time at the playhead");

    // Once a run, since it covers a part of the picture.
    Notices& notices = window_->notices();
    if (!rewound || session.isRunning()) {
      notices.dismiss(Notices::Topic::Timeline);
    } else if (!std::exchange(hinted_, true)) {
      notices.post(Notices::Topic::Timeline, Notices::Tone::News, kRewoundHint);
    }
  }

  MainWindow* window_;
  const Track* track_;
  QLabel* time_ = new QLabel;
  QLabel* state_ = new QLabel;
  bool hinted_ = false;
};

/// Returns those that have a button on the bar.
QList<QAction*> addCommands(MainWindow& window, Track* track) {
  CommandBar& bar = window.commands();
  Session* session = &window.session();
  QMenu* run = bar.menu(CommandBar::Menu::Run);
  run->addSeparator();
  QAction* back = bar.add(run, {"stepBack", "Step &Back", "step_back", Qt::Key_Comma, "Go back one step"},
                          [session] { session->stepBack(); });
  back->setAutoRepeat(true);
  QMenu* go = run->addMenu("&Go To");
  QAction* start = bar.add(go, {"toStart", "&Start", "to_start", Qt::Key_Home, "Go to the start of the run"},
                           [session] { session->seek(0); });
  bar.add(go, {"previousMark", "&Previous Change", {}, Qt::Key_BracketLeft, "Go to the previous change"},
          [track] { track->goToMark(false); });
  bar.add(go, {"nextMark", "&Next Change", {}, Qt::Key_BracketRight, "Go to the next change"},
          [track] { track->goToMark(true); });
  QAction* end = bar.add(go, {"toEnd", "&End", "to_end", Qt::Key_End, "Go to the end of the run so far"},
                         [session] { session->seek(std::numeric_limits<double>::infinity()); });
  // Sliders and lists have their own use for these two keys.
  for (QAction* action : {start, end}) {
    action->setShortcutContext(Qt::WidgetShortcut);
    track->addAction(action);
    window.viewport().addAction(action);
  }
  QAction* replay =
      bar.add(run, {"replay", "Repla&y", "replay", {}, "Play the run again from its start, with every change"},
              [session] { session->replay(); });
  bar.add(run, {"timelineMemory", "Timeline &Memory…", {}, {}, "Choose how much memory the snapshots may take"},
          [&window, session] { openHistoryBudgetDialog(&window, *session); });
  bar.addGesture({"Timeline", "Click or drag", "Go to that moment"});
  bar.addGesture({"Timeline", "Left, Right", "One step; with Shift, a tenth of the run"});
  return {replay, start, back, end};
}

}  // namespace

QWidget* makeTimeline(MainWindow& window) {
  window.session().runner().setHistoryBudget(historyBudget());
  auto* track = new Track{window.session()};
  auto* row = new QHBoxLayout;
  row->setContentsMargins(6, 0, 12, 0);
  row->setSpacing(0);
  for (QAction* action : addCommands(window, track)) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "Button");
    button->setAccessibleName(action->whatsThis());
    button->setAutoRaise(true);
    button->setIconSize({16, 16});
    button->setFixedSize(26, 26);
    tameControl(button);
    button->setFocusPolicy(Qt::TabFocus);
    row->addWidget(button);
  }
  row->addSpacing(4);
  row->addWidget(track, 1);
  row->addWidget(new Readout{window, *track});

  auto* bar = new QWidget;
  bar->setObjectName("timelineBar");
  auto* column = new QVBoxLayout{bar};
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addLayout(row);
  return bar;
}

}  // namespace fluxarium::gui
