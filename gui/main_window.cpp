#include "gui/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

#include <utility>

#include "compute/run/simulation.h"
#include "gui/command_bar.h"
#include "gui/display_panel.h"
#include "gui/editing/editing.h"
#include "gui/editing/placing_tool.h"
#include "gui/editing/scene_panel.h"
#include "gui/files/file_commands.h"
#include "gui/flight.h"
#include "gui/notices.h"
#include "gui/pictures/captures.h"
#include "gui/pictures/picture_commands.h"
#include "gui/plots/plot_commands.h"
#include "gui/plots/probe_plot.h"
#include "gui/run_notes.h"
#include "gui/start/gallery.h"
#include "gui/status_bar.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/timeline/timeline.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

using Tone = Notices::Tone;
using Topic = Notices::Topic;

constexpr QSize kLargestAtFirst{1600, 1000};
constexpr std::size_t kMostWarningsShown = 4;
constexpr const char* kFlyingHint =
    "Flying: W A S D or arrows move · Q E down and up · Shift hurries · drag to look · Esc ends";

/// Only `wide` grows with the window.
QSplitter* makeSplitter(Qt::Orientation orientation, const QList<QWidget*>& parts, const QList<int>& sizes,
                        QWidget* wide) {
  auto* splitter = new QSplitter{orientation};
  splitter->setChildrenCollapsible(false);
  for (QWidget* part : parts) {
    splitter->addWidget(part);
  }
  splitter->setStretchFactor(splitter->indexOf(wide), 1);
  splitter->setSizes(sizes);
  return splitter;
}

QString droppedFile(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.size() == 1 ? urls.front().toLocalFile() : QString{};
}

std::optional<QSize> sizeOf(const LaunchOptions& options) {
  return options.size ? std::optional{QSize{options.size->width, options.size->height}} : std::nullopt;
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
  applyTheme(QSettings{}.value("theme").toString() == "light" ? Theme::Light : Theme::Dark);
  setWindowIcon(icon("app"));
  setAcceptDrops(true);
  resize(kLargestAtFirst.boundedTo(screen()->availableSize()));
  layOut();
  connectNotices();
  connect(&session_, &Session::changed, this, &MainWindow::showScene);
  connect(&session_, &Session::goalReached, this, &MainWindow::endLaunchCaptures);
  connect(parts_.gallery, &Gallery::chosen, &files_, &SceneFiles::open);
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
}

MainWindow::~MainWindow() {
  // The widgets use the session, and QWidget would destroy them after it.
  session_.blockSignals(true);
  captures_.reset();
  while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) {
    delete child;
  }
}

void MainWindow::layOut() {
  parts_ = {.gallery = new Gallery,
            .scenePanel = new ScenePanel{session_},
            .displayPanel = new DisplayPanel{session_, *viewport_},
            .plot = new ProbePlot{session_}};
  auto* stage = new QWidget;
  auto* stack = new QVBoxLayout{stage};
  stack->setContentsMargins({});
  stack->setSpacing(0);
  stack->addWidget(viewport_, 1);
  QSplitter* middle = makeSplitter(Qt::Vertical, {stage, parts_.plot}, {1, height() / 5}, stage);
  QSplitter* across = makeSplitter(Qt::Horizontal, {parts_.scenePanel, middle, parts_.displayPanel},
                                   {width() / 5, 1, width() / 6}, middle);
  auto* column = new QVBoxLayout{this};
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(parts_.gallery);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(across, 1);
  column->addWidget(makeRule(Qt::Horizontal));
  column->addWidget(new StatusBar{session_, *viewport_, *captures_, toQt(options_.backendNote)});
  parts_.gallery->setVisible(options_.showGallery);
  commands_ = new CommandBar{*this};
  addFileCommands(*this);
  addEditing(*this);
  addPlotCommands(*this);
  addPictureCommands(*this);
  stack->addWidget(makeTimeline(*this));
  commands_->complete();
  column->insertWidget(0, commands_);
}

void MainWindow::connectNotices() {
  const auto poster = [this](Topic topic, Tone tone) {
    return [this, topic, tone](const QString& text) { notices_->post(topic, tone, text); };
  };
  connect(&session_, &Session::refused, notices_, poster(Topic::SceneError, Tone::Error));
  connect(&session_, &Session::accepted, notices_, [this] { notices_->dismiss(Topic::SceneError); });
  connect(&session_, &Session::blewUp, notices_, [this](const QString& cause) {
    notices_->post(Topic::BlowUp, Tone::Error,
                   cause + "\nThe run is paused. Run or Reset starts it again from time zero.");
  });
  connect(&session_, &Session::started, notices_, [this] { notices_->dismiss(Topic::BlowUp); });
  connect(viewport_, &Viewport::failed, notices_, poster(Topic::Drawing, Tone::Error));
  connect(&files_, &SceneFiles::saved, notices_, poster(Topic::Output, Tone::News));
  connect(&files_, &SceneFiles::failed, notices_, poster(Topic::OutputError, Tone::Error));
  connect(captures_.get(), &Captures::succeeded, notices_, poster(Topic::Output, Tone::News));
  connect(captures_.get(), &Captures::noted, notices_, poster(Topic::Output, Tone::Warning));
  connect(captures_.get(), &Captures::failed, notices_, poster(Topic::OutputError, Tone::Error));
  connect(&session_, &Session::exported, notices_, poster(Topic::Output, Tone::News));
  connect(&session_, &Session::exportFailed, notices_, poster(Topic::OutputError, Tone::Error));
  connect(flight_, &Flight::activeChanged, notices_,
          [this](bool active) { notices_->post(Topic::Tool, Tone::Hint, active ? kFlyingHint : ""); });
  connect(placingTool_, &PlacingTool::hinted, notices_, poster(Topic::Tool, Tone::Hint));
  connect(placingTool_, &PlacingTool::missed, notices_, poster(Topic::Placing, Tone::Warning));
  connect(&session_.loader(), &SceneLoader::busy, notices_, [this](const QString& message) {
    notices_->post(Topic::Reading, Tone::Hint, message.isEmpty() ? message : message + " Esc cancels.");
  });
  connect(&session_, &Session::runningChanged, this, &MainWindow::showEnd);
  connect(&session_, &Session::started, this, &MainWindow::showEnd);
  new RunNotes{session_, *notices_};
  notices_->post(Topic::Backend, Tone::Warning, toQt(options_.backendWarning));
}

void MainWindow::showEnd() {
  const bool ended = session_.isAtEnd() && session_.scene()->model->endTime();
  notices_->post(Topic::End, Tone::News, ended ? "The schedule has ended. Run plays it again, with your changes." : "");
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
  showWarnings();
}

void MainWindow::showWarnings() {
  if (warnings_ == session_.scene()->warnings) {
    return;
  }
  warnings_ = session_.scene()->warnings;
  QStringList lines;
  for (std::size_t i = 0; i < std::min(warnings_.size(), kMostWarningsShown); ++i) {
    lines << toQt(warnings_[i]);
  }
  if (warnings_.size() > kMostWarningsShown) {
    lines << QStringLiteral("… and %1 more, which `fluxarium run` lists.").arg(warnings_.size() - kMostWarningsShown);
  }
  notices_->post(Topic::SceneWarnings, Tone::Warning, lines.join('\n'));
}

void MainWindow::showEvent(QShowEvent* /*event*/) {
  if (!std::exchange(begun_, true)) {
    // Once the view has its size, which a recording may take.
    QTimer::singleShot(0, this, &MainWindow::begin);
  }
}

void MainWindow::begin() {
  if (!options_.record.empty()) {
    captures_->record(
        {.path = options_.record, .size = sizeOf(options_), .fps = options_.fps, .interval = options_.recordEvery});
  }
  const bool captures = !options_.screenshot.empty() || !options_.record.empty();
  if (options_.goal) {
    session_.runTo(*options_.goal);
  } else if (captures && options_.scene->until) {
    session_.runTo({.until = *options_.scene->until});
  } else if (captures && options_.scene->model->hasOwnEnd()) {
    session_.runTo({});
  } else {
    if (!options_.screenshot.empty()) {
      notices_->post(Topic::OutputError, Tone::Error,
                     "No screenshot will be taken, because the run has no end: give --steps, --until or run.until.");
    }
    session_.run();
  }
}

void MainWindow::endLaunchCaptures() {
  if (!options_.record.empty()) {
    captures_->stopRecording();
  }
  if (!options_.screenshot.empty()) {
    captures_->screenshot(options_.screenshot, sizeOf(options_));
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
