#include "compute/fdtd/fields.h"

#include <algorithm>

namespace fluxarium::fdtd {
namespace {

std::size_t product(int a, int b) {
  return static_cast<std::size_t>(a) * static_cast<std::size_t>(b);
}

}  // namespace

std::vector<float> downloadCells(const Buffer<float>& padded, const Layout& layout) {
  std::vector<float> values = padded.download();
  for (int j = 0; j < layout.ny; ++j) {
    const float* row = &values[layout.index(0, j)];
    std::copy(row, row + layout.nx, &values[product(j, layout.nx)]);  // Always towards the front.
  }
  values.resize(product(layout.nx, layout.ny));
  return values;
}

Freezer::Rows cellsOf(const Layout& layout) {
  return {.length = sizeof(float) * layout.nx,
          .count = static_cast<std::size_t>(layout.ny),
          .pitch = sizeof(float) * layout.pitch(),
          .offset = sizeof(float) * layout.index(0, 0)};
}

void uploadCells(std::span<const std::byte> cells, const Layout& layout, Buffer<float>& padded) {
  std::vector<float> values(layout.size());
  for (int j = 0; j < layout.ny; ++j) {
    std::memcpy(&values[layout.index(0, j)], &cells[sizeof(float) * product(j, layout.nx)], sizeof(float) * layout.nx);
  }
  padded.assign(values);
}

Fields::Fields(Executor& executor, const Domain& domain)
    : layout_{domain.cells.x, domain.cells.y},
      ez_{executor, layout_.size()},
      hx_{executor, layout_.size()},
      hy_{executor, layout_.size()},
      memoryXe_{executor, product(2 * domain.absorberCells.x, layout_.ny)},
      memoryXh_{executor, memoryXe_.size()},
      memoryYe_{executor, product(2 * domain.absorberCells.y, layout_.nx)},
      memoryYh_{executor, memoryYe_.size()} {}

double Fields::bytesFor(const Domain& domain) {
  const Layout layout{domain.cells.x, domain.cells.y};
  const std::size_t absorberCells =
      product(2 * domain.absorberCells.x, layout.ny) + product(2 * domain.absorberCells.y, layout.nx);
  return sizeof(float) * (3 * static_cast<double>(layout.size()) + 2 * static_cast<double>(absorberCells));
}

FieldArrays Fields::arrays() {
  return {ez_.data(), hx_.data(), hy_.data(), memoryXe_.data(), memoryXh_.data(), memoryYe_.data(), memoryYh_.data()};
}

/// Calls `visit(name, buffer, isPadded)`.
template <class Self, class Visitor>
void Fields::forEachArray(Self& self, const Visitor& visit) {
  visit("Ez", self.ez_, true);
  visit("Hx", self.hx_, true);
  visit("Hy", self.hy_, true);
  visit("absorber/xe", self.memoryXe_, false);
  visit("absorber/xh", self.memoryXh_, false);
  visit("absorber/ye", self.memoryYe_, false);
  visit("absorber/yh", self.memoryYh_, false);
}

void Fields::save(Freezer& freezer) const {
  forEachArray(*this, [&](const char* name, const Buffer<float>& buffer, bool padded) {
    freezer.add(name, buffer.data(), padded ? cellsOf(layout_) : Freezer::Rows{.length = buffer.bytes()});
  });
}

void Fields::restore(const State& state) {
  const std::size_t cells = product(layout_.nx, layout_.ny);
  forEachArray(*this, [&](const char* name, const Buffer<float>& buffer, bool padded) {
    requireArray<float>(state, name, padded ? cells : buffer.size());
  });
  forEachArray(*this, [&](const char* name, Buffer<float>& buffer, bool padded) {
    if (padded) {
      uploadCells(state.at(name), layout_, buffer);
    } else {
      buffer.assign(fetch<float>(state, name, buffer.size()));
    }
  });
}

}  // namespace fluxarium::fdtd
