#include "compute/reservoir/validation/exact_cases.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/reservoir/validation/deck_run.h"

namespace fluxarium::reservoir {
namespace {

// S is the share of the movable range that water fills; krw = S^2 and kro = (1 - S)^2.
constexpr double kConnateWater = 0.2;
constexpr double kMovable = 0.6;
constexpr double kViscosityRatio = 4;
/// Movable pore volumes injected by the first report, before the front arrives, and by the second, after.
constexpr double kBefore = 0.55;
constexpr double kAfter = 1;
constexpr double kDaysPerVolume = 1000;

/// 1000 m long, with a movable pore volume of 12,000 m^3.
std::string lineDeck(int cells) {
  constexpr int kIntervals = 100;
  std::string table;
  for (int row = 0; row <= kIntervals; ++row) {
    const double s = static_cast<double>(row) / kIntervals;
    table += fmt::format("{:g} {:g} {:g} 0\n", kConnateWater + kMovable * s, s * s, (1 - s) * (1 - s));
  }
  return fmt::format(R"(RUNSPEC
DIMENS
{0} 1 1 /
OIL
WATER
METRIC
GRID
DX
{0}*{1} /
DY
{0}*10 /
DZ
{0}*10 /
TOPS
{0}*2000 /
PORO
{0}*0.2 /
PERMX
{0}*2000 /
PERMY
{0}*2000 /
PERMZ
{0}*2000 /
PROPS
SWOF
{2}/
PVTW
200 1 1e-8 1 0 /
PVCDO
200 1 1e-8 {3} 0 /
ROCK
200 0 /
DENSITY
800 1000 1 /
SOLUTION
PRESSURE
{0}*200 /
SWAT
{0}*{4} /
SCHEDULE
WELSPECS
IN G 1 1 1* WATER /
OUT G {0} 1 1* OIL /
/
COMPDAT
'*' 2* 1 1 OPEN 2* 0.2 /
/
WCONINJE
IN WATER OPEN RATE {5} 1* 1000 /
/
WCONPROD
OUT OPEN BHP 5* 200 /
/
TSTEP
{6} {7} /
END
)",
                     cells, 1000.0 / cells, table, kViscosityRatio, kConnateWater, 12000 / kDaysPerVolume,
                     kBefore * kDaysPerVolume, (kAfter - kBefore) * kDaysPerVolume);
}

double waterCut(double s) {
  return s * s / (s * s + (1 - s) * (1 - s) / kViscosityRatio);
}

/// The slope of waterCut, in lengths of the line for each movable pore volume.
double speedOf(double s) {
  const double total = s * s + (1 - s) * (1 - s) / kViscosityRatio;
  return 2 * s * (1 - s) / (kViscosityRatio * total * total);
}

/// Where Welge's tangent from the origin touches waterCut.
double frontSaturation() {
  return 1 / std::sqrt(1 + kViscosityRatio);
}

double exactSaturation(double speed) {
  double low = frontSaturation();
  double high = 1;
  if (speed > speedOf(low)) {
    return 0;
  }
  while (high - low > 1e-12) {
    const double middle = (low + high) / 2;
    (speedOf(middle) > speed ? low : high) = middle;
  }
  return low;
}

struct Flood {
  Chart profile{.header = {"x_over_length", "fluxarium", "exact"}, .columns = {{}, {}, {}}};
  double front = 0;      ///< Where S has fallen to half that of the front.
  double meanError = 0;  ///< In Sw.
  double recovery = 0;   ///< Of the movable oil.
  double balanceError = 0;
};

void readProfile(const std::vector<CellReport>& cells, Flood& flood) {
  const double width = 1.0 / static_cast<double>(cells.size());
  const double level = kConnateWater + kMovable * frontSaturation() / 2;
  double behind = 0;
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    const double x = (static_cast<double>(cell) + 0.5) * width;
    const double water = cells[cell].saturation[kWater];
    const double exact = kConnateWater + kMovable * exactSaturation(x / kBefore);
    if (behind >= level && water < level) {
      flood.front = x - width * (level - water) / (behind - water);
    }
    behind = water;
    flood.meanError += std::abs(water - exact) * width;
    flood.profile.columns[0].push_back(x);
    flood.profile.columns[1].push_back(water);
    flood.profile.columns[2].push_back(exact);
  }
}

Flood floodLine(Executor& executor, int cells) {
  const std::shared_ptr<const Case> deck = readDeckText(lineDeck(cells), "BUCKLEY_LEVERETT");
  Reservoir reservoir{executor, deck, {.longestStep = kDaysPerVolume * kDay / (2 * cells)}};
  Flood flood;
  flood.profile.name = fmt::format("{}-cells", cells);
  followSchedule(reservoir, *deck, [&](const Period& period) {
    if (&period == &deck->schedule.front()) {
      readProfile(reservoir.cellReports(0, cells), flood);
    }
    flood.balanceError = worseOf(flood.balanceError, balanceErrorOf(reservoir.report()));
  });
  const FieldReport& end = reservoir.report();
  flood.recovery = end.flows.produced[kOil] / end.initiallyInPlace[kOil] * (1 - kConnateWater) / kMovable;
  return flood;
}

Check percentError(std::string name, double got, double exact, double tolerance) {
  return {.name = std::move(name), .unit = "%", .got = 100 * (got / exact - 1), .tolerance = tolerance};
}

}  // namespace

Findings buckleyLeverett(const Trial& trial) {
  const Flood coarse = floodLine(trial.executor, 200);
  const Flood fine = floodLine(trial.executor, 400);
  const double atOutlet = exactSaturation(1 / kAfter);
  const double recovery = atOutlet + kAfter * (1 - waterCut(atOutlet));
  // A first-order scheme spreads the front over a few cells, and its error falls as h log h.
  return {.checks = {percentError("place of the front", fine.front, kBefore * speedOf(frontSaturation()), 2),
                     atMost("water saturation, mean error", fine.meanError, 0.01),
                     atMost("that error, over the one with 200 cells", fine.meanError / coarse.meanError, 0.65),
                     percentError("oil recovered after breakthrough", fine.recovery, recovery, 0.5),
                     balanceCheck(worseOf(fine.balanceError, coarse.balanceError))},
          .charts = {coarse.profile, fine.profile}};
}

Findings reservoirAtRest(const Trial& trial) {
  const Example& example = exampleNamed("faulted_anticline");
  const auto deck = std::make_shared<Case>(*readDeckText(example.deck(example.cell), "AT_REST"));
  deck->schedule.clear();
  for (int year = 1; year <= 10; ++year) {
    deck->schedule.push_back({.end = year * 365 * kDay, .conditions = std::make_shared<const Conditions>()});
  }
  Reservoir reservoir{trial.executor, deck};
  const std::vector<CellReport> start = reservoir.cellReports(0, deck->grid.cellCount());
  Chart drift{.name = "drift", .header = {"day", "pressure_bar", "saturation"}, .columns = {{}, {}, {}}};
  double pressure = 0;
  double saturation = 0;
  double balance = 0;
  followSchedule(reservoir, *deck, [&](const Period& period) {
    const std::vector<CellReport> now = reservoir.cellReports(0, deck->grid.cellCount());
    for (std::size_t cell = 0; cell < now.size(); ++cell) {
      pressure = worseOf(pressure, (now[cell].pressure - start[cell].pressure) / kBar);
      for (int phase = 0; phase < kPhases; ++phase) {
        saturation = worseOf(saturation, now[cell].saturation[phase] - start[cell].saturation[phase]);
      }
    }
    balance = worseOf(balance, balanceErrorOf(reservoir.report()));
    drift.columns[0].push_back(period.end / kDay);
    drift.columns[1].push_back(pressure);
    drift.columns[2].push_back(saturation);
  });
  return {.checks = {atMost("pressure, largest change in any cell", pressure, 1e-3, "bar"),
                     atMost("saturation, likewise", saturation, 1e-4), balanceCheck(balance)},
          .charts = {drift}};
}

}  // namespace fluxarium::reservoir
