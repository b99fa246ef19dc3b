#include "gui/editing/select_tool.h"

#include <QActionGroup>
#include <QMouseEvent>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "gui/editing/handles.h"
#include "gui/editing/pointing.h"
#include "gui/editing/read_out.h"
#include "gui/text.h"
#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr double kGripReach = 7;   // logical pixels
constexpr double kLiftReach = 11;  // likewise
/// A drag on a piece that covers more of a flat view pans, unless the piece is selected.
constexpr double kLargestLooseShare = 0.25;
constexpr double kStride = 10;  // nudges

struct Arrow {
  int key;
  glm::dvec3 way;
};

constexpr std::array kArrows{Arrow{Qt::Key_Left, {-1, 0, 0}},  Arrow{Qt::Key_Right, {1, 0, 0}},
                             Arrow{Qt::Key_Up, {0, 1, 0}},     Arrow{Qt::Key_Down, {0, -1, 0}},
                             Arrow{Qt::Key_PageUp, {0, 0, 1}}, Arrow{Qt::Key_PageDown, {0, 0, -1}}};

std::optional<glm::dvec3> liftOf(const Piece& piece) {
  return piece.movesAlong.z ? std::optional{glm::dvec3{glm::dvec2{piece.bounds.center()}, piece.bounds.max.z}}
                            : std::nullopt;
}

double distanceOf(const std::optional<QPointF>& at, QPointF position) {
  return at ? QLineF{*at, position}.length() : std::numeric_limits<double>::infinity();
}

}  // namespace

SelectTool::SelectTool(Editor& editor, Viewport& view, const QActionGroup& tools)
    : QObject{&editor},
      editor_{&editor},
      view_{&view},
      tools_{&tools},
      handles_{new Handles{view}},
      draft_{new Draft{editor}} {
  handles_->setObjectName("handles");
  view.installEventFilter(this);
  connect(&editor, &Editor::changed, handles_, [this] { redraw(); });
  connect(&editor, &Editor::selectionChanged, handles_, [this] { redraw(); });
  connect(draft_, &Draft::changed, handles_, [this] { redraw(); });
  connect(&view, &Viewport::cameraChanged, this, [this] { hover(std::nullopt); });
}

bool SelectTool::isFree(Qt::KeyboardModifiers modifiers) const {
  return tools_->checkedAction() == nullptr && !view_->isClaimed(modifiers);
}

std::optional<SelectTool::Target> SelectTool::handleAt(QPointF position, const Piece& piece) const {
  if (const auto foot = liftOf(piece); foot && distanceOf(handles_->liftHead(*foot), position) < kLiftReach) {
    return Target{.path = piece.path, .part = Target::Part::Lift, .at = *foot, .axes = {false, false, true}};
  }
  // The middle of a piece must move it, however small it looks.
  double nearest = kGripReach;
  if (piece.movesAlong != glm::bvec3{false}) {
    nearest = std::min(nearest, 2 * distanceOf(view_->positionOf(piece.bounds.center()), position));
  }
  std::optional<Target> found;
  for (std::size_t index = 0; index < piece.grips.size(); ++index) {
    const Grip& grip = piece.grips[index];
    const double distance = distanceOf(view_->positionOf(grip.at), position);
    if (distance < nearest && canBeDragged(*view_, grip.movesAlong)) {
      nearest = distance;
      found = {.path = piece.path, .part = Target::Part::Grip, .grip = index, .at = grip.at, .axes = grip.movesAlong};
    }
  }
  return found;
}

std::optional<SelectTool::Target> SelectTool::targetAt(QPointF position) const {
  const Piece* selected = editor_->pieceOf(editor_->selected());
  if (auto handle = selected != nullptr ? handleAt(position, *selected) : std::nullopt) {
    return handle;
  }
  const std::optional<Hit> hit = pieceUnder(*view_, position, editor_->pieces());
  if (!hit) {
    return std::nullopt;
  }
  // In space most drags are meant to turn the view, whatever they start on.
  const Piece& piece = editor_->pieces()[hit->piece];
  if (!view_->showsSpace() && !piece.yields && shareOfView(*view_, piece.bounds) < kLargestLooseShare) {
    return Target{.path = piece.path, .at = hit->at, .axes = piece.movesAlong};
  }
  if (const auto own = selected != nullptr ? pieceUnder(*view_, position, {selected, 1}) : std::nullopt) {
    return Target{.path = selected->path, .at = own->at, .axes = selected->movesAlong};
  }
  return Target{.path = piece.path};
}

bool SelectTool::eventFilter(QObject* /*watched*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
      return view_->frame() != nullptr && press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
      return view_->frame() != nullptr && move(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease:
      return view_->frame() != nullptr && release(*static_cast<QMouseEvent*>(event));
    case QEvent::KeyPress:
      return view_->frame() != nullptr && pressKey(*static_cast<QKeyEvent*>(event));
    case QEvent::FocusOut:  // A dialog that opens under a drag gets the release.
      press_.reset();
      draft_->cancel();
      return false;
    case QEvent::Leave:
      hover(std::nullopt);
      return false;
    default:
      return false;
  }
}

bool SelectTool::press(const QMouseEvent& event) {
  if (press_ && press_->held && event.button() != Qt::LeftButton) {
    return true;
  }
  press_.reset();
  if (!isFree(event.modifiers())) {
    return false;
  }
  mouse_ = event.position();
  press_ = {.position = mouse_,
            .button = event.button(),
            .isSecond = event.type() == QEvent::MouseButtonDblClick,
            .from = mouse_};
  if (const auto target = targetAt(mouse_); event.button() == Qt::LeftButton && target && target->isHeld()) {
    press_->held = target;
  }
  return press_->held.has_value();
}

bool SelectTool::move(const QMouseEvent& event) {
  if (!press_) {
    hover(event.buttons() == Qt::NoButton && isFree(event.modifiers()) ? std::optional{event.position()}
                                                                       : std::nullopt);
    return false;
  }
  const bool hasStrayed = (event.position() - press_->position).manhattanLength() > Viewport::kClickSlack;
  if (hasStrayed && !std::exchange(press_->hasMoved, true) && press_->held) {
    editor_->select(SceneItem::at(press_->held->path));
    if (const Piece* piece = editor_->pieceOf(editor_->selected())) {
      const bool resizes = press_->held->part == Target::Part::Grip;
      draft_->begin((resizes ? "Reshape " : "Move ") + toQt(piece->name), piece->isLive);
    }
  }
  if (draft_->isOpen()) {
    drag(event.position(), event.modifiers().testFlag(Qt::ShiftModifier));
  }
  return press_->held.has_value();
}

void SelectTool::drag(QPointF position, bool isShifted) {
  Press& press = *press_;
  const Target& held = *press.held;
  const bool inSpace = view_->showsSpace();
  if (std::exchange(press.isShifted, isShifted) != isShifted && inSpace) {
    press.earlier = press.by;
    press.from = mouse_;
  }
  mouse_ = position;
  const glm::bvec3 axes = inSpace && isShifted && held.axes.z ? glm::bvec3{false, false, true} : held.axes;
  const auto from = pointUnder(*view_, press.from, held.at + press.earlier, axes);
  const auto to = pointUnder(*view_, position, held.at + press.earlier, axes);
  if (!from || !to) {
    return;
  }
  press.by = press.earlier + *to - *from;
  if (isShifted && !inSpace) {
    press.by[std::abs(press.by.x) < std::abs(press.by.y) ? 0 : 1] = 0;
  }
  draft_->update([held, by = press.by](const Scene& scene) {
    Alteration alteration = held.part == Target::Part::Grip ? pullGrip(scene, held.path, held.grip, held.at + by)
                                                            : movePiece(scene, held.path, by);
    alteration.path = held.path;
    return alteration;
  });
}

bool SelectTool::release(const QMouseEvent& event) {
  if (!press_ || event.button() != press_->button) {
    return press_ && press_->held;
  }
  const Press press = *std::exchange(press_, std::nullopt);
  if (press.hasMoved) {
    draft_->finish();
  } else {
    click(press);
  }
  if (press.button == Qt::LeftButton && !press.hasMoved) {
    hover(event.position());
  }
  return press.held.has_value();
}

void SelectTool::click(const Press& press) {
  if (press.button == Qt::MiddleButton || (press.held && press.held->part != Target::Part::Body)) {
    return;
  }
  const std::optional<Hit> hit = pieceUnder(*view_, press.position, editor_->pieces());
  editor_->select(hit ? std::optional{SceneItem::at(editor_->pieces()[hit->piece].path)} : std::nullopt);
  if (press.button == Qt::RightButton) {
    emit menuWanted(view_->mapToGlobal(press.position.toPoint()));
  } else if (press.held && press.isSecond) {  // The view has seen nothing of these clicks.
    view_->stopInspecting();
    view_->fit();
  } else if (press.held) {
    view_->inspect(press.position);
  }
}

bool SelectTool::pressKey(const QKeyEvent& event) {
  if (draft_->isOpen()) {
    if (event.key() == Qt::Key_Escape) {
      draft_->cancel();
    }
    return true;
  }
  const auto* arrow = std::ranges::find(kArrows, event.key(), &Arrow::key);
  if (arrow == kArrows.end() || view_->isClaimed({}) || editor_->pieceOf(editor_->selected()) == nullptr) {
    return false;
  }
  editor_->nudge(alongAxes(*view_, arrow->way) * (event.modifiers().testFlag(Qt::ShiftModifier) ? kStride : 1));
  return true;
}

void SelectTool::hover(const std::optional<QPointF>& position) {
  const std::optional<Target> before = std::exchange(hovered_, position ? targetAt(*position) : std::nullopt);
  std::optional<Qt::CursorShape> shape;
  if (hovered_ && hovered_->isHeld()) {
    constexpr std::array kShapes{Qt::SizeAllCursor, Qt::PointingHandCursor, Qt::SizeVerCursor};
    shape = kShapes.at(static_cast<std::size_t>(hovered_->part));
  }
  if (std::exchange(ownsPointer_, shape.has_value()) || shape) {
    view_->setPointer(shape);
  }
  const auto keyOf = [](const std::optional<Target>& target) {
    return target ? std::optional{std::tuple{target->path, target->part, target->grip}} : std::nullopt;
  };
  if (keyOf(before) != keyOf(hovered_)) {
    redraw();
  }
}

void SelectTool::redraw() {
  Handles::Figure figure;
  const Piece* selected = editor_->pieceOf(editor_->selected());
  const Trial& trial = draft_->trial();
  const bool isProposed = trial.piece && !draft_->isInForce();
  if (selected != nullptr) {
    const Piece& shown = isProposed ? *trial.piece : *selected;
    (isProposed ? figure.proposed : figure.selected) = shown.wires;
    figure.grips = shown.grips;
    figure.lift = liftOf(shown);
  }
  const std::optional<Target>& lit = press_ && press_->held ? press_->held : hovered_;
  const Piece* pointedAt = lit ? editor_->pieceOf(SceneItem::at(lit->path)) : nullptr;
  if (pointedAt != nullptr && pointedAt != selected) {
    figure.hovered = pointedAt->wires;
  } else if (pointedAt != nullptr) {
    figure.litGrip = lit->part == Target::Part::Grip ? std::optional{lit->grip} : std::nullopt;
    figure.isLiftLit = lit->part == Target::Part::Lift;
  }
  figure.labelAt = mouse_;
  figure.label = readOutOf(trial, view_->showsSpace(), false);
  figure.remark = trial.restarts ? "The run starts again on release" : "";
  figure.fault = trial.fault;
  handles_->setFigure(std::move(figure));
}

}  // namespace fluxarium::gui
