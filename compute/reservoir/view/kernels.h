#pragma once

#include <cfloat>
#include <cmath>
#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include "compute/device/host_device.h"
#include "compute/reservoir/case/reports.h"
#include "compute/reservoir/view/view_settings.h"
#include "compute/run/cell_layer.h"

// Sides are numbered as CellFace::side, and a set of them is a bit for each.
namespace fluxarium::reservoir::view {

inline constexpr int kSides = 6;
inline constexpr int kCellsInRun = 256;

/// What does not change of a cell.
struct alignas(16) CellShape {
  float heights[8] = {};  ///< Of its Corners in the Space, before exaggeration.
  int place = 0;
  std::uint16_t joined = 0;   ///< The sides that are Contact::Joined.
  std::uint16_t faulted = 0;  ///< The sides across I and J that are Contact::Torn.
  float permeability = 0;     ///< m^2, along I.
  float porosity = 0;
};

struct ShapeView {
  glm::ivec3 size{0};
  const CellShape* cells = nullptr;
  const int* cellOfPlace = nullptr;
  const glm::vec4* pillars = nullptr;  ///< x and y at height zero, and their change for a unit of height.
  bool mirrored = false;
  float exaggeration = 1;

  HOST_DEVICE glm::ivec3 indexOf(int cell) const {
    const int place = cells[cell].place;
    return {place % size.x, place / size.x % size.y, place / size.x / size.y};
  }

  /// Across a side that is joined.
  HOST_DEVICE int neighborOf(int cell, int side) const {
    const int stride = (side < 2 ? 1 : size.x) * (side < 4 ? 1 : size.y);
    return cellOfPlace[cells[cell].place + (side % 2 == 0 ? -stride : stride)];
  }

  /// Cells that share a corner work it out from the same numbers, so no crack opens between them.
  HOST_DEVICE glm::vec3 cornerOf(int cell, int corner) const {
    const glm::ivec3 index = indexOf(cell);
    const glm::vec4 pillar = pillars[index.x + (corner & 1) + (size.x + 1) * (index.y + ((corner >> 1) & 1))];
    const float height = cells[cell].heights[corner];
    return {pillar.x + pillar.z * height, pillar.y + pillar.w * height, exaggeration * height};
  }

  HOST_DEVICE CellFace faceOf(int cell, int side) const {
    const int axis = side / 2;
    const bool forwards = (side % 2 == 1) != mirrored;
    const int first = (side % 2) << axis;
    const int alongAxis = (axis + (forwards ? 1 : 2)) % 3;
    const int acrossAxis = 3 - axis - alongAxis;
    const int along = 1 << alongAxis;
    const int across = 1 << acrossAxis;
    const unsigned faultedAlong = cells[cell].faulted >> (2 * alongAxis);
    const unsigned faultedAcross = cells[cell].faulted >> (2 * acrossAxis);
    CellFace face;
    face.corners[0] = cornerOf(cell, first);
    face.corners[1] = cornerOf(cell, first + along);
    face.corners[2] = cornerOf(cell, first + along + across);
    face.corners[3] = cornerOf(cell, first + across);
    face.cell = cell;
    face.side = static_cast<std::uint16_t>(side);
    face.seams = static_cast<std::uint16_t>((faultedAlong & 1U) | (faultedAcross & 1U) << 1U |
                                            (faultedAlong & 2U) << 1U | (faultedAcross & 2U) << 2U);
    return face;
  }
};

/// One field of the cells, in the unit of its legend.
struct FieldReader {
  using Field = ReservoirViewSettings::Field;

  Field field = Field::Pressure;
  double unitInSi = 1;
  const CellValues* values = nullptr;
  const CellShape* shapes = nullptr;

  HOST_DEVICE float inSi(int cell) const {
    switch (field) {
      case Field::Pressure:
        return values[cell].pressure;
      case Field::Water:
        return values[cell].saturation[kWater];
      case Field::Oil:
      case Field::Ternary:
        return values[cell].saturation[kOil];
      case Field::Gas:
        return values[cell].saturation[kGas];
      case Field::Rs:
        return values[cell].rs;
      case Field::Rv:
        return values[cell].rv;
      case Field::Density:
        return values[cell].mixtureDensity;
      case Field::Permeability:
        return shapes[cell].permeability;
      case Field::Porosity:
        break;
    }
    return shapes[cell].porosity;
  }

  HOST_DEVICE float operator()(int cell) const { return static_cast<float>(inSi(cell) / unitInSi); }
};

/// NaN for the cell -1.
struct ReadCells {
  FieldReader field;
  const int* cells = nullptr;
  float* values = nullptr;

  HOST_DEVICE void operator()(int index) const { values[index] = cells[index] < 0 ? NAN : field(cells[index]); }
};

/// Of a field's finite values.
struct Extremes {
  float least = FLT_MAX;
  float most = -FLT_MAX;

  HOST_DEVICE void absorb(const Extremes& other) {
    least = other.least < least ? other.least : least;
    most = other.most > most ? other.most : most;
  }
};

struct FindExtremes {
  using Result = Extremes;

  FieldReader field;

  HOST_DEVICE void operator()(int /*row*/, int cell, Extremes& result) const {
    const float value = field(cell);
    if (value >= -FLT_MAX && value <= FLT_MAX) {
      result.absorb({value, value});
    }
  }
};

/// Which cells are shown.
struct Choice {
  glm::ivec3 first{0};
  glm::ivec3 last{0};
  bool filters = false;
  FieldReader field;
  float least = 0;
  float most = 0;

  HOST_DEVICE bool shows(const ShapeView& shape, int cell) const {
    const glm::ivec3 at = shape.indexOf(cell);
    if (at.x < first.x || at.y < first.y || at.z < first.z || at.x > last.x || at.y > last.y || at.z > last.z) {
      return false;
    }
    if (!filters) {
      return true;
    }
    const float value = field(cell);
    return value >= least && value <= most;
  }
};

struct MarkShown {
  ShapeView shape;
  Choice choice;
  std::uint8_t* shown = nullptr;

  HOST_DEVICE void operator()(int cell) const { shown[cell] = choice.shows(shape, cell) ? 1 : 0; }
};

struct FindExposed {
  ShapeView shape;
  const std::uint8_t* shown = nullptr;
  std::uint8_t* exposed = nullptr;

  HOST_DEVICE void operator()(int cell) const {
    unsigned sides = 0;
    if (shown[cell] != 0) {
      for (int side = 0; side < kSides; ++side) {
        const bool covered = ((shape.cells[cell].joined >> side) & 1U) != 0 && shown[shape.neighborOf(cell, side)] != 0;
        sides |= covered ? 0U : 1U << side;
      }
    }
    exposed[cell] = static_cast<std::uint8_t>(sides);
  }
};

/// For each run of kCellsInRun cells.
struct CountFaces {
  int cells = 0;
  const std::uint8_t* exposed = nullptr;
  std::uint16_t* beforeInRun = nullptr;
  int* inRun = nullptr;

  HOST_DEVICE void operator()(int run) const {
    int count = 0;
    for (int cell = run * kCellsInRun; cell < cells && cell < (run + 1) * kCellsInRun; ++cell) {
      beforeInRun[cell] = static_cast<std::uint16_t>(count);
      for (unsigned sides = exposed[cell]; sides != 0; sides &= sides - 1) {
        ++count;
      }
    }
    inRun[run] = count;
  }
};

struct WriteFaces {
  ShapeView shape;
  FieldReader field;
  const std::uint8_t* exposed = nullptr;
  const std::uint16_t* beforeInRun = nullptr;
  const int* beforeRun = nullptr;
  CellFace* faces = nullptr;

  HOST_DEVICE void operator()(int cell) const {
    const unsigned sides = exposed[cell];
    if (sides == 0) {
      return;
    }
    const bool mixture = field.field == FieldReader::Field::Ternary;
    int slot = beforeRun[cell / kCellsInRun] + beforeInRun[cell];
    for (int side = 0; side < kSides; ++side) {
      if (((sides >> side) & 1U) != 0) {
        CellFace face = shape.faceOf(cell, side);
        face.values[0] = mixture ? field.values[cell].saturation[kWater] : field(cell);
        face.values[1] = mixture ? field.values[cell].saturation[kOil] : 0;
        faces[slot++] = face;
      }
    }
  }
};

struct Hit {
  double distance = DBL_MAX;
  int cell = -1;

  HOST_DEVICE void absorb(const Hit& other) {
    if (other.distance < distance || (other.distance == distance && other.cell < cell)) {
      *this = other;
    }
  }
};

/// Finds the nearest exposed face that a ray meets from outside.
struct CastRay {
  using Result = Hit;

  ShapeView shape;
  const std::uint8_t* exposed = nullptr;
  glm::dvec3 eye{0};
  glm::dvec3 direction{0};

  /// The corners count from the eye. Triangles that share an edge get opposite numbers for it, so no ray slips between.
  HOST_DEVICE void meet(int cell, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c, Hit& hit) const {
    if (glm::dot(direction, glm::cross(a, b)) > 0 || glm::dot(direction, glm::cross(b, c)) > 0 ||
        glm::dot(direction, glm::cross(c, a)) > 0) {
      return;
    }
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double closing = glm::dot(direction, normal);
    if (closing < 0 && glm::dot(a, normal) <= 0) {
      hit.absorb({glm::dot(a, normal) / closing, cell});
    }
  }

  HOST_DEVICE void operator()(int /*row*/, int cell, Hit& hit) const {
    const unsigned sides = exposed[cell];
    for (int side = 0; side < kSides; ++side) {
      if (((sides >> side) & 1U) != 0) {
        const CellFace face = shape.faceOf(cell, side);
        const glm::dvec3 first = glm::dvec3{face.corners[0]} - eye;
        const glm::dvec3 third = glm::dvec3{face.corners[2]} - eye;
        meet(cell, first, glm::dvec3{face.corners[1]} - eye, third, hit);
        meet(cell, first, third, glm::dvec3{face.corners[3]} - eye, hit);
      }
    }
  }
};

}  // namespace fluxarium::reservoir::view
