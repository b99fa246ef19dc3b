#pragma once

#include <QObject>

#include <cstdint>
#include <optional>
#include <vector>

#include "compute/run/scene.h"

namespace fluxarium::gui {

class Session;

/// Undo and redo, as the versions that the scene has been through. All that one press of a button or a key does to one
/// thing is one entry. When a rewind brings back an earlier version, the edits since then count as undone.
class EditHistory : public QObject {
  Q_OBJECT

public:
  /// Text fields in the window of `owner` pass on the keys for undo and redo when they have no use for them.
  EditHistory(Session& session, QWidget& owner);

  /// Goes over to `version`, under a name such as "Move wall". What Session::edit does is named by what it changes.
  void commit(const QString& name, const ScenePtr& version);
  /// Takes back what the drag under way has done, and leaves no entry.
  void abandon();
  void undo();
  void redo();
  /// Empty if there is nothing to undo or redo.
  QString undoName() const;
  QString redoName() const;

signals:
  void changed();

protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  struct Entry {
    QString name;
    ScenePtr before;
    ScenePtr after;
    std::vector<std::weak_ptr<const Scene>> passed;  ///< On the way there. A rewind may stop at any.
    std::uint64_t gesture = 0;
  };

  struct Stack {
    std::vector<Entry> entries;
    std::size_t done = 0;
    ScenePtr known;  ///< The last version in force that has a place here.
  };

  bool isAdrift() const;
  /// How many entries are done in `scene`, if it is one of their versions.
  std::optional<std::size_t> placeOf(const ScenePtr& scene) const;
  void follow();
  void record(const QString& name, const ScenePtr& before, const ScenePtr& after);
  void push(Entry entry);
  void dropLast();
  void forgetRefused();
  void goTo(const ScenePtr& version, std::size_t done);

  Session* session_;
  const QWidget* owner_;
  Stack stack_;
  Stack beforeChange_;            ///< Its `done` and `known` alone, before the scene last changed.
  Stack former_;                  ///< Of the scene before, until the runner has accepted the new one.
  std::vector<Entry> displaced_;  ///< What could be redone before the last entry, in case that comes to nothing.
  ScenePtr seen_;
  std::uint64_t gesture_ = 1;
  bool fellBack_ = false;  ///< In this poll of the session.
};

}  // namespace fluxarium::gui
