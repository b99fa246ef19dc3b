#include "gui/plots/plot_bar.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

#include <utility>

#include "gui/controls/number_control.h"
#include "gui/plots/chart_style.h"
#include "gui/plots/curve_chooser.h"
#include "gui/plots/probe_plot.h"
#include "gui/theme.h"

namespace fluxarium::gui {
namespace {

constexpr int kBeforeName = 30;
constexpr int kAfterName = 22;
constexpr int kNarrowestChip = kBeforeName + kAfterName + 30;

}  // namespace

/// The dashes or the marker of a source of curves, and its name.
class PlotBar::Chip : public QWidget {
public:
  Chip(QWidget* shelf, Curve look, const std::function<void()>& remove)
      : QWidget{shelf}, look_{std::move(look)}, cross_{makeTextButton("removeCompared")} {
    setObjectName("compared");
    setAccessibleName(look_.source);
    setToolTip((look_.kind == Curve::Kind::Earlier ? "Earlier: " : "Measured: ") + look_.source);
    cross_->setParent(this);
    cross_->setToolButtonStyle(Qt::ToolButtonIconOnly);
    cross_->setIcon(icon("close", QPalette::PlaceholderText));
    cross_->setIconSize({11, 11});
    cross_->setFixedSize(18, 18);
    cross_->setToolTip("Take this off the plot");
    cross_->setAccessibleName("Remove " + look_.source);
    // Later, since that deletes the button.
    connect(cross_, &QToolButton::clicked, shelf, remove, Qt::QueuedConnection);
  }

  int fullWidth() const { return kBeforeName + fontMetrics().horizontalAdvance(look_.source) + kAfterName + 2; }

protected:
  void resizeEvent(QResizeEvent* /*event*/) override { cross_->move(width() - 20, (height() - 18) / 2); }

  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    const ChartStyle look = ChartStyle::onScreen(font());
    look.drawSwatch(painter, look_, {kBeforeName - 5 - look.swatchWidth(look_), height() / 2.0});
    const QRect room = rect().adjusted(kBeforeName, 0, -kAfterName, 0);
    painter.setPen(look.quiet);
    painter.drawText(room, Qt::AlignVCenter, fontMetrics().elidedText(look_.source, Qt::ElideMiddle, room.width()));
  }

private:
  Curve look_;
  QToolButton* cross_;
};

PlotBar::PlotBar(ProbePlot& plot, const QWidget& commands, QMenu* compare) : plot_{&plot}, shelf_{new QWidget} {
  setObjectName("plotBar");
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins(6, 3, 6, 0);
  row->setSpacing(1);
  row->setSizeConstraint(QLayout::SetNoConstraint);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  const auto add = [&](const QString& name, QAction* action, const QString& words) {
    QToolButton* button = makeTextButton(name);
    action->setIconText(words);
    button->setDefaultAction(action);
    button->setAccessibleName(words);
    button->setIconSize({16, 16});
    button->setFixedHeight(fontMetrics().height() + 8);
    row->addWidget(button);
    return button;
  };
  const auto addNamed = [&](const QString& name, const QString& words) {
    return add(name + "Button", commands.findChild<QAction*>(name), words);
  };
  QToolButton* time = addNamed("plotTime", "Time");
  QToolButton* spectrum = addNamed("plotSpectrum", "Spectrum");
  QToolButton* profile = addNamed("plotProfile", "Profile");
  monitors_ = addNamed("plotMonitors", "Monitors");
  monitors_->hide();
  row->addWidget(plot.chooser());
  row->addWidget(plot.pageChoice());
  row->addWidget(shelf_, 1);
  QToolButton* follow = addNamed("plotFollow", "Follow");
  QToolButton* logX = addNamed("plotLogX", "log x");
  QToolButton* logY = addNamed("plotLogY", "log y");
  logX->setToolButtonStyle(Qt::ToolButtonTextOnly);
  logY->setToolButtonStyle(Qt::ToolButtonTextOnly);
  spared_ = {logX, logY, follow};
  QToolButton* comparing = add("compareButton", compare->menuAction(), "Compare");
  comparing->setPopupMode(QToolButton::InstantPopup);
  QToolButton* exporting = addNamed("exportPlot", "Export");
  worded_ = {follow, comparing, time, spectrum, profile, monitors_, exporting};
  for (QWidget* passing : std::initializer_list<QWidget*>{plot.chooser(), plot.pageChoice(), monitors_}) {
    passing->installEventFilter(this);
  }
  connect(&plot, &ProbePlot::changed, this, &PlotBar::showChips);
}

void PlotBar::showChips() {
  std::vector<std::pair<Curve, std::function<void()>>> wanted;
  monitors_->setVisible(plot_->hasMonitors());
  const bool alongLine = plot_->mode() >= ProbePlot::Mode::Profile;
  for (const EarlierRun& run : plot_->history().earlier()) {
    if (plot_->mode() != ProbePlot::Mode::Profile) {
      wanted.emplace_back(Curve{.color = -1, .kind = Curve::Kind::Earlier, .source = run.name, .pattern = run.pattern},
                          [plot = plot_, number = run.number] { plot->forgetRun(number); });
    }
  }
  for (const Measurement& each : plot_->measurements()) {
    if (each.isAlongLine == alongLine && plot_->mode() != ProbePlot::Mode::Spectrum) {
      wanted.emplace_back(
          Curve{.color = -1, .kind = Curve::Kind::Measured, .source = each.name, .pattern = each.number},
          [plot = plot_, number = each.number] { plot->removeMeasurement(number); });
    }
  }
  QString listed;
  for (const EarlierRun& run : plot_->history().earlier()) {
    listed += QString::number(run.number) + ' ';
  }
  for (const auto& [look, remove] : wanted) {
    listed += look.source + '\n' + QString::number(look.pattern);
  }
  if (std::exchange(listed_, listed) != listed) {
    qDeleteAll(std::exchange(chips_, {}));
    for (const auto& [look, remove] : wanted) {
      chips_.push_back(new Chip{shelf_, look, remove});
    }
    fit();
  }
}

int PlotBar::spare() const {
  int room = width() - 20;
  for (const QWidget* choice : std::initializer_list<QWidget*>{plot_->chooser(), plot_->pageChoice()}) {
    room -= choice->isHidden() ? 0 : choice->sizeHint().width();
  }
  for (const QToolButton* button : findChildren<QToolButton*>(Qt::FindDirectChildrenOnly)) {
    room -= button->isHidden() && (isVisible() || button == monitors_) ? 0 : button->sizeHint().width();
  }
  return room;
}

void PlotBar::fit() {
  int wanted = 0;
  for (const Chip* chip : chips_) {
    wanted += chip->fullWidth();
  }
  for (QToolButton* button : worded_) {
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  }
  for (QToolButton* button : spared_) {
    button->show();
  }
  for (QToolButton* button : worded_) {
    // Export keeps its word for as long as it can, and the modes lose theirs together.
    const bool followsTime = button == worded_[3] || button == worded_[4] || button == monitors_;
    const int needed = button == worded_.back() ? 0 : std::min(wanted, width() / 3);
    if (followsTime ? worded_[2]->toolButtonStyle() == Qt::ToolButtonIconOnly : spare() < needed) {
      button->setToolButtonStyle(Qt::ToolButtonIconOnly);
    }
  }
  for (QToolButton* button : spared_) {
    button->setVisible(spare() >= std::min(wanted, 2 * kNarrowestChip));
  }
  int left = 4;
  const int room = spare() - left;
  for (auto remaining = static_cast<int>(chips_.size()); Chip * chip : chips_) {
    const int share = wanted <= room ? room : std::max(kNarrowestChip, (room - left) / remaining--);
    chip->setGeometry(left, 0, std::min(chip->fullWidth(), share), fontMetrics().height() + 8);
    left += chip->width();
    chip->setVisible(left <= spare());
  }
}

bool PlotBar::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) {
    fit();
  }
  return false;
}

void PlotBar::resizeEvent(QResizeEvent* /*event*/) {
  fit();
}

}  // namespace fluxarium::gui
