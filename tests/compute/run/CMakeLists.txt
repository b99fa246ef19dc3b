add_library(fluxarium_counter_solver STATIC counter_solver.cpp)
target_link_libraries(fluxarium_counter_solver PUBLIC fluxarium_run fluxarium_test_support)

# Built again under ThreadSanitizer, so it links one solver only.
fluxarium_add_test(run_tests SOURCES runner_test.cpp timeline_test.cpp
                   LIBRARIES fluxarium_counter_solver fluxarium_fdtd fluxarium_resources)
fluxarium_add_test(solvers_tests SOURCES arranging_rig.cpp arranging_test.cpp item_edits_test.cpp
                   profile_test.cpp rewinding_test.cpp scene_test.cpp
                   LIBRARIES fluxarium_compute fluxarium_counter_solver)
