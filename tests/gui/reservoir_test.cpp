#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QToolButton>
#include <QTreeWidget>

#include <future>

#include "compute/reservoir/examples/examples.h"
#include "compute/scene/units.h"
#include "compute/solvers.h"
#include "gui/editing/placing_tool.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kRate = "well.P1.oil_rate";
constexpr double kDay = 86400;

/// A deck of 5 x 5 x 2 cells and 360 days, with an injector INJ and the producers P1 to P4.
class Reservoirs : public WindowTest {
protected:
  std::filesystem::path deckFile() const { return folder() / "FLOOD.DATA"; }

  LaunchOptions deck(const std::vector<std::string>& assignments = {}) const {
    test::writeFile(deckFile(), reservoir::benchFiveSpot(5, 5, 2, 360));
    return {.scene = openScene(deckFile().string(), assignments), .executor = makeCpuExecutor(1)};
  }

  void pauseAfter(double days, LaunchOptions options) {
    options.goal = Goal{.until = days * kDay};
    launch(options);
    waitForDay(days);
  }

  void waitForDay(double days) {
    waitFor("a pause", [&] { return !session().isRunning() && frame().time >= days * kDay; });
  }

  void runTo(double days) {
    session().setSpeed(Runner::kUnlimitedSpeed);
    session().runTo({.until = days * kDay});
    waitForDay(days);
  }

  std::string selectedItem() { return find<QTreeWidget>("items")->currentItem()->text(0).toStdString(); }
  bool isOverridden(const std::string& key) { return session().scene()->find(key)->isOverridden; }
  void clickView(QPoint at) { QTest::mouseClick(&view(), Qt::LeftButton, {}, at); }

  QPoint middleOfRock() {
    waitFor("the camera", [&] { return view().camera().inSpace().isSettled(); });
    const glm::dvec3 middle = frame().space.value_or(Space{}).bounds.center();
    const glm::dvec2 pixel = view().camera().inSpace().perspective().pixelFromWorld(middle).value_or(glm::dvec2{0});
    return (QPointF{pixel.x, pixel.y} / view().devicePixelRatio()).toPoint();
  }

  /// Waits until it is plotted as far as the frame's time.
  QList<QPointF> curve(const QString& name) {
    QList<QPointF> points;
    waitFor(name.toStdString(), [&] {
      for (const Chart& chart : window().parts().plot->charts()) {
        if (chart.graph.curves[0].name == name) {
          points.clear();
          for (const glm::dvec2 point : chart.lines[0]) {
            points.append({point.x / kDay, point.y});
          }
        }
      }
      return !points.isEmpty() && points.back().x() >= frame().time / kDay - 1e-6;
    });
    return points;
  }
};

TEST_F(Reservoirs, ASliderOverridesTheScheduleUntilItIsReleased) {
  pauseAfter(30, deck());
  EXPECT_EQ(selectedItem(), "INJ");
  EXPECT_TRUE(find<QSlider>("well.INJ.water_rate")->isVisible() && find<QCheckBox>("well.INJ.open")->isVisible());
  selectItem("P1");
  const double scheduled = curve("WOPR:P1").back().y();
  const double pressureLimit = curve("WBHP:P1").back().y();  // So small a field cannot give the deck's rate.
  auto* field = find<QLineEdit>(kRate);
  auto* release = find<QToolButton>(kRate);
  EXPECT_TRUE(field->text().isEmpty() && !release->isVisible());
  EXPECT_DOUBLE_EQ(parseQuantity(field->placeholderText().toStdString(), "m^3/s"), valueOf(kRate).number());

  const std::uint64_t run = frame().runNumber;
  dragAndRelease(kRate, 0.01);
  EXPECT_TRUE(isOverridden(kRate) && release->isVisible() && window().isWindowModified());
  const double asked = parseQuantity(field->text().toStdString(), "m^3/s") * kDay;
  EXPECT_TRUE(asked > 0 && asked < scheduled / 2) << asked;
  runTo(60);
  EXPECT_NEAR(curve("WOPR:P1").back().y(), asked, 1e-3 * asked);
  EXPECT_GT(curve("WBHP:P1").back().y(), pressureLimit + 1);

  click(release);
  EXPECT_FALSE(isOverridden(kRate) || release->isVisible());
  runTo(90);
  EXPECT_NEAR(curve("WBHP:P1").back().y(), pressureLimit, 1e-3);
  EXPECT_EQ(frame().runNumber, run);
}

TEST_F(Reservoirs, ControlsShowWhatTheScheduleSaysOnTheDayInView) {
  std::string text = reservoir::benchFiveSpot(5, 5, 2, 30);
  text.resize(std::min(text.size(), text.rfind("\nEND")));
  test::writeFile(deckFile(),
                  text + "\nWCONPROD\n P1 OPEN ORAT 7 4* 100 /\n P2 SHUT BHP 5* 100 /\n/\nTSTEP\n 30 /\nEND\n");
  pauseAfter(40, {.scene = openScene(deckFile().string()), .executor = makeCpuExecutor(1)});
  selectItem("P1");
  EXPECT_EQ(find<QLineEdit>(kRate)->placeholderText().toStdString(), "7 sm³/day");
  selectItem("P2");
  EXPECT_FALSE(find<QCheckBox>("well.P2.open")->isChecked());
  EXPECT_EQ(find<QLineEdit>("well.P2.oil_rate")->placeholderText().toStdString(), "no limit");
}

TEST_F(Reservoirs, ABareNumberIsInTheDecksUnitAndAWellIsShutAndReleasedWhole) {
  pauseAfter(30, deck());
  selectItem("P1");
  type(kRate, "0.001");  // As m^3/s, this would be within the slider's travel.
  EXPECT_DOUBLE_EQ(valueOf(kRate).number(), 0.001 / kDay);
  click(find<QCheckBox>("well.P1.open"));
  runTo(60);
  EXPECT_EQ(curve("WOPR:P1").back().y(), 0);
  click(find<QToolButton>("dropItem"));
  EXPECT_FALSE(isOverridden(kRate) || isOverridden("well.P1.open"));
}

TEST_F(Reservoirs, AClickInspectsButWithTheToolDrillsAWellThatCanBeRemoved) {
  pauseAfter(60, deck());
  const std::uint64_t run = frame().runNumber;
  const QList<QPointF> past = curve("FPR");
  clickView(middleOfRock());
  waitFor("the facts", [&] { return !frame().inspection.empty(); });
  EXPECT_EQ(session().scene()->find("well.P5.kind"), nullptr);

  press(Qt::Key_D);
  EXPECT_EQ(view().cursor().shape(), Qt::CrossCursor);
  clickView({5, view().height() - 5});
  waitForNotice(Topic::Placing, "met nothing");
  clickView(middleOfRock());
  waitFor("the well", [&] { return selectedItem() == "P5"; });
  EXPECT_EQ(notice(Topic::Placing), "");
  EXPECT_EQ(find<QLineEdit>("well.P5.from")->text().toStdString(), "60 day");
  press(Qt::Key_Escape);
  EXPECT_FALSE(window().placingTool().action()->isChecked());

  runTo(120);
  EXPECT_EQ(curve("WOPR:P5").front().x(), 90);
  EXPECT_GT(curve("WOPR:P5").front().y(), 0);
  choose("curveGroup", "Field");
  EXPECT_EQ(curve("FPR").first(past.size()), past);

  click(find<QToolButton>("dropItem"));
  EXPECT_EQ(session().scene()->find("well.P5.kind"), nullptr);
  runTo(150);
  EXPECT_EQ(frame().runNumber, run);
}

TEST_F(Reservoirs, TheToolsMenuChoosesTheKindOfWell) {
  pauseAfter(30, deck());
  auto* button = find<QToolButton>("placeButton");
  QMenu* menu = button->menu();
  QTimer::singleShot(0, menu, [menu] {
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().at(1)).center());
  });
  button->showMenu();
  clickView(middleOfRock());
  waitFor("the well", [&] { return selectedItem() == "W1"; });
  EXPECT_EQ(valueOf("well.W1.kind").text(), "water_injector");
}

TEST_F(Reservoirs, OneOfManyWellsIsFoundByItsName) {
  std::vector<std::string> wells;
  for (int index = 10; index < 50; ++index) {
    wells.push_back("well.N" + std::to_string(index) + "={kind=producer, cell=[2,2], oil_rate=0}");
  }
  pauseAfter(0, deck(wells));
  type("search", "n37");
  EXPECT_EQ(selectedItem(), "N37");
  EXPECT_EQ(find<QComboBox>("curveGroup")->currentText().toStdString(), "N37");
  EXPECT_LT(window().findChildren<QSlider*>().size(), 40);
}

TEST_F(Reservoirs, CurvesAreChosenPlottedInDaysAndExportedToTheEndOfTheSchedule) {
  pauseAfter(30, deck());
  auto* quantities = find<QMenu>("quantityMenu");
  quantities->popup({});
  auto* total = find<QCheckBox>("FWPT");
  QTest::mouseClick(total, Qt::LeftButton, {}, {8, total->height() / 2});
  quantities->close();
  runTo(360);
  EXPECT_THAT(notice(Topic::End), HasSubstr("schedule has ended"));
  EXPECT_EQ(curve("FOPT").size(), 12);
  EXPECT_EQ(curve("FWPT").back().x(), 360);
  waitFor("the status", [&] { return label("time") == "day 360 of 360" && find<QLabel>("ended")->isVisible(); });
  QString latest = window().parts().plot->charts().at(0).graph.curves[0].headline;
  EXPECT_NEAR(std::stod(latest.remove(QChar{0x202F}).toStdString()), curve("FOPR").back().y(),
              1e-3 * curve("FOPR").back().y());
  EXPECT_EQ(label("ended"), "End of schedule");

  withDialog([&] { press({"Ctrl+Shift+E"}); }, [&](QWidget&) { type("path", fromPath(folder() / "curves.csv")); });
  waitForNotice(Topic::Output, "curves.csv");
  const std::string table = test::readFile(folder() / "curves.csv");
  EXPECT_THAT(table, testing::AllOf(StartsWith("TIME,FOPR,"), HasSubstr("\n30,"), HasSubstr("\n360,")));

  withDialog([&] { press({"Ctrl+E"}); },
             [&](QWidget& dialog) {
               const auto* format = find<QComboBox>("format");
               EXPECT_THAT((std::array{format->itemData(0), format->itemData(1), format->itemData(2)}),
                           ElementsAre(".vtkhdf", ".csv", QVariant{}));
               dialog.close();
             });
}

TEST_F(Reservoirs, ADroppedDeckGoesToTheCpuAndTheNextSceneComesBack) {
  deck();
  LaunchOptions asked = options();
  asked.cpu = makeCpuExecutor(1);
  launch(asked);
  drop(deckFile());
  waitFor("the reason", [&] { return label("backend").ends_with("only 50 cells"); });
  EXPECT_GT(asked.cpu->usedBytes(), 0);
  EXPECT_EQ(SceneFiles::recent().value(0), fromPath(std::filesystem::canonical(deckFile())));
  EXPECT_TRUE(find<QLineEdit>("run.speed")->text().endsWith("day/s"));
  EXPECT_FALSE(find<QComboBox>("detail")->isVisible());

  drop(sceneFile());
  waitFor("the main executor", [&] { return label("backend").ends_with("host copy"); });
  EXPECT_EQ(asked.cpu->usedBytes(), 0);
}

TEST_F(Reservoirs, TheWindowGoesOnWhileASceneIsReadAndEscapeGivesThatUp) {
  launch();
  for (const bool cancels : {false, true}) {
    std::promise<void> disk;
    bool received = false;
    session().loader().start(
        "Reading…",
        [slow = disk.get_future().share()] {
          slow.wait();
          return SceneLoader::Result{};
        },
        [&](const SceneLoader::Result&) { received = true; });
    waitForNotice(Topic::Reading, "Reading");
    waitForSteps(20);
    if (cancels) {
      QTest::keyClick(window().windowHandle(), Qt::Key_Escape);
    }
    disk.set_value();
    waitFor("the reader", [&] { return !SceneLoader::hasThreads() && notice(Topic::Reading).empty(); });
    EXPECT_EQ(received, !cancels);
  }
}

TEST_F(Reservoirs, ASlowEditDoesNotTakeThePlaceOfASceneThatIsBeingOpened) {
  launch({.scene = openScene("five_spot", {"input.cell=100"}), .executor = makeCpuExecutor(1)});
  std::promise<void> disk;
  bool received = false;
  session().loader().start(
      "Reading…",
      [slow = disk.get_future().share()] {
        slow.wait();
        return SceneLoader::Result{};
      },
      [&](const SceneLoader::Result&) { received = true; });

  session().edit({{"input.cell", Value{150.0}}});
  EXPECT_THAT(notice(Topic::SceneError), StartsWith("Another scene is being opened"));
  disk.set_value();
  waitFor("the scene", [&] { return received; });
}

}  // namespace
}  // namespace fluxarium::gui
