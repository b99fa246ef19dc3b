#include "compute/fdtd/grid/sheet.h"

namespace fluxarium::fdtd {

int flatAxisOf(const Domain& domain, const Block& block) {
  int found = -1;
  int count = 0;
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    if (block.low[axis] == block.high[axis]) {
      found = axis;
      ++count;
    }
  }
  return count == 1 ? found : -1;
}

Block faceOf(Block block, int axis, int side) {
  block.low[axis] = block.high[axis] = side > 0 ? block.high[axis] : block.low[axis];
  return block;
}

std::vector<Sheet> sheetsOf(const Domain& domain, const Block& face, int normal, int facing) {
  std::vector<Sheet> sheets;
  for (const int along : {(normal + 1) % 3, (normal + 2) % 3}) {
    if (has(domain.polarization, electric(along))) {
      Sheet sheet{normal, facing, electric(along), face.low, face.high - face.low + 1};
      sheet.count[along] -= domain.axes()[along];
      sheets.push_back(sheet);
    }
  }
  return sheets;
}

std::vector<Sheet> surfaceOf(const Domain& domain, const Block& block) {
  if (const int normal = flatAxisOf(domain, block); normal >= 0) {
    return sheetsOf(domain, block, normal, 1);
  }
  std::vector<Sheet> sheets;
  for (int axis = 0; axis < domain.dimensions(); ++axis) {
    for (const int side : {-1, 1}) {
      const std::vector<Sheet> more = sheetsOf(domain, faceOf(block, axis, side), axis, side);
      sheets.insert(sheets.end(), more.begin(), more.end());
    }
  }
  return sheets;
}

}  // namespace fluxarium::fdtd
