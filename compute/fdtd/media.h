#pragma once

#include "compute/fdtd/grid.h"
#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

/// A MediumMap in host memory.
struct Media {
  std::vector<int> firstRun;
  std::vector<Run> runs;

  MediumMap map() const { return {firstRun.data(), runs.data()}; }
};

/// Lays the objects on the grid, each node as materialAt says.
Media rasterize(const Domain& domain, const std::vector<Object>& sceneObjects);

/// Tells which nodes rasterize would make metal, with no need for the whole grid.
class MetalFinder {
public:
  MetalFinder(const Domain& domain, const std::vector<Object>& objects);
  MetalFinder(const MetalFinder&) = delete;
  MetalFinder& operator=(const MetalFinder&) = delete;

  bool isMetal(int i, int j) const;

private:
  Domain domain_;
  std::vector<Object> objects_;
  std::vector<const Object*> topmostFirst_;
};

}  // namespace fluxarium::fdtd
