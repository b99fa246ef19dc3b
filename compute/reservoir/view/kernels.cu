#include "compute/device/for_each_item.cuh"
#include "compute/reservoir/view/kernels.h"

namespace fluxarium {

template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::view::MarkShown&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::view::FindExposed&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::view::CountFaces&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::view::WriteFaces&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::view::ReadCells&);
template void launchReductionOnCuda(Executor&, const char*, int, int, int, const reservoir::view::FindExtremes&,
                                    reservoir::view::Extremes*);
template void launchReductionOnCuda(Executor&, const char*, int, int, int, const reservoir::view::CastRay&,
                                    reservoir::view::Hit*);

}  // namespace fluxarium
