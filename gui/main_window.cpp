#include "gui/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMimeData>

#include <utility>

#include "gui/command_bar.h"
#include "gui/display_panel.h"
#include "gui/editing/editing.h"
#include "gui/editing/placing_tool.h"
#include "gui/editing/scene_panel.h"
#include "gui/files/file_commands.h"
#include "gui/flight.h"
#include "gui/help_dialogs.h"
#include "gui/keyboard_reach.h"
#include "gui/launch_orders.h"
#include "gui/notices.h"
#include "gui/panels.h"
#include "gui/pictures/captures.h"
#include "gui/pictures/picture_commands.h"
#include "gui/plots/plot_commands.h"
#include "gui/plots/probe_plot.h"
#include "gui/repaint_gate.h"
#include "gui/run_commands.h"
#include "gui/start/gallery.h"
#include "gui/start/start_commands.h"
#include "gui/status_bar.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/timeline/timeline.h"
#include "gui/view_commands.h"
#include "gui/viewport.h"
#include "gui/window_notices.h"

namespace fluxarium::gui {
namespace {

QString droppedFile(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.size() == 1 ? urls.front().toLocalFile() : QString{};
}

}  // namespace

MainWindow::MainWindow(LaunchOptions options)
    : options_{std::move(options)},
      session_{options_.executor, options_.cpu},
      files_{session_, this},
      viewport_{new Viewport{session_.runner()}},
      notices_{new Notices{viewport_}},
      flight_{new Flight{session_, *viewport_}},
      placingTool_{new PlacingTool{session_, *viewport_}},
      captures_{std::make_unique<Captures>(session_, *viewport_)} {
  applyTheme(chosenTheme());
  setWindowIcon(icon("app"));
  setAcceptDrops(true);
  viewport_->setAccessibleName("View of the scene");
  Panels* panels = layOut();
  connectNotices(*this);
  connect(&session_, &Session::changed, this, &MainWindow::showScene);
  connect(&session_, &Session::changed, viewport_, &Viewport::hurry);
  new RepaintGate{*this, session_, *viewport_};
  connect(placingTool_, &PlacingTool::placed, parts_.scenePanel, &ScenePanel::select);
  connect(parts_.scenePanel, &ScenePanel::turnedTo, parts_.plot, &ProbePlot::showGroup);
  connect(viewport_, &Viewport::frameChanged, this, [this] {
    const std::shared_ptr<const Placing>& placing = viewport_->frame()->placing;
    parts_.scenePanel->follow(placing ? placing->followed : nullptr);
  });
  // A region of one domain means nothing in another. Reloading a file that was edited keeps the view.
  connect(viewport_, &Viewport::frameChanged, this, [this] {
    const Box domain = viewport_->frame()->domain;
    if (std::exchange(domain_, domain).value_or(domain) != domain) {
      viewport_->fit();
    }
  });
  connect(parts_.gallery, &Gallery::chosen, viewport_, &Viewport::fit);

  files_.openFirst(options_);
  viewport_->setFocus();
  panels->showGallery(options_.showGallery);
}

MainWindow::~MainWindow() {
  // The widgets use the session, and QWidget would destroy them after it.
  session_.blockSignals(true);
  captures_.reset();
  while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) {
    delete child;
  }
}

Panels* MainWindow::layOut() {
  parts_ = {.gallery = new Gallery,
            .scenePanel = new ScenePanel{session_},
            .displayPanel = new DisplayPanel{session_, *viewport_},
            .plot = new ProbePlot{session_}};
  auto* stage = new QWidget;
  auto* stack = new QVBoxLayout{stage};
  stack->setContentsMargins({});
  stack->setSpacing(0);
  stack->addWidget(viewport_, 1);
  auto* panels = new Panels{*this, stage};
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(panels, 1);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(new StatusBar{session_, *viewport_, *captures_, toQt(options_.backendNote)});
  commands_ = new CommandBar{*this};
  addViewCommands(*this);
  addRunCommands(*this);
  addStartCommands(*this);
  addFileCommands(*this);
  addEditing(*this);
  addPlotCommands(*this);
  addPictureCommands(*this);
  parts_.timeline = makeTimeline(*this);
  stack->addWidget(parts_.timeline);
  panels->addCommands();
  addFocusCommands(*this);
  addHelpCommands(*this);
  commands_->complete();
  column->insertWidget(0, commands_);
  return panels;
}

void MainWindow::showScene() {
  const QString title = toQt(session_.scene()->title);
  const QString file = fromPath(session_.file().filename());
  QStringList names{title, file};
  names.removeAll({});
  names.removeDuplicates();
  setWindowTitle(names.join(" – ") + "[*] – Fluxarium");
  setWindowModified(session_.isModified());
  parts_.gallery->setCurrentTitle(file.isEmpty() ? title : QString{});
}

void MainWindow::showEvent(QShowEvent* /*event*/) {
  if (!std::exchange(begun_, true)) {
    // Once the view has its size, which a recording may take.
    QTimer::singleShot(0, this, [this] { followLaunchOrders(*this); });
  }
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!files_.mayDiscard()) {
    event->ignore();
    return;
  }
  QApplication::setOverrideCursor(Qt::WaitCursor);
  // If a file could not be completed, the window stays to say so; closing it again will succeed.
  event->setAccepted(captures_->finishAll());
  QApplication::restoreOverrideCursor();
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape) {
    QWidget::keyPressEvent(event);
  } else if (session_.loader().isBusy()) {
    session_.loader().cancel();
  } else if (commands_->putDownTool()) {
    return;
  } else if (flight_->isActive()) {
    flight_->stop();
  } else {
    viewport_->stopInspecting();
    emit escaped();
  }
}

bool MainWindow::focusNextPrevChild(bool next) {
  return moveFocus(*this, next);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedFile(*event).isEmpty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  if (const QString file = droppedFile(*event); !file.isEmpty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question about unsaved edits does not hold up the program that the file came from.
    QTimer::singleShot(0, this, [this, file] { files_.open(file); });
  }
}

}  // namespace fluxarium::gui
