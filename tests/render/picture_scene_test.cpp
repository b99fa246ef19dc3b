#include "compute/run/picture_scene.h"

#include "compute/run/runner.h"
#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "render/capture.h"
#include "tests/render/support.h"
#include "tests/support/files.h"

namespace fluxarium::render {
namespace {

using testing::HasSubstr;

class PictureScene : public testing::Test {
protected:
  PictureScene() { needQt(); }

  /// At time zero. `claimed` is the scene that the capture is told of, if that is not the one that runs.
  QImage shoot(const ScenePtr& scene, const std::string& name, const ScenePtr& claimed = nullptr) const {
    Runner runner{makeCpuExecutor(1)};
    runner.load(scene);
    const auto capture = Capture::screenshot(makeHeadlessContext(Backend::Cpu),
                                             {.canvas = kCanvas, .scene = claimed ? claimed : scene}, folder / name);
    runner.attach(capture->channel(), {Cadence::Mode::Once});
    capture->finish();
    return capture->image();
  }

  std::string refusalOf(std::string_view bytes) const {
    test::writeFile(folder / "bad.png", bytes);
    return errorOf<InputError>([&] { openScene(folder / "bad.png"); });
  }

  test::TemporaryFolder folder;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): it is how GoogleTest gives a fixture parameters.
class PictureSceneOfEachSolver : public PictureScene,
                                 public testing::WithParamInterface<std::pair<const char*, const char*>> {};

TEST_P(PictureSceneOfEachSolver, GivesTheSamePictureAgain) {
  const auto [name, viewpoint] = GetParam();
  const ScenePtr plain = openScene(name);
  const ScenePtr scene = openScene(name, {viewpoint, "picture.viewpoint=near", "picture.background=white"});
  const QImage first = shoot(scene, "first.png");
  const ScenePtr reopened = openScene(folder / "first.png");

  EXPECT_FALSE(needsRestart(*plain, *scene));
  EXPECT_FALSE(needsRestart(*scene, *reopened));
  EXPECT_TRUE(reopened->document.folder().empty());
  EXPECT_EQ(reopened->picture->viewpoint, "screenshot");
  EXPECT_EQ(shoot(reopened, "second.png"), first);
  EXPECT_EQ(openScene(folder / "second.png")->picture->viewpoints.size(), 2);
}

INSTANTIATE_TEST_SUITE_P(
    All, PictureSceneOfEachSolver,
    testing::Values(std::pair{"double_slit", "viewpoint.near={center=[1,1],width=2}"},
                    std::pair{"dam_break_3d",
                              "viewpoint.near={center=[1,0.5,0.25],azimuth=1,elevation=0.5,distance=4}"},
                    std::pair{"dipole_antenna", "viewpoint.near={center=[0,0,0],azimuth=1,elevation=0.5}"},
                    std::pair{"room_scan", "viewpoint.near={azimuth=1,elevation=0.5}"},
                    std::pair{"five_spot", "viewpoint.near={azimuth=1,elevation=0.5}"}),
    [](const auto& each) { return each.param.first; });

TEST_F(PictureScene, KeepsTheTextInAnyAlphabetAndNamesTheTimeAndTheProgram) {
  // Qt writes the first in Latin-1, and the second in UTF-8.
  for (const std::string title : {"Öl in 5 µm", "波 – λ/2"}) {
    shoot(openScene("line_source", {"title=" + title}), "shot.PNG");
    EXPECT_EQ(openScene(folder / "shot.PNG")->title, title);
  }
  const QImage image{QString::fromStdString(folder / "shot.PNG")};
  EXPECT_EQ(image.text("Fluxarium time"), "0 s");
  EXPECT_THAT(image.text("Software").toStdString(), testing::ContainsRegex("^Fluxarium [0-9]+\\.[0-9]+"));
}

TEST_F(PictureScene, IsTheOneInForceInItsFrame) {
  const ScenePtr earlier = openScene("line_source");
  shoot(earlier->with({{"title", Value{std::string{"Later"}}}}), "shot.png", earlier);
  EXPECT_EQ(openScene(folder / "shot.png")->title, "Later");
}

TEST_F(PictureScene, FindsItsFilesFromWhereverThePictureIsMoved) {
  test::writeFile(folder / "wedge.obj",
                  "v 0.2 0.2 0.1\nv 0.4 0.2 0.1\nv 0.2 0.4 0.1\nv 0.2 0.2 0.3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  test::writeFile(folder / "tank.toml",
                  openScene("dam_break_3d")->text() +
                      "\n[[object]]\nname = \"wedge\"\nshape = \"mesh\"\nmaterial = \"solid\"\nfile = \"wedge.obj\"\n");
  shoot(openScene(folder / "tank.toml"), "shot.png");
  const test::TemporaryFolder elsewhere;
  std::filesystem::copy(folder / "shot.png", elsewhere / "moved.png");

  EXPECT_EQ(openScene(elsewhere / "moved.png")->find("object.wedge.file")->file, folder / "wedge.obj");
}

TEST_F(PictureScene, IsRefusedIfItIsMissingOrTheFileIsNotWhole) {
  const QImage image = shoot(openScene("line_source"), "shot.png");
  const std::string whole = test::readFile(folder / "shot.png");

  for (const std::size_t size :
       {std::size_t{0}, std::size_t{5}, std::size_t{200}, whole.size() / 2, whole.size() - 1}) {
    EXPECT_THAT(refusalOf(whole.substr(0, size)), HasSubstr("bad.png: it is cut short")) << size;
  }
  std::string altered = whole;
  altered.at(whole.find("Fluxarium scene") + 40) ^= 1;
  EXPECT_THAT(refusalOf(altered), HasSubstr("it is damaged"));
  EXPECT_THAT(refusalOf("solver = \"fdtd\""), HasSubstr("it is not a PNG"));
  writeImage(QImage{image.constBits(), image.width(), image.height(), image.format()}, folder / "plain.png");
  EXPECT_THAT(refusalOf(test::readFile(folder / "plain.png")), HasSubstr("holds no scene"));
}

}  // namespace
}  // namespace fluxarium::render
