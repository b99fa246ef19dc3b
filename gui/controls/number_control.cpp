#include "gui/controls/number_control.h"

#include <QAbstractButton>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "gui/flat_style.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr double kUnlimited = std::numeric_limits<double>::infinity();
constexpr int kUnlimitedStretch = 60;  // slider positions

bool isEnter(const QKeyEvent& event) {
  return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

bool hasMenu(const QToolButton& button) {
  return button.menu() != nullptr || (button.defaultAction() != nullptr && button.defaultAction()->menu() != nullptr);
}

class Tamer : public QObject {
public:
  using QObject::QObject;

  bool eventFilter(QObject* watched, QEvent* event) override {
    if (event->type() == QEvent::Wheel && !qobject_cast<QWidget*>(watched)->hasFocus()) {
      event->ignore();
      return true;
    }
    auto* button = qobject_cast<QAbstractButton*>(watched);
    if (button == nullptr || event->type() != QEvent::KeyPress) {
      return false;
    }
    const auto& key = dynamic_cast<QKeyEvent&>(*event);
    auto* tool = qobject_cast<QToolButton*>(button);
    if (tool != nullptr && hasMenu(*tool) &&
        (key.key() == Qt::Key_Down || (isEnter(key) && tool->popupMode() == QToolButton::InstantPopup))) {
      tool->showMenu();
      return true;
    }
    if (isEnter(key)) {
      button->click();
      return true;
    }
    return false;
  }
};

}  // namespace

void tameControl(QWidget* control) {
  control->setFocusPolicy(Qt::StrongFocus);
  control->installEventFilter(new Tamer{control});
}

QToolButton* makeTextButton(const QString& name) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  button->setIconSize({14, 14});
  button->setAutoRaise(true);
  tameControl(button);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

TypedField::TypedField() {
  setTextMargins(3, 0, 3, 0);
  connect(this, &QLineEdit::editingFinished, this, [this] {
    if (isModified()) {
      const QString typed = text().trimmed();
      revert();
      emit submitted(typed);
    }
  });
}

void TypedField::showValue(const QString& text) {
  value_ = text;
  if (!isModified() && text != this->text()) {
    revert();
  }
}

void TypedField::revert() {
  setText(value_);
  setCursorPosition(0);
}

void TypedField::keyPressEvent(QKeyEvent* event) {
  untouched_ = false;
  const bool escape = event->key() == Qt::Key_Escape;
  if (escape) {
    revert();
  }
  QLineEdit::keyPressEvent(event);
  if (escape || isEnter(*event)) {
    clearFocus();  // Space pauses again.
  }
  if (escape) {
    event->accept();
  }
}

void TypedField::mouseReleaseEvent(QMouseEvent* event) {
  QLineEdit::mouseReleaseEvent(event);
  if (std::exchange(untouched_, false) && !hasSelectedText()) {
    selectAll();
  }
}

void TypedField::focusOutEvent(QFocusEvent* event) {
  untouched_ = true;
  QLineEdit::focusOutEvent(event);
}

NumberControl::NumberControl() : slider_{new QSlider{Qt::Horizontal}}, field_{new TypedField} {
  tameControl(slider_);
  slider_->setMinimumWidth(50);
  field_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* layout = new QHBoxLayout{this};
  layout->setContentsMargins({});
  layout->setSpacing(8);
  layout->addWidget(slider_, 1);
  layout->addWidget(field_);
  // A click on the groove moves the slider before it counts as held, so the move is read once the click is over.
  connect(slider_, &QSlider::valueChanged, this, [this](int position) {
    if (isDragging()) {
      slide(position);
    } else {
      heldBack_ = valueAt(position);
      QTimer::singleShot(0, this, [this] {
        if (!isDragging()) {
          release();
        } else if (heldBack_) {
          slide(slider_->value());
        }
      });
    }
  });
  connect(slider_, &QSlider::sliderPressed, this, [this] { beforeDrag_ = value_; });
  connect(slider_, &QSlider::sliderReleased, this, &NumberControl::release);
  connect(field_, &TypedField::submitted, this, &NumberControl::submit);
}

void NumberControl::setValue(double value, const NumberSpec& spec) {
  value_ = value;
  spec_ = spec;
  field_->setFixedWidth(fontMetrics().horizontalAdvance(spec.shownUnit.empty() ? "888.88 mW/m²" : "8888888 Mscf/day") +
                        4);
  refresh();
}

void NumberControl::setStandIn(const QString& text) {
  standIn_ = text;
  field_->setPlaceholderText(text);
  slider_->setProperty(kIdleProperty, !text.isEmpty());
  slider_->update();
}

void NumberControl::setLabel(const QString& label) {
  slider_->setAccessibleName(label);
  field_->setAccessibleName(label);
}

bool NumberControl::isDragging() const {
  return slider_->isSliderDown();
}

double NumberControl::valueAt(int position) const {
  return position > sliderSpec_.lastPosition() ? kUnlimited : sliderSpec_.valueAt(position);
}

QString NumberControl::textOf(double value) const {
  return std::isinf(value) ? unlimitedText_ : toQt(withSuperscripts(spec_.format(value)));
}

void NumberControl::slide(int position) {
  const double value = valueAt(position);
  if (onRelease_) {
    heldBack_ = value;
    field_->showValue(textOf(value));
    return;
  }
  heldBack_.reset();
  if (value != value_ || !standIn_.isEmpty()) {
    emit proposed(value);
  }
}

void NumberControl::release() {
  if (const auto value = std::exchange(heldBack_, std::nullopt); value && (*value != value_ || !standIn_.isEmpty())) {
    emit proposed(*value);
  }
  // Infinity is no value to keep, and neither are those that the drag passed on its way there.
  if (const auto before = std::exchange(beforeDrag_, std::nullopt);
      before && std::isfinite(*before) && std::isinf(value_)) {
    emit proposed(*before);
    emit proposed(kUnlimited);
  }
  refresh();
  emit released();
}

void NumberControl::submit(const QString& text) {
  if (text.isEmpty() && !standIn_.isEmpty()) {
    return;
  }
  if (!unlimitedText_.isEmpty() && text.compare(unlimitedText_, Qt::CaseInsensitive) == 0) {
    emit proposed(kUnlimited);
    return;
  }
  double value = 0;
  try {
    const double shown = std::isinf(value_) ? std::sqrt(spec_.travel.min * spec_.travel.max) : value_;
    value = spec_.read(text.toStdString(), shown);
  } catch (const InputError& error) {
    emit unreadable(toQt(error.what()));
    return;
  }
  emit proposed(value);
}

void NumberControl::refresh() {
  if (heldBack_) {
    return;
  }
  field_->showValue(standIn_.isEmpty() ? textOf(value_) : QString{});
  if (isDragging()) {
    return;
  }
  sliderSpec_ = spec_;
  const int last = spec_.lastPosition();
  const QSignalBlocker blocker{slider_};
  slider_->setRange(0, unlimitedText_.isEmpty() ? last : last + kUnlimitedStretch);
  slider_->setSingleStep(std::isinf(value_) ? kUnlimitedStretch : std::max(1, last / 100));
  slider_->setPageStep(std::max(1, last / 10));
  slider_->setValue(std::isinf(value_) ? slider_->maximum() : spec_.positionOf(value_));
}

}  // namespace fluxarium::gui
