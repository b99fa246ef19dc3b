#pragma once

#include <string>

#include "compute/fdtd/grid/component.h"

namespace fluxarium::fdtd {

/// What the picture shows.
struct ViewField {
  /// The last two are of the first monitor of a field.
  enum class Kind { Component, MagnitudeOfE, MagnitudeOfH, Intensity, Amplitude, Phase };

  Kind kind = Kind::Component;
  Component component = Component::Ez;

  bool isSigned() const { return kind == Kind::Component || kind == Kind::Phase; }
  bool isPower() const { return kind == Kind::Intensity; }

  std::string unit() const {
    const std::array<std::string_view, 6> units{unitOf(component), "V/m", "A/m", "W/m^2", unitOf(component), "rad"};
    return std::string{units.at(static_cast<int>(kind))};
  }

  std::string label() const {
    const std::string name{nameOf(component)};
    return std::array<std::string, 6>{name, "|E|", "|H|", "Intensity", name + " amplitude", name + " phase"}.at(
        static_cast<int>(kind));
  }
};

}  // namespace fluxarium::fdtd
