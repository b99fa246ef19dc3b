#pragma once

#include "compute/fdtd/matter/filling.h"

namespace fluxarium::fdtd {

const SectionDeclaration& sourceSection();

/// Only what it sends out. Empty for a port that only listens.
std::optional<Source> readSignal(const Section& section, const Domain& domain, bool isFirst);

/// `setup` has its objects, and the sources before this one.
Source readSource(const Section& section, const Setup& setup);

/// Warn of a source or a probe that lies where the field is damped or shut out.
void warnIfHidden(const Section& section, const Source& source, const Domain& domain, const Filling& filling);
void warnIfHidden(const Section& section, const Probe& probe, const Domain& domain, const Filling& filling);

}  // namespace fluxarium::fdtd
