#include "compute/device/for_each_item.cuh"
#include "compute/sph/kernels/liquid_kernels.h"
#include "compute/sph/kernels/probe_kernels.h"
#include "compute/sph/kernels/search_kernels.h"
#include "compute/sph/kernels/view_kernels.h"
#include "compute/sph/kernels/wall_kernels.h"

#define FOR_EACH_ITEM(...) template void launchItemsOnCuda(Executor&, const char*, int, const sph::__VA_ARGS__&)
#define REDUCTION(...)                                                                                \
  template void launchReductionOnCuda(Executor&, const char*, int, int, int, const sph::__VA_ARGS__&, \
                                      sph::__VA_ARGS__::Result*)

#define KERNELS_IN(Real)                  \
  FOR_EACH_ITEM(AnchorLiquid<Real>);      \
  FOR_EACH_ITEM(BoundWords<Real>);        \
  FOR_EACH_ITEM(CheckPacking<Real>);      \
  FOR_EACH_ITEM(DressWalls<Real>);        \
  FOR_EACH_ITEM(FillWords<Real, false>);  \
  FOR_EACH_ITEM(FillWords<Real, true>);   \
  FOR_EACH_ITEM(FindCells<Real>);         \
  FOR_EACH_ITEM(FindRates<Real, false>);  \
  FOR_EACH_ITEM(FindRates<Real, true>);   \
  FOR_EACH_ITEM(FindVisible<Real>);       \
  FOR_EACH_ITEM(Gather<sph::Quad<Real>>); \
  FOR_EACH_ITEM(PlaceLiquid<Real>);       \
  FOR_EACH_ITEM(PlaceWalls<Real>);        \
  FOR_EACH_ITEM(StrainWalls<Real>);       \
  FOR_EACH_ITEM(WriteVisible<Real>);      \
  REDUCTION(MeasurePicture<Real>);        \
  REDUCTION(MoveLiquid<Real>);            \
  REDUCTION(ReadGauges<Real>);            \
  REDUCTION(SumEnergy<Real>);             \
  REDUCTION(SumLoads<Real>)

namespace fluxarium {

FOR_EACH_ITEM(Gather<std::uint32_t>);
FOR_EACH_ITEM(SizeGroups);
KERNELS_IN(float);
KERNELS_IN(double);

}  // namespace fluxarium
