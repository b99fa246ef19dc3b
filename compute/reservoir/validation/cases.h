#pragma once

#include "compute/run/cases.h"

namespace fluxarium::reservoir {

std::vector<ValidationCase> validationCases();
std::vector<BenchCase> benchCases();

}  // namespace fluxarium::reservoir
