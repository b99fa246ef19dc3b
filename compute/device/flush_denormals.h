#pragma once

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace fluxarium {

/// Makes this thread treat denormal floats as zero for one scope, as the GPU kernels do. The leading edge of a wave
/// is full of them, and on many processors each costs a hundred cycles.
class [[nodiscard]] FlushDenormals {
public:
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
#ifdef __SSE2__
  FlushDenormals() {
    _mm_setcsr(saved_ | kFlushToZero | kDenormalsAreZero);
  }
  ~FlushDenormals() {
    _mm_setcsr(saved_);
  }

private:
  static constexpr unsigned kFlushToZero = 0x8000;
  static constexpr unsigned kDenormalsAreZero = 0x40;
  unsigned saved_ = _mm_getcsr();
#else
  FlushDenormals() = default;
#endif
};

}  // namespace fluxarium
