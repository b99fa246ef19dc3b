#pragma once

#include <QWidget>

#include <vector>

#include "compute/run/scene.h"

class QVBoxLayout;

namespace fluxarium::gui {

class ParameterControl;

/// Whether the window has a control for `parameter`.
bool isOffered(const Parameter& parameter);

/// A column of controls, generated from parameters.
class ParameterForm : public QWidget {
  Q_OBJECT

public:
  ParameterForm();

  /// Controls that are still wanted are updated in place. None comes or goes until a drag has ended.
  /// `groups`, if given, has a name for each parameter; a heading stands wherever that changes.
  void setParameters(std::vector<Parameter> parameters, QStringList groups = {});

signals:
  void proposed(const fluxarium::Edit& edit);
  void unreadable(const QString& message);

private:
  void refresh();
  /// Lays out `wanted`, and no other controls.
  void arrange(const std::vector<ParameterControl*>& wanted);
  ParameterControl* controlFor(const Parameter& parameter) const;
  ParameterControl* makeControl(const Parameter& parameter);

  QVBoxLayout* layout_;
  std::vector<Parameter> parameters_;
  QStringList groups_;
  std::vector<ParameterControl*> controls_;
};

}  // namespace fluxarium::gui
