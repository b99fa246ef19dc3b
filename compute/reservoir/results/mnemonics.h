#pragma once

#include <chrono>
#include <string_view>

#include "compute/reservoir/case/reports.h"
#include "compute/reservoir/case/units.h"

namespace fluxarium::reservoir {

/// What a summary vector is read from. Only the parts that its scope names are filled in.
struct Subject {
  const Flows* flows = nullptr;
  const FieldReport* field = nullptr;
  const WellReport* well = nullptr;
  const CellReport* cell = nullptr;
  std::chrono::year_month_day date;
};

/// The meaning of a keyword of the SUMMARY section.
struct Mnemonic {
  enum class Scope {
    SurfaceFlows,    ///< Follows F or W. With H after it, it is read from the deck's history.
    ReservoirFlows,  ///< Follows F or W.
    Field,
    Well,
    Block,
    Calendar,
  };

  std::string_view spellings;  ///< One, or two with '|' between them.
  Scope scope = Scope::Field;
  std::string_view quantity;
  DeckUnit DeckUnits::*unit = nullptr;  ///< Null for a plain number.
  double (*read)(const Subject&) = nullptr;
};

/// Null if that vector cannot be given.
const Mnemonic* findMnemonic(std::string_view keyword);

/// Whether `keyword`, which means `mnemonic`, asks for what was observed.
bool isHistory(const Mnemonic& mnemonic, std::string_view keyword);

}  // namespace fluxarium::reservoir
