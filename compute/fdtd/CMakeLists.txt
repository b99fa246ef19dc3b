add_library(fluxarium_fdtd INTERFACE)
