foreach(part device scene io scan sweep run fdtd sph mapping reservoir)
  add_subdirectory(${part})
endforeach()

add_library(fluxarium_compute STATIC solvers.cpp)
target_link_libraries(fluxarium_compute
  PUBLIC fluxarium_run fluxarium_io fluxarium_scan fluxarium_sweep
  PRIVATE fluxarium_resources fluxarium_fdtd fluxarium_sph fluxarium_reservoir_solver fluxarium_mapping_solver)
add_subdirectory(saved)
