#include "resources/resources.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace fluxarium {

std::string_view resource(std::string_view path) {
  const auto all = resources();
  const auto found = std::ranges::find(all, path, &Resource::path);
  if (found == all.end()) {
    throw std::out_of_range("the program has no resource " + std::string{path});
  }
  return found->bytes;
}

}  // namespace fluxarium
