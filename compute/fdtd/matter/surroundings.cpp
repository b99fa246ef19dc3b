#include "compute/fdtd/matter/surroundings.h"

#include <algorithm>
#include <glm/geometric.hpp>

namespace fluxarium::fdtd {
namespace {

constexpr double kHair = 1e-7;  ///< In cells: far above rounding error and far below any real thickness.

bool holds(const Object& object, glm::dvec3 point, double cell) {
  return object.figure.isGridded() ? object.figure.cover({point - 0.01 * cell, point + 0.01 * cell}) > 0.5
                                   : object.figure.distance(point, cell) <= 0.01 * kHair * cell;
}

/// A point of the figure that shorts the edge, if there is one. It lies just inside the nearest face, so that sheets
/// and wires of any thinness are found.
std::optional<glm::dvec3> contactOf(const Figure& figure, glm::dvec3 point, int axis, const Domain& domain) {
  const double cell = domain.cell;
  const bool isTm = domain.polarization == Polarization::TM;
  glm::dvec3 half{0.5 * cell};
  half[axis] = 0;
  if (figure.isGridded()) {
    half[axis] = 0.01 * cell;
    return figure.cover({point - 0.98 * half, point + 0.98 * half}) > 0 ? std::optional{point} : std::nullopt;
  }
  if (const std::optional<Box3> box = figure.asBox(); box && !isTm) {
    const glm::dvec3 inset = glm::min(glm::dvec3{kHair * cell}, 0.5 * box->size());
    const glm::dvec3 nearest = glm::clamp(point, box->min + inset, box->max - inset);
    return glm::all(glm::lessThanEqual(glm::abs(nearest - point), half)) ? std::optional{nearest} : std::nullopt;
  }
  const double distance = figure.distance(point, cell);
  if (distance >= (isTm ? 0.5 - kHair : 0.71) * cell) {
    return std::nullopt;
  }
  const glm::dvec3 outwards = figure.slope(point, kHair * cell);
  if (!isTm && distance > glm::dot(glm::abs(outwards), half)) {
    return std::nullopt;
  }
  // The corners of a staircase make it act larger than it is. So on a thick body's slopes both ends of an edge must be
  // in the metal, or nearly.
  const bool isSlanted = glm::dot(glm::abs(outwards), glm::dvec3{1}) > 1.01;
  if (!isTm && isSlanted && distance + 0.5 * cell * std::abs(outwards[axis]) > 0.2 * cell &&
      figure.distance(point - (distance + 1.5 * cell) * outwards, 2 * cell) < -cell) {
    return std::nullopt;
  }
  return point - std::max(distance + kHair * cell, 0.0) * outwards;
}

/// In 3-D a sheet or a wire that lies in the face of a later dielectric, as a track does on its board, stays.
bool hides(const Object& above, const Object& metal, glm::dvec3 contact, const Domain& domain) {
  const double skin = 0.01 * domain.cell;
  return holds(above, contact, domain.cell) &&
         (domain.isFlat() || above.material.hole || above.figure.distance(contact, domain.cell) < -skin ||
          metal.figure.thickness() > skin);
}

bool metalIsInReach(const Objects& edges, glm::dvec3 point, int axis, const Domain& domain) {
  for (auto object = edges.begin(); object != edges.end(); ++object) {
    const auto contact = (*object)->material.metal ? contactOf((*object)->figure, point, axis, domain) : std::nullopt;
    if (contact && std::none_of(edges.begin(), object,
                                [&](const Object* above) { return hides(*above, **object, *contact, domain); })) {
      return true;
    }
  }
  return false;
}

/// Finds the faces that later objects have cut into a metal.
bool metalShowsThrough(const Surroundings& surroundings, glm::dvec3 point, int axis, const Domain& domain) {
  constexpr int kPerSide = 8;
  const bool isTm = domain.polarization == Polarization::TM;
  for (int part = 0; part < kPerSide * kPerSide; ++part) {
    const glm::dvec2 across = (glm::dvec2{glm::ivec2{part % kPerSide, part / kPerSide}} + 0.5) / (1.0 * kPerSide) - 0.5;
    if (isTm && glm::length(across) >= 0.5) {
      continue;
    }
    glm::dvec3 at = point;
    at[(axis + 1) % 3] += across.x * domain.cell;
    at[(axis + 2) % 3] += across.y * domain.cell;
    const auto top =
        std::ranges::find_if(surroundings.edges, [&](const Object* object) { return holds(*object, at, domain.cell); });
    if ((top == surroundings.edges.end() ? surroundings.ground() : (*top)->material).metal) {
      return true;
    }
  }
  return false;
}

int partsPerSide(const Objects& edges, const Domain& domain) {
  if (edges.size() > 1) {
    return domain.isFlat() ? 8 : 4;
  }
  return edges.empty() || edges.front()->figure.isExact() ? 1 : 2;
}

/// Of each edge's object and last of the ground. Objects share out each part of the window from the top down, so two
/// that abut leave no seam of what lies beneath.
std::vector<double> sharesOf(const Objects& edges, const Box3& window, const Domain& domain) {
  const int perSide = partsPerSide(edges, domain);
  const glm::ivec3 parts{perSide, perSide, domain.isFlat() ? 1 : perSide};
  const int count = parts.x * parts.y * parts.z;
  const glm::dvec3 size = window.size() / glm::dvec3{parts};
  std::vector<double> shares(edges.size() + 1);
  for (int part = 0; part < count; ++part) {
    const glm::dvec3 corner =
        window.min + size * glm::dvec3{glm::ivec3{part % perSide, part / perSide % perSide, part / perSide / perSide}};
    double left = 1;
    for (std::size_t index = 0; index < shares.size() && left > 0; ++index) {
      const double share =
          index < edges.size() ? std::min(edges[index]->figure.cover({corner, corner + size}), left) : left;
      left -= share;
      shares[index] += share / count;
    }
  }
  return shares;
}

}  // namespace

const Material& Surroundings::ground() const {
  static const Material vacuum;
  return beneath != nullptr ? beneath->material : vacuum;
}

Surroundings survey(const Objects& objects, glm::dvec3 point, double reach, const Domain& domain) {
  Surroundings found{.clearCells = static_cast<double>(domain.cells.x)};
  for (const Object* object : objects) {
    const double distance = object->figure.distance(point, 1.001 * reach * domain.cell) / domain.cell;
    found.clearCells = std::min(found.clearCells, std::abs(distance) - reach);
    if (distance <= -reach) {
      found.beneath = object;
      break;
    }
    if (distance < reach) {
      found.edges.push_back(object);
    }
  }
  return found;
}

bool isShorted(const Surroundings& surroundings, glm::dvec3 point, int axis, const Domain& domain) {
  const Objects& edges = surroundings.edges;
  const auto isMetal = [](const Object* object) { return object->material.metal; };
  if (edges.empty() || (!surroundings.ground().metal && std::ranges::none_of(edges, isMetal))) {
    return surroundings.ground().metal;
  }
  if (domain.polarization != Polarization::TM) {
    point -= 10 * kHair * domain.cell;  // A face midway between two nodes goes to the upper one.
  }
  const bool isCut = surroundings.ground().metal || !std::ranges::is_partitioned(edges, isMetal);
  return metalIsInReach(edges, point, axis, domain) || (isCut && metalShowsThrough(surroundings, point, axis, domain));
}

void Mixture::add(const Surroundings& surroundings, const Box3& window, const Domain& domain) {
  constexpr double kRounding = 1e-10;
  const Objects& edges = surroundings.edges;
  const std::vector<double> own = sharesOf(edges, window, domain);
  const glm::dvec3 size = window.size() / domain.cell;
  const Object* topmost = nullptr;
  bool differ = false;
  for (std::size_t index = 0; index < own.size(); ++index) {
    const Material& material = index < edges.size() ? edges[index]->material : surroundings.ground();
    if (own[index] < kRounding || material.metal) {
      continue;
    }
    shares.emplace_back(&material, own[index] * size.x * size.y * size.z);
    if (topmost != nullptr) {
      differ = differ || topmost->material != material;
    } else if (index < edges.size()) {
      topmost = edges[index];
    }
  }
  if (differ && normal == glm::dvec3{0} && domain.polarization != Polarization::TM) {
    normal = topmost->figure.normal(window);
  }
}

}  // namespace fluxarium::fdtd
