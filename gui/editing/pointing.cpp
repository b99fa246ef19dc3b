#include "gui/editing/pointing.h"

#include <QPolygonF>

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gui/viewport.h"

namespace fluxarium::gui {
namespace {

constexpr double kReach = 7;      // logical pixels
constexpr double kGrazing = 0.2;  // The sine below which a plane is seen too nearly edge on to point at.

int largestAxis(glm::dvec3 vector) {
  const glm::dvec3 size = glm::abs(vector);
  if (size.z > size.x && size.z > size.y) {
    return 2;
  }
  return size.y > size.x ? 1 : 0;
}

int countOf(glm::bvec3 axes) {
  return static_cast<int>(glm::dot(glm::dvec3{axes}, glm::dvec3{1}));
}

double metresPerPixel(const Viewport& view) {
  if (view.showsSpace()) {
    const render::Perspective perspective = view.camera().inSpace().perspective();
    return view.devicePixelRatio() * perspective.distance / perspective.focalLength;
  }
  return view.devicePixelRatio() / view.camera().projection(view.canvas(), view.frame()->domain).pixelsPerMetre();
}

}  // namespace

bool isOnPicture(const Viewport& view, QPointF position) {
  return view.showsSpace() ||
         view.canvas().plotArea().contains(glm::dvec2{position.x(), position.y()} * view.devicePixelRatio());
}

std::optional<Hit> pieceUnder(const Viewport& view, QPointF position, std::span<const Piece> pieces) {
  if (!isOnPicture(view, position)) {
    return std::nullopt;
  }
  const Sight sight = view.sightAt(position);
  return pieceAt(pieces, view.showsSpace() ? sight : sightAt(glm::dvec2{sight.eye}), kReach * metresPerPixel(view));
}

std::optional<glm::dvec3> pointUnder(const Viewport& view, QPointF position, glm::dvec3 anchor, glm::bvec3 axes) {
  const Sight sight = view.sightAt(position);
  if (!view.showsSpace()) {
    return glm::mix(anchor, sight.eye, glm::bvec3{axes.x, axes.y, false});
  }
  // Not the sight's direction, or the choice of axes could change in the middle of a drag.
  const glm::dvec3 ahead = view.camera().inSpace().perspective().axes[2];
  if (countOf(axes) == 3) {
    axes[std::abs(ahead.z) < kGrazing ? largestAxis(ahead) : 2] = false;
  }
  if (countOf(axes) == 2) {
    const int normal = largestAxis(glm::dvec3{glm::not_(axes)});
    if (std::abs(ahead[normal]) >= kGrazing) {
      const double depth = (anchor[normal] - sight.eye[normal]) / sight.direction[normal];
      return depth > 0 && std::isfinite(depth)
                 ? std::optional{glm::mix(anchor, sight.eye + depth * sight.direction, axes)}
                 : std::nullopt;
    }
    axes[largestAxis(ahead)] = false;
  }
  // The point of the line that is nearest the sight.
  const glm::dvec3 line{axes};
  const glm::dvec3 across = line - glm::dot(line, sight.direction) * sight.direction;
  const double sineSquared = glm::dot(across, across);
  if (sineSquared < kGrazing * kGrazing) {
    return std::nullopt;
  }
  return anchor + line * (glm::dot(sight.eye - anchor, across) / sineSquared);
}

bool canBeDragged(const Viewport& view, glm::bvec3 axes) {
  if (!view.showsSpace() || countOf(axes) != 1) {
    return countOf(axes) > 0;
  }
  const double cosine = glm::dot(glm::dvec3{axes}, view.camera().inSpace().perspective().axes[2]);
  return 1 - cosine * cosine > 2 * kGrazing * kGrazing;
}

std::optional<glm::dvec3> pointOnPlane(const Viewport& view, QPointF position, double z) {
  return pointUnder(view, position, middleOnPlane(view, z), {true, true, false});
}

QPointF middleOf(const Viewport& view) {
  const glm::dvec2 middle = view.canvas().plotArea().center() / view.devicePixelRatio();
  return {middle.x, middle.y};
}

glm::dvec3 middleOnPlane(const Viewport& view, double z) {
  const Sight sight = view.sightAt(middleOf(view));
  if (!view.showsSpace()) {
    return sight.eye;
  }
  const Box3& bounds = view.frame()->space->bounds;
  const glm::dvec3 nearest = sight.eye + glm::dot(bounds.center() - sight.eye, sight.direction) * sight.direction;
  return {glm::dvec2{glm::clamp(nearest, bounds.min, bounds.max)}, z};
}

glm::dvec3 alongAxes(const Viewport& view, glm::dvec3 way) {
  if (!view.showsSpace()) {
    return way;
  }
  const glm::dvec3 toRight = view.camera().inSpace().perspective().axes[0];
  const int axis = largestAxis(toRight);
  glm::dvec3 right{0};
  right[axis] = std::copysign(1.0, toRight[axis]);
  return way.x * right + way.y * glm::dvec3{-right.y, right.x, 0} + glm::dvec3{0, 0, way.z};
}

double shareOfView(const Viewport& view, const Box3& box) {
  QPolygonF corners;
  for (int index = 0; index < 8; ++index) {
    const std::optional<QPointF> corner = view.positionOf(box.corner(index));
    if (!corner) {
      return 1;
    }
    corners << *corner;
  }
  const QSizeF covered = corners.boundingRect().intersected(view.rect()).size();
  return covered.width() * covered.height() / (view.width() * view.height());
}

}  // namespace fluxarium::gui
