#include "gui/editing/add_tool.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QMenu>
#include <QMimeData>
#include <QMouseEvent>
#include <QToolButton>

#include <algorithm>
#include <utility>

#include "gui/command_bar.h"
#include "gui/editing/handles.h"
#include "gui/editing/placing_tool.h"
#include "gui/editing/pointing.h"
#include "gui/editing/read_out.h"
#include "gui/main_window.h"
#include "gui/notices.h"
#include "gui/text.h"
#include "gui/theme.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

using Gesture = Addable::Gesture;

QString nameOfAdding(const Addable& addable) {
  return (addable.gesture == Gesture::Stroke ? "Draw " : "Add ") + toQt(addable.label).toLower();
}

std::optional<Sight> sightOf(const Viewport& view, QPointF position) {
  return view.showsSpace() ? std::optional{view.sightAt(position)} : std::nullopt;
}

Attempt attemptOf(const Addable& addable, Drawn drawn) {
  return [id = addable.id, drawn = std::move(drawn)](const Scene& scene) { return addPiece(scene, id, drawn); };
}

/// Empty unless it carries one mesh file.
QString meshIn(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  const QString file = urls.size() == 1 ? urls.front().toLocalFile() : QString{};
  const auto fits = [&](const std::string& extension) { return file.endsWith(toQt(extension), Qt::CaseInsensitive); };
  return std::ranges::any_of(meshExtensions(), fits) ? file : QString{};
}

}  // namespace

AddTool::AddTool(MainWindow& window, Editor& editor, QMenu& menu)
    : QObject{&editor},
      window_{&window},
      view_{&window.viewport()},
      editor_{&editor},
      handles_{new Handles{*view_}},
      draft_{new Draft{editor}},
      kinds_{new QMenu{&window}},
      adding_{new QAction{this}} {
  CommandBar& commands = window.commands();
  add_ = commands.add(&menu, {"add", "&Add", "add", Qt::Key_A, "Add to the scene"}, [this] { openMenu(); });
  add_->setShortcuts({add_->shortcut(), Qt::Key_Insert});
  add_->setMenu(kinds_);
  wall_ = commands.add(&menu, {"wall", "Draw &Walls", "pen", Qt::Key_W, "Draw walls freehand"}, [] {});
  commands.addTool(wall_);
  adding_->setCheckable(true);
  adding_->setActionGroup(wall_->actionGroup());  // A tool with no button of its own.
  kinds_->setObjectName("addables");
  kinds_->setToolTipsVisible(true);
  handles_->setObjectName("sketch");
  view_->installEventFilter(this);
  window.installEventFilter(this);

  connect(kinds_, &QMenu::aboutToShow, this, &AddTool::fillMenu);
  // One tool is put down only after the next has been checked.
  connect(wall_, &QAction::toggled, this, [this](bool on) {
    if (on || !adding_->isChecked()) {
      takeUp(on ? firstOf(Gesture::Stroke) : std::nullopt);
    }
  });
  connect(adding_, &QAction::toggled, this, [this](bool on) {
    if (!on && !wall_->isChecked()) {
      takeUp(std::nullopt);
    }
  });
  connect(draft_, &Draft::changed, handles_, [this] { redraw(); });
  connect(&window.session(), &Session::opening, this, &AddTool::putDown);
  connect(&editor, &Editor::changed, this, [this] { wall_->setVisible(firstOf(Gesture::Stroke).has_value()); });
}

std::optional<Addable> AddTool::firstOf(Gesture gesture) const {
  const std::vector<Addable> addables = addablesOf(*window_->session().scene());
  const auto found = std::ranges::find(addables, gesture, &Addable::gesture);
  return found == addables.end() ? std::nullopt : std::optional{*found};
}

void AddTool::fillMenu() {
  kinds_->clear();
  const Scene& scene = *window_->session().scene();
  for (const Addable& addable : addablesOf(scene)) {
    QAction* action = kinds_->addAction(icon(hasIcon(toQt(addable.icon)) ? toQt(addable.icon) : "object"),
                                        toQt(addable.label) + (addable.gesture == Gesture::File ? "…" : ""), this,
                                        [this, addable] { choose(addable); });
    action->setToolTip(toQt(addable.help) + (addable.isLive ? "" : " The run starts again."));
  }
  if (const PlacingTool& placing = window_->placingTool(); placing.action()->isVisible()) {
    for (QAction* kind : placing.kinds()->actions()) {
      kinds_->addAction(kind->icon(), kind->text(), kind, &QAction::trigger);
    }
  }
  if (kinds_->isEmpty()) {
    const std::string why = refusalToArrange(scene);
    kinds_->addAction(why.empty() ? "Nothing can be added to this scene" : toQt(why))->setEnabled(false);
  }
}

void AddTool::openMenu() {
  const auto* button = window_->findChild<QToolButton*>("addButton");
  const bool hasButton = button != nullptr && button->isVisible();
  kinds_->popup(hasButton ? button->mapToGlobal(button->rect().bottomLeft())
                          : view_->mapToGlobal(middleOf(*view_).toPoint()));
  kinds_->setActiveAction(kinds_->actions().constFirst());
}

void AddTool::choose(const Addable& addable) {
  if (addable.gesture == Gesture::File) {
    askForMesh(addable);
    return;
  }
  (addable.gesture == Gesture::Stroke ? wall_ : adding_)->setChecked(true);
  takeUp(addable);
}

void AddTool::takeUp(const std::optional<Addable>& addable) {
  dropDrawing();
  inHand_ = addable;
  view_->setPointer(addable ? std::optional{Qt::CrossCursor} : std::nullopt);
  QString hint;
  if (addable) {
    editor_->select(std::nullopt);
    view_->setFocus();
    hint = toQt(addable->label + ": " + addable->help) + " Enter adds one in the middle; Esc ends.";
  }
  window_->notices().post(Notices::Topic::Editing, Notices::Tone::Hint, hint);
}

void AddTool::putDown() {
  wall_->setChecked(false);
  adding_->setChecked(false);
}

void AddTool::askForMesh(const Addable& addable) {
  QStringList patterns;
  for (const std::string& extension : meshExtensions()) {
    patterns << "*" + toQt(extension) << "*" + toQt(extension).toUpper();
  }
  const QString file = QFileDialog::getOpenFileName(
      window_, "Add a Mesh", fromPath(window_->session().file().parent_path()), "Meshes (" + patterns.join(' ') + ")");
  if (!file.isEmpty() && view_->frame() != nullptr) {
    addAt(addable, middleOnPlane(*view_, addable.planeZ), toPath(file));
  }
}

void AddTool::addAt(const Addable& addable, glm::dvec3 point, const std::filesystem::path& file) {
  editor_->apply(nameOfAdding(addable), attemptOf(addable, {.points = {point}, .file = file}),
                 addable.isLive && file.empty());
}

bool AddTool::drop(QDropEvent& event) {
  const QString file = meshIn(event);
  if (file.isEmpty()) {
    return false;
  }
  event.setDropAction(Qt::CopyAction);
  event.accept();
  if (event.type() != QEvent::Drop) {
    return true;
  }
  const std::optional<Addable> addable = firstOf(Gesture::File);
  if (!addable) {
    window_->session().complain(file + " is a mesh, and this scene takes none.");
    return true;
  }
  const QPointF at = view_->mapFrom(window_, event.position());
  const auto point = view_->rect().contains(at.toPoint()) ? pointOnPlane(*view_, at, addable->planeZ) : std::nullopt;
  addAt(*addable, point.value_or(middleOnPlane(*view_, addable->planeZ)), toPath(file));
  return true;
}

bool AddTool::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (watched != view_) {
    const bool isDrop = type == QEvent::DragEnter || type == QEvent::Drop;
    return isDrop && view_->frame() != nullptr && drop(*static_cast<QDropEvent*>(event));
  }
  if (!inHand_ || view_->frame() == nullptr) {
    return false;
  }
  switch (type) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
      return press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
      return move(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease:
      return release(*static_cast<QMouseEvent*>(event));
    case QEvent::KeyPress:
      return pressKey(*static_cast<QKeyEvent*>(event));
    case QEvent::FocusOut:
    case QEvent::Leave:
      if (type == QEvent::FocusOut || !isPressed_) {
        isPressed_ = false;
        dropDrawing();
      }
      return false;
    default:
      return false;
  }
}

bool AddTool::press(const QMouseEvent& event) {
  if (event.button() != Qt::LeftButton || view_->isClaimed(event.modifiers())) {
    return isPressed_;
  }
  isPressed_ = true;
  mouse_ = lastTaken_ = event.position();
  if (const auto point = pointOnPlane(*view_, mouse_, inHand_->planeZ); point && isOnPicture(*view_, mouse_)) {
    draft_->begin(nameOfAdding(*inHand_), inHand_->isLive);
    points_ = {*point};
    sight_ = sightOf(*view_, mouse_);
  }
  return true;
}

bool AddTool::move(const QMouseEvent& event) {
  mouse_ = event.position();
  view_->setPointer(Qt::CrossCursor);
  const std::optional<glm::dvec3> point = pointOnPlane(*view_, mouse_, inHand_->planeZ);
  if (!isPressed_) {
    // An outline of what a click would add.
    if (!point || inHand_->gesture == Gesture::Stroke || view_->isClaimed(event.modifiers())) {
      draft_->cancel();
      return false;
    }
    if (!draft_->isOpen()) {
      draft_->begin({}, false);
    }
    draft_->update(attemptOf(*inHand_, {.points = {*point}, .sight = sightOf(*view_, mouse_)}));
    return false;
  }
  if (point && !points_.empty() && (mouse_ - lastTaken_).manhattanLength() > Viewport::kClickSlack) {
    if (inHand_->gesture == Gesture::Stroke) {
      lastTaken_ = mouse_;
    } else {
      points_.resize(inHand_->gesture == Gesture::Click ? 0 : 1);
    }
    points_.push_back(*point);
    sight_ = points_.size() == 1 ? sightOf(*view_, mouse_) : sight_;
    draft_->update(attemptOf(*inHand_, {.points = points_, .sight = sight_}));
  }
  return true;
}

bool AddTool::release(const QMouseEvent& event) {
  if (event.button() != Qt::LeftButton || !isPressed_) {
    return isPressed_;
  }
  isPressed_ = false;
  if (points_.empty()) {
    return true;
  }
  draft_->update(attemptOf(*inHand_, {.points = std::exchange(points_, {}), .sight = sight_}));
  const ScenePtr before = draft_->start();
  draft_->finish();
  if (inHand_->gesture == Gesture::Stroke) {
    editor_->select(std::nullopt);  // Its grips would be in the way of the next stroke.
  } else if (window_->session().scene() != before || window_->session().loader().isBusy()) {
    putDown();
  }
  return true;
}

bool AddTool::pressKey(const QKeyEvent& event) {
  if (event.key() == Qt::Key_Escape && !points_.empty()) {
    dropDrawing();
    return true;
  }
  if ((event.key() != Qt::Key_Return && event.key() != Qt::Key_Enter) || isPressed_) {
    return false;
  }
  const Addable addable = *inHand_;
  putDown();
  addAt(addable, middleOnPlane(*view_, addable.planeZ));
  return true;
}

void AddTool::dropDrawing() {
  points_.clear();
  draft_->cancel();
}

void AddTool::redraw() {
  const Trial& trial = draft_->trial();
  Handles::Figure figure{.labelAt = mouse_, .fault = trial.fault};
  if (trial.piece && inHand_ && inHand_->gesture != Gesture::Stroke) {
    figure.label = readOutOf(trial, view_->showsSpace(), true);
  }
  if (trial.piece && !draft_->isInForce()) {
    figure.proposed = trial.piece->wires;
  }
  figure.remark = trial.restarts ? "The run will start again" : "";
  handles_->setFigure(std::move(figure));
}

}  // namespace fluxarium::gui
