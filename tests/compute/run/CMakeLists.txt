fluxarium_add_test(run_tests SOURCES counter_solver.cpp runner_test.cpp scene_test.cpp LIBRARIES fluxarium_compute)
