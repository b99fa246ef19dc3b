#pragma once

#include <QPointF>

#include <optional>
#include <span>

#include "compute/run/arranging.h"

// Between positions in the view, which must have a frame, and points of the scene.

namespace fluxarium::gui {

class Viewport;

/// Whether it is on the picture, and not on the axes or the legend of a flat one.
bool isOnPicture(const Viewport& view, QPointF position);
std::optional<Hit> pieceUnder(const Viewport& view, QPointF position, std::span<const Piece> pieces);
/// The point under `position` that can be reached from `anchor` along `axes`. Of three it takes the level two, unless
/// the view is itself level; an axis that points at the eye is left out. Empty beyond the horizon.
std::optional<glm::dvec3> pointUnder(const Viewport& view, QPointF position, glm::dvec3 anchor, glm::bvec3 axes);
/// Whether any of `axes` runs across the view, rather than at the eye.
bool canBeDragged(const Viewport& view, glm::bvec3 axes);
/// On the level plane at height `z`.
std::optional<glm::dvec3> pointOnPlane(const Viewport& view, QPointF position, double z);
QPointF middleOf(const Viewport& view);
/// What the view looks at, on the level plane at height `z`.
glm::dvec3 middleOnPlane(const Viewport& view, double z);
/// The way along the scene's axes that is most like `way`, whose x is to the right, y up the picture and z up.
glm::dvec3 alongAxes(const Viewport& view, glm::dvec3 way);
/// How much of the view `box` may cover, from 0 to 1.
double shareOfView(const Viewport& view, const Box3& box);

}  // namespace fluxarium::gui
