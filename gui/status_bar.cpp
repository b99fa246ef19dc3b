#include "gui/status_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QRegularExpression>

#include <utility>

#include "compute/scene/units.h"
#include "gui/captures.h"
#include "gui/session.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr std::chrono::milliseconds kRefreshInterval{200};

/// "Intel Xeon" for "Intel(R) Xeon(R) CPU @ 2.20GHz".
QString shortDeviceName(const std::string& name) {
  static const QRegularExpression kClutter{R"(\((R|TM)\)|\bCPU\b|\bProcessor\b|\d+-Core|@.*|\bwith .*)"};
  return toQt(name).remove(kClutter).simplified();
}

QString rateText(double rate, const std::string& unit) {
  const bool giga = rate >= 0.9995e9;
  const double scaled = rate / (giga ? 1e9 : 1e6);
  const QString number = scaled >= 100 ? QString::number(scaled, 'f', 0) : QString::number(scaled, 'g', 3);
  return (rate > 0 ? number : "–") + (giga ? " G" : " M") + toQt(unit) + "/s";
}

}  // namespace

StatusBar::StatusBar(Session& session, const Viewport& viewport, const Captures& captures, QString backendNote)
    : session_{&session}, viewport_{&viewport}, captures_{&captures}, backendNote_{std::move(backendNote)} {
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(12, 5, 12, 5);
  row->setSpacing(10);
  backend_ = addField("backend", {}, {});
  step_ = addField("step", "step 88 888 888", "Time steps since the start");
  rate_ = addField("rate", "88.8 Mcell/s", "The solver's speed while it is stepping");
  frameRate_ = addField("frameRate", "888 fps", "Pictures drawn a second");
  memory_ = addField("memory", "88.8 MB", "Memory that the solver holds");
  cursor_ = new QLabel;
  cursor_->setObjectName("cursor");
  cursor_->setTextFormat(Qt::PlainText);
  cursor_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  row->addWidget(cursor_, 1);
  recording_ = new QLabel;
  recording_->setObjectName("recording");
  recording_->setForegroundRole(QPalette::BrightText);
  recording_->setFixedWidth(fontMetrics().horizontalAdvance("● Recording: 88 888 frames"));
  row->addWidget(recording_);

  connect(&timer_, &QTimer::timeout, this, &StatusBar::refresh);
  connect(&captures, &Captures::recordingChanged, this, &StatusBar::refresh);
  connect(&viewport, &Viewport::frameChanged, this, &StatusBar::refreshCursor);
  connect(&viewport, &Viewport::cursorChanged, this, &StatusBar::refreshCursor);
  timer_.start(kRefreshInterval);
  sinceCount_.start();
  refresh();
}

QLabel* StatusBar::addField(const QString& name, const QString& widest, const QString& toolTip) {
  QLabel* field = makeQuietLabel();
  field->setObjectName(name);
  field->setToolTip(toolTip);
  field->setMinimumWidth(fontMetrics().horizontalAdvance(widest) + 2);
  if (!widest.isEmpty()) {
    field->setAlignment(Qt::AlignCenter);
  }
  layout()->addWidget(field);
  layout()->addWidget(makeRule(Qt::Vertical));
  return field;
}

void StatusBar::refresh() {
  const Status& status = session_->status();
  refreshBackend();
  refreshFrameRate();
  step_->setText("step " + groupDigits(status.step));
  rate_->setText(session_->workUnit().empty() ? "" : rateText(status.workRate, session_->workUnit()));
  memory_->setText(toQt(formatBytes(static_cast<double>(status.usedBytes))));
  const std::int64_t frames = captures_->framesRecorded();
  recording_->setText("● Recording: " + groupDigits(frames) + (frames == 1 ? " frame" : " frames"));
  recording_->setVisible(captures_->isRecording());
}

void StatusBar::refreshBackend() {
  const Executor& executor = session_->runner().executor();
  const QString device = shortDeviceName(executor.deviceName());
  QStringList parts{toQt(backendName(executor.backend())).toUpper(),
                    fontMetrics().elidedText(device, Qt::ElideRight, fontMetrics().averageCharWidth() * 28)};
  QStringList tip{toQt(executor.deviceName()), backendNote_};
  if (const auto transfer = viewport_->transfer()) {
    parts << (transfer->interop ? "zero-copy" : "host copy");
    tip << (transfer->interop ? "Frames stay on the GPU, shared between CUDA and OpenGL."
                              : "Frames go through host memory: " + toQt(transfer->reason));
  }
  tip.removeAll({});
  backend_->setText(parts.join(" · "));
  backend_->setToolTip("<p>" + tip.join('\n').toHtmlEscaped().replace('\n', "<br>") + "</p>");
}

void StatusBar::refreshFrameRate() {
  if (const qint64 elapsed = sinceCount_.elapsed(); elapsed >= 1000 || frameRate_->text().isEmpty()) {
    const std::int64_t paints = viewport_->paintCount() - std::exchange(paintCount_, viewport_->paintCount());
    frameRate_->setText(QString::number(paints == 0 ? 0 : (paints * 1000 + elapsed / 2) / elapsed) + " fps");
    sinceCount_.restart();
  }
}

void StatusBar::refreshCursor() {
  const Frame* frame = viewport_->frame();
  const auto& point = viewport_->cursorPoint();
  if (frame == nullptr || !frame->field || !frame->field->atCursor || !point) {
    cursor_->clear();
    return;
  }
  // The place comes first, since the value changes width with every frame.
  cursor_->setText(toQt("(" + formatQuantity(point->x, "m") + ", " + formatQuantity(point->y, "m") + ")   " +
                        frame->field->label + " = " +
                        withSuperscripts(formatQuantity(*frame->field->atCursor, frame->field->unit, 3))));
}

}  // namespace fluxarium::gui
