#include "compute/fdtd/read/read_scan.h"

#include "compute/fdtd/read/object_keys.h"
#include "compute/scan/scan_keys.h"
#include "compute/scene/memo.h"

namespace fluxarium::fdtd {
namespace {

struct Layer {
  explicit Layer(const VoxelMask& mask)
      : frame{flat(mask.bounds())}, stencil{mask.end - mask.begin, {mask.values.begin(), mask.values.end()}} {}

  Box frame;
  Stencil stencil;
};

}  // namespace

Figure readScanFigure(const Section& section, const Domain& domain) {
  if (!domain.isFlat()) {
    return {readScanSolid(section, key::kFile, domain.asked, Unseen::Empty)};
  }
  static Memo<ScanShape, Layer> memo;
  const ScanShape shape = readScanShape(section, key::kFile, domain.asked, 2, Unseen::Empty);
  const auto layer =
      memo.get(shape, [&] { return std::make_shared<const Layer>(voxelsOf(section, key::kFile, shape)); });
  return {.solid = Shape{layer->frame}, .stencil = {layer, &layer->stencil}};
}

}  // namespace fluxarium::fdtd
