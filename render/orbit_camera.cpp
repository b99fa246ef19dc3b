#include "render/orbit_camera.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "compute/run/cell_layer.h"
#include "compute/run/picture_settings.h"
#include "compute/scene/units.h"

namespace fluxarium::render {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;
/// For each unit that Canvas::scale multiplies: half a turn takes a drag of about 450.
constexpr double kRadiansPerPixel = 0.007;
/// In radii of the Space. It gives a field of view of about 30 degrees, which shows depth and distorts little.
constexpr double kFittedDistance = 3.6;
constexpr double kMargin = 1.04;

// A chase, in metres and radians.
constexpr double kChaseDistance = 1.8;
constexpr double kPilotDistance = 0.9;
constexpr double kChaseLift = 0.2;
constexpr double kPilotLift = 0.05;
constexpr double kChaseDrop = 0.16;   ///< For each metre of distance.
constexpr double kChaseSlope = 0.52;  ///< The tangent of half the field of view.
constexpr double kChaseReach = 2.5;   ///< How far ahead of the sensor the things of interest are.
constexpr double kDeepestCut = 1.5;
constexpr double kLeastChaseZoom = 0.05;
constexpr double kMostChaseZoom = 4;

glm::dmat3 axesFor(double azimuth, double elevation) {
  const glm::dvec3 right{-std::sin(azimuth), std::cos(azimuth), 0};
  const glm::dvec3 back{std::cos(elevation) * std::cos(azimuth), std::cos(elevation) * std::sin(azimuth),
                        std::sin(elevation)};
  return {right, glm::cross(back, right), -back};
}

std::optional<glm::dvec2> anglesFor(AxisView view) {
  switch (view) {
    case AxisView::Front:
      return glm::dvec2{-kQuarterTurn, 0};
    case AxisView::Back:
      return glm::dvec2{kQuarterTurn, 0};
    case AxisView::Left:
      return glm::dvec2{2 * kQuarterTurn, 0};
    case AxisView::Right:
      return glm::dvec2{0, 0};
    case AxisView::Top:
      return glm::dvec2{-kQuarterTurn, kQuarterTurn};
    case AxisView::Bottom:
      return glm::dvec2{-kQuarterTurn, -kQuarterTurn};
    case AxisView::Home:
      break;
  }
  return std::nullopt;
}

}  // namespace

glm::dvec2 extentOf(const Viewpoint& viewpoint) {
  constexpr double kSliver = 1e-4;
  return {viewpoint.width.value_or(kSliver * viewpoint.height.value_or(0)),
          viewpoint.height.value_or(kSliver * viewpoint.width.value_or(0))};
}

void OrbitCamera::follow(const Frame& frame, const Canvas& canvas) {
  canvas_ = canvas;
  if (!frame.space) {
    *this = {};
    return;
  }
  const glm::dvec2 home{frame.space->azimuth, std::clamp(frame.space->elevation, -kQuarterTurn, kQuarterTurn)};
  tracker_.observe(frame);
  follows_ = frame.view.follow && frame.space->sensor;
  parked_ = parked_ && follows_;
  metresPerUnit_ =
      frame.cells ? unitInSi(frame.cells->lengthUnit) * glm::dvec3{1, 1, 1 / frame.cells->exaggeration} : glm::dvec3{1};
  // Where a Space grows, its size at first sight says nothing of which scene it is.
  const Box3 size = frame.space->grows ? Box3{} : frame.space->bounds;
  const bool started = runNumber_ != frame.runNumber;
  if (home != home_ || frame.title != title_ || (started && size != boundsAtStart_)) {
    angles_.reset();
    aim_.reset();
    chase_ = {};
    parked_ = false;
  }
  if (started) {
    boundsAtStart_ = size;
  }
  home_ = home;
  title_ = frame.title;
  runNumber_ = frame.runNumber;
}

void OrbitCamera::orbit(glm::dvec2 pixels) {
  if (!runNumber_) {
    return;
  }
  const glm::dvec2 turn = pixels * (kRadiansPerPixel / canvas_.scale);
  if (isChasing()) {
    const double now = chaseAngles().y;
    chase_.swing += glm::dvec2{-turn.x, std::clamp(now + turn.y, -kQuarterTurn, kQuarterTurn) - now};
    return;
  }
  hold();
  angles_ = {std::remainder(azimuth() - turn.x, 4 * kQuarterTurn),
             std::clamp(elevation() + turn.y, -kQuarterTurn, kQuarterTurn)};
}

void OrbitCamera::pan(glm::dvec2 pixels) {
  if (!runNumber_) {
    return;
  }
  if (isChasing()) {
    orbit(pixels);
    return;
  }
  const Perspective now = perspective();
  hold().target = nearSpace(now.worldFromPixel(now.center - pixels, now.distance));
}

void OrbitCamera::zoom(double factor, glm::dvec2 pixel) {
  if (!runNumber_ || !(factor > 0)) {
    return;
  }
  if (isChasing()) {
    chase_.zoom = std::clamp(chase_.zoom * factor, kLeastChaseZoom, kMostChaseZoom);
    return;
  }
  const Perspective now = perspective();
  const glm::dvec3 pivot = now.worldFromPixel(pixel, now.distance);
  const double whole = kFittedDistance * radius();
  Aim& aim = hold();
  aim.distance = std::clamp(now.distance / factor, whole / kMostZoom, whole / kLeastZoom);
  aim.target = nearSpace(pivot + (aim.target - pivot) * (aim.distance / now.distance));
}

void OrbitCamera::fit() {
  if (isChasing()) {
    chase_ = {};
  } else {
    aim_.reset();
    parked_ = false;
  }
}

void OrbitCamera::lookAlong(AxisView view) {
  fit();
  (isChasing() ? chase_.angles : angles_) = anglesFor(view);
}

void OrbitCamera::goTo(const Viewpoint& viewpoint) {
  if (!runNumber_) {
    return;
  }
  parked_ = follows_;
  angles_ = {viewpoint.azimuth.value_or(home_.x), viewpoint.elevation.value_or(home_.y)};
  aim_.reset();
  if (!viewpoint.center && !viewpoint.distance && !viewpoint.width && !viewpoint.height) {
    return;
  }
  Aim& aim = aim_.emplace(fitted());
  if (viewpoint.center) {
    aim.target = *viewpoint.center / metresPerUnit_;
  }
  if (viewpoint.distance) {
    aim.distance = *viewpoint.distance / metresPerUnit_.x;
  }
  if (viewpoint.width || viewpoint.height) {
    aim.slopes = 0.5 * extentOf(viewpoint) / (metresPerUnit_.x * aim.distance);
  }
}

Viewpoint OrbitCamera::viewpoint(bool inFull) const {
  const glm::dvec2 angles = isChasing() ? chaseAngles() : glm::dvec2{azimuth(), elevation()};
  Viewpoint viewpoint{.azimuth = std::remainder(angles.x, 4 * kQuarterTurn), .elevation = angles.y};
  if (!isChasing() && !aim_ && !inFull) {
    return viewpoint;
  }
  Aim aim = aim_ ? *aim_ : fitted();
  if (isChasing()) {
    const Perspective now = chasePerspective();
    aim = {now.eye + now.distance * now.axes[2], now.distance, 0.5 * canvas_.plotArea().size() / now.focalLength};
  }
  const double distance = aim.distance * metresPerUnit_.x;
  viewpoint.center = aim.target * metresPerUnit_;
  viewpoint.distance = distance;
  viewpoint.width = 2 * aim.slopes.x * distance;
  viewpoint.height = 2 * aim.slopes.y * distance;
  return viewpoint;
}

void OrbitCamera::circle(double angle) {
  if (isChasing()) {
    chase_.swing.x += angle;
    return;
  }
  if (!aim_) {
    aim_ = fittedAllRound();
  }
  angles_ = {azimuth() + angle, elevation()};
}

bool OrbitCamera::isSettled() const {
  return tracker_.boundsAreSettled() && (!follows_ || tracker_.sensorIsSettled());
}

void OrbitCamera::pilot(const std::optional<Sight>& sight) {
  if (sight.has_value() != pilot_.has_value()) {
    chase_ = {};
  }
  pilot_ = sight;
}

Perspective OrbitCamera::perspective() const {
  if (isChasing()) {
    return chasePerspective();
  }
  return perspectiveOf(aim_ ? *aim_ : fitted());
}

glm::dvec2 OrbitCamera::chaseAngles() const {
  const glm::dvec2 behind = pilot_ ? anglesBehind(pilot_->direction) : tracker_.sensorAngles();
  const glm::dvec2 angles =
      chase_.angles.value_or(behind + glm::dvec2{0, pilot_ ? kPilotLift : kChaseLift}) + chase_.swing;
  return {angles.x, std::clamp(angles.y, -kQuarterTurn, kQuarterTurn)};
}

Perspective OrbitCamera::chasePerspective() const {
  const glm::dvec2 angles = chaseAngles();
  const glm::dmat3 axes = axesFor(angles.x, angles.y);
  const double behind = (pilot_ ? kPilotDistance : kChaseDistance) / chase_.zoom;
  const Box area = canvas_.plotArea();
  // The sensor is below the middle, so that what it looks at is in the middle.
  const glm::dvec3 offset = behind * (kChaseDrop * axes[1] - axes[2]);
  // In a room the eye is often beyond a wall, which must not hide the sensor.
  const double nearest = std::min(0.6 * behind, kDeepestCut);
  return {.eye = (pilot_ ? pilot_->eye : tracker_.sensorPlace()) + offset,
          .axes = axes,
          .center = area.center(),
          .focalLength = 0.5 * std::min(area.size().x, area.size().y) / kChaseSlope,
          .distance = behind + kChaseReach,
          .nearShare = nearest / (behind + kChaseReach)};
}

Sight OrbitCamera::sightAt(glm::dvec2 pixel) const {
  const Perspective now = perspective();
  return {now.worldFromPixel(pixel, now.nearest()), glm::normalize(now.worldFromPixel(pixel, 1) - now.eye)};
}

Touch OrbitCamera::touchAt(glm::dvec2 pixel, double radiusInPixels) const {
  const Perspective now = perspective();
  const glm::dvec3 direction = glm::normalize(now.worldFromPixel(pixel, 1) - now.eye);
  const glm::dvec3 point = now.eye + direction * glm::dot(direction, now.distance * now.axes[2]);
  return {
      .point = point, .direction = direction, .radius = radiusInPixels * now.viewFromWorld(point).z / now.focalLength};
}

OrbitCamera::Aim OrbitCamera::fitted() const {
  const glm::dmat3 axes = axesFor(azimuth(), elevation());
  Aim aim{.target = bounds().center(), .distance = kFittedDistance * radius()};
  // Near corners loom, so the middle of the picture is not the middle of the box; each round closes in on it.
  for (int round = 0; round < 4; ++round) {
    Box seen{glm::dvec2{1}, glm::dvec2{-1}};
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 offset = (bounds().corner(corner) - aim.target) * axes;
      const glm::dvec2 slope = glm::dvec2{offset} / (offset.z + aim.distance);
      seen = {glm::min(seen.min, slope), glm::max(seen.max, slope)};
    }
    aim.target += axes * glm::dvec3{seen.center() * aim.distance, 0};
    aim.slopes = glm::max(0.5 * kMargin * seen.size(), 1e-3);
  }
  return aim;
}

OrbitCamera::Aim OrbitCamera::fittedAllRound() const {
  constexpr int kSides = 72;
  Aim aim{.target = bounds().center(), .distance = kFittedDistance * radius(), .slopes = glm::dvec2{1e-3}};
  for (int side = 0; side < kSides; ++side) {
    const glm::dmat3 axes = axesFor(4 * kQuarterTurn * side / kSides, elevation());
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 offset = (bounds().corner(corner) - aim.target) * axes;
      aim.slopes = glm::max(aim.slopes, glm::abs(glm::dvec2{offset}) / (offset.z + aim.distance));
    }
  }
  return aim;
}

OrbitCamera::Aim& OrbitCamera::hold() {
  if (aim_) {
    return *aim_;
  }
  Aim aim = fitted();
  aim.slopes = 0.5 * canvas_.plotArea().size() / perspectiveOf(aim).focalLength;
  return aim_.emplace(aim);
}

Perspective OrbitCamera::perspectiveOf(const Aim& aim) const {
  const glm::dmat3 axes = axesFor(azimuth(), elevation());
  const Box area = canvas_.plotArea();
  const glm::dvec2 focalLengths = 0.5 * area.size() / aim.slopes;
  return {.eye = aim.target - aim.distance * axes[2],
          .axes = axes,
          .center = area.center(),
          .focalLength = std::min(focalLengths.x, focalLengths.y),
          .distance = aim.distance};
}

glm::dvec3 OrbitCamera::nearSpace(glm::dvec3 point) const {
  return glm::clamp(point, bounds().min - radius(), bounds().max + radius());
}

double OrbitCamera::radius() const {
  const double half = 0.5 * glm::length(bounds().size());
  return half > 0 ? half : 1;
}

}  // namespace fluxarium::render
