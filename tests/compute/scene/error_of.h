#pragma once

#include <string>

#include "compute/scene/input_error.h"

namespace fluxarium::test {

/// The message of the `Error` that `action` throws, or "no error".
template <class Error = InputError, class Action>
std::string errorOf(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace fluxarium::test
