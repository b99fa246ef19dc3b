#include <gmock/gmock.h>

#include <numbers>

#include "compute/scene/coverage.h"
#include "compute/scene/input_error.h"
#include "compute/scene/solid.h"
#include "tests/compute/run/arranging_rig.h"

namespace fluxarium::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view kHead = "solver = 'fdtd'\ndomain = { min = [0, 0], max = [1, 1], cell = 0.01 }\n";

ScenePtr wavesWith(std::string_view tables) {
  return sceneOf(std::string{kHead}.append(tables));
}

TEST(ItemEdits, ARenamedItemKeepsItsPlaceAndItsComments) {
  const auto tables = [](const std::string& first, const std::string& second) {
    return "[[object]] # one\nname = \"" + first + "\" # why\nshape = 'circle'\ncenter = [0, 0]\nradius = 1\n" +
           "[object.material]\npermittivity = 2 # glass\n[[object]]\nname = \"" + second +
           "\"\nshape = 'box'\nmin = [0, 0]\nmax = [1, 1]\nmaterial = 'metal'\n";
  };
  ScenePtr scene = wavesWith(tables("a", "b"));
  for (const auto& [path, name] : {std::pair{"object.a", " é #1 "}, {"object.b", "a"}}) {
    scene = altered(scene, renamePiece(*scene, path, name));
  }
  EXPECT_EQ(scene->text(), std::string{kHead} + tables("é #1", "a"));
  for (const char* bad : {"", " ", "x.y", "x=y", "é #1", "\xFF"}) {
    EXPECT_THROW(renamePiece(*scene, "object.a", bad), InputError) << bad;
  }
}

TEST(ItemEdits, ItemsWithNoNameKeepTheOnesTheyWentBy) {
  const ScenePtr scene = wavesWith("[[probe]]\nat = [0.2, 0.2]\n[[probe]]\nat = [0.5, 0.5] # kept\n");
  const std::string text = altered(scene, removePiece(*scene, "probe.probe1"))->text();
  EXPECT_THAT(text, HasSubstr("# kept"));
  EXPECT_THAT(namesIn(sceneOf(text), "probe"), ElementsAre("probe2"));
}

TEST(ItemEdits, AnItemThatTakesARemovedOnesNameStillComesLast) {
  for (const char* tables :
       {"[[probe]]\nname = 'probe1'\nat = [0.2, 0.2]\n[[probe]]\nname = 'b'\nat = [0.5, 0.5] # kept",
        "probe = [{ name = 'probe1', at = [0.2, 0.2] }, { name = 'b', at = [0.5, 0.5] }] # kept"}) {
    ScenePtr scene = wavesWith(tables);
    scene = altered(scene, removePiece(*scene, "probe.probe1"));
    scene = altered(scene, addPiece(*scene, "probe", {{{0.7, 0.7, 0}}}));
    EXPECT_THAT(scene->text(), HasSubstr("# kept"));
    EXPECT_THAT(namesIn(sceneOf(scene->text()), "probe"), ElementsAre("b", "probe1"));
  }
}

TEST(ItemEdits, AnItemPutAheadOfAnotherGoesAboveItsComment) {
  const ScenePtr scene = smallScene("flat_water");
  const ScenePtr wet = altered(scene, addPiece(*scene, "liquid", {{{0.5, 0, 0}, {1.2, 0.4, 0}}}));
  EXPECT_THAT(wet->text(), HasSubstr("material = \"fluid\"\n\n# kept\n[[object]]\nname = \"pier\""));
  EXPECT_THAT(namesIn(altered(wet, duplicatePiece(*wet, "object.liquid1")), "object"),
              ElementsAre("liquid1", "liquid2", "pier"));
}

TEST(ItemEdits, AProbeOnAnObjectFollowsItsNameAndGoesWithIt) {
  const ScenePtr scene = smallScene("flat_water");
  const ScenePtr renamed = altered(scene, renamePiece(*scene, "object.pier", "quay"));
  EXPECT_EQ(renamed->find("probe.load.object")->value.text(), "quay");
  const Alteration removal = removePiece(*renamed, "object.quay");
  EXPECT_THAT(removal.note, HasSubstr("the probe \"load\""));
  EXPECT_THAT(namesIn(altered(renamed, removal), "probe"), IsEmpty());
}

TEST(ItemEdits, WhatARemovedItemHadSetAsideGoesWithIt) {
  const ScenePtr metal = smallScene("waves")->with({{"object.rod.material", Value{std::string{"metal"}}}});
  ASSERT_EQ(metal->displaced.size(), 1U);
  EXPECT_THAT(metal->with({{"object.rod", std::nullopt}})->displaced, IsEmpty());
}

TEST(PathShape, HasTheAreaAndTheOutlineOfAllThatIsNearItsLine) {
  const Shape bend = Ribbon{{{0, 0}, {1, 0}, {1, 0}, {1, 2}}, 0.2};
  // Two strips, less their shared corner, with two caps and a quarter disc at the elbow.
  const double area = 3 * 0.2 - 0.01 + 1.25 * std::numbers::pi * 0.01;
  EXPECT_NEAR(volumeOf(Solid{bend}), area, 0.01 * area);
  EXPECT_NEAR(areaOf(Polygon{outlineOf(bend)}), area, 0.001 * area);
  EXPECT_NEAR(coverage(bend, {{0.5, 0.097}, {0.51, 0.107}}), 0.3, 0.01);
  for (const glm::dvec2 point : outlineOf(bend)) {
    EXPECT_NEAR(signedDistance(bend, point), 0, 1e-12);
  }
  EXPECT_THAT([] { wavesWith("object = [{ shape = 'path', points = [[0, 0]], width = 1, material = 'metal' }]"); },
              testing::ThrowsMessage<InputError>(HasSubstr("at least 2 points")));
}

}  // namespace
}  // namespace fluxarium::test
