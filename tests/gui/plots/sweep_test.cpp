#include <fmt/core.h>
#include <QComboBox>
#include <QStyleOption>

#include "gui/plots/chart_row.h"
#include "tests/gui/window_test.h"

namespace fluxarium::gui {
namespace {

constexpr const char* kRows =
    "case,source.s.frequency,object.o.material,status,p.max,steps,error\n"
    "1,2e9,glass,done,4,10,\n2,2e9,<b>wood,done,3,10,\n3,1e9,glass,done,2,10,\n";

class SweepPlot : public WindowTest {
protected:
  const Chart& chart() { return find<ChartRow>("sweep")->charts().at(0); }
};

TEST_F(SweepPlot, HasACurveForEachOtherValueAndFollowsTheSweepWhileTheRunGoesOn) {
  test::writeFile(folder() / "results.csv", fmt::format("{}{}", kRows, "4,1e9,<b>wood,pending,,,\n"));
  test::writeFile(folder() / "units.csv", "column,unit\nsource.s.frequency,Hz\np.max,V/m\n");
  launch();

  drop(folder() / "results.csv");
  waitFor("the plot", [this] { return window().findChild<QWidget*>("sweep") != nullptr; });

  ASSERT_EQ(chart().graph.curves.size(), 2);
  EXPECT_EQ(chart().x.measure.format(2e9), "2 GHz");
  EXPECT_EQ(chart().graph.curves[0].valueAt(1.5e9), 3);
  EXPECT_EQ(chart().graph.curves[1].name, "material <b>wood");
  EXPECT_EQ(chart().note, "1 pending");
  EXPECT_EQ(session().file(), sceneFile());

  find<QComboBox>("sweepKey")->setCurrentText("case");
  test::writeFile(folder() / "results.csv", fmt::format("{}{}", kRows, "4,1e9,<b>wood,done,7,10,\n"));
  waitFor("the last case", [this] { return chart().note.isEmpty(); });
  ASSERT_EQ(chart().graph.curves.size(), 1);
  EXPECT_EQ(chart().graph.curves[0].valueAt(4), 7);
}

TEST_F(SweepPlot, TheChoicesShowTheirWholeText) {
  test::writeFile(folder() / "results.csv", kRows);
  launch();
  drop(folder() / "results.csv");
  waitFor("the plot", [this] { return window().findChild<QWidget*>("sweep") != nullptr; });

  const auto* key = find<QComboBox>("sweepKey");
  QStyleOptionComboBox option;
  option.initFrom(key);
  const QRect field = key->style()->subControlRect(QStyle::CC_ComboBox, &option, QStyle::SC_ComboBoxEditField, key);
  EXPECT_GE(field.width() - 2, key->fontMetrics().horizontalAdvance(key->currentText()));  // Qt keeps a pixel a side.
}

TEST_F(SweepPlot, AnotherTableIsRefused) {
  test::writeFile(folder() / "series.csv", "time,p\n0,1\n");
  launch();

  drop(folder() / "series.csv");

  waitForNotice(Topic::SceneError, "not a sweep's table");
}

}  // namespace
}  // namespace fluxarium::gui
