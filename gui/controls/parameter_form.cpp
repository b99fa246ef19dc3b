#include "gui/controls/parameter_form.h"

#include <QVBoxLayout>

#include <algorithm>
#include <utility>

#include "gui/controls/parameter_control.h"

namespace fluxarium::gui {

bool isOffered(const Parameter& parameter) {
  const Kind kind = parameter.declaration->kind;
  return parameter.shown && kind != Kind::Text && kind != Kind::Formula && kind != Kind::Formulas &&
         kind != Kind::Numbers && kind != Kind::Choices;
}

ParameterForm::ParameterForm() : layout_{new QVBoxLayout{this}} {
  layout_->setContentsMargins({});
  layout_->setSpacing(9);
}

void ParameterForm::setParameters(std::vector<Parameter> parameters, QStringList groups) {
  groups_ = std::move(groups);
  parameters_ = std::move(parameters);
  refresh();
}

ParameterControl* ParameterForm::controlFor(const Parameter& parameter) const {
  const auto found = std::ranges::find_if(controls_, [&](const auto* control) { return control->fits(parameter); });
  return found == controls_.end() ? nullptr : *found;
}

ParameterControl* ParameterForm::makeControl(const Parameter& parameter) {
  auto* control = new ParameterControl{parameter};
  connect(control, &ParameterControl::proposed, this, [this, key = parameter.key](const Value& value) {
    emit proposed({key, value});
  });
  connect(control, &ParameterControl::handedBack, this, [this, key = parameter.key] {
    emit proposed({key, std::nullopt});
  });
  connect(control, &ParameterControl::unreadable, this, &ParameterForm::unreadable);
  connect(control, &ParameterControl::released, this, &ParameterForm::refresh);
  return control;
}

void ParameterForm::refresh() {
  const bool dragging = std::ranges::any_of(controls_, &ParameterControl::isDragging);
  std::vector<ParameterControl*> wanted;
  for (const Parameter& parameter : parameters_) {
    if (ParameterControl* control = controlFor(parameter)) {
      control->setParameter(parameter);
      wanted.push_back(control);
    } else if (!dragging) {
      wanted.push_back(makeControl(parameter));
    }
  }
  if (dragging) {
    return;
  }
  if (wanted != controls_) {
    arrange(wanted);
  }
  for (qsizetype i = 0; ParameterControl * control : controls_) {
    control->setHeading(groups_.value(i) == groups_.value(i - 1) ? QString{} : groups_.value(i));
    ++i;
  }
}

void ParameterForm::arrange(const std::vector<ParameterControl*>& wanted) {
  for (ParameterControl* control : std::exchange(controls_, wanted)) {
    layout_->removeWidget(control);
    if (std::ranges::find(wanted, control) == wanted.end()) {
      // Its signal may be what brought us here, so it is deleted later; it must propose nothing as it loses the focus.
      control->disconnect(this);
      control->setObjectName({});
      control->hide();
      control->deleteLater();
    }
  }
  QWidget* previous = this;
  for (ParameterControl* control : controls_) {
    layout_->addWidget(control);
    for (QWidget* part : control->findChildren<QWidget*>()) {
      if ((part->focusPolicy() & Qt::TabFocus) != 0 && part->window() == window()) {
        if (previous != this) {
          setTabOrder(previous, part);
        }
        previous = part;
      }
    }
  }
}

}  // namespace fluxarium::gui
