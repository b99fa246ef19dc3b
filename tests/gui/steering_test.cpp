#include <QtTest/qtestkeyboard.h>
#include <QAbstractButton>
#include <QComboBox>
#include <QLineEdit>
#include <QSlider>

#include <cmath>

#include "compute/scene/units.h"
#include "tests/compute/run/counter_solver.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

using testing::HasSubstr;

constexpr double kSpeedOfLight = 299'792'458;
constexpr const char* kFrequency = "source.antenna.frequency";

class Steering : public WindowTest {
protected:
  /// From the changes between the warm and the cold half of the colour map, to the left of the source.
  double wavelengthInPixels() {
    const QImage pixels = picture();
    const glm::ivec2 from{pixelOf({0.2, 1.2})};
    const glm::ivec2 to{pixelOf({1.0, 1.2})};
    std::vector<int> crossings;
    int side = 0;
    for (int x = from.x; x < to.x; ++x) {
      const QColor color = pixels.pixelColor(x, from.y);
      const int warmth = color.red() - color.blue();
      if (std::abs(warmth) > 25 && warmth * side <= 0) {
        if (side != 0) {
          crossings.push_back(x);
        }
        side = warmth;
      }
    }
    return crossings.size() < 3 ? 0 : 2.0 * (crossings.back() - crossings.front()) / (crossings.size() - 1);
  }

  void runSteps(int count) {
    const std::int64_t target = frame().step + count;
    withDialog([&] { press({"Ctrl+Shift+N"}); }, [&](QWidget&) { type("steps", QString::number(count)); });
    waitUntilPausedAt(target);
  }
};

TEST_F(Steering, DraggingTheFrequencyChangesTheWavelengthWithNoRestart) {
  launchTo(500);
  const std::uint64_t run = frame().runNumber;
  // Each end of the measured stretch is uncertain by a pixel or two in 140.
  EXPECT_NEAR(wavelengthInPixels() / pixelsPerMetre(), 0.2, 0.01);

  auto* slider = find<QSlider>(kFrequency);
  dragTo(slider, 0.82);
  const double frequency = valueOf(kFrequency).number();
  EXPECT_GT(frequency, 2.2e9) << "a live parameter acts before the slider is let go";
  mouseUp(slider, along(slider, 0.82));
  runSteps(500);

  EXPECT_NEAR(wavelengthInPixels() / pixelsPerMetre() / (kSpeedOfLight / frequency), 1, 0.05);
  EXPECT_EQ(frame().runNumber, run);
}

TEST_F(Steering, SpacePausesAndRunsWhicheverControlHasTheFocus) {
  launch();
  for (QWidget* control : std::initializer_list<QWidget*>{&view(), find<QSlider>(kFrequency), find<QComboBox>("detail"),
                                                          find<QAbstractButton>("view.outlines")}) {
    control->setFocus();
    press(Qt::Key_Space);
    waitFor("a pause", [&] { return !session().status().running; });
    press(Qt::Key_Space);
    waitForSteps(5);
  }
  EXPECT_FALSE(session().isModified());
}

TEST_F(Steering, StepsAreCountedExactlyAndResetReturnsToZero) {
  launchTo(10);
  for (int i = 0; i < 3; ++i) {
    press(Qt::Key_Period);
  }
  waitUntilPausedAt(13);
  runSteps(1000);
  waitFor("the status bar", [&] { return label("step") == "step 1\u202f013"; });

  press({"Ctrl+R"});
  waitUntilPausedAt(0);
  EXPECT_EQ(frame().field->peak, 0);
}

TEST_F(Steering, AGoalHoldsThroughAPause) {
  LaunchOptions slow = options({"run.speed=1e-15"});
  slow.goal = Goal{.steps = 300};
  launch(slow);
  press(Qt::Key_Space);
  waitFor("a pause", [&] { return !session().status().running; });
  type("run.speed", "maximum");
  press(Qt::Key_Space);
  waitUntilPausedAt(300);
  EXPECT_EQ(session().status().step, 300);
}

TEST_F(Steering, TypedValuesTakeUnitsAndMayExceedTheSlider) {
  launchTo(10);
  for (const auto& [text, hertz] : {std::pair{"2", 2e9}, {"900 MHz", 9e8}, {"1.2e9", 1.2e9}, {"7 GHz", 7e9}}) {
    type(kFrequency, text);
    EXPECT_DOUBLE_EQ(valueOf(kFrequency).number(), hertz) << text;
  }
  EXPECT_EQ(find<QLineEdit>(kFrequency)->text().toStdString(), "7 GHz");
  EXPECT_THAT(notice(Topic::SceneWarnings), HasSubstr("cells"));
  EXPECT_FALSE(session().isRunning()) << "the space in a typed value is no command";
}

TEST_F(Steering, AClickSelectsAFieldAndEscapeTakesBackWhatWasTyped) {
  launchTo(10);
  auto* field = find<QLineEdit>(kFrequency);
  click(field);
  QTest::keyClicks(field, "2");
  EXPECT_EQ(field->text().toStdString(), "2");
  press(Qt::Key_Escape);
  EXPECT_EQ(field->text().toStdString(), "1.5 GHz");
  EXPECT_FALSE(session().isModified());
  press(Qt::Key_Space);
  EXPECT_TRUE(session().isRunning());
}

TEST_F(Steering, ThePointsOfAPolygonCanBeTyped) {
  test::writeFile(sceneFile(), waveScene() + R"(
[[object]]
name = "wedge"
shape = "polygon"
points = [[0.3, 0.3], [0.6, 0.3], [0.3, 0.6]]
material = "metal"
)");
  launchTo(10);
  selectItem("wedge");
  type("object.wedge.points", "[0.3, 0.3], [0.6");
  EXPECT_THAT(notice(Topic::SceneError), HasSubstr("object.wedge.points"));
  type("object.wedge.points", "[0.3, 0.3], [1 m, 0.3], [1, 50 cm], [0.3, 0.6]");
  EXPECT_EQ(valueOf("object.wedge.points").list().at(2), (Value{Value::List{{1.0}, {0.5}}}));
}

TEST_F(Steering, ABadValueIsExplainedAndChangesNothing) {
  launchTo(10);
  const ScenePtr before = session().scene();
  for (const char* text : {"3 m", "fast", "nan", "-1", "400 GHz"}) {
    window().notices().dismiss(Topic::SceneError);
    type(kFrequency, text);
    EXPECT_THAT(notice(Topic::SceneError), HasSubstr(kFrequency)) << text;
    EXPECT_EQ(find<QLineEdit>(kFrequency)->text().toStdString(), "1.5 GHz") << text;
  }
  EXPECT_EQ(session().scene(), before);

  type(kFrequency, "1");
  EXPECT_EQ(notice(Topic::SceneError), "");
}

TEST_F(Steering, AGridTooLargeForMemoryLeavesTheRunAsItWas) {
  launchTo(10);
  const std::uint64_t run = frame().runNumber;
  selectItem("Domain");
  type("domain.cell", "10 um");
  waitForNotice(Topic::SceneError, "memory");
  EXPECT_EQ(find<QLineEdit>("domain.cell")->text().toStdString(), formatQuantity(0.01, "m"));
  EXPECT_FALSE(window().isWindowModified());
  press(Qt::Key_Period);
  waitUntilPausedAt(11);
  EXPECT_EQ(frame().runNumber, run);
}

TEST_F(Steering, AParameterThatRestartsActsOnRelease) {
  launchTo(10);
  selectItem("Domain");
  EXPECT_NE(find<QWidget>("domain.pml_cells")->findChild<QWidget*>("restartMark"), nullptr);
  auto* slider = find<QSlider>("domain.pml_cells");
  dragTo(slider, 0.7);
  EXPECT_EQ(valueOf("domain.pml_cells").number(), 10);
  const double shown = find<QLineEdit>("domain.pml_cells")->text().toDouble();
  EXPECT_GT(shown, 10);
  mouseUp(slider, along(slider, 0.7));
  EXPECT_EQ(valueOf("domain.pml_cells").number(), shown);
  waitUntilPausedAt(0);
}

TEST_F(Steering, ArrowKeysMoveASliderAndTheWheelMovesOnlyOneWithTheFocus) {
  launchTo(10);
  auto* slider = find<QSlider>(kFrequency);
  const int position = slider->value();
  turnWheel(slider, slider->rect().center(), 1);
  EXPECT_EQ(slider->value(), position);

  slider->setFocus();
  press(Qt::Key_Left);
  waitFor("a lower frequency", [&] { return valueOf(kFrequency).number() < 1.5e9; });
  turnWheel(slider, slider->rect().center(), 1);
  waitFor("a higher frequency", [&] { return valueOf(kFrequency).number() > 1.5e9; });
}

TEST_F(Steering, TheFormFollowsTheParametersThatAnEditBrings) {
  launchTo(10);
  choose("source.antenna.waveform", "pulse");
  EXPECT_EQ(window().findChild<QWidget*>(kFrequency), nullptr);
  type("source.antenna.band", "1 GHz");
  EXPECT_EQ(valueOf("source.antenna.band"), (Value{Value::List{{1e9}, {2.25e9}}}));
}

TEST_F(Steering, TheTopOfTheSpeedSliderIsUnlimitedAndNotSaved) {
  launchTo(10);
  dragAndRelease("run.speed", 1);
  EXPECT_EQ(session().speed(), Runner::kUnlimitedSpeed);
  EXPECT_FALSE(session().isModified());
  type("run.speed", "10 ns/s");
  type("run.speed", "maximum");
  EXPECT_FALSE(session().isModified());
  type("run.speed", "2 ns/s");
  EXPECT_DOUBLE_EQ(session().speed(), 2e-9);
  EXPECT_TRUE(session().isModified());
}

TEST_F(Steering, AFixedRangeStartsFromTheLegendAndEndsWithItsField) {
  launchTo(300);
  const QImage automatic = picture();
  const double top = view().range().top();
  choose("view.range", "fixed");
  waitFor("a fixed range", [&] { return frame().view.range == ViewSettings::RangeMode::Fixed; });
  EXPECT_DOUBLE_EQ(frame().view.limit, top);

  dragAndRelease("view.limit", 0.75);
  const double limit = valueOf("view.limit").number();
  EXPECT_GT(limit, 2 * top);
  EXPECT_LT(limit, 100 * top) << "the slider's travel is near the field";
  waitFor("the new limit", [&] { return frame().view.limit == limit; });
  EXPECT_GT(meanDifference(automatic, picture()), 1);

  choose("view.field", "intensity");
  waitFor("the intensity", [&] { return frame().field->isPower; });
  EXPECT_EQ(frame().view.range, ViewSettings::RangeMode::Automatic);
  EXPECT_EQ(session().scene()->document.find("view.limit"), nullptr);
  EXPECT_EQ(frame().step, 300);
}

TEST_F(Steering, DetailDividesTheCellOfTheSceneAsOpened) {
  launchTo(10);
  choose("detail", "× 2");
  EXPECT_THAT(label("resolution"), HasSubstr("480 × 480"));
  choose("detail", "× ½");
  EXPECT_THAT(label("resolution"), HasSubstr("120 × 120"));
  EXPECT_DOUBLE_EQ(valueOf("domain.cell").number(), 0.02);
  choose("detail", "× 1");
  EXPECT_FALSE(session().isModified());
}

TEST_F(Steering, AnotherSolverGetsItsControlsAndRunsAgainAfterItHasFailed) {
  LaunchOptions counter = options();
  counter.scene = test::counterScene("fail_at = 50\n[run]\nspeed = 100");
  counter.builtIn = true;
  launch(counter);
  waitForNotice(Topic::SceneError, "The run has stopped: the counter broke");
  EXPECT_FALSE(session().isRunning());

  type("counter.fail_at", "-1");
  session().run();
  waitFor("a step past the fault", [&] { return frame().step > 60; });
}

}  // namespace
}  // namespace fluxarium::gui
