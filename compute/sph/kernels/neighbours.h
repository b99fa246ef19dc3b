#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "compute/sph/kernels/physics.h"

namespace fluxarium::sph {

/// Up to 32 neighbours: particle first + n for each bit n. Sorting makes them lie close, so a list of these takes about
/// a byte a neighbour.
struct alignas(8) NeighbourWord {
  int first;
  std::uint32_t bits;
};

inline constexpr int kBitsInWord = 32;
/// The words of this many particles alternate in memory, so that a warp reads them together.
inline constexpr int kParticlesInGroup = 32;

HOST_DEVICE int lowestBit(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __ffs(bits) - 1;
#else
  return __builtin_ctz(bits);
#endif
}

HOST_DEVICE int countBits(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return __builtin_popcount(bits);
#endif
}

/// A neighbour, for one thread.
template <class Real>
struct OneNeighbour {
  int index;

  HOST_DEVICE Quad<Real> of(const Quad<Real>* array) const { return array[index]; }
  HOST_DEVICE Pair<Real> pairWith(const Physics<Real>& physics, const Vec<Real>& here, const Vec<Real>& there) const {
    const Vec<Real> offset = offsetOf(physics.period, here, there);
    return pairOf(physics, offset, dot(offset, offset));
  }
};

/// The type that a loop over neighbours reckons in.
template <class Real>
struct Width {
  using Type = Real;
};

#ifndef __CUDACC__

template <>
struct Width<float> {
  using Type = Lanes;
};

/// Four neighbours, one in each lane.
struct FourNeighbours {
  const int* indices;
  Lanes absent;  ///< Added to the squared distance: it puts lanes that hold no neighbour out of reach.

  HOST_DEVICE Quad<Lanes> of(const Quad<float>* array) const {
    Lanes::Raw rows[Lanes::kCount];
    std::memcpy(&rows[0], array + indices[0], sizeof(Lanes::Raw));
    std::memcpy(&rows[1], array + indices[1], sizeof(Lanes::Raw));
    std::memcpy(&rows[2], array + indices[2], sizeof(Lanes::Raw));
    std::memcpy(&rows[3], array + indices[3], sizeof(Lanes::Raw));
    const Lanes::Raw xy01 = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
    const Lanes::Raw xy23 = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
    const Lanes::Raw zw01 = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
    const Lanes::Raw zw23 = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
    return {{__builtin_shufflevector(xy01, xy23, 0, 1, 4, 5), __builtin_shufflevector(xy01, xy23, 2, 3, 6, 7),
             __builtin_shufflevector(zw01, zw23, 0, 1, 4, 5)},
            __builtin_shufflevector(zw01, zw23, 2, 3, 6, 7)};
  }

  HOST_DEVICE Pair<Lanes> pairWith(const Physics<float>& physics, const Vec<Lanes>& here,
                                   const Vec<Lanes>& there) const {
    const Vec<Lanes> offset = offsetOf(physics.period, here, there);
    return pairOf(physics, offset, dot(offset, offset) + absent);
  }
};

#endif

template <class Real>
using Wide = Width<Real>::Type;

/// For each particle of one set, those of another that were within the support and a margin when the list was made.
struct Neighbours {
  static constexpr int kMostCounted = 0xFFFF;

  NeighbourWord* words;
  std::uint32_t* groupStarts;  ///< In words a particle.
  std::uint32_t* counts;       ///< Of each particle's words. None is empty.
  std::uint16_t* sizes;        ///< How many neighbours they hold, up to kMostCounted.

  HOST_DEVICE NeighbourWord* firstWordOf(int i) const {
    return words + std::size_t{groupStarts[i / kParticlesInGroup]} * kParticlesInGroup + i % kParticlesInGroup;
  }

  /// Calls `visit` with OneNeighbour<Real> or FourNeighbours, as Wide<Real> has it.
  template <class Real, class Visit>
  HOST_DEVICE void forEach(int i, const Visit& visit) const {
    if (counts[i] == 0) {
      return;
    }
    if constexpr (std::floating_point<Wide<Real>>) {
      oneByOne<Real>(i, visit);
    } else {
      fourByFour(i, visit);
    }
  }

private:
  /// One flat loop, so that the threads of a warp stay together though their words run out at different times.
  template <class Real, class Visit>
  HOST_DEVICE void oneByOne(int i, const Visit& visit) const {
    const NeighbourWord* next = firstWordOf(i);
    NeighbourWord word = *next;
    for (std::uint32_t left = counts[i]; left > 0;) {
      const int index = word.first + lowestBit(word.bits);
      word.bits &= word.bits - 1;
      if (word.bits == 0 && --left > 0) {
        next += kParticlesInGroup;
        word = *next;
      }
      visit(OneNeighbour<Real>{index});
    }
  }

  template <class Visit>
  void fourByFour(int i, const Visit& visit) const;
};

#ifndef __CUDACC__

template <class Visit>
HOST_DEVICE void Neighbours::fourByFour(int i, const Visit& visit) const {
  constexpr int kBatch = 256;
  constexpr float kFar = 1e20F;
  int indices[kBatch + kBitsInWord + Lanes::kCount];
  const NeighbourWord* next = firstWordOf(i);
  for (std::uint32_t left = counts[i]; left > 0;) {
    int count = 0;
    for (; left > 0 && count < kBatch; --left, next += kParticlesInGroup) {
      const int first = next->first;
      for (std::uint32_t bits = next->bits; bits != 0; bits &= bits - 1) {
        indices[count++] = first + lowestBit(bits);
      }
    }
    indices[count] = indices[count + 1] = indices[count + 2] = indices[count - 1];
    Lanes remaining = Lanes{static_cast<float>(count)} - Lanes::Raw{1, 2, 3, 4};
    for (int done = 0; done < count; done += Lanes::kCount) {
      visit(FourNeighbours{indices + done, whereLess(remaining, Lanes{0.0F}, Lanes{kFar}, Lanes{0.0F})});
      remaining = remaining - Lanes{Lanes::kCount};
    }
  }
}

#endif

}  // namespace fluxarium::sph
