#pragma once

#include <array>
#include <string_view>

#include "compute/device/host_device.h"

namespace fluxarium::fdtd {

enum class Component { Ex, Ey, Ez, Hx, Hy, Hz };

/// Which components a grid has. TM and TE are flat: nothing varies along z.
enum class Polarization { TM, TE, Full };

inline constexpr std::array kComponents{Component::Ex, Component::Ey, Component::Ez,
                                        Component::Hx, Component::Hy, Component::Hz};
inline constexpr std::array<std::string_view, 6> kComponentNames{"Ex", "Ey", "Ez", "Hx", "Hy", "Hz"};

HOST_DEVICE constexpr int numberOf(Component component) {
  return static_cast<int>(component);
}

HOST_DEVICE constexpr bool isElectric(Component component) {
  return numberOf(component) < 3;
}

HOST_DEVICE constexpr int axisOf(Component component) {
  return numberOf(component) % 3;
}

HOST_DEVICE constexpr Component electric(int axis) {
  return static_cast<Component>(axis);
}

HOST_DEVICE constexpr Component magnetic(int axis) {
  return static_cast<Component>(3 + axis);
}

/// The component whose slope along `axis` drives `component`.
HOST_DEVICE constexpr Component partnerOf(Component component, int axis) {
  const int third = 3 - axisOf(component) - axis;
  return isElectric(component) ? magnetic(third) : electric(third);
}

/// Whether it lies half a cell past its cell's node along `axis`: E on the edges of a cell, and H on its faces.
HOST_DEVICE constexpr bool isStaggered(Component component, int axis) {
  return isElectric(component) == (axisOf(component) == axis);
}

HOST_DEVICE constexpr int dimensionsOf(Polarization polarization) {
  return polarization == Polarization::Full ? 3 : 2;
}

HOST_DEVICE constexpr bool has(Polarization polarization, Component component) {
  return polarization == Polarization::Full || (polarization == Polarization::TM) == isStaggered(component, 2);
}

/// What is driven, read and shown unless a scene says otherwise.
constexpr Component mainComponent(Polarization polarization) {
  return polarization == Polarization::TE ? Component::Hz : Component::Ez;
}

constexpr std::string_view nameOf(Component component) {
  return kComponentNames.at(numberOf(component));
}

constexpr std::string_view unitOf(Component component) {
  return isElectric(component) ? "V/m" : "A/m";
}

}  // namespace fluxarium::fdtd
