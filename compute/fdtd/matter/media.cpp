#include "compute/fdtd/matter/media.h"

#include <algorithm>

#include "compute/fdtd/grid/fields.h"
#include "compute/fdtd/matter/filling.h"
#include "compute/scene/progress.h"

namespace fluxarium::fdtd {
namespace {

struct Stretch {
  int end = 0;
  Matter matter;
};

std::vector<Stretch> rowOf(const Filling& filling, const Domain& domain, int j, int k) {
  const glm::ivec3 first = glm::ivec3{0, j, k} - domain.margin();
  const Objects near = filling.objectsNear(first.y, first.z);
  std::vector<Stretch> row;
  for (int i = 0; i < domain.storedCells().x; i = row.back().end) {
    int same = 0;
    Matter matter = filling.at(first + glm::ivec3{i, 0, 0}, near, same);
    if (row.empty() || row.back().matter != matter) {
      row.push_back({.matter = std::move(matter)});
    }
    row.back().end = i + same;
  }
  return row;
}

class Builder {
public:
  explicit Builder(const Domain& domain) : domain_{&domain}, grid_{bareGridOf(domain)} {
    media_.rowsInPlane = grid_.layout.ny;
  }

  /// Rows come in order.
  void add(const std::vector<Stretch>& row, int j, int k) {
    const auto first = static_cast<int>(media_.runs.size());
    int begin = 0;
    for (const Stretch& stretch : row) {
      media_.runs.push_back({stretch.end, stretch.matter.medium});
      for (int axis = 0; axis < 3; ++axis) {
        addPoles(stretch, axis, {begin, j, k});
      }
      for (int i = begin; i < stretch.end && stretch.matter.medium.isCoupled(); ++i) {
        coupledNodes_.emplace_back(i, j, k);
      }
      begin = stretch.end;
    }
    const std::size_t index = media_.rows.size();
    media_.rows.push_back({first, static_cast<int>(media_.runs.size()) - 1});
    for (const std::size_t back : {1, grid_.layout.ny}) {
      if (index >= back && std::ranges::equal(runsOf(index - back), runsOf(index))) {
        media_.rows.back() = media_.rows[index - back];
        media_.runs.resize(first);
        break;
      }
    }
  }

  Media finish() {
    for (const glm::ivec3 node : coupledNodes_) {
      for (int axis = 0; axis < domain_->dimensions(); ++axis) {
        glm::ivec3 before = node;
        --before[axis];
        addCoupled(node, axis);
        if (before[axis] >= 0 && !mediumAt(before).isCoupled()) {
          addCoupled(before, axis);
        }
      }
    }
    return std::move(media_);
  }

private:
  std::span<const Run> runsOf(std::size_t row) const {
    return std::span{media_.runs}.subspan(media_.rows[row].first, media_.rows[row].last - media_.rows[row].first + 1);
  }

  /// The metal walls on `max` are not stored.
  Medium mediumAt(glm::ivec3 cell) const {
    return grid_.layout.contains(cell.x, cell.y, cell.z) ? media_.map().find(cell.x, cell.y, cell.z)->medium : Medium{};
  }

  /// Whether a stored cell is more than an image.
  bool isLive(glm::ivec3 cell) const {
    const glm::ivec3 own = cell - domain_->margin();
    return glm::clamp(own, glm::ivec3{0}, domain_->cells) == own;
  }

  void addPoles(const Stretch& stretch, int axis, glm::ivec3 cell) {
    const std::vector<PoleStep>& poles = stretch.matter.poles.at(axis);
    if (poles.empty()) {
      return;
    }
    // Looking further back would find little more, and take long where every cell differs.
    constexpr std::ptrdiff_t kRemembered = 256;
    std::vector<PoleStep>& steps = media_.poleSteps;
    const auto recent = steps.end() - std::min(kRemembered, std::ssize(steps));
    const auto first = static_cast<int>(std::search(recent, steps.end(), poles.begin(), poles.end()) - steps.begin());
    if (first == std::ssize(steps)) {
      steps.insert(steps.end(), poles.begin(), poles.end());
    }
    for (; cell.x < stretch.end; ++cell.x) {
      if (isLive(cell)) {
        media_.poleEdges.push_back({grid_.layout.place(electric(axis), cell.x, cell.y, cell.z), media_.poleStates,
                                    first, static_cast<int>(poles.size()),
                                    stretch.matter.medium.drive[axis] / grid_.vacuumDrive});
        media_.poleStates += 1 + 2 * std::ssize(poles);
      }
    }
  }

  void addCoupled(glm::ivec3 cell, int axis) {
    glm::ivec3 end = cell;
    ++end[axis];
    if (!isLive(cell) || !isLive(end)) {
      return;
    }
    CoupledEdge edge{grid_.layout.index(cell.x, cell.y, cell.z), axis};
    for (const int other : {0, 1}) {
      const int third = (axis + 2 - other) % 3;
      edge.couplings[other][0] = mediumAt(cell).coupling[third];
      edge.couplings[other][1] = mediumAt(end).coupling[third];
    }
    media_.coupledEdges.push_back(edge);
  }

  const Domain* domain_;
  Grid grid_;
  Media media_;
  std::vector<glm::ivec3> coupledNodes_;
};

}  // namespace

Media rasterize(const Setup& setup, int threads) {
  constexpr int kRowsAtOnce = 4096;
  const Domain& domain = setup.domain;
  const Filling filling{setup};
  const std::int64_t height = domain.storedCells().y;
  const std::int64_t count = height * domain.storedCells().z;
  Builder builder{domain};
  std::vector<std::vector<Stretch>> rows;
  for (std::int64_t first = 0; first < count; first += kRowsAtOnce) {
    if (first > 0) {
      reportProgress("Laying out the materials", static_cast<double>(first) / static_cast<double>(count));
    }
    rows.resize(std::min<std::int64_t>(kRowsAtOnce, count - first));
    const auto j = [&](std::size_t row) { return static_cast<int>((first + row) % height); };
    const auto k = [&](std::size_t row) { return static_cast<int>((first + row) / height); };
#pragma omp parallel for schedule(dynamic, 16) num_threads(threads) if (count > 1000)
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] = rowOf(filling, domain, j(row), k(row));
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      builder.add(rows[row], j(row), k(row));
    }
  }
  return builder.finish();
}

double poleBytesOf(const Setup& setup) {
  const Domain& domain = setup.domain;
  const std::array kEdges{1, 2, 3};
  double bytes = 0;
  for (const Object& object : setup.objects) {
    if (const auto poles = static_cast<double>(object.material.poles.size()); poles > 0) {
      const Box3 own = object.figure.bounds();
      const Box3 whole = domain.bounds();
      const glm::dvec3 cells =
          glm::max((glm::min(own.max, whole.max) - glm::max(own.min, whole.min)) / domain.cell, 0.0) + 1.0;
      bytes += cells.x * cells.y * cells.z * kEdges.at(static_cast<int>(domain.polarization)) *
               (sizeof(PoleEdge) + sizeof(float) * (1 + 2 * poles));
    }
  }
  return bytes;
}

}  // namespace fluxarium::fdtd
