#include <fmt/core.h>
#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <random>

#include "compute/scene/mesh_measures.h"
#include "tests/compute/scene/solid_scene.h"

namespace fluxarium {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Box3 kBlock{{0.1, 0.2, 0.3}, {1.1, 2.2, 3.3}};

TriangleMesh boxes(const std::vector<Box3>& list) {
  TriangleMesh mesh;
  for (const Box3& box : list) {
    const auto part = surfaceOf(box);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), part->vertices.begin(), part->vertices.end());
    for (const auto& [a, b, c] : part->triangles) {
      mesh.triangles.push_back({first + a, first + b, first + c});
    }
  }
  return mesh;
}

TriangleMesh flippedEvery(std::size_t stride, TriangleMesh mesh) {
  for (std::size_t i = 0; i < mesh.triangles.size(); i += stride) {
    std::swap(mesh.triangles[i][0], mesh.triangles[i][1]);
  }
  return mesh;
}

template <typename Number>
std::string bytesOf(Number value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string asText(glm::dvec3 point) {
  return fmt::format("{} {} {}\n", point.x, point.y, point.z);
}

std::string asFloats(glm::vec3 point) {
  return bytesOf(point.x) + bytesOf(point.y) + bytesOf(point.z);
}

std::string asciiStl(const TriangleMesh& mesh) {
  std::string text = "solid part\n";
  for (const auto& [a, b, c] : mesh.triangles) {
    text += fmt::format("facet normal 0 0 0\nouter loop\nvertex {}vertex {}vertex {}endloop\nendfacet\n",
                        asText(mesh.vertices[a]), asText(mesh.vertices[b]), asText(mesh.vertices[c]));
  }
  return text + "endsolid part\n";
}

/// Some programs begin a binary file with "solid" too.
std::string binaryStl(const TriangleMesh& mesh) {
  std::string bytes = fmt::format("{:80}", "solid part") + bytesOf(static_cast<std::uint32_t>(mesh.triangles.size()));
  for (const auto& [a, b, c] : mesh.triangles) {
    bytes += asFloats({0, 0, 0}) + asFloats(mesh.vertices[a]) + asFloats(mesh.vertices[b]) +
             asFloats(mesh.vertices[c]) + bytesOf(std::uint16_t{0});
  }
  return bytes;
}

std::string ply(const TriangleMesh& mesh, bool binary) {
  std::string bytes = fmt::format(
      "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
      "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
      binary ? "binary_little_endian" : "ascii", mesh.vertices.size(), mesh.triangles.size());
  for (const glm::dvec3 vertex : mesh.vertices) {
    bytes += binary ? asFloats(vertex) : asText(vertex);
  }
  for (const auto& [a, b, c] : mesh.triangles) {
    bytes += binary ? "\3" + bytesOf(a) + bytesOf(b) + bytesOf(c) : fmt::format("3 {} {} {}\n", a, b, c);
  }
  return bytes;
}

/// Four-sided faces in two groups, and a library of materials that is not there.
std::string objOfBlock() {
  std::string text = "mtllib absent.mtl\n";
  for (int corner = 0; corner < 8; ++corner) {
    text += "v " + asText(kBlock.corner(corner));
  }
  return text + "g one\nusemtl red\nf 1 5 7 3\nf 2 4 8 6\ng two\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n";
}

class Meshes : public testing::Test {
protected:
  Solid load(const std::string& name, const std::string& bytes, const std::string& keys = {}) {
    test::writeFile(scene_.folder / name, bytes);
    return scene_.read(fmt::format("shape = 'mesh'\nfile = '{}'\n{}", name, keys));
  }
  Solid load(const TriangleMesh& mesh, const std::string& keys = {}) {
    return load(fmt::format("part{}.stl", ++count_), binaryStl(mesh), keys);
  }
  std::string refusal(const std::string& name, const std::string& bytes) {
    return test::errorOf([&] { load(name, bytes); });
  }
  std::string refusal(const TriangleMesh& mesh, const std::string& keys = {}) {
    return test::errorOf([&] { load(mesh, keys); });
  }

  test::SolidScene scene_;
  int count_ = 0;
};

/// Calls `visit` with the points 1/8 m apart from -0.5 m to 4 m, of which many lie on the meshes' edges and faces.
template <typename Visit>
void forEachLatticePoint(const Visit& visit) {
  constexpr int kAcross = 37;
  for (int i = 0; i < kAcross * kAcross * kAcross; ++i) {
    visit(glm::dvec3{glm::ivec3{i, i / kAcross, i / (kAcross * kAcross)} % kAcross} / 8.0 - 0.5);
  }
}

void expectUnionOf(const Solid& solid, const std::vector<Box3>& parts, const Box3& cavity = {}) {
  int wrong = 0;
  forEachLatticePoint([&](glm::dvec3 point) {
    const auto holds = [&](const Box3& box) { return contains(box, point + 1e-6); };
    wrong += contains(solid, point) != (std::ranges::any_of(parts, holds) && !holds(cavity)) ? 1 : 0;
  });
  EXPECT_EQ(wrong, 0);
}

TEST_F(Meshes, EveryFormatGivesTheSameWeldedBlock) {
  const TriangleMesh block = boxes({kBlock});
  const std::vector<std::pair<std::string, std::string>> files{
      {"text.stl", asciiStl(block)},    {"marked.stl", "\xEF\xBB\xBF" + asciiStl(block)},
      {"BINARY.STL", binaryStl(block)}, {"quads.obj", objOfBlock()},
      {"text.ply", ply(block, false)},  {"binary.ply", ply(block, true)}};
  for (const auto& [name, bytes] : files) {
    SCOPED_TRACE(name);
    const Solid solid = load(name, bytes);

    EXPECT_EQ(boundsOf(solid), kBlock);
    EXPECT_NEAR(volumeOf(solid), 6, 1e-12);
    EXPECT_EQ(surfaceOf(solid)->vertices.size(), 8);
  }
}

TEST_F(Meshes, ABinaryPlyMayBeginItsNumbersWithAnyByte) {
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    const double x = std::bit_cast<float>(0x3F800000U + byte);

    ASSERT_NEAR(volumeOf(load("a.ply", ply(boxes({{{x, 0, 0}, {2, 1, 1}}}), true))), 2 - x, 1e-7) << byte;
  }
}

TEST_F(Meshes, DistancesAndNormalsAreThoseOfTheBoxHoweverItIsWound) {
  const TriangleMesh block = boxes({kBlock});
  for (const TriangleMesh& mesh : {block, flippedEvery(1, block), flippedEvery(2, block), flippedEvery(5, block)}) {
    const Solid solid = load(mesh);
    std::mt19937 random{1};
    std::uniform_real_distribution<double> coordinate{-0.5, 3.5};
    for (int i = 0; i < 500; ++i) {
      const glm::dvec3 point{coordinate(random), coordinate(random), coordinate(random)};
      ASSERT_NEAR(signedDistance(solid, point), signedDistance(kBlock, point), 1e-12);
      ASSERT_LT(glm::distance(outwardNormal(solid, point), outwardNormal(kBlock, point)), 1e-6);
    }
    EXPECT_EQ(outwardNormal(solid, {0.5, 0.2, 1}), glm::dvec3(0, -1, 0));
    EXPECT_NEAR(signedVolume(*surfaceOf(solid)), 6, 1e-12);
  }
}

TEST_F(Meshes, RaysThroughCornersAndEdgesNeverSlip) {
  const TriangleMesh octahedron{
      {{0, 2, 2}, {4, 2, 2}, {2, 0, 2}, {2, 4, 2}, {2, 2, 0}, {2, 2, 4}},
      {{0, 2, 4}, {0, 2, 5}, {0, 3, 4}, {0, 3, 5}, {1, 2, 4}, {1, 2, 5}, {1, 3, 4}, {1, 3, 5}}};
  const Solid pointed = load(octahedron);
  const Sphere sphere{{2, 2, 2}, 1.5};
  const Solid round = load(*surfaceOf(sphere));

  forEachLatticePoint([&](glm::dvec3 point) {
    if (const double reach = glm::dot(glm::abs(point - 2.0), glm::dvec3{1}); reach != 2) {
      ASSERT_EQ(contains(pointed, point), reach < 2) << asText(point);
    }
    // The facets lie up to 4 mm inside the sphere.
    if (const double distance = signedDistance(sphere, point); std::abs(distance) > 0.004 && std::abs(distance) < 0.3) {
      ASSERT_NEAR(signedDistance(round, point), distance, 0.004) << asText(point);
    }
  });
}

TEST_F(Meshes, AShellInsideAnotherIsACavityHoweverItIsWound) {
  const Box3 outer{{0, 0, 0}, {3, 3, 3}};
  const Box3 inner{{1, 1, 1}, {2, 2, 2}};
  for (const std::size_t stride : {1, 2, 100}) {
    const Solid hollow = load(flippedEvery(stride, boxes({inner, outer})));

    expectUnionOf(hollow, {outer}, inner);
    EXPECT_NEAR(volumeOf(hollow), 26, 1e-12);
    EXPECT_EQ(outwardNormal(hollow, {1.25, 1.5, 1.5}), glm::dvec3(1, 0, 0));
  }
}

TEST_F(Meshes, PartsThatAreApartOrTouchOrOverlapMakeTheirUnion) {
  const Box3 first{{0, 0, 0}, {2, 2, 2}};
  const std::vector<std::pair<Box3, double>> seconds{{{{3, 3, 3}, {4, 4, 4}}, 9},          {{{2, 2, 2}, {3, 3, 3}}, 9},
                                                     {{{2, 2, 0}, {4, 4, 2}}, 16},         {{{2, 0, 0}, {4, 2, 2}}, 16},
                                                     {{{0.5, 0.5, 2}, {1.5, 1.5, 4}}, 10}, {{{1, 1, 1}, {4, 4, 4}}, 34},
                                                     {{{0, 0, 2}, {2, 1, 4}}, 12},         {first, 8}};
  for (const auto& [second, volume] : seconds) {
    SCOPED_TRACE(asText(second.min) + asText(second.max));
    const Solid solid = load(flippedEvery(5, boxes({first, second})));

    expectUnionOf(solid, {first, second});
    EXPECT_NEAR(volumeOf(solid), volume, 1e-9);
  }
}

TEST_F(Meshes, RepeatedAndCollapsedTrianglesAndHairlineSeamsAreMended) {
  TriangleMesh mesh = boxes({{{0, 0, 0}, {1, 2, 3}}});
  mesh.triangles.push_back(mesh.triangles[5]);
  mesh.triangles.push_back({1, 1, 2});
  mesh.vertices.emplace_back(1e-9, -1e-9, 0);
  mesh.triangles[0][0] = 8;

  EXPECT_NEAR(volumeOf(load(mesh)), 6, 1e-7);
}

TEST_F(Meshes, TheyAreScaledThenTurnedThenMoved) {
  const Solid solid = load(boxes({{{0, 0, 0}, {100, 200, 300}}}),
                           "scale = 0.001\nrotate = ['90 deg', 0, '90 deg']\noffset = [1, 2, 3]");

  EXPECT_EQ(boundsOf(solid).min, glm::dvec3(1, 2, 3));
  EXPECT_LT(glm::distance(boundsOf(solid).max, {1.3, 2.1, 3.2}), 1e-12);
}

TEST_F(Meshes, AFileIsReadAgainOnlyWhenItChanges) {
  const std::string keys = "shape = 'mesh'\nfile = 'a.stl'\n";
  const Solid first = load("a.stl", binaryStl(boxes({kBlock})));
  const Solid again = scene_.read(keys);
  const Solid halved = scene_.read(keys + "scale = 0.5");
  const auto written = std::filesystem::last_write_time(scene_.folder / "a.stl");
  test::writeFile(scene_.folder / "a.stl", binaryStl(boxes({{{0, 0, 0}, {1, 1, 1}}})));
  std::filesystem::last_write_time(scene_.folder / "a.stl", written + std::chrono::seconds{2});

  EXPECT_EQ(surfaceOf(again), surfaceOf(first));
  EXPECT_NEAR(volumeOf(halved), 0.75, 1e-12);
  EXPECT_NEAR(volumeOf(scene_.read(keys)), 1, 1e-12);
}

TEST_F(Meshes, AFileThatHoldsNoMeshIsRefusedWithItsCause) {
  EXPECT_THAT(scene_.refusal("shape = 'mesh'\nfile = 'absent.stl'"),
              AllOf(HasSubstr("a.toml:2: file: cannot read "), HasSubstr("absent.stl: there is no such file")));
  EXPECT_THAT(scene_.refusal("shape = 'mesh'\nfile = '.'"), HasSubstr("it is a folder"));
  EXPECT_THAT(refusal("a.stl", ""), HasSubstr("a.stl: it is empty"));
  EXPECT_THAT(refusal("a.stl", asciiStl({})), HasSubstr("no triangles"));
  EXPECT_THAT(refusal("a.stl", binaryStl({})), HasSubstr("no triangles"));
  EXPECT_THAT(refusal("a.ply", ply({.vertices = boxes({kBlock}).vertices}, false)), HasSubstr("no triangles"));
  EXPECT_THAT(refusal("a.stl", "<html>Not found</html>"), HasSubstr("not a .stl file"));
  EXPECT_THAT(refusal("a.step", "ISO-10303-21;"), HasSubstr("must end in .stl, .obj or .ply"));
  EXPECT_THAT(refusal(boxes({{{0, 0, 0}, {1, 1, NAN}}})), HasSubstr("not a finite number"));
}

TEST_F(Meshes, AFileThatIsCutShortIsNeverMisread) {
  const TriangleMesh block = boxes({kBlock});
  const std::vector<std::pair<std::string, std::string>> files{{"a.stl", asciiStl(block)},
                                                               {"b.stl", binaryStl(block)},
                                                               {"a.obj", objOfBlock()},
                                                               {"a.ply", ply(block, false)},
                                                               {"b.ply", ply(block, true)}};
  for (const auto& [name, bytes] : files) {
    // The last few bytes of some formats say nothing.
    for (std::size_t size = 0; size < std::min(bytes.size() - 3, bytes.rfind("endloop") - 5); size += 7) {
      ASSERT_THAT(refusal(name, bytes.substr(0, size)), HasSubstr(name + ": ")) << size << " bytes";
    }
  }
}

TEST_F(Meshes, AnOpenMeshIsToldHowManyEdgesAreOpenAndWhere) {
  TriangleMesh lidless = boxes({kBlock});
  lidless.triangles.resize(10);

  EXPECT_THAT(refusal(lidless), AllOf(HasSubstr("a.toml:2: file: "), HasSubstr("not watertight: 4 edges are open"),
                                      testing::ContainsRegex("from .*, 3.3. to .*, 3.3. in the file")));
}

TEST_F(Meshes, SmallHolesAreClosed) {
  const TriangleMesh whole = *surfaceOf(Sphere{{2, 2, 2}, 1});
  TriangleMesh holed = whole;
  for (const int gone : {3001, 1800, 1799, 700}) {
    holed.triangles.erase(holed.triangles.begin() + gone);
  }

  EXPECT_NEAR(volumeOf(load(flippedEvery(3, holed))), signedVolume(whole), 1e-4);
}

TEST_F(Meshes, AWrongScaleIsRefusedWithTheLikelyOne) {
  const TriangleMesh millimetres = boxes({{{100, 100, 0}, {260, 500, 160}}});

  EXPECT_THAT(refusal(millimetres),
              HasSubstr("far larger than the domain: it measures 160 × 400 × 160 m and the domain 4 × 4 × 4 m; if the "
                        "file is in millimetres, set scale = 0.001"));
  EXPECT_THAT(refusal(millimetres, "scale = 1000"), HasSubstr("set scale = 0.001"));
  EXPECT_THAT(refusal(boxes({kBlock}), "scale = 0.001"),
              AllOf(HasSubstr("smaller than the resolution, 20 mm"), HasSubstr("in metres, set scale = 1")));
  EXPECT_THAT(refusal(boxes({{{50, 50, 0}, {70, 70, 20}}})),
              AllOf(HasSubstr("lies outside the domain"), HasSubstr("in centimetres, set scale = 0.01")));
  EXPECT_THAT(refusal(boxes({kBlock}), "offset = [9, 0, 0]"), testing::EndsWith("move it with offset"));
}

TEST_F(Meshes, AStatedScaleLetsASeaBedReachFarPastTheDomain) {
  const TriangleMesh bed = boxes({{{-50, -50, -5}, {50, 50, 1}}});

  EXPECT_THAT(refusal(bed), HasSubstr("if that size is meant, scale = 1"));
  EXPECT_TRUE(contains(load(bed, "scale = 1"), {2, 2, 0.5}));
  EXPECT_THAT(scene_.warnings, ElementsAre(HasSubstr("far larger than the domain")));
}

TEST_F(Meshes, MapCoordinatesGetAWarningOfTheirRounding) {
  load(boxes({{{5e6, 0, 0}, {5e6 + 2, 1, 1}}}), "offset = [-5e6, 0, 0]");

  EXPECT_THAT(scene_.warnings, ElementsAre(HasSubstr("rounded by up to 300 mm")));
}

}  // namespace
}  // namespace fluxarium
