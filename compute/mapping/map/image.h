#pragma once

#include "compute/io/image.h"

namespace fluxarium::mapping {

using fluxarium::Image;
using fluxarium::ImageView;
using fluxarium::Rgb;

/// A pinhole camera, in pixels. Column u and row v see along ((u - cx) / fx, (v - cy) / fy, 1).
struct Intrinsics {
  double fx = 525;
  double fy = 525;
  double cx = 319.5;
  double cy = 239.5;

  bool operator==(const Intrinsics&) const = default;
};

/// Distances along the optical axis. A zero is no reading.
struct DepthImage {
  ImageView<std::uint16_t> raw;
  Intrinsics intrinsics;
  double unitsPerMetre = 1000;
};

}  // namespace fluxarium::mapping
