#pragma once

namespace fluxarium::fdtd {

enum class ViewField { Ez, MagnitudeOfH, Intensity };

inline const char* unitOf(ViewField field) {
  if (field == ViewField::Intensity) {
    return "W/m^2";
  }
  return field == ViewField::Ez ? "V/m" : "A/m";
}

inline const char* labelOf(ViewField field) {
  if (field == ViewField::Intensity) {
    return "Intensity";
  }
  return field == ViewField::Ez ? "Ez" : "|H|";
}

}  // namespace fluxarium::fdtd
