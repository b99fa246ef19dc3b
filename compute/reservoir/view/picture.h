#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "compute/reservoir/case/case.h"
#include "compute/reservoir/case/reports.h"
#include "compute/reservoir/view/view_settings.h"
#include "compute/run/simulation.h"

namespace fluxarium::reservoir {

/// The fluids and the wells at one moment.
struct Moment {
  const CellValues* values = nullptr;  ///< In the executor's memory, one for each cell.
  std::span<const Well> wells;
  std::span<const WellReport> wellReports;  ///< In the same order; a well past their end has not flowed yet.
  std::function<CellReport(int cell)> reportOf;
};

/// A round factor by which heights are stretched, so that the layers can be seen.
double automaticExaggeration(const Grid& grid);

/// Makes the frames of one run. It takes neither time nor memory until the first.
class Picture {
public:
  /// The executor must outlive it.
  Picture(Executor& executor, std::shared_ptr<const Case> deck);
  ~Picture();
  Picture(const Picture&) = delete;
  Picture& operator=(const Picture&) = delete;

  /// Of the executor's memory, roughly, beside the frames.
  static double executorBytes(const Case& deck);

  /// Fills in the frame's cells, space, inspection and unit of time. Returns the cell that ViewRequest::pick met, which
  /// stays the same until the pick changes.
  std::optional<int> publish(const ReservoirViewSettings& settings, const Moment& moment, const ViewRequest& request,
                             FrameStorage& storage, Frame& frame);

  /// The field along a line through the Space; see cellsAlong. Of the three phases together it gives the oil.
  Profile profile(const ReservoirViewSettings& settings, const CellValues* values, const Segment& line);

  /// The nearest cell on a line of sight through the last frame's Space, among those that it showed.
  std::optional<int> cellInSight(const Sight& sight);

private:
  class Parts;
  Parts& parts();

  Executor* executor_;
  std::shared_ptr<const Case> deck_;
  std::unique_ptr<Parts> parts_;
};

}  // namespace fluxarium::reservoir
