#include "compute/scene/voxel_solid.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace fluxarium {
namespace {

/// The smallest block that holds all that is filled, and one more layer.
VoxelMask padded(const VoxelMask& mask) {
  glm::ivec3 least = mask.end;
  glm::ivec3 most = mask.begin;
  forEachVoxel(mask.begin, mask.end, [&](glm::ivec3 voxel) {
    if (mask.at(voxel) != 0) {
      least = glm::min(least, voxel);
      most = glm::max(most, voxel);
    }
  });
  VoxelMask result{mask.voxelSize, least - 1, most + 2};
  forEachVoxel(least, most + 1, [&](glm::ivec3 voxel) { result[voxel] = mask.at(voxel); });
  return result;
}

/// A chessboard distance transform: one sweep forwards, and one back.
VoxelGrid<unsigned char> clearanceOf(const VoxelMask& mask) {
  std::vector<std::ptrdiff_t> earlier;
  forEachVoxel(glm::ivec3{-1}, glm::ivec3{2}, [&](glm::ivec3 step) {
    if (earlier.size() < 13) {
      earlier.push_back(step.x + step.y * static_cast<std::ptrdiff_t>(mask.stride(1)) +
                        step.z * static_cast<std::ptrdiff_t>(mask.stride(2)));
    }
  });
  VoxelGrid<unsigned char> clearance{mask.voxelSize, mask.begin, mask.end};
  const glm::ivec3 first = mask.begin + 1;
  const glm::ivec3 last = mask.end - 2;
  forEachVoxel(first, last + 1,
               [&](glm::ivec3 voxel) { clearance[voxel] = std::numeric_limits<unsigned char>::max(); });
  for (const int way : {1, -1}) {
    forEachVoxel(first, last + 1, [&](glm::ivec3 voxel) {
      const std::size_t place = mask.placeOf(way > 0 ? voxel : first + last - voxel);
      int layers = clearance.values[place];
      for (const std::ptrdiff_t step : earlier) {
        const bool isEdge =
            mask.values[place + step] != mask.values[place] || mask.values[place - step] != mask.values[place];
        layers = isEdge ? 0 : std::min(layers, clearance.values[place + way * step] + 1);
      }
      clearance.values[place] = static_cast<unsigned char>(layers);
    });
  }
  return clearance;
}

double gapTo(const Box3& box, glm::dvec3 point) {
  return glm::distance(point, glm::clamp(point, box.min, box.max));
}

double withSign(double distance, bool isInside) {
  return isInside ? -std::max(distance, std::numeric_limits<double>::min()) : distance;
}

}  // namespace

VoxelSolid::VoxelSolid(const VoxelMask& mask)
    : mask_{padded(mask)},
      clearance_{clearanceOf(mask_)},
      bounds_{glm::dvec3{mask_.begin + 1} * mask.voxelSize, glm::dvec3{mask_.end - 1} * mask.voxelSize},
      volume_{static_cast<double>(std::ranges::count(mask_.values, 1)) * std::pow(mask.voxelSize, 3)} {}

const VoxelSolid::Skin& VoxelSolid::skin() const {
  std::call_once(skinOnce_, [this] {
    TriangleMesh mesh = facesOf(mask_);
    TriangleTree tree{mesh};
    skin_ = Skin{std::move(mesh), std::move(tree)};
  });
  return *skin_;
}

/// Clamped to just beyond the block, so that it fits an int.
glm::ivec3 VoxelSolid::voxelAt(glm::dvec3 point) const {
  return glm::clamp(glm::floor(point / mask_.voxelSize), glm::dvec3{mask_.begin - 1}, glm::dvec3{mask_.end});
}

bool VoxelSolid::contains(glm::dvec3 point) const {
  return mask_.at(voxelAt(point)) != 0;
}

double VoxelSolid::cover(const Box3& window) const {
  constexpr double kRounding = 1e-9;
  const glm::dvec3 low = window.min / mask_.voxelSize;
  const glm::dvec3 high = window.max / mask_.voxelSize;
  double share = 0;
  forEachVoxel(voxelAt(window.min), voxelAt(window.max) + 1, [&](glm::ivec3 voxel) {
    if (mask_.at(voxel) != 0) {
      const glm::dvec3 part = (glm::min(high, glm::dvec3{voxel + 1}) - glm::max(low, glm::dvec3{voxel})) / (high - low);
      share += part.x * part.y * part.z;
    }
  });
  return std::abs(share - std::round(share)) < kRounding ? std::round(share) : share;
}

double VoxelSolid::signedDistance(glm::dvec3 point) const {
  const double least = leastDistance(point);
  if (std::abs(least) < mask_.voxelSize) {
    return least;
  }
  return withSign(glm::distance(point, skin().tree.nearest(point).point), least < 0);
}

double VoxelSolid::leastDistance(glm::dvec3 point) const {
  const glm::ivec3 own = voxelAt(point);
  const double size = mask_.voxelSize;
  if (!mask_.has(own)) {
    return gapTo(bounds_, point);
  }
  const unsigned char state = mask_.at(own);
  double distance = size * std::max<int>(clearance_.at(own), 1);
  if (clearance_.at(own) == 0) {
    forEachVoxel(own - 1, own + 2, [&](glm::ivec3 other) {
      if (mask_.at(other) != state) {
        distance = std::min(distance, gapTo({glm::dvec3{other} * size, glm::dvec3{other + 1} * size}, point));
      }
    });
  }
  return withSign(distance, state != 0);
}

glm::dvec3 VoxelSolid::outwardNormal(glm::dvec3 point) const {
  const TriangleTree::Nearest nearest = skin().tree.nearest(point);
  const glm::dvec3 away = point - nearest.point;
  if (glm::length(away) <= 1e-6 * mask_.voxelSize) {
    return nearest.normal;
  }
  return glm::normalize(contains(point) ? -away : away);
}

}  // namespace fluxarium
