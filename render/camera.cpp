#include "render/camera.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "compute/run/picture_settings.h"

namespace fluxarium::render {
namespace {

constexpr glm::dvec2 kFlipY{1, -1};

Box centredWithin(const Box& region, const Box& domain) {
  const glm::dvec2 shift = glm::clamp(region.center(), domain.min, domain.max) - region.center();
  return {region.min + shift, region.max + shift};
}

}  // namespace

Projection::Projection(const Box& region, const Box& area, int grain)
    : area_{area},
      center_{region.center()},
      pixelsPerMetre_{region.empty() ? 1 : std::min(area.size().x / region.size().x, area.size().y / region.size().y)},
      grain_{static_cast<double>(grain)} {}

glm::dvec2 Projection::worldFromPixel(glm::dvec2 pixel) const {
  return center_ + kFlipY * (pixel - area_.center()) / pixelsPerMetre_;
}

glm::dvec2 Projection::pixelFromWorld(glm::dvec2 point) const {
  return area_.center() + kFlipY * (point - center_) * pixelsPerMetre_;
}

Box Projection::inSight() const {
  const glm::dvec2 half = 0.5 * area_.size() / pixelsPerMetre_;
  return {center_ - half, center_ + half};
}

Box Projection::pixelsOf(const Box& box) const {
  const auto snap = [&](glm::dvec2 point) {
    return glm::clamp(grain_ * glm::round(pixelFromWorld(point) / grain_), area_.min, area_.max);
  };
  return {snap({box.min.x, box.max.y}), snap({box.max.x, box.min.y})};
}

void Camera::pan(glm::dvec2 pixels, const Canvas& canvas, const Box& domain) {
  if (domain.empty()) {
    return;
  }
  const Projection now = projection(canvas, domain);
  const Box held = isFitted() ? domain : region_;
  const glm::dvec2 shift = kFlipY * pixels / now.pixelsPerMetre();
  region_ = centredWithin({held.min - shift, held.max - shift}, domain);
}

void Camera::zoom(double factor, glm::dvec2 pixel, const Canvas& canvas, const Box& domain) {
  if (domain.empty() || !(factor > 0)) {
    return;
  }
  const Projection now = projection(canvas, domain);
  const double zoomNow = now.pixelsPerMetre() / Camera{}.projection(canvas, domain).pixelsPerMetre();
  const double allowed = std::clamp(zoomNow * factor, kLeastZoom, kMostZoom) / zoomNow;
  const glm::dvec2 pivot = now.worldFromPixel(pixel);
  const Box sight = now.inSight();
  Box next{pivot + (sight.min - pivot) / allowed, pivot + (sight.max - pivot) / allowed};
  next = centredWithin(next, domain);

  // Empty space beside the domain is not part of what a picture of another shape must show.
  const glm::dvec2 half = 0.5 * glm::min(next.size(), domain.size() / std::min(1.0, zoomNow * allowed));
  region_ = {next.center() - half, next.center() + half};
}

void Camera::goTo(const Viewpoint& viewpoint) {
  inSpace_.goTo(viewpoint);
  region_ = {};
  if (viewpoint.center && !inSpace_.hasSpace()) {
    const glm::dvec2 center{*viewpoint.center};
    const glm::dvec2 half = 0.5 * extentOf(viewpoint);
    region_ = {center - half, center + half};
  }
}

Viewpoint Camera::viewpoint(const Frame& frame) const {
  if (frame.space) {
    return inSpace_.viewpoint();
  }
  const Box region = isFitted() ? frame.domain : region_;
  return {.center = glm::dvec3{region.center(), 0}, .width = region.size().x, .height = region.size().y};
}

Projection Camera::projection(const Canvas& canvas, const Box& domain) const {
  return {isFitted() ? domain : region_, canvas.plotArea(), canvas.grain};
}

std::optional<glm::dvec2> Camera::pick(glm::dvec2 pixel, const Canvas& canvas, const Box& domain) const {
  const glm::dvec2 point = projection(canvas, domain).worldFromPixel(pixel);
  if (domain.empty() || !canvas.plotArea().contains(pixel) || !domain.contains(point)) {
    return std::nullopt;
  }
  return point;
}

ViewRequest Camera::request(const Canvas& canvas) const {
  const Box area = canvas.plotArea();
  return {.region = isFitted() ? Box{} : Projection{region_, area}.inSight(),
          .width = static_cast<int>(area.size().x),
          .height = static_cast<int>(area.size().y),
          .pick = inspected_};
}

}  // namespace fluxarium::render
