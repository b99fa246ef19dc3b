#include "compute/device/for_each_item.cuh"
#include "compute/reservoir/flow/settled_cells.h"
#include "compute/reservoir/flow/well_equations.h"

namespace fluxarium {

template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::StartCells&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::ResumeCells&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::EvaluateSandFaces&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::FillBores&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::WeighBores&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::AssembleWells&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::EvaluateCells&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::AssembleCells&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::UpdateCells&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::SettleCells&);
template void launchItemsOnCuda(Executor&, const char*, int, const reservoir::ShowCells&);
template void launchReductionOnCuda(Executor&, const char*, int, int, int, const reservoir::SumImbalances&,
                                    reservoir::Misfit*);
template void launchReductionOnCuda(Executor&, const char*, int, int, int, const reservoir::SurveyCells&,
                                    reservoir::Survey*);
template void launchReductionOnCuda(Executor&, const char*, int, int, int, const reservoir::SumPressureSquares&,
                                    reservoir::PressureSquares*);

}  // namespace fluxarium
