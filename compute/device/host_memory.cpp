#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <sstream>

#include "compute/device/executor.h"

namespace fluxarium {
namespace {

constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();
constexpr std::size_t kKibibyte = 1024;

/// The number on the first line of `path` that starts with `label`.
std::optional<std::size_t> numberAfter(const std::filesystem::path& path, std::string_view label) {
  std::ifstream file{path};
  for (std::string line; std::getline(file, line);) {
    std::size_t number = 0;
    if (line.starts_with(label) && std::istringstream{line.substr(label.size())} >> number) {
      return number;
    }
  }
  return std::nullopt;
}

std::size_t remainder(std::size_t limit, std::size_t used) {
  return limit - std::min(limit, used);
}

/// The tightest limit from this process's control group up to the root. File cache does not count as used.
std::size_t freeInControlGroup() {
  const std::filesystem::path root = "/sys/fs/cgroup";
  std::size_t least = kUnlimited;
  std::ifstream groups{"/proc/self/cgroup"};
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) {
      continue;
    }
    for (std::filesystem::path group = line.substr(4);; group = group.parent_path()) {
      if (const auto limit = numberAfter(root / group / "memory.max", "")) {
        least = std::min(least, remainder(*limit, numberAfter(root / group / "memory.stat", "anon ").value_or(0)));
      }
      if (group.empty()) {
        break;
      }
    }
  }
  return least;
}

std::size_t freeInAddressSpace() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) {
    return kUnlimited;
  }
  return remainder(limit.rlim_cur, numberAfter("/proc/self/status", "VmSize:").value_or(0) * kKibibyte);
}

}  // namespace

std::size_t freeHostBytes() {
  const auto availableKib = numberAfter("/proc/meminfo", "MemAvailable:");
  return std::min({availableKib ? *availableKib * kKibibyte : kUnlimited, freeInControlGroup(), freeInAddressSpace()});
}

}  // namespace fluxarium
