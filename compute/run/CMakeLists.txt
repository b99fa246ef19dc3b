add_library(fluxarium_run INTERFACE)
