fluxarium_add_test(fdtd_tests
  SOURCES matter_test.cpp monitors_test.cpp paths_test.cpp physics_test.cpp read_test.cpp sources_test.cpp wave_rig.cpp
  LIBRARIES fluxarium_fdtd fmt::fmt)
