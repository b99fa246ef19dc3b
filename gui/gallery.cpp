#include "gui/gallery.h"

#include <QAbstractButton>
#include <QHBoxLayout>
#include <QPainter>
#include <QTextLayout>

#include "compute/solvers.h"
#include "gui/flat_style.h"
#include "gui/number_control.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr int kPadding = 9;
constexpr int kMargin = 10;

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
    setFixedHeight(3 * fontMetrics().lineSpacing() + 2 * kPadding);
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
    const int split = firstLineLength(line.width());
    drawLine(description_.left(split).trimmed());
    drawLine(description_.mid(split));
  }

private:
  int firstLineLength(int room) const {
    QTextLayout wrapping{description_, font()};
    wrapping.beginLayout();
    QTextLine first = wrapping.createLine();
    first.setLineWidth(room);
    return first.textLength();
  }

  QString description_;
};

}  // namespace

Gallery::Gallery() {
  auto* strip = new QWidget;
  auto* row = new QHBoxLayout{strip};
  row->setContentsMargins(kMargin, 2, kMargin, 0);
  row->setSpacing(8);
  for (const BuiltInScene& scene : builtInScenes()) {
    auto* card = new Card{scene};
    connect(card, &Card::clicked, this, [this, card] { emit chosen(card->objectName()); });
    row->addWidget(card, 1, Qt::AlignTop);
  }
  setWidget(strip);
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedHeight(strip->minimumSizeHint().height() + kMargin);  // The margin below is where a scroll bar goes.
}

void Gallery::setCurrentTitle(const QString& title) {
  for (QAbstractButton* card : widget()->findChildren<QAbstractButton*>()) {
    card->setChecked(card->text() == title);
  }
}

}  // namespace fluxarium::gui
