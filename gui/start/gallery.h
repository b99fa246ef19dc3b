#pragma once

#include <QWidget>

class QHBoxLayout;
class QScrollArea;
class QVBoxLayout;

namespace fluxarium {
struct Solver;
}

namespace fluxarium::gui {

class Card;
class CardGrid;

/// The start page: the recent files, and for each solver its built-in scenes and a blank one. A card's object name is
/// what it opens, and that of the button which leads to a solver's cards is the solver's. It is filled when first
/// shown.
class Gallery : public QWidget {
  Q_OBJECT

public:
  /// Lights the card of the built-in scene with this title, and no other.
  void setCurrentTitle(const QString& title);
  void setVisible(bool visible) override;
  /// On the card that is lit, or else on the first.
  void takeFocus();

signals:
  /// The name of a built-in scene, or a path.
  void chosen(const QString& input);
  void browseAsked();
  void closeAsked();

protected:
  /// Of the cards: the arrows move between them.
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void fill();
  void addGroup(const Solver& solver, QHBoxLayout& links, QVBoxLayout& page);
  void addCard(CardGrid& grid, Card* card, const QString& input);
  void showRecent();
  void showCurrent();
  QList<Card*> cards() const;
  void focusCard(Card* card);

  QScrollArea* area_ = nullptr;
  QWidget* recentHeading_ = nullptr;
  CardGrid* recent_ = nullptr;
  QString current_;
};

}  // namespace fluxarium::gui
