#include "compute/fdtd/validation/exact.h"
#include "compute/run/results.h"
#include "compute/solvers.h"
#include "gui/plots/chart_row.h"
#include "gui/plots/probe_plot.h"
#include "gui/text.h"
#include "tests/gui/editing/editing_test.h"

namespace fluxarium::gui {
namespace {

using testing::StartsWith;

class MonitorPlots : public EditingTest {
protected:
  ProbePlot& plot() { return *window().parts().plot; }

  void open(const std::string& scene, const std::vector<std::string>& assignments, std::int64_t steps) {
    LaunchOptions own = options();
    own.scene = openScene(scene, assignments);
    launchTo(steps, own);
  }
};

TEST_F(MonitorPlots, ASpectrumAndAPatternConvergeInViewAndCanBeExported) {
  open("cylinder_scattering", {"domain.cell=10mm", "run.speed=100ns/s"}, 20);
  EXPECT_EQ(plot().mode(), ProbePlot::Mode::Monitors);
  waitFor("the charts", [&] { return plot().charts().size() == 2; });
  EXPECT_EQ(plot().charts()[0].graph.measure.name, "Cross-section");
  EXPECT_TRUE(plot().charts()[1].graph.isPolar);
  EXPECT_NE(plot().monitorResults()->named("width").doubt, "");

  press(Qt::Key_Space);
  waitFor("a settled pattern", [&] { return plot().monitorResults()->named("pattern").doubt.empty(); });
  const double exact = fdtd::Scatterer{fdtd::Polarization::TM, 0.16, 3}.crossSection(7e8);
  waitFor("its curve", [&] { return std::abs(plot().charts()[0].graph.curves.at(0).valueAt(7e8) / exact - 1) < 0.03; });

  withDialog([&] { click(find<QWidget>("exportPlotButton")); },
             [&](QWidget&) { type("path", fromPath(folder() / "width.csv")); });
  waitForNotice(Topic::Output, "width.csv");
  EXPECT_THAT(test::readFile(folder() / "width.csv"), StartsWith("frequency,scattering,absorption\n"));

  click(find<QWidget>("plotTimeButton"));
  waitFor("the probe", [&] { return plot().charts().size() == 1; });
}

TEST_F(MonitorPlots, AreNotOfferedUntilAMonitorIsDrawnInTheView) {
  launchTo(10);
  EXPECT_FALSE(find<QWidget>("plotMonitorsButton")->isVisible());
  takeUp("Power through a line");
  drag(at(1.5, 0.6), at(1.5, 1.4));
  waitFor("its chart",
          [&] { return plot().mode() == ProbePlot::Mode::Monitors && plot().monitorResults() != nullptr; });
  EXPECT_TRUE(find<QWidget>("plotMonitorsButton")->isVisible());
  EXPECT_EQ(session().status().step, 10);
}

TEST_F(MonitorPlots, ASliceIsDraggedThroughARunThatGoesOn) {
  open("dipole_antenna", {}, 250);
  const QImage before = picture();
  const glm::dvec3 place{0.12, 0, 0.1};
  clickView(at(place));
  EXPECT_EQ(selected(), "slice.y");
  drag(at(place), at(place + glm::dvec3{0, 0.1, 0}));
  EXPECT_NEAR(valueOf("slice.y.at").number(), 0.1, 0.02);
  waitFor("the picture to follow", [&] { return meanDifference(picture(), before) > 1; });
  EXPECT_EQ(session().status().step, 250);
}

}  // namespace
}  // namespace fluxarium::gui
