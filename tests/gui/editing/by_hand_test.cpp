#include <QApplication>
#include <QDialog>
#include <QLineEdit>

#include <future>
#include <glm/geometric.hpp>

#include "compute/reservoir/examples/examples.h"
#include "compute/run/simulation.h"
#include "compute/solvers.h"
#include "gui/text.h"
#include "tests/gui/editing/editing_test.h"

namespace fluxarium::gui {
namespace {

using testing::HasSubstr;

constexpr const char* kFlatTank = R"(solver = "sph"
[domain]
min = [0, 0]
max = [1, 0.6]
spacing = "2.5 cm"
[[object]]
name = "water"
shape = "box"
min = [0, 0]
max = [0.5, 0.4]
material = "fluid"
[[probe]]
name = "bottom"
at = [0.25, 0.1]
)";

constexpr const char* kBlock = R"([[object]]
name = "block"
shape = "box"
min = [0.4, 0.1, 0]
max = [0.6, 0.3, 0.2]
)";

std::string deepTank() {
  return std::string{R"(solver = "sph"
[domain]
min = [0, 0, 0]
max = [1, 0.4, 0.5]
spacing = "5 cm"
[fluid]
level = 0.1
)"} + kBlock +
         "material = \"solid\"\n";
}

std::string room() {
  return std::string{R"(solver = "mapping"
[room]
min = [-1, -1, 0]
max = [2, 1.5, 2]
[camera]
width = 40
[map]
voxel = "10 cm"
)"} + kBlock;
}

/// 20 cm along each axis.
constexpr const char* kPyramid = "v 0 0 0\nv 0.2 0 0\nv 0 0.2 0\nv 0 0 0.2\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n";

class ByHand : public EditingTest {
protected:
  void open(const std::string& text, std::int64_t steps = 1) {
    test::writeFile(sceneFile(), text);
    launchTo(steps);
  }

  /// A pixel is about a cell or less in these scenes, and places are rounded to cells.
  static testing::AssertionResult isNear(glm::dvec3 got, glm::dvec3 wanted, double cell) {
    return testing::AssertionResult{glm::distance(got, wanted) <= 1.5 * cell} << got.x << ", " << got.y << ", "
                                                                              << got.z;
  }

  const Box3& boundsOfSelected() { return editor().pieceOf(editor().selected())->bounds; }

  /// Saves the scene, starts the window's run again, and compares that with a run of the file.
  void expectFileToRunTheSame(std::int64_t steps) {
    EXPECT_EQ(notice(Topic::SceneError), "");
    session().saveAs(folder() / "edited.toml");
    session().pause();
    press({"Ctrl+R"});
    session().runSteps(steps);
    waitFor("the run", [&] { return !session().isRunning() && session().status().step == steps; });
    std::promise<State> inWindow;
    session().runner().inspect([&](Simulation& simulation) { inWindow.set_value(simulation.save()); });
    const State expected = inWindow.get_future().get();

    const auto executor = makeCpuExecutor(1);
    const auto fresh = openScene((folder() / "edited.toml").string())->model->start(*executor, {.watched = true});
    Samples samples;
    fresh->advance({.steps = steps}, samples, {});
    EXPECT_TRUE(fresh->save() == expected);
  }
};

TEST_F(ByHand, ALivePieceFollowsTheMouseAndItsDragIsOneEntry) {
  launchTo(10);
  const std::uint64_t run = frame().runNumber;
  mouseMove(&view(), at(1.6, 1.2));
  EXPECT_FALSE(figure().hovered.empty());
  EXPECT_EQ(view().cursor().shape(), Qt::SizeAllCursor);

  hold(at(1.6, 1.2), at(1.8, 0.7));
  EXPECT_TRUE(isNear(pointOf("probe.receiver.at"), {1.8, 0.7, 0}, 0.01));
  EXPECT_THAT(figure().label.join(' ').toStdString(), testing::ContainsRegex("At +1\\.[78].*, 0\\.[67].* m"));
  mouseUp(&view(), at(1.8, 0.7));
  EXPECT_TRUE(figure().label.isEmpty() && view().camera().isFitted());
  EXPECT_EQ(undoText(), "Undo Move receiver");

  const glm::dvec3 moved = pointOf("probe.receiver.at");
  hold(at(moved), at(0.5, 0.5));
  press(Qt::Key_Escape);
  mouseMove(&view(), at(0.6, 0.6));
  mouseUp(&view(), at(0.6, 0.6));
  EXPECT_EQ(pointOf("probe.receiver.at"), moved);
  EXPECT_FALSE(action("redo").isEnabled());

  press({"Ctrl+Z"});
  EXPECT_EQ(pointOf("probe.receiver.at"), (glm::dvec3{1.6, 1.2, 0}));
  EXPECT_FALSE(action("undo").isEnabled());
  press(Qt::Key_Period);
  waitUntilPausedAt(11);
  EXPECT_EQ(frame().runNumber, run);
}

TEST_F(ByHand, GripsResizeAndKeysNudgeAndNeitherShowsInThePicture) {
  launchTo(10);
  const QImage bare = picture();
  clickView(at(2.15, 2.15));
  EXPECT_EQ(selected(), "object.slab");
  EXPECT_TRUE(find<QWidget>("handles")->isVisible());
  EXPECT_EQ(meanDifference(picture(), bare), 0);

  drag(at(2.1, 2.1), at(1.7, 1.9));
  EXPECT_TRUE(isNear(pointOf("object.slab.min"), {1.7, 1.9, 0}, 0.01));
  EXPECT_EQ(pointOf("object.slab.max"), (glm::dvec3{2.2, 2.2, 0}));
  EXPECT_EQ(undoText(), "Undo Reshape slab");

  press({"Alt+Left"});
  press({"Shift+Down"});
  EXPECT_TRUE(isNear(pointOf("object.slab.max"), {2.19, 2.1, 0}, 1e-9));
  expectFileToRunTheSame(150);
}

TEST_F(ByHand, ABeamIsSteeredByItsGrip) {
  open(waveScene() + R"([[source]]
name = "array"
kind = "phased_array"
from = [0.6, 0.4]
to = [1.4, 0.4]
frequency = "1.5 GHz"
)");
  clickView(at(0.8, 0.4));
  drag(at(figure().grips.at(2).at), at(1.6, 1.2));
  // Towards the probe, to within the degree that it is rounded to.
  EXPECT_NEAR(valueOf("source.array.steer").number(), std::atan2(0.6, 0.8), 0.02);
}

TEST_F(ByHand, AWallIsDrawnIntoTheRunningWaveAndShieldsTheProbe) {
  launchTo(10);
  const std::uint64_t run = frame().runNumber;
  press(Qt::Key_W);
  hold(at(1.45, 1.05), at(1.75, 1.05));
  waitFor("the wall, before the button is up",
          [&] { return std::ranges::count(frame().outlines, "wall1", &Outline::name) > 0; });
  for (const QPoint corner : {at(1.75, 1.35), at(1.45, 1.35), at(1.45, 1.0)}) {
    mouseMove(&view(), corner);
  }
  mouseUp(&view(), at(1.45, 1.0));
  EXPECT_TRUE(action("wall").isChecked());
  EXPECT_EQ(undoText(), "Undo Draw wall");

  const auto fieldAt = [&](double x, double y) {
    mouseMove(&view(), at(x, y));
    const std::int64_t target = frame().step + 150;
    session().runSteps(150);
    waitUntilPausedAt(target);
    return frame().field->atCursor.value();
  };
  EXPECT_NE(fieldAt(0.8, 1.2), 0);
  EXPECT_EQ(fieldAt(1.6, 1.2), 0);
  EXPECT_EQ(frame().runNumber, run);

  press(Qt::Key_V);
  EXPECT_FALSE(action("wall").isChecked());
  expectFileToRunTheSame(100);
  press({"Ctrl+Z"});
  EXPECT_FALSE(has("object.wall1.material") || action("undo").isEnabled());
}

TEST_F(ByHand, ThingsAreAddedByDraggingOrByTheKeysAlone) {
  launchTo(10);
  takeUp("Metal box");
  EXPECT_THAT(notice(Topic::Editing), HasSubstr("corner"));
  hold(at(0.4, 0.4), at(0.9, 0.6));
  press(Qt::Key_Escape);
  mouseUp(&view(), at(0.9, 0.6));
  EXPECT_FALSE(has("object.box1.min") || action("undo").isEnabled());
  drag(at(0.4, 0.4), at(0.9, 0.6));
  EXPECT_EQ(selected(), "object.box1");
  EXPECT_TRUE(isNear(pointOf("object.box1.max"), {0.9, 0.6, 0}, 0.01));
  EXPECT_EQ(notice(Topic::Editing), "") << "the tool is put down";

  takeUp("Probe");
  press(Qt::Key_Return);
  EXPECT_TRUE(isNear(pointOf("probe.probe1.at"), {1.2, 1.2, 0}, 0.01));
  EXPECT_EQ(undoText(), "Undo Add probe");
  expectFileToRunTheSame(100);
}

TEST_F(ByHand, WaterIsPannedAndStirredThroughUntilItIsSelected) {
  open(kFlatTank);
  const ScenePtr original = session().scene();
  drag(at(0.4, 0.3), at(0.45, 0.3));
  EXPECT_FALSE(view().camera().isFitted());
  press({"Ctrl+0"});
  press(Qt::Key_S);
  drag(at(0.25, 0.1), at(0.3, 0.2));
  press(Qt::Key_S);
  EXPECT_EQ(session().scene(), original);

  clickView(at(0.4, 0.3));
  EXPECT_EQ(selected(), "object.water");
  drag(at(0.25, 0.1), at(0.3, 0.2));
  EXPECT_EQ(undoText(), "Undo Move bottom") << "a probe in it comes first";
  clickView(at(0.4, 0.3));
  const std::uint64_t run = frame().runNumber;
  hold(at(0.4, 0.3), at(0.7, 0.3));
  waitFor("the outline", [&] { return !figure().proposed.empty(); });
  EXPECT_THAT(figure().remark.toStdString(), HasSubstr("starts again"));
  EXPECT_EQ(pointOf("object.water.min").x, 0);
  mouseUp(&view(), at(0.7, 0.3));
  waitFor("a new run", [&] { return frame().runNumber != run; });
  EXPECT_TRUE(isNear(pointOf("object.water.min"), {0.3, 0, 0}, 0.025));

  takeUp("Block");
  drag(at(0.85, 0), at(0.9, 0.2));
  EXPECT_TRUE(isNear(boundsOfSelected().max, {0.9, 0.2, 0}, 0.025));
  expectFileToRunTheSame(10);
}

TEST_F(ByHand, InSpaceADragTurnsTheViewUnlessItIsOnWhatIsSelected) {
  open(deepTank());
  const glm::dvec3 top{0.45, 0.15, 0.2};
  const double azimuth = view().camera().inSpace().azimuth();
  drag(at(top), at(top) + QPoint{10, 0});
  EXPECT_NE(view().camera().inSpace().azimuth(), azimuth);
  EXPECT_FALSE(action("undo").isEnabled());

  clickView(at(top));
  drag(at(top), at(top + glm::dvec3{0.3, 0.05, 0}));
  EXPECT_TRUE(isNear(pointOf("object.block.min"), {0.7, 0.15, 0}, 1e-9));

  const glm::dvec3 foot = figure().lift.value();
  const QPoint head = dynamic_cast<Handles&>(*find<QWidget>("handles")).liftHead(foot).value().toPoint();
  drag(head, head + at(foot + glm::dvec3{0, 0, 0.15}) - at(foot));
  EXPECT_TRUE(isNear(pointOf("object.block.min"), {0.7, 0.15, 0.15}, 1e-9));

  const glm::dvec3 lid{0.75, 0.2, 0.35};
  const QPoint from = view().mapTo(&window(), at(lid));
  const QPoint to = view().mapTo(&window(), at(lid - glm::dvec3{0, 0, 0.1}));
  QTest::mousePress(window().windowHandle(), Qt::LeftButton, Qt::ShiftModifier, from);
  QTest::mouseEvent(QTest::MouseMove, window().windowHandle(), Qt::NoButton, Qt::ShiftModifier, to);
  QTest::mouseRelease(window().windowHandle(), Qt::LeftButton, Qt::ShiftModifier, to);
  waitForScene();
  EXPECT_TRUE(isNear(pointOf("object.block.min"), {0.7, 0.15, 0.05}, 1e-9));
  expectFileToRunTheSame(3);
}

TEST_F(ByHand, AMeshIsDroppedOrChosenAndAFaultyOneIsExplained) {
  open(deepTank());
  test::writeFile(folder() / "broken.stl", "solid nothing\nfacet");
  drop(folder() / "broken.stl");
  waitForNotice(Topic::SceneError, "broken.stl");
  EXPECT_FALSE(action("undo").isEnabled());

  test::writeFile(folder() / "pyramid.obj", kPyramid);
  drop(folder() / "pyramid.obj");
  waitFor("the mesh", [&] { return selected() == "object.pyramid1"; });
  EXPECT_TRUE(isNear(boundsOfSelected().size(), {0.2, 0.2, 0.2}, 1e-6));

  withDialog([&] { takeUp("Mesh…"); },
             [&](QWidget& dialog) {
               dialog.findChild<QLineEdit*>("fileNameEdit")->setText(fromPath(folder() / "pyramid.obj"));
               static_cast<QDialog&>(dialog).accept();
             });
  waitFor("the second mesh", [&] { return selected() == "object.pyramid2"; });
  expectFileToRunTheSame(2);
}

TEST_F(ByHand, ARoomsFurnitureIsMovedAndCopiedAndItsMapIsStillInspected) {
  open(room(), 3);
  press(Qt::Key_5);
  selectItem("block");
  const glm::dvec3 top{0.5, 0.2, 0.2};
  const std::uint64_t run = frame().runNumber;
  int clicks = 0;
  QObject::connect(&view(), &Viewport::pickAnswered, &view(), [&clicks] { ++clicks; });
  clickView(at(top));
  waitFor("the answer to the click", [&] { return clicks == 1; });

  drag(at(top), at(top + glm::dvec3{0.6, 0.4, 0}));
  waitFor("a new run", [&] { return frame().runNumber != run; });
  EXPECT_TRUE(isNear(pointOf("object.block.min"), {1, 0.5, 0}, 0.05));
  press({"Ctrl+D"});
  EXPECT_EQ(selected(), "object.block1");
  expectFileToRunTheSame(3);
}

TEST_F(ByHand, AWellIsDrilledByTheKeysAndDraggedButTheDecksOwnStay) {
  test::writeFile(folder() / "FLOOD.DATA", reservoir::benchFiveSpot(5, 5, 2, 360));
  launchTo(0, {.scene = openScene((folder() / "FLOOD.DATA").string()), .executor = makeCpuExecutor(1)});
  selectItem("P1");
  EXPECT_FALSE(figure().selected.empty() || action("delete").isEnabled() || action("nudgeLeft").isEnabled());

  press(Qt::Key_5);
  takeUp("Producer");
  press(Qt::Key_Return);
  waitFor("the well", [&] { return selected() == "well.P5"; });
  EXPECT_EQ(undoText(), "Undo Add P5");
  EXPECT_EQ(pointOf("well.P5.cell"), (glm::dvec3{3, 3, 0}));
  press(Qt::Key_Escape);

  const glm::dvec3 middle = boundsOfSelected().center();
  drag(at(middle), at(middle + glm::dvec3{frame().space->bounds.size().x / 5, 0, 0}));
  EXPECT_EQ(pointOf("well.P5.cell"), (glm::dvec3{4, 3, 0}));
  expectFileToRunTheSame(2);
}

}  // namespace
}  // namespace fluxarium::gui
