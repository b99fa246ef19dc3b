#include <QComboBox>

#include <algorithm>

#include "compute/run/simulation.h"
#include "gui/controls/number_control.h"
#include "gui/plots/chart_row.h"
#include "gui/plots/monitor_feed.h"
#include "gui/plots/monitor_plot.h"
#include "gui/plots/probe_plot.h"
#include "gui/session.h"

namespace fluxarium::gui {

bool ProbePlot::hasMonitors() const {
  return session_->scene() && session_->scene()->model->hasResults();
}

const Results* ProbePlot::monitorResults() const {
  return feed_->results().get();
}

void ProbePlot::followMonitors() {
  feed_->setParent(this);
  pageChoice_->setObjectName("monitorPage");
  pageChoice_->setAccessibleName("Monitors shown");
  pageChoice_->setToolTip("Which monitors are plotted");
  pageChoice_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  pageChoice_->hide();
  tameControl(pageChoice_);
  connect(pageChoice_, &QComboBox::activated, this, [this] {
    row_->setZoom({});
    redrawNow();
  });
  connect(feed_, &MonitorFeed::arrived, this, [this] { stale_ = stale_ || mode_ == Mode::Monitors; });
  connect(session_, &Session::polled, this, [this] {
    // The first monitor that is added comes into view.
    if (std::exchange(hadMonitors_, hasMonitors()) != hasMonitors()) {
      if (hadMonitors_ || mode_ == Mode::Monitors) {
        setMode(hadMonitors_ ? Mode::Monitors : Mode::Time);
      }
      emit changed();
    }
    feed_->setWanted(mode_ == Mode::Monitors && isVisible());
  });
}

void ProbePlot::plotMonitors() {
  const Results* results = mode_ == Mode::Monitors ? monitorResults() : nullptr;
  const QStringList pages = results != nullptr ? monitorPagesOf(*results) : QStringList{};
  pageChoice_->setVisible(pages.size() > 1);
  if (results == nullptr) {
    return;
  }
  QStringList listed;
  for (int index = 0; index < pageChoice_->count(); ++index) {
    listed << pageChoice_->itemText(index);
  }
  if (listed != pages) {
    pageChoice_->clear();
    pageChoice_->addItems(pages);
  }
  std::erase_if(earlierResults_, [this](const auto& entry) {
    return std::ranges::count(history_.earlier(), entry.first, &EarlierRun::number) == 0;
  });
  std::vector<EarlierResults> earlier;
  for (const EarlierRun& run : history_.earlier()) {
    if (const auto found = earlierResults_.find(run.number); found != earlierResults_.end()) {
      earlier.push_back({found->second.get(), run.name, run.pattern});
    }
  }
  profile_ = monitorPlotOf(*results, pageChoice_->currentText(), earlier);
}

}  // namespace fluxarium::gui
