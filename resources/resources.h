#pragma once

#include <span>
#include <string_view>

namespace fluxarium {

/// A file under resources/, compiled into the program.
struct Resource {
  std::string_view path;  ///< Relative to resources/, such as "shaders/field.frag".
  std::string_view bytes;
};

/// Every resource, sorted by path.
std::span<const Resource> resources();

/// The bytes of one resource. Throws std::out_of_range if there is none at `path`.
std::string_view resource(std::string_view path);

}  // namespace fluxarium
