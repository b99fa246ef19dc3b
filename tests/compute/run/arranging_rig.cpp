#include "tests/compute/run/arranging_rig.h"

#include <map>

#include "compute/solvers.h"
#include "tests/support/files.h"

namespace fluxarium::test {

ScenePtr smallScene(std::string_view name) {
  static const std::map<std::string_view, const char*> kTexts{{"waves", R"(solver = "fdtd"
domain = { min = [0, 0], max = [1.2, 0.8], cell = "1 cm" }

# kept
[[object]]
name = "rod"
shape = "circle"
center = [0.9, 0.6]
radius = "5 cm"
material = { permittivity = 3 }

[[source]]
name = "antenna"
at = [0.3, 0.4]
frequency = "1.5 GHz"

[[probe]]
name = "near"
at = [0.45, 0.4]
)"},
                                                              {"flat_water", R"(solver = "sph"
domain = { min = [0, 0], max = [1.2, 0.8], spacing = "2 cm" }
fluid.level = 0.1

# kept
[[object]]
name = "pier"
shape = "box"
min = [0.9, 0]
max = [1, 0.3]
material = "solid"

[[probe]]
name = "load"
quantity = "force"
object = "pier"
)"},
                                                              {"water", R"(solver = "sph"
domain = { min = [0, 0, 0], max = [1.2, 0.8, 0.6], spacing = "5 cm" }
fluid.level = 0.1

# kept
[[object]]
name = "pier"
shape = "box"
min = [0.9, 0.3, 0]
max = [1.05, 0.5, 0.3]
material = "solid"

[[probe]]
name = "load"
quantity = "force"
object = "pier"
)"},
                                                              {"room", R"(solver = "mapping"
room.max = [3, 2, 2]
map.voxel = "10 cm"
camera.width = 32

# kept
[[object]]
name = "crate"
shape = "box"
min = [2.4, 0.2, 0]
max = [2.8, 0.6, 0.5]
)"},
                                                              {"reservoir", R"(solver = "reservoir"
input = { example = "five_spot", cell = "100 m" }

# kept
[[well]]
name = "P9"
kind = "producer"
cell = [3, 4]
oil_rate = "50 sm3/day"
)"}};
  return sceneOf(kTexts.at(name));
}

ScenePtr sceneOf(const std::string& text) {
  return readScene(Document::parse(text, "scene.toml"));
}

ScenePtr altered(const ScenePtr& scene, const Alteration& alteration) {
  return scene->with(alteration.edits);
}

Piece pieceOf(const ScenePtr& scene, std::string_view path) {
  for (const Piece& piece : piecesOf(*scene)) {
    if (piece.path == path) {
      return piece;
    }
  }
  throw std::runtime_error("no piece is at " + std::string{path});
}

std::vector<std::string> namesIn(const ScenePtr& scene, std::string_view section) {
  return itemNames(scene->document.entries(), section);
}

void writeFrame(const std::filesystem::path& path, int axis) {
  // Four squares, of which the outer and the inner are each below and above, make a ring with a square section.
  std::string text;
  for (const auto& [half, level] : {std::pair{50, 0}, {50, 20}, {20, 20}, {20, 0}}) {
    for (const auto& [u, v] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
      glm::ivec3 vertex{500};
      vertex[axis] += level;
      vertex[(axis + 1) % 3] += u * half;
      vertex[(axis + 2) % 3] += v * half;
      text += "v " + std::to_string(vertex.x) + ' ' + std::to_string(vertex.y) + ' ' + std::to_string(vertex.z) + '\n';
    }
  }
  const auto at = [](int square, int corner) { return ' ' + std::to_string(1 + square % 4 * 4 + corner % 4); };
  for (int square = 0; square < 4; ++square) {
    for (int corner = 0; corner < 4; ++corner) {
      text += 'f' + at(square, corner) + at(square, corner + 1) + at(square + 1, corner + 1) + at(square + 1, corner);
      text += '\n';
    }
  }
  writeFile(path, text);
}

Samples advanced(Simulation& simulation, std::int64_t steps) {
  Samples samples;
  simulation.advance({.steps = steps}, samples, {});
  return samples;
}

}  // namespace fluxarium::test
