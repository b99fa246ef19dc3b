#include "compute/reservoir/solver/drilling.h"

#include <algorithm>

#include "compute/reservoir/grid/peaceman.h"
#include "compute/reservoir/solver/keys.h"
#include "compute/reservoir/solver/read_wells.h"
#include "compute/scene/input_error.h"
#include "compute/scene/units.h"

namespace fluxarium::reservoir {
namespace {

struct WellKind {
  std::string_view label;
  std::string_view icon;
  std::string_view stem;
  bool isInjector;
  int phase;
};

// In the order of key::kKind's choices.
constexpr std::array kKinds{WellKind{"Producer", "producer", "P", false, kOil},
                            WellKind{"Water injector", "water_injector", "W", true, kWater},
                            WellKind{"Gas injector", "gas_injector", "G", true, kGas}};

/// A cell that starts with more water than this is not worth producing from.
constexpr double kWateredOut = 0.8;

/// The first and the last, from 1. A producer keeps out of the aquifer, unless there is nothing else.
glm::ivec2 layersFor(const Case& deck, std::vector<Connection> connections, bool isInjector) {
  const auto isWet = [&](const Connection& connection) { return deck.initial[connection.cell].water > kWateredOut; };
  if (!isInjector && !std::ranges::all_of(connections, isWet)) {
    std::erase_if(connections, isWet);
  }
  return {deck.grid.indexOfCell(connections.front().cell).z + 1, deck.grid.indexOfCell(connections.back().cell).z + 1};
}

/// Of a well of the default size through the whole of the cell's column. Empty if there can be none.
std::vector<Connection> connectionsThrough(const Grid& grid, int cell) {
  try {
    return connectionsOf(grid, {.column = grid.indexOfCell(cell),
                                .layers = {0, grid.size.z - 1},
                                .diameter = parseQuantity(key::kDiameter.initial, "m")});
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

std::vector<Connection> connectionsOf(const Grid& grid, const Borehole& bore) {
  std::vector<Connection> connections;
  for (int layer = bore.layers.x; layer <= bore.layers.y; ++layer) {
    const int cell = grid.cellOfPlace[grid.placeAt({bore.column, layer})];
    if (const double factor = cell < 0 ? 0 : connectionFactor(grid, cell, bore.diameter, bore.skin); factor > 0) {
      connections.push_back({.cell = cell, .factor = factor, .depth = grid.depth[cell]});
    }
  }
  return connections;
}

Well wellOfKind(int kind) {
  return {.isInjector = kKinds.at(kind).isInjector, .phase = kKinds.at(kind).phase};
}

Placing drillingOffers(const LoadedDeck& input, std::optional<int> cell, double time) {
  const Case& deck = *input.deck;
  const PerPhase<bool>& has = deck.fluids.phases.has;
  Placing placing{.verb = "Drill", .hint = "Click a cell to drill a well down its column."};
  std::vector<Connection> connections;
  if (cell && hasCome(deck.schedule.back().end, time)) {
    placing.refusal = "The schedule has ended. Start the run again to drill a well.";
  } else if (cell) {
    connections = connectionsThrough(deck.grid, *cell);
    placing.refusal = connections.empty() ? "No well can draw on this column: it is impermeable, or too narrow." : "";
  }
  for (std::size_t index = 0; index < kKinds.size(); ++index) {
    const WellKind& kind = kKinds.at(index);
    if (kind.isInjector && !has[kind.phase]) {
      continue;
    }
    Placing::Offer& offer = placing.offers.emplace_back(Placing::Offer{.label = std::string{kind.label},
                                                                       .icon = std::string{kind.icon},
                                                                       .section = std::string{wellSection().name},
                                                                       .stem = std::string{kind.stem}});
    if (!cell || connections.empty()) {
      continue;
    }
    const auto add = [&](const Declaration& key, Value value) { offer.keys.emplace_back(key.key, std::move(value)); };
    add(key::kKind, Value{std::string{choicesOf(key::kKind)[index]}});
    add(key::kCell, indicesValue(glm::ivec2{deck.grid.indexOfCell(*cell)} + 1));
    add(key::kLayers, indicesValue(layersFor(deck, connections, kind.isInjector)));
    add(key::kFrom, Value{formatQuantityIn(time, "s", "day", 12)});
    const PerLimit<double>& usual = kind.isInjector ? input.profile.injection : input.profile.production;
    for (const Limit limit :
         {rateOf(has[kind.phase] ? kind.phase : kGas), kind.isInjector ? Limit::MaxPressure : Limit::MinPressure}) {
      add(keyOf(limit), Value{formatQuantityIn(usual[limit], keyOf(limit).unit, unitOf(limit, deck.units).label)});
    }
  }
  return placing;
}

}  // namespace fluxarium::reservoir
