#include "compute/reservoir/validation/cases.h"

namespace fluxarium::reservoir {

std::vector<ValidationCase> validationCases() {
  return {};
}

std::vector<BenchCase> benchCases() {
  return {};
}

}  // namespace fluxarium::reservoir
