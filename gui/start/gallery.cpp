#include "gui/start/gallery.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QPainter>
#include <QScrollArea>
#include <QStackedLayout>
#include <QTextLayout>
#include <QToolButton>

#include <map>
#include <utility>

#include "compute/run/solver.h"
#include "compute/solvers.h"
#include "gui/controls/number_control.h"
#include "gui/flat_style.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr int kPadding = 9;
constexpr int kDescriptionLines = 3;
constexpr int kMargin = 10;

int cardHeight(const QWidget& widget) {
  return (1 + kDescriptionLines) * widget.fontMetrics().lineSpacing() + 2 * kPadding;
}

class Card : public QAbstractButton {
public:
  explicit Card(const BuiltInScene& scene) : description_{toQt(scene.description)} {
    setObjectName(toQt(scene.name));
    setText(toQt(scene.title));
    setToolTip("<b>" + text().toHtmlEscaped() + "</b><br>" + description_.toHtmlEscaped());
    setCheckable(true);
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    tameControl(this);
    setFocusPolicy(Qt::TabFocus);
    setMinimumWidth(160);
    setFixedHeight(cardHeight(*this));
  }

protected:
  /// The gallery decides which card is lit.
  void nextCheckState() override {}

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter{this};
    const QColor accent = palette().highlight().color();
    const QColor quiet = palette().placeholderText().color();
    const QColor rest = underMouse() || hasFocus() ? quiet : palette().mid().color();
    drawPanel(painter, rect(), isChecked() ? withAlpha(accent, 0.14F) : palette().button().color(),
              isChecked() ? accent : rest, 6);

    QRect line{kPadding + 1, kPadding - 1, width() - 2 * kPadding, fontMetrics().lineSpacing()};
    const auto drawLine = [&](const QString& words) {
      painter.drawText(line, Qt::AlignVCenter, painter.fontMetrics().elidedText(words, Qt::ElideRight, line.width()));
      line.translate(0, line.height());
    };
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    drawLine(text());
    line.translate(0, 2);
    painter.setFont(font());
    painter.setPen(quiet);
    QString unwritten = description_;
    for (int count = 1; count < kDescriptionLines; ++count) {
      const int split = firstLineLength(unwritten, line.width());
      drawLine(unwritten.left(split).trimmed());
      unwritten.remove(0, split);
    }
    drawLine(unwritten);
  }

private:
  int firstLineLength(const QString& words, int room) const {
    QTextLayout wrapping{words, font()};
    wrapping.beginLayout();
    QTextLine first = wrapping.createLine();
    first.setLineWidth(room);
    return first.textLength();
  }

  QString description_;
};

}  // namespace

void Gallery::setVisible(bool visible) {
  if (visible && strips_ == nullptr) {
    fill();
    showCurrent();
  }
  QWidget::setVisible(visible);
}

void Gallery::fill() {
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->setSpacing(4);
  auto* tabRow = new QHBoxLayout;
  tabRow->setContentsMargins(kMargin, 2, kMargin, 0);
  tabRow->setSpacing(4);
  column->addLayout(tabRow);
  strips_ = new QStackedLayout;
  column->addLayout(strips_);
  tabs_ = new QButtonGroup{this};
  connect(tabs_, &QButtonGroup::idClicked, strips_, &QStackedLayout::setCurrentIndex);

  std::map<const Solver*, QHBoxLayout*> rows;
  for (const BuiltInScene& scene : builtInScenes()) {
    const Solver& solver = *scene.solver;
    if (!rows.contains(&solver)) {
      rows[&solver] = addGroup(toQt(solver.name), toQt(solver.title.empty() ? solver.name : solver.title), *tabRow);
    }
    auto* card = new Card{scene};
    connect(card, &Card::clicked, this, [this, card] { emit chosen(card->objectName()); });
    rows[&solver]->addWidget(card, 1, Qt::AlignTop);
  }
  tabRow->addStretch();
  tabs_->button(0)->setChecked(true);
}

QHBoxLayout* Gallery::addGroup(const QString& name, const QString& title, QHBoxLayout& tabRow) {
  auto* tab = new QToolButton;
  tab->setObjectName(name);
  tab->setText(title);
  tab->setCheckable(true);
  tab->setAutoRaise(true);
  tab->setMinimumWidth(tab->sizeHint().width() + kMargin);
  tameControl(tab);
  tab->setFocusPolicy(Qt::TabFocus);
  tabs_->addButton(tab, strips_->count());
  tabRow.addWidget(tab);

  auto* strip = new QWidget;
  auto* row = new QHBoxLayout{strip};
  row->setContentsMargins(kMargin, 0, kMargin, 0);
  row->setSpacing(8);
  auto* area = new QScrollArea;
  area->setWidget(strip);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setFixedHeight(cardHeight(*this) + kMargin);  // The margin below is where a scroll bar goes.
  strips_->addWidget(area);
  return row;
}

void Gallery::setCurrentTitle(const QString& title) {
  if (std::exchange(current_, title) != title && strips_ != nullptr) {
    showCurrent();
  }
}

void Gallery::showCurrent() {
  for (int group = 0; group < strips_->count(); ++group) {
    for (QAbstractButton* card : strips_->widget(group)->findChildren<QAbstractButton*>()) {
      card->setChecked(card->text() == current_);
      if (card->isChecked()) {
        tabs_->button(group)->click();
      }
    }
  }
}

}  // namespace fluxarium::gui
