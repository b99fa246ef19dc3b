#include "gui/shortcut_sheet.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>

#include <algorithm>
#include <vector>

#include "gui/command_bar.h"
#include "gui/flat_style.h"
#include "gui/main_window.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kColumnWidthInDigits = 46;
constexpr int kMargin = 18;
constexpr int kGutter = 28;

struct Line {
  QStringList inputs;  ///< Any one of them will do.
  QString effect;
};

struct Group {
  QString title;
  std::vector<Line> lines;
};

std::vector<Line>& linesOf(std::vector<Group>& groups, const QString& title) {
  const auto found = std::ranges::find(groups, title, &Group::title);
  return found != groups.end() ? found->lines : groups.emplace_back(title).lines;
}

/// Those in submenus too, and none that is in `listed`, which they join.
void addLines(const QList<QAction*>& actions, std::vector<Line>& lines, QList<QAction*>& listed) {
  for (QAction* action : actions) {
    if (!action->shortcut().isEmpty() && !listed.contains(action)) {
      listed << action;
      Line& line =
          lines.emplace_back(QStringList{}, action->whatsThis().isEmpty() ? action->iconText() : action->whatsThis());
      for (const QKeySequence& keys : action->shortcuts()) {
        line.inputs << keys.toString(QKeySequence::NativeText);
      }
    }
    if (action->menu() != nullptr) {
      addLines(action->menu()->actions(), lines, listed);
    }
  }
}

std::vector<Group> groupsOf(MainWindow& window) {
  std::vector<Group> groups;
  QList<QAction*> listed;
  for (const QMenu* menu : window.commands().menus()) {
    addLines(menu->actions(), linesOf(groups, menu->title().remove('&')), listed);
  }
  for (const CommandBar::Gesture& gesture : window.commands().gestures()) {
    linesOf(groups, gesture.group).push_back({{gesture.input}, gesture.effect});
  }
  addLines(window.actions(), linesOf(groups, "Other keys"), listed);
  return groups;
}

class KeyCap : public QLabel {
public:
  explicit KeyCap(const QString& keys) : QLabel{keys} {
    setObjectName("keys");
    setTextFormat(Qt::PlainText);
    setAlignment(Qt::AlignCenter);
    setContentsMargins(6, 2, 6, 2);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  }

protected:
  void paintEvent(QPaintEvent* event) override {
    {
      QPainter painter{this};
      drawPanel(painter, rect(), palette().button().color(), palette().mid().color());
    }
    QLabel::paintEvent(event);
  }
};

void addGroup(QVBoxLayout& column, const Group& group) {
  QLabel* heading = makeHeading(group.title);
  heading->setForegroundRole(QPalette::Highlight);
  heading->setContentsMargins(0, 12, 0, 2);
  column.addWidget(heading);
  for (const Line& line : group.lines) {
    auto* effect = new QLabel{line.effect};
    effect->setTextFormat(Qt::PlainText);
    effect->setWordWrap(true);
    auto* row = new QHBoxLayout;
    row->addWidget(effect, 1);
    for (const QString& input : line.inputs) {
      row->addWidget(new KeyCap{input});
    }
    column.addLayout(row);
  }
}

/// The lines that hold `words`, in columns of about one length.
QWidget* makePage(std::vector<Group> groups, const QString& words, int columns) {
  for (Group& group : groups) {
    std::erase_if(group.lines, [&](const Line& line) {
      return !(group.title + ' ' + line.effect + ' ' + line.inputs.join(' ')).contains(words, Qt::CaseInsensitive);
    });
  }
  std::erase_if(groups, [](const Group& group) { return group.lines.empty(); });

  auto* page = new QWidget;
  auto* row = new QHBoxLayout{page};
  row->setContentsMargins(kMargin, 0, kMargin, kMargin);
  row->setSpacing(kGutter);
  std::vector<QVBoxLayout*> stacks(columns);
  for (QVBoxLayout*& stack : stacks) {
    stack = new QVBoxLayout;
    stack->setSpacing(4);
    row->addLayout(stack, 1);
  }
  for (const Group& group : groups) {
    addGroup(**std::ranges::min_element(stacks, {}, &QVBoxLayout::count), group);
  }
  if (groups.empty()) {
    addGroup(*stacks.front(), {"Nothing matches", {}});
  }
  for (QVBoxLayout* stack : stacks) {
    stack->addStretch();
  }
  return page;
}

}  // namespace

void openShortcutSheet(MainWindow& window) {
  auto* sheet = new QDialog{&window};
  sheet->setWindowTitle("Keys and Mouse");
  sheet->setAttribute(Qt::WA_DeleteOnClose);
  const int pitch = window.fontMetrics().horizontalAdvance('0') * kColumnWidthInDigits + kGutter;
  const int columns = std::clamp((window.width() - 2 * kMargin) / pitch, 1, 3);
  sheet->resize(columns * pitch + kMargin, window.height() * 9 / 10);

  auto* search = new QLineEdit;
  search->setObjectName("search");
  search->setPlaceholderText("Find a command or a key");
  search->setAccessibleName(search->placeholderText());
  search->setToolTip("Shows only the lines that hold this text");
  search->setTextMargins(3, 0, 3, 0);
  auto* area = new QScrollArea;
  area->setAccessibleName(sheet->windowTitle());
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  auto* buttons = new QDialogButtonBox{QDialogButtonBox::Close};
  QObject::connect(buttons, &QDialogButtonBox::rejected, sheet, &QDialog::reject);
  const auto fill = [=, groups = groupsOf(window)] {
    area->setWidget(makePage(groups, search->text().trimmed(), columns));
  };
  QObject::connect(search, &QLineEdit::textChanged, area, fill);
  fill();

  auto* top = new QHBoxLayout;
  top->setContentsMargins(kMargin, 12, kMargin, 12);
  top->setSpacing(12);
  top->addWidget(search, 1);
  top->addWidget(buttons);
  auto* column = new QVBoxLayout{sheet};
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(top);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(area, 1);
  search->setFocus();
  sheet->open();
}

}  // namespace fluxarium::gui
