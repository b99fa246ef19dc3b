find_library(HARMINV_LIBRARY harminv REQUIRED)

add_library(fluxarium_fdtd STATIC
  engine.cpp fdtd_solver.cpp wave_arrangement.cpp wave_model.cpp wave_recipes.cpp wave_simulation.cpp wave_state.cpp
  wifi_scene.cpp
  drive/guided_mode.cpp drive/incident_line.cpp drive/instruments.cpp drive/launch.cpp drive/taps.cpp
  drive/waveform.cpp drive/wiring.cpp
  grid/fields.cpp grid/sheet.cpp
  matter/coefficients.cpp matter/figure.cpp matter/filling.cpp matter/material.cpp matter/media.cpp matter/stencil.cpp
  matter/surroundings.cpp
  monitor/far_field.cpp monitor/field_findings.cpp monitor/fourier.cpp monitor/monitors.cpp monitor/plan.cpp
  monitor/port_findings.cpp monitor/power_findings.cpp monitor/resonances.cpp monitor/surface.cpp
  read/places.cpp read/read_monitor.cpp read/read_object.cpp read/read_setup.cpp read/read_source.cpp
  read/read_scan.cpp read/read_wave.cpp
  step/band_stepper.cpp step/patch.cpp step/row_sweeper.cpp step/row_update.cpp step/sparse_passes.cpp step/stepper.cpp
  step/tile_plan.cpp
  validation/cases.cpp validation/exact.cpp validation/spectra.cpp validation/traces.cpp
  view/field_export.cpp view/field_publisher.cpp view/scenery.cpp)
target_link_libraries(fluxarium_fdtd
  PUBLIC fluxarium_run PRIVATE fluxarium_io fluxarium_resources fluxarium_scan fmt::fmt ${HARMINV_LIBRARY})

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_fdtd PRIVATE kernels.cu step/pair_kernel.cu step/plane_kernel.cu step/tile_kernels.cu)
  fluxarium_add_cuda_callers(fluxarium_fdtd step/plane_stepper.cpp step/tile_stepper.cpp)
endif()
