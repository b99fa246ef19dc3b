#include "compute/run/arranging.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compute/run/arranging_kit.h"
#include "compute/run/item_edits.h"
#include "compute/run/simulation.h"
#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

Arrangement arrangementOf(const Scene& scene) {
  const auto* model = dynamic_cast<const Arrangeable*>(scene.model.get());
  return model != nullptr ? model->arrangement(scene) : Arrangement{.refusal = "This scene has nothing to arrange."};
}

std::string_view nameOf(std::string_view path) {
  return relativePath(path, firstPartOf(path));
}

std::optional<Movable> movableAt(const Scene& scene, std::string_view path) {
  if (!hasItem(scene, path)) {
    throw InputError(fmt::format("The scene has no {} named \"{}\".", firstPartOf(path), nameOf(path)));
  }
  for (Movable& movable : arrangementOf(scene).movables) {
    if (movable.piece.path == path) {
      return std::move(movable);
    }
  }
  return std::nullopt;
}

void requireOwn(const std::optional<Movable>& movable, std::string_view done) {
  if (movable && movable->piece.isImplied) {
    throw InputError(
        fmt::format("{} comes from the scene's input, and cannot be {} here.", nameOf(movable->piece.path), done));
  }
}

void requireFinite(glm::dvec3 point) {
  if (!std::isfinite(point.x + point.y + point.z)) {
    throw InputError("The pointer is off the scene.");
  }
}

/// Whether `written` reads as `checked` does.
bool isSame(const Value& written, const Value& checked, std::string_view unit) {
  if (const auto* list = std::get_if<Value::List>(&written.data)) {
    return std::ranges::equal(*list, checked.list(),
                              [&](const Value& a, const Value& b) { return isSame(a, b, unit); });
  }
  const auto* text = std::get_if<std::string>(&written.data);
  const double number = text != nullptr ? parseQuantity(*text, unit) : written.number();
  return std::abs(number - checked.number()) <= 1e-12 * std::abs(number);
}

/// Without the keys that stay as they are, which keep the way that they were written.
Alteration alterationOf(const Scene& scene, std::string_view path, Keys keys) {
  std::vector<Edit> edits = editsOf(path, std::move(keys));
  std::erase_if(edits, [&](const Edit& edit) {
    const Parameter* old = scene.find(edit.key);
    return old != nullptr && isSame(*edit.value, old->value, old->unit);
  });
  return {.edits = std::move(edits), .path = std::string{path}};
}

}  // namespace

std::string refusalToArrange(const Scene& scene) {
  return arrangementOf(scene).refusal;
}

std::vector<Addable> addablesOf(const Scene& scene) {
  std::vector<Addable> addables;
  for (Recipe& recipe : arrangementOf(scene).recipes) {
    addables.push_back(std::move(recipe.addable));
  }
  return addables;
}

std::vector<Piece> piecesOf(const Scene& scene) {
  std::vector<Piece> pieces;
  for (Movable& movable : arrangementOf(scene).movables) {
    movable.piece.name = nameOf(movable.piece.path);
    pieces.push_back(std::move(movable.piece));
  }
  return pieces;
}

double nudgeOf(const Scene& scene) {
  return arrangementOf(scene).nudge;
}

std::vector<std::string> meshExtensions() {
  return {".stl", ".obj", ".ply"};
}

Alteration addPiece(const Scene& scene, std::string_view addableId, const Drawn& drawn) {
  const Arrangement arrangement = arrangementOf(scene);
  const auto recipe =
      std::ranges::find_if(arrangement.recipes, [&](const Recipe& each) { return each.addable.id == addableId; });
  if (recipe == arrangement.recipes.end()) {
    throw InputError(arrangement.refusal.empty() ? "This scene can take no such thing." : arrangement.refusal);
  }
  if (drawn.points.empty() && recipe->addable.gesture != Addable::Gesture::File) {
    throw InputError(recipe->addable.help);
  }
  std::ranges::for_each(drawn.points, requireFinite);
  return recipe->make(drawn);
}

Alteration movePiece(const Scene& scene, std::string_view path, glm::dvec3 by) {
  requireFinite(by);
  const std::optional<Movable> movable = movableAt(scene, path);
  requireOwn(movable, "moved");
  if (!movable || !movable->move) {
    throw InputError(fmt::format("{} has no place of its own.", nameOf(path)));
  }
  return alterationOf(scene, path, movable->move(by));
}

Alteration pullGrip(const Scene& scene, std::string_view path, std::size_t grip, glm::dvec3 to) {
  requireFinite(to);
  const std::optional<Movable> movable = movableAt(scene, path);
  if (!movable || grip >= movable->pulls.size()) {
    throw InputError(fmt::format("{} cannot be resized there.", nameOf(path)));
  }
  return alterationOf(scene, path, to == movable->piece.grips[grip].at ? Keys{} : movable->pulls[grip](to));
}

Alteration duplicatePiece(const Scene& scene, std::string_view path) {
  const std::optional<Movable> movable = movableAt(scene, path);
  requireOwn(movable, "copied");
  Keys keys;
  for (const auto* entry : entriesBelow(scene.document.entries(), path)) {
    if (const std::string_view key = relativePath(entry->first, path);
        entry->second.form == Entry::Form::Leaf && key != "name") {
      keys.push_back({std::string{key}, entry->second.value});
    }
  }
  if (movable && movable->move) {
    keys = std::move(keys) + movable->move(movable->aside);
  }
  const std::string_view section = firstPartOf(path);
  const std::string_view name = nameOf(path);
  Alteration copy{.path = freePath(scene, section, name.substr(0, name.find_last_not_of("0123456789") + 1))};
  copy.edits = editsOf(copy.path, std::move(keys));
  if (movable && movable->keepsCopyNext) {
    const std::vector<std::string> names = itemNames(scene.document.entries(), section);
    if (const auto next = std::ranges::find(names, name) + 1; next != names.end()) {
      placeBefore(scene, joinPath(section, *next), copy);
    }
  }
  return copy;
}

Alteration removePiece(const Scene& scene, std::string_view path) {
  requireOwn(movableAt(scene, path), "removed");
  Alteration removal{.edits = {{std::string{path}, std::nullopt}}};
  std::vector<std::string> others;
  for (const Link& link : linksTo(scene, path)) {
    others.push_back(fmt::format("the {} \"{}\"", firstPartOf(link.key), nameOf(itemOf(link.key))));
  }
  if (!others.empty()) {
    removal.note = fmt::format("With {} went {}.", nameOf(path), listed(others, "and"));
  }
  return removal;
}

Alteration renamePiece(const Scene& scene, std::string_view path, std::string_view name) {
  requireOwn(movableAt(scene, path), "renamed");
  const std::string wanted = plainText(name);
  Alteration renaming{.path = joinPath(firstPartOf(path), wanted)};
  if (renaming.path != path) {
    renaming.edits = {{joinPath(path, "name"), Value{wanted}}};
    Document trial = scene.document;
    applyEdits(scene, renaming.edits, trial);
  }
  return renaming;
}

}  // namespace fluxarium
