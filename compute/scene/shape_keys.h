#pragma once

#include <numbers>

#include "compute/scene/shape.h"

// What the reading of flat shapes and of solids have in common.

namespace fluxarium {
namespace shape_key {

inline constexpr double kTurn = 2 * std::numbers::pi;
inline constexpr Range kCoordinates{-1e9, 1e9};
inline constexpr Range kLengths{1e-12, 1e9};

inline constexpr Declaration kMin{
    .key = "min",
    .label = "Lower corner",
    .kind = Kind::Point,
    .unit = "m",
    .range = kCoordinates,
    .help = "The corner of a box with the lowest x and y.",
};
inline constexpr Declaration kMax{
    .key = "max",
    .label = "Upper corner",
    .kind = Kind::Point,
    .unit = "m",
    .range = kCoordinates,
    .help = "The corner of a box with the highest x and y.",
};
inline constexpr Declaration kCenter{
    .key = "center",
    .label = "Centre",
    .kind = Kind::Point,
    .unit = "m",
    .range = kCoordinates,
    .help = "The centre of a circle or an arc.",
};
inline constexpr Declaration kRadius{
    .key = "radius",
    .label = "Radius",
    .unit = "m",
    .range = kLengths,
    .help = "The radius of a circle, or of an arc's centre line.",
};
inline constexpr Declaration kPoints{
    .key = "points",
    .label = "Corners",
    .kind = Kind::Points,
    .unit = "m",
    .range = kCoordinates,
    .help =
        "The corners of a polygon, at least three, or of a path, at least two, in order. Where a polygon's edges "
        "cross, "
        "the even-odd rule says what is inside.",
};
inline constexpr Declaration kWidth{
    .key = "width",
    .label = "Width",
    .unit = "m",
    .range = kLengths,
    .help = "The width of an arc or a path, half on each side of its centre line.",
};
inline constexpr Declaration kAngles{
    .key = "angles",
    .label = "Angles",
    .kind = Kind::Interval,
    .unit = "rad",
    .range = {-kTurn, 2 * kTurn},
    .help = "Where an arc starts and ends, anticlockwise from +x, at most 360° apart.",
};

}  // namespace shape_key

/// The keys above, or a solid's forms of them.
struct FigureKeys {
  const Declaration* min;
  const Declaration* max;
  const Declaration* center;
  const Declaration* radius;
  const Declaration* points;
  const Declaration* width;
  const Declaration* angles;
};

/// A slider for a radius or a width.
ReadOptions lengthWithin(const Box3& domain);

// `dimensions` is the scene's, or 0 for a solver that has only two.

Box3 readBox(const Section& section, const FigureKeys& keys, const Box3& domain, int dimensions);
/// `figure` is "box", "circle", "polygon", "arc" or "path".
Shape readFigure(const Section& section, std::string_view figure, const FigureKeys& keys, const Box3& domain,
                 int dimensions);

}  // namespace fluxarium
