#pragma once

#include "compute/device/buffer.h"
#include "compute/fdtd/setup.h"
#include "compute/fdtd/view_kernels.h"
#include "compute/run/simulation.h"

namespace fluxarium::fdtd {

/// Makes the field layer of a frame, on the device that holds the field.
class FieldPublisher {
public:
  explicit FieldPublisher(Executor& executor) : executor_{&executor}, gauges_{executor}, results_{executor} {}

  /// Follows every change of the sites.
  void invalidate() { gaugesStale_ = true; }

  FieldLayer publish(const Domain& domain, const FieldSampler& sampler, const std::vector<Site>& sites,
                     const ViewRequest& request, FrameStorage& storage);

private:
  void measure(const FieldSampler& sampler, const std::vector<Site>& sites, FieldLayer& layer);
  double valueAt(const Domain& domain, const FieldSampler& sampler, glm::dvec2 point);

  Executor* executor_;
  Buffer<Site> gauges_;  ///< The nodes by which the field's strength is judged.
  bool gaugesStale_ = true;
  Buffer<float> results_;
};

}  // namespace fluxarium::fdtd
