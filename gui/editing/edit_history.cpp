#include "gui/editing/edit_history.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <set>
#include <utility>

#include "gui/editing/scene_item.h"
#include "gui/session.h"
#include "gui/text.h"

namespace fluxarium::gui {
namespace {

constexpr std::size_t kMostEntries = 500;
constexpr const char* kStrayName = "Reload";

bool agree(const Parameter& a, const Parameter& b) {
  return a.value == b.value && a.isOverridden == b.isOverridden && a.key == b.key;
}

bool areAlike(const Scene& a, const Scene& b) {
  return std::ranges::equal(a.parameters, b.parameters, agree);
}

/// A rewind leaves the way that the run is shown as it is.
bool runAlike(const Scene& a, const Scene& b) {
  const auto skip = [](auto from, const Scene& scene) {
    return std::find_if_not(from, scene.parameters.end(), isOfThePicture);
  };
  auto one = skip(a.parameters.begin(), a);
  auto other = skip(b.parameters.begin(), b);
  while (one != a.parameters.end() && other != b.parameters.end() && agree(*one, *other)) {
    one = skip(one + 1, a);
    other = skip(other + 1, b);
  }
  return one == a.parameters.end() && other == b.parameters.end();
}

/// The name of an item that `scene` has and `other` lacks.
QString itemOnlyIn(const Scene& scene, const Scene& other) {
  std::set<std::pair<std::string_view, std::string_view>> items;
  for (const Parameter& parameter : other.parameters) {
    items.emplace(parameter.section, parameter.item);
  }
  for (const Parameter& parameter : scene.parameters) {
    if (!parameter.item.empty() && !items.contains({parameter.section, parameter.item})) {
      return toQt(parameter.item);
    }
  }
  return {};
}

QString nameOfChange(const Scene& before, const Scene& after) {
  if (const QString item = itemOnlyIn(after, before); !item.isEmpty()) {
    return "Add " + item;
  }
  if (const QString item = itemOnlyIn(before, after); !item.isEmpty()) {
    return "Delete " + item;
  }
  std::vector<const Parameter*> changed = changedParameters(before, after);
  // Defaults that are worked out from the edited key change with it.
  std::ranges::stable_partition(changed, [&](const Parameter* each) {
    const Value* old = before.document.find(each->key);
    const Value* now = after.document.find(each->key);
    return old != nullptr && now != nullptr ? *old != *now : old != now;
  });
  if (changed.empty()) {
    return "Edit";
  }
  const Parameter& first = *changed.front();
  QString label = toQt(first.declaration->label.empty() ? first.declaration->key : first.declaration->label);
  if (label.size() > 1 && label[1].isLower()) {
    label[0] = label[0].toLower();
  }
  const bool released = !first.follows.empty() && !first.isOverridden;
  return (released ? "Release " : "Change ") + label + (first.item.empty() ? "" : " of " + toQt(first.item));
}

}  // namespace

EditHistory::EditHistory(Session& session, QWidget& owner) : QObject{&owner}, session_{&session}, owner_{&owner} {
  QCoreApplication::instance()->installEventFilter(this);
  connect(&session, &Session::changed, this, &EditHistory::follow);
  connect(&session, &Session::edited, this, [this](const ScenePtr& before, const ScenePtr& after) {
    record(nameOfChange(*before, *after), before, after);
  });
  connect(&session, &Session::refused, this, &EditHistory::forgetRefused);
  connect(&session, &Session::polled, this, [this] { fellBack_ = false; });
  connect(&session, &Session::opening, this, [this] {
    former_ = std::exchange(stack_, {});
    displaced_.clear();
    seen_.reset();
  });
  connect(&session, &Session::opened, this, [this] { former_ = {}; });
  connect(&session, &Session::polled, this, [this, busy = false]() mutable {
    if (const bool now = session_->loader().isBusy(); std::exchange(busy, now) != now) {
      emit changed();
    }
  });
}

void EditHistory::commit(const QString& name, const ScenePtr& version) {
  const ScenePtr before = session_->scene();
  if (version != before) {
    session_->replace(version);
    record(name, before, version);
  }
}

bool EditHistory::isAdrift() const {
  return stack_.known != session_->scene();
}

QString EditHistory::undoName() const {
  // The edit that is being read was made on the version in force, and would put it back.
  if (session_->loader().isBusy()) {
    return {};
  }
  if (isAdrift()) {
    return kStrayName;
  }
  return stack_.done > 0 ? stack_.entries[stack_.done - 1].name : QString{};
}

QString EditHistory::redoName() const {
  const bool possible = !session_->loader().isBusy() && !isAdrift() && stack_.done < stack_.entries.size();
  return possible ? stack_.entries[stack_.done].name : QString{};
}

void EditHistory::undo() {
  if (undoName().isEmpty()) {
    return;
  }
  if (isAdrift()) {
    push({.name = kStrayName, .before = stack_.known, .after = session_->scene()});
  }
  goTo(stack_.entries[stack_.done - 1].before, stack_.done - 1);
}

void EditHistory::redo() {
  if (!redoName().isEmpty()) {
    goTo(stack_.entries[stack_.done].after, stack_.done + 1);
  }
}

void EditHistory::abandon() {
  if (stack_.done > 0 && stack_.done == stack_.entries.size() && stack_.entries.back().gesture == gesture_) {
    const ScenePtr before = stack_.entries.back().before;
    dropLast();
    goTo(before, stack_.done);
  }
}

void EditHistory::goTo(const ScenePtr& version, std::size_t done) {
  ++gesture_;
  stack_.done = done;
  stack_.known = version;
  seen_ = version;
  session_->replace(version);
  emit changed();
}

std::optional<std::size_t> EditHistory::placeOf(const ScenePtr& scene) const {
  const std::vector<Entry>& entries = stack_.entries;
  const auto search = [&](const auto& matches) -> std::optional<std::size_t> {
    if (matches(stack_.known)) {
      return stack_.done;
    }
    for (std::size_t done = entries.size(); done > 0; --done) {
      const Entry& entry = entries[done - 1];
      if (matches(entry.after) ||
          std::ranges::any_of(entry.passed, [&](const auto& each) { return each.lock() == scene; })) {
        return done;
      }
      if (matches(entry.before)) {
        return done - 1;
      }
    }
    return std::nullopt;
  };
  const std::optional<std::size_t> same = search([&](const ScenePtr& each) { return each == scene; });
  return same ? same : search([&](const ScenePtr& each) { return runAlike(*each, *scene); });
}

void EditHistory::follow() {
  const ScenePtr scene = session_->scene();
  if (std::exchange(seen_, scene) == scene) {
    return;
  }
  if (scene == former_.known) {
    stack_ = std::exchange(former_, {});
  } else if (!stack_.known) {
    stack_.known = scene;
  } else {
    beforeChange_ = {.done = stack_.done, .known = stack_.known};
    if (const std::optional<std::size_t> place = placeOf(scene)) {
      fellBack_ = *place <= stack_.done;
      stack_.done = *place;
      stack_.known = scene;
    }
  }
  emit changed();
}

void EditHistory::record(const QString& name, const ScenePtr& before, const ScenePtr& after) {
  // follow() has seen `after` already, and could not know it for an edit.
  fellBack_ = false;
  stack_.done = beforeChange_.done;
  if (beforeChange_.known && beforeChange_.known != before) {
    push({.name = kStrayName, .before = beforeChange_.known, .after = before});
  }
  stack_.known = after;
  Entry* last = stack_.done > 0 ? &stack_.entries[stack_.done - 1] : nullptr;
  if (last != nullptr && last->gesture == gesture_ && last->name == name && stack_.done == stack_.entries.size()) {
    std::erase_if(last->passed, [](const auto& each) { return each.expired(); });
    last->passed.emplace_back(std::exchange(last->after, after));
  } else {
    if (last != nullptr) {
      last->after = before;  // They differ if a rewind has stopped in the middle of a drag.
    }
    push({.name = name, .before = before, .after = after, .gesture = gesture_});
  }
  if (areAlike(*stack_.entries.back().before, *after)) {
    dropLast();
  }
  emit changed();
}

void EditHistory::push(Entry entry) {
  std::vector<Entry>& entries = stack_.entries;
  displaced_.assign(entries.begin() + static_cast<std::ptrdiff_t>(stack_.done), entries.end());
  entries.resize(stack_.done);
  if (entries.size() == kMostEntries) {
    entries.erase(entries.begin());
  }
  entries.push_back(std::move(entry));
  stack_.done = entries.size();
}

void EditHistory::dropLast() {
  stack_.entries.pop_back();
  stack_.done = stack_.entries.size();
  stack_.entries.insert(stack_.entries.end(), displaced_.begin(), displaced_.end());
  displaced_.clear();
}

void EditHistory::forgetRefused() {
  if (!std::exchange(fellBack_, false)) {
    return;
  }
  // The runner has turned down edits that had been recorded, and the session has gone back to what is running.
  if (stack_.done < stack_.entries.size()) {
    stack_.entries.resize(stack_.done + 1);
    dropLast();
  }
  if (stack_.done > 0) {
    stack_.entries[stack_.done - 1].after = stack_.known;
  }
  emit changed();
}

bool EditHistory::eventFilter(QObject* watched, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick) {
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    gesture_ += mouse.buttons() == mouse.button() ? 1 : 0;
  } else if (type == QEvent::Drop) {
    ++gesture_;
  } else if (type == QEvent::KeyPress || type == QEvent::ShortcutOverride) {
    const auto& key = *static_cast<QKeyEvent*>(event);
    gesture_ += !key.isAutoRepeat() && QGuiApplication::mouseButtons() == Qt::NoButton ? 1 : 0;
    // A field keeps these keys only while it has typing of its own to undo or redo.
    const auto* field = type == QEvent::ShortcutOverride ? qobject_cast<QLineEdit*>(watched) : nullptr;
    if (field != nullptr && field->window() == owner_->window() &&
        ((key.matches(QKeySequence::Undo) && !field->isUndoAvailable()) ||
         (key.matches(QKeySequence::Redo) && !field->isRedoAvailable()))) {
      event->ignore();
      return true;
    }
  }
  return false;
}

}  // namespace fluxarium::gui
