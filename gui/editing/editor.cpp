#include "gui/editing/editor.h"

#include <QWidget>

#include <algorithm>
#include <utility>

#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

/// Null if the scene lacks the item.
const Parameter* firstParameterOf(const SceneItem& item, const Scene& scene) {
  const auto found = std::ranges::find_if(
      scene.parameters, [&](const Parameter& each) { return each.item == item.name && each.section == item.section; });
  return found == scene.parameters.end() ? nullptr : &*found;
}

ScenePtr altered(const ScenePtr& scene, const Alteration& alteration) {
  return alteration.edits.empty() ? scene : scene->with(alteration.edits);
}

}  // namespace

Editor::Editor(Session& session, QWidget& owner)
    : QObject{&owner}, session_{&session}, history_{new EditHistory{session, owner}} {
  connect(&session, &Session::changed, this, &Editor::follow);
  connect(&session, &Session::opening, this, [this] { select(std::nullopt); });
}

void Editor::follow() {
  if (std::exchange(scene_, session_->scene()) != session_->scene()) {
    pieces_ = piecesOf(*scene_);
  }
  if (selected_ && !selected_->name.empty() && firstParameterOf(*selected_, *scene_) == nullptr) {
    select(std::nullopt);
  }
  emit changed();
}

const Piece* Editor::pieceOf(const std::optional<SceneItem>& item) const {
  const auto found = item ? std::ranges::find(pieces_, item->path(), &Piece::path) : pieces_.end();
  return found == pieces_.end() ? nullptr : &*found;
}

bool Editor::isLoose(const std::optional<SceneItem>& item) const {
  const Parameter* parameter = item && !item->name.empty() ? firstParameterOf(*item, *scene_) : nullptr;
  return parameter != nullptr && !parameter->isImplied;
}

bool Editor::isLive(const SceneItem& item) const {
  const Piece* piece = pieceOf(item);
  return piece != nullptr && piece->isLive;
}

void Editor::select(const std::optional<SceneItem>& item) {
  if (std::exchange(selected_, item) != item) {
    emit selectionChanged();
  }
}

void Editor::apply(const QString& name, const Attempt& attempt, bool isLive) {
  if (session_->loader().isBusy()) {
    session_->complain("A scene is still being read. Wait for it, or press Esc to give it up.");
    return;
  }
  if (isLive) {
    try {
      const Alteration alteration = attempt(*scene_);
      take(name, alteration, altered(scene_, alteration));
    } catch (const std::exception& error) {
      session_->complain(toQt(error.what()));
    }
    return;
  }
  const auto alteration = std::make_shared<Alteration>();
  session_->loader().start(
      "Preparing the scene…",
      [before = scene_, attempt, alteration] {
        *alteration = attempt(*before);
        return SceneLoader::Result{.asRead = before, .toRun = altered(before, *alteration)};
      },
      [this, name, alteration](const SceneLoader::Result& result) {
        // A slider may have moved meanwhile.
        take(name, *alteration, result.asRead == scene_ ? result.toRun : altered(scene_, *alteration));
      });
}

void Editor::take(const QString& name, const Alteration& alteration, const ScenePtr& version) {
  history_->commit(name, version);
  if (!alteration.path.empty()) {
    select(SceneItem::at(alteration.path));
  }
  emit noted(toQt(alteration.note));
}

void Editor::duplicate(const SceneItem& item) {
  apply(
      "Duplicate " + toQt(item.name), [path = item.path()](const Scene& scene) { return duplicatePiece(scene, path); },
      isLive(item));
}

void Editor::remove(const SceneItem& item) {
  apply(
      "Delete " + toQt(item.name), [path = item.path()](const Scene& scene) { return removePiece(scene, path); },
      isLive(item));
}

void Editor::rename(const SceneItem& item, const QString& name) {
  const auto attempt = [path = item.path(), to = name.toStdString()](const Scene& scene) {
    return renamePiece(scene, path, to);
  };
  apply("Rename " + toQt(item.name), attempt, isLive(item));
}

void Editor::nudge(glm::dvec3 steps) {
  const Piece* piece = pieceOf(selected_);
  if (piece == nullptr) {
    return;
  }
  const auto attempt = [path = piece->path, by = steps * glm::dvec3{piece->movesAlong}](const Scene& scene) {
    return movePiece(scene, path, by * nudgeOf(scene));
  };
  apply("Move " + toQt(piece->name), attempt, piece->isLive);
}

}  // namespace fluxarium::gui
