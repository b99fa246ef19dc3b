#include "compute/fdtd/view/field_export.h"

#include "compute/device/buffer.h"
#include "compute/device/for_each.h"
#include "compute/io/atomic_file.h"
#include "compute/io/grid_file.h"

namespace fluxarium::fdtd {
namespace {

/// A piece at a time, so that a grid which fills its device can be exported too.
template <class MakeKernel>
std::vector<float> sampleAll(Executor& executor, const Domain& domain, const MakeKernel& kernelFor) {
  constexpr int kMostValues = 1 << 22;
  const glm::ivec3 cells = domain.cells;
  const int rowsAtOnce = std::clamp(kMostValues / cells.x, 1, cells.y);
  Buffer<float> piece{executor, static_cast<std::size_t>(rowsAtOnce) * cells.x};
  std::vector<float> values(static_cast<std::size_t>(domain.cellCount()));
  float* next = values.data();
  for (int k = 0; k < cells.z; ++k) {
    for (int j = 0; j < cells.y; j += rowsAtOnce) {
      const int rows = std::min(rowsAtOnce, cells.y - j);
      forEachCell(executor, "fdtd/export_field", {cells.x, rows, 4}, kernelFor(Node{0, j, k}, rows, piece.data()));
      executor.download(next, piece.data(), sizeof(float) * rows * cells.x);
      next += static_cast<std::size_t>(rows) * cells.x;
    }
  }
  return values;
}

}  // namespace

void exportField(Executor& executor, const Domain& domain, FieldSampler sampler, const std::filesystem::path& path) {
  const auto valuesOf = [&](Component component) {
    sampler.field = {.component = component};
    return sampleAll(executor, domain, [&](Node first, int rows, float* values) {
      return ReduceField{sampler, first, {1, 1, 1}, {1, 1, 1}, domain.cells.x, rows, values};
    });
  };
  const Component chosen =
      sampler.field.kind == ViewField::Kind::Component ? sampler.field.component : mainComponent(domain.polarization);
  ScalarGrid grid{
      std::string{nameOf(chosen)},         domain.cells.x, domain.cells.y, domain.origin, domain.cell, valuesOf(chosen),
      domain.isFlat() ? 0 : domain.cells.z};
  if (lowerCaseExtension(path) == ".vtkhdf" && domain.polarization != Polarization::TM) {
    for (const Component component : kComponents) {
      if (component != chosen && has(domain.polarization, component)) {
        grid.others.emplace_back(nameOf(component), valuesOf(component));
      }
    }
    grid.others.emplace_back("permittivity", sampleAll(executor, domain, [&](Node first, int, float* values) {
                               return SamplePermittivity{sampler, first, values};
                             }));
  }
  writeGrid(path, grid);
}

}  // namespace fluxarium::fdtd
