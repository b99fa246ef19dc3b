#pragma once

#include <glm/vec3.hpp>
#include <optional>
#include <string>
#include <vector>

#include "compute/run/scene.h"

namespace fluxarium {

class Reader;

/// A [[viewpoint]], in SI units. What it leaves out is as in the view that fits the whole scene.
struct Viewpoint {
  std::string name;
  std::optional<glm::dvec3> center;  ///< In 2-D, z is zero, and it comes with a width or a height.
  std::optional<double> width;       ///< That must be in sight, through the centre.
  std::optional<double> height;
  std::optional<double> azimuth;  ///< As in Space.
  std::optional<double> elevation;
  std::optional<double> distance;
  std::optional<double> time;  ///< Makes it a key frame.

  bool operator==(const Viewpoint&) const = default;
};

/// The [picture] and [[viewpoint]] tables of a scene.
struct PictureSettings {
  /// In the order of their keys' choices.
  enum class Background { Theme, Dark, White, Transparent, TransparentDark };
  enum class Motion { Still, Orbit, Keyframes };

  int supersample = 1;
  Background background = Background::Theme;
  bool title = true;
  bool legend = true;
  bool axes = true;
  bool timeStamp = true;
  bool scaleBar = true;
  std::string viewpoint;  ///< One of `viewpoints`, or empty.
  Motion motion = Motion::Still;
  double period = 12;  ///< Seconds of video for a turn of an orbit.
  std::vector<Viewpoint> viewpoints;
  bool inSpace = false;  ///< Whether the scene is 3-D.

  /// Null if there is none of that name.
  const Viewpoint* find(std::string_view name) const;
  /// The viewpoints that have a time, earliest first.
  std::vector<Viewpoint> keyFrames() const;
};

extern const SectionDeclaration kPictureSection;
extern const SectionDeclaration kViewpointSection;

/// Throws InputError.
PictureSettings readPicture(Reader& reader, bool inSpace);

/// Whether a key belongs to one of the two tables, and so changes neither the run nor the live view.
bool isPictureKey(std::string_view key);

/// What turns one [picture] table into the other.
std::vector<Edit> editsBetween(const PictureSettings& before, const PictureSettings& after);
/// What adds `viewpoint` to a scene, or makes the one of its name equal to it.
std::vector<Edit> editsFor(const Viewpoint& viewpoint, const Scene& scene);

}  // namespace fluxarium
