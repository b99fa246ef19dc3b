find_package(Qt6 6.4 REQUIRED COMPONENTS Charts OpenGLWidgets Test)

fluxarium_add_test(gui_tests OWN_MAIN
  SOURCES cuda_window_test.cpp files_test.cpp maps_test.cpp numbers_test.cpp reservoir_test.cpp steering_test.cpp
          viewing_test.cpp water_test.cpp window_test.cpp
  LIBRARIES fluxarium_gui fluxarium_counter_solver fmt::fmt Qt6::Charts Qt6::Test)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/one_at_a_time.cmake)
