#pragma once

#include <QWidget>

class QButtonGroup;
class QHBoxLayout;
class QStackedLayout;

namespace fluxarium::gui {

/// A tab for each solver, over a strip with a card for each of its built-in scenes. A card's object name is its scene's
/// name, and a tab's its solver's. The scenes are read when it is first shown.
class Gallery : public QWidget {
  Q_OBJECT

public:
  /// Lights the card of the scene with this title, and no other, and turns to its tab.
  void setCurrentTitle(const QString& title);
  void setVisible(bool visible) override;

signals:
  void chosen(const QString& name);

private:
  void fill();
  /// Returns the row for its cards.
  QHBoxLayout* addGroup(const QString& name, const QString& title, QHBoxLayout& tabRow);
  void showCurrent();

  QButtonGroup* tabs_ = nullptr;
  QStackedLayout* strips_ = nullptr;
  QString current_;
};

}  // namespace fluxarium::gui
