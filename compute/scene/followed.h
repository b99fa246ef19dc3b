#pragma once

#include <map>
#include <string>
#include <string_view>

#include "compute/scene/value.h"

namespace fluxarium {

/// The Parameter::follows of a limit that nothing sets. Any other has a value to show.
inline constexpr std::string_view kFollowsNoLimit = "no limit";

/// What a parameter that the document leaves alone follows at one moment of a run, and the value that this gives it.
struct Followed {
  std::string follows;
  Value value;  ///< Means nothing if there is no limit.
};

/// By the parameters' keys.
using FollowedValues = std::map<std::string, Followed>;

}  // namespace fluxarium
