// The kernels that both executors share, for CUDA.

#include "compute/device/for_each.cuh"
#include "compute/fdtd/mix_kicks.h"
#include "compute/fdtd/plain_kernels.h"
#include "compute/fdtd/view_kernels.h"

namespace fluxarium {

template void launchOnCuda(Executor&, const char*, Extent, const fdtd::UpdateH&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::UpdateE&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::VisitSites&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::UpdateMeanSquare&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::MixKicks&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::ReduceField&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::InterpolateField&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::SampleStrength&);

}  // namespace fluxarium
