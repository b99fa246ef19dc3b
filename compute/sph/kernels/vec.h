#pragma once

#include "compute/device/lanes.h"

namespace fluxarium::sph {

/// A vector for kernels, of floats, doubles or Lanes.
template <class T>
struct Vec {
  T x;
  T y;
  T z;

  HOST_DEVICE friend Vec operator+(const Vec& a, const Vec& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  HOST_DEVICE friend Vec operator-(const Vec& a, const Vec& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  HOST_DEVICE friend Vec operator*(const Vec& a, T factor) { return {a.x * factor, a.y * factor, a.z * factor}; }

  HOST_DEVICE friend T dot(const Vec& a, const Vec& b) {
    return multiplyAdd(a.x, b.x, multiplyAdd(a.y, b.y, a.z * b.z));
  }
  HOST_DEVICE friend Vec cross(const Vec& a, const Vec& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }

  HOST_DEVICE void add(const Vec& other, T factor) {
    x = multiplyAdd(other.x, factor, x);
    y = multiplyAdd(other.y, factor, y);
    z = multiplyAdd(other.z, factor, z);
  }

  template <class Other>
  HOST_DEVICE Vec<Other> as() const {
    return {Other(x), Other(y), Other(z)};
  }
};

using fluxarium::total;

template <class T>
HOST_DEVICE auto total(const Vec<T>& lanes) {
  return Vec<decltype(total(lanes.x))>{total(lanes.x), total(lanes.y), total(lanes.z)};
}

/// A vector and a number, which one load fetches.
template <class T>
struct alignas(16) Quad {
  Vec<T> v;
  T w;

  template <class Other>
  HOST_DEVICE Quad<Other> as() const {
    return {v.template as<Other>(), Other(w)};
  }
};

template <class T>
struct Matrix {
  Vec<T> rows[3];

  HOST_DEVICE Vec<T> operator*(const Vec<T>& v) const { return {dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; }
};

template <class T>
struct Bounds {
  Vec<T> min;
  Vec<T> max;

  /// False for NaN.
  HOST_DEVICE bool contains(const Vec<T>& p) const {
    return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z && p.z <= max.z;
  }

  HOST_DEVICE void include(const Bounds& other) {
    min = {minOf(min.x, other.min.x), minOf(min.y, other.min.y), minOf(min.z, other.min.z)};
    max = {maxOf(max.x, other.max.x), maxOf(max.y, other.max.y), maxOf(max.z, other.max.z)};
  }
};

/// Sums over many particles.
struct Totals {
  Vec<double> first{};
  Vec<double> second{};

  HOST_DEVICE void absorb(const Totals& other) {
    first = first + other.first;
    second = second + other.second;
  }
};

}  // namespace fluxarium::sph
