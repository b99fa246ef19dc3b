#include "gui/keyboard_reach.h"

#include <QApplication>
#include <QLayout>
#include <QMenu>
#include <QPainter>
#include <QPointer>
#include <QScrollArea>
#include <QTimer>

#include <algorithm>
#include <utility>

#include "gui/command_bar.h"
#include "gui/editing/scene_panel.h"
#include "gui/flat_style.h"
#include "gui/main_window.h"
#include "gui/plots/probe_plot.h"
#include "gui/start/gallery.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kRingName = "focusRing";
constexpr std::chrono::milliseconds kRingInterval{50};

/// Outlines a control of any kind that the keyboard has reached, until the focus leaves it.
class FocusRing : public QWidget {
public:
  explicit FocusRing(QWidget& window) : QWidget{&window} {
    setObjectName(kRingName);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(&timer_, &QTimer::timeout, this, &FocusRing::place);
  }

  void follow(QWidget* control) {
    control_ = control;
    timer_.start(kRingInterval);  // Any of its ancestors may move, scroll or hide it.
    place();
    raise();
  }

protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter{this};
    drawPanel(painter, rect(), Qt::transparent, palette().highlight().color(), 5);
    drawPanel(painter, rect().adjusted(1, 1, -1, -1), Qt::transparent, palette().highlight().color(), 4);
  }

private:
  void place() {
    if (control_ == nullptr || control_ != window()->focusWidget()) {
      timer_.stop();
      hide();
      return;
    }
    QRect inSight{control_->mapTo(window(), QPoint{}), control_->size()};
    for (const QWidget* outer = control_->parentWidget(); outer != window(); outer = outer->parentWidget()) {
      inSight &= QRect{outer->mapTo(window(), QPoint{}), outer->size()};
    }
    setVisible(!inSight.isEmpty());
    if (const QRect ring = inSight.adjusted(-1, -1, 1, 1); ring != geometry()) {
      setGeometry(ring);
      setMask(QRegion{rect()} - rect().adjusted(4, 4, -4, -4));
    }
  }

  QPointer<QWidget> control_;
  QTimer timer_;
};

void addLaidOut(const QLayout& layout, QList<QWidget*>& widgets) {
  for (int i = 0; i < layout.count(); ++i) {
    if (QLayoutItem* item = layout.itemAt(i); item->layout() != nullptr) {
      addLaidOut(*item->layout(), widgets);
    } else if (item->widget() != nullptr) {
      widgets << item->widget();
    }
  }
}

/// In the order of the layout; then any others, from the top left.
QList<QWidget*> childrenInOrder(const QWidget& widget) {
  QList<QWidget*> laidOut;
  if (widget.layout() != nullptr) {
    addLaidOut(*widget.layout(), laidOut);
  }
  QList<QWidget*> others = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  others.removeIf([&](QWidget* child) { return child->isWindow() || laidOut.contains(child); });
  std::ranges::sort(others, {}, [](const QWidget* child) { return std::pair{child->y(), child->x()}; });
  return laidOut + others;
}

void reach(QWidget* control, Qt::FocusReason reason) {
  control->setFocus(reason);
  for (QWidget* outer = control; outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) {
      area->ensureWidgetVisible(control);
    }
  }
  QWidget* window = control->window();
  auto* ring = dynamic_cast<FocusRing*>(window->findChild<QWidget*>(kRingName, Qt::FindDirectChildrenOnly));
  (ring != nullptr ? ring : new FocusRing{*window})->follow(control);
}

void moveToPanel(MainWindow& window, bool forwards) {
  const MainWindow::Parts& parts = window.parts();
  QList<QWidget*> panels{&window.commands(), parts.gallery, parts.scenePanel,  &window.viewport(),
                         parts.timeline,     parts.plot,    parts.displayPanel};
  panels.removeIf([](QWidget* panel) { return tabStops(*panel).isEmpty(); });
  const auto present =
      std::ranges::find_if(panels, [&](QWidget* panel) { return panel->isAncestorOf(window.focusWidget()); });
  const qsizetype count = panels.size();
  const qsizetype next = present == panels.end() ? 0 : (present - panels.begin() + count + (forwards ? 1 : -1)) % count;
  reach(tabStops(*panels.at(next)).front(), Qt::TabFocusReason);
}

/// Where in `text` a letter that is not `taken` stands, at the start of a word if possible; -1 if nowhere.
qsizetype freeLetter(const QString& text, const QString& taken) {
  qsizetype found = -1;
  for (qsizetype at = 0; at < text.size(); ++at) {
    if (text[at].isLetterOrNumber() && !taken.contains(text[at], Qt::CaseInsensitive)) {
      if (at == 0 || text[at - 1].isSpace()) {
        return at;
      }
      found = found < 0 ? at : found;
    }
  }
  return found;
}

}  // namespace

QList<QWidget*> tabStops(QWidget& widget) {
  QList<QWidget*> stops;
  if (!widget.isVisible() || !widget.isEnabled()) {
    return stops;
  }
  if ((widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr) {
    stops << &widget;
  }
  for (QWidget* child : childrenInOrder(widget)) {
    stops << tabStops(*child);
  }
  return stops;
}

bool moveFocus(QWidget& window, bool forwards) {
  const QList<QWidget*> stops = tabStops(window);
  if (stops.isEmpty()) {
    return false;
  }
  qsizetype present = -1;
  for (QWidget* holder = window.focusWidget(); holder != nullptr && present < 0; holder = holder->parentWidget()) {
    present = stops.indexOf(holder);
  }
  const qsizetype next = forwards ? present + 1 : std::max<qsizetype>(present, 0) + stops.size() - 1;
  reach(stops.at(next % stops.size()), forwards ? Qt::TabFocusReason : Qt::BacktabFocusReason);
  return true;
}

void addFocusCommands(MainWindow& window) {
  CommandBar& bar = window.commands();
  QMenu* menu = bar.menu(CommandBar::Menu::View);
  menu->addSeparator();
  bar.add(menu, {"nextPanel", "&Next Panel", {}, {"F6"}, "Go to the next panel"},
          [&window] { moveToPanel(window, true); });
  bar.add(menu, {"previousPanel", "Pre&vious Panel", {}, {"Shift+F6"}, "Go to the previous panel"},
          [&window] { moveToPanel(window, false); });
}

void settleMnemonics(const QMenu& menu) {
  QString taken;
  QList<QAction*> lacking;
  for (QAction* action : menu.actions()) {
    if (action->isSeparator() || !action->isVisible()) {
      continue;
    }
    const QString letter = action->text().section('&', 1).left(1);
    if (letter.isEmpty() || taken.contains(letter, Qt::CaseInsensitive)) {
      lacking << action;
    } else {
      taken += letter;
    }
  }
  for (QAction* action : lacking) {
    QString text = action->text().remove('&');
    if (const qsizetype at = freeLetter(text, taken); at >= 0) {
      taken += text[at];
      text.insert(at, '&');
    }
    action->setText(text);
  }
}

}  // namespace fluxarium::gui
