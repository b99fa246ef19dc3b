add_library(fluxarium_reservoir_linear STATIC
  block_matrix.cpp coarsening.cpp linear_solver.cpp multigrid.cpp ordering.cpp preconditioner.cpp program.cpp)
target_link_libraries(fluxarium_reservoir_linear PUBLIC fluxarium_device)

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_reservoir_linear PRIVATE program.cu)
endif()
