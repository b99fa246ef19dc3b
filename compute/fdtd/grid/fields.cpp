#include "compute/fdtd/grid/fields.h"

#include <fmt/core.h>

#include <algorithm>

namespace fluxarium::fdtd {
namespace {

/// Rows and arrays start on whole sectors of a GPU's memory.
Place aligned(Place count) {
  return (count + 7) / 8 * 8;
}

Layout layoutOf(const Domain& domain) {
  const glm::ivec3 cells = domain.storedCells();
  Layout layout{domain.polarization, cells.x, cells.y, cells.z};
  if (domain.isFlat()) {
    layout.pitch = Place{layout.tilesX()} * kTileCore + 2 * Place{kHalo};
    layout.first = kHalo * layout.pitch + kHalo;
    layout.size = layout.pitch * (Place{layout.tilesY()} * kTileCore + 2 * Place{kHalo});
  } else {
    layout.pitch = aligned(layout.nx + 1);
    layout.plane = layout.pitch * (layout.ny + 1);
    layout.first = layout.plane + 2 * layout.pitch;
    layout.size = layout.first + layout.plane * (layout.nz + 1) + layout.pitch;
  }
  return layout;
}

/// Zero if the component's update has no slope along that axis.
Place memoryLength(const Grid& grid, int axis, Component component) {
  const Layout& layout = grid.layout;
  if (!has(layout.polarization, component) || axisOf(component) == axis) {
    return 0;
  }
  return Place{grid.absorbers[axis].slots()} * (axis == 0 ? layout.ny : grid.memoryPitch) *
         (axis == 2 ? layout.ny : layout.nz);
}

struct SavedArray {
  std::string name;
  Place start = 0;
  Freezer::Rows rows;
};

std::vector<SavedArray> savedArraysOf(const Grid& grid, const std::string& prefix) {
  const Layout& layout = grid.layout;
  std::vector<SavedArray> arrays;
  for (const Component component : kComponents) {
    if (!has(layout.polarization, component)) {
      continue;
    }
    arrays.push_back({prefix + std::string{nameOf(component)}, layout.start(component), savedPartOf(layout)});
    for (int axis = 0; axis < layout.dimensions(); ++axis) {
      if (axis != axisOf(component)) {
        const std::string_view flatName = isElectric(component) ? "e" : "h";
        arrays.push_back({fmt::format("{}absorber/{}{}", prefix, "xyz"[axis],
                                      layout.dimensions() == 2 ? flatName : nameOf(component)),
                          grid.absorbers[axis].memory[numberOf(component)],
                          {.length = sizeof(float) * memoryLength(grid, axis, component)}});
      }
    }
  }
  return arrays;
}

void restoreRows(Executor& executor, std::span<const std::byte> part, const Freezer::Rows& rows, float* array) {
  std::vector<std::byte> padded;
  if (rows.count > 1) {
    padded.resize(rows.extent());
    for (std::size_t row = 0; row < rows.count; ++row) {
      std::memcpy(&padded[rows.offset + row * rows.pitch], &part[row * rows.length], rows.length);
    }
    part = padded;
  }
  if (!part.empty()) {
    executor.upload(array, part.data(), part.size());
  }
}

}  // namespace

Grid bareGridOf(const Domain& domain) {
  Grid grid{.layout = layoutOf(domain),
            .magneticDrive = static_cast<float>(domain.timeStep() / (kMu0 * domain.cell)),
            .vacuumDrive = static_cast<float>(domain.timeStep() / (kEpsilon0 * domain.cell))};
  grid.values = grid.layout.arrays() * grid.layout.size;
  for (int axis = 0; axis < 3; ++axis) {
    AbsorberAxis& absorber = grid.absorbers[axis];
    const int cells = grid.layout.count(axis);
    const int thickness = domain.absorberCells[axis];
    const int unit = axis == 0 && !domain.isFlat() ? 4 : 1;
    absorber.lowEnd = (thickness + unit - 1) / unit * unit;
    absorber.highEnd = (cells + unit - 1) / unit * unit;
    absorber.highStart =
        thickness == 0 ? absorber.highEnd : std::max(absorber.lowEnd, (cells - thickness) / unit * unit);
    grid.memoryPitch = grid.absorbers[0].highEnd;
    for (const Component component : kComponents) {
      absorber.memory[numberOf(component)] = grid.values;
      grid.values += aligned(memoryLength(grid, axis, component));
    }
  }
  return grid;
}

FlatArrays flatArraysOf(const Grid& grid, float* fields) {
  const auto memory = [&](int axis, Component ofTm, Component ofTe) {
    return fields + grid.absorbers[axis].memory[numberOf(grid.layout.polarization == Polarization::TM ? ofTm : ofTe)];
  };
  return {fields,
          fields + grid.layout.size,
          fields + 2 * grid.layout.size,
          memory(0, Component::Ez, Component::Ey),
          memory(0, Component::Hy, Component::Hz),
          memory(1, Component::Ez, Component::Ex),
          memory(1, Component::Hx, Component::Hz)};
}

Freezer::Rows savedPartOf(const Layout& layout) {
  if (layout.dimensions() == 3) {
    return {.length = sizeof(float) * layout.size};
  }
  return {.length = sizeof(float) * layout.nx,
          .count = static_cast<std::size_t>(layout.ny),
          .pitch = sizeof(float) * layout.pitch,
          .offset = sizeof(float) * layout.first};
}

void restorePart(Executor& executor, std::span<const std::byte> part, const Layout& layout, float* array) {
  restoreRows(executor, part, savedPartOf(layout), array);
}

void saveFields(const Grid& grid, const Buffer<float>& fields, const std::string& prefix, Freezer& freezer) {
  for (const SavedArray& array : savedArraysOf(grid, prefix)) {
    freezer.add(array.name, fields.data() + array.start, array.rows);
  }
}

void requireFields(const Grid& grid, const std::string& prefix, const State& state) {
  for (const SavedArray& array : savedArraysOf(grid, prefix)) {
    requireArray<std::byte>(state, array.name, array.rows.count * array.rows.length);
  }
}

void restoreFields(Executor& executor, const Grid& grid, const std::string& prefix, const State& state,
                   Buffer<float>& fields) {
  for (const SavedArray& array : savedArraysOf(grid, prefix)) {
    restoreRows(executor, state.at(array.name), array.rows, fields.data() + array.start);
  }
}

}  // namespace fluxarium::fdtd
