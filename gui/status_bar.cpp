#include "gui/status_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <utility>

#include "compute/run/solver.h"
#include "compute/scene/units.h"
#include "gui/pictures/captures.h"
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
  QString prefix = " M";
  double scaled = rate / 1e6;
  if (rate >= 0.9995e9) {
    prefix = " G";
    scaled = rate / 1e9;
  } else if (rate < 999.5) {
    prefix = " ";
    scaled = rate;
  } else if (rate < 0.9995e6) {
    prefix = " k";
    scaled = rate / 1e3;
  }
  const QString number = scaled >= 100 ? QString::number(scaled, 'f', 0) : QString::number(scaled, 'g', 3);
  return (rate > 0 ? number : "–") + prefix + toQt(unit) + "/s";
}

/// "Ez = 0.31 V/m"; empty if the layer is missing or has nothing there.
template <class Layer>
std::string readingOf(const std::optional<Layer>& layer) {
  return layer && layer->atCursor
             ? layer->label + " = " + withSuperscripts(formatQuantity(*layer->atCursor, layer->unit, 3))
             : "";
}

}  // namespace

StatusBar::StatusBar(Session& session, const Viewport& viewport, const Captures& captures, QString backendNote)
    : session_{&session}, viewport_{&viewport}, captures_{&captures}, backendNote_{std::move(backendNote)} {
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(12, 5, 12, 5);
  row->setSpacing(10);
  row->setSizeConstraint(QLayout::SetNoConstraint);
  backend_ = addField("backend", {}, {});
  time_ = addField("time", "day 888.88 of 8888", "Simulated time");
  step_ = addField("step", "step 88 888 888", "Time steps since the start");
  rate_ = addField("rate", "88.8 Mcell/s", "Updates a second, while the solver is stepping");
  frameRate_ = addField("frameRate", "888 fps", "Pictures drawn a second");
  memory_ = addField("memory", "88.8 MB", "Memory that the solver holds");
  tallies_ = makeQuietLabel();
  tallies_->setObjectName("tallies");
  tallies_->setTextFormat(Qt::RichText);
  tallies_->setMinimumWidth(1);
  tallies_->setContentsMargins(0, 0, 16, 0);
  row->addWidget(tallies_);
  ended_ = new QLabel;
  ended_->setObjectName("ended");
  ended_->setToolTip("Run starts again from the beginning.");
  row->addWidget(ended_);
  cursor_ = new QLabel;
  cursor_->setObjectName("cursor");
  cursor_->setTextFormat(Qt::PlainText);
  cursor_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  cursor_->setToolTip("The place under the cursor, and the value there");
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
  rate_->setMinimumWidth(fontMetrics().horizontalAdvance(rateText(88.8e6, session_->workUnit())) + 2);
  refreshTallies();
  refreshProgress();
  memory_->setText(toQt(formatBytes(static_cast<double>(status.usedBytes))));
  const std::int64_t frames = captures_->framesRecorded();
  recording_->setText("● Recording: " + groupDigits(frames) + (frames == 1 ? " frame" : " frames"));
  recording_->setVisible(captures_->isRecording());
  fit();
}

void StatusBar::showField(QLabel* field, bool shown) {
  field->setVisible(shown);
  layout()->itemAt(layout()->indexOf(field) + 1)->widget()->setVisible(shown);  // Its rule.
}

void StatusBar::fit() {
  const auto widthOf = [this](const QLabel* field) {
    return std::max(field->minimumWidth(), field->sizeHint().width()) + 2 * layout()->spacing() + 1;
  };
  const std::array mostNeededFirst{step_, rate_, memory_, frameRate_};
  const int forCursor =
      viewport_->showsSpace() ? 0 : fontMetrics().horizontalAdvance("(888 mm, 888 mm)   Ez = -888 mV/m");
  layout()->invalidate();
  int room = width() - layout()->sizeHint().width() - forCursor;
  for (const QLabel* field : mostNeededFirst) {
    room += field->isHidden() ? 0 : widthOf(field);
  }
  for (QLabel* field : mostNeededFirst) {
    room -= widthOf(field);
    showField(field, room >= 0);
  }
  layout()->activate();  // Or a text that has grown would be cut until the next event.
}

void StatusBar::refreshProgress() {
  const ScenePtr& scene = session_->scene();
  const std::optional<double> end = scene ? scene->model->endTime() : std::nullopt;
  const std::string words = scene ? scene->model->endWords() : "";
  const char* usedUp = end ? "End of schedule" : "End of input";
  ended_->setText(words.empty() ? usedUp : toQt(words));
  ended_->setVisible(session_->status().ended);
  showField(time_, end.has_value());
  if (end) {
    const std::string_view unit = scene->solver->timeUnit;
    const auto count = [unit](double time) { return toQt(formatQuantity(time / unitInSi(unit), "", 5)); };
    time_->setText(toQt(unit) + " " + count(session_->status().time) + " of " + count(*end));
  }
}

void StatusBar::refreshTallies() {
  // There is room for the first, and for losses.
  QStringList all;
  QStringList shown;
  for (const Tally& tally : session_->status().tallies) {
    all << groupDigits(tally.count) + " " + toQt(tally.label).toHtmlEscaped();
    if (tally.isLoss && tally.count != 0) {
      shown << QStringLiteral("<span style='color:%1'>%2</span>").arg(warningColor().name(), all.back());
    } else if (!tally.isLoss && all.size() == 1) {
      shown << all.back();
    }
  }
  tallies_->setText(shown.join(" · "));
  tallies_->setToolTip(all.join("<br>"));
  tallies_->setVisible(!shown.isEmpty());
}

void StatusBar::refreshBackend() {
  const Executor& executor = session_->executor();
  const QString device = shortDeviceName(executor.deviceName());
  QStringList parts{toQt(backendName(executor.backend())).toUpper(),
                    fontMetrics().elidedText(device, Qt::ElideRight, fontMetrics().averageCharWidth() * 28)};
  QStringList tip{toQt(executor.deviceName()), backendNote_};
  if (const QString reason = toQt(session_->reasonForCpu()); !reason.isEmpty()) {
    parts.back() = reason;
    tip.back() = "Using the CPU, not the GPU: " + reason + ". --backend cuda overrides this.";
  } else if (const auto transfer = viewport_->transfer()) {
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
  std::string reading;
  if (frame != nullptr) {
    reading = frame->particles ? readingOf(frame->particles) : readingOf(frame->field);
  }
  if (reading.empty() || !point) {
    cursor_->clear();
    return;
  }
  // The place comes first, since the value changes width with every frame.
  cursor_->setText(toQt("(" + formatQuantity(point->x, "m") + ", " + formatQuantity(point->y, "m") + ")   " + reading));
}

}  // namespace fluxarium::gui
