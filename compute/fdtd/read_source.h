#pragma once

#include "compute/fdtd/media.h"

namespace fluxarium::fdtd {

Source readSource(const Section& section, const Domain& domain);

/// A point that must lie in the domain.
glm::dvec2 readPosition(const Section& section, const Declaration& key, const Domain& domain);

/// Warn of a source or a probe that lies where the field is damped or shut out.
void warnIfHidden(const Section& section, const Source& source, const Domain& domain, const MetalFinder& metal);
void warnIfHidden(const Section& section, const Probe& probe, const Domain& domain, const MetalFinder& metal);

}  // namespace fluxarium::fdtd
