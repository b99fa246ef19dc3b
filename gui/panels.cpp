#include "gui/panels.h"

#include <QApplication>
#include <QBoxLayout>
#include <QMenu>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

#include <algorithm>

#include "gui/command_bar.h"
#include "gui/editing/scene_panel.h"
#include "gui/main_window.h"
#include "gui/plots/probe_plot.h"
#include "gui/start/gallery.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr QSize kLargestAtFirst{1600, 1000};
constexpr int kGalleryShare = 62;  // per cent
/// What panels that were dragged in a larger window may take of a smaller one.
constexpr double kMostForPanels = 0.6;

/// Only `wide` grows with the window.
QSplitter* makeSplitter(const char* name, Qt::Orientation orientation, const QList<QWidget*>& parts, QWidget* wide) {
  auto* splitter = new QSplitter{orientation};
  splitter->setObjectName(name);
  splitter->setChildrenCollapsible(false);
  for (QWidget* part : parts) {
    splitter->addWidget(part);
  }
  splitter->setStretchFactor(splitter->indexOf(wide), 1);
  return splitter;
}

/// Brings all of the window on to its screen, which may not be the one that it was left on.
void keepOnScreen(QWidget& window) {
  const QRect room = window.screen()->availableGeometry();
  if (window.isMaximized() || window.isFullScreen() || room.contains(window.geometry())) {
    return;
  }
  const QSize size = window.size().boundedTo(room.size());
  window.setGeometry({{std::clamp(window.geometry().x(), room.x(), room.x() + room.width() - size.width()),
                       std::clamp(window.geometry().y(), room.y(), room.y() + room.height() - size.height())},
                      size});
}

}  // namespace

Panels::Panels(MainWindow& window, QWidget* stage)
    : window_{&window},
      scene_{"scenePanel", window.parts().scenePanel},
      display_{"displayPanel", window.parts().displayPanel},
      plot_{"plot", window.parts().plot},
      down_{makeSplitter("downSplitter", Qt::Vertical, {stage, plot_.widget}, stage)},
      across_{makeSplitter("acrossSplitter", Qt::Horizontal, {scene_.widget, down_, display_.widget}, down_)},
      galleryRule_{makeRule(Qt::Vertical)} {
  Gallery* gallery = window.parts().gallery;
  auto* row = new QHBoxLayout{this};
  row->setContentsMargins({});
  row->setSpacing(0);
  row->addWidget(gallery, kGalleryShare);
  row->addWidget(galleryRule_);
  row->addWidget(across_, 100 - kGalleryShare);
  gallery->hide();
  for (const QSplitter* splitter : {down_, across_}) {
    connect(splitter, &QSplitter::splitterMoved, this,
            [this, splitter](int, int handle) { noteDrag(*splitter, handle); });
  }
  connect(gallery, &Gallery::closeAsked, this, [this] { showGallery(false); });
  connect(&window, &MainWindow::escaped, this, [this] { showGallery(false); });
  connect(&window.session(), &Session::opening, this, [this] { showGallery(false); });
  connect(qApp, &QApplication::aboutToQuit, this, &Panels::store);
  window.installEventFilter(this);
}

void Panels::addCommands() {
  CommandBar& bar = window_->commands();
  QMenu* menu = bar.menu(CommandBar::Menu::View);
  menu->addSeparator();
  gallery_ = bar.add(menu, {"gallery", "&Gallery", "gallery", {"Ctrl+G"}, "Show or hide the gallery"},
                     [this] { showGallery(window_->parts().gallery->isHidden()); });
  gallery_->setCheckable(true);
  gallery_->setIconVisibleInMenu(false);
  addSwitch(scene_, "&Scene Panel", {"Ctrl+1"}, "Show or hide the scene panel");
  addSwitch(display_, "&Display Panel", {"Ctrl+2"}, "Show or hide the display panel");
  addSwitch(plot_, "&Plots", {"Ctrl+3"}, "Show or hide the plots");
  bar.add(menu, {"fullScreen", "F&ull Screen", {}, {"F11"}, "Fill the screen, or stop"},
          [this] { window_->setWindowState(window_->windowState() ^ Qt::WindowFullScreen); });
  bar.add(menu, {"resetLayout", "&Reset Layout", {}, {}, "Show every panel at its usual size"}, [this] { reset(); });
  restore();
}

void Panels::addSwitch(Panel& panel, const QString& text, const QKeySequence& keys, const QString& help) {
  CommandBar& bar = window_->commands();
  panel.shown = bar.add(bar.menu(CommandBar::Menu::View), {panel.name, text, {}, keys, help}, [this, &panel] {
    if (gallery_->isChecked() && &panel != &plot_) {  // It was out of sight, so it is being asked for.
      panel.shown->setChecked(true);
      showGallery(false);
    }
    arrange();
  });
  panel.shown->setCheckable(true);
}

void Panels::showGallery(bool shown) {
  Gallery* gallery = window_->parts().gallery;
  gallery_->setChecked(shown);
  if (shown != gallery->isHidden()) {
    return;
  }
  // What goes must go first, or the window would grow to hold both.
  if (shown) {
    arrange();
    gallery->show();
    layout()->activate();
    gallery->takeFocus();
  } else {
    window_->viewport().setFocus();
    gallery->hide();
    arrange();
  }
}

void Panels::noteDrag(const QSplitter& splitter, int handle) {
  if (&splitter == down_) {
    plot_.size = plot_.widget->height();
  } else {
    Panel& panel = handle == 1 ? scene_ : display_;
    panel.size = panel.widget->width();
  }
}

void Panels::arrange() {
  const bool gallery = gallery_->isChecked();
  galleryRule_->setVisible(gallery);
  scene_.widget->setVisible(scene_.shown->isChecked() && !gallery);
  display_.widget->setVisible(display_.shown->isChecked() && !gallery);
  plot_.widget->setVisible(plot_.shown->isChecked());
  across_->updateGeometry();  // Or the room that hidden panels needed would still be asked for.
  layout()->activate();

  const auto sizeOf = [](const Panel& panel, int usual) {
    const int size = panel.size > 0 ? panel.size : usual;
    return panel.widget->isHidden() ? 0 : size;
  };
  const int digit = fontMetrics().horizontalAdvance('0');
  const int left = sizeOf(scene_, std::min(width() * 19 / 100, 40 * digit));
  const int right = sizeOf(display_, std::min(width() * 16 / 100, 34 * digit));
  const double shrink = std::min(1.0, kMostForPanels * width() / std::max(1, left + right));
  const auto widthOf = [shrink](const Panel& panel, int wanted) {
    return wanted == 0 ? 0 : std::max(panel.widget->minimumWidth(), qRound(shrink * wanted));
  };
  const int rules = across_->handleWidth() * ((left > 0 ? 1 : 0) + (right > 0 ? 1 : 0));
  const int sides = widthOf(scene_, left) + widthOf(display_, right) + rules;
  across_->setSizes({widthOf(scene_, left), across_->width() - sides, widthOf(display_, right)});
  const int below = std::min(sizeOf(plot_, height() * 22 / 100), qRound(kMostForPanels * height()));
  down_->setSizes({height() - below - down_->handleWidth(), below});
}

void Panels::restore() {
  QSettings settings;
  settings.beginGroup("layout");
  if (!window_->restoreGeometry(settings.value("geometry").toByteArray())) {
    window_->resize(kLargestAtFirst.boundedTo(window_->screen()->availableSize()));
  } else {
    keepOnScreen(*window_);
  }
  for (Panel* panel : {&scene_, &display_, &plot_}) {
    panel->shown->setChecked(settings.value(QString{panel->name} + "Shown", true).toBool());
    panel->size = std::clamp(settings.value(QString{panel->name} + "Size").toInt(), 0, QWIDGETSIZE_MAX);
  }
  arrange();
}

void Panels::store() const {
  QSettings settings;
  settings.beginGroup("layout");
  settings.setValue("geometry", window_->saveGeometry());
  for (const Panel* panel : {&scene_, &display_, &plot_}) {
    settings.setValue(QString{panel->name} + "Shown", panel->shown->isChecked());
    settings.setValue(QString{panel->name} + "Size", panel->size);
  }
}

void Panels::reset() {
  for (Panel* panel : {&scene_, &display_, &plot_}) {
    panel->shown->setChecked(true);
    panel->size = 0;
  }
  showGallery(false);
  arrange();
}

void Panels::resizeEvent(QResizeEvent* /*event*/) {
  arrange();
}

bool Panels::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (event->type() == QEvent::Close) {
    store();
  }
  return false;
}

}  // namespace fluxarium::gui
