#pragma once

#include "compute/run/arrangeable.h"
#include "compute/run/scene.h"

// Edits that add, remove, rename and order the items of repeated sections.

namespace fluxarium {

/// Makes `edits`, as Edit describes them, in a copy of the scene's document. Throws InputError.
void applyEdits(const Scene& scene, const std::vector<Edit>& edits, Document& document);

/// Whether the scene has an item at `path`, of its document's or of the solver's own.
bool hasItem(const Scene& scene, std::string_view path);
/// "probe.load" for "probe.load.object".
std::string itemOf(std::string_view key);
/// Whether `key` lies in an item that `before` has and `after` lacks.
bool isOfLostItem(std::string_view key, const Document& before, const Document& after);
std::vector<Link> linksTo(const Scene& scene, std::string_view path);

}  // namespace fluxarium
