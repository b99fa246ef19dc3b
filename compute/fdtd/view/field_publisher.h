#pragma once

#include "compute/device/buffer.h"
#include "compute/fdtd/setup.h"
#include "compute/fdtd/view/view_kernels.h"
#include "compute/run/simulation.h"

namespace fluxarium::fdtd {

/// Makes the field's layers of a frame, on the device that holds the field.
class FieldPublisher {
public:
  explicit FieldPublisher(Executor& executor)
      : executor_{&executor}, gauges_{executor}, points_{executor}, results_{executor} {}

  /// Follows every change of the sites.
  void watch(const Domain& domain, const std::vector<Site>& sites);

  void publish(const Setup& setup, const FieldSampler& sampler, const ViewRequest& request, FrameStorage& storage,
               Frame& frame);
  Profile profile(const Domain& domain, const FieldSampler& sampler, const Segment& line);

private:
  void publishFlat(const Domain& domain, const FieldSampler& sampler, const ViewRequest& request, FrameStorage& storage,
                   FieldLayer& layer);
  std::shared_ptr<const VolumeLayer> publishVolume(const Setup& setup, const FieldSampler& sampler,
                                                   FrameStorage& storage);
  void measure(const FieldSampler& sampler, FieldLayer& layer);
  /// NaN outside the domain.
  std::vector<float> valuesAt(const Domain& domain, const FieldSampler& sampler, const std::vector<glm::dvec3>& points);

  Executor* executor_;
  Buffer<Node> gauges_;          ///< The nodes by which the field's strength is judged.
  std::vector<Node> newGauges_;  ///< Those that are to take their place.
  Buffer<PointInCell> points_;
  Buffer<float> results_;
};

inline Node nodeOf(glm::ivec3 indices) {
  return {indices.x, indices.y, indices.z};
}

}  // namespace fluxarium::fdtd
