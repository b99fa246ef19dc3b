#include "compute/reservoir/solver/read_wells.h"

#include <fmt/core.h>

#include <algorithm>

#include "compute/reservoir/solver/drilling.h"
#include "compute/reservoir/solver/keys.h"
#include "compute/scene/choice.h"
#include "compute/scene/entry.h"
#include "compute/scene/input_error.h"
#include "compute/scene/strings.h"
#include "compute/scene/units.h"

namespace fluxarium::reservoir {
namespace {

using Limits = PerLimit<std::optional<double>>;

constexpr std::string_view kSchedule = "schedule";

constexpr std::array kDrillingKeys{&key::kKind, &key::kCell, &key::kLayers, &key::kDiameter, &key::kSkin};
constexpr PerLimit<const Declaration*> kLimitKeys{{&key::kOilRate, &key::kWaterRate, &key::kGasRate, &key::kLiquidRate,
                                                   &key::kReservoirRate, &key::kMinPressure, &key::kMaxPressure}};
constexpr std::array kWellKeys{&key::kKind,        &key::kCell,       &key::kLayers,     &key::kDiameter,
                               &key::kSkin,        &key::kFrom,       &key::kOpen,       &key::kOilRate,
                               &key::kWaterRate,   &key::kGasRate,    &key::kLiquidRate, &key::kReservoirRate,
                               &key::kMinPressure, &key::kMaxPressure};
constexpr SectionDeclaration kWell{
    .name = "well",
    .repeated = true,
    .extensible = true,
    .help = "With a name from the deck, each key overrides that much of the well's schedule. Any other is a new well.",
    .keys = kWellKeys};

constexpr PerPhase<std::string_view> kPhaseNames{"water", "oil", "gas"};

/// The phase whose rate it is, if the deck lacks that.
std::optional<int> missingPhaseOf(Limit limit, const Phases& phases) {
  for (int phase = 0; phase < kPhases; ++phase) {
    if (!phases.has[phase] && limit == rateOf(phase)) {
      return phase;
    }
  }
  return std::nullopt;
}

/// "oil_rate, water_rate or min_pressure"
std::string keysHeeded(const WellProfile& well, const Phases& phases) {
  std::vector<std::string> keys;
  for (const Limit limit : kLimits) {
    if (well.heeds[limit] && !missingPhaseOf(limit, phases)) {
      keys.emplace_back(keyOf(limit).key);
    }
  }
  return listed(keys, "or");
}

/// Reads one well's table, which the document need not have.
class WellReader {
public:
  WellReader(const Section& section, const LoadedDeck& input)
      : section_{&section}, deck_{input.deck.get()}, profile_{&input.profile} {}

  /// Empty if the scene leaves the well to its schedule.
  std::optional<Override> readOverride(int index) const {
    for (const Declaration* key : kDrillingKeys) {
      if (section_->has(*key)) {
        section_->fail(*key, fmt::format("{} is a well of the deck, which decides this; for a new well use a new name",
                                         section_->item()));
      }
    }
    const WellProfile& well = profile_->wells[index];
    Override change{.well = index, .firstPeriod = well.firstPeriod.value_or(0)};
    const bool open = section_->flag(key::kOpen, {.initial = Value{well.startsOpen}, .follows = kSchedule});
    if (section_->has(key::kOpen)) {
      change.open = open;
    }
    change.limits = readLimits(well, kSchedule);
    if (section_->has(key::kFrom)) {
      change.from = readFrom();
    }
    return change.open || hasAny(change.limits) ? std::optional{change} : std::nullopt;
  }

  NewWell readNewWell() const {
    requireNewName();
    Well well = wellOfKind(readChoice(*section_, key::kKind, {.shown = false}));
    well.name = section_->item();
    if (!well.isInjector && !deck_->fluids.phases.has[kOil]) {
      well.phase = kGas;
    }
    if (!deck_->fluids.phases.has[well.phase]) {
      section_->fail(key::kKind, fmt::format("the deck has no {}", kPhaseNames.at(well.phase)));
    }
    const bool open = section_->flag(key::kOpen, {.initial = Value{true}});
    well.status = open ? Well::Status::Open : Well::Status::Shut;

    well.pressureLimit = well.isInjector ? profile_->injection[Limit::MaxPressure] : kAtmosphere;
    WellProfile profile{.mainRate = rateOf(well.phase)};
    for (const Limit limit : kLimits) {
      profile.heeds[limit] = heeds(well, limit);
    }
    profile.first[well.isInjector ? Limit::MaxPressure : Limit::MinPressure] = well.pressureLimit;
    const Limits limits = readLimits(profile, "default");
    if (!hasAny(limits)) {
      section_->fail(fmt::format("a new well needs a limit: give {}", keysHeeded(profile, deck_->fluids.phases)));
    }
    impose(limits, well);
    const double from = readFrom();
    readBore(well);
    return {std::move(well), from};
  }

private:
  static bool hasAny(const Limits& limits) {
    return std::ranges::any_of(limits.values, [](const auto& value) { return value.has_value(); });
  }

  void requireNewName() const {
    const std::string& name = section_->item();
    const std::vector<std::string>& known = profile_->itemNames;
    const auto nearest = std::ranges::min_element(known, {}, [&](const auto& own) { return editDistance(name, own); });
    const std::size_t distance = nearest == known.end() ? std::string::npos : editDistance(name, *nearest);
    if (distance == 0) {
      section_->fail(fmt::format("letter case matters: the deck's well is \"{}\"", *nearest));
    }
    if (!section_->has(key::kKind) && !section_->has(key::kCell)) {
      const std::string hint = distance <= 2 ? fmt::format("did you mean \"{}\"? ", *nearest) : otherWells();
      section_->fail(fmt::format("the deck has no well \"{}\"; {}A new well needs kind and cell", name, hint));
    }
  }

  std::string otherWells() const {
    constexpr std::size_t kMostListed = 8;
    std::vector<std::string> names = profile_->itemNames;
    if (names.size() > kMostListed) {
      const std::size_t rest = names.size() - kMostListed + 1;
      names.resize(kMostListed);
      names.back() = fmt::format("{} more", rest);
    }
    return fmt::format("it has {}. ", names.empty() ? "none" : listed(names, "and"));
  }

  double readFrom() const {
    const double end = deck_->schedule.back().end;
    const double from = section_->number(key::kFrom, {.slider = {{0, end}}});
    warnOfBareNumber(*section_, key::kFrom, from, "day", from > 0 && from < kDay);
    if (hasCome(end, from)) {
      section_->warn(key::kFrom,
                     fmt::format("this never comes, as the schedule ends at {}", formatQuantityIn(end, "s", "day", 8)));
    }
    return from;
  }

  /// `otherwise` names what gives the well its limits where the scene does not.
  Limits readLimits(const WellProfile& well, std::string_view otherwise) const {
    Limits limits;
    for (const Limit limit : kLimits) {
      const std::optional<int> missing = missingPhaseOf(limit, deck_->fluids.phases);
      if (well.heeds[limit] && !missing) {
        limits[limit] = readLimit(well, limit, otherwise);
      } else if (section_->has(keyOf(limit))) {
        const std::string_view role = well.heeds[Limit::MinPressure] ? "a producer" : "an injector";
        section_->fail(keyOf(limit), missing ? fmt::format("the deck has no {}", kPhaseNames.at(*missing))
                                             : fmt::format("{} is {}, and takes {}", section_->item(), role,
                                                           keysHeeded(well, deck_->fluids.phases)));
      }
    }
    return limits;
  }

  Range travelOf(const WellProfile& well, Limit limit) const {
    const double scheduled = well.greatest[limit];
    if (limit == Limit::MinPressure) {
      return {kAtmosphere, 1.1 * std::max(profile_->pressures.max, scheduled)};
    }
    if (limit == Limit::MaxPressure) {
      return {0.5 * profile_->pressures.min, 1.25 * std::max(profile_->injection[limit], scheduled)};
    }
    const double usual = (well.heeds[Limit::MinPressure] ? profile_->production : profile_->injection)[limit];
    return {0, 2 * std::max(usual, scheduled)};
  }

  std::optional<double> readLimit(const WellProfile& well, Limit limit, std::string_view otherwise) const {
    const Declaration& key = keyOf(limit);
    const bool isGiven = section_->has(key);
    const std::optional<double> scheduled = well.first[limit];
    const Range travel = travelOf(well, limit);
    const std::string_view unit = unitOf(limit, deck_->units).label;
    const double value = section_->number(
        key, {.initial = Value{std::clamp(scheduled.value_or(travel.max), key.range.min, key.range.max)},
              .slider = {travel},
              .shown = isGiven || scheduled || isPressure(limit) || limit == well.mainRate,
              .shownUnit = unit,
              .follows = scheduled ? otherwise : kFollowsNoLimit});
    if (!isGiven) {
      return std::nullopt;
    }
    warnOfBareNumber(*section_, key, value, unit, isPressure(limit) ? value < kBar : value > 100 * travel.max);
    return value;
  }

  void readBore(Well& well) const {
    const glm::ivec3 size = deck_->grid.size;
    const glm::ivec2 cell = section_->indices(key::kCell, {.slider = {{1, 1.0 * size.x}, {1, 1.0 * size.y}}});
    if (cell.x > size.x || cell.y > size.y) {
      section_->fail(key::kCell, fmt::format("[{}, {}] is outside the grid, where I runs from 1 to {} and J to {}",
                                             cell.x, cell.y, size.x, size.y));
    }
    const glm::ivec2 layers =
        section_->indices(key::kLayers, {.initial = indicesValue({1, size.z}), .slider = {{1, 1.0 * size.z}}});
    if (layers.y > size.z) {
      section_->fail(key::kLayers, fmt::format("there is no layer {}: the grid has {}", layers.y, size.z));
    }
    const std::string_view length = unitsOf(deck_->units).length.label;
    const Borehole bore{.column = cell - 1,
                        .layers = layers - 1,
                        .diameter = section_->number(key::kDiameter, {.slider = {{0.05, 0.6}}, .shownUnit = length}),
                        .skin = section_->number(key::kSkin, {.slider = {{-3, 20}}})};
    try {
      well.connections = connectionsOf(deck_->grid, bore);
    } catch (const InputError& error) {
      section_->fail(section_->has(key::kSkin) ? key::kSkin : key::kDiameter, error.what());
    }
    if (well.connections.empty()) {
      section_->fail(key::kCell, fmt::format("column [{}, {}] has no active, permeable cell in layers {} to {}", cell.x,
                                             cell.y, layers.x, layers.y));
    }
    well.head = bore.column;
    well.referenceDepth = well.connections.front().depth;
  }

  const Section* section_;
  const Case* deck_;
  const DeckProfile* profile_;
};

}  // namespace

const SectionDeclaration& wellSection() {
  return kWell;
}

const Declaration& keyOf(Limit limit) {
  return *kLimitKeys[limit];
}

Value indicesValue(glm::ivec2 indices) {
  return valueOf({indices, 0}, 2);
}

void warnOfBareNumber(const Section& section, const Declaration& key, double value, std::string_view likelyUnit,
                      bool isOdd) {
  if (isOdd && section.isBare(key)) {
    section.warn(key, fmt::format("a bare number is in {0}, so this is {1}; for {2} write \"{3:g} {2}\"", key.unit,
                                  formatQuantityIn(value, key.unit, likelyUnit), likelyUnit, value));
  }
}

FollowedValues scheduledValues(const LoadedDeck& input, int period) {
  FollowedValues values;
  for (std::size_t index = 0; index < input.profile.wells.size(); ++index) {
    const WellProfile& profile = input.profile.wells[index];
    const auto wellIn = [&](int at) -> const Well& { return input.deck->schedule[at].conditions->wells[index]; };
    const std::string item = joinPath(kWell.name, input.profile.itemNames[index]);
    values[joinPath(item, key::kOpen.key)] = {std::string{kSchedule},
                                              Value{wellIn(period).status == Well::Status::Open}};
    // Until it first flows, it has the controls that it would take if it were opened.
    const Well& well = wellIn(std::max(period, profile.firstPeriod.value_or(0)));
    for (const Limit limit : kLimits) {
      if (profile.first[limit]) {
        const double value = limitOf(well, limit);
        const bool isSet = heeds(well, limit) && value <= profile.greatest[limit];
        values[joinPath(item, keyOf(limit).key)] = {std::string{isSet ? kSchedule : kFollowsNoLimit}, Value{value}};
      }
    }
  }
  return values;
}

Steering readWells(Reader& reader, const LoadedDeck& input) {
  Steering steering;
  int index = 0;
  for (const Section& section : reader.items(kWell, input.profile.itemNames)) {
    const WellReader well{section, input};
    if (!section.isImplied()) {
      steering.newWells.push_back(well.readNewWell());
    } else if (const std::optional<Override> change = well.readOverride(index++)) {
      steering.overrides.push_back(*change);
    }
  }
  return steering;
}

}  // namespace fluxarium::reservoir
