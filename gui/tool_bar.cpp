#include "gui/tool_bar.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "gui/controls/number_control.h"
#include "gui/main_window.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr QSize kIconSize{20, 20};
constexpr int kLeastWidthInDigits = 62;

QWidget* makeSpeedControl(Session* session) {
  auto* speed = new NumberControl;
  speed->setLabel("Playback speed");
  speed->setUnlimitedText("maximum");
  QObject::connect(speed, &NumberControl::proposed, session, &Session::setSpeed);
  QObject::connect(speed, &NumberControl::unreadable, session,
                   [session](const QString& cause) { session->complain("run.speed: " + cause); });
  QObject::connect(session, &Session::changed, speed,
                   [=] { speed->setValue(session->speed(), NumberSpec::of(*session->scene()->find("run.speed"))); });

  auto* control = new QWidget;
  control->setObjectName("run.speed");
  control->setToolTip(
      "<b>Playback speed</b><br>Simulated time in each second. The top end is as fast as possible."
      "<br><code>run.speed</code>");
  control->setMaximumWidth(320);
  auto* row = new QHBoxLayout{control};
  row->setContentsMargins(4, 0, 8, 0);
  row->addWidget(makeQuietLabel("Speed"));
  row->addWidget(speed, 1);
  return control;
}

}  // namespace

ToolBar::ToolBar(MainWindow& window, const std::vector<CommandBar::Tool>& tools) {
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins({});
  row->setSpacing(2);
  row->setSizeConstraint(QLayout::SetNoConstraint);
  const auto command = [&window](const char* name) { return window.commands().findChild<QAction*>(name); };
  addRule();
  addButton(command("gallery"), Packed, Tight);
  addButton(command("undo"), Cramped);
  addButton(command("redo"), Cramped);
  addRule();
  addButton(command("run"), Never);
  addButton(command("step"), Packed);
  addButton(command("runSteps"), Tight);
  addButton(command("reset"), Never);
  addRule();
  row->addWidget(makeSpeedControl(&window.session()), 100);
  row->addStretch(1);
  for (QAction* action : window.actions()) {
    if (action->menu() != nullptr && !action->isCheckable()) {
      addButton(action, Never, Cramped);
    }
  }
  for (const CommandBar::Tool& tool : tools) {
    addButton(tool.action, Never, tool.choices != nullptr ? Tight : Snug, tool.choices);
  }
  addButton(command("fly"), Packed, Snug);
  addRule();
  addButton(command("follow"), Cramped);
  addButton(command("axisViews"), Cramped);
  addButton(command("fit"), Cramped);
  addButton(command("theme"), Tight);
  addButton(command("screenshot"), Packed);
  addButton(command("record"), Packed);
  connect(&window.session(), &Session::opened, this, &ToolBar::fit);  // The speed may have another unit.
}

void ToolBar::addButton(QAction* action, Crowding goesAt, Crowding wordlessAt, QMenu* choices) {
  if (action == nullptr) {
    return;
  }
  auto* button = new QToolButton{this};
  button->setObjectName(action->objectName() + "Button");
  button->setAutoRaise(true);
  button->setIconSize(kIconSize);
  button->setDefaultAction(action);
  tameControl(button);
  button->setFocusPolicy(Qt::TabFocus);
  if (choices != nullptr) {
    button->setMenu(choices);
  }
  if (choices != nullptr || action->menu() != nullptr) {
    button->setPopupMode(action->isCheckable() ? QToolButton::MenuButtonPopup : QToolButton::InstantPopup);
  }
  layout()->addWidget(button);
  items_.push_back({button, goesAt, wordlessAt});
  connect(action, &QAction::changed, this, &ToolBar::fit);
}

void ToolBar::addRule() {
  auto* row = qobject_cast<QHBoxLayout*>(layout());
  QWidget* rule = makeRule(Qt::Vertical);
  rule->setFixedHeight(kIconSize.height());
  row->addSpacing(3);
  row->addWidget(rule);
  row->addSpacing(3);
}

QSize ToolBar::minimumSizeHint() const {
  return {fontMetrics().horizontalAdvance('0') * kLeastWidthInDigits, sizeHint().height()};
}

void ToolBar::resizeEvent(QResizeEvent* /*event*/) {
  fit();
}

void ToolBar::fit() {
  // Widths are summed rather than tried, since a button that is hidden for a moment would lose the focus.
  const auto shows = [](const Item& item, int crowding) {
    return item.button->defaultAction()->isVisible() && crowding < item.goesAt;
  };
  const auto setWords = [](const Item& item, int crowding) {
    item.button->setToolButtonStyle(crowding < item.wordlessAt ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
  };
  const auto widthOf = [this](const Item& item) { return item.button->sizeHint().width() + layout()->spacing(); };
  layout()->invalidate();
  int room = width() - layout()->minimumSize().width();
  for (const Item& item : items_) {
    room += item.button->isHidden() ? 0 : widthOf(item);
  }
  int crowding = Roomy;
  for (;; ++crowding) {
    int needed = 0;
    for (const Item& item : items_) {
      setWords(item, crowding);
      needed += shows(item, crowding) ? widthOf(item) : 0;
    }
    if (needed <= room || crowding == Packed) {
      break;
    }
  }
  for (const Item& item : items_) {
    item.button->setVisible(shows(item, crowding));
  }
}

}  // namespace fluxarium::gui
