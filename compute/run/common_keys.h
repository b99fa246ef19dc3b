#pragma once

#include <vector>

#include "compute/run/solver.h"

namespace fluxarium {

/// The newest scene format that this build reads.
inline constexpr int kSceneFormat = 1;

/// Checks `format`, before anything that a newer format might have changed, and returns `solver`, if any.
std::string readSolverName(const Document& document);

/// run.until, for a solver that ends a step there. `timeUnit` is its Solver::timeUnit.
std::optional<double> readUntil(Reader& reader, std::string_view timeUnit);

/// Reads the keys that every scene has into `scene`, with the defaults that the solver's reading suggests.
void readCommonKeys(Reader& reader, const Reading& reading, Scene& scene);

/// Every table of one solver's scenes: the common ones and its own, merged by name.
class SceneSchema {
public:
  explicit SceneSchema(const Solver& solver);
  SceneSchema(const SceneSchema&) = delete;
  SceneSchema& operator=(const SceneSchema&) = delete;

  std::span<const SectionDeclaration> sections() const { return sections_; }

private:
  std::vector<std::vector<const Declaration*>> mergedKeys_;
  std::vector<SectionDeclaration> sections_;
};

}  // namespace fluxarium
