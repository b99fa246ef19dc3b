#pragma once

#include <functional>
#include <glm/vec3.hpp>

#include "compute/device/buffer.h"
#include "compute/fdtd/step/patch_kernels.h"

namespace fluxarium::fdtd {

/// Mends a 3-D grid that was swept through two steps at once, and so missed what had to happen to some cells between
/// them. Those cells' surroundings take the two steps apart, and their result is laid over the sweep's.
class Patch {
public:
  explicit Patch(Executor& executor);

  /// `seeds` are the cells that are written between the steps, from what lies within one cell of them. False, with an
  /// empty patch, if it would have to step more than `mostCells`.
  bool plan(const Grid& grid, std::span<const glm::ivec3> seeds, double mostCells);
  /// Takes the two steps, with `between` acting on `scratch`, which is laid out as `fields` and is left in disorder.
  void step(const float* fields, float* scratch, const std::function<void()>& between);
  void layOver(float* fields) const;

private:
  void update(float* fields) const;

  Executor* executor_;
  Grid grid_;
  Buffer<Stint> stepped_;
  Buffer<Stint> kept_;
  Buffer<Place> starts_;  ///< Of the kept stints' values.
  Buffer<float> values_;
};

}  // namespace fluxarium::fdtd
