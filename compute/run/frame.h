#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/mat4x4.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/run/profile.h"
#include "compute/run/view_settings.h"
#include "compute/scene/box.h"
#include "compute/scene/triangle_mesh.h"

namespace fluxarium {

/// A line of sight.
struct Sight {
  glm::dvec3 eye{0};
  glm::dvec3 direction{1, 0, 0};  ///< Of unit length.

  bool operator==(const Sight&) const = default;
};

/// What a picture needs of the simulation.
struct ViewRequest {
  Box region;        ///< The part of the world in sight; if empty, the whole domain.
  int width = 1024;  ///< Pixels across `region`. A finer field is reduced, on its device, to at most about this.
  int height = 1024;
  std::optional<glm::dvec2> cursor;
  std::optional<Sight> pick;    ///< Through the pixel that was last clicked. The answer is Frame::inspection.
  std::optional<Segment> line;  ///< The answer is Frame::profile.

  bool operator==(const ViewRequest&) const = default;
};

/// A scalar field on a regular grid of texels. Its values are width * height floats in the frame's data, in SI units,
/// lowest row first.
struct FieldLayer {
  std::string label;  ///< "Ez", "|H|", "Intensity"
  std::string unit;
  bool isSigned = false;
  bool isPower = false;  ///< Decibels are 10 log10 of a power and 20 log10 of anything else.
  Box extent;            ///< To the outer edges of the outer texels; it may overhang the domain.
  int width = 0;
  int height = 0;
  std::size_t offset = 0;  ///< In bytes, into the frame's data.
  /// Magnitudes over the whole domain, whatever is in sight: one that all but the few strongest spots stay under, and
  /// the largest seen. Both are zero while the field is.
  double level = 0;
  double peak = 0;
  std::optional<double> atCursor;
};

/// A piece of the scene's geometry, drawn over the field. Later ones cover earlier ones.
struct Outline {
  enum class Style {
    Opaque,       ///< A closed polygon that the field does not enter.
    Translucent,  ///< A closed polygon that it does.
    Hole,         ///< A closed polygon that cuts away those before it.
    Boundary,     ///< A polyline along the inner edge of an absorber.
    SourceLine,   ///< A polyline.
    Source,       ///< A marker at each point.
    Probe,        ///< A marker at each point.
    Driven,       ///< As Opaque, but moved by the scene: a gate, a piston.
    Floating,     ///< As Opaque, but moved by the simulation.
    Monitor,      ///< A polyline through which something is measured.
  };
  std::string name;
  Style style = Style::Translucent;
  std::vector<glm::dvec2> points;

  bool operator==(const Outline&) const = default;
};

/// Equal spheres, or discs in 2-D. Each is four floats in the frame's data: x, y and z from `origin`, and a value in
/// SI units. Only those that can be seen are there: in 3-D, a shell one or two deep round each body of liquid, closed
/// along walls and along the cut. Their number changes from frame to frame.
struct ParticleLayer {
  enum class Style { Particles, Liquid };

  std::string label;  ///< "Speed"
  std::string unit;
  Style style = Style::Particles;
  std::size_t count = 0;
  std::size_t offset = 0;  ///< In bytes, into the frame's data.
  glm::dvec3 origin{0};
  double radius = 0;           ///< Half the distance between neighbours at rest.
  std::optional<Box3> bounds;  ///< Of their centres, in the world, if it is known.
  /// Where an automatic colour range begins (zero, or a density at rest), and a value that all but a few stay under.
  double base = 0;
  double level = 0;
  double peak = 0;
  std::optional<double> atCursor;  ///< In 2-D.
};

/// A solid of a 3-D scene. Its mesh keeps its address for as long as it keeps its shape.
struct MeshLayer {
  enum class Style {
    Fixed,
    Driven,    ///< Moved by the scene: a gate, a piston.
    Floating,  ///< Moved by the simulation.
    Glass,     ///< The panes of a tank, facing outwards.
    Opening,   ///< A flat patch where something enters or leaves.
    Clear,     ///< A solid that can be seen through.
  };
  std::string name;
  Style style = Style::Fixed;
  std::shared_ptr<const TriangleMesh> mesh;
  glm::dmat4 worldFromMesh{1};
};

/// A named point of a 3-D scene, such as a probe.
struct Marker {
  std::string name;
  glm::dvec3 at{0};
};

/// Straight lines in a 3-D scene.
struct LineLayer {
  enum class Style {
    Path,       ///< Where a sensor has been.
    Frustum,    ///< What it sees now.
    Grid,       ///< The edges of the solver's own partition of space.
    Selection,  ///< Round what is being inspected.
    Source,
    Monitor,
  };
  Style style = Style::Path;
  std::vector<glm::vec3> ends;  ///< Two for each line.
};

/// A camera that moves through a 3-D scene, and that the view can follow.
struct Sensor {
  glm::dmat4 worldFromCamera{1};  ///< Its axes are x right, y down and z forward.
  double verticalAngle = 0.8;     ///< Its field of view.
  /// Whether Simulation::touch moves it: to the touch's point, looking along its direction, until the release.
  bool flyable = false;
};

/// A small picture in a corner of the view.
struct Inset {
  std::string label;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  ///< Top row first.
};

/// A line of what there is to say about the thing that was clicked.
struct Fact {
  std::string label;
  std::string value;  ///< With its unit.
};

struct CellLayer;
struct Placing;
struct VolumeLayer;
struct VoxelLayer;

/// What a 3-D frame has in place of a flat domain and outlines. z is up.
struct Space {
  Box3 bounds;
  /// Whence the scene is first seen: the angle of the eye from +x towards +y, and above the horizon.
  double azimuth = -2;
  double elevation = 0.4;
  std::vector<MeshLayer> meshes;
  std::vector<Marker> markers;
  std::vector<LineLayer> lines;
  std::optional<Sensor> sensor;
  bool grows = false;  ///< Whether the bounds follow what the run has found so far.
};

/// Everything needed to draw one moment of a run.
struct Frame {
  std::int64_t step = 0;
  double time = 0;
  std::string timeUnit = "s";   ///< In which to show it.
  std::uint64_t runNumber = 0;  ///< Changes with each start from time zero.
  std::uint64_t revision = 0;   ///< Changes with each edit of the scene, too.
  std::string title;
  ViewSettings view;
  Box domain;
  std::optional<FieldLayer> field;
  std::optional<ParticleLayer> particles;
  std::shared_ptr<const VoxelLayer> voxels;
  std::shared_ptr<const CellLayer> cells;
  std::shared_ptr<const VolumeLayer> volume;
  std::vector<Outline> outlines;
  std::optional<Space> space;
  std::vector<std::shared_ptr<const Inset>> insets;  ///< Each keeps its address for as long as it keeps its pixels.
  bool touchable = false;                            ///< Whether Simulation::touch stirs anything.
  bool inspectable = false;                          ///< Whether ViewRequest::pick is heeded.
  std::vector<Fact> inspection;                      ///< Empty if the pick meets nothing.
  std::shared_ptr<const Placing> placing;            ///< Null if a click can add nothing to the scene.
  std::optional<Profile> profile;

  /// The layers' data lies in the memory that the drawing side lent, if it lent enough, and otherwise in `hostData`.
  bool inLentMemory = false;
  std::size_t dataBytes = 0;
  std::vector<std::byte> hostData;
};

}  // namespace fluxarium
