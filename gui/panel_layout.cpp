#include "gui/panel_layout.h"

#include <QBoxLayout>
#include <QScrollArea>

namespace fluxarium::gui {

QVBoxLayout* addScrollingColumn(QVBoxLayout& panel) {
  auto* contents = new QWidget;
  auto* column = new QVBoxLayout{contents};
  column->setContentsMargins(kPanelMargin, kPanelMargin, kPanelMargin, kPanelMargin);
  column->setSpacing(10);
  auto* area = new QScrollArea;
  area->setWidget(contents);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  panel.addWidget(area, 1);
  return column;
}

QVBoxLayout& makePanelLayout(QWidget& panel) {
  auto* layout = new QVBoxLayout{&panel};
  layout->setContentsMargins({});
  layout->setSpacing(0);
  panel.setMinimumWidth(panel.fontMetrics().horizontalAdvance("0") * 26);
  return *layout;
}

}  // namespace fluxarium::gui
