#include "compute/scene/mesh_file.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/core.h>
#include <assimp/Importer.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>

#include "compute/scene/input_error.h"
#include "compute/scene/input_file.h"
#include "compute/scene/ply_check.h"
#include "compute/scene/progress.h"
#include "compute/scene/strings.h"

namespace fluxarium {
namespace {

constexpr FileRole kMeshFile{.noun = "mesh", .form = "STL, OBJ or PLY", .megabytes = 1000};

/// 0.1 for 0.1f, so that a face lies where its author put it and meets the scene's other lengths exactly.
double asWritten(float coordinate) {
  if (!std::isfinite(coordinate)) {
    throw InputError("a coordinate is not a finite number");
  }
  std::array<char, 32> digits{};
  double value = 0;
  std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), coordinate).ptr, value);
  return value;
}

void append(TriangleMesh& mesh, const aiMesh& part) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const aiVector3D& vertex : std::span{part.mVertices, part.mNumVertices}) {
    mesh.vertices.emplace_back(asWritten(vertex.x), asWritten(vertex.y), asWritten(vertex.z));
  }
  for (const aiFace& face : std::span{part.mFaces, part.mNumFaces}) {
    if (face.mNumIndices == 3) {
      mesh.triangles.push_back({first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
    }
  }
}

/// Throws InputError with the cause alone.
TriangleMesh parse(std::string bytes, const std::string& extension) {
  if (extension != ".stl" && extension != ".obj" && extension != ".ply") {
    throw InputError("a mesh's name must end in .stl, .obj or .ply");
  }
  bytes.erase(0, bytes.size() - withoutByteOrderMark(bytes).size());
  if (trimmed(bytes).empty()) {
    throw InputError("it is empty");
  }
  if (extension == ".ply") {
    bytes = checkedPly(std::move(bytes));
  }
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(
      bytes.data(), bytes.size(), aiProcess_ValidateDataStructure | aiProcess_Triangulate, extension.substr(1).c_str());
  if (scene == nullptr) {
    throw InputError(fmt::format("it has no triangles, or is damaged, cut short or not a {} file ({})", extension,
                                 trimmed(importer.GetErrorString())));
  }
  TriangleMesh mesh;
  for (const aiMesh* part : std::span{scene->mMeshes, scene->mNumMeshes}) {
    append(mesh, *part);
  }
  if (mesh.triangles.empty()) {
    throw InputError("it has no triangles");
  }
  return mesh;
}

}  // namespace

TriangleMesh readMeshFile(const std::filesystem::path& path) {
  std::string bytes = readBytes(path, kMeshFile);
  reportProgress("Reading " + path.filename().string());
  try {
    return parse(std::move(bytes), lowerCase(path.extension().string()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), error.what()));
  }
}

}  // namespace fluxarium
