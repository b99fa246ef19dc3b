#pragma once

#include <string_view>

#include "compute/reservoir/case/phases.h"

namespace fluxarium::reservoir {

enum class UnitSystem { Metric, Field };

struct DeckUnit {
  std::string_view label;     ///< For people.
  std::string_view mnemonic;  ///< In ECLIPSE files.
  double inSi = 1;
};

/// The units of a deck's input and results.
struct DeckUnits {
  DeckUnit length, pressure, density, viscosity, permeability, transmissibility;
  DeckUnit liquidVolume, gasVolume, reservoirVolume, liquidRate, gasRate, reservoirRate, gasOilRatio, oilGasRatio;
};

constexpr DeckUnits unitsOf(UnitSystem system) {
  constexpr double kFoot = 0.3048;
  constexpr double kPound = 0.45359237;
  constexpr double kPsi = kPound * kGravity / (0.0254 * 0.0254);
  constexpr double kBarrel = 0.158987294928;
  constexpr double kMscf = 1000 * kFoot * kFoot * kFoot;
  constexpr DeckUnit kCentipoise{"cP", "CP", 1e-3};
  constexpr DeckUnit kMillidarcy{"mD", "MD", 1e-10 / 101325};
  if (system == UnitSystem::Field) {
    return {.length = {"ft", "FT", kFoot},
            .pressure = {"psi", "PSIA", kPsi},
            .density = {"lb/ft³", "LB/FT3", kPound / (kFoot * kFoot * kFoot)},
            .viscosity = kCentipoise,
            .permeability = kMillidarcy,
            .transmissibility = {"cP rb/day/psi", "CPRB/D/P", 1e-3 * kBarrel / (kDay * kPsi)},
            .liquidVolume = {"stb", "STB", kBarrel},
            .gasVolume = {"Mscf", "MSCF", kMscf},
            .reservoirVolume = {"rb", "RB", kBarrel},
            .liquidRate = {"stb/day", "STB/DAY", kBarrel / kDay},
            .gasRate = {"Mscf/day", "MSCF/DAY", kMscf / kDay},
            .reservoirRate = {"rb/day", "RB/DAY", kBarrel / kDay},
            .gasOilRatio = {"Mscf/stb", "MSCF/STB", kMscf / kBarrel},
            .oilGasRatio = {"stb/Mscf", "STB/MSCF", kBarrel / kMscf}};
  }
  return {.length = {"m", "M", 1},
          .pressure = {"bar", "BARSA", kBar},
          .density = {"kg/m³", "KG/M3", 1},
          .viscosity = kCentipoise,
          .permeability = kMillidarcy,
          .transmissibility = {"cP rm³/day/bar", "CPR3/D/B", 1e-3 / (kDay * kBar)},
          .liquidVolume = {"sm³", "SM3", 1},
          .gasVolume = {"sm³", "SM3", 1},
          .reservoirVolume = {"rm³", "RM3", 1},
          .liquidRate = {"sm³/day", "SM3/DAY", 1 / kDay},
          .gasRate = {"sm³/day", "SM3/DAY", 1 / kDay},
          .reservoirRate = {"rm³/day", "RM3/DAY", 1 / kDay},
          .gasOilRatio = {"sm³/sm³", "SM3/SM3", 1},
          .oilGasRatio = {"sm³/sm³", "SM3/SM3", 1}};
}

}  // namespace fluxarium::reservoir
