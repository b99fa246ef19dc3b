#include "compute/scene/polyline.h"

namespace fluxarium {

std::vector<glm::dvec2> simplified(std::span<const glm::dvec2> line, double tolerance) {
  if (line.size() < 3) {
    return {line.begin(), line.end()};
  }
  std::vector<glm::dvec2> kept{line.front()};
  std::vector<std::size_t> ends{line.size() - 1};
  for (std::size_t from = 0; !ends.empty();) {
    const std::size_t to = ends.back();
    std::size_t farthest = to;
    double most = tolerance;
    for (std::size_t index = from + 1; index < to; ++index) {
      if (const double distance = distanceToSegment(line[index], line[from], line[to]); distance > most) {
        most = distance;
        farthest = index;
      }
    }
    if (farthest == to) {
      kept.push_back(line[to]);
      from = to;
      ends.pop_back();
    } else {
      ends.push_back(farthest);
    }
  }
  return kept;
}

}  // namespace fluxarium
