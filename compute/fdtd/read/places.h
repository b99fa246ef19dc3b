#pragma once

#include "compute/fdtd/read/keys.h"
#include "compute/fdtd/setup.h"

// What the readers of sources, probes and monitors share.
namespace fluxarium::fdtd {

/// A point that must lie in the domain.
glm::dvec3 readPosition(const Section& section, const Declaration& key, const Domain& domain);

/// Two corners, moved to the nearest nodes and clipped to the domain. Without `fallback` both must be given.
Block readBlock(const Section& section, const Declaration& min, const Declaration& max, const Domain& domain,
                const std::optional<Block>& fallback);

inline const Declaration& formFor(const key::ByPolarization& forms, const Domain& domain) {
  return forms.at(static_cast<std::size_t>(domain.polarization));
}

Component componentNamed(std::string_view name);

bool inAbsorber(const Domain& domain, glm::dvec3 point);
inline constexpr std::string_view kDamped = "lies in the absorber, where the field is damped";

/// The refractive index at `point`, where a wave sets out or is sent on to the far field. Fails unless the material
/// there has neither loss nor dispersion.
double clearIndexAt(const Section& section, const Setup& setup, glm::dvec3 point, std::string_view what);

/// Warns of the first object but the background that is not wholly within the faces that `block` has.
void warnIfCrossed(const Section& section, const Declaration& key, const Setup& setup, const Block& block,
                   std::string_view consequence);

}  // namespace fluxarium::fdtd
