#include "compute/scene/parameter.h"

#include <algorithm>

namespace fluxarium {

std::vector<std::string_view> choicesOf(const Declaration& declaration) {
  std::vector<std::string_view> choices;
  for (std::string_view rest = declaration.choices; !rest.empty();) {
    choices.push_back(rest.substr(0, rest.find('|')));
    rest.remove_prefix(std::min(choices.back().size() + 1, rest.size()));
  }
  return choices;
}

}  // namespace fluxarium
