#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compute/run/frame.h"
#include "compute/run/scene.h"

// Editing a scene by hand. Points are in the coordinates of the run's frames, with z zero in 2-D. Nothing here changes
// a scene: it gives the edits for Scene::with, which may still refuse them. Values are rounded to about the scene's
// resolution.

namespace fluxarium {

/// Polylines. A closed one ends with its first point, and a single point is a marker.
using Wires = std::vector<std::vector<glm::dvec3>>;

/// Something that can be added to a scene.
struct Addable {
  enum class Gesture {
    Click,   ///< One point.
    Box,     ///< Two opposite corners.
    Circle,  ///< The centre, and a point of the rim.
    Line,    ///< Both ends.
    Stroke,  ///< Every point that the pointer passed through.
    File,    ///< A mesh file, and perhaps the point at which it was dropped.
  };

  std::string id;     ///< "metal_box"
  std::string label;  ///< "Metal box"
  std::string icon;   ///< A file of resources/icons, less its extension.
  std::string help;   ///< A sentence that says what to do: "Drag from corner to corner."
  Gesture gesture = Gesture::Click;
  double planeZ = 0;    ///< The gesture is made on the level plane at this height.
  bool isLive = false;  ///< Whether the run goes on, rather than starting again.
};

/// What the pointer did. A drag that is too short, or a single point, gives a thing of a handy size.
struct Drawn {
  std::vector<glm::dvec3> points;
  std::filesystem::path file;
  std::optional<Sight> sight;  ///< In 3-D, through the first point, so that a probe can land on what was clicked.
};

/// A handle that resizes a piece.
struct Grip {
  glm::dvec3 at{0};
  glm::bvec3 movesAlong{false};
};

/// An item of a scene that has a place in the picture.
struct Piece {
  std::string path;  ///< "object.wall"
  std::string name;  ///< "wall"
  std::string kind;  ///< "Metal box"
  std::string icon;
  Box3 bounds;
  Wires wires;
  /// From a point to its surface, negative inside. Empty if it is no more than its wires.
  std::function<double(glm::dvec3)> distance;
  glm::bvec3 movesAlong{false};
  std::vector<Grip> grips;
  bool isLive = false;     ///< Whether moving and resizing it let the run go on. needsRestart has the last word.
  bool isImplied = false;  ///< It is the solver's own, and cannot be removed or renamed.
  bool yields = false;     ///< It can be seen through, as water can, so a click prefers whatever else it meets.
};

struct Hit {
  std::size_t piece = 0;  ///< Its index.
  glm::dvec3 at{0};
};

struct Alteration {
  std::vector<Edit> edits;  ///< Empty if rounding leaves everything as it was.
  std::string path;         ///< Of the item that results; empty after a removal.
  std::string note;         ///< What else it does, as a sentence: "The probe load went with it."
};

/// Whether addablesOf and piecesOf can have anything to say of such a scene. If not, why, as a sentence.
std::string refusalToArrange(const Scene& scene);
/// What a click adds through Frame::placing is not among them.
std::vector<Addable> addablesOf(const Scene& scene);
/// In the scene's order, so later ones cover earlier ones.
std::vector<Piece> piecesOf(const Scene& scene);
/// How far a key press should move a piece.
double nudgeOf(const Scene& scene);
/// The extensions that Gesture::File takes: ".stl".
std::vector<std::string> meshExtensions();

/// Straight down on a point of a 2-D scene.
inline Sight sightAt(glm::dvec2 point) {
  return {.eye = {point, 1}, .direction = {0, 0, -1}};
}
/// The piece that a click means. `tolerance` is a few pixels, as a length in the scene.
std::optional<Hit> pieceAt(std::span<const Piece> pieces, const Sight& sight, double tolerance);

// All of these throw InputError with a sentence for the user. During a drag, `scene` is as it was when the drag began.
// The last three suit any item of a repeated section, whether or not it is a piece.

/// May read `drawn.file`, which takes time.
Alteration addPiece(const Scene& scene, std::string_view addableId, const Drawn& drawn);
Alteration movePiece(const Scene& scene, std::string_view path, glm::dvec3 by);
/// `grip` is an index into Piece::grips.
Alteration pullGrip(const Scene& scene, std::string_view path, std::size_t grip, glm::dvec3 to);
/// The copy lies a little to one side.
Alteration duplicatePiece(const Scene& scene, std::string_view path);
Alteration removePiece(const Scene& scene, std::string_view path);
Alteration renamePiece(const Scene& scene, std::string_view path, std::string_view name);

}  // namespace fluxarium
