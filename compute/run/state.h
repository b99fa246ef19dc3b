#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "compute/scene/input_error.h"

namespace fluxarium {

/// All that a simulation needs, besides its model, to go on as if it had never stopped: arrays of bytes, by name.
using State = std::map<std::string, std::vector<std::byte>, std::less<>>;

/// Gives a state that was set aside earlier. Any one thread may call it, once, while the simulation goes on or after it
/// has gone, for as long as its executor lives.
using FrozenState = std::function<State()>;

template <class T>
void store(State& state, const std::string& name, const std::vector<T>& values) {
  const auto bytes = std::as_bytes(std::span{values});
  state[name].assign(bytes.begin(), bytes.end());
}

/// Throws InputError unless the array is there and holds `count` values.
template <class T>
void requireArray(const State& state, const std::string& name, std::size_t count) {
  const auto found = state.find(name);
  if (found == state.end() || found->second.size() != count * sizeof(T)) {
    throw InputError("the saved state does not belong to this scene: \"" + name + "\" is missing or of another size");
  }
}

template <class T>
std::vector<T> fetch(const State& state, const std::string& name, std::size_t count) {
  requireArray<T>(state, name, count);
  std::vector<T> values(count);
  if (count > 0) {
    std::memcpy(values.data(), state.at(name).data(), count * sizeof(T));
  }
  return values;
}

}  // namespace fluxarium
