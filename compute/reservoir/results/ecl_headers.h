#pragma once

#include <chrono>
#include <vector>

#include "compute/reservoir/case/case.h"

// What several of the ECLIPSE files say alike.
namespace fluxarium::reservoir {

class EclFile;

struct Date {
  std::chrono::year_month_day day;
  int hour = 0;
  int minute = 0;
  int microsecond = 0;  ///< Of the minute.
};

Date dateOf(const Case& deck, double time);

/// Stands for ECLIPSE 100, whose conventions the files follow.
inline constexpr int kProgramCode = 100;

int unitCodeOf(const Case& deck);

/// Adds INTEHEAD, LOGIHEAD and DOUBHEAD, then IWEL, ZWEL and ICON for those of `wells` that have been drilled.
void addHeaders(EclFile& file, const Case& deck, int report, double time, const std::vector<Well>& wells);

}  // namespace fluxarium::reservoir
