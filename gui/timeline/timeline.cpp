#include "gui/timeline/timeline.h"

#include <QWidget>

namespace fluxarium::gui {

QWidget* makeTimeline(MainWindow& /*window*/) {
  return new QWidget;
}

}  // namespace fluxarium::gui
