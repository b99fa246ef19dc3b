#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "compute/solvers.h"
#include "gui/plots/measurements.h"
#include "gui/plots/plot_files.h"
#include "gui/plots/run_history.h"
#include "gui/plots/spectrum.h"
#include "gui/plots/zoom.h"
#include "tests/support/files.h"

namespace fluxarium::gui {
namespace {

using testing::ElementsAre;

constexpr double kTurn = 2 * std::numbers::pi;

Samples samplesOf(int count, const std::function<double(int)>& x, const std::function<double(double)>& y) {
  Samples samples;
  for (int row = 0; row < count; ++row) {
    samples.times.push_back(x(row));
    samples.values.push_back(static_cast<float>(y(samples.times.back())));
  }
  return samples;
}

double counting(int row) {
  return row;
}

std::vector<std::string> labelsOf(const Axis& axis, double count, Ticks::Labels labels = Ticks::Labels::WithUnit) {
  std::vector<std::string> texts;
  for (const Ticks::Tick& tick : ticksOf(axis, count, labels).all) {
    if (!tick.label.isEmpty()) {
      texts.push_back(tick.label.toStdString());
    }
  }
  return texts;
}

TEST(Curves, AMillionSamplesAreDrawnAsTwoPointsAPixelAndKeepASpikeOfOne) {
  const Curve curve{
      SampleStore::of(samplesOf(1'000'000, counting, [](double x) { return x == 654'321 ? 7 : std::sin(x); }))};
  for (const Axis& axis : {Axis{{}, {0, 1e6}}, Axis{{}, {1, 1e6}, true}, Axis{{}, {654'000.5, 655'000.5}}}) {
    const Points line = curve.outline(axis, 500);
    EXPECT_LE(line.size(), 1006) << "two a pixel, and the ends";
    EXPECT_GE(line.size(), 500);
    EXPECT_TRUE(std::ranges::is_sorted(line, {}, [](glm::dvec2 point) { return point.x; }));
    EXPECT_EQ(std::ranges::count(line, glm::dvec2{654'321, 7}), 1);
  }
}

TEST(Curves, ThePyramidAgreesWithASearchAfterACutAndAfterOldRowsAreDropped) {
  std::mt19937 random{7};
  const auto noise = [&](double) { return std::uniform_real_distribution{-1.0, 1.0}(random); };
  Samples all = samplesOf(150'001, counting, noise);
  SampleStore store = *SampleStore::of(all);
  const SampleStore copy = store;
  const float last = all.values.back();
  store.truncate(70'000.5);
  const Samples more = samplesOf(
      80'000, [](int row) { return 70'001 + row; }, noise);
  std::ranges::copy(more.values, all.values.begin() + 70'001);
  store.append(more);
  store.limit(store.bytes() / 2 + 100'000);

  ASSERT_TRUE(store.hasLostRows());
  EXPECT_EQ(copy.track(0)[150'000], last);
  std::uniform_int_distribution<std::ptrdiff_t> anyRow{static_cast<std::ptrdiff_t>(store.rows().begin), 150'000};
  for (int trial = 0; trial < 200; ++trial) {
    const auto [first, end] = std::minmax({anyRow(random), anyRow(random)});
    const auto [low, high] = std::ranges::minmax(std::span{all.values.begin() + first, all.values.begin() + end + 1});
    const Extremes found =
        store.track(0).extremes({static_cast<std::size_t>(first), static_cast<std::size_t>(end + 1)});
    ASSERT_THAT((std::array{found.low, all.values[found.lowRow], found.high, all.values[found.highRow]}),
                ElementsAre(low, low, high, high));
  }
}

TEST(Curves, AColumnThatGoesAndComesBackKeepsItsPastAndHasAGap) {
  const Column a{"a", "Ez", "V/m"};
  const Column b{"b", "Ez", "V/m"};
  auto store = std::make_shared<SampleStore>();
  store->setColumns({a});
  store->append({{1}, {10}});
  store->setColumns({b});
  store->append({{2}, {200}});
  store->setColumns({b, a});
  store->append({{1, 2, 3}, {0, 0, 0, 0, 300, 30}});

  const Axis axis{{"Time", "s"}, {0, 4}};
  const Points line = Curve{store, 0}.outline(axis, 100);
  ASSERT_EQ(line.size(), 3);
  EXPECT_EQ(line[0], glm::dvec2(1, 10));
  EXPECT_TRUE(std::isnan(line[1].y));
  EXPECT_EQ(line[2], glm::dvec2(3, 30));

  const test::TemporaryFolder folder;
  writePlotTable(folder / "plot.csv", {{{{}, {{store, 0, "a"}, {store, 1, "b"}}}, axis, {measureOf(a)}}});
  EXPECT_EQ(test::readFile(folder / "plot.csv"), "Time (s),a (V/m),b (V/m)\n1,10,\n2,,200\n3,30,300\n");
  writeSeries(folder / "series.csv", *store, {});
  EXPECT_EQ(test::readFile(folder / "series.csv"), "time,b,a\n1,0,10\n2,200,0\n3,300,30\n");
}

TEST(Spectra, ASineOnAnOffsetHasItsFrequencyAndAmplitudeWhetherStepsAreEvenUnevenOrMany) {
  const auto wave = [](double t) { return 100 + 3 * std::sin(kTurn * 12.34 * t) + std::sin(kTurn * 40 * t); };
  const auto even = [](int row) { return 1e-3 * row; };
  const auto slowing = [](int row) { return 5e-4 * row + 2e-7 * row * row; };
  for (const Samples& samples :
       {samplesOf(3001, even, wave), samplesOf(3001, slowing, wave), samplesOf(530'000, even, wave)}) {
    const Spectrum spectrum = spectrumOf({SampleStore::of(samples)}, {});
    EXPECT_NEAR(spectrum.peak.x, 12.34, 0.003) << "a hundredth of the resolution of three seconds";
    // Linear interpolation over 1.7 ms loses (2 pi f dt)^2 / 12, which is 0.15 %.
    EXPECT_NEAR(spectrum.peak.y, 3, 0.006);
    EXPECT_NEAR(Curve{SampleStore::of(spectrum.amplitudes)}.peakWithin({39, 41}), 1, 0.04);
  }
}

TEST(Spectra, OnlyTheRangeCountsAndAConstantOrAFewSamplesHaveNoPeak) {
  const auto step = [](int row) { return 1e-3 * row; };
  const Curve twoNotes{
      SampleStore::of(samplesOf(4000, step, [](double t) { return std::sin(kTurn * (t < 2 ? 20 : 50) * t); }))};
  EXPECT_NEAR(spectrumOf(twoNotes, {0, 1.9}).peak.x, 20, 0.01);
  EXPECT_NEAR(spectrumOf(twoNotes, {2.1, 9}).peak.x, 50, 0.01);
  EXPECT_TRUE(spectrumOf(twoNotes, {0, 0.005}).amplitudes.times.empty());
  EXPECT_EQ(spectrumOf({SampleStore::of(samplesOf(100, step, [](double) { return 0.3; }))}, {}).peak.y, 0);
}

TEST(Spectra, ARunInDaysHasItsFrequenciesInCyclesADay) {
  const Curve monthly{SampleStore::of(samplesOf(
      720, [](int row) { return 86400.0 * row; }, [](double t) { return std::sin(kTurn * t / (40 * 86400)); }))};
  const Plot spectra = spectraOf({.x = {{"Time", "day", false, 86400}}, .graphs = {{{}, {monthly}}}}, {});
  EXPECT_EQ(spectra.graphs.at(0).curves.at(0).headline.toStdString(), "peak 0.025 day⁻¹");
}

TEST(Axes, LabelsAreRoundAndHaveTheirUnit) {
  EXPECT_THAT(labelsOf({{"", "s"}, {0, 1e-8}}, 2), ElementsAre("0 ns", "5 ns", "10 ns"));
  EXPECT_THAT(labelsOf({{"", "s"}, {1.00001, 1.00002}}, 2), ElementsAre("1.00001 s", "1.000015 s", "1.00002 s"));
  EXPECT_THAT(labelsOf({{"", "day", false, 86400}, {0, 360 * 86400}}, 2), ElementsAre("0 day", "200 day"));
  EXPECT_THAT(labelsOf({{"", "Pa"}, {1, 1e6}, true}, 3), ElementsAre("1 Pa", "100 Pa", "10 kPa", "1 MPa"));
  const Axis gas{{"", "Mscf", false}, {0, 4e6}};
  EXPECT_THAT(labelsOf(gas, 2, Ticks::Labels::Numbers), ElementsAre("0", "2×10⁶", "4×10⁶"));
  EXPECT_EQ(ticksOf(gas, 2, Ticks::Labels::Scaled).unit.toStdString(), "10⁶ Mscf");
}

TEST(Axes, ZoomStaysWithinThePlotAndShortOfRounding) {
  const Plot plot{.x = {{}, {90, 100}}, .whole = {0, 100}};
  Zoom zoom;
  zoom.moveAcross(plot, {-50, -49});
  EXPECT_EQ(zoom.across(plot).range.min, 0);
  EXPECT_NEAR(zoom.across(plot).range.max, 10, 1e-12);
  zoom.moveAcross(plot, sharesAbout(0.5, 0.01));
  EXPECT_TRUE(zoom.showsWhole);
  for (int turn = 0; turn < 200; ++turn) {
    zoom.moveAcross(plot, sharesAbout(0.5, 2));
  }
  EXPECT_NEAR(zoom.range->min, 50, 1e-6);
  EXPECT_GE(labelsOf(zoom.across(plot), 4).size(), 2);
}

TEST(Measurements, UnitsAreFoundHoweverAHeadingGivesThem) {
  for (const char* header : {"t (ms);P1 (kPa)", "t [ms];P1 [kPa]", "t/ms;P1 / kPa", "t_ms;P1_kPa", "t in ms;P1, kPa",
                             "t ms;P1 kPa", "t;P1\r\nms;kPa", "t;P1\r\n[ms];(kPa)"}) {
    const test::TemporaryFolder folder;
    test::writeFile(folder / "lab.csv", std::string{"\xEF\xBB\xBFTank test\r\n"} + header + "\r\n2,5;1,5\r\n1;3\r\n");
    const Table table = readTable(folder / "lab.csv");
    const std::vector<Heading> headings = headingsOf(table);
    ASSERT_EQ(headings.size(), 2) << header;
    EXPECT_EQ(headings[1].name.toStdString(), "P1") << header;
    const Curve curve{storeOf(table.columns[0], factorFor(headings[0].unit, {"Time", "s"}).value_or(0),
                              table.columns[1], factorFor(headings[1].unit, {"pressure", "Pa"}).value_or(0))};
    EXPECT_EQ(curve.point(0), glm::dvec2(1e-3, 3000)) << header;
    EXPECT_EQ(curve.point(1), glm::dvec2(2.5e-3, 1500)) << header;
  }
  EXPECT_NEAR(factorFor("sm3/day", {"", "stb/day", false}).value_or(0), 6.28981, 1e-5);
  EXPECT_EQ(factorFor("MSCF/DAY", {"", "Mscf/day", false}), 1);
  EXPECT_EQ(factorFor("DAYS", {"Time", "day", false, 86400}), 86400);
  EXPECT_FALSE(factorFor("kPa", {"", "m"}));
}

TEST(Measurements, ColumnsAndCurvesAreGuessedByNameAndThenByUnit) {
  const std::vector<Column> curves{{"H4", "depth", "m"}, {"P1", "pressure", "Pa"}, {"P3", "pressure", "Pa"}};
  const std::vector<Heading> headings{{"row"}, {"Time", "s"}, {"temperature", "K"}, {"sensor p3"}, {"load", "bar"}};
  EXPECT_EQ(guessAcross(headings, {"Time", "s"}), 1);
  EXPECT_EQ(guessValues(headings, 1, curves), 3);
  EXPECT_EQ(guessCurve(headings[3], curves), 2);
  EXPECT_EQ(guessCurve(headings[4], curves), 1);
}

TEST(EarlierRuns, ALongOneOutlastsBriefOnesAndARepeatIsKeptOnce) {
  const ScenePtr scene = openScene("line_source");
  const std::vector<Column> columns{{"a", "Ez", "V/m"}};
  RunHistory history;
  const auto play = [&](int steps, double level) {
    history.restart(scene, columns);
    history.append(samplesOf(steps, counting, [level](double) { return level; }));
  };
  play(50, 1);
  play(100, 1);
  play(20, 1);
  play(5, 2);
  ASSERT_EQ(history.earlier().size(), 1);
  for (int level = 3; level < 12; ++level) {
    play(5, level);
  }
  ASSERT_EQ(history.earlier().size(), RunHistory::kMostEarlier);
  EXPECT_EQ(history.earlier().front().samples->lastX(), 99);
  EXPECT_EQ(history.earlier().back().samples->track(0)[0], 10);
}

TEST(EarlierRuns, AreNamedByWhatBearsOnTheirResults) {
  const ScenePtr scene = openScene("five_spot");
  const ScenePtr drilled = scene->with({{"well.INFILL.cell", parseValue("[3, 4]")},
                                        {"well.INFILL.kind", Value{"producer"}},
                                        {"well.INFILL.min_pressure", Value{"100 bar"}},
                                        {"view.outlines", Value{false}}});
  EXPECT_EQ(describeDifference(steeringOf(*scene), steeringOf(*drilled)).toStdString(), "without INFILL");
  EXPECT_EQ(describeDifference(steeringOf(*drilled), steeringOf(*scene)).toStdString(), "with INFILL");
}

}  // namespace
}  // namespace fluxarium::gui
