#pragma once

#include "compute/fdtd/grid/domain.h"
#include "compute/fdtd/grid/grid.h"
#include "compute/run/freezer.h"

namespace fluxarium::fdtd {

/// All of a Grid but what it points to.
Grid bareGridOf(const Domain& domain);

FlatArrays flatArraysOf(const Grid& grid, float* fields);

/// The part of an array in `layout` that a state holds: of a flat grid the cells alone, and otherwise all of it.
Freezer::Rows savedPartOf(const Layout& layout);
void restorePart(Executor& executor, std::span<const std::byte> part, const Layout& layout, float* array);

// The names of the arrays in a state start with `prefix`.

void saveFields(const Grid& grid, const Buffer<float>& fields, const std::string& prefix, Freezer& freezer);
/// Throws InputError unless `state` has every array at its right size.
void requireFields(const Grid& grid, const std::string& prefix, const State& state);
void restoreFields(Executor& executor, const Grid& grid, const std::string& prefix, const State& state,
                   Buffer<float>& fields);

}  // namespace fluxarium::fdtd
