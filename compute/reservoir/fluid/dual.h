#pragma once

#include "compute/device/host_device.h"

namespace fluxarium::reservoir {

/// A number with its derivatives by three unknowns: those of one cell, or of one well.
struct alignas(16) Dual {
  double value = 0;
  double by[3] = {0, 0, 0};

  Dual() = default;
  /// A constant, so that formulas serve doubles and duals alike.
  HOST_DEVICE Dual(double constant) : value{constant} {}  // NOLINT(misc-explicit-constructor)
  HOST_DEVICE Dual(double number, double by0, double by1, double by2) : value{number}, by{by0, by1, by2} {}
};

HOST_DEVICE double valueOf(double x) {
  return x;
}
HOST_DEVICE double valueOf(const Dual& x) {
  return x.value;
}

/// f(x), given the value and the slope of f there.
HOST_DEVICE double chain(double /*x*/, double value, double /*slope*/) {
  return value;
}
HOST_DEVICE Dual chain(const Dual& x, double value, double slope) {
  return {value, slope * x.by[0], slope * x.by[1], slope * x.by[2]};
}

/// f(x, y), given the value and both slopes of f there.
HOST_DEVICE double chain(double /*x*/, double /*y*/, double value, double /*byX*/, double /*byY*/) {
  return value;
}
HOST_DEVICE Dual chain(const Dual& x, const Dual& y, double value, double byX, double byY) {
  return {value, multiplyAdd(byX, x.by[0], byY * y.by[0]), multiplyAdd(byX, x.by[1], byY * y.by[1]),
          multiplyAdd(byX, x.by[2], byY * y.by[2])};
}

HOST_DEVICE Dual operator-(const Dual& a) {
  return {-a.value, -a.by[0], -a.by[1], -a.by[2]};
}
HOST_DEVICE Dual operator+(const Dual& a, const Dual& b) {
  return {a.value + b.value, a.by[0] + b.by[0], a.by[1] + b.by[1], a.by[2] + b.by[2]};
}
HOST_DEVICE Dual operator+(const Dual& a, double b) {
  return {a.value + b, a.by[0], a.by[1], a.by[2]};
}
HOST_DEVICE Dual operator+(double a, const Dual& b) {
  return b + a;
}
HOST_DEVICE Dual operator-(const Dual& a, const Dual& b) {
  return {a.value - b.value, a.by[0] - b.by[0], a.by[1] - b.by[1], a.by[2] - b.by[2]};
}
HOST_DEVICE Dual operator-(const Dual& a, double b) {
  return a + -b;
}
HOST_DEVICE Dual operator-(double a, const Dual& b) {
  return -b + a;
}
HOST_DEVICE Dual operator*(const Dual& a, const Dual& b) {
  return chain(a, b, a.value * b.value, b.value, a.value);
}
HOST_DEVICE Dual operator*(const Dual& a, double b) {
  return chain(a, a.value * b, b);
}
HOST_DEVICE Dual operator*(double a, const Dual& b) {
  return b * a;
}
HOST_DEVICE Dual operator/(const Dual& a, const Dual& b) {
  const double inverse = 1 / b.value;
  const double quotient = a.value * inverse;
  return chain(a, b, quotient, inverse, -quotient * inverse);
}
HOST_DEVICE Dual operator/(const Dual& a, double b) {
  return a * (1 / b);
}
HOST_DEVICE Dual operator/(double a, const Dual& b) {
  const double inverse = 1 / b.value;
  return chain(b, a * inverse, -a * inverse * inverse);
}
HOST_DEVICE Dual& operator+=(Dual& a, const Dual& b) {
  return a = a + b;
}
HOST_DEVICE Dual& operator-=(Dual& a, const Dual& b) {
  return a = a - b;
}

}  // namespace fluxarium::reservoir
