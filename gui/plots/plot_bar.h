#pragma once

#include <QWidget>

#include <vector>

class QMenu;
class QToolButton;

namespace fluxarium::gui {

class ProbePlot;

/// The line of buttons over the charts. Between them it names the earlier runs and the measurements, each with a cross
/// that takes it away.
class PlotBar : public QWidget {
public:
  /// It finds its actions in `commands`, by name. `compare` drops down from a button.
  PlotBar(ProbePlot& plot, const QWidget& commands, QMenu* compare);

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

private:
  class Chip;

  void showChips();
  /// Gives up what there is no room for: first words, then buttons, then chips.
  /// The width that the buttons and choices leave.
  int spare() const;
  void fit();

  ProbePlot* plot_;
  QWidget* shelf_;
  QToolButton* monitors_ = nullptr;
  std::vector<Chip*> chips_;
  std::vector<QToolButton*> worded_;  ///< In the order in which they lose their words.
  std::vector<QToolButton*> spared_;  ///< Those that then go, in order. The menu has them too.
  QString listed_;
};

}  // namespace fluxarium::gui
