#include "gui/controls/parameter_control.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>

#include "compute/scene/followed.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"
#include "gui/controls/number_control.h"
#include "gui/text.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

bool restarts(const Parameter& parameter) {
  return parameter.declaration->takesEffect == TakesEffect::AfterRestart;
}

bool isFollowing(const Parameter& parameter) {
  return !parameter.follows.empty() && !parameter.isOverridden;
}

QString toolTipOf(const Parameter& parameter) {
  const Declaration& declaration = *parameter.declaration;
  QString tip = "<b>" + toQt(declaration.label).toHtmlEscaped() + "</b>";
  if (const std::string& unit = parameter.shownUnit.empty() ? parameter.unit : parameter.shownUnit; !unit.empty()) {
    tip += " (" + toQt(withSuperscripts(unit)).toHtmlEscaped() + ")";
  }
  tip += "<br>" + toQt(declaration.help).toHtmlEscaped();
  if (!parameter.follows.empty()) {
    tip += "<br><i>A value here overrides “" + toQt(parameter.follows).toHtmlEscaped() + "” until it is released.</i>";
  }
  if (restarts(parameter)) {
    tip += "<br><i>A change starts the run again.</i>";
  }
  return tip + "<br><code>" + toQt(parameter.key).toHtmlEscaped() + "</code>";
}

QString pointsText(const Parameter& parameter) {
  QStringList points;
  for (const Value& point : parameter.value.list()) {
    QStringList coordinates;
    for (const Value& coordinate : point.list()) {
      coordinates << toQt(formatQuantity(coordinate.number(), parameter.unit, 12));
    }
    points << "[" + coordinates.join(", ") + "]";
  }
  return points.join(", ");
}

}  // namespace

ParameterControl::ParameterControl(const Parameter& parameter) : parameter_{parameter}, heading_{makeHeading({})} {
  setObjectName(toQt(parameter.key));
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->setSpacing(8);
  heading_->setContentsMargins(0, 8, 0, 0);
  heading_->setMinimumWidth(1);
  column->addWidget(heading_);
  heading_->hide();
  auto* grid = new QGridLayout;
  column->addLayout(grid);
  grid->setContentsMargins({});
  grid->setHorizontalSpacing(6);
  grid->setVerticalSpacing(3);
  grid->setColumnStretch(1, 1);
  const Kind kind = parameter.declaration->kind;
  grid->addWidget(makeLabel(), 0, 0, 1, kind == Kind::Choice || kind == Kind::Flag ? 2 : 3);

  const auto addParts = [&](const QStringList& parts) {
    for (const QString& part : parts) {
      const int row = grid->rowCount();
      grid->addWidget(makeQuietLabel(part), row, 0);
      grid->addWidget(makeNumber(part), row, 1, 1, 2);
    }
  };
  switch (kind) {
    case Kind::Number:
    case Kind::Integer:
      grid->addWidget(makeNumber({}), 1, 0, 1, 3);
      break;
    case Kind::Point:
      addParts(QStringList{"x", "y", "z"}.first(std::ssize(parameter.value.list())));
      break;
    case Kind::Indices:
      addParts({"I", "J"});
      break;
    case Kind::Interval:
    case Kind::IndexRange:
      addParts({"from", "to"});
      break;
    case Kind::Choice:
      grid->addWidget(makeChoice(), 0, 2);
      grid->setColumnStretch(2, 100);
      break;
    case Kind::Flag:
      grid->addWidget(makeFlag(), 0, 2);
      break;
    case Kind::Points:
      grid->addWidget(makePoints(), 1, 0, 1, 3);
      break;
    case Kind::Text:
    case Kind::Formula:
    case Kind::Formulas:
    case Kind::Numbers:
    case Kind::Choices:
      break;
  }
  setParameter(parameter);
}

QWidget* ParameterControl::makeLabel() {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout{row};
  layout->setContentsMargins({});
  layout->setSpacing(3);
  layout->addWidget(new QLabel{toQt(parameter_.declaration->label)});
  if (restarts(parameter_)) {
    // A button, because a label would not redraw its icon in a new theme.
    auto* mark = new QToolButton;
    mark->setObjectName("restartMark");
    mark->setIcon(icon("reset", QPalette::PlaceholderText));
    mark->setIconSize({12, 12});
    mark->setFixedSize(16, 16);
    mark->setAutoRaise(true);
    mark->setFocusPolicy(Qt::NoFocus);
    mark->setAttribute(Qt::WA_TransparentForMouseEvents);
    layout->addWidget(mark);
  }
  layout->addStretch();
  if (!parameter_.follows.empty()) {
    standing_ = makeQuietLabel();
    handBack_ = makeTextButton("release");
    handBack_->setText("Release");
    handBack_->setAccessibleName("Release " + toQt(parameter_.declaration->label));
    handBack_->setIcon(icon("release", QPalette::Highlight));
    handBack_->setForegroundRole(QPalette::Highlight);
    // The row keeps its height, or the slider would move from under the hand that has just overridden it.
    row->setFixedHeight(fontMetrics().height() + 4);
    handBack_->setMaximumHeight(row->maximumHeight());
    layout->addWidget(standing_);
    layout->addWidget(handBack_);
    connect(handBack_, &QToolButton::clicked, this, &ParameterControl::handedBack);
  }
  return row;
}

QWidget* ParameterControl::makeNumber(const QString& part) {
  auto* number = new NumberControl;
  number->setLabel((toQt(parameter_.declaration->label) + " " + part).trimmed());
  number->setProposesOnRelease(restarts(parameter_));
  connect(number, &NumberControl::proposed, this,
          [this, index = numbers_.size()](double value) { proposeNumber(index, value); });
  connect(number, &NumberControl::unreadable, this, &ParameterControl::complain);
  connect(number, &NumberControl::released, this, &ParameterControl::released);
  numbers_.push_back(number);
  return number;
}

QWidget* ParameterControl::makeChoice() {
  choice_ = new QComboBox;
  tameControl(choice_);
  choice_->setAccessibleName(toQt(parameter_.declaration->label));
  // One width for all of them, which gives way in a narrow panel.
  choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  choice_->setMinimumContentsLength(20);
  choice_->setMinimumWidth(fontMetrics().horizontalAdvance("0") * 9);
  choice_->setMaximumWidth(fontMetrics().horizontalAdvance("0") * 17);
  for (const std::string_view choice : choicesOf(*parameter_.declaration)) {
    choice_->addItem(toQt(choice));
  }
  connect(choice_, &QComboBox::textActivated, this, [this](const QString& text) {
    if (const Value value{text.toStdString()}; value != parameter_.value || isFollowing(parameter_)) {
      emit proposed(value);
    }
  });
  return choice_;
}

QWidget* ParameterControl::makeFlag() {
  flag_ = new QCheckBox;
  tameControl(flag_);
  flag_->setAccessibleName(toQt(parameter_.declaration->label));
  connect(flag_, &QCheckBox::clicked, this, [this](bool checked) { emit proposed(Value{checked}); });
  return flag_;
}

QWidget* ParameterControl::makePoints() {
  points_ = new TypedField;
  points_->setAccessibleName(toQt(parameter_.declaration->label));
  connect(points_, &TypedField::submitted, this, [this](const QString& text) {
    // The outer brackets of the list may be typed or left out.
    const bool bracketed = QString{text}.remove(' ').startsWith("[[");
    try {
      emit proposed(parseValue((bracketed ? text : "[" + text + "]").toStdString()));
    } catch (const InputError& error) {
      complain(toQt(error.what()));
    }
  });
  return points_;
}

void ParameterControl::proposeNumber(std::size_t index, double value) {
  if (numbers_.size() == 1) {
    emit proposed(writtenValue(value, parameter_));
    return;
  }
  Value::List list;
  for (const Value& number : parameter_.value.list()) {
    double other = number.number();
    if (parameter_.declaration->kind == Kind::IndexRange) {
      other = index == 0 ? std::max(other, value) : std::min(other, value);  // One end pushes the other.
    }
    list.push_back(writtenValue(list.size() == index ? value : other, parameter_));
  }
  emit proposed(Value{list});
}

void ParameterControl::complain(const QString& cause) {
  emit unreadable(toQt(parameter_.key) + ": " + cause);
}

bool ParameterControl::fits(const Parameter& parameter) const {
  return parameter.key == parameter_.key && parameter.declaration == parameter_.declaration &&
         parameter.slider.size() == parameter_.slider.size() && parameter.follows.empty() == parameter_.follows.empty();
}

void ParameterControl::setHeading(const QString& text) {
  heading_->setText(text);
  heading_->setVisible(!text.isEmpty());
}

void ParameterControl::setParameter(const Parameter& parameter) {
  parameter_ = parameter;
  setToolTip(toolTipOf(parameter));
  showStanding();
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    const Value& value = numbers_.size() == 1 ? parameter.value : parameter.value.list().at(i);
    numbers_[i]->setValue(value.number(), NumberSpec::of(parameter, i));
  }
  if (choice_ != nullptr) {
    choice_->setCurrentText(toQt(parameter.value.text()));
  }
  if (flag_ != nullptr) {
    flag_->setChecked(parameter.value.flag());
  }
  if (points_ != nullptr) {
    points_->showValue(pointsText(parameter));
  }
}

void ParameterControl::showStanding() {
  if (standing_ == nullptr) {
    return;
  }
  const QString follows = toQt(parameter_.follows);
  const bool hasValue = parameter_.follows != kFollowsNoLimit;
  for (NumberControl* number : numbers_) {
    const QString standIn =
        hasValue ? toQt(withSuperscripts(NumberSpec::of(parameter_).format(parameter_.value.number()))) : follows;
    number->setStandIn(isFollowing(parameter_) ? standIn : QString{});
  }
  standing_->setText(follows);
  standing_->setVisible(isFollowing(parameter_) && hasValue);
  handBack_->setToolTip("Overridden. Go back to “" + follows + "”.");
  handBack_->setVisible(parameter_.isOverridden);
}

bool ParameterControl::isDragging() const {
  return std::ranges::any_of(numbers_, &NumberControl::isDragging);
}

}  // namespace fluxarium::gui
