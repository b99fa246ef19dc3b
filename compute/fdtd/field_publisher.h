#pragma once

#include "compute/device/buffer.h"
#include "compute/fdtd/setup.h"
#include "compute/fdtd/view_kernels.h"
#include "compute/run/simulation.h"

namespace fluxarium::fdtd {

/// Makes the field layer of a frame, on the device that holds the field.
class FieldPublisher {
public:
  explicit FieldPublisher(Executor& executor)
      : executor_{&executor}, gauges_{executor}, points_{executor}, results_{executor} {}

  /// Follows every change of the sites.
  void invalidate() { gaugesStale_ = true; }

  FieldLayer publish(const Domain& domain, const FieldSampler& sampler, const std::vector<Site>& sites,
                     const ViewRequest& request, FrameStorage& storage);
  Profile profile(const Domain& domain, const FieldSampler& sampler, const Segment& line);

private:
  void measure(const FieldSampler& sampler, const std::vector<Site>& sites, FieldLayer& layer);
  /// NaN outside the domain.
  std::vector<float> valuesAt(const Domain& domain, const FieldSampler& sampler, const std::vector<glm::dvec3>& points);

  Executor* executor_;
  Buffer<Site> gauges_;  ///< The nodes by which the field's strength is judged.
  bool gaugesStale_ = true;
  Buffer<PointInCell> points_;
  Buffer<float> results_;
};

}  // namespace fluxarium::fdtd
