#pragma once

#include <QWidget>

#include <array>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "compute/io/series.h"

class QComboBox;
class QMenu;

namespace fluxarium::gui {

/// For columns that come in groups: which group is plotted, and which of its quantities. The first group has a choice
/// of its own, and the others share one, so that they can be compared by going through them.
class CurveChooser : public QWidget {
  Q_OBJECT

public:
  /// `columns` must outlive it. `hasLeftZero` takes the index of one.
  CurveChooser(const std::vector<Column>& columns, std::function<bool(std::size_t)> hasLeftZero);

  /// The columns have changed. The choices stay.
  void refresh();
  void forgetChoices();
  /// Does nothing until there is a group of that name.
  void showGroup(const QString& name);
  /// Goes to its group, and chooses its quantity.
  void reveal(const Column& column);
  bool hasGroups() const;
  /// Indices of columns.
  std::vector<std::size_t> chosen() const;

signals:
  void changed();

private:
  using Choices = std::map<std::string, bool>;

  std::vector<std::size_t> columnsOfGroup() const;
  /// Those marked as plotted, or else the first few that have been other than zero.
  std::vector<std::size_t> usualAmong(std::vector<std::size_t> columns) const;
  std::size_t choicesIndex() const;
  void fillMenu();

  const std::vector<Column>* columns_;
  std::function<bool(std::size_t)> hasLeftZero_;
  QComboBox* group_;
  QMenu* quantities_;
  QString wanted_;
  std::array<Choices, 2> choices_;  ///< By quantity.
};

}  // namespace fluxarium::gui
