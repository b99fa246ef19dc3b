#include "gui/timeline/track.h"

#include <QHelpEvent>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>

#include "gui/flat_style.h"
#include "gui/session.h"
#include "gui/theme.h"
#include "gui/timeline/time_text.h"

namespace fluxarium::gui {
namespace {

constexpr int kHeight = 38;
constexpr double kInset = 10;
constexpr double kMarkY = 6;
constexpr double kBarY = 17;
constexpr double kMarkReach = 5;
constexpr qint64 kLandmarksLifeMs = 200;
constexpr qsizetype kMostKeysNamed = 6;

/// The least of `steps` times a power of ten that is at least `value`.
double roundedUp(double value, std::initializer_list<double> steps) {
  const double power = std::pow(10.0, std::floor(std::log10(value)));
  const auto* step = std::ranges::find_if(steps, [&](double each) { return each * power >= value * (1 - 1e-9); });
  return (step == steps.end() ? 10 : *step) * power;
}

DisplayUnit unitFor(const Scene& scene, double time) {
  const std::string_view unit = scene.solver->timeUnit;
  return unit == "s" ? displayUnitFor(time, "s") : DisplayUnit{std::string{unit}, unitInSi(unit)};
}

/// The scene's own end while the run is within it, and after that a round length that grows in small jumps.
double axisLength(const Scene& scene, double reached) {
  const double known = scene.model->endTime().value_or(scene.until.value_or(0));
  if (known > 0 && reached <= 1.02 * known) {
    return std::max(known, reached);
  }
  const double unit = unitInSi(scene.solver->timeUnit);
  return unit * roundedUp(std::max(reached > 0 ? reached : scene.speed, 1e-30) / unit, {1, 1.5, 2, 3, 4, 6, 8});
}

QString describe(const Landmarks::Mark& mark, const Scene& scene) {
  QStringList names;
  for (const std::string& key : mark.keys) {
    const Parameter* parameter = scene.find(key);
    const bool isNamed = parameter != nullptr && !parameter->declaration->label.empty();
    const QString item = isNamed && !parameter->item.empty() ? toQt(parameter->item) + ": " : QString{};
    names << (isNamed ? item + toQt(parameter->declaration->label) : toQt(key)).toHtmlEscaped();
  }
  names.removeDuplicates();
  if (const qsizetype more = names.size() - kMostKeysNamed; more > 0) {
    names.resize(kMostKeysNamed);
    names << QStringLiteral("… and %1 more").arg(more);
  }
  const QString until = mark.to.step == mark.from.step ? "" : " to " + timeText(scene, mark.to.time);
  return "<nobr><b>Changed at " + timeText(scene, mark.from.time) + until + "</b></nobr><br>" +
         (names.isEmpty() ? "Steered by hand" : names.join("<br>"));
}

}  // namespace

Track::Track(Session& session) : session_{&session} {
  setObjectName("timeline");
  setAccessibleName("Timeline");
  setToolTip("Click or drag to go to any moment of the run");
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setFixedHeight(kHeight);
  setMinimumWidth(120);
  landmarksAge_.start();
  connect(&session, &Session::polled, this, &Track::follow);
}

void Track::follow() {
  if (!session_->scene()) {
    return;
  }
  const Status& status = session_->status();
  const Instant at{status.step, status.time};
  const double length = dragging_ ? length_ : axisLength(*session_->scene(), status.end.time);
  bool stale = at != at_ || status.end != end_ || length != length_;
  at_ = at;
  end_ = status.end;
  length_ = length;
  if (goal_ && !dragging_ && !status.seeking) {
    goal_.reset();
    stale = true;
  }
  if (landmarksAge_.hasExpired(kLandmarksLifeMs)) {
    landmarksAge_.restart();
    const Landmarks before = std::exchange(landmarks_, session_->runner().landmarks());
    stale = stale || before.snapshots != landmarks_.snapshots || before.marks.size() != landmarks_.marks.size();
  }
  if (stale) {
    update();
  }
}

void Track::seek(double time) {
  goal_ = std::clamp(time, 0.0, end_.time);
  // A run that is going has got further than was last seen.
  session_->seek(time >= end_.time ? std::numeric_limits<double>::infinity() : *goal_);
  update();
}

void Track::goToMark(bool later) {
  const double now = shownTime();
  double goal = later ? end_.time : 0;
  for (const Landmarks::Mark& mark : session_->runner().landmarks().marks) {
    if (later ? mark.from.time > now : mark.from.time < now) {
      goal = later ? std::min(goal, mark.from.time) : std::max(goal, mark.from.time);
    }
  }
  seek(goal);
}

double Track::shownTime() const {
  return goal_.value_or(at_.time);
}

double Track::xOf(double time) const {
  return kInset + (length_ > 0 ? std::min(time / length_, 1.0) : 0) * (width() - 2 * kInset);
}

double Track::timeAt(double x) const {
  return std::clamp((x - kInset) / (width() - 2 * kInset), 0.0, 1.0) * length_;
}

QPoint Track::positionOf(double time) const {
  return QPointF{xOf(time), kBarY}.toPoint();
}

QPoint Track::positionOf(const Landmarks::Mark& mark) const {
  return QPointF{xOf(mark.from.time), kMarkY}.toPoint();
}

const Landmarks::Mark* Track::markAt(QPoint point) const {
  const auto distance = [&](const Landmarks::Mark& mark) {
    return std::max({xOf(mark.from.time) - point.x(), point.x() - xOf(mark.to.time), 0.0});
  };
  const auto nearest = std::ranges::min_element(landmarks_.marks, {}, distance);
  const bool isHit =
      nearest != landmarks_.marks.end() && distance(*nearest) <= kMarkReach && point.y() <= kMarkY + kMarkReach + 1;
  return isHit ? &*nearest : nullptr;
}

QString Track::toolTipAt(QPoint point) const {
  const Scene& scene = *session_->scene();
  if (const Landmarks::Mark* mark = markAt(point)) {
    return describe(*mark, scene);
  }
  const std::size_t count = landmarks_.snapshots.size();
  return QStringLiteral("<b>%1</b><br><nobr>%2</nobr><br>%3 snapshot%4, in %5")
      .arg(timeText(scene, timeAt(point.x())), toolTip(), QString::number(count), count == 1 ? "" : "s",
           toQt(formatBytes(static_cast<double>(landmarks_.snapshotBytes))));
}

bool Track::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), this);
    return true;
  }
  return QWidget::event(event);
}

void Track::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) {
    const Landmarks::Mark* mark = markAt(event->pos());
    dragging_ = mark == nullptr;
    seek(mark != nullptr ? mark->from.time : timeAt(event->position().x()));
  }
}

void Track::mouseMoveEvent(QMouseEvent* event) {
  if (dragging_) {
    seek(timeAt(event->position().x()));
  } else {
    setCursor(markAt(event->pos()) != nullptr ? Qt::PointingHandCursor : Qt::ArrowCursor);
  }
}

void Track::mouseReleaseEvent(QMouseEvent* event) {
  dragging_ = dragging_ && event->button() != Qt::LeftButton;
}

void Track::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  const bool isPage = key == Qt::Key_PageUp || key == Qt::Key_PageDown;
  const bool isBack = key == Qt::Key_Left || key == Qt::Key_PageUp;
  if (!isPage && key != Qt::Key_Left && key != Qt::Key_Right) {
    QWidget::keyPressEvent(event);
  } else if (isPage || event->modifiers().testFlag(Qt::ShiftModifier)) {
    seek(shownTime() + (isBack ? -0.1 : 0.1) * end_.time);
  } else if (isBack) {
    session_->stepBack();
  } else {
    session_->step();
  }
}

void Track::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter{this};
  painter.setRenderHint(QPainter::Antialiasing);
  const QColor accent = palette().color(session_->isAlive() ? QPalette::Highlight : QPalette::PlaceholderText);
  const auto drawBar = [&](double right, const QColor& color) {
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF{QPointF{kInset - 2, kBarY - 2}, QPointF{right + 2, kBarY + 2}}, 2, 2);
  };
  drawScale(painter);
  painter.setPen(Qt::NoPen);
  drawBar(width() - kInset, palette().mid().color());
  drawBar(xOf(end_.time), withAlpha(accent, 0.35F));
  drawBar(xOf(at_.time), accent);
  drawMarks(painter);

  const QPointF head{xOf(shownTime()), kBarY};
  if (hasFocus()) {
    painter.setBrush(withAlpha(accent, 0.3F));
    painter.drawEllipse(head, 9, 9);
  }
  painter.setPen(QPen{accent, 2});
  painter.setBrush(session_->status().seeking ? palette().window().color() : accent);
  painter.drawEllipse(head, 5, 5);
}

void Track::drawScale(QPainter& painter) const {
  if (length_ <= 0) {
    return;
  }
  QFont small = font();
  small.setPointSizeF(small.pointSizeF() * 0.82);
  painter.setFont(small);
  const QFontMetricsF metrics{small};
  const DisplayUnit unit = unitFor(*session_->scene(), length_);
  const double room = metrics.horizontalAdvance("8888.8 " + toQt(unit.symbol)) + 24;
  const double length = length_ / unit.inSi;
  const double tick = roundedUp(length * room / (width() - 2 * kInset), {1, 2, 5});
  painter.setPen(palette().placeholderText().color());
  for (int i = 0; i * tick <= length * (1 + 1e-9); ++i) {
    const double x = std::round(xOf(i * tick * unit.inSi));
    painter.fillRect(QRectF{x - 0.5, kBarY + 4, 1, 3}, palette().placeholderText());
    const QString label = i == 0 ? "0" : QString::number(i * tick) + " " + toQt(unit.symbol);
    const double across = metrics.horizontalAdvance(label);
    painter.drawText(QPointF{std::max(0.0, std::min(x - across / 2, width() - across)), kHeight - 3.0}, label);
  }
}

void Track::drawMarks(QPainter& painter) const {
  double last = -kInset;
  for (const Instant& snapshot : landmarks_.snapshots) {
    if (const double x = std::round(xOf(snapshot.time)); x - last >= 3) {
      painter.fillRect(QRectF{x, kBarY - 6, 1, 2}, withAlpha(palette().placeholderText().color(), 0.6F));
      last = x;
    }
  }
  for (const Landmarks::Mark& mark : landmarks_.marks) {
    const double from = xOf(mark.from.time);
    painter.fillRect(QRectF{from, kMarkY - 1, xOf(mark.to.time) - from, 2}, withAlpha(warningColor(), 0.6F));
    painter.setBrush(warningColor());
    painter.drawPolygon(QPolygonF{{{from - 4, kMarkY}, {from, kMarkY - 4}, {from + 4, kMarkY}, {from, kMarkY + 4}}});
  }
}

}  // namespace fluxarium::gui
