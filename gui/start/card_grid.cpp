#include "gui/start/card_grid.h"

#include <algorithm>
#include <span>
#include <utility>

#include "gui/start/card.h"

namespace fluxarium::gui {
namespace {

constexpr int kSpacing = 10;
constexpr int kNarrowestInDigits = 22;

}  // namespace

CardGrid::CardGrid() {
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void CardGrid::add(Card* card) {
  card->setParent(this);
  card->show();
  cards_.push_back(card);
  if (!testAttribute(Qt::WA_PendingResizeEvent)) {
    arrange();
  }
}

void CardGrid::clear() {
  for (Card* card : std::exchange(cards_, {})) {
    card->setObjectName({});
    card->hide();
    card->deleteLater();  // Its click may be what brought us here.
  }
}

void CardGrid::resizeEvent(QResizeEvent* /*event*/) {
  arrange();
}

void CardGrid::arrange() {
  const int room = width() + kSpacing;
  const int columns = std::max(1, room / (fontMetrics().horizontalAdvance('0') * kNarrowestInDigits + kSpacing));
  const int across = room / columns - kSpacing;
  int top = 0;
  for (std::span<Card*> rest{cards_}; !rest.empty();) {
    const std::span<Card*> row = rest.first(std::min<std::size_t>(columns, rest.size()));
    rest = rest.subspan(row.size());
    int tallest = 0;
    for (const Card* card : row) {
      tallest = std::max(tallest, card->heightForWidth(across));
    }
    for (int column = 0; Card * card : row) {
      card->setGeometry(column++ * (across + kSpacing), top, across, tallest);
    }
    top += tallest + kSpacing;
  }
  setFixedHeight(std::max(0, top - kSpacing));
}

}  // namespace fluxarium::gui
