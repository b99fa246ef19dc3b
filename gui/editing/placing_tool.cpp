#include "gui/editing/placing_tool.h"

#include <QActionGroup>
#include <QKeyEvent>
#include <QMenu>

#include <algorithm>
#include <set>
#include <utility>

#include "compute/scene/entry.h"
#include "gui/editing/pointing.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

QIcon iconOf(const Placing::Offer& offer) {
  return icon(hasIcon(toQt(offer.icon)) ? toQt(offer.icon) : "add");
}

bool offerTheSame(const Placing& a, const Placing& b) {
  return std::ranges::equal(a.offers, b.offers, {}, &Placing::Offer::label, &Placing::Offer::label);
}

std::string freshName(const Placing::Offer& offer, const Scene& scene) {
  std::set<std::string_view> taken;
  for (const Parameter& parameter : scene.parameters) {
    taken.insert(parameter.item);
  }
  int number = 1;
  while (taken.contains(offer.stem + std::to_string(number))) {
    ++number;
  }
  return offer.stem + std::to_string(number);
}

}  // namespace

PlacingTool::PlacingTool(Session& session, Viewport& viewport)
    : QObject{&viewport},
      session_{&session},
      viewport_{&viewport},
      action_{new QAction{this}},
      menu_{new QMenu{&viewport}},
      choices_{new QActionGroup{this}} {
  action_->setObjectName("place");
  action_->setShortcut(Qt::Key_D);
  action_->setAutoRepeat(false);
  action_->setWhatsThis("Drill a well by clicking");
  action_->setCheckable(true);
  action_->setVisible(false);
  menu_->setObjectName("kinds");
  menu_->menuAction()->setVisible(false);
  viewport.installEventFilter(this);
  connect(action_, &QAction::toggled, this, &PlacingTool::take);
  connect(&viewport, &Viewport::frameChanged, this, &PlacingTool::followFrame);
  connect(&viewport, &Viewport::pickAnswered, this, &PlacingTool::place);
  connect(&session, &Session::opening, this, [this] { action_->setChecked(false); });
}

bool PlacingTool::eventFilter(QObject* /*watched*/, QEvent* event) {
  const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
  if ((key != Qt::Key_Return && key != Qt::Key_Enter) || !action_->isChecked()) {
    return false;
  }
  viewport_->inspect(middleOf(*viewport_));
  return true;
}

void PlacingTool::followFrame() {
  const std::shared_ptr<const Placing>& offered = viewport_->frame()->placing;
  const bool possible = offered && !offered->offers.empty();
  const auto before = std::exchange(placing_, possible ? offered : nullptr);
  if (possible && (!before || !offerTheSame(*before, *placing_))) {
    fillMenu();
  }
  action_->setChecked(action_->isChecked() && possible);
  action_->setVisible(possible);
  menu_->menuAction()->setVisible(possible);
}

void PlacingTool::fillMenu() {
  menu_->clear();
  menu_->setTitle("What to " + toQt(placing_->verb));
  kind_ = 0;
  for (std::size_t kind = 0; const Placing::Offer& offer : placing_->offers) {
    QAction* choice = menu_->addAction(iconOf(offer), toQt(offer.label), this, [this, kind] {
      kind_ = kind;
      showKind();
      action_->setChecked(true);
    });
    choice->setCheckable(true);
    choice->setChecked(kind++ == kind_);
    choices_->addAction(choice);
  }
  showKind();
}

void PlacingTool::showKind() {
  const Placing::Offer& offer = placing_->offers.at(kind_);
  action_->setText(toQt(placing_->verb) + " " + toQt(offer.label).toLower());
  action_->setIcon(iconOf(offer));
  action_->setToolTip(toQt(placing_->hint) + " (" + action_->shortcut().toString(QKeySequence::NativeText) + ")");
}

void PlacingTool::take(bool inHand) {
  viewport_->setPlacingTool(inHand);
  if (inHand) {
    viewport_->setFocus();
  }
  emit hinted(inHand && placing_ ? toQt(placing_->hint) + " Esc puts the tool down." : QString{});
  emit missed({});
}

void PlacingTool::place() {
  if (!action_->isChecked()) {
    return;
  }
  viewport_->stopInspecting();
  const Placing::Offer& offer = placing_->offers.at(kind_);
  if (offer.keys.empty()) {
    emit missed(placing_->refusal.empty() ? "Nothing was added: the click met nothing." : toQt(placing_->refusal));
    return;
  }
  emit missed({});
  const std::string name = freshName(offer, *session_->scene());
  std::vector<Edit> edits;
  edits.reserve(offer.keys.size());
  for (const auto& [key, value] : offer.keys) {
    edits.push_back({joinPath(joinPath(offer.section, name), key), value});
  }
  session_->edit(edits);
  if (session_->scene()->find(edits.front().key) != nullptr) {
    emit placed(toQt(offer.section), toQt(name));
  }
}

}  // namespace fluxarium::gui
