#include "gui/pictures/picture_preview.h"

#include <QPainter>
#include <QPointer>
#include <QStyle>

#include "gui/pictures/captures.h"

namespace fluxarium::gui {
namespace {

constexpr int kHeight = 220;
constexpr int kSquare = 8;

void paintChequers(QPainter& painter, const QRect& area, bool dark) {
  const QColor ground = dark ? QColor{24, 26, 30} : QColor{Qt::white};
  QImage tile{2 * kSquare, 2 * kSquare, QImage::Format_RGB32};
  tile.fill(ground);
  QPainter squares{&tile};
  for (const int corner : {0, kSquare}) {
    squares.fillRect(corner, corner, kSquare, kSquare, dark ? QColor{48, 51, 58} : QColor{222, 222, 222});
  }
  squares.end();
  painter.fillRect(area, QBrush{tile});
}

}  // namespace

PicturePreview::PicturePreview(Captures& captures) : captures_{&captures} {
  setObjectName("preview");
  setAccessibleName("Preview");
  setFixedHeight(kHeight);
}

void PicturePreview::refresh(const PictureSettings& picture, std::optional<QSize> size) {
  next_ = {picture, size};
  drawNext();
}

void PicturePreview::drawNext() {
  if (busy_ || !next_) {
    return;
  }
  const Order order = *std::exchange(next_, std::nullopt);
  busy_ = true;
  captures_->preview(order.picture, order.size, [self = QPointer{this}](const QImage& image) {
    if (self) {
      self->image_ = image;
      self->busy_ = false;
      self->update();
      self->drawNext();
    }
  });
}

void PicturePreview::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  if (image_.isNull()) {
    painter.setPen(palette().placeholderText().color());
    painter.drawText(rect(), Qt::AlignCenter, busy_ ? "Drawing a preview…" : "There is no preview.");
    return;
  }
  const QSize fitted = image_.size().scaled(size().shrunkBy({1, 1, 1, 1}), Qt::KeepAspectRatio).expandedTo({1, 1});
  const QRect area = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, fitted, rect());
  if (image_.hasAlphaChannel()) {
    // Clear pixels have the shade of the page that the picture is for.
    paintChequers(painter, area, qGray(image_.pixel(0, 0)) < 128);
  }
  painter.drawImage(area, image_.scaled(fitted * devicePixelRatio(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
  painter.setPen(palette().mid().color());
  painter.drawRect(area.adjusted(-1, -1, 0, 0));
}

}  // namespace fluxarium::gui
