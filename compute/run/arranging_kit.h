#pragma once

#include "compute/run/arrangeable.h"
#include "compute/run/arranging.h"
#include "compute/scene/solid.h"

// What a solver makes its Arrangement of.

namespace fluxarium {

/// Edits whose keys start from an item: "min", "material.permittivity".
using Keys = std::vector<Edit>;

/// A piece, and how it is edited.
struct Movable {
  Piece piece;
  std::function<Keys(glm::dvec3 by)> move;                ///< Empty if it stays where it is.
  std::vector<std::function<Keys(glm::dvec3 to)>> pulls;  ///< One for each grip.
  glm::dvec3 aside{0};                                    ///< From it to its copy.
  bool keepsCopyNext = false;  ///< Its copy follows it in the scene's order, and does not come last.

  void addGrip(glm::dvec3 at, glm::bvec3 movesAlong, std::function<Keys(glm::dvec3)> pull) {
    piece.grips.push_back({at, movesAlong});
    pulls.push_back(std::move(pull));
  }
};

struct Recipe {
  Addable addable;
  /// Is given at least one point, unless its gesture is a file.
  std::function<Alteration(const Drawn&)> make;
};

struct Arrangement {
  std::string refusal;
  double nudge = 0;
  std::vector<Recipe> recipes;
  std::vector<Movable> movables;
};

inline Value word(std::string_view text) {
  return Value{std::string{text}};
}
Keys operator+(Keys first, const Keys& second);
/// `keys`, each under `path`.
std::vector<Edit> editsOf(std::string_view path, Keys keys);
/// The first of "section.stem1", "section.stem2"... that neither the scene nor `pending` has.
std::string freePath(const Scene& scene, std::string_view section, std::string_view stem,
                     const std::vector<Edit>& pending = {});
/// Has `alteration` put its new item ahead of the scene's item at `next`.
void placeBefore(const Scene& scene, std::string_view next, Alteration& alteration);
/// The greatest of 1, 2 and 5 times a power of ten that is not above `value`.
double tidyBelow(double value);

/// Rounds places and lengths to suit one scene, and writes them as its keys' values.
class Drafter {
public:
  /// `resolution` is the least length that the solver can tell. `up` is the axis against gravity, or -1.
  Drafter(const Scene& scene, const Box3& bounds, int dimensions, double resolution, int up);

  /// The same, for a piece that must stay in `room`.
  Drafter within(const Box3& room) const {
    Drafter narrower = *this;
    narrower.bounds_ = room;
    return narrower;
  }

  const Scene& scene() const { return *scene_; }
  const Box3& bounds() const { return bounds_; }
  int dimensions() const { return dimensions_; }
  int up() const { return up_; }
  glm::bvec3 axes() const { return {true, true, dimensions_ == 3}; }
  /// What everything is rounded to.
  double step() const { return step_; }
  /// The size of a thing that is clicked into place.
  double handy() const { return handy_; }

  double rounded(double length) const;
  glm::dvec3 rounded(glm::dvec3 point) const;
  /// Rounded, and within the bounds.
  glm::dvec3 inside(glm::dvec3 point) const;
  /// Likewise, but on an edge of the bounds if it is near one, so that no sliver is left between them.
  glm::dvec3 flush(glm::dvec3 point) const;
  /// As much of `by`, rounded, as leaves `box` no further out of the bounds than it is; or, if it `mayJut`, touching
  /// them still.
  glm::dvec3 confined(const Box3& box, glm::dvec3 by, bool mayJut) const;
  /// A step to one side that clears `box`, on the level if `movesAlong` allows it.
  glm::dvec3 asideOf(const Box3& box, glm::bvec3 movesAlong) const;

  Value length(double length) const;
  Value point(glm::dvec3 point) const;
  Value points(std::span<const glm::dvec2> points) const;
  /// Those of the item's `keys` that its document gives, each a point or a list of them, moved `by`. A mesh's
  /// offset moves even from its default.
  Keys shifted(std::string_view path, std::span<const std::string_view> keys, glm::dvec3 by) const;

  Alteration item(std::string_view section, std::string_view stem, Keys keys) const;

private:
  Value shifted(const Value& value, glm::dvec3 by) const;

  const Scene* scene_;
  Box3 bounds_;
  int dimensions_;
  int up_;
  double step_;
  double handy_;
  std::string unit_;  ///< One for the whole scene, so that its numbers compare at a glance.
};

// Pieces. `piece` brings the path, the kind, the icon and the flags.

/// For an item that readShape or readSolid has read. `carried` are further points that move with it.
Movable movableOf(const Drafter& drafter, Piece piece, const Solid& solid, bool mayJut,
                  const std::vector<std::string_view>& carried = {});
/// For an item with a point `at`.
Movable movablePoint(const Drafter& drafter, Piece piece, glm::dvec3 at);
/// For an item with the points `from` and `to`.
Movable movableLine(const Drafter& drafter, Piece piece, glm::dvec3 from, glm::dvec3 to);
/// For an item with the corners `min` and `max`. It neither moves nor grows along an axis on which it is flat.
Movable movablePatch(const Drafter& drafter, Piece piece, const Box3& patch);
/// "box", "disc", "wall"...
std::string_view nounOf(const Solid& solid);

// Gestures, rounded and within the bounds.

/// Flat in z.
Box3 drawnBox(const Drafter& drafter, const Drawn& drawn);
Circle drawnCircle(const Drafter& drafter, const Drawn& drawn);
/// Its ends differ.
std::array<glm::dvec3, 2> drawnLine(const Drafter& drafter, const Drawn& drawn);
Keys boxKeys(const Drafter& drafter, const Box3& box);
/// A circle in 2-D.
Keys sphereKeys(const Drafter& drafter, glm::dvec3 center, double radius);
Keys pillarKeys(const Drafter& drafter, const Circle& foot, Range heights);
Keys strokeKeys(const Drafter& drafter, const Drawn& drawn, double width);
/// An [[object]] of the drawn mesh, of a size that suits the scene, and on its floor if it has one. In 2-D, its
/// cross-section: a polygon of `material` for each part, and one of `hole` for each hole.
Alteration drawnMesh(const Drafter& drafter, const Drawn& drawn, const Keys& material, const Keys& hole);

}  // namespace fluxarium
