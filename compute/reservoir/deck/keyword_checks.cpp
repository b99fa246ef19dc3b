#include "compute/reservoir/deck/keyword_checks.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "compute/device/executor.h"
#include "compute/reservoir/deck/item_checks.h"
#include "compute/reservoir/deck/keyword_lists.h"
#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"

namespace fluxarium::reservoir {
namespace {

constexpr double kBytesPerPlace = 600;  // At the peak of reading.
constexpr double kMostPlaces = std::numeric_limits<int>::max() / 8.0;

glm::ivec3 checkedSize(const Keywords& keywords) {
  const Keyword* dimens = keywords.find("DIMENS");
  if (dimens == nullptr) {
    keywords.fail("DIMENS", "it is missing");
  }
  const glm::dvec3 size{dimens->item(1).number, dimens->item(2).number, dimens->item(3).number};
  const double places = size.x * size.y * size.z;
  if (std::min({size.x, size.y, size.z}) < 1) {
    dimens->fail("expected three numbers of cells");
  }
  if (places > kMostPlaces || places * kBytesPerPlace > static_cast<double>(freeHostBytes())) {
    dimens->fail(fmt::format("{:.0f} cells would need about {:.0f} GB of memory to read, which is more than is free",
                             places, places * kBytesPerPlace / 1e9));
  }
  if (const Keyword* other = keywords.find("SPECGRID");
      other != nullptr && size != glm::dvec3{other->item(1).number, other->item(2).number, other->item(3).number}) {
    other->fail("its size is not that of DIMENS");
  }
  return size;
}

/// OPM would take the last of them, or none, and would take a shape for the grid's first cells whatever the box.
void checkGivenOnce(const Keywords& keywords, glm::ivec3 size) {
  std::map<std::string_view, const Keyword*> seen;
  IndexBox box;
  for (const Keyword& keyword : keywords.all) {
    box.follow(keyword, size);
    const bool isShape = isAmong(keyword.name, kGeometryArrays);
    if (isShape && (box.low != glm::ivec3{0} || box.high.x != size.x || box.high.y != size.y)) {
      keyword.fail("it is not supported in a BOX, unless that is whole layers from the top");
    }
    if (isShape || isAmong(keyword.name, kTables) || isAmong(keyword.name, "DIMENS TABDIMS EQLDIMS")) {
      if (const auto [first, isNew] = seen.emplace(keyword.name, &keyword); !isNew) {
        keyword.fail(fmt::format("it was already given at {}", first->second->where));
      }
    }
  }
}

/// OPM works out the pore volumes when PORV is first used, and passes over what would have changed them later.
void checkPoreVolumeOrder(const Keywords& keywords) {
  const Keyword* first = nullptr;
  for (const Keyword& keyword : keywords.all) {
    if (first != nullptr && (keyword.changes("MULTPV") || keyword.changes("PORO") || keyword.changes("NTG"))) {
      keyword.fail(
          fmt::format("it would not reach the pore volumes; move it before {}, at {}", first->name, first->where));
    }
    if (first == nullptr && keyword.changes("PORV")) {
      first = &keyword;
    }
  }
}

void checkAtMostOne(const Keywords& keywords, std::string_view choices) {
  const Keyword* first = nullptr;
  for (const Keyword& keyword : keywords.all) {
    if (isAmong(keyword.name, choices)) {
      if (first != nullptr && first->name != keyword.name) {
        keyword.fail(fmt::format("it cannot be given together with {}, at {}", first->name, first->where));
      }
      first = &keyword;
    }
  }
}

void requireOne(const Keywords& keywords, const std::vector<std::string>& choices, std::string_view purpose) {
  if (std::none_of(choices.begin(), choices.end(), [&](const std::string& name) { return keywords.has(name); })) {
    throw InputError(fmt::format("{}: {} is missing, for {}", keywords.file, listed(choices, "or"), purpose));
  }
}

void checkPhases(const Keywords& keywords, const Phases& phases) {
  if (std::count(phases.has.begin(), phases.has.end(), true) < 2) {
    keywords.fail("RUNSPEC", "it must name at least two of OIL, WATER and GAS");
  }
  for (const std::string_view mixing : {"DISGAS", "VAPOIL"}) {
    if (keywords.has(mixing) && !(phases.has[kOil] && phases.has[kGas])) {
      keywords.fail(mixing, "it needs both OIL and GAS");
    }
  }
  if (phases.has[kOil] && keywords.has("PVTO") && !phases.dissolvedGas) {
    keywords.fail("PVTO", "it needs DISGAS in RUNSPEC; dead oil takes PVDO or PVCDO");
  }
  if (phases.has[kGas] && keywords.has("PVTG") && !phases.vaporisedOil) {
    keywords.fail("PVTG", "it needs VAPOIL in RUNSPEC; dry gas takes PVDG");
  }
}

void checkTablesPresent(const Keywords& keywords, const Phases& phases) {
  const auto [water, oil, gas] = phases.has;
  requireOne(keywords, {"DENSITY", "GRAVITY"}, "the densities at the surface");
  if (water) {
    requireOne(keywords, {"PVTW"}, "the water");
  }
  if (oil) {
    requireOne(keywords, {"PVTO", "PVDO", "PVCDO"}, "the oil");
  }
  if (gas) {
    requireOne(keywords, {"PVTG", "PVDG"}, "the gas");
  }
  constexpr std::string_view kPurpose = "the relative permeabilities";
  if (oil && water) {
    requireOne(keywords, {"SWOF", "SWFN"}, kPurpose);
  }
  if (oil && gas) {
    requireOne(keywords, {"SGOF", "SLGOF", "SGFN"}, kPurpose);
  }
  if (oil && (keywords.has("SWFN") || keywords.has("SGFN"))) {
    requireOne(keywords, water && gas ? std::vector<std::string>{"SOF3"} : std::vector<std::string>{"SOF2", "SOF3"},
               kPurpose);
  }
  if (!oil) {
    requireOne(keywords, {"SWFN", "SGWFN"}, kPurpose);
    requireOne(keywords, {"SGFN", "SGWFN"}, kPurpose);
  }
}

}  // namespace

void checkSections(const Keywords& keywords) {
  if (keywords.all.empty()) {
    throw InputError(keywords.file + ": it holds no keywords");
  }
  const auto rank = [](std::string_view name) { return std::find(kSections.begin(), kSections.end(), name); };
  const Keyword* last = nullptr;
  for (const Keyword& keyword : keywords.all) {
    if (keyword.section.empty() && !isAmong(keyword.name, kHarmless)) {
      keyword.fail("a deck begins with RUNSPEC");
    }
    if (keyword.name == keyword.section) {
      if (last != nullptr && rank(keyword.name) <= rank(last->name)) {
        keyword.fail(fmt::format("this section cannot follow {}, at {}", last->name, last->where));
      }
      last = &keyword;
    }
  }
  for (const std::string_view name : {"RUNSPEC", "GRID", "PROPS", "SOLUTION", "SCHEDULE"}) {
    if (!keywords.has(name)) {
      throw InputError(fmt::format("{}: the {} section is missing", keywords.file, name));
    }
  }
}

void checkContents(const Keywords& keywords) {
  const glm::ivec3 size = checkedSize(keywords);
  checkItems(keywords, size);
  checkGivenOnce(keywords, size);
  checkPoreVolumeOrder(keywords);
  for (const std::string_view choices :
       {"FIELD METRIC", "PVTO PVDO PVCDO", "PVTG PVDG", "DENSITY GRAVITY", "SWOF SWFN SGWFN", "SGOF SLGOF SGFN SGWFN",
        "SWOF SGFN", "SWOF SOF2 SOF3", "SGOF SLGOF SWFN", "SGOF SLGOF SOF2 SOF3", "RSVD PBVD", "RVVD PDVD",
        "EQUIL PRESSURE", "EQUIL SWAT", "EQUIL SGAS", "EQUIL RS", "EQUIL RV", "MINPV MINPORV"}) {
    checkAtMostOne(keywords, choices);
  }
  const Phases phases = phasesOf(keywords);
  checkPhases(keywords, phases);
  checkTablesPresent(keywords, phases);
  requireOne(keywords, {"TSTEP", "DATES"}, "the time to simulate");
}

Phases phasesOf(const Keywords& keywords) {
  return {.has = {keywords.has("WATER"), keywords.has("OIL"), keywords.has("GAS")},
          .dissolvedGas = keywords.has("DISGAS") && keywords.has("PVTO"),
          .vaporisedOil = keywords.has("VAPOIL") && keywords.has("PVTG")};
}

}  // namespace fluxarium::reservoir
