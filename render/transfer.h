#pragma once

#include <string>

namespace fluxarium::render {

/// How frames reach OpenGL.
struct Transfer {
  bool interop = false;  ///< They stay on the GPU; otherwise they go through host memory.
  std::string reason;    ///< Why not, with the likely cure where there is one. Empty with interop.
};

}  // namespace fluxarium::render
