#include "compute/reservoir/flow/equations.h"

#include "compute/device/vector_width.h"

namespace fluxarium::reservoir {
namespace {

// Roughly, in updates of one value.
constexpr double kWorkOfFluids = 200;
constexpr double kWorkOfRow = 400;
constexpr double kWorkOfWell = 2000;

// Each kernel is a copy, which stores through its pointers cannot alias.

FOR_EACH_VECTOR_WIDTH void runOnCells(const EvaluateCells kernel, int begin, int end) {
  for (int cell = begin; cell < end; ++cell) {
    kernel(cell);
  }
}

FOR_EACH_VECTOR_WIDTH void runOnCells(const AssembleCells kernel, int begin, int end) {
  for (int cell = begin; cell < end; ++cell) {
    kernel(cell);
  }
}

/// As forEachItem, for the kernels that take most of a CPU's time.
template <class Kernel>
void forEachItemWidely(Executor& executor, const char* label, Items cells, const Kernel& kernel) {
  if constexpr (kHasCuda) {
    if (executor.backend() == Backend::Cuda) {
      launchItemsOnCuda(executor, label, cells.count, kernel);
      return;
    }
  }
  forEachChunk(executor, cells, [&kernel](int /*chunk*/, int begin, int end) { runOnCells(kernel, begin, end); });
}

CellRock rockOf(const Grid& grid, int cell) {
  return {.poreVolume = grid.poreVolume[cell],
          .bulkVolume = grid.bulkVolume[cell],
          .depth = grid.depth[cell],
          .pvtRegion = grid.pvtRegion[cell],
          .saturationRegion = grid.saturationRegion[cell],
          .rockRegion = grid.rockRegion[cell]};
}

CellReport reportOf(const Phases& phases, const CellFluids& cell) {
  CellReport report{.pressure = cell.pressure[kOil].value,
                    .rs = cell.rs.value,
                    .rv = cell.rv.value,
                    .mixtureDensity = mixtureDensityOf(cell),
                    .pcow = cell.pressure[kOil].value - cell.pressure[kWater].value,
                    .pcgo = cell.pressure[kGas].value - cell.pressure[kOil].value,
                    .poreVolume = cell.poreVolume.value};
  for (int phase = 0; phase < kPhases; ++phase) {
    if (phases.has[phase]) {
      report.saturation[phase] = cell.saturation[phase].value;
      report.density[phase] = cell.density[phase].value;
      report.viscosity[phase] = cell.b[phase].value / cell.bOverViscosity[phase].value;
      report.relativePermeability[phase] = cell.relativePermeability[phase].value;
    }
  }
  return report;
}

}  // namespace

Equations::Equations(Executor& executor, const Case& deck)
    : executor_{&executor},
      deck_{&deck},
      fluid_{executor, deck.fluids},
      reducer_{executor},
      rock_{executor},
      settled_{executor, deck.initial.size()},
      unknowns_{executor, settled_.size()},
      strides_{executor, settled_.size()},
      insides_{executor, settled_.size()},
      outsides_{executor, settled_.size()},
      imbalances_{executor, settled_.size()},
      values_{executor},
      rsRise_{executor},
      rvRise_{executor},
      deckTaps_{tapsOf(deck)},
      bores_{executor},
      boreStates_{executor},
      perforations_{executor},
      perforationStates_{executor},
      connections_{executor} {
  std::vector<CellRock> rock(settled_.size());
  for (int cell = 0; cell < deck.grid.cellCount(); ++cell) {
    rock[cell] = rockOf(deck.grid, cell);
  }
  rock_.assign(rock);
  Buffer<InitialCell> initial{executor};
  initial.assign(deck.initial);
  forEachItem(executor, "reservoir/start", eachCell(kWorkOfFluids),
              StartCells{fluid_.view(), rock_.data(), initial.data(), settled_.data()});
}

Cells Equations::cells() {
  return {fluid_.view(), rock_.data(), settled_.data(), unknowns_.data(), rsRise_.data(), rvRise_.data(), step_};
}

void Equations::setWells(const std::vector<Well>& wells, const WeightedState& mean) {
  Taps taps = widened(deckTaps_, wells);
  if (!network_ || taps != taps_) {
    network_.emplace(*executor_, *deck_, taps);
    taps_ = std::move(taps);
  }
  plan_ = planBores(wells, taps_, voidageAt(mean));
  heads_.recall(wells, plan_);
  bores_.assign(plan_.bores);
  perforations_.assign(plan_.perforations);
  boreStates_.reset(plan_.bores.size());
  perforationStates_.reserve(plan_.perforations.size());
  connections_.reserve(plan_.perforations.size());
}

void Equations::evaluateSandFaces() {
  forEachItem(*executor_, "reservoir/sand_faces", {static_cast<int>(perforations_.size()), kWorkOfFluids},
              EvaluateSandFaces{cells(), wells()});
}

void Equations::begin(double length, const Conditions& conditions, const WeightedState& mean, FaceRatios faceRatios) {
  step_ = length;
  faceRatios_ = faceRatios;
  const auto forEachRegion = [this](std::vector<RiseLimit> limits) {
    limits.resize(deck_->fluids.pvt.size());
    return limits;
  };
  rsRise_.assign(forEachRegion(conditions.rsRise));
  rvRise_.assign(forEachRegion(conditions.rvRise));
  setWells(conditions.wells, mean);
  forEachItem(*executor_, "reservoir/resume", eachCell(4), ResumeCells{settled_.data(), unknowns_.data()});
  evaluateSandFaces();
  forEachItem(*executor_, "reservoir/fill_bores", {static_cast<int>(bores_.size()), kWorkOfWell},
              FillBores{cells(), wells()});
}

Misfit Equations::linearize() {
  const int count = deck_->grid.cellCount();
  evaluateSandFaces();
  forEachItem(*executor_, "reservoir/assemble_wells", {static_cast<int>(bores_.size()), kWorkOfWell},
              AssembleWells{wells(), step_, count, network_->matrix(), boreStates_.data(), connections_.data()});
  forEachItemWidely(*executor_, "reservoir/evaluate", eachCell(kWorkOfFluids),
                    EvaluateCells{cells(), insides_.data(), outsides_.data()});
  forEachItemWidely(*executor_, "reservoir/assemble", eachCell(kWorkOfRow),
                    AssembleCells{.phases = deck_->fluids.phases,
                                  .faceRatios = faceRatios_,
                                  .step = step_,
                                  .cellCount = count,
                                  .matrix = network_->matrix(),
                                  .links = network_->links(),
                                  .insides = insides_.data(),
                                  .outsides = outsides_.data(),
                                  .settled = settled_.data(),
                                  .connections = connections_.data(),
                                  .rightSide = network_->rightSide(),
                                  .imbalances = imbalances_.data()});
  return reducer_.reduce("reservoir/misfit", eachCell(8), SumImbalances{imbalances_.data()});
}

void Equations::update(double fraction, bool damps) {
  const double leastRatio = faceRatios_ == FaceRatios::Mean ? -kNoLimit : 0;
  forEachItem(*executor_, "reservoir/update", eachCell(30),
              UpdateCells{cells(), network_->solution(), strides_.data(), fraction, damps, leastRatio});
}

void Equations::accept(const std::vector<Well>& wells) {
  forEachItem(*executor_, "reservoir/weigh_bores", {static_cast<int>(bores_.size()), kWorkOfWell},
              WeighBores{cells(), this->wells(), boreStates_.data()});
  plan_.perforations = perforations_.download();
  heads_.keep(wells, plan_);
  forEachItem(*executor_, "reservoir/settle", eachCell(kWorkOfFluids), SettleCells{cells(), settled_.data()});
  valuesAreFresh_ = false;
}

double Equations::pressureChange() {
  const PressureSquares sums =
      reducer_.reduce("reservoir/pressure_change", eachCell(1), SumPressureSquares{settled_.data(), unknowns_.data()});
  return sums.ofChanges / sums.ofPressures;
}

Survey Equations::survey() {
  return reducer_.reduce("reservoir/survey", eachCell(kWorkOfFluids),
                         SurveyCells{fluid_.view(), rock_.data(), settled_.data()});
}

const CellValues* Equations::values() {
  if (!valuesAreFresh_) {
    values_.reserve(settled_.size());
    forEachItem(*executor_, "reservoir/show", eachCell(kWorkOfFluids),
                ShowCells{fluid_.view(), rock_.data(), settled_.data(), values_.data()});
    valuesAreFresh_ = true;
  }
  return values_.data();
}

std::vector<CellReport> Equations::reports(int first, int count) const {
  std::vector<SettledCell> settled(count);
  if (count > 0) {
    executor_->download(settled.data(), settled_.data() + first, count * sizeof(SettledCell));
  }
  std::vector<CellReport> reports(count);
  for (int n = 0; n < count; ++n) {
    reports[n] =
        reportOf(deck_->fluids.phases, fluidsOf(fluid_.hostView(), rockOf(deck_->grid, first + n), settled[n]));
  }
  return reports;
}

void Equations::setSettled(const std::vector<SettledCell>& cells) {
  settled_.assign(cells);
  valuesAreFresh_ = false;
}

}  // namespace fluxarium::reservoir
