#pragma once

#include <QWidget>

#include <vector>

#include "compute/scene/parameter.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QToolButton;

namespace fluxarium::gui {

class NumberControl;
class TypedField;

/// The label and the controls of one parameter, chosen by its declaration. Its object name is the parameter's key.
class ParameterControl : public QWidget {
  Q_OBJECT

public:
  explicit ParameterControl(const Parameter& parameter);

  /// Whether this control was built for the same key, declaration and count of numbers, and so can show `parameter`.
  bool fits(const Parameter& parameter) const;
  void setParameter(const Parameter& parameter);
  /// Of the group of controls that this one opens; empty for none.
  void setHeading(const QString& text);
  bool isDragging() const;

signals:
  /// `value` is as it should be written in the scene file.
  void proposed(const fluxarium::Value& value);
  void unreadable(const QString& message);
  /// What the parameter follows is to decide again.
  void handedBack();
  void released();

private:
  QWidget* makeLabel();
  QWidget* makeNumber(const QString& part);
  QWidget* makeChoice();
  QWidget* makeFlag();
  QWidget* makePoints();
  void proposeNumber(std::size_t index, double value);
  void showStanding();
  void complain(const QString& cause);

  Parameter parameter_;
  QLabel* heading_;
  QLabel* standing_ = nullptr;
  QToolButton* handBack_ = nullptr;
  std::vector<NumberControl*> numbers_;
  QComboBox* choice_ = nullptr;
  QCheckBox* flag_ = nullptr;
  TypedField* points_ = nullptr;
};

}  // namespace fluxarium::gui
