#pragma once

#include <deque>

#include "compute/saved/saved_run.h"

namespace fluxarium::gui {

/// A saved run, made ready off the GUI thread to be taken up.
struct Resumption {
  SavedRun saved;
  bool replays = false;
  std::deque<Samples> history;  ///< The series in pieces, laid out for all its columns. None for a replay.
};

}  // namespace fluxarium::gui
