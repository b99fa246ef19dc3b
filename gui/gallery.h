#pragma once

#include <QScrollArea>

namespace fluxarium::gui {

/// A strip with a card for each built-in scene. A card's object name is its scene's name.
class Gallery : public QScrollArea {
  Q_OBJECT

public:
  Gallery();

  /// Lights the card of the scene with this title, and no other.
  void setCurrentTitle(const QString& title);

signals:
  void chosen(const QString& name);
};

}  // namespace fluxarium::gui
