#include "gui/start/gallery.h"

#include <QAbstractButton>
#include <QApplication>
#include <QTest>

#include <set>

#include "compute/run/solver.h"
#include "compute/solvers.h"
#include "gui/editing/scene_panel.h"
#include "gui/start/offers.h"
#include "gui/text.h"
#include "resources/resources.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

std::vector<BuiltInScene> blankScenes() {
  std::vector<BuiltInScene> blanks = offeredScenes();
  std::erase_if(blanks, std::not_fn(isBlank));
  return blanks;
}

class StartPage : public WindowTest {
protected:
  void launchBare() {
    launchTo(5, {.scene = openScene(std::string{kFirstScene}),
                 .builtIn = true,
                 .showGallery = true,
                 .executor = makeCpuExecutor(1)});
  }

  Gallery& gallery() { return *window().parts().gallery; }
  std::string focused() { return window().focusWidget()->objectName().toStdString(); }

  void waitForTitle(const std::string& title) {
    waitFor(title, [&] { return frame().title == title; });
  }
};

TEST(Thumbnails, EverySceneHasASmallOneOfItsOwnAndNoneIsSpare) {
  std::set<std::string_view> pictures;
  for (const BuiltInScene& scene : builtInScenes()) {
    const std::string_view bytes = resource("thumbnails/" + scene.name + ".jpg");
    EXPECT_EQ(QImage::fromData(QByteArrayView{bytes.data(), std::ssize(bytes)}).size(), QSize(384, 216)) << scene.name;
    EXPECT_LT(bytes.size(), 32'000U) << scene.name;
    pictures.insert(bytes);
  }
  EXPECT_EQ(std::ssize(pictures), std::ranges::count_if(resources(), [](const Resource& file) {
              return file.path.starts_with("thumbnails/");
            }));
}

TEST(BlankScenes, EachSolverHasOneWithAnEndAndNoWarning) {
  std::vector<const Solver*> found;
  for (const BuiltInScene& blank : blankScenes()) {
    const ScenePtr scene = openScene(blank.name);
    EXPECT_THAT(scene->warnings, testing::IsEmpty()) << blank.name;
    EXPECT_TRUE(scene->until || scene->model->endTime()) << blank.name;
    found.push_back(scene->solver);
  }
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(solvers()));
}

TEST_F(StartPage, StandsBesideASceneAndGivesWayToTheOneClicked) {
  launchBare();
  EXPECT_TRUE(view().isVisible());
  EXPECT_GT(view().width(), 300);
  EXPECT_TRUE(find<QAbstractButton>(toQt(kFirstScene))->isChecked());

  auto* card = find<QAbstractButton>("lens");
  const std::string_view bytes = resource("thumbnails/lens.jpg");
  const QImage drawn = card->grab({0, 0, card->width(), card->width() * 9 / 16}).toImage();
  const auto coarse = [](const QImage& image) {
    return image.scaled(16, 9, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  };
  EXPECT_LT(meanDifference(coarse(drawn), coarse(QImage::fromData(QByteArrayView{bytes.data(), std::ssize(bytes)}))),
            5);

  click(card);
  waitForTitle("Lens");
  EXPECT_FALSE(gallery().isVisible());
  EXPECT_TRUE(window().parts().scenePanel->isVisible());
  waitForNotice(Topic::Welcome, "permittivity");
  press({"Ctrl+G"});
  EXPECT_TRUE(card->isVisible() && card->isChecked());
  EXPECT_EQ(window().size(), QSize(1000, 700));
  click(find<QAbstractButton>("closeGallery"));
  EXPECT_FALSE(gallery().isVisible());
}

TEST_F(StartPage, IsWorkedByTheKeyboardAlone) {
  launchBare();
  EXPECT_EQ(focused(), kFirstScene);
  const QPoint first = window().focusWidget()->pos();
  press(Qt::Key_Down);
  EXPECT_EQ(window().focusWidget()->x(), first.x());
  EXPECT_GT(window().focusWidget()->y(), first.y());
  press(Qt::Key_End);
  EXPECT_EQ(focused(), "blank_map");
  EXPECT_EQ(window().focusWidget()->visibleRegion(), QRegion{window().focusWidget()->rect()});
  press(Qt::Key_Escape);
  EXPECT_FALSE(gallery().isVisible());
  EXPECT_TRUE(view().hasFocus());

  press({"Ctrl+G"});
  press(Qt::Key_Right);
  const std::string next = focused();
  EXPECT_NE(next, kFirstScene);
  press(Qt::Key_Return);
  waitForTitle(openScene(next)->title);
}

TEST_F(StartPage, OffersRecentFilesAndDropsOneThatHasGone) {
  const std::filesystem::path other = folder() / "r&d.toml";
  test::writeFile(other, waveScene());
  launchTo(5, {.scene = openScene(other.string()), .executor = makeCpuExecutor(1)});
  launchTo(5);
  launchBare();
  const QString gone = fromPath(std::filesystem::canonical(other));
  std::filesystem::remove(other);
  click(find<QAbstractButton>(gone));
  waitForNotice(Topic::SceneError, "r&d.toml");
  EXPECT_EQ(window().findChild<QWidget*>(gone), nullptr);
  EXPECT_TRUE(gallery().isVisible());

  click(find<QAbstractButton>(fromPath(std::filesystem::canonical(sceneFile()))));
  waitForTitle("Test wave");
}

TEST_F(StartPage, BeginsABlankSceneOfEachSolverThatRuns) {
  launchBare();
  for (const BuiltInScene& blank : blankScenes()) {
    if (!gallery().isVisible()) {
      press({"Ctrl+G"});
    }
    click(find<QAbstractButton>(toQt(blank.solver->name)));
    auto* card = find<QAbstractButton>(toQt(blank.name));
    click(card);
    waitForTitle(blank.title);
    session().pause();
    press(Qt::Key_Period);
    waitFor("a step", [&] { return frame().step > 0; });
    EXPECT_EQ(notice(Topic::SceneError), "") << blank.name;
    EXPECT_TRUE(session().file().empty());
  }
}

TEST_F(StartPage, CtrlNBeginsABlankSceneOfThePresentSolverAndTheFileMenuOfAnother) {
  launchTo(5);
  press({"Ctrl+N"});
  waitForTitle("New wave scene");

  press({"Alt+F"});
  QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_F);
  QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_W);
  waitForTitle("New water scene");
}

}  // namespace
}  // namespace fluxarium::gui
