fluxarium_add_test(fdtd_tests
  SOURCES paths_test.cpp physics_test.cpp read_test.cpp wave_rig.cpp
  LIBRARIES fluxarium_fdtd fmt::fmt)
