#include "compute/device/fill.h"
#include "compute/device/for_each.cuh"

namespace fluxarium {

template void launchOnCuda(Executor&, const char*, Extent, const Fill&);

}  // namespace fluxarium
