#pragma once

// Four cells along x, which a thread of a tuned kernel moves as one.
namespace fluxarium::fdtd {

inline constexpr int kColumns = 4;

using Quad = float[kColumns];

__device__ __forceinline__ void unpack(Quad& values, float4 packed) {
  values[0] = packed.x;
  values[1] = packed.y;
  values[2] = packed.z;
  values[3] = packed.w;
}

__device__ __forceinline__ void load(Quad& values, const void* from) {
  unpack(values, *static_cast<const float4*>(from));
}

/// From global memory that the kernel does not write.
__device__ __forceinline__ void fetch(Quad& values, const float* from) {
  unpack(values, __ldg(reinterpret_cast<const float4*>(from)));
}

__device__ __forceinline__ void store(void* to, const Quad& values) {
  *static_cast<float4*>(to) = {values[0], values[1], values[2], values[3]};
}

/// The value after that in column `c`; `beyond` lies past the last.
__device__ __forceinline__ float rightOf(const Quad& values, int c, float beyond) {
  return c + 1 < kColumns ? values[(c + 1) % kColumns] : beyond;
}

__device__ __forceinline__ float leftOf(const Quad& values, int c, float beyond) {
  return c > 0 ? values[(c + kColumns - 1) % kColumns] : beyond;
}

}  // namespace fluxarium::fdtd
