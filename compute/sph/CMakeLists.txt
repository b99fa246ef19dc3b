add_library(fluxarium_sph STATIC
  flood_scene.cpp probes.cpp sph_solver.cpp time_step.cpp water_arrangement.cpp water_recipes.cpp
  water_model.cpp water_profile.cpp water_simulation.cpp
  bodies/bodies.cpp bodies/contact.cpp bodies/contact_hull.cpp bodies/contact_impulses.cpp bodies/motion.cpp
  bodies/motion_file.cpp bodies/motion_table.cpp
  layout/census.cpp layout/columns.cpp layout/lattice.cpp layout/layout.cpp layout/liquid.cpp layout/space.cpp
  layout/walls.cpp layout/wet_faces.cpp
  particles/calibration.cpp particles/flow.cpp particles/particle_store.cpp particles/readings.cpp
  read/doubts.cpp read/expected_speed.cpp read/read_domain.cpp read/read_motion.cpp read/read_probe.cpp
  read/read_setup.cpp
  scenery/scenery.cpp scenery/scenery_meshes.cpp scenery/scenery_outlines.cpp
  validation/at_rest.cpp validation/bench_cases.cpp validation/cases.cpp validation/curve.cpp validation/exact.cpp
  validation/laminar.cpp validation/recording.cpp validation/rules.cpp validation/tanks.cpp)
target_link_libraries(fluxarium_sph PUBLIC fluxarium_run PRIVATE fluxarium_scan fmt::fmt)
set_source_files_properties(particles/flow.cpp particles/readings.cpp
  PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-math-errno)

if(FLUXARIUM_HAS_CUDA)
  target_sources(fluxarium_sph PRIVATE kernels/kernels.cu)
endif()
