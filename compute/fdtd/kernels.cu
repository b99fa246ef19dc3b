// The kernels that both executors share, for CUDA.

#include "compute/device/for_each.cuh"
#include "compute/device/for_each_item.cuh"
#include "compute/fdtd/drive/mix.h"
#include "compute/fdtd/step/patch_kernels.h"
#include "compute/fdtd/view/view_kernels.h"

namespace fluxarium {

template void launchOnCuda(Executor&, const char*, Extent, const fdtd::UpdateCells<false>&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::UpdateCells<true>&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::CopyImages&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::UpdateMeanSquare&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::ReduceField&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::SamplePermittivity&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::InterpolateField&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::SampleStrength&);
template void launchOnCuda(Executor&, const char*, Extent, const fdtd::AverageSquare&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::CoupleEdges&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::StepPoles&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::VisitSites&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::UpdateStints<false>&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::UpdateStints<true>&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::CopyStints&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::MixRows&);
template void launchItemsOnCuda(Executor&, const char*, int, const fdtd::AddSample&);
template void launchReductionOnCuda(Executor&, const char*, int, int, int, const fdtd::SumEnergy&,
                                    fdtd::SumEnergy::Result*);

}  // namespace fluxarium
