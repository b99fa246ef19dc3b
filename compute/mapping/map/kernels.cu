#include "compute/device/for_each_item.cuh"
#include "compute/mapping/map/block_kernels.h"
#include "compute/mapping/map/update.h"

namespace fluxarium {

template void launchItemsOnCuda(Executor&, const char*, int, const mapping::ListMarked&);
template void launchItemsOnCuda(Executor&, const char*, int, const mapping::ReportCounts&);
template void launchItemsOnCuda(Executor&, const char*, int, const mapping::ChoosePixels&);
template void launchItemsOnCuda(Executor&, const char*, int, const mapping::UpdateRows&);
template void launchItemsOnCuda(Executor&, const char*, int, const mapping::ClassifyRows&);
template void launchItemsOnCuda(Executor&, const char*, int, const mapping::CountVoxels&);
template void launchItemsOnCuda(Executor&, const char*, int, const mapping::CopyBlocks&);
template void launchItemsOnCuda(Executor&, const char*, int, const mapping::LinkChunks&);

}  // namespace fluxarium
