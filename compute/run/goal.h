#pragma once

#include <cstdint>
#include <limits>

namespace fluxarium {

/// How far to go: `steps` more steps or up to the time `until`, whichever comes first.
struct Goal {
  std::int64_t steps = std::numeric_limits<std::int64_t>::max();
  double until = std::numeric_limits<double>::infinity();
};

}  // namespace fluxarium
