#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

#include "compute/run/arranging.h"

namespace fluxarium {
namespace {

struct Meeting {
  glm::dvec3 at{0};
  double cost = 0;  ///< How far from the sight a wire is, or how far along it a body.
};

std::optional<Meeting> meetWires(const Wires& wires, const Sight& sight, double tolerance) {
  const auto across = [&](glm::dvec3 way) { return way - glm::dot(way, sight.direction) * sight.direction; };
  std::optional<Meeting> nearest;
  for (const std::vector<glm::dvec3>& wire : wires) {
    for (std::size_t index = 0; index < wire.size(); ++index) {
      const glm::dvec3 from = wire[index];
      const glm::dvec3 along = wire[std::min(index + 1, wire.size() - 1)] - from;
      const double lengthSquared = glm::dot(across(along), across(along));
      const double share = lengthSquared > 0 ? glm::dot(across(sight.eye - from), along) / lengthSquared : 0;
      const glm::dvec3 at = from + std::clamp(share, 0.0, 1.0) * along;
      const double miss = glm::length(across(at - sight.eye));
      if (glm::dot(at - sight.eye, sight.direction) > 0 && miss <= (nearest ? nearest->cost : tolerance)) {
        nearest = Meeting{at, miss};
      }
    }
  }
  return nearest;
}

/// Steps along the sight by the distance to the surface, which cannot overshoot it.
std::optional<Meeting> meetBody(const Piece& piece, const Sight& sight, double tolerance) {
  const Box3& box = piece.bounds;
  const double reach = std::max(tolerance, 1e-4 * glm::length(box.size()));
  if (box.size().z == 0 && sight == sightAt(glm::dvec2{sight.eye})) {
    const glm::dvec3 at{glm::dvec2{sight.eye}, box.min.z};
    return piece.distance(at) <= tolerance ? std::optional{Meeting{at, 0}} : std::nullopt;
  }
  if (piece.distance(sight.eye) < 0) {
    return std::nullopt;
  }
  const double middle = glm::dot(box.center() - sight.eye, sight.direction);
  const double radius = glm::length(box.size()) / 2 + reach;
  for (double along = std::max(middle - radius, 0.0); along <= middle + radius;) {
    const glm::dvec3 at = sight.eye + along * sight.direction;
    const double distance = piece.distance(at);
    if (distance <= reach) {
      return Meeting{at + distance * sight.direction, along + distance};
    }
    along += distance;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hit> pieceAt(std::span<const Piece> pieces, const Sight& sight, double tolerance) {
  std::optional<Hit> hit;
  std::tuple<bool, bool, double> best;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    const bool isBody = static_cast<bool>(piece.distance);
    const auto meeting = isBody ? meetBody(piece, sight, tolerance) : meetWires(piece.wires, sight, tolerance);
    // Markers and lines are drawn over bodies.
    if (meeting && (!hit || std::tuple{isBody, piece.yields, meeting->cost} <= best)) {
      best = {isBody, piece.yields, meeting->cost};
      hit = Hit{index, meeting->at};
    }
  }
  return hit;
}

}  // namespace fluxarium
