#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "compute/run/arranging_kit.h"
#include "compute/run/item_edits.h"
#include "compute/scene/mesh_measures.h"
#include "compute/scene/units.h"

namespace fluxarium {
namespace {

double decadeOf(double value) {
  return std::pow(10.0, std::floor(std::log10(value) + 1e-9));
}

/// The resolution itself if it has at most two digits, so that places fall on a grid that starts at a round one.
double stepFor(double resolution) {
  const double tenths = 10 * resolution / decadeOf(resolution);
  return std::abs(tenths - std::round(tenths)) < 1e-6 ? resolution : tidyBelow(resolution);
}

}  // namespace

Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Edit> editsOf(std::string_view path, Keys keys) {
  for (Edit& edit : keys) {
    edit.key = joinPath(path, edit.key);
  }
  return keys;
}

std::string freePath(const Scene& scene, std::string_view section, std::string_view stem,
                     const std::vector<Edit>& pending) {
  for (int number = 1;; ++number) {
    std::string path = fmt::format("{}.{}{}", section, stem, number);
    if (!hasItem(scene, path) && std::ranges::none_of(pending, [&](const Edit& e) { return isBelow(e.key, path); })) {
      return path;
    }
  }
}

void placeBefore(const Scene& scene, std::string_view next, Alteration& alteration) {
  const std::string_view section = parentOf(next);
  Value::List order;
  for (const std::string& name : itemNames(scene.document.entries(), section)) {
    if (name == relativePath(next, section)) {
      order.push_back(word(relativePath(alteration.path, section)));
    }
    order.push_back(word(name));
  }
  alteration.edits.push_back({std::string{section}, Value{std::move(order)}});
}

double tidyBelow(double value) {
  const double decade = decadeOf(value);
  for (const double leading : {5.0, 2.0}) {
    if (leading * decade <= value * (1 + 1e-9)) {
      return leading * decade;
    }
  }
  return decade;
}

Drafter::Drafter(const Scene& scene, const Box3& bounds, int dimensions, double resolution, int up)
    : scene_{&scene},
      bounds_{bounds},
      dimensions_{dimensions},
      up_{up},
      step_{stepFor(resolution)},
      handy_{std::max(4 * step_, 2 * rounded(tidyBelow(std::min(bounds.size().x, bounds.size().y) / 5) / 2))},
      unit_{displayUnitFor(3 * longestSide(bounds), "m").symbol} {}

double Drafter::rounded(double length) const {
  return step_ * std::round(length / step_);
}

glm::dvec3 Drafter::rounded(glm::dvec3 point) const {
  return {rounded(point.x), rounded(point.y), dimensions_ == 3 ? rounded(point.z) : 0};
}

glm::dvec3 Drafter::inside(glm::dvec3 point) const {
  return glm::clamp(rounded(point), bounds_.min, bounds_.max);
}

glm::dvec3 Drafter::flush(glm::dvec3 point) const {
  point = inside(point);
  for (int axis = 0; axis < dimensions_; ++axis) {
    for (const double edge : {bounds_.min[axis], bounds_.max[axis]}) {
      point[axis] = std::abs(point[axis] - edge) < 2.5 * step_ ? edge : point[axis];
    }
  }
  return point;
}

glm::dvec3 Drafter::confined(const Box3& box, glm::dvec3 by, bool mayJut) const {
  const glm::dvec3 slack = mayJut ? glm::max(box.size() - 2 * step_, 0.0) : glm::dvec3{0};
  glm::dvec3 least = bounds_.min - box.min - slack;
  glm::dvec3 most = bounds_.max - box.max + slack;
  if (mayJut) {
    least = rounded(least);
    most = rounded(most);
  }
  return glm::clamp(rounded(by), glm::min(least, 0.0), glm::max(most, 0.0));
}

glm::dvec3 Drafter::asideOf(const Box3& box, glm::bvec3 movesAlong) const {
  const auto cost = [&](int axis) {
    const bool hasRoom = 2 * box.size()[axis] < bounds_.size()[axis];
    return std::tuple{!movesAlong[axis], !hasRoom, axis == up_, rounded(box.size()[axis])};
  };
  const int axis = std::ranges::min({0, 1, 2}, {}, cost);
  const double gap = std::max(2 * step_, handy_ / 2);
  const bool fitsAbove = box.max[axis] + gap + box.size()[axis] <= bounds_.max[axis];
  glm::dvec3 aside{0};
  aside[axis] = (fitsAbove || box.center()[axis] < bounds_.center()[axis] ? 1 : -1) * (box.size()[axis] + gap);
  return aside;
}

Value Drafter::length(double length) const {
  const double grain = 1e-7 * decadeOf(step_);  // Far above the rounding error of a sum.
  return Value{formatQuantityIn(grain * std::round(length / grain), "m", unit_, 14)};
}

Value Drafter::point(glm::dvec3 point) const {
  Value::List list{length(point.x), length(point.y), length(point.z)};
  list.resize(dimensions_);
  return Value{std::move(list)};
}

Value Drafter::points(std::span<const glm::dvec2> points) const {
  Value::List list;
  for (const glm::dvec2 corner : points) {
    list.push_back(point({corner, 0}));
  }
  return Value{std::move(list)};
}

Value Drafter::shifted(const Value& value, glm::dvec3 by) const {
  Value::List list;
  for (const Value& element : value.list()) {
    const bool isPoint = std::holds_alternative<Value::List>(element.data);
    list.push_back(isPoint ? shifted(element, by) : length(element.number() + by[static_cast<int>(list.size())]));
  }
  return Value{std::move(list)};
}

Keys Drafter::shifted(std::string_view path, std::span<const std::string_view> keys, glm::dvec3 by) const {
  Keys moved;
  for (const std::string_view key : keys) {
    const Parameter* parameter = scene_->find(joinPath(path, key));
    if (parameter != nullptr && (scene_->document.find(parameter->key) != nullptr || key == "offset")) {
      moved.push_back({std::string{key}, shifted(parameter->value, by)});
    }
  }
  return moved;
}

Alteration Drafter::item(std::string_view section, std::string_view stem, Keys keys) const {
  std::string path = freePath(*scene_, section, stem);
  return {.edits = editsOf(path, std::move(keys)), .path = path};
}

}  // namespace fluxarium
