#pragma once

#include <vector>

#include "compute/run/scene.h"

namespace fluxarium {

/// A second base for a Model whose scene places things by the indices of cells, which depend on the detail.
class Regridding {
public:
  virtual ~Regridding() = default;

  /// The edits that keep those things in their places when the Detail::key of the model's `scene` becomes `length`.
  virtual std::vector<Edit> editsForDetail(const Scene& scene, double length) const = 0;
};

}  // namespace fluxarium
