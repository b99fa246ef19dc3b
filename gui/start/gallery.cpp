#include "gui/start/gallery.h"

#include <QBoxLayout>
#include <QDir>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

#include <algorithm>
#include <limits>
#include <utility>

#include "compute/run/solver.h"
#include "gui/controls/number_control.h"
#include "gui/files/scene_files.h"
#include "gui/start/card.h"
#include "gui/start/card_grid.h"
#include "gui/start/offers.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kMargin = 16;

QToolButton* makeButton(const QString& name, const QString& text, const QString& help) {
  QToolButton* button = makeTextButton(name);
  button->setText(text);
  button->setToolTip(help);
  button->setIconSize({16, 16});
  return button;
}

QLabel* addHeading(QVBoxLayout& page, const QString& text) {
  QLabel* heading = makeHeading(text);
  heading->setContentsMargins(0, 14, 0, 0);
  page.addWidget(heading);
  return heading;
}

/// The nearest of `cards` in the row above (-1) or below (1) that of `from`; null if there is no such row.
Card* cardAcrossRows(const QList<Card*>& cards, const Card& from, int direction) {
  const auto cornerOf = [](const Card& card) { return card.mapTo(card.window(), QPoint{}); };
  Card* nearest = nullptr;
  std::pair least{std::numeric_limits<int>::max(), 0};
  for (Card* card : cards) {
    const QPoint way = cornerOf(*card) - cornerOf(from);
    if (const std::pair distance{way.y() * direction, std::abs(way.x())}; distance.first > 0 && distance < least) {
      least = distance;
      nearest = card;
    }
  }
  return nearest;
}

}  // namespace

void Gallery::setVisible(bool visible) {
  if (visible && !isVisible()) {
    if (area_ == nullptr) {
      fill();
    }
    showRecent();
    showCurrent();
  }
  QWidget::setVisible(visible);
}

void Gallery::fill() {
  setMinimumWidth(fontMetrics().horizontalAdvance('0') * 40);  // The links give way before the window must grow.
  auto* contents = new QWidget;
  auto* page = new QVBoxLayout{contents};
  page->setContentsMargins(kMargin, 0, kMargin - 6, kMargin);
  page->setSpacing(8);
  area_ = new QScrollArea;
  area_->setWidget(contents);
  area_->setWidgetResizable(true);
  area_->setFrameShape(QFrame::NoFrame);
  area_->setFocusPolicy(Qt::NoFocus);
  area_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);

  auto* links = new QHBoxLayout;
  links->setContentsMargins(kMargin - 8, 5, 8, 5);
  links->setSpacing(2);
  recentHeading_ = addHeading(*page, "Recent files");
  recent_ = new CardGrid;
  page->addWidget(recent_);
  for (const Solver* solver : solvers()) {
    addGroup(*solver, *links, *page);
  }
  page->addStretch();

  QToolButton* browse = makeButton("browse", "Open…", "Open a file of your own (Ctrl+O)");
  browse->setIcon(icon("open"));
  connect(browse, &QToolButton::clicked, this, &Gallery::browseAsked);
  QToolButton* close = makeButton("closeGallery", "Close", "Go to the scene that is running (Esc)");
  close->setIcon(icon("close"));
  connect(close, &QToolButton::clicked, this, &Gallery::closeAsked);
  links->addStretch();
  links->addWidget(browse);
  links->addWidget(close);

  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(links);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(area_, 1);
}

void Gallery::addGroup(const Solver& solver, QHBoxLayout& links, QVBoxLayout& page) {
  const QString title = toQt(solver.title.empty() ? solver.name : solver.title);
  const QLabel* heading = addHeading(page, title);
  auto* grid = new CardGrid;
  page.addWidget(grid);
  for (const BuiltInScene& scene : offeredScenes()) {
    if (scene.solver == &solver) {
      auto* card = new Card{toQt(scene.title), toQt(scene.description)};
      card->setPicture("thumbnails/" + scene.name + ".jpg");
      addCard(*grid, card, toQt(scene.name));
    }
  }

  QToolButton* link = makeButton(toQt(solver.name), title, "Go to the scenes under " + title);
  link->setToolButtonStyle(Qt::ToolButtonTextOnly);
  links.addWidget(link);
  connect(link, &QToolButton::clicked, this, [this, heading, grid] {
    grid->findChild<QAbstractButton*>()->setFocus();
    area_->verticalScrollBar()->setValue(heading->y());
  });
}

void Gallery::addCard(CardGrid& grid, Card* card, const QString& input) {
  card->setObjectName(input);
  card->installEventFilter(this);
  grid.add(card);
  connect(card, &Card::clicked, this, [this, input] {
    emit chosen(input);
    if (isVisible() && QDir::isAbsolutePath(input) && !QFile::exists(input)) {
      showRecent();  // It has gone since it was listed.
    }
  });
}

void Gallery::showRecent() {
  recent_->clear();
  const QStringList paths = SceneFiles::recent();
  for (const QString& path : paths) {
    const QFileInfo file{path};
    const QString home = QDir::homePath() + '/';
    auto* card =
        new Card{file.fileName(), path.startsWith(home) ? "~" + file.path().mid(home.size() - 1) : file.path()};
    card->setBrief();
    card->setIcon(icon("file", QPalette::PlaceholderText));
    addCard(*recent_, card, path);
  }
  recentHeading_->setVisible(!paths.isEmpty());
  recent_->setVisible(!paths.isEmpty());
}

void Gallery::setCurrentTitle(const QString& title) {
  if (std::exchange(current_, title) != title) {
    showCurrent();
  }
}

void Gallery::showCurrent() {
  for (Card* card : cards()) {
    card->setChecked(card->text() == current_);
  }
}

QList<Card*> Gallery::cards() const {
  QList<Card*> all;
  for (QAbstractButton* button : findChildren<QAbstractButton*>()) {
    if (auto* card = dynamic_cast<Card*>(button); card != nullptr && !card->isHidden()) {
      all << card;
    }
  }
  return all;
}

void Gallery::takeFocus() {
  const QList<Card*> all = cards();
  const auto lit = std::ranges::find_if(all, &Card::isChecked);
  focusCard(lit == all.end() ? all.value(0) : *lit);
}

void Gallery::focusCard(Card* card) {
  if (card != nullptr) {
    card->setFocus();
    area_->ensureWidgetVisible(card, 0, 40);
  }
}

bool Gallery::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride) {
    return false;
  }
  const auto& key = dynamic_cast<QKeyEvent&>(*event);
  auto* card = dynamic_cast<Card*>(watched);
  const QList<Card*> all = cards();
  Card* next = nullptr;
  switch (key.key()) {
    case Qt::Key_Left:
    case Qt::Key_Right:
      next = all.value(all.indexOf(card) + (key.key() == Qt::Key_Left ? -1 : 1));
      break;
    case Qt::Key_Up:
    case Qt::Key_Down:
      next = cardAcrossRows(all, *card, key.key() == Qt::Key_Up ? -1 : 1);
      break;
    case Qt::Key_Home:
      next = all.front();
      break;
    case Qt::Key_End:
      next = all.back();
      break;
    default:
      return false;
  }
  if (event->type() == QEvent::KeyPress) {
    focusCard(next);
  }
  event->accept();  // Ahead of the window's own use of the key.
  return true;
}

}  // namespace fluxarium::gui
