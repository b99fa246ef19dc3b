#pragma once

#include "compute/fdtd/media.h"
#include "compute/run/freezer.h"

namespace fluxarium::fdtd {

/// The cells of an array in `layout`, without the padding.
std::vector<float> downloadCells(const Buffer<float>& padded, const Layout& layout);
/// The same as a state holds them; and the reverse.
Freezer::Rows cellsOf(const Layout& layout);
void uploadCells(std::span<const std::byte> cells, const Layout& layout, Buffer<float>& padded);

/// One copy of the FieldArrays of a domain, in an executor's memory.
class Fields {
public:
  Fields(Executor& executor, const Domain& domain);

  static double bytesFor(const Domain& domain);

  FieldArrays arrays();
  /// A value a cell, with no padding.
  std::vector<float> downloadEz() const { return downloadCells(ez_, layout_); }

  void save(Freezer& freezer) const;
  /// Throws InputError, with nothing changed, unless `state` has every array at its right size.
  void restore(const State& state);

private:
  template <class Self, class Visitor>
  static void forEachArray(Self& self, const Visitor& visit);

  Layout layout_;
  Buffer<float> ez_;
  Buffer<float> hx_;
  Buffer<float> hy_;
  Buffer<float> memoryXe_;
  Buffer<float> memoryXh_;
  Buffer<float> memoryYe_;
  Buffer<float> memoryYh_;
};

}  // namespace fluxarium::fdtd
