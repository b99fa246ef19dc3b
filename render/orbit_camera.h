#pragma once

#include "compute/run/frame.h"
#include "compute/run/touch.h"
#include "render/canvas.h"
#include "render/perspective.h"
#include "render/tracker.h"

namespace fluxarium {
struct Viewpoint;
}

namespace fluxarium::render {

/// The width and height that must be in sight. Where it has only one, the other is so small that it asks for nothing.
glm::dvec2 extentOf(const Viewpoint& viewpoint);

/// The side that a scene is seen from. Front is from -y, Left from -x; Home is the scene's own angles.
enum class AxisView { Front, Back, Left, Right, Top, Bottom, Home };

/// Whence a 3-D scene is seen; z is up. It shows the whole Space from the Space's own angles until it is moved. It
/// holds a field of view, not pixels, so a picture of any size shows what this one does.
///
/// While the frame says to follow its sensor, or the sensor is piloted, it chases that instead: a drag then swings it
/// round the sensor and a zoom draws it nearer. The view of the whole is kept for afterwards.
class OrbitCamera {
public:
  /// Relative to the fitted view.
  static constexpr double kLeastZoom = 0.2;
  static constexpr double kMostZoom = 100;

  bool operator==(const OrbitCamera&) const = default;

  /// Tells it what it shows and on which pixels; call it when either changes. It goes home if the Space's angles have
  /// been edited or another scene has started. Until it has seen a Space, it cannot be moved.
  void follow(const Frame& frame, const Canvas& canvas);

  /// Moves on towards the bounds of a Space that grows, or after its sensor.
  void glide(double seconds) { tracker_.advance(seconds); }
  /// Whether glide() has nothing left to change in the picture.
  bool isSettled() const;
  /// Glides on from where `earlier` had got to.
  void carryOn(const OrbitCamera& earlier) { tracker_ = earlier.tracker_; }
  /// Chases this pose, closely and with no lag, in place of the sensor's; or stops doing so.
  void pilot(const std::optional<Sight>& sight);
  bool isChasing() const { return (follows_ && !parked_) || pilot_; }
  /// Whether it is where view.follow alone puts it.
  bool isBehindSensor() const { return isChasing() && !pilot_ && chase_ == Chase{}; }
  /// Whether the frame that it last followed had a Space.
  bool hasSpace() const { return runNumber_.has_value(); }
  /// The bounds that it frames, as far as it has glided.
  Box3 bounds() const { return tracker_.bounds(); }

  /// Turns the scene as if it were dragged by `pixels`.
  void orbit(glm::dvec2 pixels);
  /// Drags the scene by `pixels`. What the camera looks at stays near the Space.
  void pan(glm::dvec2 pixels);
  /// Moves `factor` times nearer, within the limits, keeping what is under `pixel` where it is.
  void zoom(double factor, glm::dvec2 pixel);
  /// Shows the whole Space from the present angles, and keeps doing so as it grows. In a chase, goes back behind the
  /// sensor.
  void fit();
  /// Also fits.
  void lookAlong(AxisView view);

  /// It stays there even if the frame says to follow the sensor, until it is fitted.
  void goTo(const Viewpoint& viewpoint);
  /// Where it is, with no name. While it is fitted, that is only its angles, unless `inFull`.
  Viewpoint viewpoint(bool inFull = false) const;
  /// Goes `angle` further round the vertical, as a step of an orbit. A fitted view is then one that suits every side.
  void circle(double angle);

  bool isFitted() const { return !aim_; }
  /// As in Space.
  double azimuth() const { return angles_.value_or(home_).x; }
  double elevation() const { return angles_.value_or(home_).y; }
  Perspective perspective() const;
  Touch touchAt(glm::dvec2 pixel, double radiusInPixels) const;
  /// It starts at the nearest depth that is drawn.
  Sight sightAt(glm::dvec2 pixel) const;

private:
  struct Aim {
    glm::dvec3 target{0};
    double distance = 1;
    glm::dvec2 slopes{1};  ///< Half the width and height that must be in sight, over the distance.

    bool operator==(const Aim&) const = default;
  };

  struct Chase {
    glm::dvec2 swing{0};               ///< Added to the angles.
    std::optional<glm::dvec2> angles;  ///< In place of those behind the sensor.
    double zoom = 1;

    bool operator==(const Chase&) const = default;
  };

  Aim fitted() const;
  Aim fittedAllRound() const;
  glm::dvec2 chaseAngles() const;
  Perspective chasePerspective() const;
  /// Stops fitting, and keeps all that is now in the plot area.
  Aim& hold();
  Perspective perspectiveOf(const Aim& aim) const;
  glm::dvec3 nearSpace(glm::dvec3 point) const;
  double radius() const;

  Canvas canvas_;
  Tracker tracker_;
  glm::dvec2 home_{Space{}.azimuth, Space{}.elevation};
  std::optional<glm::dvec2> angles_;
  std::optional<Aim> aim_;
  Chase chase_;
  std::optional<Sight> pilot_;
  bool follows_ = false;
  bool parked_ = false;
  glm::dvec3 metresPerUnit_{1};  ///< Along each axis of the Space.

  // These tell one scene from another.
  std::string title_;
  std::optional<std::uint64_t> runNumber_;
  Box3 boundsAtStart_;
};

}  // namespace fluxarium::render
