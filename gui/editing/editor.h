#pragma once

#include <QObject>

#include <functional>
#include <optional>

#include "compute/run/arranging.h"
#include "gui/editing/edit_history.h"
#include "gui/editing/scene_item.h"

namespace fluxarium::gui {

/// Works out an edit by hand for a scene, on any thread. Throws InputError.
using Attempt = std::function<Alteration(const Scene&)>;

/// The pieces of the scene in force, the item that is selected, and what can be done to it. The tree and the view
/// share it.
class Editor : public QObject {
  Q_OBJECT

public:
  Editor(Session& session, QWidget& owner);

  Session& session() const { return *session_; }
  EditHistory& history() const { return *history_; }
  const std::vector<Piece>& pieces() const { return pieces_; }
  /// Null if the item has no place in the picture.
  const Piece* pieceOf(const std::optional<SceneItem>& item) const;
  /// Whether `item` can be renamed and removed.
  bool isLoose(const std::optional<SceneItem>& item) const;

  const std::optional<SceneItem>& selected() const { return selected_; }
  void select(const std::optional<SceneItem>& item);

  /// Makes one entry of the history, and selects what results. Unless it `isLive` it is read on another thread. If it
  /// is faulty, the session says why and nothing changes.
  void apply(const QString& name, const Attempt& attempt, bool isLive);
  void duplicate(const SceneItem& item);
  void remove(const SceneItem& item);
  void rename(const SceneItem& item, const QString& name);
  /// Moves the selected piece by so many of the scene's small steps.
  void nudge(glm::dvec3 steps);

signals:
  /// The scene is another version, or a control that proposed an edit must go back.
  void changed();
  void selectionChanged();
  /// What else an edit did; empty if nothing.
  void noted(const QString& text);

private:
  void follow();
  void take(const QString& name, const Alteration& alteration, const ScenePtr& version);
  bool isLive(const SceneItem& item) const;

  Session* session_;
  EditHistory* history_;
  ScenePtr scene_;
  std::vector<Piece> pieces_;
  std::optional<SceneItem> selected_;
};

}  // namespace fluxarium::gui
