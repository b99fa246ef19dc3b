#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QTableWidget>
#include <QTest>

#include "compute/run/picture_settings.h"
#include "compute/solvers.h"
#include "gui/pictures/captures.h"
#include "gui/text.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

using testing::HasSubstr;

class Pictures : public WindowTest {
protected:
  const PictureSettings& settings() { return *session().scene()->picture; }

  std::filesystem::path onlyPicture() {
    const std::filesystem::directory_iterator first{folder() / "Pictures"};
    return first->path();
  }

  void zoomIn(int notches) { turnWheel(&view(), view().rect().center() + QPoint{60, -40}, notches); }

  void typeInCell(int row, int column, const QString& text) {
    auto* table = find<QTableWidget>("viewpointTable");
    const QPoint at = table->visualItemRect(table->item(row, column)).center();
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, at);
    QTest::mouseDClick(table->viewport(), Qt::LeftButton, {}, at);
    auto* editor = table->findChild<QLineEdit*>();
    ASSERT_NE(editor, nullptr);
    QTest::keySequence(editor, QKeySequence::SelectAll);
    QTest::keyClicks(editor, text);
    QTest::keyClick(editor, Qt::Key_Return);
    waitFor("the cell's editor to close", [&] { return table->findChild<QLineEdit*>() == nullptr; });
  }
};

TEST_F(Pictures, TheDialogPreviewsItsSettingsKeepsThemInTheSceneAndF12HeedsThem) {
  launchTo(100);
  const std::uint64_t run = frame().runNumber;
  withDialog([&] { press({"Shift+F12"}); },
             [&](QWidget& /*dialog*/) {
               choose("picture.background", "White");
               auto* preview = find<QWidget>("preview");
               waitFor("a white preview", [&] {
                 return preview->grab().toImage().pixelColor(preview->rect().center().x(), 3) == Qt::white;
               });
               EXPECT_EQ(settings().background, PictureSettings::Background::Theme);
               choose("picture.background", "Transparent, for a light page");
               choose("picture.supersample", "2 × 2");
               QTest::keyClick(find<QAbstractButton>("picture.title"), Qt::Key_Space);
               click(find<QAbstractButton>("keep"));
             });
  press({"F12"});
  waitForNotice(Topic::Output, "Saved");

  EXPECT_EQ(settings().supersample, 2);
  EXPECT_FALSE(settings().title);
  EXPECT_THAT(session().scene()->text(), HasSubstr("background = \"transparent\""));
  EXPECT_EQ(frame().runNumber, run);
  const QImage image{fromPath(onlyPicture())};
  EXPECT_EQ(image.pixelColor(1, 1).alpha(), 0);
  EXPECT_EQ(image.pixelColor(image.rect().center()).alpha(), 255);
}

TEST_F(Pictures, ADroppedScreenshotBringsBackTheEditedSceneAndTheView) {
  launchTo(50);
  type("source.antenna.frequency", "2 GHz");
  zoomIn(5);
  const glm::dvec2 place = pixelOf({1.3, 1.1});
  press({"F12"});
  waitForNotice(Topic::Output, "Saved");
  const std::string bytes = test::readFile(onlyPicture());
  destroyWindow();

  launch(options({"domain.max=[3,3]"}));
  drop(onlyPicture());
  waitFor("the picture's view", [&] { return glm::distance(pixelOf({1.3, 1.1}), place) < 0.01; });
  EXPECT_EQ(valueOf("source.antenna.frequency").number(), 2e9);
  EXPECT_FALSE(session().hasSceneFile());
  EXPECT_THROW(session().saveAs(onlyPicture()), std::runtime_error);
  EXPECT_TRUE(test::readFile(onlyPicture()) == bytes);
}

TEST_F(Pictures, AViewpointIsSavedRevisitedRenamedAndDeleted) {
  launchTo(50);
  const glm::dvec2 whole = pixelOf({1, 1});
  press({"Ctrl+B"});
  zoomIn(4);
  const glm::dvec2 near = pixelOf({1, 1});
  press({"Ctrl+B"});

  press({"Alt+1"});
  EXPECT_LT(glm::distance(pixelOf({1, 1}), whole), 0.01);
  press({"Alt+2"});
  EXPECT_LT(glm::distance(pixelOf({1, 1}), near), 0.01);

  press({"Ctrl+Shift+B"});
  typeInCell(0, 0, "all of it");
  QTest::keyClick(find<QAbstractButton>("openOn"), Qt::Key_Space);
  EXPECT_EQ(settings().viewpoint, "all of it");
  typeInCell(0, 0, "whole");
  EXPECT_EQ(settings().viewpoint, "whole");
  EXPECT_EQ(window().findChild<QAction*>("viewpoint1")->text(), "whole");
  typeInCell(0, 1, "soon");
  EXPECT_THAT(notice(Topic::SceneError), HasSubstr("key frame"));
  click(find<QAbstractButton>("deleteViewpoint"));
  ASSERT_EQ(settings().viewpoints.size(), 1);
  EXPECT_EQ(settings().viewpoints[0].name, "view 2");
  EXPECT_EQ(session().status().step, 50);
}

TEST_F(Pictures, ARecordingGlidesThroughTheKeyFramesThatWereSet) {
  launchTo(0, options({"picture={title=false,legend=false,axes=false,time_stamp=false,scale_bar=false}"}));
  turnWheel(&view(), view().rect().center(), -3);
  press({"Ctrl+B"});
  zoomIn(12);
  press({"Ctrl+B"});
  press({"Ctrl+Shift+B"});
  click(find<QAbstractButton>("keyViewpoint"));
  typeInCell(1, 1, "0.2 ns");
  click(find<QAbstractButton>("close"));
  withDialog([&] { press({"Shift+F9"}); },
             [&](QWidget& /*dialog*/) {
               choose("picture.camera", "Key frames");
               choose("picture.background", "Transparent, for a light page");
               type("width", "200", false);
               type("height", "200", false);
               type("interval", "0.1 ns", false);
               type("path", fromPath(folder() / "%d.png"));
             });
  press({"Space"});
  waitFor("three frames", [&] { return window().captures().framesRecorded() >= 3; });
  press({"F9"});
  ASSERT_TRUE(window().captures().finishAll());

  // At first the domain is small in the picture, and in the end it fills it.
  EXPECT_EQ(QImage{fromPath(folder() / "0.png")}.pixelColor(5, 5).alpha(), 0);
  EXPECT_EQ(QImage{fromPath(folder() / "2.png")}.pixelColor(5, 5).alpha(), 255);
}

TEST_F(Pictures, A3dSceneOpensOnItsViewpointAndADraggedViewIsSavedExactly) {
  LaunchOptions water = options();
  water.scene = openScene("dam_break_3d", {"viewpoint.side={azimuth=10deg,elevation=0}", "picture.viewpoint=side"});
  launchTo(0, water);
  const auto eye = [&] { return view().camera().inSpace().perspective().eye; };
  waitFor("the viewpoint", [&] { return view().camera().inSpace().elevation() == 0; });
  const glm::dvec3 side = eye();

  mouseDown(&view(), {30, 30});
  mouseMove(&view(), {90, 70});
  mouseUp(&view(), {90, 70});
  zoomIn(2);
  const glm::dvec3 dragged = eye();
  ASSERT_GT(glm::distance(dragged, side), 0.5);
  press({"Ctrl+B"});

  press({"Alt+1"});
  EXPECT_LT(glm::distance(eye(), side), 1e-6);
  press({"Alt+2"});
  EXPECT_LT(glm::distance(eye(), dragged), 1e-6);
}

}  // namespace
}  // namespace fluxarium::gui
