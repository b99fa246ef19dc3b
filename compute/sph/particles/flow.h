#pragma once

#include <memory>

#include "compute/device/executor.h"
#include "compute/run/freezer.h"
#include "compute/sph/particles/readings.h"

namespace fluxarium::sph {

/// A rod that drags the liquid along. See Rod.
struct Stirring {
  Touch rod;
  glm::dvec3 velocity{0};
  double grip = 0;
};

struct Stride {
  double last = 0;  ///< The step before; zero at the start.
  double step = 0;
  double topSpeed = 0;
  Stirring stirring;
};

/// The greatest values in the liquid after a move.
struct Extremes {
  double speed = 0;
  double acceleration = 0;
  double drift = 0;  ///< Since the last sort.
};

/// A particle whose speed or density is past belief.
struct Fault {
  glm::dvec3 position{0};
  double speed = 0;
  double density = 0;
};

struct Departures {
  std::int64_t drained = 0;
  std::int64_t lost = 0;
};

/// The particles, in either precision and on either back end. A step is move, then pose if any body has moved, sort if
/// the neighbour lists have run out, and findRates.
class Flow {
public:
  virtual ~Flow() = default;

  virtual int liquidCount() const = 0;
  virtual int wallCount() const = 0;
  virtual Readings& readings() = 0;

  /// Takes up the live values.
  virtual void tune(const Setup& setup, double soundSpeed) = 0;
  /// Puts the wall particles where their bodies are.
  virtual void pose(const Setup& setup, std::span<const BodyState> bodies) = 0;
  /// A sort must follow.
  virtual void add(std::span<const FluidSeed> seeds, glm::dvec3 offset) = 0;
  /// Drops the liquid that has left, sorts the rest and lists neighbours anew.
  virtual Departures sort(const Setup& setup, const BodyState& tank, bool wallsMoved) = 0;
  /// Changes nothing that lasts, so it may be repeated.
  virtual void findRates(double lastStep) = 0;
  /// See CheckPacking. What it finds lasts, and acts from the next findRates on.
  virtual void checkPacking() = 0;
  virtual std::pair<Extremes, std::optional<Fault>> move(const Stride& stride) = 0;

  virtual void save(Freezer& freezer) = 0;
  /// Throws InputError unless restore can take the state.
  virtual void require(const Setup& setup, const State& state) = 0;
  /// `tank` is as it was at the last sort. Tune and pose must follow.
  virtual void restore(const Setup& setup, const State& state, const BodyState& tank) = 0;
};

/// With the walls of `layout`, and no liquid yet. `plain` forgoes the kernel that is specialised for the commonest
/// case.
std::unique_ptr<Flow> makeFlow(Executor& executor, const Setup& setup, const Layout& layout, bool plain);

}  // namespace fluxarium::sph
