#pragma once

#include <QWidget>

#include <vector>

namespace fluxarium::gui {

class Card;

/// Cards in as many columns as fit. Each row is as high as its tallest.
class CardGrid : public QWidget {
public:
  CardGrid();

  void add(Card* card);
  void clear();

protected:
  void resizeEvent(QResizeEvent* event) override;

private:
  void arrange();

  std::vector<Card*> cards_;
};

}  // namespace fluxarium::gui
