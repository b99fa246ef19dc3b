#pragma once

#include <optional>

#include "compute/device/for_each_item.h"
#include "compute/reservoir/view/kernels.h"
#include "compute/reservoir/view/layout.h"
#include "compute/run/frame.h"

namespace fluxarium::reservoir::view {

/// The exposed faces of the cells that are shown, on an executor. They are in the order of their cells and sides.
class Surface {
public:
  Surface(Executor& executor, const Grid& grid, const Layout& layout);

  static double bytesFor(const Grid& grid);

  /// For FieldReader.
  const CellShape* shapes() const { return cells_.data(); }
  Extremes extremesOf(const FieldReader& field);

  void choose(const Choice& choice);
  void exaggerate(double factor) { shape_.exaggeration = static_cast<float>(factor); }

  int faceCount() const { return faceCount_; }
  bool exposes(int cell) const { return exposed_.read(cell) != 0; }
  /// `faces` lies in the executor's memory.
  void write(const FieldReader& field, CellFace* faces) const;
  std::optional<int> cellInSight(const Sight& sight);

private:
  int cellCount() const { return static_cast<int>(cells_.size()); }

  Executor* executor_;
  Reducer reducer_;
  Buffer<CellShape> cells_;
  Buffer<int> cellOfPlace_;
  Buffer<glm::vec4> pillars_;
  ShapeView shape_;
  Buffer<std::uint8_t> shown_;
  Buffer<std::uint8_t> exposed_;
  Buffer<std::uint16_t> beforeInRun_;
  Buffer<int> runs_;
  int faceCount_ = 0;
};

}  // namespace fluxarium::reservoir::view
