#include "gui/start/card.h"

#include <QPainter>
#include <QPainterPath>

#include <utility>

#include "gui/controls/number_control.h"
#include "gui/flat_style.h"
#include "resources/resources.h"

namespace fluxarium::gui {
namespace {

constexpr int kPadding = 9;
constexpr int kGap = 2;
constexpr int kIconSize = 20;
constexpr double kRadius = 7;

}  // namespace

Card::Card(const QString& title, QString description) : description_{std::move(description)} {
  setText(title);
  setAccessibleName(title);
  setAccessibleDescription(description_);
  setToolTip("<b>" + title.toHtmlEscaped() + "</b><br>" + description_.toHtmlEscaped());
  setShortcut({});  // An ampersand in a file's name would have made one.
  setCheckable(true);
  setCursor(Qt::PointingHandCursor);
  setAttribute(Qt::WA_Hover);
  tameControl(this);
  setFocusPolicy(Qt::TabFocus);
}

int Card::pictureHeight(int width) const {
  return resource_.empty() ? 0 : width * 9 / 16;
}

QFont Card::smallFont() const {
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.93);
  return small;
}

QFont Card::boldFont() const {
  QFont bold = font();
  bold.setBold(true);
  return bold;
}

int Card::heightOf(const QString& words, const QFont& font, int width) const {
  const QFontMetrics metrics{font};
  return brief_ ? metrics.height()
                : metrics.boundingRect({0, 0, width - 2 * kPadding, 0}, Qt::TextWordWrap, words).height();
}

int Card::heightForWidth(int width) const {
  return pictureHeight(width) + heightOf(text(), boldFont(), width) + kGap +
         heightOf(description_, smallFont(), width) + 2 * kPadding;
}

void Card::drawPicture(QPainter& painter) {
  const QRectF area{1, 1, width() - 2.0, pictureHeight(width()) - 1.0};
  const QSize pixels = (area.size() * devicePixelRatio()).toSize();
  if (picture_.size() != pixels) {
    const std::string_view bytes = resource(resource_);
    picture_ = QPixmap::fromImage(QImage::fromData(QByteArrayView{bytes.data(), std::ssize(bytes)})
                                      .scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
  }
  QPainterPath outline;
  outline.addRoundedRect(QRectF{rect()}.adjusted(1, 1, -1, -1), kRadius - 1, kRadius - 1);
  painter.save();
  painter.setClipPath(outline);
  painter.drawPixmap(area, picture_, picture_.rect());
  painter.restore();
}

void Card::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  const QColor accent = palette().highlight().color();
  const QColor quiet = palette().placeholderText().color();
  drawPanel(painter, rect(), isChecked() ? withAlpha(accent, 0.14F) : palette().button().color(), Qt::transparent,
            kRadius);
  QRect words = rect().adjusted(kPadding, pictureHeight(width()) + kPadding - 1, -kPadding, 0);
  if (!resource_.empty()) {
    drawPicture(painter);
  } else if (!icon().isNull()) {
    icon().paint(&painter, {kPadding, (height() - kIconSize) / 2, kIconSize, kIconSize});
    words.setLeft(2 * kPadding + kIconSize);
  }
  const QColor rest = underMouse() ? quiet : palette().mid().color();
  drawPanel(painter, rect(), Qt::transparent, isChecked() || hasFocus() ? accent : rest, kRadius);
  if (hasFocus()) {
    drawPanel(painter, rect().adjusted(1, 1, -1, -1), Qt::transparent, accent, kRadius - 1);
  }

  const auto write = [&](const QString& text, const QFont& font) {
    painter.setFont(font);
    painter.drawText(words, brief_ ? Qt::TextSingleLine : Qt::TextWordWrap,
                     brief_ ? painter.fontMetrics().elidedText(text, Qt::ElideMiddle, words.width()) : text);
    words.setTop(words.top() + heightOf(text, font, width()) + kGap);
  };
  write(text(), boldFont());
  painter.setPen(quiet);
  write(description_, smallFont());
}

}  // namespace fluxarium::gui
