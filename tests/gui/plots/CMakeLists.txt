fluxarium_add_window_test(plots_tests curves_test.cpp monitors_test.cpp panel_test.cpp sweep_test.cpp)
