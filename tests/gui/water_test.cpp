#include <QtTest/qtestmouse.h>
#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>

#include <algorithm>
#include <cmath>

#include "compute/scene/units.h"
#include "gui/pictures/captures.h"
#include "gui/plots/probe_plot.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kFlatTank = R"(solver = "sph"
[domain]
min = [0, 0]
max = [1, 0.6]
spacing = "2.5 cm"
[fluid]
level = 0.3
[[probe]]
name = "bottom"
quantity = "pressure"
at = [0.5, 0.05]
[[probe]]
name = "gauge"
quantity = "depth"
at = [0.1, 0]
[[probe]]
name = "load"
quantity = "force"
object = "tank.left"
)";

constexpr const char* kDeepTank = R"(solver = "sph"
[domain]
min = [0, 0, 0]
max = [0.8, 0.4, 0.5]
spacing = "5 cm"
[fluid]
level = 0.3
[[probe]]
name = "corner"
quantity = "pressure"
at = [0.1, 0.1, 0.1]
)";

class Water : public WindowTest {
protected:
  LaunchOptions tank(const char* text, const std::vector<std::string>& assignments = {}) {
    test::writeFile(sceneFile(), text);
    return options(assignments);
  }

  const render::OrbitCamera& camera() { return view().camera().inSpace(); }
  QPoint middle() { return view().rect().center(); }
  bool offers(const QString& action) { return window().findChild<QAction*>(action)->isVisible(); }

  void drag(QPoint by, Qt::MouseButton button) {
    QTest::mousePress(&view(), button, {}, middle());
    QTest::mouseMove(&view(), middle() + by);
    QTest::mouseRelease(&view(), button, {}, middle() + by);
  }

  void advance(std::int64_t steps) {
    const std::int64_t target = frame().step + steps;
    session().runSteps(steps);
    waitUntilPausedAt(target);
  }

  /// Drags 60 pixels to the right in 60 steps, and returns the speed of the fastest water.
  double speedAfterStroke(QPoint from, Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(&view(), Qt::LeftButton, modifiers, from);
    for (int moved = 10; moved <= 60; moved += 10) {
      QTest::mouseMove(&view(), from + QPoint{moved, 0});
      advance(10);
    }
    const double speed = frame().particles->peak;
    QTest::mouseRelease(&view(), Qt::LeftButton, modifiers, from + QPoint{60, 0});
    advance(1);
    return speed;
  }
};

TEST_F(Water, InSpaceTheLeftButtonOrbitsTheRightPansAndTheWheelZooms) {
  launchTo(2, tank(kDeepTank));
  const QImage home = picture();
  const double azimuth = camera().azimuth();

  drag({90, 0}, Qt::LeftButton);
  view().fit();
  const QImage turned = picture();
  const double turnedTo = camera().azimuth();
  EXPECT_LT(turnedTo, azimuth - 0.1) << "the near side follows the mouse";
  EXPECT_GT(meanDifference(home, turned), 2);

  drag({60, 20}, Qt::RightButton);
  EXPECT_EQ(camera().azimuth(), turnedTo);
  EXPECT_GT(meanDifference(turned, picture()), 2);
  press({"Ctrl+0"});
  EXPECT_EQ(picture(), turned);

  turnWheel(&view(), middle(), 3);
  EXPECT_GT(meanDifference(turned, picture()), 2);
  press(Qt::Key_0);
  EXPECT_EQ(picture(), home);
}

TEST_F(Water, EachDigitLooksAlongItsAxis) {
  launchTo(2, tank(kDeepTank));
  const std::vector<std::pair<Qt::Key, glm::dvec3>> eyes{{Qt::Key_1, {0, -1, 0}}, {Qt::Key_2, {0, 1, 0}},
                                                         {Qt::Key_3, {-1, 0, 0}}, {Qt::Key_4, {1, 0, 0}},
                                                         {Qt::Key_5, {0, 0, 1}},  {Qt::Key_6, {0, 0, -1}}};
  for (const auto& [key, eye] : eyes) {
    press(key);
    const double level = std::cos(camera().elevation());
    EXPECT_NEAR(level * std::cos(camera().azimuth()), eye.x, 0.01) << key;
    EXPECT_NEAR(level * std::sin(camera().azimuth()), eye.y, 0.01) << key;
    EXPECT_NEAR(std::sin(camera().elevation()), eye.z, 0.01) << key;
  }
}

TEST_F(Water, ToolsAndDetailStepsComeAndGoWithTheScene) {
  launchTo(2, tank(kDeepTank));
  EXPECT_TRUE(offers("axisViews") && offers("stir"));
  choose("detail", "× 1.25");
  EXPECT_DOUBLE_EQ(valueOf("domain.spacing").number(), 0.04);

  test::writeFile(sceneFile(), kFlatTank);
  session().reload();
  waitFor("a flat tank", [&] { return !view().showsSpace(); });
  EXPECT_TRUE(!offers("axisViews") && offers("stir"));
  EXPECT_EQ(find<QComboBox>("detail")->findText("× 1.25"), -1);

  session().open("lens");
  waitFor("a field", [&] { return frame().field.has_value(); });
  EXPECT_FALSE(offers("stir"));
}

TEST_F(Water, CtrlDragStirsStillWaterAndAPlainDragDoesNot) {
  launchTo(10, tank(kFlatTank));
  const double still = speedAfterStroke(positionOf({0.3, 0.15}), {});
  EXPECT_TRUE(session().runner().course().changes.empty());
  view().fit();

  EXPECT_GT(speedAfterStroke(positionOf({0.3, 0.15}), Qt::ControlModifier), 5 * still);
  EXPECT_TRUE(view().camera().isFitted());
  const std::vector<Change> log = session().runner().course().changes;
  ASSERT_GE(log.size(), 2U);
  const glm::dvec3 point = log[log.size() - 2].touch.value().point;
  EXPECT_NEAR(point.x, 0.3 + 60 * view().devicePixelRatio() / pixelsPerMetre(), 0.005);
  EXPECT_NEAR(point.y, 0.15, 0.005);
  EXPECT_FALSE(log.back().touch);
}

TEST_F(Water, TheStirringToolShowsARingAndStirsInSpaceWithoutTurningIt) {
  launchTo(10, tank(kDeepTank));
  advance(60);
  const double still = frame().particles->peak;
  const double azimuth = camera().azimuth();
  press(Qt::Key_S);
  EXPECT_EQ(view().cursor().shape(), Qt::BitmapCursor);
  EXPECT_GT(speedAfterStroke(middle() + QPoint{-30, 30}, {}), 5 * still);
  EXPECT_EQ(camera().azimuth(), azimuth);
  press(Qt::Key_S);
  EXPECT_NE(view().cursor().shape(), Qt::BitmapCursor);
}

TEST_F(Water, TheLiveSlidersAreOnTheFirstPageAndRestartNothing) {
  launchTo(10, tank(kFlatTank, {"domain.motion.kind=sine", "domain.motion.direction=[1,0]",
                                "domain.motion.amplitude=1cm", "domain.motion.period=2s"}));
  const std::uint64_t run = frame().runNumber;
  for (const char* key :
       {"domain.motion.amplitude", "domain.motion.period", "domain.gravity", "domain.tilt", "fluid.viscosity"}) {
    const Value before = valueOf(key);
    dragAndRelease(key, 0.7);
    EXPECT_NE(valueOf(key), before) << key;
    advance(2);
    EXPECT_GT(std::ranges::count(session().runner().course().changes.back().keys, key), 0) << key;
  }
  EXPECT_EQ(frame().runNumber, run);
  EXPECT_EQ(notice(Topic::SceneError), "");
}

TEST_F(Water, APointInSpaceHasThreeControlsAndEveryItemHasItsPage) {
  launchTo(2, tank(kDeepTank));
  selectItem("corner");
  const auto fields = find<QWidget>("probe.corner.at")->findChildren<QLineEdit*>();
  ASSERT_EQ(fields.size(), 3);
  fields[2]->setObjectName("z");
  type("z", "20 cm");
  EXPECT_EQ(valueOf("probe.corner.at"), parseValue("[0.1, 0.1, 0.2]"));

  selectItem("Numerics");
  EXPECT_EQ(find<QComboBox>("sph.kernel")->currentText().toStdString(), "wendland");
  selectItem("Fluid");
  EXPECT_EQ(window().findChild<QWidget*>("fluid.velocity"), nullptr) << "a formula has no control";

  // The same key with a coordinate fewer.
  selectItem("Controls");
  test::writeFile(sceneFile(), kFlatTank);
  session().reload();
  waitForScene();
  EXPECT_EQ(find<QWidget>("domain.gravity")->findChildren<QSlider*>().size(), 2);
}

TEST_F(Water, TheCursorReadsThePressureTheBarCountsParticlesAndEachUnitHasAChart) {
  launchTo(20, tank(kFlatTank, {"view.field=pressure"}));
  waitFor("a value under the cursor", [&] {
    mouseMove(&view(), positionOf({0.5, 0.1}));
    return label("cursor").find("Pressure = ") != std::string::npos;
  });
  const std::string text = label("cursor");
  // The nearest particle is within a spacing of the cursor.
  EXPECT_NEAR(parseQuantity(text.substr(text.find('=') + 1), "Pa"), 998 * 9.81 * 0.2, 998 * 9.81 * 0.025);
  waitFor("the count of 40 x 12", [&] { return label("tallies").starts_with("480 "); });
  EXPECT_THAT(label("rate"), testing::EndsWith("particle/s"));
  EXPECT_EQ(window().parts().plot->charts().size(), 3);
}

TEST_F(Water, AnItemWithNoControlsIsListedAndSaysSo) {
  launchTo(2, tank(kFlatTank));
  selectItem("load");
  EXPECT_TRUE(find<QLabel>("noControls")->isVisible());
  selectItem("gauge");
  EXPECT_FALSE(find<QLabel>("noControls")->isVisible());
}

TEST_F(Water, TheTimeAxisStartsShortAndGrowsInRoundSteps) {
  launchTo(2, tank(kFlatTank, {"domain.spacing=10cm", "run.speed=1"}));
  const auto endsAt = [&](double seconds) {
    const Range times = window().parts().plot->charts().at(0).x.range;
    return times.min == 0 && std::abs(times.max - seconds) < 1e-6;
  };
  for (const auto& [time, end] : {std::pair{0.15, 0.2}, {0.3, 0.5}, {0.6, 1}}) {
    session().runner().run({.until = time});
    waitFor("an axis of " + formatQuantity(end, "s"), [&, seconds = end] { return endsAt(seconds); });
  }
}

TEST_F(Water, ColouringIsOfferedOnlyWhileThePictureShowsValues) {
  const auto offered = [&] {
    return std::ranges::count_if(QStringList{"view.field", "view.colormap", "view.range"},
                                 [&](const QString& key) { return window().findChild<QWidget*>(key) != nullptr; });
  };
  launchTo(2, tank(kDeepTank, {"view.style=liquid"}));
  EXPECT_EQ(offered(), 0);
  choose("view.style", "particles");
  waitFor("the controls", [&] { return offered() == 3; });
  EXPECT_FALSE(find<QComboBox>("view.colormap")->itemIcon(0).isNull());
  choose("view.style", "liquid");
  waitFor("them to go", [&] { return offered() == 0; });
}

TEST_F(Water, ABlowUpPausesSaysWhyKeepsThePictureAndRunStartsAgain) {
  LaunchOptions unstable = tank(kFlatTank, {"sph.time_step=20ms"});
  unstable.record = folder() / "frame.png";
  unstable.size = PictureSize{160, 120};
  launch(unstable);
  waitForNotice(Topic::BlowUp, "sph.time_step");
  waitForNotice(Topic::Output, "Recorded");
  waitUntilPausedAt(session().runner().status().step);
  EXPECT_TRUE(frame().particles);
  window().captures().screenshot(folder() / "last.png");
  waitForNotice(Topic::Output, "last.png");

  const std::uint64_t run = frame().runNumber;
  session().edit({{"sph.time_step", std::nullopt}});
  press(Qt::Key_Space);
  waitFor("a new run", [&] { return frame().runNumber != run && frame().step > 100; });
  EXPECT_EQ(notice(Topic::BlowUp), "");
}

}  // namespace
}  // namespace fluxarium::gui
