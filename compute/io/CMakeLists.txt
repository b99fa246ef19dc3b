add_library(fluxarium_io INTERFACE)
