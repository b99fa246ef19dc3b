find_library(HARMINV_LIBRARY harminv REQUIRED)

add_library(fluxarium_fdtd STATIC
  band_stepper.cpp coefficients.cpp exact.cpp fdtd_solver.cpp field_publisher.cpp fields.cpp instruments.cpp media.cpp
  node_material.cpp outlines.cpp plain_stepper.cpp read_setup.cpp read_source.cpp resonances.cpp row_update.cpp
  taps.cpp tile_plan.cpp validation.cpp wave_arrangement.cpp wave_model.cpp wave_simulation.cpp
  wave_state.cpp waveform.cpp wiring.cpp)
target_link_libraries(fluxarium_fdtd PUBLIC fluxarium_run PRIVATE fmt::fmt ${HARMINV_LIBRARY})

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_fdtd PRIVATE kernels.cu tile_kernels.cu tile_stepper.cpp)
endif()
