#pragma once

#include "compute/run/scene.h"

namespace fluxarium {

/// Whether the key leaves the steps and samples of `scene` alone: the title, the description, run.speed, and what lies
/// under view, picture and viewpoint. So does run.until, but for a schedule, in which a step ends there.
bool onlyAffectsDisplay(const Scene& scene, std::string_view key);

/// The keys that are set, changed or erased on the way from one document to the other, and the names of the lists
/// whose items have changed places. Defaults that follow from them are left out.
std::vector<std::string> changedKeys(const Document& before, const Document& after);

/// Whether live edits can lead from one to the other. Unlike needsRestart, it allows for an item that was removed and
/// came back as another of the same name.
bool areOfOneRun(const Scene& one, const Scene& other);
/// Throws InputError unless they are.
void requireSameRun(const Scene& running, const Scene& logged);

/// `document`, with `keys` as `source` has them, or lacks them.
Document withKeysOf(Document document, const Document& source, const std::vector<std::string>& keys);

}  // namespace fluxarium
