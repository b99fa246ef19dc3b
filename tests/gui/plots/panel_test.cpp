#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QMimeData>
#include <QXmlStreamReader>

#include <cmath>

#include "compute/scene/units.h"
#include "compute/solvers.h"
#include "gui/plots/chart_painter.h"
#include "gui/plots/chart_row.h"
#include "gui/plots/line_tool.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::StartsWith;

class Plots : public WindowTest {
protected:
  ProbePlot& plot() { return *window().parts().plot; }
  ChartRow* row() { return &plot().row(); }
  const Chart& chart() { return plot().charts().at(0); }
  const Curve& curve(std::size_t index = 0) { return chart().graph.curves.at(index); }
  double span() { return chart().x.range.max - chart().x.range.min; }
  double aPixel() { return span() / row()->areaOf(0).width(); }

  void plotTo(std::int64_t steps) {
    launchTo(steps, options({"domain.cell=2cm"}));
    waitForCurve(steps);
  }

  void waitForCurve(std::int64_t steps) {
    waitFor("the curve", [&] { return !plot().charts().empty() && std::cmp_equal(curve().rows().size(), steps); });
    waitFor("its last point",
            [&] { return !chart().lines[0].empty() && chart().lines[0].back().x == curve().store->lastX(); });
  }

  /// In the first chart, as shares of its axes.
  QPoint inChart(double across, double up) {
    const QRectF area = row()->areaOf(0);
    return QPointF{area.left() + across * area.width(), area.bottom() - up * area.height()}.toPoint();
  }

  static void drag(QWidget* widget, QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) {
    QWindow* top = widget->window()->windowHandle();
    QTest::mousePress(top, button, {}, widget->mapTo(widget->window(), from));
    mouseMove(widget, (from + to) / 2);
    mouseMove(widget, to);
    QTest::mouseRelease(top, button, {}, widget->mapTo(widget->window(), to));
  }

  std::string readOutAt(double x) {
    mouseMove(row(), inChart(chart().x.shareOf(x), 0.4));
    mouseMove(row(), inChart(chart().x.shareOf(x), 0.5));
    EXPECT_TRUE(find<QWidget>("readOut")->isVisible());
    return find<QWidget>("readOut")->accessibleName().toStdString();
  }

  void dropOnPlot(const std::filesystem::path& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(fromPath(file))});
    const QPoint at = row()->mapTo(&window(), inChart(0.5, 0.5));
    QDragEnterEvent enter{at, Qt::CopyAction, &data, Qt::LeftButton, {}};
    QApplication::sendEvent(window().windowHandle(), &enter);
    QDropEvent release{at, Qt::CopyAction, &data, Qt::LeftButton, {}};
    QApplication::sendEvent(window().windowHandle(), &release);
  }

  std::string exportAs(const std::string& name) {
    withDialog([&] { click(find<QWidget>("exportPlotButton")); },
               [&](QWidget&) { type("path", fromPath(folder() / name)); });
    waitForNotice(Topic::Output, name);
    return test::readFile(folder() / name);
  }

  const Segment& line() { return window().findChild<LineTool*>()->line().value(); }

  void waitForProfile() {
    waitFor("the profile", [&] {
      return frame().profile && frame().profile->line == line() && !plot().charts().empty() &&
             std::abs(span() - glm::distance(line().from, line().to)) < 1e-9;
    });
  }
};

TEST_F(Plots, TheWheelABoxADragAndTheKeysZoomAndPanUntilADoubleClick) {
  plotTo(200);
  const Range following = chart().x.range;
  const double under = chart().x.at(0.25);
  turnWheel(row(), inChart(0.25, 0.5), 4);
  EXPECT_NEAR(span(), following.max / std::pow(1.3, 4), 1e-15);
  EXPECT_NEAR(chart().x.at(0.25), under, 2 * aPixel());

  const Chart before = chart();
  drag(row(), inChart(0.5, 0.1), inChart(0.9, 0.9));
  EXPECT_NEAR(chart().x.range.min, before.x.at(0.5), 3 * aPixel());
  EXPECT_NEAR(chart().x.range.max, before.x.at(0.9), 3 * aPixel());
  EXPECT_NEAR(before.y.shareOf(chart().y.range.max), 0.9, 0.03);

  const double middle = chart().x.at(0.5);
  drag(row(), inChart(0.5, 0.5), inChart(0.8, 0.5), Qt::RightButton);
  EXPECT_NEAR(chart().x.at(0.8), middle, 2 * aPixel());
  const Axis panned = chart().x;
  press(Qt::Key_Right);
  EXPECT_NEAR(chart().x.range.min, panned.at(0.2), 1e-15);
  press(Qt::Key_Plus);
  EXPECT_NEAR(span(), (panned.range.max - panned.range.min) / 2, 1e-15);

  QTest::mouseDClick(row(), Qt::LeftButton, {}, inChart(0.5, 0.5));
  EXPECT_EQ(chart().x.range, following);
  turnWheel(row(), inChart(0.5, 0.5), 1);
  click(find<QWidget>("plotFollowButton"));
  EXPECT_EQ(chart().x.range, following);
}

TEST_F(Plots, AMillionSamplesCanBeSeenWholeAndTheirSpikeReadOff) {
  plotTo(200);
  Samples resumed;
  for (int step = 0; step < 1'000'000; ++step) {
    resumed.times.push_back(1e-6 + 1e-10 * step);
    resumed.values.push_back(step == 123'456 ? 9000 : std::sin(static_cast<float>(step)));
  }
  emit session().sampled(resumed);
  waitForCurve(1'000'200);
  EXPECT_GT(chart().x.range.min, 9e-5);

  turnWheel(row(), inChart(0.5, 0.5), -60);
  EXPECT_EQ(chart().x.range, (Range{0, resumed.times.back()}));
  EXPECT_LE(chart().lines[0].size(), 2 * row()->width() * row()->devicePixelRatio());
  const glm::dvec2 spike{resumed.times[123'456], 9000};
  EXPECT_THAT(chart().lines[0], Contains(spike));
  const QImage shown = row()->grab().toImage().scaled(row()->size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  const QPoint stem = placeOf({spike.x, 6000}, chart(), row()->areaOf(0)).toPoint();
  int bluest = 0;
  for (int x = stem.x() - 2; x <= stem.x() + 2; ++x) {
    bluest = std::max(bluest, qBlue(shown.pixel(x, stem.y())) - qRed(shown.pixel(x, stem.y())));
  }
  EXPECT_GT(bluest, 60);
  EXPECT_THAT(readOutAt(5e-5), HasSubstr("peak 9 kV/m"));
}

TEST_F(Plots, TheCursorReadsASampleAndLogAxesLeaveOutWhatIsNotPositive) {
  plotTo(100);
  const glm::dvec2 sample = curve().point(80);
  EXPECT_THAT(readOutAt(sample.x),
              StartsWith(formatQuantity(sample.x, "s") + "\nreceiver: " + formatQuantity(sample.y, "V/m") + ";"));
  mouseMove(&view(), {5, 5});
  EXPECT_FALSE(find<QWidget>("readOut")->isVisible());

  press({"Ctrl+L"});
  click(find<QWidget>("plotLogXButton"));
  EXPECT_TRUE(chart().x.log && chart().y.log);
  EXPECT_EQ(chart().x.range.min, curve().point(0).x);
  EXPECT_GT(chart().y.range.min, 0);
  EXPECT_NEAR(chart().y.shareOf(std::sqrt(chart().y.range.min * chart().y.range.max)), 0.5, 1e-12);
  EXPECT_EQ(chart().note.toStdString(), "positive values only");
}

TEST_F(Plots, TheSpectrumOfTheTimeInViewPeaksAtTheSourcesFrequency) {
  plotTo(400);
  const double end = chart().x.shareOf(frame().time);
  drag(row(), inChart(0.5 * end, 0.5), inChart(end, 0.5));
  const double amplitude = std::abs(curve().peakWithin(chart().x.range));
  click(find<QWidget>("plotSpectrumButton"));
  waitFor("the spectrum", [&] { return !plot().charts().empty() && chart().x.measure.unit == "Hz"; });
  // A fiftieth of the resolution of the 9 ns in view.
  EXPECT_NEAR(parseQuantity(curve().headline.section(' ', 1).toStdString(), "Hz"), 1.5e9, 2e6);
  EXPECT_NEAR(curve().peakWithin({}), amplitude, 0.02 * amplitude);
  EXPECT_THAT(exportAs("spectrum.csv"), StartsWith("Frequency (Hz),receiver (V/m)\n0,"));
}

TEST_F(Plots, ALineDrawnInTheViewPlotsTheFieldAlongItAndItsEndsCanBeDragged) {
  plotTo(100);
  const double atProbe = curve().point(99).y;
  const double amplitude = std::abs(curve().peakWithin({}));
  const render::Camera camera = view().camera();
  press(Qt::Key_L);
  drag(&view(), positionOf({1.6, 0.4}), positionOf({1.6, 1.8}));
  waitForProfile();
  const double slack = 1.5 * view().devicePixelRatio() / pixelsPerMetre();
  EXPECT_NEAR(span(), 1.4, slack);
  EXPECT_EQ(chart().y.measure.unit, "V/m");
  // The line may miss the probe by half a pixel, in which the phase turns by 2 pi / 0.2 m.
  EXPECT_NEAR(curve().valueAt(1.2 - line().from.y), atProbe, amplitude * (0.05 + 32 * std::abs(line().from.x - 1.6)));

  drag(&view(), positionOf({1.6, 1.8}), positionOf({0.6, 0.4}));
  waitForProfile();
  EXPECT_NEAR(span(), 1, 2 * slack);
  EXPECT_TRUE(view().camera() == camera);
  EXPECT_THAT(exportAs("profile.csv"), StartsWith("Distance (m),Ez (V/m)\n0,"));

  click(find<QWidget>("plotTimeButton"));
  waitFor("the profile to stop", [&] { return !frame().profile; });
  EXPECT_FALSE(find<QWidget>("lineSheet")->isVisible());
}

TEST_F(Plots, InSpaceALineLiesInThePlaneThatTheViewSuggestsAndUnderThePointer) {
  LaunchOptions tank = options();
  tank.scene = openScene("dam_break_3d", {"domain.spacing=10cm"});
  launchTo(1, tank);
  const Box3 bounds = frame().space->bounds;
  for (const auto& [key, normal] : {std::pair{Qt::Key_1, 1}, {Qt::Key_5, 2}}) {
    press(key);
    const glm::dvec3 from =
        bounds.center() - glm::dvec3{0.4, normal == 1 ? 0 : 0.3, normal == 2 ? 0 : 0.3} * bounds.size();
    const glm::dvec3 to = 2.0 * bounds.center() - from;
    press(Qt::Key_L);
    drag(&view(), view().positionOf(from)->toPoint(), view().positionOf(to)->toPoint());
    waitForProfile();
    EXPECT_EQ(line().to[normal], bounds.center()[normal]);
    EXPECT_LT(glm::distance(line().from, from) + glm::distance(line().to, to), 0.01 * bounds.size().x);
  }
}

TEST_F(Plots, DroppedMeasurementsAreLaidOverTheirCurveInItsUnitsUntilRemoved) {
  plotTo(100);
  test::writeFile(folder() / "broken.csv", "t,E\n1,2\n2,oops\n");
  dropOnPlot(folder() / "broken.csv");
  waitForNotice(Topic::Plot, "broken.csv:3");

  test::writeFile(folder() / "lab.csv", "Chamber 2\r\nrow;time [ns];receiver [kV/m]\r\n1;2,5;0,25\r\n2;1,5;-0,5\r\n");
  withDialog([&] { dropOnPlot(folder() / "lab.csv"); },
             [&](QWidget&) {
               EXPECT_EQ(label("measuredSummary"),
                         "2 points from 1.5 ns to 2.5 ns, with values from -500 V/m to 250 V/m");
               type("valuesUnit", "kPa");
               EXPECT_THAT(label("problem"), HasSubstr("\"kPa\" is no unit for Ez"));
               type("valuesUnit", "kV/m");
             });
  waitFor("the markers", [&] { return chart().lines.size() == 2; });
  ASSERT_EQ(chart().lines[1].size(), 2);
  EXPECT_DOUBLE_EQ(chart().lines[1][0].x, 1.5e-9);
  EXPECT_EQ(chart().lines[1][0].y, -500);
  EXPECT_THAT(readOutAt(2.5e-9), HasSubstr("receiver, lab: receiver: 250 V/m"));

  click(find<QWidget>("removeCompared"));
  waitFor("them to go", [&] { return chart().lines.size() == 1; });
}

TEST_F(Plots, TheRunBeforeARestartStaysForComparisonAndIsExportedInEachFormat) {
  plotTo(100);
  const std::string last = curve().headline.toStdString();
  session().edit({{"domain.cell", Value{"2.5 cm"}}});
  waitFor("the restart", [&] { return chart().lines.size() == 2; });
  session().runSteps(100);
  waitForCurve(100);
  EXPECT_EQ(curve(1).source.toStdString(), "cell size 20 mm");
  EXPECT_EQ(curve(1).headline.toStdString(), last);
  EXPECT_EQ(find<QWidget>("compared")->accessibleName(), curve(1).source);

  const std::string table = exportAs("both.csv");
  EXPECT_THAT(table, StartsWith("Time (s),receiver (V/m),\"receiver, cell size 20 mm (V/m)\"\n"));
  EXPECT_GT(std::ranges::count(table, '\n'), 170) << "the steps of the two seldom coincide";

  QXmlStreamReader svg{QByteArray::fromStdString(exportAs("both.svg"))};
  std::vector<std::string> texts;
  int curves = 0;
  while (!svg.atEnd()) {
    if (svg.readNext() == QXmlStreamReader::StartElement) {
      EXPECT_NE(svg.name().toString().toStdString(), "image");
      curves += svg.attributes().value("points").count(',') >= 100 ? 1 : 0;
    } else if (svg.isCharacters()) {
      texts.push_back(svg.text().toString().toStdString());
    }
  }
  EXPECT_FALSE(svg.hasError());
  EXPECT_EQ(curves, 2);
  EXPECT_THAT(texts, IsSupersetOf({"Time (ns)", "receiver", "receiver, cell size 20 mm"}));

  const QImage png = QImage::fromData(QByteArray::fromStdString(exportAs("both.png")));
  EXPECT_NEAR(1000.0 * png.width() / png.dotsPerMeterX(), 170, 0.5);
  EXPECT_EQ(png.pixel(0, 0), qRgb(255, 255, 255));
  int ofCurve = 0;
  for (int y = 0; y < png.height(); ++y) {
    for (int x = 0; x < png.width(); x += 8) {
      ofCurve += png.pixel(x, y) == 0xff0072b2 ? 1 : 0;
    }
  }
  EXPECT_GT(ofCurve, png.width() / 16);

  window().findChild<QAction*>("clearEarlier")->trigger();
  EXPECT_EQ(chart().lines.size(), 1);
}

TEST_F(Plots, ARewindShowsAPlayheadAndAChangeThereLeavesTheOldBranchOnThePlot) {
  plotTo(200);
  const glm::dvec2 then = curve().point(119);
  const glm::dvec2 last = curve().point(199);
  session().runner().seek(then.x);
  waitFor("the playhead", [&] { return chart().playhead == then.x; });
  EXPECT_EQ(curve().headline.toStdString(), formatQuantity(then.y, "V/m"));
  EXPECT_EQ(chart().lines[0].back(), last);

  selectItem("antenna");
  type("source.antenna.frequency", "1 GHz");
  waitFor("the branch", [&] { return chart().lines.size() == 2 && !chart().playhead; });
  EXPECT_EQ(chart().lines[0].back(), then);
  session().runSteps(80);
  waitForCurve(200);
  EXPECT_EQ(chart().lines[1].front(), then);
  EXPECT_EQ(chart().lines[1].back(), last);
  EXPECT_NE(chart().lines[0].back().y, last.y);
  EXPECT_THAT(chart().marks, testing::ElementsAre(then.x));
  EXPECT_THAT(readOutAt(last.x), AllOf(HasSubstr("receiver, antenna frequency 1.5 GHz: "), HasSubstr("\nreceiver: ")));
}

}  // namespace
}  // namespace fluxarium::gui
