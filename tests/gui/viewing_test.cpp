#include <QtTest/qtestmouse.h>
#include <QApplication>
#include <QLabel>
#include <QOpenGLContext>
#include <QPointer>

#include <cmath>

#include "compute/scene/units.h"
#include "gui/plots/probe_plot.h"
#include "gui/theme.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

using testing::HasSubstr;
using Viewing = WindowTest;

TEST_F(Viewing, TheWheelZoomsAboutTheCursorADragPansAndADoubleClickFits) {
  launchTo(300);
  const QImage fitted = picture();
  const double scale = pixelsPerMetre();
  const glm::dvec2 spot{1.0, 1.4};
  const QPoint at = positionOf(spot);

  turnWheel(&view(), at, 4);
  EXPECT_GT(pixelsPerMetre(), 2 * scale);
  EXPECT_LE((positionOf(spot) - at).manhattanLength(), 2);
  EXPECT_GT(meanDifference(fitted, picture()), 5);

  const QPoint shift{40, -25};
  const QPoint before = positionOf(spot);
  mouseDown(&view(), at);
  mouseMove(&view(), at + shift);
  mouseUp(&view(), at + shift);
  EXPECT_EQ(positionOf(spot), before + shift);

  QTest::mouseDClick(&view(), Qt::LeftButton);
  waitFor("the fitted picture", [&] { return picture() == fitted; });
}

TEST_F(Viewing, TheCursorAndThePlotAgreeOnTheFieldAtTheProbe) {
  launchTo(300);
  const auto chart = [&] { return window().parts().plot->charts().at(0); };
  type("run.speed", "0.6 ns/s");  // A window of 6 ns, in which each step has a pixel or nearly.
  waitFor("the last sample",
          [&] { return chart().lines[0].size() > 250 && chart().lines[0].back().x > frame().time - 1e-12; });
  EXPECT_EQ(chart().graph.curves[0].name.toStdString(), "receiver");
  EXPECT_NEAR(chart().lines[0].back().x, frame().time, 1e-15);
  const double plotted = chart().lines[0].back().y;

  turnWheel(&view(), positionOf({1.6, 1.2}), 20);
  turnWheel(&view(), positionOf({1.6, 1.2}), -1);
  waitFor("a value under the cursor", [&] {
    mouseMove(&view(), positionOf({1.6, 1.2}));
    return label("cursor").find("Ez = ") != std::string::npos;
  });
  const std::string text = label("cursor");
  // The cursor is within a fiftieth of a cell of the probe, and a wavelength is twenty cells.
  EXPECT_NEAR(parseQuantity(text.substr(text.find('=') + 1), "V/m"), plotted, 0.02 * chart().y.range.max);
  EXPECT_GT(std::abs(plotted), 0.05 * chart().y.range.max);

  mouseMove(find<QLabel>("step"), {1, 1});
  waitFor("the value to go", [&] { return label("cursor").empty(); });
}

TEST_F(Viewing, ThePlotFollowsTheSolverWhenTheSpeedAskedForIsOutOfReach) {
  launch(options({"run.speed=1"}));
  waitFor("an axis of less than a millisecond", [&] {
    const std::vector<Chart>& charts = window().parts().plot->charts();
    return !charts.empty() && charts[0].x.range.max - charts[0].x.range.min < 1e-3;
  });
}

TEST_F(Viewing, ANoticeGrowsToHoldALongerText) {
  launchTo(10);
  Notices& notices = window().notices();
  notices.post(Topic::Output, Notices::Tone::News, "Short.");
  const int oneLine = notices.height();
  notices.post(Topic::Output, Notices::Tone::News, QString{"Many words. "}.repeated(40));
  EXPECT_GT(notices.height(), oneLine + 2 * notices.fontMetrics().height());
}

TEST_F(Viewing, ANoticeKeepsClearOfTheTitleAndTheLegendOnASmallScreen) {
  launchTo(10);
  window().resize(1366, 768);
  waitFor("the new size", [&] { return view().width() > 700; });
  Notices& notices = window().notices();
  notices.post(Topic::Output, Notices::Tone::News, QString{"Many words. "}.repeated(40));
  const Box area = view().canvas().plotArea();
  EXPECT_GE(notices.geometry().top() * view().devicePixelRatio(), area.min.y);
  EXPECT_LE(notices.geometry().right() * view().devicePixelRatio(), area.max.x);
}

TEST_F(Viewing, ProbesOfDifferentUnitsGetAChartEachAndNoneGetsAHint) {
  test::writeFile(sceneFile(), waveScene() + "[[probe]]\nname = \"loop\"\nquantity = \"Hy\"\nat = [1.5, 1.2]\n");
  launchTo(200);
  const std::vector<Chart>& charts = window().parts().plot->charts();
  ASSERT_EQ(charts.size(), 2);
  EXPECT_EQ(charts[0].y.measure.unit, "V/m");
  EXPECT_EQ(charts[1].y.measure.unit, "A/m");
  EXPECT_FALSE(find<QLabel>("noProbes")->isVisible());

  test::writeFile(sceneFile(), waveScene().substr(0, waveScene().find("[[probe]]")));
  press({"F5"});
  waitFor("the hint", [&] { return find<QLabel>("noProbes")->isVisible(); });
}

TEST_F(Viewing, APausedViewIsNotRedrawn) {
  launch();
  waitFor("a frame rate", [&] { return label("frameRate") != "0 fps"; });
  press(Qt::Key_Space);
  waitFor("the frame rate to fall to nothing", [&] { return label("frameRate") == "0 fps"; });
  EXPECT_THAT(label("backend"), testing::AllOf(HasSubstr("CPU"), HasSubstr("host copy")));
}

TEST_F(Viewing, ThePictureComesBackAfterTheContextIsLost) {
  launchTo(200, options({"view.range=fixed", "view.limit=500"}));
  const QImage before = picture();
  const QPointer<QOpenGLContext> context = view().context();
  QWidget* home = view().parentWidget();

  view().setFixedSize(view().size());
  view().setParent(nullptr);
  view().show();
  waitFor("a new context", [&] { return context.isNull() && view().frame() != nullptr; });
  EXPECT_EQ(meanDifference(before, picture()), 0);
  view().setParent(home);
}

class CountsPaints : public QWidget {
public:
  using QWidget::QWidget;
  int paints = 0;

protected:
  void paintEvent(QPaintEvent* /*event*/) override { ++paints; }
};

TEST_F(Viewing, WhileARunGoesOnOtherWidgetsWaitForTheViewButNotForEver) {
  launchTo(1);
  auto* widget = new CountsPaints{&window()};
  widget->show();
  const auto isPaintedAtOnce = [&] {
    widget->paints = 0;
    widget->update();
    QEvent request{QEvent::UpdateRequest};
    QApplication::sendEvent(&window(), &request);
    return widget->paints > 0;
  };
  waitFor("a repaint that is not held back", isPaintedAtOnce);

  session().setSpeed(1e-18);  // No frame will come.
  session().run();
  isPaintedAtOnce();  // The view may have asked for this one.
  EXPECT_FALSE(isPaintedAtOnce());
  waitFor("the repaint", [&] { return widget->paints > 0; });
}

TEST_F(Viewing, TheThemeReachesThePictureAndIsRemembered) {
  launchTo(10);
  EXPECT_LT(picture().pixelColor(1, 1).lightness(), 64);
  press({"Ctrl+T"});
  EXPECT_GT(picture().pixelColor(1, 1).lightness(), 192);
  applyTheme(Theme::Dark);
  launchTo(10);
  EXPECT_GT(window().palette().window().color().lightness(), 192);
}

}  // namespace
}  // namespace fluxarium::gui
