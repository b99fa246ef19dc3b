#pragma once

#include <span>

#include "compute/run/picture_settings.h"
#include "render/camera.h"

namespace fluxarium::render {

/// The viewpoint at `time` on a smooth path through `keys`, which have the same members and rising times. It starts
/// and ends at rest, overshoots no key, and turns the short way round.
Viewpoint viewpointAt(std::span<const Viewpoint> keys, double time);

/// The simulated time that each frame of a recording is due at. Unlike the frames' own, it moves on evenly however long
/// the solver's steps are, and is known a frame ahead.
class DueTime {
public:
  /// For the next frame, which shows `time`.
  double advance(double time, double interval);
  /// For the one after that.
  double next() const { return next_.value_or(0); }

private:
  std::optional<double> next_;
  double shown_ = 0;
};

/// Where a scene's picture settings put the camera of a capture.
class CameraPath {
public:
  /// A moment of a recording.
  struct Moment {
    double time = 0;    ///< Simulated.
    double played = 0;  ///< Seconds of video so far.
  };

  CameraPath(const PictureSettings& picture, bool cameraIsPlaced, bool isRecording);

  /// What to ask for before there is a frame.
  ViewRequest firstRequest(Camera camera, const Canvas& canvas) const;
  /// `camera`, which has followed `frame`, moved to where it should be.
  Camera at(Camera camera, const Frame& frame, const Canvas& canvas, Moment moment) const;

private:
  std::optional<Viewpoint> start_;
  std::vector<Viewpoint> keys_;
  std::optional<double> period_;
};

}  // namespace fluxarium::render
