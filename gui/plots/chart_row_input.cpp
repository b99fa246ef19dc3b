#include "gui/plots/chart_row.h"

#include <QMouseEvent>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fluxarium::gui {
namespace {

constexpr double kZoomPerNotch = 1.3;
constexpr double kZoomPerKey = 2;
constexpr double kPanPerKey = 0.2;      // of the axis
constexpr double kCursorPerKey = 0.01;  // likewise
constexpr double kNarrowestBox = 5;     // logical pixels
constexpr double kLowestBox = 14;

/// While the plot has the focus, these are its own, whatever the window would make of them.
bool isPlotKey(const QKeyEvent& event) {
  const QList<int> keys{Qt::Key_Plus, Qt::Key_Equal, Qt::Key_Minus, Qt::Key_0,
                        Qt::Key_Left, Qt::Key_Right, Qt::Key_Up,    Qt::Key_Down};
  return keys.contains(event.key()) && !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

}  // namespace

bool ChartRow::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::ShortcutOverride:
      event->setAccepted(isPlotKey(dynamic_cast<QKeyEvent&>(*event)));
      return true;
    case QEvent::PaletteChange:
    case QEvent::FontChange:
    case QEvent::Resize:
      style_ = ChartStyle::onScreen(font());
      legendRows_ = 1;
      layOut();
      break;
    case QEvent::Leave:
      point(std::nullopt);
      break;
    case QEvent::Hide:
    case QEvent::FocusOut:
      drag_.reset();
      point(std::nullopt);
      break;
    default:
      break;
  }
  return QWidget::event(event);
}

void ChartRow::zoomBy(double factor) {
  if (charts_.empty()) {
    return;
  }
  const Axis& x = charts_.front().x;
  // A run that has just begun has nothing in the middle yet.
  const double middle = std::clamp(x.shareOf(plot_.whole.max) / 2, 0.0, 0.5);
  const std::optional<double> cursor = cursorX();
  zoom_.moveAcross(plot_, sharesAbout(cursor ? x.shareOf(*cursor) : middle, factor));
  showZoom();
}

std::optional<QRectF> ChartRow::box() const {
  if (!drag_ || drag_->pans) {
    return std::nullopt;
  }
  const QRectF area = areaOf(drag_->chart);
  QRectF drawn = QRectF{drag_->from, drag_->to}.normalized();
  if (drawn.height() < kLowestBox) {
    drawn.setTop(area.top());
    drawn.setBottom(area.bottom());
  }
  drawn = drawn.intersected(area);
  return drawn.width() >= kNarrowestBox ? std::optional{drawn} : std::nullopt;
}

void ChartRow::mousePressEvent(QMouseEvent* event) {
  if (!charts_.empty()) {
    const bool pans = event->button() != Qt::LeftButton || event->modifiers().testFlag(Qt::ShiftModifier);
    drag_ = {chartAt(event->position()), pans, event->position(), event->position()};
    setCursor(pans ? Qt::ClosedHandCursor : Qt::CrossCursor);
  }
}

void ChartRow::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) {
    const QPointF before = std::exchange(drag_->to, event->position());
    if (drag_->pans) {
      const QPointF shift = sharesOf(before, drag_->chart) - sharesOf(drag_->to, drag_->chart);
      const Chart& chart = charts_[drag_->chart];
      zoom_.moveAcross(plot_, {shift.x(), 1 + shift.x()});
      if (zoom_.values.contains(chart.graph.key())) {
        zoom_.moveValues(chart, {shift.y(), 1 + shift.y()});
      }
      showZoom();
    }
  }
  point(event->position());
}

void ChartRow::mouseReleaseEvent(QMouseEvent* event) {
  if (const std::optional<QRectF> chosen = box()) {
    const QPointF low = sharesOf(chosen->bottomLeft(), drag_->chart);
    const QPointF high = sharesOf(chosen->topRight(), drag_->chart);
    zoom_.moveAcross(plot_, {low.x(), high.x()});
    if (high.y() - low.y() < 1 - 1e-6) {
      zoom_.moveValues(charts_[drag_->chart], {low.y(), high.y()});
    }
    showZoom();
  }
  drag_.reset();
  setCursor(Qt::CrossCursor);
  point(rect().contains(event->position().toPoint()) ? std::optional{event->position()} : std::nullopt);
}

void ChartRow::mouseDoubleClickEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) {
    mousePressEvent(event);
    return;
  }
  drag_.reset();
  zoom_.follow();
  showZoom();
}

void ChartRow::wheelEvent(QWheelEvent* event) {
  if (charts_.empty() || event->angleDelta().y() == 0) {
    event->ignore();
    return;
  }
  const double notches =
      static_cast<double>(event->angleDelta().y()) / static_cast<int>(QWheelEvent::DefaultDeltasPerStep);
  const double factor = std::pow(kZoomPerNotch, notches);
  const std::size_t chart = chartAt(event->position());
  const QPointF shares = sharesOf(event->position(), chart);
  if (shares.x() < 0 || event->modifiers().testFlag(Qt::ControlModifier)) {
    zoom_.moveValues(charts_[chart], sharesAbout(std::clamp(shares.y(), 0.0, 1.0), factor));
  } else {
    zoom_.moveAcross(plot_, sharesAbout(std::min(shares.x(), 1.0), factor));
  }
  showZoom();
}

void ChartRow::zoomValuesBy(double factor) {
  for (const Chart& chart : charts_) {
    const double zero = chart.y.shareOf(0);
    zoom_.moveValues(chart, sharesAbout(zero >= 0 && zero <= 1 ? zero : 0.5, factor));
  }
  showZoom();
}

void ChartRow::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (charts_.empty() || !isPlotKey(*event)) {
    QWidget::keyPressEvent(event);
  } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
    const double sign = key == Qt::Key_Left ? -1 : 1;
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
      const QRectF area = areaOf(pointer_ ? chartAt(*pointer_) : 0);
      const double x = pointer_ ? pointer_->x() + sign * kCursorPerKey * area.width() : area.center().x();
      point(QPointF{std::clamp(x, area.left(), area.right()), area.center().y()});
    } else {
      zoom_.moveAcross(plot_, {sign * kPanPerKey, 1 + sign * kPanPerKey});
      showZoom();
    }
  } else if (key == Qt::Key_0) {
    zoom_.follow();
    showZoom();
  } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
    zoomValuesBy(key == Qt::Key_Up ? kZoomPerKey : 1 / kZoomPerKey);
  } else {
    zoomBy(key == Qt::Key_Minus ? 1 / kZoomPerKey : kZoomPerKey);
  }
}

}  // namespace fluxarium::gui
