#include "compute/reservoir/validation/cases.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/reservoir/deck/deck_reader.h"
#include "compute/reservoir/examples/examples.h"
#include "compute/reservoir/validation/against_flow.h"
#include "compute/reservoir/validation/deck_run.h"
#include "compute/reservoir/validation/exact_cases.h"

namespace fluxarium::reservoir {
namespace {

struct ReferenceDeck {
  std::string_view name;
  std::string_view description;
  std::string_view folder;  ///< Empty for the five-spot, which is ours.
  std::string_view stem;    ///< Of its file and of Flow's results.
  int coarseDays = 0;       ///< Zero if the whole run is short enough.
};

constexpr ReferenceDeck kReferenceDecks[] = {
    {"spe1-case1", "gas injected into live oil that cannot take it up", "spe1", "SPE1CASE1"},
    {"spe1-case2", "gas injected into live oil that dissolves it", "spe1", "SPE1CASE2"},
    {"spe3", "gas cycled through a condensate", "spe3", "SPE3CASE1"},
    {"spe9", "a dipping waterflood with 26 wells", "spe9", "SPE9_CP", 300},
    {"spe10-paper", "gas through a section of very uneven rock", "spe10model1", "SPE10_MODEL1_PAPER", 1000},
    {"five-spot", "a three-phase waterflood of 15 x 15 x 3 cells", "", "FIVESPOT_15x15x3"},
};

std::shared_ptr<const Case> load(const ReferenceDeck& reference, const Trial& trial) {
  const std::string stem{reference.stem};
  if (reference.folder.empty()) {
    return readDeckText(benchFiveSpot(15, 15, 3, 1800), stem);
  }
  const auto deck = readDeck(trial.dataFolder / "reservoir/decks" / reference.folder / (stem + ".DATA"));
  return trial.coarse && reference.coarseDays > 0 ? cutShort(*deck, reference.coarseDays * kDay) : deck;
}

/// Flow's answer moves with its time steps, so there are two to compare with. All the checks use the nearer one.
Findings compareWithNearer(const ReferenceDeck& reference, const Trial& trial) {
  const auto resultsOf = [&](std::string_view suffix) {
    return readTable(trial.dataFolder / fmt::format("reservoir/results/{}{}.csv", reference.stem, suffix));
  };
  const Table plainResults = resultsOf("");
  const Table fineResults = resultsOf("_fine");
  const DeckRun run = runDeck(trial.executor, load(reference, trial));
  const Findings plain = compareField(run.summary, plainResults);
  const Findings fine = compareField(run.summary, fineResults);
  const bool isFine = strainOf(fine.checks) < strainOf(plain.checks);
  Findings findings = isFine ? fine : plain;
  for (Check& check : findings.checks) {
    check.name += isFine ? " (fine)" : " (plain)";
  }
  findings.checks.push_back(balanceCheck(run.balanceError));
  return findings;
}

std::string describeCoarse(const ReferenceDeck& reference) {
  return reference.coarseDays == 0
             ? ""
             : fmt::format("the first {} days of {}, {}", reference.coarseDays, reference.stem, reference.description);
}

constexpr ReferenceDeck kHarshDeck{"spe10-harsh", "at 140 times the paper's gas rate; both wells must keep flowing",
                                   "spe10model1", "SPE10_MODEL1", 20};

Findings keepWellsFlowing(const Trial& trial) {
  const DeckRun run = runDeck(trial.executor, load(kHarshDeck, trial));
  Findings findings;
  for (const std::string name : {"FGIR", "FOPR"}) {
    const std::vector<double>& rates = *findColumn(run.summary, name);
    const auto stalls = std::ranges::count_if(rates, [](double rate) { return !(rate > 0); });
    findings.checks.push_back({.name = "reports with no " + name, .got = static_cast<double>(stalls)});
    findings.charts.push_back(
        {.name = name, .header = {"day", "fluxarium"}, .columns = {run.summary.columns.front(), rates}});
  }
  findings.checks.push_back(balanceCheck(run.balanceError));
  return findings;
}

}  // namespace

std::vector<ValidationCase> validationCases() {
  std::vector<ValidationCase> cases{{.name = "reservoir-buckley-leverett",
                                     .description = "water drives oil along 400 cells, against Welge's construction",
                                     .run = buckleyLeverett},
                                    {.name = "reservoir-at-rest",
                                     .description = "the faulted anticline, with a gas cap and no wells, for ten years",
                                     .run = reservoirAtRest}};
  const auto add = [&cases](const ReferenceDeck& reference, std::function<Findings(const Trial&)> run) {
    cases.push_back({.name = fmt::format("reservoir-{}", reference.name),
                     .description = fmt::format("{}, {}", reference.stem, reference.description),
                     .run = std::move(run),
                     .coarseDescription = describeCoarse(reference),
                     .needsData = true});
  };
  for (const ReferenceDeck& reference : kReferenceDecks) {
    add(reference, [reference](const Trial& trial) { return compareWithNearer(reference, trial); });
  }
  add(kHarshDeck, keepWellsFlowing);
  return cases;
}

}  // namespace fluxarium::reservoir
