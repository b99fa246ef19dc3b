#include "compute/reservoir/examples/deck_text.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

namespace fluxarium::reservoir {
namespace {

constexpr double kConnateWater = 0.2;
constexpr double kResidualOil = 0.2;
constexpr double kCriticalGas = 0.03;
constexpr double kMobile = 1 - kConnateWater - kResidualOil;
constexpr int kIntervals = 12;
constexpr int kTableDigits = 6;

std::string swofText() {
  std::vector<double> rows;
  for (int i = 0; i <= kIntervals; ++i) {
    const double s = static_cast<double>(i) / kIntervals;
    rows.insert(rows.end(), {kConnateWater + s * kMobile, 0.6 * s * s, (1 - s) * (1 - s), 0.4 * (1 - s) * (1 - s)});
  }
  rows.insert(rows.end(), {1, 1, 0, 0});
  return arrayText("SWOF", rows, kTableDigits, 4);
}

std::string sgofText() {
  std::vector<double> rows{0, 0, 1, 0};
  for (int i = 0; i <= kIntervals; ++i) {
    const double s = static_cast<double>(i) / kIntervals;
    const double gas = kCriticalGas + s * (kMobile - kCriticalGas);
    rows.insert(rows.end(), {gas, 0.8 * s * s, i < kIntervals ? std::pow(1 - gas / kMobile, 3) : 0, 0.1 * gas});
  }
  rows.insert(rows.end(), {1 - kConnateWater, 1, 0, 0.1 * (1 - kConnateWater)});
  return arrayText("SGOF", rows, kTableDigits, 4);
}

std::string pvtoText() {
  std::string text = "PVTO\n";
  for (const int pressure : {10, 50, 100, 150, 190, 250, 320, 400}) {
    const double rs = kRsPerBar * pressure;
    const double volumeFactor = 1.04 + 0.0028 * rs;
    const double viscosity = 2.4 / (1 + 0.012 * rs);
    text += fmt::format("{:g} {} {:.5f} {:.5f}\n    {} {:.5f} {:.5f} /\n", rs, pressure, volumeFactor, viscosity,
                        pressure + 200, volumeFactor * 0.972, viscosity * 1.2);
  }
  return text + "/\n";
}

std::string pvdgText() {
  std::vector<double> rows;
  for (const double pressure : {10, 25, 50, 75, 100, 150, 200, 250, 320, 400, 600}) {
    rows.insert(rows.end(), {pressure, 1.1 / pressure + 4e-4, 0.012 + 4e-5 * pressure});
  }
  return arrayText("PVDG", rows, kTableDigits, 3);
}

}  // namespace

std::string arrayText(std::string_view keyword, std::span<const double> values, int digits, int perLine) {
  std::string text{keyword};
  std::array<char, 32> number{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    text += i % perLine == 0 ? '\n' : ' ';
    char* const first = number.data();
    text.append(first, std::to_chars(first, first + number.size(), values[i], std::chars_format::general, digits).ptr);
  }
  text += " /\n";
  return text;
}

std::string runspecText(std::string_view title, glm::ivec3 size, Fluids fluids, int wells) {
  return fmt::format(R"(RUNSPEC
TITLE
{0}
DIMENS
{1} {2} {3} /
OIL
WATER
{4}METRIC
START
1 JAN 2020 /
TABDIMS
1 1 20 20 1 20 /
EQLDIMS
/
WELLDIMS
{5} {3} 1 {5} /
UNIFOUT
)",
                     title, size.x, size.y, size.z, fluids == Fluids::LiveOil ? "GAS\nDISGAS\n" : "", wells);
}

std::string propsText(Fluids fluids) {
  const std::string hydrocarbons = fluids == Fluids::LiveOil ? sgofText() + pvtoText() + pvdgText()
                                                             : "PVDO\n10 1.13 2.5\n200 1.1 2.7\n600 1.05 3.1 /\n";
  return "\nPROPS\n" + swofText() + hydrocarbons +
         "PVTW\n200 1.02 4.5e-5 0.45 0 /\nROCK\n200 5e-5 /\nDENSITY\n850 1020 0.85 /\n";
}

std::string solutionText(const Contacts& contacts) {
  const bool isLive = contacts.bubblePoint > 0;
  std::string text = fmt::format("\nSOLUTION\nEQUIL\n{:g} {:g} {:g} 0 {:g} 0 {} 0 0 /\n", contacts.datum,
                                 contacts.pressure, contacts.waterContact, contacts.gasContact, isLive ? 1 : 0);
  if (isLive) {
    text += fmt::format("RSVD\n{0:g} {2:g}\n{1:g} {2:g} /\n", contacts.gasContact, contacts.waterContact,
                        kRsPerBar * contacts.bubblePoint);
  }
  return text;
}

std::string drillingText(const std::vector<WellSite>& bores, std::string_view referenceDepth) {
  std::string heads = "WELSPECS\n";
  std::string connections = "COMPDAT\n";
  for (const WellSite& bore : bores) {
    heads += fmt::format("'{}' 'G' {} {} {} '{}' /\n", bore.name, bore.i, bore.j, referenceDepth, bore.phase);
    connections +=
        fmt::format("'{}' {} {} {} {} 'OPEN' 2* 0.2 /\n", bore.name, bore.i, bore.j, bore.firstLayer, bore.lastLayer);
  }
  return heads + "/\n" + connections + "/\n";
}

std::string summaryText(Fluids fluids, const std::vector<std::string_view>& wellVectors) {
  std::string text = "\nSUMMARY\n";
  for (const std::string_view vector :
       {"FOPR", "FWPR", "FGPR", "FWIR", "FOPT", "FWPT", "FGPT", "FWIT", "FPR", "FGOR", "FWCT"}) {
    if (fluids == Fluids::LiveOil || vector[1] != 'G') {
      text += fmt::format("{}\n", vector);
    }
  }
  for (const std::string_view vector : wellVectors) {
    text += fmt::format("{}\n/\n", vector);
  }
  return text;
}

}  // namespace fluxarium::reservoir
