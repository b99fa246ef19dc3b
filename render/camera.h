#pragma once

#include "compute/run/frame.h"
#include "render/canvas.h"
#include "render/orbit_camera.h"

namespace fluxarium::render {

/// The mapping between one picture's pixels and the world.
class Projection {
public:
  /// Shows all of `region`, centred and as large as fits, in the pixels of `area`. See Canvas::grain.
  Projection(const Box& region, const Box& area, int grain = 1);

  bool operator==(const Projection&) const = default;

  glm::dvec2 worldFromPixel(glm::dvec2 pixel) const;
  glm::dvec2 pixelFromWorld(glm::dvec2 point) const;
  double pixelsPerMetre() const { return pixelsPerMetre_; }
  /// The part of the world behind the plot area.
  Box inSight() const;
  /// The whole pixels of the plot area that `box` covers; empty if it is out of sight.
  Box pixelsOf(const Box& box) const;

private:
  Box area_;
  glm::dvec2 center_;
  double pixelsPerMetre_;
  double grain_;
};

/// Which part of a 2-D world is in sight. It holds a region, not pixels, so a picture of any size shows that region.
/// At first it shows the whole domain, whichever that is. It carries the camera for 3-D frames with it, wherever it
/// goes.
class Camera {
public:
  /// Relative to the fitted view.
  static constexpr double kLeastZoom = 0.5;
  static constexpr double kMostZoom = 2048;

  bool operator==(const Camera&) const = default;

  void fit() { region_ = {}; }
  bool isFitted() const { return region_.empty(); }
  void show(const Box& region) { region_ = region; }
  /// Drags the world by `pixels`. The middle of the view stays inside the domain.
  void pan(glm::dvec2 pixels, const Canvas& canvas, const Box& domain);
  /// Magnifies by `factor`, within the limits, keeping the point under `pixel` where it is.
  void zoom(double factor, glm::dvec2 pixel, const Canvas& canvas, const Box& domain);

  /// A 2-D viewpoint needs no frame. For a 3-D one, inSpace() must have followed one.
  void goTo(const Viewpoint& viewpoint);
  /// Where it is, with no name. `frame` is the one that inSpace() has followed.
  Viewpoint viewpoint(const Frame& frame) const;

  Projection projection(const Canvas& canvas, const Box& domain) const;
  /// The point of the domain that shows at `pixel`, if one does.
  std::optional<glm::dvec2> pick(glm::dvec2 pixel, const Canvas& canvas, const Box& domain) const;
  /// Asks about what lies along `sight`, or about nothing.
  void inspect(const std::optional<Sight>& sight) { inspected_ = sight; }
  bool isInspecting() const { return inspected_.has_value(); }
  /// What to give FrameChannel::setView, with no cursor.
  ViewRequest request(const Canvas& canvas) const;

  /// What is used in its place for a frame with a Space.
  OrbitCamera& inSpace() { return inSpace_; }
  const OrbitCamera& inSpace() const { return inSpace_; }

private:
  Box region_;
  OrbitCamera inSpace_;
  std::optional<Sight> inspected_;
};

}  // namespace fluxarium::render
