#include "compute/fdtd/matter/filling.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "compute/fdtd/grid/images.h"

namespace fluxarium::fdtd {
namespace {

/// No object further than this from a node, in cells, bears on its cell.
constexpr double kInfluence = 2;

/// Metal that is thinner than a cell could lie between the nodes, out of the reach of some or within that of several.
Figure onNodes(Figure figure, const Domain& domain) {
  const Box3 bounds = figure.bounds();
  const glm::dvec3 center = domain.isFlat() ? glm::dvec3{flat(bounds).center(), 0} : bounds.center();
  const glm::dvec3 node = domain.worldFromCells(domain.nearestNode(center));
  const glm::bvec3 isThin = glm::lessThan(bounds.size(), glm::dvec3{0.99 * domain.cell});
  if (domain.isFlat()) {
    return isThin.x && isThin.y ? Figure{Shape{Circle{node, 0.25 * domain.cell}}} : figure;
  }
  const glm::dvec3 half{1e-3 * domain.cell};
  if (figure.heights && isThin.z) {
    figure.heights = {node.z - half.z, node.z + half.z};
  } else if (isBox(figure.solid) || glm::dot(glm::dvec3{isThin}, glm::dvec3{1}) >= 2) {
    return {Box3{glm::mix(bounds.min, node - half, isThin), glm::mix(bounds.max, node + half, isThin)}};
  }
  return figure;
}

/// The plain mean of the permittivity, and the mean of its inverse.
std::pair<double, double> meansOf(const Mixture& mixture) {
  double total = 0;
  double mean = 0;
  double inverse = 0;
  for (const auto& [material, share] : mixture.shares) {
    total += share;
    mean += share * material->permittivity;
    inverse += share / material->permittivity;
  }
  return total > 0 ? std::pair{mean / total, inverse / total} : std::pair{1.0, 1.0};
}

double harmonicMean(double a, double b) {
  return 2 * a * b / (a + b);
}

}  // namespace

Filling::Filling(const Setup& setup)
    : domain_{setup.domain}, straightened_{setup.straightened}, objects_{setup.objects.rbegin(), setup.objects.rend()} {
  for (Object& object : objects_) {
    if (object.material.metal) {
      object.figure = onNodes(object.figure, domain_);
    }
    const Box3 bounds = object.figure.bounds();
    bounds_.push_back({domain_.cellsFromWorld(bounds.min), domain_.cellsFromWorld(bounds.max)});
  }
  std::ranges::copy_if(setup.sources, std::back_inserter(ports_),
                       [](const Source& source) { return source.kind == Source::Kind::Port; });
}

Objects Filling::objectsNear(int j, int k) const {
  const glm::ivec3 row{0, j, k};
  Objects near;
  for (std::size_t index = 0; index < objects_.size(); ++index) {
    const auto isNear = [&](int axis) {
      const bool seesImages =
          domain_.wraps(axis) && (row[axis] < kInfluence || row[axis] > domain_.cells[axis] - kInfluence);
      return seesImages || straightened_ ||
             (row[axis] + kInfluence > bounds_[index].min[axis] && row[axis] - kInfluence < bounds_[index].max[axis]);
    };
    if (isNear(1) && isNear(2)) {
      near.push_back(&objects_[index]);
    }
  }
  return near;
}

const Object* Filling::objectAt(glm::dvec3 point) const {
  const auto found = std::ranges::find_if(
      objects_, [&](const Object& object) { return object.figure.distance(point, 0.01 * domain_.cell) < 0; });
  return found == objects_.end() ? nullptr : &*found;
}

template <class Visitor>
void Filling::forEachPart(const Objects& near, glm::dvec3 center, double side, const Visitor& visit) const {
  constexpr double kSlack = 1.004;
  const double reach = kSlack * 0.5 * side * std::sqrt(domain_.dimensions());
  for (int part = 0; part < 8; ++part) {
    glm::dvec3 image = center;
    Box3 window{center - 0.5 * side, center + 0.5 * side};
    bool exists = true;
    for (int axis = 0; axis < 3 && exists; ++axis) {
      if ((part >> axis & 1) != 0) {
        const double shift = domain_.cells[axis] * (2 * center[axis] < domain_.cells[axis] ? 1 : -1);
        exists = domain_.walls.at(axis) == Wall::Periodic;
        image[axis] += shift;
      }
      if (domain_.wraps(axis)) {
        window.min[axis] = std::max(image[axis] - 0.5 * side, 0.0);
        window.max[axis] = std::min<double>(image[axis] + 0.5 * side, domain_.cells[axis]);
        exists = exists && window.min[axis] < window.max[axis];
      }
    }
    if (exists) {
      const glm::dvec3 point = domain_.worldFromCells(image);
      visit(survey(near, point, reach, domain_),
            Box3{domain_.worldFromCells(window.min), domain_.worldFromCells(window.max)}, point);
    }
  }
}

Mixture Filling::mixtureAt(const Objects& near, glm::dvec3 center) const {
  Mixture mixture;
  forEachPart(near, center, 1,
              [&](const Surroundings& found, const Box3& window, glm::dvec3) { mixture.add(found, window, domain_); });
  return mixture;
}

Filling::Blend Filling::blendOf(const Mixture& mixture, int axis) const {
  // Across the face of something that acts like a metal, any mean would be a material with resonances of its own.
  const auto isMetallic = [&](const auto& share) { return actsAsMetal(*share.first, domain_.timeStep()); };
  const double across = mixture.normal[axis] * mixture.normal[axis];
  if (mixture.shares.size() == 1 || (across > 0.01 && std::ranges::any_of(mixture.shares, isMetallic))) {
    const Material& most = *std::ranges::max(mixture.shares, {}, [](const auto& share) { return share.second; }).first;
    return {most.permittivity, most.conductivity, most.poles};
  }
  const auto [mean, inverse] = meansOf(mixture);
  Blend blend{across == 0 ? mean : 1 / (across * inverse + (1 - across) / mean)};
  double total = 0;
  for (const auto& [material, share] : mixture.shares) {
    total += share;
  }
  for (const auto& [material, share] : mixture.shares) {
    // How much the blend's permittivity changes with this material's.
    const double weight = share / total * std::pow(blend.permittivity, 2) *
                          (across / std::pow(material->permittivity, 2) + (1 - across) / (mean * mean));
    blend.conductivity += weight * material->conductivity;
    for (Pole pole : material->poles) {
      pole.strength *= weight;
      blend.poles.push_back(pole);
    }
  }
  return blend;
}

const Source* Filling::portAt(glm::ivec3 cell, int axis) const {
  const auto found = std::ranges::find_if(ports_, [&](const Source& port) {
    return port.axis() == axis && cell[axis] < port.block.high[axis] &&
           glm::clamp(cell, port.block.low, port.block.high) == cell;
  });
  return found == ports_.end() ? nullptr : &*found;
}

int Filling::cellsToPort(glm::ivec3 cell) const {
  int least = domain_.cells.x;
  for (const Source& port : ports_) {
    const glm::ivec3 nearest = glm::clamp(cell, port.block.low, port.block.high);
    if (nearest.y == cell.y && nearest.z == cell.z && nearest.x >= cell.x) {
      least = std::min(least, nearest.x - cell.x);
    }
  }
  return least;
}

bool Filling::isOnWall(glm::ivec3 cell, int axis) const {
  const auto isWall = [&](int other) {
    return other < domain_.dimensions() && !domain_.wraps(other) && cell[other] == 0;
  };
  return isWall((axis + 1) % 3) || isWall((axis + 2) % 3);
}

void Filling::setEdge(const Blend& blend, glm::ivec3 cell, int axis, Matter& matter) const {
  // Losses act on the mean of E before and after the step, which is stable however large they are.
  const double step = domain_.timeStep();
  double loss = blend.conductivity * step / kEpsilon0;
  for (Pole pole : blend.poles) {
    // An absorber amplifies a plasmon whose phase runs against its power, unless the metal is lossy there too.
    for (int along = 0; along < 3; ++along) {
      pole.damping += pole.inertia * domain_.absorption(along, cell[along] + domain_.offsetOf(electric(axis))[along]);
    }
    const double divisor = 2 * pole.inertia + pole.damping * step + 0.5 * pole.stiffness * step * step;
    const PoleStep next{static_cast<float>(2 * pole.inertia / divisor),
                        static_cast<float>(pole.stiffness * step * step / divisor),
                        static_cast<float>(pole.strength * step * step / divisor)};
    matter.poles.at(axis).push_back(next);
    loss += next.fromField;
  }
  loss /= 2 * blend.permittivity;
  matter.medium.keep[axis] = static_cast<float>((1 - loss) / (1 + loss));
  matter.medium.drive[axis] = static_cast<float>(step / (kEpsilon0 * blend.permittivity * domain_.cell * (1 + loss)));
}

void Filling::fillEdge(const Objects& near, glm::ivec3 cell, int axis, Matter& matter) const {
  const Source* port = portAt(cell, axis);
  bool shorted = false;
  Mixture mixture;
  forEachPart(near, glm::dvec3{cell} + domain_.offsetOf(electric(axis)), 1,
              [&](const Surroundings& found, const Box3& window, glm::dvec3 point) {
                shorted = shorted || (port == nullptr && isShorted(found, point, axis, domain_));
                if (!shorted) {
                  mixture.add(found, window, domain_);
                }
              });
  if (shorted) {
    return;
  }
  Blend blend = blendOf(mixture, axis);
  if (port != nullptr) {
    blend.conductivity += (port->block.high - port->block.low)[axis] / (port->resistance * domain_.cell);
  }
  setEdge(blend, cell, axis, matter);
}

void Filling::couple(const Objects& near, glm::ivec3 cell, Medium& medium) const {
  // Couplings conserve energy only among edges that have no loss, and the absorber is one.
  const auto isClear = [](const Object* object) { return object->material.isClear(); };
  bool isFree = std::ranges::none_of(
      ports_, [&](const Source& port) { return glm::clamp(cell, port.block.low, port.block.high) == cell; });
  for (int axis = 0; axis < domain_.dimensions(); ++axis) {
    const int inset = domain_.walls.at(axis) == Wall::Periodic ? 0 : domain_.absorberCells[axis] + 1;
    isFree = isFree && cell[axis] >= inset && cell[axis] <= domain_.cells[axis] - inset;
  }
  const Mixture mixture = isFree ? mixtureAt(near, cell) : Mixture{};
  const glm::dvec3 normal = mixture.normal;
  const auto [mean, inverse] = meansOf(mixture);
  const glm::dvec3 terms =
      (inverse - 1 / mean) * glm::dvec3{normal.y * normal.z, normal.z * normal.x, normal.x * normal.y};
  if (glm::length(terms) < 1e-6) {
    return;
  }
  forEachPart(near, cell, 2, [&](const Surroundings& found, const Box3&, glm::dvec3) {
    isFree = isFree && found.ground().isClear() && std::ranges::all_of(found.edges, isClear);
  });
  if (!isFree) {
    return;
  }
  // The node's share of the inverse permittivity must stay positive, and under what the time step can carry.
  const double most = 1 / (domain_.dimensions() * domain_.courant * domain_.courant);
  glm::dvec3 room{1};
  glm::dvec3 headroom{1};
  for (int axis = 0; axis < domain_.dimensions(); ++axis) {
    const auto inverseAt = [&](double side) {
      return 1 /
             blendOf(mixtureAt(near, glm::dvec3{cell} + side * domain_.offsetOf(electric(axis))), axis).permittivity;
    };
    const double before = inverseAt(-1);
    const double after = inverseAt(1);
    room[axis] = harmonicMean(before, after);
    headroom[axis] = harmonicMean(most - before, most - after);
  }
  double scale = 1;
  for (const glm::dvec3 left : {room, headroom}) {
    constexpr double kSafety = 0.95;
    const glm::dvec3 shares = terms / glm::sqrt(glm::dvec3{left.y * left.z, left.z * left.x, left.x * left.y});
    scale = std::min(scale, kSafety / (glm::length(shares) * (domain_.isFlat() ? 1 : std::sqrt(4.0 / 3))));
  }
  for (int axis = 0; axis < 3; ++axis) {
    medium.coupling[axis] =
        static_cast<float>(0.25 * scale * terms[axis] * domain_.timeStep() / (kEpsilon0 * domain_.cell));
  }
}

glm::ivec3 Filling::withinWalls(glm::ivec3 cell) const {
  for (int axis = 0; axis < 3; ++axis) {
    // Past a magnetic wall the fields are only images, and any medium will do.
    const int last = domain_.cells[axis];
    const bool isPeriodic = domain_.walls.at(axis) == Wall::Periodic;
    cell[axis] = isPeriodic ? imageOf(cell[axis], last, Wall::Periodic, false).index : std::clamp(cell[axis], 0, last);
  }
  return cell;
}

Matter Filling::at(glm::ivec3 cell, const Objects& near, int& same) const {
  const bool mayRepeat = cell.x >= (domain_.wraps(0) ? kInfluence : 1) && cell.x < domain_.cells.x - kInfluence;
  cell = withinWalls(cell);
  glm::ivec3 source = cell;
  if (straightened_) {
    source[straightened_->axis] = straightened_->node;
  }
  const bool isTm = domain_.polarization == Polarization::TM;
  std::vector<Surroundings> parts;
  forEachPart(near, glm::dvec3{source} + (isTm ? 0.0 : 0.25) * glm::dvec3{domain_.axes()}, isTm ? 1 : 1.5,
              [&](const Surroundings& found, const Box3&, glm::dvec3) { parts.push_back(found); });
  const int toPort = cellsToPort(cell);
  const bool isUniform = toPort > 0 && std::ranges::all_of(parts, [&](const Surroundings& part) {
                           return part.edges.empty() && part.ground() == parts.front().ground();
                         });

  same = 1;
  Matter matter;
  for (int axis = 0; axis < 3; ++axis) {
    if (!has(domain_.polarization, electric(axis)) || isOnWall(cell, axis)) {
      continue;
    }
    if (!isUniform) {
      fillEdge(near, source, axis, matter);
    } else if (const Material ground = parts.empty() ? Material{} : parts.front().ground(); !ground.metal) {
      setEdge({ground.permittivity, ground.conductivity, ground.poles}, cell, axis, matter);
    }
  }
  if (isUniform && mayRepeat && !parts.empty()) {
    const double clear = std::ranges::min(parts, {}, &Surroundings::clearCells).clearCells;
    same = std::min({1 + static_cast<int>(clear), toPort, domain_.cells.x - static_cast<int>(kInfluence) - cell.x});
    if (!parts.front().ground().poles.empty()) {
      const Block inner = domain_.inner();
      same = cell.x < inner.low.x ? 1 : std::clamp(inner.high.x - cell.x, 1, same);
    }
  } else if (!isUniform && !isTm && !straightened_) {
    couple(near, source, matter.medium);
  }
  return matter;
}

Matter Filling::at(glm::ivec3 cell) const {
  int same = 0;
  return at(cell, objectsNear(cell.y, cell.z), same);
}

double Filling::permittivity(glm::ivec3 cell, int axis) const {
  const Grid grid{.vacuumDrive = static_cast<float>(domain_.timeStep() / (kEpsilon0 * domain_.cell))};
  return grid.permittivity(at(cell).medium, axis);
}

}  // namespace fluxarium::fdtd
