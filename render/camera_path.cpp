#include "render/camera_path.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fluxarium::render {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

/// A monotone cubic, with the slopes of Fritsch and Butland (1984), and none at the ends.
double interpolate(std::span<const double> times, std::span<const double> values, double time) {
  if (time <= times.front() || time >= times.back()) {
    return time <= times.front() ? values.front() : values.back();
  }
  const auto slopeAt = [&](std::size_t key) {
    if (key == 0 || key + 1 == times.size()) {
      return 0.0;
    }
    const double before = times[key] - times[key - 1];
    const double after = times[key + 1] - times[key];
    const double in = (values[key] - values[key - 1]) / before;
    const double out = (values[key + 1] - values[key]) / after;
    return in * out <= 0 ? 0 : 3 * (before + after) / ((2 * after + before) / in + (after + 2 * before) / out);
  };
  const std::size_t key = std::ranges::upper_bound(times, time) - times.begin() - 1;
  const double span = times[key + 1] - times[key];
  const double u = (time - times[key]) / span;
  return std::lerp(values[key], values[key + 1], u * u * (3 - 2 * u)) +
         span * u * (1 - u) * ((1 - u) * slopeAt(key) - u * slopeAt(key + 1));
}

/// With nothing left to the scene, and a width alone: all that is in sight on this canvas.
Viewpoint inFull(const Viewpoint& key, Camera camera, const Frame& frame, const Canvas& canvas) {
  camera.goTo(key);
  Viewpoint full = frame.space ? camera.inSpace().viewpoint(true) : camera.viewpoint(frame);
  const glm::dvec2 area = canvas.plotArea().size();
  full.width = std::max(*full.width, *full.height * area.x / area.y);
  full.height.reset();
  full.time = key.time;
  return full;
}

}  // namespace

Viewpoint viewpointAt(std::span<const Viewpoint> keys, double time) {
  std::vector<double> times;
  for (const Viewpoint& key : keys) {
    times.push_back(*key.time);
  }
  std::vector<double> values(keys.size());
  Viewpoint between;
  // Lengths go as the centre does, not by their logarithm, so that what a zoom closes in on never leaves the picture.
  for (const auto member :
       {&Viewpoint::width, &Viewpoint::height, &Viewpoint::azimuth, &Viewpoint::elevation, &Viewpoint::distance}) {
    if (!(keys.front().*member)) {
      continue;
    }
    for (std::size_t i = 0; i < keys.size(); ++i) {
      values[i] = *(keys[i].*member);
      if (member == &Viewpoint::azimuth && i > 0) {
        values[i] = values[i - 1] + std::remainder(values[i] - values[i - 1], kTurn);
      }
    }
    between.*member = interpolate(times, values, time);
  }
  if (keys.front().center) {
    glm::dvec3& center = between.center.emplace();
    for (int axis = 0; axis < 3; ++axis) {
      std::ranges::transform(keys, values.begin(), [&](const Viewpoint& key) { return (*key.center)[axis]; });
      center[axis] = interpolate(times, values, time);
    }
  }
  return between;
}

double DueTime::advance(double time, double interval) {
  const double due = next_.value_or(time);
  // A run goes back only if it is rewound, and steps before it must only if it has been taken forward.
  const bool jumped = time < due || (time > shown_ && due < shown_);
  next_ = (jumped ? time : due) + interval;
  shown_ = time;
  return due;
}

CameraPath::CameraPath(const PictureSettings& picture, bool cameraIsPlaced, bool isRecording) {
  if (const Viewpoint* named = picture.find(picture.viewpoint); named != nullptr && !cameraIsPlaced) {
    start_ = *named;
  }
  if (isRecording && picture.motion == PictureSettings::Motion::Keyframes) {
    keys_ = picture.keyFrames();
  } else if (isRecording && picture.motion == PictureSettings::Motion::Orbit) {
    period_ = picture.period;
  }
}

ViewRequest CameraPath::firstRequest(Camera camera, const Canvas& canvas) const {
  if (keys_.empty()) {
    if (start_) {
      camera.goTo(*start_);
    }
    return camera.request(canvas);
  }
  // The time is not known yet, so it takes all of the domain, finely enough for a close-up.
  constexpr int kFinest = 4096;
  camera.fit();
  ViewRequest request = camera.request(canvas);
  request.width = std::max(request.width, kFinest);
  request.height = std::max(request.height, kFinest);
  return request;
}

Camera CameraPath::at(Camera camera, const Frame& frame, const Canvas& canvas, Moment moment) const {
  if (!keys_.empty()) {
    std::vector<Viewpoint> keys;
    keys.reserve(keys_.size());
    for (const Viewpoint& key : keys_) {
      keys.push_back(inFull(key, camera, frame, canvas));
    }
    camera.goTo(viewpointAt(keys, moment.time));
  } else if (start_) {
    camera.goTo(*start_);
  }
  if (period_) {
    camera.inSpace().circle(kTurn * moment.played / *period_);
  }
  return camera;
}

}  // namespace fluxarium::render
