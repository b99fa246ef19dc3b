#pragma once

#include "compute/fdtd/setup.h"

namespace fluxarium::fdtd {

Source readSource(const Section& section, const Domain& domain);

/// A point that must lie in the domain.
glm::dvec2 readPosition(const Section& section, const Declaration& key, const Domain& domain);

/// Warns if a point source or a probe lies where the field is damped or shut out.
void warnIfHidden(const Section& section, glm::dvec2 point, const Setup& setup);

}  // namespace fluxarium::fdtd
