#pragma once

#include "compute/fdtd/setup.h"

// Each reads the place and the shape of one kind of source, whose signal has been read.
namespace fluxarium::fdtd {

void readPlaneWave(const Section& section, const Setup& setup, Source& source);
void readBeam(const Section& section, const Setup& setup, Source& source);
void readMode(const Section& section, const Setup& setup, Source& source);
void readPort(const Section& section, const Setup& setup, Source& source);

}  // namespace fluxarium::fdtd
