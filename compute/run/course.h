#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/run/scene.h"
#include "compute/run/state.h"
#include "compute/run/touch.h"

namespace fluxarium {

/// A point of a run, between two steps.
struct Instant {
  std::int64_t step = 0;  ///< Steps done.
  double time = 0;

  bool operator==(const Instant&) const = default;
};

/// A live edit of the scene, or a move of the pointer.
struct Change {
  Instant at;
  std::optional<Document> document;  ///< The whole scene from then on. Empty for the pointer.
  std::vector<std::string> keys;     ///< Those that the edit set or erased.
  std::optional<Touch> touch;        ///< For the pointer: empty if it was let go.
  bool continues = false;            ///< Whether it belongs to the same drag as the edit before it.
};

/// All that a person has put into a run. Following it gives the same bits again. Of the keys that only affect display
/// (see scene_changes.h), each change speaks only for those that it lists.
struct Course {
  ScenePtr start;
  std::vector<Change> changes;  ///< In order.
  Instant end;                  ///< As far as the run has got.
};

/// A run, set down so that it can be taken up again.
struct Checkpoint {
  Course course;
  Instant at;            ///< Before the course's end, if the run was rewound.
  std::size_t made = 0;  ///< How many of the course's changes had been made by then.
  ScenePtr scene;        ///< As those left it.
  State state;
  std::optional<std::int64_t> sampled;  ///< In an unfinished replay, the step up to which samples have been sent.
};

}  // namespace fluxarium
