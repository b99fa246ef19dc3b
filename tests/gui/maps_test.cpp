#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <fmt/core.h>
#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

#include <glm/geometric.hpp>

#include "compute/scene/input_error.h"
#include "compute/solvers.h"
#include "gui/flight.h"
#include "gui/pictures/captures.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr const char* kRoom = R"(solver = "mapping"
[room]
min = [0, 0, 0]
max = [4, 3, 2.5]
[camera]
width = 80
[map]
voxel = "10 cm"
)";

class Maps : public WindowTest {
protected:
  LaunchOptions room(const std::vector<std::string>& assignments = {}) {
    test::writeFile(sceneFile(), kRoom);
    return options(assignments);
  }

  fs::path walk() const { return folder() / "walk"; }

  /// A camera that moves along a wall 2 m ahead. The `corrupt` frames follow the first.
  LaunchOptions recording(int frames, int corrupt = 0) {
    fs::create_directory(walk());
    test::writeFile(walk() / "camera-intrinsics.txt", "40 0 19.5\n0 40 14.5\n0 0 1\n");
    QImage depth{40, 30, QImage::Format_Grayscale16};
    depth.fill(2000);
    for (int i = 0; i < frames + corrupt; ++i) {
      const std::string stem = walk() / fmt::format("frame-{:06}", i);
      test::writeFile(stem + ".pose.txt", fmt::format("1 0 0 {}\n0 1 0 0\n0 0 1 0\n0 0 0 1\n", 0.5 * i));
      if (i >= 1 && i <= corrupt) {
        test::writeFile(stem + ".depth.png", "not a picture");
      } else {
        depth.save(toQt(stem + ".depth.png"));
      }
    }
    return {.scene = openScene(walk().string() + "/"), .executor = makeCpuExecutor(1)};
  }

  const render::OrbitCamera& camera() { return view().camera().inSpace(); }
  QAction& action(const QString& name) { return *window().findChild<QAction*>(name); }
  bool hasControl(const QString& key) { return window().findChild<QWidget*>(key) != nullptr; }
  glm::dmat4 sensorPose() { return frame().space.value_or(Space{}).sensor.value_or(Sensor{}).worldFromCamera; }

  QPoint positionOfPoint(glm::dvec3 point) {
    const glm::dvec2 pixel = camera().perspective().pixelFromWorld(point).value_or(glm::dvec2{0});
    return (QPointF{pixel.x, pixel.y} / view().devicePixelRatio()).toPoint();
  }

  void drag(QPoint from, QPoint by) {
    QTest::mousePress(&view(), Qt::LeftButton, {}, from);
    QTest::mouseMove(&view(), from + by);
    QTest::mouseRelease(&view(), Qt::LeftButton, {}, from + by);
  }

  QImage stillPicture() {
    waitFor("the camera to settle", [&] { return camera().isSettled(); });
    return picture();
  }

  void exportAs(const fs::path& path, QStringList* extensions = nullptr) {
    withDialog([&] { press({"Ctrl+E"}); },
               [&](QWidget& dialog) {
                 const auto* format = dialog.findChild<QComboBox*>("format");
                 for (int i = 0; extensions != nullptr && i < format->count(); ++i) {
                   *extensions << format->itemData(i).toString();
                 }
                 dialog.findChild<QLineEdit*>("path")->setText(fromPath(path));
                 dialog.findChild<QAbstractButton*>("export")->click();
               });
    waitForNotice(Topic::Output, path.filename());
  }
};

TEST_F(Maps, AClickInspectsAndADragDoesNotAndEscapeOrAClickOnNothingEndsIt) {
  launch(recording(3));
  waitUntilPausedAt(3);
  const QImage plain = stillPicture();
  const QPoint wall = positionOfPoint({0.5, 2, 0});
  const auto inspectWall = [&] {
    drag(wall, {2, 1});
    waitFor("the facts", [&] { return !frame().inspection.empty(); });
  };

  inspectWall();
  EXPECT_TRUE(camera().isFitted()) << "a shaky click is no drag";
  const QImage inspected = picture();
  EXPECT_NE(inspected, plain);
  window().captures().screenshot(folder() / "card.png");
  waitForNotice(Topic::Output, "card.png");
  const QImage saved{fromPath(folder() / "card.png")};
  EXPECT_LT(meanDifference(saved, inspected), meanDifference(saved, plain) / 10);
  window().notices().dismiss(Topic::Output);

  press(Qt::Key_Escape);
  waitFor("no facts", [&] { return frame().inspection.empty(); });
  EXPECT_EQ(picture(), plain);

  inspectWall();
  drag({5, 5}, {});
  waitFor("no facts", [&] { return frame().inspection.empty(); });

  press(Qt::Key_Escape);
  drag(wall, {40, 0});
  EXPECT_FALSE(view().camera().isInspecting());
  EXPECT_FALSE(camera().isFitted());
}

TEST_F(Maps, TheViewKeepsAGrowingMapInSight) {
  launchTo(1, recording(12));
  const glm::dvec3 farEnd{6.3, 2, 0};
  EXPECT_FALSE(view().rect().contains(positionOfPoint(farEnd)));
  session().run();
  waitUntilPausedAt(12);
  stillPicture();
  EXPECT_TRUE(view().rect().contains(positionOfPoint(farEnd)));
}

TEST_F(Maps, FlyingMovesAndTurnsTheSensorUntilEscape) {
  launchTo(2, room());
  const glm::dvec3 start{sensorPose()[3]};
  press(Qt::Key_F);
  EXPECT_TRUE(action("fly").isChecked() && session().isRunning() && camera().isChasing());
  EXPECT_THAT(notice(Topic::Tool), HasSubstr("Esc"));
  const glm::dvec3 ahead = window().flight().sight().direction;

  QTest::keyPress(window().windowHandle(), Qt::Key_S);
  waitFor("the sensor to back away", [&] { return glm::dot(glm::dvec3{sensorPose()[3]} - start, ahead) < -0.05; });
  QTest::keyRelease(window().windowHandle(), Qt::Key_S);
  drag(view().rect().center(), {100, 0});
  const Sight sight = window().flight().sight();
  EXPECT_LT(glm::cross(ahead, sight.direction).z, -0.2) << "a drag to the right turns it clockwise";
  EXPECT_EQ(sight.eye.z, start.z);
  waitFor("the sensor to be there", [&] {
    return glm::distance(glm::dvec3{sensorPose()[3]}, sight.eye) < 1e-6 &&
           glm::distance(glm::dvec3{sensorPose()[2]}, sight.direction) < 1e-6;
  });

  press(Qt::Key_Escape);
  EXPECT_FALSE(action("fly").isChecked() || camera().isChasing());
  EXPECT_EQ(notice(Topic::Tool), "");
  waitFor("the release", [&] { return !session().runner().course().changes.back().touch; });
}

TEST_F(Maps, AFlightLetsGoOfItsKeysWithTheFocusAndEndsWithItsScene) {
  launchTo(2, room());
  press(Qt::Key_F);
  QTest::keyPress(window().windowHandle(), Qt::Key_Up);
  EXPECT_TRUE(window().flight().isMoving());
  view().clearFocus();
  EXPECT_FALSE(window().flight().isMoving());

  recording(2);
  session().open(walk().string());
  waitForScene();
  EXPECT_FALSE(window().flight().isActive());
  waitFor("the recording", [&] { return frame().title == "walk"; });
  EXPECT_FALSE(action("fly").isVisible());
  EXPECT_TRUE(action("follow").isVisible());
}

TEST_F(Maps, TheFollowSwitchEditsTheSceneAndComesBackToTheSameView) {
  launchTo(3, room());
  const QImage whole = stillPicture();
  press(Qt::Key_C);
  waitFor("the chase", [&] { return camera().isChasing(); });
  EXPECT_TRUE(valueOf("view.follow").flag() && action("follow").isChecked());
  EXPECT_GT(meanDifference(stillPicture(), whole), 2);
  press(Qt::Key_C);
  waitFor("its end", [&] { return !camera().isChasing(); });
  EXPECT_EQ(stillPicture(), whole);
}

TEST_F(Maps, AtTheEndItPausesAndSaysSoAndRunOrAnEditPlaysItAgain) {
  launch(recording(3));
  waitUntilPausedAt(3);
  waitFor("the status", [&] { return find<QLabel>("ended")->isVisible(); });
  EXPECT_EQ(window().parts().plot->charts().size(), 2) << "free voxels would flatten the occupied";

  const std::uint64_t run = frame().runNumber;
  press(Qt::Key_Space);
  waitFor("another run", [&] { return frame().runNumber == run + 1; });
  waitUntilPausedAt(3);
  session().edit({{"map.voxel", Value{0.2}}});
  waitFor("a third", [&] { return frame().runNumber == run + 2; });
  waitUntilPausedAt(3);

  press({"Ctrl+R"});
  waitUntilPausedAt(0);
  waitFor("the status to clear", [&] { return !find<QLabel>("ended")->isVisible(); });
}

TEST_F(Maps, ManyWarningsShareOneShortNotice) {
  launch(recording(2, 5));
  waitUntilPausedAt(2);
  waitForNotice(Topic::RunWarnings, "frame-000005");
  EXPECT_THAT(notice(Topic::RunWarnings), HasSubstr(" earlier"));
  EXPECT_EQ(std::ranges::count(notice(Topic::RunWarnings), '\n'), 2);
  session().open("lens");
  waitFor("the notice to go", [&] { return notice(Topic::RunWarnings).empty(); });
}

TEST_F(Maps, AnExportedMapOpensAgainAndIsNeverSavedOver) {
  launchTo(3, room());
  const std::int64_t occupied = session().status().tallies.at(0).count;
  const fs::path map = folder() / "room.bt";
  QStringList extensions;
  exportAs(map, &extensions);
  EXPECT_EQ(extensions.join(' ').toStdString(), ".bt .voxels .vtkhdf .ply .csv .yaml");
  exportAs(folder() / "cost.yaml");
  EXPECT_TRUE(fs::exists(folder() / "cost.pgm"));
  selectItem("Costmap");
  type("costmap.to", "1.23 m");
  exportAs(folder() / "low.yaml");
  EXPECT_THAT(test::readFile(folder() / "low.yaml"), HasSubstr("1.23"));
  session().edit({{"costmap.to", std::nullopt}});

  const std::string bytes = test::readFile(map);
  drop(map);
  waitFor("the map", [&] { return frame().title == "room.bt" && session().isAtEnd(); });
  EXPECT_EQ(session().status().tallies.at(0).count, occupied);
  EXPECT_FALSE(find<QComboBox>("detail")->isVisible());
  waitFor("the counts in place of a plot", [&] { return label("noProbes").ends_with("free voxels"); });
  EXPECT_THROW(session().saveAs(map), InputError);
  withDialog([&] { press({"Ctrl+S"}); }, [](QWidget& dialog) { static_cast<QDialog&>(dialog).accept(); });
  waitForNotice(Topic::Output, "room.toml");
  EXPECT_EQ(test::readFile(map), bytes);
  EXPECT_THAT(test::readFile(folder() / "room.toml"), HasSubstr("room.bt"));
}

TEST_F(Maps, OtherSolversExportTheirOwnFormatsAndAFailureLeavesTheRunAlone) {
  launchTo(5);
  QStringList extensions;
  exportAs(folder() / "field.npy", &extensions);
  EXPECT_TRUE(extensions.contains(".npy") && !extensions.contains(".bt"));
  EXPECT_THAT(test::readFile(folder() / "field.npy"), HasSubstr("NUMPY"));
  session().exportTo(folder() / "missing" / "field.npy");
  waitForNotice(Topic::OutputError, "missing");
  session().step();
  waitUntilPausedAt(6);
}

TEST_F(Maps, AFolderOpensFromTheMenuAndIsThenARecentFile) {
  recording(2);
  launchTo(1);
  withDialog([&] { press({"Ctrl+Shift+O"}); },
             [&](QWidget& dialog) {
               dialog.findChild<QLineEdit*>("fileNameEdit")->setText(fromPath(walk()));
               static_cast<QDialog&>(dialog).accept();
             });
  waitFor("the recording", [&] { return frame().title == "walk" && session().isAtEnd(); });
  EXPECT_FALSE(session().hasSceneFile());

  auto* recent = find<QMenu>("recent");
  emit qobject_cast<QMenu*>(recent->parent())->aboutToShow();
  ASSERT_EQ(recent->actions().size(), 2);
  EXPECT_TRUE(recent->actions().at(0)->text().endsWith("/walk"));
  recent->actions().at(1)->trigger();
  waitFor("the wave", [&] { return frame().field.has_value(); });
}

TEST_F(Maps, TheDisplayPanelOffersAColourMapOnlyForValues) {
  launchTo(2, room());
  EXPECT_TRUE(hasControl("view.field") && hasControl("view.clip_height"));
  EXPECT_FALSE(hasControl("view.colormap") || hasControl("view.outlines") || hasControl("view.slice_height"));
  choose("view.field", "height");
  waitFor("the colour map", [&] { return hasControl("view.colormap"); });
  choose("view.field", "id");
  waitFor("it to go", [&] { return !hasControl("view.colormap"); });
  EXPECT_TRUE(hasControl("view.field"));
}

TEST_F(Maps, OneCommandMakesASceneOfTheMapAndKeepsBothInTheDocuments) {
  for (const auto& [command, item] : {std::pair{"scan-wifi", "source.router.at"}, {"scan-flood", "object.room.file"}}) {
    launchTo(150, room({"camera.frame_rate=5", "run.speed=100"}));
    auto* action = window().findChild<QAction*>(command);

    action->trigger();
    waitForNotice(Topic::Output, "Saved the map and its new scene");
    waitForScene();

    EXPECT_NE(session().scene()->find(item), nullptr) << notice(Topic::SceneError);
    EXPECT_EQ(session().file().parent_path().parent_path(), folder() / "Documents");
    EXPECT_TRUE(session().hasSceneFile());
    EXPECT_FALSE(action->isEnabled());
    waitFor("it to run", [this] { return frame().step > 0 && frame().step != 150; });
  }
}

TEST_F(Maps, AnEmptyMapMakesNoSceneAndLeavesNoFile) {
  launchTo(0, room());

  window().findChild<QAction*>("scan-flood")->trigger();

  waitForNotice(Topic::OutputError, "no occupied voxel");
  EXPECT_TRUE(fs::is_empty(folder() / "Documents"));
}

}  // namespace
}  // namespace fluxarium::gui
