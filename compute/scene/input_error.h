#pragma once

#include <stdexcept>

namespace fluxarium {

/// Something the user gave is wrong: a scene, an option or a path. The program exits with status 2.
/// The message is complete: "wave.toml:14: source.antenna.frequency: expected a frequency such as ..., got "3 m"".
class InputError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

}  // namespace fluxarium
