#pragma once

#include "compute/run/solver.h"

namespace fluxarium::test {

/// The least that a solver can be. Each step lasts a second and adds counter.gain to a total, which is its one probe
/// and the one texel of its frames.
///
///   [counter]  gain (live), start (restart), bytes (its footprint), fail_at (the step that throws),
///              blow_up_at (the step that is unstable), end_at and wait_at (the step at which its input ends, or has
///              yet to come), talks (whether it leaves notes), stall_at (a step that lasts until it is abandoned),
///              small (whether it prefers the CPU), stalls_at_start (until it is cancelled)
///
/// A touch adds its radius to each step.
ScenePtr counterScene(const std::string& keys = {});

}  // namespace fluxarium::test
