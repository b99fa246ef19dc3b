#pragma once

#include "compute/mapping/map/ray_walk.h"

// A RayWalk in 32 bits, for the rays that stay near the camera. Neighbouring rays cross mostly the same voxels, and a
// small table of those that were lately seen spares most visits to the marks.
namespace fluxarium::mapping {

/// A voxel's code has ten bits an axis, with the camera's own in the middle. None is zero.
inline constexpr int kMiddle = 512;
inline constexpr int kEyeCode = kMiddle | kMiddle << 10 | kMiddle << 20;

/// The rays of a square of so many pixels share a table.
inline constexpr int kRayTileSide = 16;
inline constexpr int kRecentBits = 12;

HOST_DEVICE bool staysNear(const RayWalk& walk) {
  return walk.length() > 0 && walk.x.count < kMiddle && walk.y.count < kMiddle && walk.z.count < kMiddle;
}

HOST_DEVICE int codeOfEnd(const RayWalk& walk) {
  return kEyeCode + walk.x.sign * walk.x.count + walk.y.sign * walk.y.count * (1 << 10) +
         walk.z.sign * walk.z.count * (1 << 20);
}

HOST_DEVICE Key keyOfCode(int code, glm::ivec3 eye) {
  return keyOf(eye + glm::ivec3{code & 1023, code >> 10 & 1023, code >> 20} - int{kMiddle});
}

HOST_DEVICE unsigned recentPlaceOf(int code) {
  return static_cast<std::uint32_t>(code) * 0x9E3779B1U >> (32 - kRecentBits);
}

/// `Int` is an int or a vector of them. A ray that is done, like one that was never set, rests in the camera's voxel.
template <class Int>
struct NearWalk {
  struct Axis {
    Int moment = Int{} - 1;
    Int interval{};
    Int stride{};

    HOST_DEVICE Int leave(Int mask) {
      mask &= ~(moment >> 31);
      moment -= interval & mask;
      return stride & mask;
    }
  };

  Axis x;
  Axis y;
  Axis z;
  Int code = Int{} + kEyeCode;

  /// `put(to, value)` writes the ray's own part of an Int.
  template <class Put>
  HOST_DEVICE void set(const RayWalk& walk, const Put& put) {
    const auto putAxis = [&put](Axis& axis, const Crossings& crossings, int unit) INLINED {
      put(axis.moment, crossings.moment);
      put(axis.interval, crossings.interval);
      put(axis.stride, crossings.sign * unit);
    };
    putAxis(x, walk.x, 1);
    putAxis(y, walk.y, 1 << 10);
    putAxis(z, walk.z, 1 << 20);
    put(code, codeOfEnd(walk));
  }

  HOST_DEVICE void stepBack() {
    const LatestAxis<Int> latest{x.moment, y.moment, z.moment};
    code -= x.leave(latest.x) | y.leave(latest.y) | z.leave(latest.z);
  }
};

}  // namespace fluxarium::mapping
