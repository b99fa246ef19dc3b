#include "compute/reservoir/fluid/fluid_store.h"

namespace fluxarium::reservoir {
namespace {

template <class T>
Buffer<T> uploaded(Executor& executor, const std::vector<T>& values) {
  Buffer<T> buffer{executor};
  buffer.assign(values);
  return buffer;
}

}  // namespace

FluidStore::FluidStore(Executor& executor, const FluidTables& tables)
    : host_{pack(tables)},
      pvtRegions_{uploaded(executor, host_.pvtRegions)},
      saturationRegions_{uploaded(executor, host_.saturationRegions)},
      rockRegions_{uploaded(executor, host_.rockRegions)},
      segments_{uploaded(executor, host_.segments)},
      strips_{uploaded(executor, host_.strips)},
      patches_{uploaded(executor, host_.patches)},
      view_{host_.phases,   pvtRegions_.data(), saturationRegions_.data(), rockRegions_.data(), segments_.data(),
            strips_.data(), patches_.data()},
      hostView_{host_.view()} {}

}  // namespace fluxarium::reservoir
